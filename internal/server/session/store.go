package session

import (
	"context"
	"errors"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
)

// store is an scs.CtxStore that also records whose each session is.
type store struct{ accounts *account.Service }

func (s store) FindCtx(ctx context.Context, tokenHash string) ([]byte, bool, error) {
	person, data, err := s.accounts.FindSession(ctx, tokenHash)
	if errors.Is(err, account.ErrSignedOut) {
		visitOf(ctx).ended = true
		return nil, false, nil
	}
	if err != nil {
		return nil, false, err
	}
	visitOf(ctx).person = &person
	return data, true, nil
}

func (s store) CommitCtx(ctx context.Context, tokenHash string, data []byte, expiry time.Time) error {
	_, values, err := scs.GobCodec{}.Decode(data)
	if err != nil {
		return err
	}
	// Only SignIn changes a session, and it sets all three.
	session := api.Session{
		ID: uuid.MustParse(values[idKey].(string)), UserAgent: values[userAgentKey].(string), ExpiresAt: api.At(expiry),
	}
	return s.accounts.CreateSession(ctx, tokenHash, uuid.MustParse(values[accountKey].(string)), session, data)
}

func (s store) DeleteCtx(ctx context.Context, tokenHash string) error {
	return s.accounts.EndSession(ctx, tokenHash)
}

// scs requires these three as well, and calls the ones above.

func (s store) Find(tokenHash string) ([]byte, bool, error) {
	return s.FindCtx(context.Background(), tokenHash)
}

func (s store) Commit(tokenHash string, data []byte, expiry time.Time) error {
	return s.CommitCtx(context.Background(), tokenHash, data, expiry)
}

func (s store) Delete(tokenHash string) error { return s.DeleteCtx(context.Background(), tokenHash) }
