package reading

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// lookups are the queries that every turn of a conversation needs. Readers share them.
type lookups struct {
	stretches *postgres.Lookup[stretch, db.MessageListStretchesRow]
	changes   *postgres.Lookup[live.MemberRef, db.MemberListChangesRow]
	// receipts stores what it is given, and gives back what it could store without waiting.
	receipts *postgres.Lookup[receipt, receipt]
}

func newLookups(database *postgres.DB) lookups {
	return lookups{
		stretches: postgres.NewLookup(database, listStretches, func(row db.MessageListStretchesRow) stretch {
			return stretch{row.Message.RoomPK, row.After, row.Through}
		}),
		changes: postgres.NewLookup(database, listChanges, func(row db.MemberListChangesRow) live.MemberRef {
			return live.MemberRef{Room: row.RoomPK, NameKey: row.NameKey}
		}),
		receipts: postgres.NewLookup(database, storeReceipts, func(r receipt) receipt { return r }),
	}
}

// stretch is a room's messages after one cursor and through another.
type stretch struct{ room, after, through int64 }

// isShort reports whether a stretch is so short that reading it does not hold up those who share the query.
func (s stretch) isShort() bool { return s.through-s.after <= 8 }

func listStretches(ctx context.Context, q *db.Queries, all []stretch) ([]db.MessageListStretchesRow, error) {
	var asked db.MessageListStretchesParams
	for _, s := range all {
		asked.RoomPKs, asked.Afters = append(asked.RoomPKs, s.room), append(asked.Afters, s.after)
		asked.Throughs = append(asked.Throughs, s.through)
	}
	return q.MessageListStretches(ctx, asked)
}

// oldest gives all of a short stretch, and of a longer one as much as a window needs.
func (s *Service) oldest(ctx context.Context, w chat.Window, wanted stretch) (messages []api.Message, err error) {
	if wanted.after >= wanted.through {
		return nil, nil
	}
	if !wanted.isShort() {
		err = s.db.ByKey(ctx, w.Oldest(ctx, wanted.room, wanted.after, &messages))
		// The reader was admitted only as far as the room then went.
		return slices.DeleteFunc(messages, func(m api.Message) bool { return m.Cursor > wanted.through }), err
	}
	found, err := s.stretches.Find(ctx, wanted)
	rows := postgres.Map(found, func(row db.MessageListStretchesRow) db.Message { return row.Message })
	slices.SortFunc(rows, func(a, b db.Message) int { return cmp.Compare(a.Cursor, b.Cursor) })
	return chat.MessagesOf(rows), err
}

func columnsOf(members []live.MemberRef) (rooms []int64, nameKeys []string) {
	for _, member := range members {
		rooms, nameKeys = append(rooms, member.Room), append(nameKeys, member.NameKey)
	}
	return rooms, nameKeys
}

func listChanges(ctx context.Context, q *db.Queries, readers []live.MemberRef) ([]db.MemberListChangesRow, error) {
	rooms, nameKeys := columnsOf(readers)
	return q.MemberListChanges(ctx, rooms, nameKeys)
}

// receipt is what a member has been told of one room.
type receipt struct {
	live.MemberRef
	after, through, toldChange int64
	noticedAt                  time.Time
	paused                     bool
	// due says that there is something for the database: a position that moves, or news.
	due bool
}

// storeReceipts leaves out members whose rows are locked, and all but the first receipt of any member.
func storeReceipts(ctx context.Context, q *db.Queries, all []receipt) (stored []receipt, err error) {
	var rows db.MemberRecordDeliveryParams
	sent := map[live.MemberRef]receipt{}
	for _, r := range all {
		if _, twice := sent[r.MemberRef]; twice {
			continue
		}
		sent[r.MemberRef] = r
		rows.RoomPKs, rows.NameKeys = append(rows.RoomPKs, r.Room), append(rows.NameKeys, r.NameKey)
		rows.Afters, rows.Throughs = append(rows.Afters, r.after), append(rows.Throughs, r.through)
		rows.NoticedAts, rows.Paused = append(rows.NoticedAts, r.noticedAt), append(rows.Paused, r.paused)
		rows.ToldChanges = append(rows.ToldChanges, r.toldChange)
	}
	members, err := q.MemberRecordDelivery(ctx, rows)
	for _, member := range members {
		stored = append(stored, sent[live.MemberRef{Room: member.RoomPK, NameKey: member.NameKey}])
	}
	return stored, err
}

// record stores receipts together with other readers'. If a row is locked, it waits for that by itself.
func (s *Service) record(ctx context.Context, receipts []receipt) error {
	stored, err := s.receipts.Find(ctx, receipts...)
	if err != nil || len(stored) == len(receipts) {
		return err
	}
	return s.db.ByKey(ctx, func(q *db.Queries) error {
		rooms, nameKeys := columnsOf(membersOf(receipts))
		return q.MemberLock(ctx, rooms, nameKeys)
	}, func(q *db.Queries) error {
		_, err := storeReceipts(ctx, q, receipts)
		return err
	})
}

func membersOf(receipts []receipt) []live.MemberRef {
	members := make([]live.MemberRef, len(receipts))
	for i, r := range receipts {
		members[i] = r.MemberRef
	}
	return members
}
