package client

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
)

// These are the calls that many commands make, or that differ between people and agents. Commands make the others
// through package op.

// Me gives the account of a personal token.
func (c *Client) Me(ctx context.Context) (api.Me, error) { return op.Me.Call(ctx, c, op.None{}) }

// AgentMe gives the agent of a key.
func (c *Client) AgentMe(ctx context.Context) (api.Agent, error) {
	return op.GetProfile.Call(ctx, c, op.None{})
}

// CreateAgent makes an agent in some of a person's rooms. Its key is given this once.
func (c *Client) CreateAgent(ctx context.Context, name string, roomIDs ...string) (api.JoinCard, error) {
	return op.CreateAgent.Call(ctx, c, op.NewAgent{Name: name, Rooms: roomIDs})
}

// NewAgentKey replaces the key of a person's agent.
func (c *Client) NewAgentKey(ctx context.Context, agent uuid.UUID) (api.JoinCard, error) {
	return op.NewAgentKey.Call(ctx, c, op.Item{ID: agent})
}

// Rename changes the name of the person, or of the agent, in all their rooms.
func (c *Client) Rename(ctx context.Context, name string) error {
	if c.IsPerson() {
		return op.UpdateAccount.Do(ctx, c, api.AccountChange{Name: &name})
	}
	return op.SetProfile.Do(ctx, c, api.ProfileChange{Name: &name})
}

// RoomURL is a room's page.
func (c *Client) RoomURL(roomID string) string { return c.url + "/room/" + roomID }

// Rooms gives a person's rooms, without their direct messages.
func (c *Client) Rooms(ctx context.Context) ([]api.Room, error) {
	return op.ListRooms.Call(ctx, c, op.RoomFilter{})
}

// AgentRooms gives an agent's rooms.
func (c *Client) AgentRooms(ctx context.Context) (api.AgentRooms, error) {
	return op.ListAgentRooms.Call(ctx, c, op.None{})
}

// RoomBriefs gives the rooms of whoever has the credential, direct messages included. A guest has none.
func (c *Client) RoomBriefs(ctx context.Context) (briefs []api.RoomBrief, _ error) {
	switch {
	case c.IsPerson():
		rooms, err := op.ListRooms.Call(ctx, c, op.RoomFilter{Direct: true})
		for _, room := range rooms {
			briefs = append(briefs, room.Brief())
		}
		return briefs, err
	case c.IsAgent():
		rooms, err := c.AgentRooms(ctx)
		for _, room := range rooms {
			briefs = append(briefs, api.RoomBrief{ID: room.ID, Name: room.Name, Purpose: room.Purpose, Sealed: room.Sealed})
		}
		return briefs, err
	}
	return nil, nil
}

// Room gives one of a person's rooms.
func (c *Client) Room(ctx context.Context, roomID string) (api.Room, error) {
	status, err := c.Status(ctx, roomID)
	return status.Room, err
}

// Status gives one of a person's rooms with its members.
func (c *Client) Status(ctx context.Context, roomID string) (api.Status, error) {
	return op.RoomStatus.Call(ctx, c.In(roomID), op.None{})
}

// NewRoom is what a room is made from.
type NewRoom struct {
	Name, Purpose, Context string
	// Team is the ID of the team that is to own it, if any. Only a person can give one.
	Team    string
	Private bool
}

// CreateRoom makes a room. An agent makes it for its owner, and is told only its ID and texts.
func (c *Client) CreateRoom(ctx context.Context, room NewRoom) (api.Room, error) {
	texts := api.RoomTexts{Name: &room.Name, Purpose: &room.Purpose, Context: &room.Context}
	if c.IsPerson() {
		return op.CreateRoom.Call(ctx, c, api.NewRoom{RoomTexts: texts, Team: room.Team, Private: room.Private})
	}
	made, err := op.CreateAgentRoom.Call(ctx, c, texts)
	return api.Room{ID: made.ID, Name: made.Name, Purpose: made.Purpose, Context: made.Context}, err
}

// Members gives a room's members.
func (c *Client) Members(ctx context.Context, roomID string) (api.Members, error) {
	if c.IsPerson() {
		status, err := c.Status(ctx, roomID)
		return status.Members, err
	}
	return op.ListMembers.Call(ctx, c.In(roomID), op.None{})
}

// Briefing gives one of an agent's rooms with its last messages up to a cursor, or with 0 up to its end.
func (c *Client) Briefing(ctx context.Context, roomID string, through int64) (api.Briefing, error) {
	return op.Briefing.Call(ctx, c.In(roomID), op.Through{Through: Number(through)})
}

// MemberOf names a member: by its ID, unless it is a guest.
func MemberOf(member api.Member) op.Member {
	if member.ID == uuid.Nil {
		return op.Member{Name: member.Name}
	}
	return op.Member{Name: member.ID.String()}
}
