package chat

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// activityGrain is the interval at which a room's message count is sampled for the dashboard. It divides every time
// zone's offset, so every midnight is the start of an interval.
const activityGrain = 15 * time.Minute

// rows are what a batch will write, as one array for each column.
type rows struct {
	messages db.MessageAppendParams
	guests   db.GuestAddParams
	newKeys  db.IdempotencyKeyRecordParams
	marks    db.ActivityMarkParams
	advanced db.RoomAdvanceParams
	mentions db.MentionAddParams
	counters db.DeviceSetCountersParams

	// pausedIn are the rooms in which a new guest starts paused.
	pausedIn    []int64
	woken       []uuid.UUID
	wakeReasons []string
}

// writes judges the posts, and gives the steps that store the outcome.
func (b *batch) writes(ctx context.Context, q *db.Queries) ([]postgres.Step, error) {
	if err := b.readPausedNames(ctx, q); err != nil {
		return nil, err
	}
	b.now = time.Now().Truncate(time.Millisecond)
	for _, room := range b.rooms {
		room.budget = budget.New(&room.locked, b.config.RateLimits, b.now)
	}
	for _, p := range b.posts {
		switch room := b.rooms[p.room.PK]; {
		case room != nil:
			p.err = b.judge(p, room)
		case b.waits:
			p.err = ErrNoRoom
		default:
			b.locked = append(b.locked, p) // or deleted: the lane finds out
			continue
		}
		b.settled = append(b.settled, p)
	}

	var moved []live.Topic
	var overfull []int64
	for pk, room := range b.rooms {
		if room.guardsChanged || room.moved() {
			b.addRoom(room)
		}
		if !room.moved() {
			continue
		}
		moved = append(moved, live.RoomTopic(pk))
		if overSize(room.state.SizeBytes, room.locked.SizeLimit) {
			overfull = append(overfull, pk)
		}
	}
	if len(b.woken) > 0 {
		moved = append(moved, live.WakeTopic)
	}
	return slices.Concat(
		when(len(b.advanced.RoomPKs), func(q *db.Queries) error { return q.RoomAdvance(ctx, b.advanced) }),
		when(len(b.messages.Cursors), func(q *db.Queries) error { return q.MessageAppend(ctx, b.messages) }),
		when(len(b.guests.Names), func(q *db.Queries) error { return q.GuestAdd(ctx, b.guests) }),
		b.markWritersRead(ctx),
		when(len(b.pausedIn), func(q *db.Queries) error {
			return live.Signal(ctx, q, live.Topics(live.PresenceTopic, b.pausedIn)...)
		}),
		when(len(b.newKeys.KeyHashes), func(q *db.Queries) error { return q.IdempotencyKeyRecord(ctx, b.newKeys) }),
		when(len(b.marks.Quarters), func(q *db.Queries) error { return q.ActivityMark(ctx, b.marks) }),
		when(len(b.mentions.Cursors), func(q *db.Queries) error { return q.MentionAdd(ctx, b.mentions) }),
		when(len(b.counters.IDs), func(q *db.Queries) error { return q.DeviceSetCounters(ctx, b.counters) }),
		when(len(b.woken), func(q *db.Queries) error { return q.WakeEnqueue(ctx, b.woken, b.wakeReasons) }),
		when(len(overfull), func(q *db.Queries) error {
			trimmed, err := q.MessageTrim(ctx, overfull)
			for _, room := range trimmed {
				b.rooms[room.PK].state = LiveState(&room)
			}
			return err
		}),
		when(len(moved), func(q *db.Queries) error { return b.bus.SignalOthers(ctx, q, moved...) }),
	), nil
}

func (b *batch) addGuest(p *post, room *batchRoom, paused bool) *db.Member {
	g := &b.guests
	g.RoomPKs, g.NameKeys, g.Names = append(g.RoomPKs, p.room.PK), append(g.NameKeys, p.nameKey), append(g.Names,
		p.message.Sender)
	g.HeardCursors, g.Paused = append(g.HeardCursors, room.state.LastCursor), append(g.Paused, paused)
	if paused {
		b.pausedIn = append(b.pausedIn, p.room.PK)
	}
	member := &db.Member{Role: string(api.RoleGuest), Paused: paused, ArrivedPaused: paused}
	b.members[p.memberKey()] = member
	p.moreBytes += ChangeBytes
	return member
}

func (b *batch) addRoom(room *batchRoom) {
	activeAt := room.locked.LastActiveAt
	if len(room.added) > 0 {
		activeAt = room.added[len(room.added)-1].Message.Timestamp.Time
	}
	var tally []byte
	held := room.locked.Held
	if room.guardsChanged {
		tally, held = api.JSON(&room.budget.Tally), room.budget.Held
	}
	rows := &b.advanced
	rows.RoomPKs = append(rows.RoomPKs, room.locked.PK)
	rows.LastCursors = append(rows.LastCursors, room.state.LastCursor)
	rows.MessageCounts = append(rows.MessageCounts, room.state.MessageCount)
	rows.Sizes = append(rows.Sizes, room.state.SizeBytes)
	rows.LastActiveAts = append(rows.LastActiveAts, activeAt)
	rows.LastPersonCursors = append(rows.LastPersonCursors, room.lastPerson)
	rows.Tallies = append(rows.Tallies, tally)
	rows.Helds = append(rows.Helds, held)
	rows.HeldUntils = append(rows.HeldUntils, room.budget.HeldUntil)
	rows.Revisions = append(rows.Revisions, room.state.Revision)
}

func (b *batch) addPost(p *post, room *batchRoom, addressed []addressee) {
	if !p.private {
		b.addMessage(&p.message, room)
	}
	if p.keyHash != nil {
		b.addKey(p, encodeDetails(&p.message))
	}
	if p.sealer != nil {
		b.addCounter(p)
	}
	p.moreBytes += int64(detailBytes * len(addressed))
	b.notify(p, addressed)
}

func (b *batch) addMessage(m *api.Message, room *batchRoom) {
	if quarter := m.Timestamp.Truncate(activityGrain); len(room.added) == 0 &&
		(m.Cursor == 1 || room.locked.LastActiveAt.Before(quarter)) {
		marks := &b.marks
		marks.RoomPKs, marks.Quarters = append(marks.RoomPKs, room.locked.PK), append(marks.Quarters, quarter)
		marks.CursorsBefore = append(marks.CursorsBefore, m.Cursor-1)
	}
	size, details := max(len(m.Content), minMessageSize), encodeDetails(m)
	room.state.LastCursor = m.Cursor
	room.state.MessageCount++
	room.state.SizeBytes += int64(size)
	room.added = append(room.added, &live.Entry{Message: *m})

	rows := &b.messages
	rows.RoomPKs = append(rows.RoomPKs, room.locked.PK)
	rows.Cursors = append(rows.Cursors, m.Cursor)
	rows.SentAts = append(rows.SentAts, m.Timestamp.Time)
	rows.IDs = append(rows.IDs, m.ID)
	rows.AuthorIDs = append(rows.AuthorIDs, m.AuthorID)
	rows.Sizes = append(rows.Sizes, int32(size))
	rows.Senders = append(rows.Senders, m.Sender)
	rows.Roles = append(rows.Roles, string(m.Role))
	rows.Ranks = append(rows.Ranks, string(m.Rank))
	rows.Contents = append(rows.Contents, m.Content)
	rows.Details = append(rows.Details, details)
}

func (b *batch) addKey(p *post, details []byte) {
	m := &p.message
	b.keys[postKey{p.room.PK, string(p.keyHash)}] = &db.IdempotencyKey{
		ContentHash: p.contentHash, MessageID: m.ID, Cursor: m.Cursor, SentAt: m.Timestamp.Time, Sender: m.Sender,
		Rank: string(m.Rank), Details: details,
	}
	rows := &b.newKeys
	rows.RoomPKs = append(rows.RoomPKs, p.room.PK)
	rows.KeyHashes = append(rows.KeyHashes, p.keyHash)
	rows.ContentHashes = append(rows.ContentHashes, p.contentHash)
	rows.AuthorIDs = append(rows.AuthorIDs, m.AuthorID)
	rows.MessageIDs = append(rows.MessageIDs, m.ID)
	rows.Cursors = append(rows.Cursors, m.Cursor)
	rows.SentAts = append(rows.SentAts, m.Timestamp.Time)
	rows.Senders = append(rows.Senders, m.Sender)
	rows.Ranks = append(rows.Ranks, string(m.Rank))
	rows.Details = append(rows.Details, details)
}
