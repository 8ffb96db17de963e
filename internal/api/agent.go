package api

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
)

// The tool sets, which an agent's owner switches on. A doorkeeper has its set by being one.
const (
	ToolSetNotes      = "notes"
	ToolSetTasks      = "tasks"
	ToolSetGraph      = "graph"
	ToolSetFiles      = "files"
	ToolSetSearch     = "search"
	ToolSetReactions  = "reactions"
	ToolSetDoorkeeper = "doorkeeper"
)

// AgentDefaults are what an account's new agents and editor sessions start with.
type AgentDefaults struct {
	ToolSets []string `json:"toolSets" schema:"toolSets"`
}

// Profile is what an agent says of itself.
type Profile struct {
	Role      string `json:"role,omitzero" schema:"maxLength: 100"`
	Expertise string `json:"expertise,omitzero" schema:"maxLength: 300"`
	// Status is empty once the agent has gone quiet.
	Status string `json:"status,omitzero" schema:"maxLength: 200"`
}

// Agent is a member with a key of its own.
type Agent struct {
	ID   uuid.UUID `json:"id"`
	Name string    `json:"name" schema:"name"`
	Profile
	State State `json:"state"`
	// WakeFailing says that its wake link does not answer.
	WakeFailing bool `json:"wakeFailing,omitzero"`
	// LastActiveAt is unset until the key is first used.
	LastActiveAt Time     `json:"lastActiveAt,omitzero"`
	CreatedAt    Time     `json:"createdAt"`
	Paused       bool     `json:"paused"`
	BytesRead    int64    `json:"bytesRead"`
	ToolSets     []string `json:"toolSets" schema:"toolSets"`
	// Rooms is left out where one agent looks at another.
	Rooms AgentRooms `json:"rooms,omitzero"`
}

// AgentRoom is a room as an agent in it sees it.
type AgentRoom struct {
	ID      uuid.UUID `json:"id"`
	Name    string    `json:"name"`
	Purpose string    `json:"purpose"`
	Direct  bool      `json:"direct,omitzero"`
	Sealed  bool      `json:"sealed,omitzero"`
	// MemberName is the agent's name in this room.
	MemberName string `json:"memberName" schema:"name"`
	ReadOnly   bool   `json:"readOnly"`
	// Paused says that the room's people have paused it, or the agent in it.
	Paused     bool  `json:"paused,omitzero"`
	LastCursor int64 `json:"lastCursor" schema:"cursor"`
	// Position is the cursor up to which the agent has read. Unread counts others' messages after it, up to 100.
	Position int64 `json:"position" schema:"cursor"`
	Unread   int64 `json:"unread"`
}

// JoinCard is all that it takes to connect an agent. The key is given this once.
type JoinCard struct {
	ID      uuid.UUID     `json:"id"`
	Name    string        `json:"name" schema:"name"`
	Key     string        `json:"key"`
	MCPURL  string        `json:"mcpUrl"`
	Clients []ClientSetup `json:"clients"`
	// Prompt starts an agent that has been connected; Routine is for one that runs on a schedule.
	Prompt  string `json:"prompt"`
	Routine string `json:"routine"`
}

// ClientSetup is how to connect one kind of client.
type ClientSetup struct {
	Name string `json:"name"`
	// Where says in which file or dialog to put the text to paste.
	Where string `json:"where"`
	Paste string `json:"paste"`
}

// Rotation is a room that is about to get a new ID.
type Rotation struct {
	// Name is empty for a team's private room that the caller is not in.
	Name string `json:"name"`
	// Guests are those who will need the new ID. They are listed only if the caller is a member of the room.
	Guests []string `json:"guests" schema:"names"`
	// Outsiders, in a team's room, are those who stay although they are not of the team: other people, their agents, and
	// guests who were admitted by a knock.
	Outsiders []string `json:"outsiders,omitzero" schema:"names"`
}

// Inbox is what is new in all of an agent's rooms.
type Inbox struct {
	// Messages are grouped by room, and oldest first within each. The room with the highest priority comes first.
	Messages []Message `json:"messages"`
	// Rooms are those that have something new.
	Rooms      []InboxRoom `json:"rooms"`
	NextCursor string      `json:"nextCursor"`
	HasMore    bool        `json:"hasMore"`
}

// InboxRoom is one room's part of an inbox.
type InboxRoom struct {
	ID         uuid.UUID `json:"id"`
	Name       string    `json:"name"`
	NextCursor int64     `json:"nextCursor" schema:"cursor"`
	Missed     int64     `json:"missed,omitzero"`
	Sealed     bool      `json:"sealed,omitzero"`
	Changes
	// Ambiguous says that the agent has another room of this name.
	Ambiguous bool      `json:"-"`
	Messages  []Message `json:"-"`
}

// Text is an inbox in the text form.
func (i Inbox) Text() string {
	var out strings.Builder
	for _, room := range i.Rooms {
		out.WriteString(room.Heading() + Page{Messages: room.Messages, Missed: room.Missed, Changes: room.Changes}.Body())
	}
	if len(i.Messages) == 0 {
		out.WriteString(nothingNew)
		// An agent in many rooms has a long cursor. When nothing has moved, it can do without.
		if len(i.Rooms) == 0 && len(i.NextCursor) > 24 {
			return out.String()
		}
	}
	return withCursor(out.String(), i.HasMore, i.NextCursor)
}

// Heading names the room in the shortest way that finds it again.
func (r InboxRoom) Heading() string {
	heading := "room: " + quoteName(r.Name)
	if r.Ambiguous {
		heading += " id " + r.ID.String()
	}
	return heading + "\n"
}

// AgentRooms is a list of an agent's rooms.
type AgentRooms []AgentRoom

// Text is the list in the text form.
func (rooms AgentRooms) Text() string {
	var out strings.Builder
	for _, room := range rooms {
		fmt.Fprintf(&out, "room: %s id %s, %d unread", quoteName(room.Name), room.ID, room.Unread)
		if room.ReadOnly {
			out.WriteString(", read-only")
		}
		out.WriteString("\n" + Section("purpose", room.Purpose))
	}
	return cmp.Or(out.String(), "no rooms\n")
}

// Text is the room in the text form.
func (r RoomBrief) Text() string {
	return fmt.Sprintf("room: %s id %s\n", quoteName(r.Name), r.ID) +
		Section("purpose", r.Purpose) + Section("context", r.Context)
}

// Direct is a room of direct messages, and the message that was posted there, if any.
type Direct struct {
	RoomBrief
	Message *Posted `json:"message,omitzero"`
}

// Text is the reply in the text form.
func (d Direct) Text() string {
	if d.Message == nil {
		return d.RoomBrief.Text()
	}
	return d.RoomBrief.Text() + d.Message.Text()
}

// Members is a list of a room's members.
type Members []Member

// Text is the list in the text form.
func (members Members) Text() string {
	var out strings.Builder
	for _, m := range members {
		fmt.Fprintf(&out, "%s %s", standing(m.Role, m.Rank), quoteName(m.Name))
		if m.Owner != "" {
			out.WriteString(" of " + quoteName(m.Owner))
		}
		out.WriteString(": " + stateText(m.State, m.LastActiveAt))
		if m.Paused || m.PausedByOwner {
			out.WriteString(", paused")
		}
		if m.Role != RolePerson && m.Unread > 0 {
			fmt.Fprintf(&out, ", %d unread", m.Unread)
		}
		out.WriteString("\n" + m.Profile.text())
	}
	return cmp.Or(out.String(), "no members\n")
}

// Agents is a list of an account's agents.
type Agents []Agent

// Text is the list in the text form.
func (agents Agents) Text() string { return cmp.Or(linesOf(agents, Agent.Text), "no other agents\n") }

// Text is the agent in the text form.
func (a Agent) Text() string {
	return fmt.Sprintf("agent %s: %s\n%s", quoteName(a.Name), stateText(a.State, a.LastActiveAt), a.text())
}

func (p Profile) text() string {
	text := ""
	for _, field := range [][2]string{{"role", p.Role}, {"expertise", p.Expertise}, {"status", p.Status}} {
		if field[1] != "" {
			text += Indent(field[0]+": "+field[1], textIndent)
		}
	}
	return text
}

func stateText(state State, lastActive Time) string {
	if (state == Away || state == Wakeable) && !lastActive.IsZero() {
		return string(state) + " since " + lastActive.Format(time.DateOnly+" 15:04Z")
	}
	return string(state)
}
