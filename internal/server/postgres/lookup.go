package postgres

import (
	"cmp"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxGathered = 200
	// gatherLimit is the longest that a query waits for the one before it, so that a slow one holds up no other.
	gatherLimit = 10 * time.Millisecond
)

// A Lookup serves many requests with one query. The keys that are asked for while its query runs go into the next.
// It remembers nothing: every answer comes from a query that began after the question. On a quiet server, each
// question gets a query of its own at once.
type Lookup[Key comparable, Row any] struct {
	query func([]Key) ([]Row, error)
	keyOf func(Row) Key

	mu     sync.Mutex
	latest *gathering[Key, Row]
}

// gathering is one query of a Lookup. It takes more keys until it has started.
type gathering[Key comparable, Row any] struct {
	rows    map[Key][]Row
	started bool
	err     error
	done    chan struct{}
}

// NewLookup takes a query that is fit to be a Step and waits for no lock, and a function that says which key a row
// answers.
func NewLookup[Key comparable, Row any](
	d *DB, query func(context.Context, *db.Queries, []Key) ([]Row, error), keyOf func(Row) Key,
) *Lookup[Key, Row] {
	return &Lookup[Key, Row]{keyOf: keyOf, query: func(keys []Key) (rows []Row, err error) {
		// No request's context: one client that hangs up must not fail the others.
		ctx := context.Background()
		err = d.ByKey(ctx, func(q *db.Queries) (err error) {
			rows, err = query(ctx, q, keys)
			return err
		})
		return rows, err
	}}
}

// Find gives the rows of some keys, from one query. What the rows point to is shared, and must not be changed.
func (l *Lookup[Key, Row]) Find(ctx context.Context, keys ...Key) (rows []Row, err error) {
	if len(keys) == 0 {
		return nil, nil
	}
	g := l.join(keys)
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-g.done:
	}
	for _, key := range keys {
		rows = append(rows, g.rows[key]...)
	}
	return rows, g.err
}

// Get is Find for a key that has one row at most. Its error passes NoRows if there is none.
func (l *Lookup[Key, Row]) Get(ctx context.Context, key Key) (row Row, err error) {
	rows, err := l.Find(ctx, key)
	if err != nil || len(rows) == 0 {
		return row, cmp.Or(err, pgx.ErrNoRows)
	}
	return rows[0], nil
}

func (l *Lookup[Key, Row]) join(keys []Key) *gathering[Key, Row] {
	l.mu.Lock()
	defer l.mu.Unlock()
	if previous := l.latest; previous == nil || previous.started || len(previous.rows)+len(keys) > maxGathered {
		l.latest = &gathering[Key, Row]{rows: map[Key][]Row{}, done: make(chan struct{})}
		go l.run(l.latest, previous)
	}
	for _, key := range keys {
		l.latest.rows[key] = nil
	}
	return l.latest
}

func (l *Lookup[Key, Row]) run(g, previous *gathering[Key, Row]) {
	if previous != nil {
		select {
		case <-previous.done:
		case <-time.After(gatherLimit):
		}
	}
	runtime.Gosched() // so that the requests that are ready to run can join
	l.mu.Lock()
	g.started = true
	l.mu.Unlock()

	var rows []Row
	rows, g.err = l.query(slices.Collect(maps.Keys(g.rows)))
	for _, row := range rows {
		key := l.keyOf(row)
		g.rows[key] = append(g.rows[key], row)
	}
	close(g.done)

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.latest == g {
		l.latest = nil
	}
}

// Bytes converts keys for a query, since a slice of bytes cannot be a key.
func Bytes(keys []string) [][]byte {
	converted := make([][]byte, len(keys))
	for i, key := range keys {
		converted[i] = []byte(key)
	}
	return converted
}
