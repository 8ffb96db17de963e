package postgres

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/parley/parley/internal/server/postgres/db"
)

// Step makes at most one query, and does nothing else but keep its result. It is called twice:
// once to record the query, once to receive the answer. That lets sqlc's functions, which know
// nothing of pipelines, share a round trip.
type Step func(*db.Queries) error

// Snapshot runs steps in one round trip, all seeing the database at the same moment.
func (d *DB) Snapshot(ctx context.Context, steps ...Step) error {
	return pipeline(ctx, d.Pool, "begin isolation level repeatable read read only", steps, "commit")
}

// ByKey is a transaction of one round trip, for steps that find their rows by key. PostgreSQL keeps their plans.
func (d *DB) ByKey(ctx context.Context, steps ...Step) error {
	prefer := func(q *db.Queries) error { return q.ConnectionPreferIndexes(ctx) }
	return pipeline(ctx, d.Pool, "", append([]Step{prefer}, steps...), "")
}

// ReadThenWrite is a transaction of two round trips, unless decide makes queries of its own: the reads, then the steps
// that decide returns, with the commit. A nil error means that the commit is on disk.
func (d *DB) ReadThenWrite(ctx context.Context, reads []Step, decide func(*db.Queries) ([]Step, error)) error {
	return d.Pool.AcquireFunc(ctx, func(conn *pgxpool.Conn) error {
		check := func(q *db.Queries) error { return d.lineage.checkIfPooled(ctx, q) }
		err := pipeline(ctx, conn, "begin isolation level read committed", append([]Step{check}, reads...), "")
		var writes []Step
		if err == nil {
			writes, err = decide(db.New(conn))
		}
		if err == nil {
			err = pipeline(ctx, conn, "", writes, "commit")
		}
		if err != nil {
			// If this fails too, the pool discards the connection.
			_, _ = conn.Exec(ctx, "rollback")
		}
		return err
	})
}

type batchSender interface {
	SendBatch(context.Context, *pgx.Batch) pgx.BatchResults
}

func pipeline(ctx context.Context, conn batchSender, begin string, steps []Step, end string) error {
	var batch pgx.Batch
	if begin != "" {
		batch.Queue(begin)
	}
	recording := db.New(recorder{&batch})
	for _, step := range steps {
		_ = step(recording) // always errRecorded
	}
	if end != "" {
		batch.Queue(end)
	}

	results := conn.SendBatch(ctx, &batch)
	defer results.Close()
	if begin != "" {
		if _, err := results.Exec(); err != nil {
			return err
		}
	}
	answering := db.New(replayer{results})
	for _, step := range steps {
		if err := step(answering); err != nil {
			return err
		}
	}
	return results.Close()
}

var errRecorded = errors.New("postgres: query recorded, not run")

// recorder queues each query instead of running it.
type recorder struct{ batch *pgx.Batch }

func (r recorder) Exec(_ context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	r.batch.Queue(sql, args...)
	return pgconn.CommandTag{}, errRecorded
}

func (r recorder) Query(_ context.Context, sql string, args ...any) (pgx.Rows, error) {
	r.batch.Queue(sql, args...)
	return nil, errRecorded
}

func (r recorder) QueryRow(_ context.Context, sql string, args ...any) pgx.Row {
	r.batch.Queue(sql, args...)
	return r
}

func (recorder) Scan(...any) error { return errRecorded }

// replayer answers each query with the batch's next result.
type replayer struct{ results pgx.BatchResults }

func (r replayer) Exec(context.Context, string, ...any) (pgconn.CommandTag, error) {
	return r.results.Exec()
}

func (r replayer) Query(context.Context, string, ...any) (pgx.Rows, error) {
	return r.results.Query()
}

func (r replayer) QueryRow(context.Context, string, ...any) pgx.Row { return r.results.QueryRow() }
