package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/parley/parley/internal/server/postgres/localpg"
)

// A lab is what all workloads share: a scratch folder, one PostgreSQL, and the programs.
type lab struct {
	options
	report   report
	cache    string
	scratch  string
	binary   string
	postgres *localpg.Server
	admin    *pgxpool.Pool
	// countsStatements is false where PostgreSQL comes without pg_stat_statements.
	countsStatements bool
	// Each returns the path of a program to compare with, or "" if it is not available.
	ntfyPath, pgbenchPath, centrifugoPath, releasedPath func() string
}

func openLab(ctx context.Context, opts options) (*lab, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	l := &lab{options: opts, cache: filepath.Join(cache, "parley-bench")}
	// Not the temporary folder, which is often in memory, where a sync costs nothing.
	parent, err := filepath.Abs(cmp.Or(opts.dir, l.cache))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cmp.Or(opts.profile, l.cache), 0o700); err != nil {
		return nil, err
	}
	if l.scratch, err = os.MkdirTemp(parent, "run-"); err != nil {
		return nil, err
	}
	for _, step := range []func(context.Context) error{l.buildParley, l.startPostgres, l.describe} {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, l.close())
		}
	}
	l.ntfyPath = l.peer(ctx, "ntfy", l.findNtfy)
	l.pgbenchPath = l.peer(ctx, "pgbench", l.findPgbench)
	l.centrifugoPath = l.peer(ctx, "Centrifugo", l.findCentrifugo)
	l.releasedPath = l.peer(ctx, releasedCommit, l.buildReleased)
	return l, nil
}

func (l *lab) close() (err error) {
	if l.admin != nil {
		l.admin.Close()
	}
	if l.postgres != nil {
		err = l.postgres.Stop()
	}
	return errors.Join(err, os.RemoveAll(l.scratch))
}

func (l *lab) buildParley(ctx context.Context) (err error) {
	if l.server != "" {
		l.binary, err = filepath.Abs(l.server)
		return err
	}
	log.Print("building Parley")
	l.binary = filepath.Join(l.scratch, "api")
	_, err = output(ctx, "", "go", "build", "-o", l.binary, "github.com/parley/parley/cmd/api")
	return err
}

func (l *lab) startPostgres(ctx context.Context) (err error) {
	start := func(chosen ...localpg.Option) (*localpg.Server, error) {
		for name, value := range l.postgresSettings {
			chosen = append(chosen, localpg.WithSetting(name, value))
		}
		return localpg.Start(ctx, filepath.Join(l.scratch, "data"), slog.New(slog.DiscardHandler), chosen...)
	}
	// pgbench and the servers hold their connections at the same time.
	connections := localpg.WithSetting("max_connections", fmt.Sprint(100+l.clients))
	// Without -profile only the idle workload turns tracking on, in its own database.
	track := "none"
	if l.profile != "" {
		track = "top"
	}
	l.postgres, err = start(connections,
		localpg.WithSetting("shared_preload_libraries", "pg_stat_statements"),
		localpg.WithSetting("pg_stat_statements.track", track))
	l.countsStatements = err == nil
	if !l.countsStatements {
		if l.postgres, err = start(connections); err != nil {
			return err
		}
	}
	l.admin, err = pgxpool.New(ctx, l.postgres.URL())
	if err == nil && l.countsStatements {
		_, err = l.admin.Exec(ctx, "CREATE EXTENSION pg_stat_statements")
	}
	return err
}

// peer looks for a program when a workload first needs it, and says in the report what it found.
func (l *lab) peer(
	ctx context.Context, name string, find func(context.Context) (path, version string, err error),
) func() string {
	return sync.OnceValue(func() string {
		if !l.peers {
			return ""
		}
		path, version, err := find(ctx)
		if err != nil {
			log.Printf("%s cannot be had: %v", name, err)
			l.report.fact(name, "not run, because it could not be found or installed")
			return ""
		}
		l.report.fact(name, version)
		return path
	})
}
