package account

import (
	"context"

	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// lookups are the queries that find out who a request is from. Requests share them.
type lookups struct {
	tokens   *postgres.Lookup[string, db.TokenListByHashRow]
	sessions *postgres.Lookup[string, db.SessionListByHashRow]
}

func newLookups(database *postgres.DB) lookups {
	return lookups{
		tokens: postgres.NewLookup(database,
			func(ctx context.Context, q *db.Queries, hashes []string) ([]db.TokenListByHashRow, error) {
				return q.TokenListByHash(ctx, postgres.Bytes(hashes))
			}, func(row db.TokenListByHashRow) string { return string(row.PersonalToken.TokenHash) }),
		sessions: postgres.NewLookup(database,
			func(ctx context.Context, q *db.Queries, hashes []string) ([]db.SessionListByHashRow, error) {
				return q.SessionListByHash(ctx, hashes)
			}, func(row db.SessionListByHashRow) string { return row.TokenHash }),
	}
}
