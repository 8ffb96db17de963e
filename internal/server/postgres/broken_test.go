package postgres_test

import (
	"context"
	"io"
	"math"
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/test/pgtest"
)

const (
	// shortestMessage is the length of a type and a size, in PostgreSQL's protocol.
	shortestMessage = 5
	longestAnswer   = 4096
)

// breaking is a connection that ends when its reader has reached its limit.
type breaking struct {
	net.Conn
	reader io.LimitedReader
}

func (b *breaking) Read(p []byte) (int, error) { return b.reader.Read(p) }

// pgx reports a broken connection in several ways, depending on the kind of statement and on how far it had come.
func TestAConnectionThatBreaksAnywhereIsWorthARetry(t *testing.T) {
	t.Parallel()
	ctx := postgres.WithDial(t.Context(), func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return &breaking{conn, io.LimitedReader{R: conn, N: math.MaxInt64}}, err
	})
	d, err := postgres.Open(ctx, pgtest.URL(t))
	require.NoError(t, err)
	defer d.Close()
	breakAfter := func(bytes int64) {
		conn, err := d.Pool.Acquire(ctx)
		require.NoError(t, err)
		defer conn.Release()
		conn.Conn().PgConn().Conn().(*breaking).reader.N = bytes
	}

	exec := func(q *db.Queries) error { return q.ConnectionPreferIndexes(ctx) }
	query := func(q *db.Queries) error {
		_, err := q.DatabaseDescribe(ctx)
		return err
	}
	for name, work := range map[string]func() error{
		"a statement":   func() error { return exec(d.Queries) },
		"a query":       func() error { return query(d.Queries) },
		"a transaction": func() error { return d.Tx(ctx, query) },
		"a pipeline":    func() error { return d.Snapshot(ctx, exec, query) },
	} {
		for bytes := int64(0); ; bytes += shortestMessage {
			require.Less(t, bytes, int64(longestAnswer), "%s never succeeds", name)
			d.Pool.Reset()
			breakAfter(bytes)
			err := work()
			if err == nil {
				require.Positive(t, bytes)
				break
			}
			require.True(t, postgres.Unreachable(err), "%s, after %d bytes: %v", name, bytes, err)
		}
	}
}
