package reading

import (
	"time"

	"github.com/parley/parley/internal/server/postgres/db"
)

// baselines lets a wait end for news that adds no message to a room: a decision on an agent's private approval request,
// or a change to the workspace that concerns the reader. The database records nothing of a peek, so this has the latest
// of both in each room as they were when the peek began.
type baselines map[int64]baseline

type baseline struct {
	decidedAt       time.Time
	concernedChange int64
}

func (b baselines) hasNews(member *db.Member, decidedAt time.Time, peek bool) bool {
	if _, looked := b[member.RoomPK]; peek && !looked {
		b[member.RoomPK] = baseline{decidedAt, member.ConcernedChange}
	}
	known := b[member.RoomPK]
	decided := decidedAt.After(member.NoticedAt) && decidedAt.After(known.decidedAt)
	return decided || member.ConcernedChange > max(member.ToldChange, known.concernedChange)
}
