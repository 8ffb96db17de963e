package account

import (
	"cmp"
	"context"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	loginLifetime    = 10 * time.Minute
	maxLoginsWaiting = 50
	maxTokenSeconds  = 12 * 60 * 60
)

var errNoLogin = apierr.New(apierr.NotFound,
	"It has been answered or cancelled, or is more than ten minutes old. Run the command again for a new link.")

// BeginLogin takes a program's request for a token. The program gets its token at once, and the token works when a
// person has confirmed. So no secret waits in the database, and none is lost with a reply.
func (s *Service) BeginLogin(ctx context.Context, address string, request api.LoginRequest) (api.Login, error) {
	name, err := rules.CleanName(request.Name)
	request.Scope = cmp.Or(request.Scope, api.ScopeAgents)
	switch {
	case err != nil:
		return api.Login{}, err
	case request.Scope != api.ScopeFull && request.Scope != api.ScopeAgents:
		return api.Login{}, errScope
	case request.ExpiresIn < 0 || request.ExpiresIn > maxTokenSeconds ||
		(request.ExpiresIn == 0 && request.Scope == api.ScopeFull):
		return api.Login{}, apierr.New(apierr.Invalid,
			"expiresIn must be from 1 to %d seconds. Only the scope agents can do without it.", maxTokenSeconds)
	}
	login := api.Login{
		Token: token.PersonalPrefix + token.New(), Code: token.NewCode(), ExpiresAt: api.At(time.Now().Add(loginLifetime)),
	}
	id, err := s.db.LoginCreate(ctx, db.LoginCreateParams{
		TokenHash: token.Hash(login.Token), Code: login.Code, Name: name, Scope: string(request.Scope),
		TokenSeconds: request.ExpiresIn, Address: address, ExpiresAt: login.ExpiresAt.Time, Most: maxLoginsWaiting,
	})
	if postgres.NoRows(err) {
		err = apierr.Retry(apierr.RateLimited, time.Minute,
			"%d logins from your address are waiting to be confirmed. Try again in a few minutes.", maxLoginsWaiting)
	}
	login.URL = s.config.BaseURL + "/device/" + id.String()
	return login, err
}

// LoginPreview is what a person is asked to confirm.
type LoginPreview struct {
	Name, Address string
	Scope         api.Scope
	// Lifetime is the token's; zero for ever.
	Lifetime time.Duration
	// Code is withheld from a browser at another address, whose user must type it: a link alone then confirms nothing.
	Code string
}

// PreviewLogin describes a login to a browser at an address.
func (s *Service) PreviewLogin(ctx context.Context, id uuid.UUID, address string) (LoginPreview, error) {
	row, err := s.db.LoginGet(ctx, id)
	preview := LoginPreview{
		Name: row.Name, Address: row.Address, Scope: api.Scope(row.Scope),
		Lifetime: time.Duration(row.TokenSeconds) * time.Second,
	}
	if address == row.Address {
		preview.Code = row.Code
	}
	return preview, postgres.NoRowsAs(err, errNoLogin)
}

// ConfirmLogin makes a login's token the person's, once.
func (s *Service) ConfirmLogin(ctx context.Context, person Account, id uuid.UUID, code string) error {
	return s.db.Tx(ctx, func(q *db.Queries) error {
		row, err := q.LoginTake(ctx, id)
		if err != nil {
			return postgres.NoRowsAs(err, errNoLogin)
		}
		if !strings.EqualFold(letters(code), letters(row.Code)) {
			return apierr.New(apierr.Invalid, "That is not this request's code. Type the one that your terminal shows.")
		}
		params := db.TokenCreateParams{TokenHash: row.TokenHash, Name: row.Name, Scope: row.Scope}
		if row.TokenSeconds > 0 {
			params.ExpiresAt = new(time.Now().Add(time.Duration(row.TokenSeconds) * time.Second))
		}
		_, err = addToken(ctx, q, person, params)
		return err
	})
}

func letters(code string) string {
	return strings.Join(strings.FieldsFunc(code, func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

// DenyLogin ends a login, whose token then never works.
func (s *Service) DenyLogin(ctx context.Context, id uuid.UUID) error {
	_, err := s.db.LoginTake(ctx, id)
	return postgres.NoRowsAs(err, errNoLogin)
}

// OwnToken describes a token to its bearer, or says that its login still waits.
func (s *Service) OwnToken(ctx context.Context, secret string) (own api.Token, waiting bool, err error) {
	// In this order, so that a confirmation between the two is not missed.
	waiting, err = s.db.LoginWaits(ctx, token.Hash(secret))
	if waiting || err != nil {
		return own, waiting, err
	}
	row, err := s.lookups.tokens.Get(ctx, string(token.Hash(secret)))
	return tokenOf(row.PersonalToken), false, postgres.NoRowsAs(err, ErrBadToken)
}

// RevokeOwnToken lets the bearer of a token of any scope end it and its streams, or the login that it waits for.
func (s *Service) RevokeOwnToken(ctx context.Context, secret string) error {
	return s.db.Tx(ctx, func(q *db.Queries) error {
		if cancelled, err := q.LoginDelete(ctx, token.Hash(secret)); cancelled > 0 || err != nil {
			return err
		}
		owner, err := q.TokenDeleteByHash(ctx, token.Hash(secret))
		if err != nil {
			return postgres.NoRowsAs(err, ErrBadToken)
		}
		return live.Signal(ctx, q, live.CredentialsTopic(owner))
	})
}
