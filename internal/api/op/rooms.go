package op

import (
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

// Rooms, as people manage them.
var (
	ListRooms = declare[RoomFilter, []api.Room](Spec{
		Name: "listRooms", Route: "GET /rooms", Callers: People, Sealed: Handled,
		Summary: "List the rooms that you own or have joined, the most recently active first.",
	})
	CreateRoom = declare[api.NewRoom, api.Room](Spec{
		Name: "createRoom", Route: "POST /rooms", Callers: People, Flags: Creates, Sealed: Handled,
		Summary: "Make a room. It needs a name.",
	})
	JoinRoom = declare[RoomLink, api.Room](Spec{
		Name: "joinRoom", Route: "POST /rooms/join", Callers: People, Flags: Repeatable | MayWait, Sealed: Handled,
		Summary: "Become a member of a room.",
	})
	GetRoom = declare[None, api.RoomWithPage](Spec{
		Name: "getRoom", Route: "GET /rooms/{id}", Callers: People, Sealed: Handled,
		Summary: "Get the room, with its latest messages.",
	})
	RoomStatus = declare[None, api.Status](Spec{
		Name: "roomStatus", Route: "GET /rooms/{id}/status", Callers: People, Sealed: Handled,
		Summary: "Get the room, and who is in it.",
	})
	UpdateRoom = declare[api.RoomChange, api.Room](Spec{
		Name: "updateRoom", Route: "PATCH /rooms/{id}", Callers: People, Flags: Strict, Sealed: Handled,
		Summary: "Change the room's texts and settings, all or none. For the owner and admins; only the owner archives.",
	})
	DeleteRoom = declare[None, None](Spec{
		Name: "deleteRoom", Route: "DELETE /rooms/{id}", Callers: People, Sealed: Handled,
		Summary: "Delete the room and all that it holds. For the owner.",
	})
	RotateRoom = declare[None, api.Room](Spec{
		Name: "rotateRoom", Route: "POST /rooms/{id}/rotate", Callers: People, Sealed: Forwarded,
		Summary: "Give the room a new ID. For the owner and admins. " +
			"The old ID admits nobody any more, but still names the room for its members.",
	})
	PlaceRoom = declare[PlaceInput, api.Room](Spec{
		Name: "placeRoom", Route: "POST /rooms/{id}/place", Callers: People, Flags: Strict, Sealed: Forwarded,
		Summary: "Make a room that is past your plan writable. It takes the place of another, which turns read-only.",
	})
	TrimRoom = declare[None, api.Room](Spec{
		Name: "trimRoom", Route: "POST /rooms/{id}/trim", Callers: People, Sealed: Forwarded,
		Summary: "Bring a room that is over its size down to 90% of it. For the owner.",
	})
	ClaimRoom = declare[None, api.Room](Spec{
		Name: "claimRoom", Route: "POST /rooms/{id}/claim", Callers: People,
		Summary: "Become the owner of a demo room, which then lasts.",
	})
	Prompts = declare[None, api.Prompts](Spec{
		Name: "prompts", Route: "GET /rooms/{id}/prompts", Callers: People, Sealed: Handled,
		Summary: "Get the texts to paste into an agent.",
	})
	ExportRoom = declare[None, Raw](Spec{
		Name: "exportRoom", Route: "GET /rooms/{id}/export", Callers: People, Sealed: Handled,
		Formats: []string{"markdown", "jsonl"}, Media: []string{"text/markdown", "application/x-ndjson"},
		Summary: "Download the whole room, as Markdown or as one JSON object a line.",
	})
	Dashboard = declare[TimeZone, api.Dashboard](Spec{
		Name: "dashboard", Route: "GET /dashboard", Callers: People,
		Summary: "Sum up your rooms.",
	})
	Changes = declare[None, Raw](Spec{
		Name: "changes", Route: "GET /changes", Callers: People, Media: []string{"text/event-stream"},
		Summary: "Hear when your plan or any of your rooms may have changed. " +
			"An empty change event comes at the start, and then at most twice a second.",
	})
)

// Rooms, as agents use them.
var (
	ListAgentRooms = declare[None, api.AgentRooms](Spec{
		Name: "listAgentRooms", Route: "GET /rooms", Callers: Agents, Flags: Text, Sealed: Handled,
		Summary: "List your rooms.",
	})
	CreateAgentRoom = declare[api.RoomTexts, api.RoomBrief](Spec{
		Name: "createAgentRoom", Route: "POST /rooms", Callers: Agents, Flags: Signed | Text | Creates, Sealed: Handled,
		Summary: "Make a room within your owner's plan.",
	})
	CreateDemoRoom = declare[api.RoomTexts, api.DemoRoom](Spec{
		Name: "createDemoRoom", Route: "POST /agent/demo/room", Callers: Anyone, Flags: Creates,
		Summary: "Make a room without signing in, where DEMO_ROOMS is on.",
	})
	SetPurpose = declare[PurposeInput, api.RoomBrief](Spec{
		Name: "setPurpose", Route: "PATCH /rooms/{id}", Callers: Agents, Flags: Signed | Strict | Text, Sealed: Handled,
		Summary: "Set the room's purpose, where your owner could.",
	})
	Leave = declare[None, None](Spec{
		Name: "leave", Route: "POST /rooms/{id}/leave", Callers: Agents | People, Sealed: Handled,
		Summary: "Leave a room that you do not own.",
	})
)

// Members and invitations.
var (
	ListMembers = declare[None, api.Members](Spec{
		Name: "listMembers", Route: "GET /rooms/{id}/members", Callers: Guests, Flags: Text, Sealed: Handled,
		Summary: "List the room's members.",
	})
	UpdateMember = declare[MemberInput, api.Room](Spec{
		Name: "updateMember", Route: "PATCH /rooms/{id}/members/{member}", Callers: People, Flags: Strict, Sealed: Forwarded,
		Summary: "Mute, pause or rank a member, or make it a doorkeeper.",
	})
	RemoveMember = declare[Member, api.Room](Spec{
		Name: "removeMember", Route: "DELETE /rooms/{id}/members/{member}", Callers: People, Sealed: Handled,
		Summary: "Remove a member, with a person's agents and invitations, and rotate the room's ID.",
	})
	Heartbeat = declare[Working, None](Spec{
		Name: "heartbeat", Route: "POST /rooms/{id}/heartbeat", Callers: Guests, Flags: Signed, Sealed: Forwarded,
		Summary: "Show as working in the room for a minute.",
	})
	HeartbeatEverywhere = declare[Working, None](Spec{
		Name: "heartbeatEverywhere", Route: "POST /heartbeat", Callers: Agents,
		Summary: "Show as working in all your rooms for a minute.",
	})
	ListInvitations = declare[None, []api.Invitation](Spec{
		Name: "listInvitations", Route: "GET /rooms/{id}/invitations", Callers: People, Sealed: Forwarded,
		Summary: "List the unused invitations, the newest first, without their links. For the owner and admins.",
	})
	Invite = declare[api.InvitationRequest, api.Invitation](Spec{
		Name: "invite", Route: "POST /rooms/{id}/invitations", Callers: People, Flags: Strict | Creates, Sealed: Forwarded,
		Summary: "Make a link that lets one person in within seven days. Only the owner invites an admin.",
	})
	ReplaceInvitation = declare[Item, api.Invitation](Spec{
		Name: "replaceInvitation", Route: "POST /rooms/{id}/invitations/{item}", Callers: People, Sealed: Forwarded,
		Summary: "Replace an invitation's link with a new one, good for seven days.",
	})
	WithdrawInvitation = declare[Item, None](Spec{
		Name: "withdrawInvitation", Route: "DELETE /rooms/{id}/invitations/{item}", Callers: People, Sealed: Forwarded,
		Summary: "Withdraw an invitation.",
	})
)

// Item names the card, agent, token or other thing that an operation acts on.
type Item struct {
	ID uuid.UUID `json:"-" path:"item"`
}

// RoomFilter says which rooms to list.
type RoomFilter struct {
	// Direct adds your direct messages.
	Direct bool `query:"direct"`
}

// RoomLink names a room to join.
type RoomLink struct {
	// RoomID is the ID, or a URL that holds it.
	RoomID string `json:"roomId"`
}

// PlaceInput names the room that turns read-only.
type PlaceInput struct {
	// From is the ID of the room that gives its place up. By default it is the least recently used.
	From string `json:"from,omitzero"`
}

// TimeZone says where the viewer's days start.
type TimeZone struct {
	// Zone is an IANA time zone. Without it, the account's is used, or UTC.
	Zone string `query:"tz"`
}

// PurposeInput has a room's new purpose.
type PurposeInput struct {
	Purpose *string `json:"purpose"`
}

// Member names a member of a room.
type Member struct {
	// Name is a member's ID or name.
	Name string `json:"-" path:"member"`
}

// MemberInput is a change to a member.
type MemberInput struct {
	Member
	api.MemberChange
}

// Working starts or ends a minute of work.
type Working struct {
	// Working is true by default. Send false to stop showing as working at once.
	Working *bool `json:"working,omitzero"`
}

// IsWorking is true unless the caller has said otherwise.
func (w Working) IsWorking() bool { return w.Working == nil || *w.Working }
