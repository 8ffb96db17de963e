package account

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ErrSignedOut refuses a request that needs a person and has none.
var ErrSignedOut = apierr.New(apierr.Unauthenticated,
	"You are not signed in. Sign in and try again. Agents use the routes under /agent, which need no sign-in.")

// CreateSession stores a new session. A session is never written again, so a request that is
// still running cannot bring back one that has ended.
func (s *Service) CreateSession(
	ctx context.Context, tokenHash string, owner uuid.UUID, session api.Session, data []byte,
) error {
	return s.db.SessionCreate(ctx, db.SessionCreateParams{
		TokenHash: tokenHash, ID: session.ID, AccountID: owner, UserAgent: session.UserAgent, Data: data,
		ExpiresAt: session.ExpiresAt.Time,
	})
}

// FindSession gives a session's person and its data, or ErrSignedOut if it has ended.
func (s *Service) FindSession(ctx context.Context, tokenHash string) (person Account, data []byte, err error) {
	row, err := s.lookups.sessions.Get(ctx, tokenHash)
	person, err = accountOf(row.Account, postgres.NoRowsAs(err, ErrSignedOut))
	person.Via.ID = row.ID
	return person, row.Data, err
}

// EndSession deletes a session, and tells every replica to end its streams.
func (s *Service) EndSession(ctx context.Context, tokenHash string) error {
	return s.db.Tx(ctx, func(q *db.Queries) error {
		id, err := postgres.Optional(q.SessionDelete(ctx, tokenHash))
		if id == nil || err != nil {
			return err
		}
		return live.Signal(ctx, q, live.CredentialsTopic(*id))
	})
}

// Sessions lists where a person is signed in, the newest first.
func (s *Service) Sessions(ctx context.Context, person Account) ([]api.Session, error) {
	if err := person.RequireFull(); err != nil {
		return nil, err
	}
	rows, err := s.db.SessionList(ctx, person.ID)
	return postgres.Map(rows, func(row db.SessionListRow) api.Session {
		return api.Session{
			ID: row.ID, UserAgent: row.UserAgent, CreatedAt: api.At(row.CreatedAt), ExpiresAt: api.At(row.ExpiresAt),
			Current: row.ID == person.Via.ID,
		}
	}), err
}

// SignOutEverywhere ends all of a person's sessions, and their streams.
func (s *Service) SignOutEverywhere(ctx context.Context, person Account) error {
	return s.revoke(ctx, person, func(q *db.Queries) (int64, error) {
		_, err := q.SessionDeleteOwn(ctx, person.ID, nil)
		return 1, err
	})
}

// SignOutSession ends one of a person's sessions, and its streams.
func (s *Service) SignOutSession(ctx context.Context, person Account, id uuid.UUID) error {
	return s.revoke(ctx, person, func(q *db.Queries) (int64, error) { return q.SessionDeleteOwn(ctx, person.ID, &id) })
}

// revoke deletes credentials, and makes every replica check the account's open streams.
func (s *Service) revoke(ctx context.Context, person Account, remove func(*db.Queries) (int64, error)) error {
	if err := person.RequireFull(); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(q *db.Queries) error {
		removed, err := remove(q)
		if err != nil {
			return err
		}
		if removed == 0 {
			return apierr.New(apierr.NotFound, "You have no such session or token. It may have ended already.")
		}
		return live.Signal(ctx, q, live.CredentialsTopic(person.ID))
	})
}
