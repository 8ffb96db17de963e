package account

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const signinLinkLifetime = 24 * time.Hour

// NewSigninLink gives a URL that signs the account in once.
func (s *Service) NewSigninLink(ctx context.Context, id uuid.UUID) (string, error) {
	secret := token.New()
	err := s.db.SigninLinkCreate(ctx, db.SigninLinkCreateParams{
		TokenHash: token.Hash(secret), AccountID: id, ExpiresAt: time.Now().Add(signinLinkLifetime),
	})
	return s.config.BaseURL + "/signin/" + secret, err
}

// SigninLinkAccount says whose a link is, without using it up.
func (s *Service) SigninLinkAccount(ctx context.Context, secret string) (Account, error) {
	return s.linkOwner(ctx, secret, s.db.SigninLinkGet)
}

// RedeemSigninLink uses a link up, and gives its account.
func (s *Service) RedeemSigninLink(ctx context.Context, secret string) (Account, error) {
	return s.linkOwner(ctx, secret, s.db.SigninLinkTake)
}

func (s *Service) linkOwner(
	ctx context.Context, secret string, query func(context.Context, []byte) (uuid.UUID, error),
) (Account, error) {
	id, err := query(ctx, token.Hash(secret))
	if err != nil {
		return Account{}, postgres.NoRowsAs(err, apierr.New(apierr.NotFound,
			"This sign-in link has been used or has expired. Ask the server's operator for a new one."))
	}
	return s.Get(ctx, id)
}
