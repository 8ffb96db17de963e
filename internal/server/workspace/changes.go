package workspace

import (
	"context"
	"errors"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres/db"
)

// keptChanges is how many changes a room's log holds.
const keptChanges = 500

func (t tx) Log(change api.WorkspaceChange) error {
	row := db.WorkspaceChangeAddParams{
		RoomPK: t.RoomPK, OwnKey: t.NameKey, Keep: keptChanges,
		Kind: change.Kind, Action: change.Action, Subject: change.Subject, Revision: change.Revision,
	}
	row.AccountID, row.AgentID, row.Guest = t.author()
	for _, name := range change.Concerns {
		row.ConcernedKeys = append(row.ConcernedKeys, rules.NameKey(name))
	}
	if err := t.q.WorkspaceChangeAdd(t.ctx, row); err != nil || len(row.ConcernedKeys) == 0 {
		return err
	}
	agents, err := t.q.WorkspaceChangeListWakeable(t.ctx,
		db.WorkspaceChangeListWakeableParams{RoomPK: t.RoomPK, NameKeys: row.ConcernedKeys, OwnKey: t.NameKey})
	if err != nil || len(agents) == 0 {
		return err
	}
	return membership.Wake(t.ctx, t.q, agents, "change")
}

// AnnounceFreePaths tells the members who were refused paths, in all rooms, of those that have become free with no
// release: their claims have lapsed, or their holders have left.
func (s *Service) AnnounceFreePaths(ctx context.Context) error {
	rooms, err := s.db.RefusedPathsListRooms(ctx)
	for _, room := range rooms {
		err = errors.Join(err, s.announceFreePathsIn(ctx, room))
	}
	return err
}

func (s *Service) announceFreePathsIn(ctx context.Context, room int64) error {
	t := tx{request: request{Service: s, ctx: ctx}, Participant: chat.Participant{RoomPK: room}, q: s.db.Queries}
	// Mostly nothing is free, and finding that out needs no lock.
	if free, err := rules.HasFreePaths(t); err != nil || !free {
		return err
	}
	return s.db.Tx(ctx, func(q *db.Queries) error {
		if _, err := q.RoomLock(ctx, []int64{room}); err != nil {
			return err
		}
		t.q, t.locked = q, true
		if err := rules.AnnounceFreePaths(t); err != nil {
			return err
		}
		if err := q.RoomCountKept(ctx, room); err != nil {
			return err
		}
		return chat.Revise(ctx, q, room)
	})
}
