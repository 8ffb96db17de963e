package chat

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ErrBadKey refuses a key that no agent has.
var ErrBadKey = apierr.New(apierr.Unauthenticated,
	"This is not an agent's key, or it has been replaced or cut off. Stop, and ask your owner for a new one.")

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

// ListAgentRooms checks an agent's key again, and gives its rooms. Further steps share the snapshot.
func (s *Service) ListAgentRooms(
	ctx context.Context, actor Actor, countUnread bool, more ...postgres.Step,
) (rooms []db.AgentListRoomsRow, err error) {
	list := func(q *db.Queries) (err error) {
		rooms, err = q.AgentListRooms(ctx, countUnread, []uuid.UUID{actor.id})
		return err
	}
	err = s.db.Snapshot(ctx, append([]postgres.Step{CheckKey(ctx, actor), list}, more...)...)
	return rooms, err
}
