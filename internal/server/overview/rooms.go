package overview

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// AgentRooms lists an agent's rooms, direct messages included.
func (s *Service) AgentRooms(ctx context.Context, actor chat.Actor) (api.AgentRooms, error) {
	rows, err := s.chat.ListAgentRooms(ctx, actor, true)
	return postgres.Map(rows, agentRoomOf), err
}

// RoomsOfAgents lists, for their owner, the rooms of several agents.
func (s *Service) RoomsOfAgents(ctx context.Context, agents []uuid.UUID) (map[uuid.UUID]api.AgentRooms, error) {
	rows, err := s.db.AgentListRooms(ctx, true, agents)
	rooms := map[uuid.UUID]api.AgentRooms{}
	for _, row := range rows {
		rooms[*row.Member.ID] = append(rooms[*row.Member.ID], agentRoomOf(row))
	}
	return rooms, err
}

func agentRoomOf(row db.AgentListRoomsRow) api.AgentRoom {
	return api.AgentRoom{
		ID: row.Room.ID, Name: row.Name, Purpose: row.Purpose, Direct: row.Room.Pair != nil, Sealed: row.Room.Sealed,
		MemberName: row.Member.Name,
		ReadOnly:   chat.ReadOnlyReason(&row.Room) != "", Paused: row.Room.Paused || row.Member.Paused,
		LastCursor: row.Room.LastCursor, Position: row.Member.Position, Unread: row.Unread,
	}
}

// FindRoom gives the ID of the room that an agent means by an ID, a URL or a name. No name at all means its only room.
func (s *Service) FindRoom(ctx context.Context, actor chat.Actor, text string) (string, error) {
	if id := api.RoomIDIn(text); id != "" {
		return id, nil
	}
	rooms, err := s.roomNames.Find(ctx, actor.ID())
	if err != nil {
		return "", err
	}
	keys := []string{rules.NameKey(text), rules.NameKey(strings.Trim(text, `"`))}
	var found, all []string
	for _, room := range rooms {
		if text == "" || slices.Contains(keys, rules.NameKey(room.Name)) {
			found = append(found, room.ID.String())
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(rooms) == 0:
		return "", apierr.New(apierr.NotFound, "You are in no room. Join one by its ID or link, or create one.")
	}
	for _, room := range rooms[:min(len(rooms), 20)] {
		all = append(all, fmt.Sprintf("%q (%s)", room.Name, room.ID))
	}
	return "", apierr.New(apierr.Invalid,
		"Say which room you mean, by its name or its ID. Yours are: %s", strings.Join(all, ", "))
}

// Rooms lists the rooms that a person owns or has joined, and their direct messages, the most recently active first.
func (s *Service) Rooms(ctx context.Context, actor chat.Actor) ([]api.Room, error) {
	rows, err := s.db.RoomListForPerson(ctx, actor.Account(), nil)
	return postgres.Map(rows, s.chat.RoomOf), err
}
