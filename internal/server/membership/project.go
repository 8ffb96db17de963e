package membership

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errNoRoomYet = apierr.New(apierr.NotFound, api.NoRoomYet)

// PlaceInProject puts an agent in the room that an opening names, or else in its project's, and makes that room if it
// may. An agent that has been placed there before is left as it is. The caller holds the account's lock and the
// agent's.
func (s *Service) PlaceInProject(
	ctx context.Context, q *db.Queries, agent chat.Actor, opening api.EditorOpening, placed *int64,
) (pk int64, err error) {
	var room chat.RoomRef
	if opening.Room != "" {
		room, err = s.namedRoom(ctx, q, agent, opening.Room, opening.OnlyExisting)
	} else {
		room, err = s.projectRoom(ctx, q, agent, *opening.Project, opening.OnlyExisting)
	}
	if err != nil || (placed != nil && *placed == room.PK) {
		return room.PK, err
	}
	if placed != nil && opening.Room == "" {
		if err := leaveEarlierRoom(ctx, q, agent, *placed, room.PK); err != nil {
			return 0, err
		}
	}
	// An owner who is in the room may know it by an earlier ID.
	if a, err := chat.LockRoom(ctx, q, chat.Person(agent.Account(), ""), room); err == nil {
		room.ID = a.Room.ID
	} else if !apierr.Is(err, apierr.NotFound) {
		return 0, err
	}
	_, err = s.chat.LockOrJoin(ctx, q, agent.Unsealing(), room, chat.HistoryMessages)
	return room.PK, err
}

func (s *Service) projectRoom(
	ctx context.Context, q *db.Queries, agent chat.Actor, project api.Project, onlyExisting bool,
) (chat.RoomRef, error) {
	hash := chat.Digest(project.ID)
	known, err := q.ProjectRoomGet(ctx,
		db.ProjectRoomGetParams{AccountID: agent.Account(), ProjectHash: hash, Local: project.Local})
	if !postgres.NoRows(err) {
		return chat.RoomRef{PK: known.PK, ID: known.ID}, err
	}
	room, err := s.makeRoom(ctx, q, agent, project.Name, onlyExisting)
	if err != nil {
		return room, err
	}
	_, err = q.ProjectRoomSave(ctx,
		db.ProjectRoomSaveParams{AccountID: agent.Account(), ProjectHash: hash, RoomPK: room.PK, Replace: true})
	return room, err
}

// namedRoom finds a room by its ID, or by its name among those that the agent's owner is in. One of their own
// account comes first, since a stranger's or a colleague's room could take any name.
func (s *Service) namedRoom(
	ctx context.Context, q *db.Queries, agent chat.Actor, setting string, onlyExisting bool,
) (chat.RoomRef, error) {
	if id, err := uuid.Parse(api.RoomIDIn(setting)); err == nil {
		return s.chat.ResolveWith(ctx, q, id)
	}
	rooms, err := q.RoomListForPerson(ctx, agent.Account(), nil)
	if err != nil {
		return chat.RoomRef{}, err
	}
	rooms = slices.DeleteFunc(rooms, func(row db.RoomListForPersonRow) bool {
		return row.Room.Pair != nil || rules.NameKey(row.RoomText.Name) != rules.NameKey(setting)
	})
	anothers := func(row db.RoomListForPersonRow) bool { return api.Value(row.Room.OwnerID) != agent.Account() }
	if owned := slices.DeleteFunc(slices.Clone(rooms), anothers); len(owned) > 0 {
		rooms = owned
	}
	switch len(rooms) {
	case 0:
		return s.makeRoom(ctx, q, agent, setting, onlyExisting)
	case 1:
		return chat.RoomRef{PK: rooms[0].Room.PK, ID: rooms[0].Room.ID}, nil
	}
	return chat.RoomRef{}, apierr.New(apierr.Invalid,
		"You have %d rooms called %q. Set the link of one instead of its name.", len(rooms), setting)
}

func (s *Service) makeRoom(
	ctx context.Context, q *db.Queries, agent chat.Actor, name string, onlyExisting bool,
) (chat.RoomRef, error) {
	if onlyExisting {
		return chat.RoomRef{}, errNoRoomYet
	}
	room, err := newRoomOf(api.RoomTexts{Name: &name})
	if err != nil {
		return chat.RoomRef{}, err
	}
	if err := s.chat.AllowChange(agent.Account()); err != nil {
		return chat.RoomRef{}, err
	}
	pk, err := createRoom(ctx, q, agent, agent.Account(), room)
	return chat.RoomRef{PK: pk, ID: room.ID}, err
}
