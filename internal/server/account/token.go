package account

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxTokens = 50
	// useGrain keeps a busy token from costing a write for each request.
	useGrain = time.Minute
)

// ErrBadToken refuses a personal token that does not work.
var ErrBadToken = apierr.New(apierr.Unauthenticated,
	"This is not a personal token, or it has been revoked or has expired. "+
		"Run `parley login`, or make one on the account page; agents use the routes under /agent.")

// CreateToken makes a personal token, whose secret is never given again.
func (s *Service) CreateToken(
	ctx context.Context, person Account, name string, scope api.Scope,
) (created api.Token, err error) {
	if name, err = rules.CleanName(name); err != nil {
		return created, err
	}
	scope = cmp.Or(scope, api.ScopeFull)
	if scope != api.ScopeFull && scope != api.ScopeAgents {
		return created, errScope
	}
	secret := token.PersonalPrefix + token.New()
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		created, err = addToken(ctx, q, person, db.TokenCreateParams{
			TokenHash: token.Hash(secret), Name: name, Scope: string(scope),
		})
		return err
	})
	created.Secret = secret
	return created, err
}

var errScope = apierr.New(apierr.Invalid, "scope must be full or agents.")

// addToken is the one way in which a token comes to be. A token cannot make another, so revoking one that has leaked is
// the end of it.
func addToken(ctx context.Context, q *db.Queries, person Account, params db.TokenCreateParams) (api.Token, error) {
	if person.Via.Scope != "" {
		return api.Token{}, apierr.New(apierr.Forbidden,
			"A token cannot make tokens. Make one on the account page in a browser.")
	}
	if _, err := q.AccountLock(ctx, person.ID); err != nil {
		return api.Token{}, err
	}
	held, err := q.TokenList(ctx, person.ID)
	if err != nil {
		return api.Token{}, err
	}
	if len(held) >= maxTokens {
		return api.Token{}, apierr.New(apierr.Forbidden, "An account can have %d tokens. Revoke one first.", maxTokens)
	}
	params.AccountID = person.ID
	row, err := q.TokenCreate(ctx, params)
	return tokenOf(row), err
}

func tokenOf(row db.PersonalToken) api.Token {
	return api.Token{
		ID: row.ID, Name: row.Name, Scope: api.Scope(row.Scope),
		CreatedAt: api.At(row.CreatedAt), LastUsedAt: api.AtOrZero(row.LastUsedAt), ExpiresAt: api.AtOrZero(row.ExpiresAt),
	}
}

// Tokens lists a person's tokens, the newest first.
func (s *Service) Tokens(ctx context.Context, person Account) ([]api.Token, error) {
	if err := person.RequireFull(); err != nil {
		return nil, err
	}
	rows, err := s.db.TokenList(ctx, person.ID)
	return postgres.Map(rows, tokenOf), err
}

// RevokeToken deletes a token, and ends its streams.
func (s *Service) RevokeToken(ctx context.Context, person Account, id uuid.UUID) error {
	return s.revoke(ctx, person, func(q *db.Queries) (int64, error) { return q.TokenDelete(ctx, person.ID, id) })
}

// Authenticate gives the account of a personal token.
func (s *Service) Authenticate(ctx context.Context, secret string) (Account, error) {
	row, err := s.lookups.tokens.Get(ctx, string(token.Hash(secret)))
	if err != nil {
		return Account{}, postgres.NoRowsAs(err, ErrBadToken)
	}
	if used := row.PersonalToken.LastUsedAt; used == nil || time.Since(*used) > useGrain {
		err = s.db.TokenRecordUse(ctx, row.PersonalToken.ID)
	}
	person, err := accountOf(row.Account, err)
	person.Via = Credential{
		ID: row.PersonalToken.ID, Name: row.PersonalToken.Name, Scope: api.Scope(row.PersonalToken.Scope),
		ExpiresAt: api.AtOrZero(row.PersonalToken.ExpiresAt).Time,
	}
	return person, err
}
