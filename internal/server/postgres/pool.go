// Package postgres connects to the database, migrates it and runs transactions.
package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/parley/parley/internal/server/postgres/db"
)

// defaultPoolSize applies unless the URL has pool_max_conns.
const defaultPoolSize = 10

// DB is a connection pool and the queries that run on it.
type DB struct {
	*db.Queries
	Pool *pgxpool.Pool
	// direct is how to get a session of one's own, which a pooler does not give.
	direct  *pgx.ConnConfig
	lineage *lineage
}

// Open connects to a database and checks that it answers.
func Open(ctx context.Context, url string) (*DB, error) {
	return OpenPooled(ctx, url, url, QueryTimeout)
}

// OpenPooled is Open for a url that may lead to a pooler in transaction mode. The listener uses directURL.
func OpenPooled(ctx context.Context, url, directURL string, queryTimeout time.Duration) (*DB, error) {
	config, err := parseURL(ctx, url)
	if err != nil {
		return nil, err
	}
	direct, err := parseURL(ctx, directURL)
	if err != nil {
		return nil, err
	}
	if url != directURL && !strings.Contains(url, "default_query_exec_mode") {
		// Named statements belong to a session, and PgBouncer before 1.21 cannot carry them over.
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultPoolSize
	}
	config.ConnConfig.Tracer, direct.ConnConfig.Tracer = deadlines{queryTimeout}, deadlines{queryTimeout}
	params, history := config.ConnConfig.RuntimeParams, &lineage{pooled: url != directURL}
	params["application_name"] = cmp.Or(params["application_name"], applicationName)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		registerUUID(conn.TypeMap())
		if err := db.New(conn).ConnectionConfigure(ctx); err != nil {
			return err
		}
		return history.check(ctx, db.New(conn))
	}
	return connect(ctx, config, direct.ConnConfig, history)
}

func parseURL(ctx context.Context, url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// pgx's own error quotes the URL, and cannot find the password in every malformed one.
		return nil, errors.New("it is not a PostgreSQL URL: " +
			"write it as postgres://user:password@host:5432/database, with special characters in the password percent-encoded")
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	if dial, ok := ctx.Value(dialKey{}).(pgconn.DialFunc); ok {
		config.ConnConfig.DialFunc = dial
	}
	// Of several hosts, only the primary will do.
	conn := config.ConnConfig
	another := func(fallback *pgconn.FallbackConfig) bool {
		return fallback.Host != conn.Host || fallback.Port != conn.Port
	}
	if conn.ValidateConnect == nil && slices.ContainsFunc(conn.Fallbacks, another) {
		conn.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	return config, nil
}

// Reserve opens a second pool on the same database, for work that must not queue behind the rest.
func (d *DB) Reserve(ctx context.Context, connections int32) (*DB, error) {
	config := d.Pool.Config()
	config.MaxConns = connections
	return connect(ctx, config, d.direct, d.lineage)
}

func connect(ctx context.Context, config *pgxpool.Config, direct *pgx.ConnConfig, history *lineage) (*DB, error) {
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("open the database: %w", err)
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, fmt.Errorf("reach the database: %w", err)
	}
	return &DB{Queries: db.New(pool), Pool: pool, direct: direct, lineage: history}, nil
}

// Ping checks that the database answers.
func (d *DB) Ping(ctx context.Context) error { return d.Pool.Ping(ctx) }

// Close waits for the connections in use and closes the pool.
func (d *DB) Close() { d.Pool.Close() }

// Tx runs work in a transaction, which it commits unless work fails.
func (d *DB) Tx(ctx context.Context, work func(*db.Queries) error) error {
	return pgx.BeginTxFunc(ctx, d.Pool, readCommitted, func(tx pgx.Tx) error {
		q := db.New(tx)
		if err := d.lineage.checkIfPooled(ctx, q); err != nil {
			return err
		}
		return work(q)
	})
}

// readCommitted is spelled out because locking a row and then reading what the lock waited
// for works at no other level, whatever the database's default.
var readCommitted = pgx.TxOptions{IsoLevel: pgx.ReadCommitted}

// NoRows reports whether a query for one row found none.
func NoRows(err error) bool { return errors.Is(err, pgx.ErrNoRows) }

// Optional turns the result of a query for one row into nil where there is no such row.
func Optional[T any](row T, err error) (*T, error) {
	if NoRows(err) {
		return nil, nil
	}
	return &row, err
}

// LockTimedOut reports whether a statement gave up waiting for a lock.
func LockTimedOut(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == "55P03"
}

// Unreachable reports whether err means that the database is away or overloaded, so that a retry may pass.
func Unreachable(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Connection exception, transaction rollback, insufficient resources, operator intervention.
		class := pgErr.Code[:2]
		return class == "08" || class == "40" || class == "53" || class == "57" || LockTimedOut(err)
	}
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return connecting || pgconn.SafeToRetry(err) || connectionFailed(err)
}

func connectionFailed(err error) bool {
	_, network := errors.AsType[net.Error](err)
	// ErrConnClosed is all that pgx reports when the connection breaks under a statement without arguments.
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) ||
		errors.Is(err, pgconn.ErrConnClosed)
}
