package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

// Probe checks that a database lets us in.
func Probe(ctx context.Context, url string) error {
	config, err := parseURL(ctx, url)
	if err != nil {
		return err
	}
	conn, err := pgconn.ConnectConfig(ctx, &config.ConnConfig.Config)
	if err != nil {
		return fmt.Errorf("reach the database: %w", err)
	}
	return conn.Close(ctx)
}

// Away reports whether waiting may cure a failure to connect, as it will not a wrong password or certificate.
func Away(err error) bool {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		// PgBouncer gives all its refusals one code, that of a broken connection.
		return Unreachable(err) && !strings.Contains(pgErr.Message, "authentication failed") &&
			!strings.HasPrefix(pgErr.Message, "no such ")
	}
	return connectionFailed(err)
}

// CheckPooled looks at the role's own settings: behind a pooler, what we set on connecting reaches only some sessions.
func (d *DB) CheckPooled(ctx context.Context, log *slog.Logger) error {
	defaults, err := d.DatabaseDescribe(ctx)
	if err != nil {
		return err
	}
	if !defaults.CommitsSynchronously {
		return errors.New("synchronous_commit is off, so a crash could lose acknowledged messages, and it cannot be turned " +
			"on through a pooler: run `ALTER ROLE CURRENT_USER SET synchronous_commit = on`, and restart the pooler")
	}
	if !defaults.LimitsLockWaits {
		log.Warn("lock_timeout cannot be set through a pooler: " +
			"run `ALTER ROLE CURRENT_USER SET lock_timeout = '5s'`, and restart the pooler")
	}
	if defaults.CompilesQueries {
		log.Info("jit cannot be turned off through a pooler, and can slow queries: " +
			"run `ALTER ROLE CURRENT_USER SET jit = off`, and restart the pooler")
	}
	return nil
}
