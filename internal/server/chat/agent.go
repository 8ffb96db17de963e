package chat

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ErrBadKey refuses a key that no agent has.
var ErrBadKey = apierr.New(apierr.Unauthenticated,
	"This is not an agent's key, or it has been replaced or cut off. Stop, and ask your owner for a new one.")

var errMalformedKey = apierr.New(apierr.Unauthenticated,
	"This is not a whole key. A key starts with parley_ and has 36 characters. Send yours exactly as it was given.")

// UnknownKey is the refusal of a key that opens nothing. One that was miscopied must not make its agent give up.
func UnknownKey(key string, ended error) error {
	if token.IsCredential(key) {
		return ended
	}
	return errMalformedKey
}

// CheckKey is the step that refuses an agent whose key has ended, or whose app has been disconnected.
func CheckKey(ctx context.Context, actor Actor) postgres.Step {
	return func(q *db.Queries) error {
		live, err := q.AgentListLiveKeys(ctx, [][]byte{[]byte(actor.keyHash)})
		if err == nil && len(live) == 0 {
			return ErrBadKey
		}
		return err
	}
}

// ShareAgent takes a shared lock on an agent's row, so that it cannot be paused or cut off until the transaction ends.
// It does nothing for other actors.
func ShareAgent(ctx context.Context, q *db.Queries, actor Actor) (db.Agent, error) {
	if !actor.IsAgent() {
		return db.Agent{}, nil
	}
	row, err := q.AgentShare(ctx, actor.id)
	if postgres.NoRows(err) {
		err = ErrBadKey
	}
	return row, err
}

func RoomPKsOf(ctx context.Context, q *db.Queries, member uuid.UUID) ([]int64, error) {
	rows, err := q.MemberListRoomPKs(ctx, member)
	rooms := make([]int64, len(rows))
	for i, row := range rows {
		rooms[i] = row.RoomPK
	}
	return rooms, err
}

// ListAgentRooms checks an agent's key again, and gives its rooms.
func (s *Service) ListAgentRooms(
	ctx context.Context, actor Actor, countUnread bool,
) (rooms []db.AgentListRoomsRow, err error) {
	err = s.db.Snapshot(ctx, CheckKey(ctx, actor), func(q *db.Queries) (err error) {
		rooms, err = q.AgentListRooms(ctx, countUnread, []uuid.UUID{actor.id})
		return err
	})
	return rooms, err
}

// Membership is an agent's place in a room.
type Membership = db.AgentListMembershipsRow

// keyInRoom asks for the membership of whoever has a key: in one room, or with 0 in all.
type keyInRoom struct {
	keyHash string
	room    int64
}

func newMemberships(database *postgres.DB) *postgres.Lookup[keyInRoom, Membership] {
	return postgres.NewLookup(database, func(ctx context.Context, q *db.Queries, all []keyInRoom) ([]Membership, error) {
		hashes, rooms := make([][]byte, len(all)), make([]int64, len(all))
		for i, asked := range all {
			hashes[i], rooms[i] = []byte(asked.keyHash), asked.room
		}
		return q.AgentListMemberships(ctx, hashes, rooms)
	}, func(row Membership) keyInRoom { return keyInRoom{string(row.KeyHash), row.Asked} })
}

// Memberships checks an agent's key again, and gives its places in some rooms, or with nil in all of them.
func (s *Service) Memberships(ctx context.Context, agent Actor, rooms []int64) ([]Membership, error) {
	if rooms == nil {
		rooms = []int64{0}
	}
	asked := make([]keyInRoom, len(rooms))
	for i, room := range rooms {
		asked[i] = keyInRoom{agent.keyHash, room}
	}
	found, err := s.memberships.Find(ctx, asked...)
	if err == nil && len(found) == 0 {
		err = CheckKey(ctx, agent)(s.db.Queries)
	}
	slices.SortFunc(found, func(a, b Membership) int { return cmp.Compare(a.Room.PK, b.Room.PK) })
	return found, err
}

// AdmitAgent is Snapshot without further steps, in a query that agents share. It also gives the time at which the room
// last decided one of the agent's private cards.
func (s *Service) AdmitAgent(ctx context.Context, agent Actor, room RoomRef) (Access, time.Time, error) {
	found, err := s.memberships.Get(ctx, keyInRoom{agent.keyHash, room.PK})
	if postgres.NoRows(err) {
		a, err := s.Snapshot(ctx, agent, room) // which finds out why
		return a, time.Time{}, err
	}
	if err != nil {
		return Access{}, time.Time{}, err
	}
	a := Access{Room: &found.Room, Member: &found.Member}
	return a, found.DecidedAt, a.admit(agent, room)
}
