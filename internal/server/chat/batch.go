package chat

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// laneLockWait is short so that lanes take turns with their few connections.
const laneLockWait = "200ms"

// batch is one transaction of the writer. It locks the rooms and reads what the rules need (here),
// judges each post in turn (judge.go), and writes those that pass (batch_write.go).
type batch struct {
	posts []*post
	// waits says whether it waits for a locked room or skips it.
	waits bool
	*writer
	now time.Time

	rooms    map[int64]*batchRoom
	members  map[memberKey]*db.Member
	keys     map[postKey]*db.IdempotencyKey
	answered map[messageKey]db.MessageListSendersRow
	// shared has the rooms that an agent shares with the member to whom it writes directly.
	shared map[sides]relatedRooms

	settled, locked []*post
	rows
}

// batchRoom is a room as it was locked, and what the batch makes of it.
type batchRoom struct {
	locked      db.Room
	roster      roster
	ties        *db.DirectListTiesRow
	pausedNames pausedNames
	devices     devices
	state       live.State
	added       []*live.Entry

	budget        *budget.Budget
	lastPerson    int64
	guardsChanged bool
}

// revise makes the room's readers read it again once the batch commits.
func (r *batchRoom) revise() { r.state.Revision, r.guardsChanged = r.locked.Revision+1, true }

// moved reports whether the batch has added a message to the room or raised its revision.
func (r *batchRoom) moved() bool { return len(r.added) > 0 || r.state.Revision > r.locked.Revision }

func (r *batchRoom) update() live.Update {
	return live.Update{State: r.state, After: r.locked.LastCursor, Entries: r.added}
}

// memberKey finds a guest by its name, or another member by its ID.
type memberKey struct {
	room    int64
	nameKey string
	id      uuid.UUID
}

func (p *post) memberKey() memberKey {
	if p.actor.IsGuest() {
		return memberKey{room: p.room.PK, nameKey: p.actor.name.Key}
	}
	return memberKey{room: p.room.PK, id: p.actor.id}
}

// sides are the sender of a direct message, and the other member.
type sides struct{ from, to uuid.UUID }

func (p *post) sides() sides { return sides{p.actor.id, p.room.otherThan(p.actor)} }

type postKey struct {
	room int64
	hash string
}

type messageKey struct{ room, cursor int64 }

func (w *writer) newBatch(posts []*post, waits bool) *batch {
	return &batch{writer: w, posts: posts, waits: waits}
}

// reads locks the rooms in a statement of its own, so that the later ones see what the locks waited for.
// A query that no post of the batch needs is left out.
func (b *batch) reads(ctx context.Context) []postgres.Step {
	b.rooms, b.members = map[int64]*batchRoom{}, map[memberKey]*db.Member{}
	b.keys, b.answered = map[postKey]*db.IdempotencyKey{}, map[messageKey]db.MessageListSendersRow{}
	return slices.Concat(b.lock(ctx), b.readSenders(ctx), b.readKeys(ctx), b.readRosters(ctx),
		b.readAnswered(ctx), b.readTies(ctx), b.readShared(ctx), b.readDevices(ctx))
}

// roomsWhere gives the rooms of the posts that match, each once.
func (b *batch) roomsWhere(match func(*post) bool) (rooms []int64) {
	for _, p := range b.posts {
		if match(p) {
			rooms = append(rooms, p.room.PK)
		}
	}
	slices.Sort(rooms)
	return slices.Compact(rooms)
}

// when returns the step, or no step if count is zero.
func when(count int, step postgres.Step) []postgres.Step {
	if count == 0 {
		return nil
	}
	return []postgres.Step{step}
}

func (b *batch) lock(ctx context.Context) []postgres.Step {
	pks := b.roomsWhere(func(*post) bool { return true })
	keep := func(rooms []db.Room, err error) error {
		for _, room := range rooms {
			b.rooms[room.PK] = &batchRoom{locked: room, state: LiveState(&room), lastPerson: room.LastPersonCursor}
		}
		return err
	}
	if !b.waits {
		return []postgres.Step{func(q *db.Queries) error { return keep(q.RoomLockIfFree(ctx, pks)) }}
	}
	return []postgres.Step{
		func(q *db.Queries) error { return q.ConnectionLimitLockWait(ctx, laneLockWait) },
		func(q *db.Queries) error { return keep(q.RoomLock(ctx, pks)) },
	}
}

func (b *batch) readSenders(ctx context.Context) []postgres.Step {
	var guestRooms, otherRooms []int64
	var names []string
	var ids []uuid.UUID
	for _, p := range b.posts {
		key := p.memberKey()
		if _, asked := b.members[key]; asked {
			continue
		}
		b.members[key] = nil
		if p.actor.IsGuest() {
			guestRooms, names = append(guestRooms, key.room), append(names, key.nameKey)
		} else {
			otherRooms, ids = append(otherRooms, key.room), append(ids, key.id)
		}
	}
	return slices.Concat(when(len(names), func(q *db.Queries) error {
		members, err := q.MemberListByName(ctx, guestRooms, names)
		for i, m := range members {
			b.members[memberKey{room: m.RoomPK, nameKey: m.NameKey}] = &members[i]
		}
		return err
	}), when(len(ids), func(q *db.Queries) error {
		members, err := q.MemberListByID(ctx, otherRooms, ids)
		for i, m := range members {
			b.members[memberKey{room: m.RoomPK, id: *m.ID}] = &members[i]
		}
		return err
	}))
}

// readPausedNames follows the other reads, since only they tell whether a post would add a name to its room.
func (b *batch) readPausedNames(ctx context.Context, q *db.Queries) error {
	rooms := b.roomsWhere(func(p *post) bool {
		room := b.rooms[p.room.PK]
		return room != nil && p.actor.IsGuest() && b.members[p.memberKey()] == nil &&
			Access{Room: &room.locked}.admit(p.actor, p.room) == nil
	})
	if len(rooms) == 0 {
		return nil
	}
	names, err := q.GuestListPausedNames(ctx, rooms)
	for _, name := range names {
		b.rooms[name.RoomPK].pausedNames = append(b.rooms[name.RoomPK].pausedNames, name)
	}
	return err
}

func (b *batch) readKeys(ctx context.Context) []postgres.Step {
	keys := db.IdempotencyKeyListParams{SentAfter: time.Now().Add(-idempotencyWindow)}
	for _, p := range b.posts {
		if p.keyHash != nil {
			keys.RoomPKs, keys.KeyHashes = append(keys.RoomPKs, p.room.PK), append(keys.KeyHashes, p.keyHash)
		}
	}
	return when(len(keys.RoomPKs), func(q *db.Queries) error {
		used, err := q.IdempotencyKeyList(ctx, keys)
		for i, key := range used {
			b.keys[postKey{key.RoomPK, string(key.KeyHash)}] = &used[i]
		}
		return err
	})
}

func (b *batch) readRosters(ctx context.Context) []postgres.Step {
	params := db.MemberListRosterParams{
		RoomPKs: b.roomsWhere((*post).needsRoster), WithPeople: b.roomsWhere((*post).mayAddressPeople),
		ActiveSince: time.Now().Add(-nameReservation), ReplicaID: b.presence.Replica(),
	}
	return when(len(params.RoomPKs), func(q *db.Queries) error {
		members, err := q.MemberListRoster(ctx, params)
		for i, member := range members {
			if room := b.rooms[member.RoomPK]; room != nil {
				if room.roster == nil {
					room.roster = roster{}
				}
				room.roster[member.NameKey] = &members[i]
			}
		}
		return err
	})
}

func (b *batch) readAnswered(ctx context.Context) []postgres.Step {
	var rooms, cursors []int64
	for _, p := range b.posts {
		if p.ReplyTo != nil {
			rooms, cursors = append(rooms, p.room.PK), append(cursors, *p.ReplyTo)
		}
	}
	return when(len(rooms), func(q *db.Queries) error {
		senders, err := q.MessageListSenders(ctx, rooms, cursors)
		for _, sender := range senders {
			b.answered[messageKey{sender.RoomPK, sender.Cursor}] = sender
		}
		return err
	})
}

func (b *batch) readTies(ctx context.Context) []postgres.Step {
	rooms := b.roomsWhere(func(p *post) bool { return p.room.Direct })
	return when(len(rooms), func(q *db.Queries) error {
		ties, err := q.DirectListTies(ctx, rooms)
		for i, tie := range ties {
			if room := b.rooms[tie.RoomPK]; room != nil {
				room.ties = &ties[i]
			}
		}
		return err
	})
}

func (b *batch) readShared(ctx context.Context) []postgres.Step {
	b.shared = map[sides]relatedRooms{}
	var senders, others []uuid.UUID
	for _, p := range b.posts {
		if !p.room.Direct || !p.actor.IsAgent() {
			continue
		}
		if _, asked := b.shared[p.sides()]; !asked {
			b.shared[p.sides()] = nil
			senders, others = append(senders, p.sides().from), append(others, p.sides().to)
		}
	}
	return when(len(senders), func(q *db.Queries) error {
		rows, err := q.AgentListPlaces(ctx, senders, others)
		for _, row := range rows {
			key := sides{row.AskedAgentID, row.AskedOtherID}
			b.shared[key] = append(b.shared[key], row)
		}
		return err
	})
}
