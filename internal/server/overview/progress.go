package overview

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	listedChanges = 500
	listedWork    = 50
)

// ChangeLog gives a person the changes to a room's notes, tasks and claims after a number.
func (s *Service) ChangeLog(
	ctx context.Context, person chat.Actor, roomID string, after int64,
) (log api.ChangeLog, err error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return log, err
	}
	query := db.WorkspaceChangeListParams{RoomPK: room.PK, AfterNumber: after, Most: listedChanges}
	a, err := s.chat.Snapshot(ctx, person, room, chat.FindWorkspaceChanges(ctx, query, &log.Changes),
		func(q *db.Queries) error {
			tasks, err := q.ProgressCountTasks(ctx, room.PK)
			log.UnfinishedTasks, log.BlockedTasks = tasks.Unfinished, tasks.Blocked
			return err
		})
	if err != nil {
		return api.ChangeLog{}, err
	}
	if after < 0 {
		return api.ChangeLog{}, apierr.New(apierr.Invalid, "after must be the number of a change. Leave it out for all.")
	}
	log.Seen = a.Member.ToldChange
	return log, nil
}

// work is what is blocked and what is under way in a person's rooms, as the database has it.
type work struct {
	blocked []db.ProgressListBlockedRow
	working []db.ProgressListWorkingRow
}

func (w *work) lists(rooms []db.RoomListForPersonRow) (blocked, working api.WorkList) {
	byKey := map[int64]*db.RoomListForPersonRow{}
	for i := range rooms {
		byKey[rooms[i].Room.PK] = &rooms[i]
	}
	add := func(list *api.WorkList, roomPK, total int64, item api.WorkItem) {
		if room := byKey[roomPK]; room != nil {
			item.RoomID, item.RoomName = room.Room.ID, room.RoomText.Name
			list.Count, list.Items = total, append(list.Items, item)
		}
	}
	for _, row := range w.blocked {
		add(&blocked, row.RoomPK, row.Total, api.WorkItem{
			Member: row.Member, Since: api.At(row.UpdatedAt), Task: row.Number, Title: row.Title, Note: row.Note,
			NeedsPerson: row.NeedsPerson,
		})
	}
	for _, row := range w.working {
		add(&working, row.RoomPK, row.Total, api.WorkItem{
			Member: row.Name, Since: api.At(row.Since), Task: row.Task, Title: row.Title, Note: row.Progress,
			Working: row.Working,
		})
	}
	return blocked, working
}
