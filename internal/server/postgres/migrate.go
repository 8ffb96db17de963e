package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"github.com/parley/parley/sql/schema"
)

// Migrate brings a database's schema up to date. Servers that start together take turns.
func Migrate(ctx context.Context, url string) error {
	config, err := parseURL(ctx, url)
	if err != nil {
		return err
	}
	conn := stdlib.OpenDB(*config.ConnConfig)
	defer conn.Close()

	const retrySeconds, retries = 1, 600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(retrySeconds, retries))
	if err != nil {
		return err
	}
	migrator, err := goose.NewProvider(goose.DialectPostgres, conn, schema.Migrations, goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	if _, err := migrator.Up(ctx); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	return nil
}
