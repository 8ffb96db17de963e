package search

import (
	"context"
	"math"
	"slices"

	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/search/ngram"
)

// format identifies everything that a stored segment depends on. A segment in another format is ignored and rebuilt.
const format = ngram.Version + " " + rules.SearchFormVersion

const (
	// One read returns at most readRows messages and about readBytes. One look-up returns at most lookUpSegments.
	readRows, readBytes = 2000, 512 << 10
	lookUpSegments      = 16
)

// A collection is either a room's messages or its notes. Each text has a rising number: a message's cursor, or a note's
// serial. The text under a number never changes, so a segment never becomes wrong.
type collection struct {
	room    *db.Room
	ofNotes bool
}

// A span is the numbers in (after, through].
type span struct{ after, through int64 }

func (c span) empty() bool { return c.through <= c.after }

// A readSpan is texts that a search must read, because the index says that they may match, or does not cover them.
type readSpan struct {
	span
	indexed bool
}

// lookUp consults the newest segments of a span. It returns what must be read, newest first, and the older part of the
// span that it has not looked up yet.
func (c collection) lookUp(
	ctx context.Context, database *postgres.DB, ngrams ngram.Query, rest span,
) (spans []readSpan, _ span, err error) {
	segments, err := withIndexScans(ctx, database, func(q *db.Queries) ([]db.SearchLookUpRow, error) {
		return q.SearchLookUp(ctx, db.SearchLookUpParams{
			RoomPK: c.room.PK, OfNotes: c.ofNotes, Format: format, After: rest.after, Through: rest.through,
			Keys: ngrams.Keys, KeyCount: ngram.Keys, Most: lookUpSegments,
		})
	})
	add := func(after, through int64, indexed bool) {
		if part := (span{max(after, rest.after), min(through, rest.through)}); !part.empty() {
			spans = append(spans, readSpan{part, indexed})
		}
	}
	for _, segment := range segments {
		add(segment.Through, rest.through, false)
		for _, number := range slices.Backward(ngrams.Match(segment.Pieces, segment.Pages)) {
			add(number-1, number, true)
		}
		rest.through = segment.After
	}
	if len(segments) < lookUpSegments {
		add(rest.after, rest.through, false)
		rest.through = rest.after
	}
	return spans, rest, err
}

// readMessages reads at most limit messages from the first of the spans on, and returns the spans that remain.
func readMessages(
	ctx context.Context, database *postgres.DB, room *db.Room, spans []readSpan, limit int,
) ([]db.SearchListMessagesRow, []readSpan, error) {
	// Ask only for as many as are likely to fit in readBytes, or PostgreSQL would fetch rows just to drop them.
	limit = min(limit, int(math.Ceil(readBytes*float64(room.MessageCount+1)/float64(room.SizeBytes+1))))
	wanted := db.SearchListMessagesParams{RoomPK: room.PK, Most: int32(limit), MaxBytes: readBytes}
	for i, count := 0, int64(0); i < len(spans) && count < int64(limit); i++ {
		wanted.Afters = append(wanted.Afters, spans[i].after)
		wanted.Throughs = append(wanted.Throughs, spans[i].through)
		count += spans[i].through - spans[i].after
	}
	rows, err := withIndexScans(ctx, database, func(q *db.Queries) ([]db.SearchListMessagesRow, error) {
		return q.SearchListMessages(ctx, wanted)
	})
	reached, bytes := wanted.Afters[len(wanted.Afters)-1], 0
	for _, row := range rows {
		bytes += len(row.Content)
	}
	if len(rows) == limit || bytes > readBytes {
		reached = rows[len(rows)-1].Cursor - 1
	}
	for len(spans) > 0 && spans[0].after >= reached {
		spans = spans[1:]
	}
	if len(spans) > 0 {
		spans[0].through = min(spans[0].through, reached)
	}
	return rows, spans, err
}

// withIndexScans runs a query with the planner told to prefer indexes, whatever its statistics say.
func withIndexScans[T any](ctx context.Context, database *postgres.DB, read func(*db.Queries) (T, error)) (T, error) {
	var result T
	err := database.Snapshot(ctx, chat.PreferIndexes(ctx), func(q *db.Queries) (err error) {
		result, err = read(q)
		return err
	})
	return result, err
}
