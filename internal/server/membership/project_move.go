package membership

import (
	"context"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

// leaveEarlierRoom takes a session's agent out of the room that its project had before, so that its tools go on working
// without a room being named. It stays where it is paused or has yet to read what a person wrote.
func leaveEarlierRoom(ctx context.Context, q *db.Queries, agent chat.Actor, earlier, next int64) error {
	// Both at once, so that the locks are taken in key order.
	if _, err := q.RoomLock(ctx, []int64{earlier, next}); err != nil {
		return err
	}
	a, err := chat.LockRoom(ctx, q, agent.Unsealing(), chat.RoomRef{PK: earlier})
	if apierr.Is(err, apierr.NotFound) {
		return nil
	}
	if err != nil || a.Room.Sealed || a.Paused() || a.Member.Position < a.Room.LastPersonCursor {
		return err
	}
	return removeMember(ctx, q, agent.ID(), chat.NotRemoved, earlier)
}
