package postgres

import (
	"context"

	"github.com/jackc/pgx/v5/pgconn"
)

type dialKey struct{}

// WithDial has whatever is opened under the context make its connections with dial. Only tests use it.
func WithDial(ctx context.Context, dial pgconn.DialFunc) context.Context {
	return context.WithValue(ctx, dialKey{}, dial)
}
