package reading

import (
	"time"

	"github.com/parley/parley/internal/server/postgres/db"
)

// decisions lets an agent's wait end when a private approval request is decided, which adds no message to the room.
// For each room it has the last such decision as it was when a peek began, because the database records nothing of a
// peek.
type decisions map[int64]time.Time

func (d decisions) hasNews(member *db.Member, latest time.Time, peek bool) bool {
	if _, looked := d[member.RoomPK]; peek && !looked {
		d[member.RoomPK] = latest
	}
	return latest.After(member.NoticedAt) && latest.After(d[member.RoomPK])
}
