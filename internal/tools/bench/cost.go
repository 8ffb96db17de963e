package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	processes "github.com/shirou/gopsutil/v4/process"
)

var notInFileName = regexp.MustCompile(`\W+`)

// watchCost does nothing without -profile. With it, it saves the server's CPU profile, and report logs the processor
// time and the statements for each unit of work. Unlike a rate, those mean something on a busy machine.
func (t *trial) watchCost(
	ctx context.Context, name string, s *server, db *database, work *atomic.Int64,
) (report func()) {
	if t.profile == "" {
		return func() {}
	}
	saved := make(chan error, 1)
	go func() { saved <- t.saveProfile(name, s) }()
	_, _ = t.admin.Exec(ctx, "SELECT pg_stat_statements_reset()") // the query below reports what is wrong
	workBefore := work.Load()
	serverBefore, postgresBefore := t.processorSeconds(ctx, s, db)
	return func() {
		done := float64(work.Load() - workBefore)
		server, postgres := t.processorSeconds(ctx, s, db)
		log.Printf("%s: each took %.0f µs in the server and %.0f µs in PostgreSQL", name, (server-serverBefore)*1e6/done,
			(postgres-postgresBefore)*1e6/done)
		rows, _ := t.admin.Query(ctx, `
			SELECT coalesce(substring(query FROM '-- name: (\w+)'), left(query, 40)), calls, total_exec_time
			FROM pg_stat_statements JOIN pg_database d ON d.oid = dbid WHERE datname = $1 AND calls > 5 ORDER BY 3 DESC`,
			db.name)
		var statement string
		var calls, milliseconds float64
		_, err := pgx.ForEachRow(rows, []any{&statement, &calls, &milliseconds}, func() error {
			log.Printf("%8.3f × %-45s %6.1f µs", calls/done, statement, milliseconds*1000/done)
			return nil
		})
		if err := errors.Join(err, <-saved); err != nil {
			log.Print(err)
		}
	}
}

func (t *trial) saveProfile(name string, s *server) error {
	c, err := dial(s.metrics)
	if err != nil {
		return err
	}
	defer c.Close()
	profile, err := c.call(getRequest(fmt.Sprint("/debug/pprof/profile?seconds=", max(1, int(t.duration.Seconds()))), ""))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(t.profile, notInFileName.ReplaceAllString(name, "-")+".pprof"), profile, 0o600)
}

// processorSeconds gives what the server has used so far, and its connections in PostgreSQL.
func (t *trial) processorSeconds(ctx context.Context, s *server, db *database) (server, postgres float64) {
	seconds := func(pid int32) float64 {
		times, err := (&processes.Process{Pid: pid}).TimesWithContext(ctx)
		if err != nil {
			return 0 // it has ended
		}
		return times.User + times.System
	}
	rows, _ := t.admin.Query(ctx, "SELECT pid FROM pg_stat_activity WHERE datname = $1", db.name)
	pids, _ := pgx.CollectRows(rows, pgx.RowTo[int32]) // a database that is away fails the workload
	for _, pid := range pids {
		postgres += seconds(pid)
	}
	return seconds(int32(s.pid)), postgres
}
