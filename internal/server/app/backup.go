package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/backup"
	"github.com/parley/parley/internal/server/postgres/localpg"
)

var errNoDatabaseYet = errors.New("there is no private database")

// attachExisting keeps a command that only reads from making a database where DATA_DIR is wrong.
func attachExisting(
	ctx context.Context, dataDir string, log *slog.Logger, options ...localpg.Option,
) (*localpg.Server, error) {
	if !localpg.Exists(dataDir) {
		return nil, fmt.Errorf("%w in %s: run this as the server's user, with its DATA_DIR or DATABASE_URL",
			errNoDatabaseYet, dataDir)
	}
	return localpg.Attach(ctx, dataDir, log, options...)
}

// Backup copies the database as it is, unmigrated, so that a new version can back up before it upgrades.
func Backup(ctx context.Context, config Config, log *slog.Logger, to io.Writer) error {
	d, err := connectDatabase(ctx, config, attachExisting, log)
	if err != nil {
		return err
	}
	return errors.Join(backup.Write(ctx, d.DB, d.directURL, to), d.close())
}

// Restore fills the database from a backup and migrates it. The next start skips the cursors that were given out since.
func Restore(ctx context.Context, config Config, log *slog.Logger, from io.Reader, replace bool) error {
	d, err := connectDatabase(ctx, config, localpg.Attach, log)
	if err != nil {
		return err
	}
	if err = backup.Restore(ctx, d.DB, d.directURL, from, replace); err == nil {
		err = d.disown(ctx)
	}
	return errors.Join(err, d.close())
}

// DeclareLostHistory is for a database whose files were put back, which nothing in it shows.
// The next start skips the cursors that were given out since.
func DeclareLostHistory(ctx context.Context, config Config, log *slog.Logger) error {
	d, err := connectDatabase(ctx, config, attachExisting, log)
	if err != nil {
		return err
	}
	return errors.Join(d.disown(ctx), d.close())
}

// disown migrates the database, and notes that it has lost its latest history.
func (d database) disown(ctx context.Context) error {
	if err := postgres.Migrate(ctx, d.directURL); err != nil {
		return err
	}
	return d.LineageDisown(ctx)
}
