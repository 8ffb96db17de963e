package overview

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres/db"
)

// JoinedRoom is one of a person's rooms, and who they are in it.
type JoinedRoom struct {
	chat.Participant
	Room api.Room
}

// Need starts an item about the room.
func (p JoinedRoom) Need(key string, since api.Time) api.Need {
	return api.Need{Key: key, RoomID: p.Room.ID, RoomName: p.Room.Name, Since: since}
}

// Needs gives the knocks, holds, blocked tasks, failed runs and unread mentions that wait for a person, and the rooms
// that were looked in.
func (s *Service) Needs(ctx context.Context, actor chat.Actor) ([]api.Need, map[int64]JoinedRoom, error) {
	rows, err := s.db.RoomListForPerson(ctx, actor.Account(), nil)
	if err != nil {
		return nil, nil, err
	}
	var needs []api.Need
	var doors []int64
	rooms := map[int64]JoinedRoom{}
	for _, row := range rows {
		joined := JoinedRoom{chat.Access{Room: &row.Room, Member: &row.Member}.Participant(actor), s.chat.RoomOf(row)}
		rooms[joined.RoomPK] = joined
		if joined.Rank.Manages() && row.Room.Admission == api.AdmissionApproval {
			doors = append(doors, joined.RoomPK)
		}
		if held := joined.Room.Held; held != nil && !joined.Room.ReadOnly && (joined.Rank.Manages() || joined.Room.Direct) {
			need := joined.Need(fmt.Sprint("held ", joined.Room.CreatedAt.UnixMicro(), " ", row.Room.LastPersonCursor),
				joined.Room.LastActiveAt)
			need.Held = held
			needs = append(needs, need)
		}
	}

	var knocks []db.KnockListRow
	var mentions []db.Message
	var failures []db.RunnerListFailuresRow
	var tasks []db.TaskListNeedingPersonRow
	if err := s.db.Snapshot(ctx, func(q *db.Queries) (err error) {
		knocks, err = q.KnockList(ctx, doors)
		return err
	}, func(q *db.Queries) (err error) {
		mentions, err = q.MentionListUnread(ctx, actor.Account())
		return err
	}, func(q *db.Queries) (err error) {
		failures, err = q.RunnerListFailures(ctx, actor.Account())
		return err
	}, func(q *db.Queries) (err error) {
		tasks, err = q.TaskListNeedingPerson(ctx, slices.Collect(maps.Keys(rooms)))
		return err
	}); err != nil {
		return nil, nil, err
	}
	for _, row := range knocks {
		need := rooms[row.Knock.RoomPK].Need(row.Knock.ID.String(), api.At(row.Knock.KnockedAt))
		need.Knock = new(membership.KnockOf(row))
		needs = append(needs, need)
	}
	needs = append(needs, taskNeeds(tasks, rooms)...)
	needs = append(needs, failureNeeds(failures, rooms)...)
	for i, message := range chat.MessagesOf(mentions) {
		if joined, ok := rooms[mentions[i].RoomPK]; ok {
			need := joined.Need(message.ID.String(), message.Timestamp)
			need.Mention = &message
			if !message.Sealed {
				message.Content = fmt.Sprintf("%.300s", message.Content)
			}
			needs = append(needs, need)
		}
	}
	return needs, rooms, nil
}

// taskNeeds keeps the tasks that are assigned to the person, or in a room that they manage.
func taskNeeds(tasks []db.TaskListNeedingPersonRow, rooms map[int64]JoinedRoom) (needs []api.Need) {
	for _, row := range tasks {
		joined := rooms[row.RoomPK]
		answers := joined.Rank.Manages() || joined.Room.Direct || api.Value(row.AssigneeID) == joined.ID
		if !answers || joined.Room.ReadOnly {
			continue
		}
		need := joined.Need(fmt.Sprint("task ", joined.Room.Key, " ", row.Number, " ", row.Revision), api.At(row.UpdatedAt))
		need.Task = &api.Task{
			ID: row.Number, Title: row.Title, Status: api.TaskBlocked, NeedsPerson: true, Revision: row.Revision,
			Note: row.Note, ChangedBy: row.ChangedBy, CreatedAt: api.At(row.CreatedAt), UpdatedAt: need.Since,
		}
		needs = append(needs, need)
	}
	return needs
}

// failureNeeds names a failed run's room only if the owner is in it, since a room's ID lets anybody in.
func failureNeeds(failures []db.RunnerListFailuresRow, rooms map[int64]JoinedRoom) (needs []api.Need) {
	for _, row := range failures {
		key := fmt.Sprint("failure ", row.ID, " ", row.FailedAt.UnixMicro())
		need := rooms[row.FailedRoomPK].Need(key, api.At(row.FailedAt))
		need.Failure = &api.RunFailure{AgentID: row.ID, Agent: row.Name, Reason: row.Failure, At: need.Since}
		needs = append(needs, need)
	}
	return needs
}
