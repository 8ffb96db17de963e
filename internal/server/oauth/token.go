package oauth

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/oauth2"

	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	accessLifetime = time.Hour
	// idleLifetime ends a connection, and its app's registration, that has not refreshed its token for so long.
	idleLifetime = 90 * 24 * time.Hour
	// grace is how long a refresh token goes on working after its first use. Several processes of one app share their
	// tokens, and each may refresh the same one, minutes apart.
	grace = time.Hour
	// tokensKept bounds a connection's tokens. The footprint sets space aside for so many.
	tokensKept = 50
)

var (
	errBadGrant = refuse("invalid_grant",
		"This code or refresh token is wrong, has expired, or its app was disconnected. Sign in again.")
	errReplayed = refuse("invalid_grant",
		"This code or refresh token has been used before, so the app has been disconnected. Sign in again.")
)

type tokens struct {
	Access    string `json:"access_token"`
	Type      string `json:"token_type"`
	ExpiresIn int    `json:"expires_in"`
	Refresh   string `json:"refresh_token"`
	Scope     string `json:"scope"`
}

// grant checks a code or a refresh token, and gives its connection, locked, and that connection's family. A refresh
// token ends in its family, so one that has been used is recognised without being stored for ever.
type grant func(context.Context, *db.Queries, url.Values) (connection db.AppConnection, family string, err error)

func readForm(r *http.Request) (url.Values, error) {
	if r.ParseForm() != nil || len(r.PostForm) == 0 {
		return nil, refuse("invalid_request", "Send a form, as application/x-www-form-urlencoded.")
	}
	// Some libraries send a public client's ID as they would one that has a secret.
	escaped, _, _ := r.BasicAuth()
	basicID, _ := url.QueryUnescape(escaped)
	r.PostForm.Set("client_id", cmp.Or(r.PostForm.Get("client_id"), basicID))
	return r.PostForm, nil
}

func (s *Service) token(r *http.Request) (any, error) {
	ctx := r.Context()
	form, err := readForm(r)
	if err != nil {
		return nil, err
	}
	redeem := map[string]grant{"authorization_code": s.redeemCode, "refresh_token": s.refresh}[form.Get("grant_type")]
	if redeem == nil {
		return nil, refuse("unsupported_grant_type", "grant_type must be %s.", strings.Join(grantTypes, " or "))
	}
	if err := s.checkResource(form); err != nil {
		return nil, err
	}
	var connection db.AppConnection
	var issued tokens
	err = s.db.Tx(ctx, func(q *db.Queries) (err error) {
		var family string
		if connection, family, err = redeem(ctx, q, form); err != nil {
			return err
		}
		issued, err = issue(ctx, q, connection, family)
		return err
	})
	switch {
	case errors.Is(err, errReplayed):
		// Either this sender or the earlier one has stolen it.
		if err := s.end(ctx, connection.ID); err != nil {
			return nil, err
		}
	case errors.Is(err, errBadGrant) && !hasDocument(form.Get("client_id")):
		// An app that is told of a lapsed registration registers again before it opens the consent page.
		if _, err := s.registered(ctx, form.Get("client_id")); err != nil {
			return nil, err
		}
	}
	return issued, err
}

// checkConnection takes the result of looking a connection up, and refuses another app's or another server's.
func (s *Service) checkConnection(c db.AppConnection, err error, form url.Values) error {
	if postgres.NoRows(err) || err == nil && (c.ClientID != form.Get("client_id") || c.Resource != s.agents.MCPURL()) {
		return errBadGrant
	}
	return err
}

func (s *Service) redeemCode(ctx context.Context, q *db.Queries, form url.Values) (db.AppConnection, string, error) {
	c, err := q.AppLockByCode(ctx, token.Hash(form.Get("code")))
	if err := s.checkConnection(c, err, form); err != nil {
		return c, "", err
	}
	switch {
	case oauth2.S256ChallengeFromVerifier(form.Get("code_verifier")) != c.Challenge:
		return c, "", refuse("invalid_grant", "code_verifier does not match the code_challenge.")
	case cmp.Or(form.Get("redirect_uri"), c.RedirectURI) != c.RedirectURI:
		return c, "", refuse("invalid_grant", "redirect_uri is not the one to which the code was sent.")
	case c.FamilyHash != nil:
		return c, "", errReplayed
	}
	return c, token.New(), nil
}

func (s *Service) refresh(ctx context.Context, q *db.Queries, form url.Values) (db.AppConnection, string, error) {
	secret := form.Get("refresh_token")
	c, err := q.AppLockByFamily(ctx, token.Hash(familyOf(secret)))
	if err := s.checkConnection(c, err, form); err != nil {
		return c, "", err
	}
	spent, err := q.AppSpendToken(ctx, db.AppSpendTokenParams{
		ConnectionID: c.ID, RefreshHash: token.Hash(secret), SpentAfter: time.Now().Add(-grace),
	})
	if err == nil && spent == 0 {
		err = errReplayed
	}
	return c, familyOf(secret), err
}

func familyOf(refreshToken string) string {
	_, family, _ := strings.Cut(refreshToken, ".")
	return family
}

func issue(ctx context.Context, q *db.Queries, c db.AppConnection, family string) (tokens, error) {
	issued := tokens{
		Access: token.AccessPrefix + token.New(), Refresh: token.RefreshPrefix + token.New() + "." + family,
		Type: "Bearer", ExpiresIn: int(accessLifetime.Seconds()), Scope: scope,
	}
	now := time.Now()
	registration, _ := uuid.Parse(c.ClientID) // a client with a document has none
	return issued, q.AppIssueTokens(ctx, db.AppIssueTokensParams{
		ConnectionID: c.ID, RegistrationID: registration, FamilyHash: token.Hash(family), IdleAt: now.Add(idleLifetime),
		AccessHash: token.Hash(issued.Access), RefreshHash: token.Hash(issued.Refresh), ExpiresAt: now.Add(accessLifetime),
		SpentAfter: now.Add(-grace), Keep: tokensKept - 1,
	})
}

// revoke lets an app that logs out end its connection, with either of its tokens. An unknown token is no error.
func (s *Service) revoke(r *http.Request) (any, error) {
	form, err := readForm(r)
	if err != nil {
		return nil, err
	}
	secret := form.Get("token")
	ids, err := s.db.AppFindByToken(r.Context(), token.Hash(secret), token.Hash(familyOf(secret)))
	if len(ids) > 0 {
		err = s.end(r.Context(), ids[0])
	}
	return struct{}{}, err
}
