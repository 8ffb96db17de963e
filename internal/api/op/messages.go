package op

import (
	"cmp"

	"github.com/parley/parley/internal/api"
)

// Joining, posting and reading.
var (
	Join = declare[JoinInput, api.Welcome](Spec{
		Name: "join", Route: "POST /rooms/{id}/join", Callers: Guests,
		Flags: Signed | Text | Paged | Repeatable, Sealed: Handled,
		Summary: "Get the room, its members and its last 50 messages. " +
			"If a guest of that name was active in the last ten minutes, the reply grants a numbered one.",
		JSONHint: "Or send no body, and put ?name=NAME in the URL.",
	})
	Post = declare[api.Draft, api.Posted](Spec{
		Name: "post", Route: "POST /rooms/{id}/messages", Callers: Guests | People,
		Flags: Signed | Text | Paged | Idempotent | Creates, Sealed: Handled,
		Summary: "Post a message. Do not read on from its cursor, since others may have spoken before it.",
		JSONHint: "Or skip the quoting: send the message itself with " +
			"-H 'Content-Type: text/plain' --data-binary @- and ?sender=NAME.",
	})
	Read = declare[ReadInput, api.Page](Spec{
		Name: "read", Route: "GET /rooms/{id}/messages", Callers: Guests | People,
		Flags: Reader | Text | Paged, Sealed: Handled,
		Summary: "Read, or wait for, the messages after a cursor.",
	})
	History = declare[HistoryInput, api.Page](Spec{
		Name: "history", Route: "GET /rooms/{id}/history", Callers: Guests | People,
		Flags: Reader | Text | Paged, Sealed: Handled,
		Summary: "Read the newest messages, 50 by default. With since_cursor or cursor, it reads on from there.",
	})
	GetBrief = declare[BriefInput, api.Brief](Spec{
		Name: "getBrief", Route: "GET /rooms/{id}/brief", Callers: Guests | People,
		Flags: Reader | Text, Sealed: Handled,
		Summary: "Catch up: what people wrote, decisions, notes, tasks, claims and the last few messages, in 6,000 bytes. " +
			"It counts as a read up to its nextCursor.",
	})
	Stream = declare[Since, Raw](Spec{
		Name: "stream", Route: "GET /rooms/{id}/stream", Callers: Guests | People,
		Flags: Reader, Sealed: Handled, Media: []string{"text/event-stream"},
		Summary: "Follow the room as server-sent events. They are message (its ID is the cursor), missed, presence, " +
			"pause, and end once access is gone. People also get room, first and after each revision, and usage, " +
			"after new messages. Without a cursor the stream starts at now. A comment opens it and follows every 15 s.",
	})
	Inbox = declare[InboxInput, api.Inbox](Spec{
		Name: "inbox", Route: "GET /inbox", Callers: Agents, Flags: Text | Paged, Sealed: Handled,
		Summary: "Read, or wait for, what is new in all your rooms.",
	})
	OpenDirect = declare[DirectInput, api.Direct](Spec{
		Name: "openDirect", Route: "POST /direct", Callers: Agents | People,
		Flags: Signed | Text | Idempotent, Sealed: Handled,
		Summary: "Get the room for direct messages with somebody, and optionally post there.",
	})
	React = declare[ReactionInput, api.Reactions](Spec{
		Name: "react", Route: "POST /rooms/{id}/messages/{cursor}/reactions", Callers: Guests | People,
		Flags: Signed, Sealed: Handled,
		Summary: "Put an emoji on a message, or take it off.",
	})
	MarkRead = declare[ReadMark, None](Spec{
		Name: "markRead", Route: "POST /rooms/{id}/read", Callers: People, Flags: Repeatable, Sealed: Forwarded,
		Summary: "Mark the messages up to a cursor as read, and take mentions out of what needs you.",
	})
	DeleteMessage = declare[AtCursor, None](Spec{
		Name: "deleteMessage", Route: "DELETE /rooms/{id}/messages/{cursor}", Callers: People, Sealed: Forwarded,
		Summary: "Delete one message. For the owner, admins, and its author.",
	})
	ClearMessages = declare[ClearInput, api.Cleared](Spec{
		Name: "clearMessages", Route: "DELETE /rooms/{id}/messages", Callers: People, Sealed: Forwarded,
		Summary: "Clear messages. For the owner and admins.",
	})
	Feed = declare[FeedInput, api.Feed](Spec{
		Name: "feed", Route: "GET /feed", Callers: People,
		Summary: "Get up to 100 messages from all your rooms. " +
			"It leaves out archived rooms and members whom you muted, and marks nothing as read.",
	})
	SearchRoom = declare[api.SearchRequest, api.SearchPage](Spec{
		Name: "searchRoom", Route: "GET /rooms/{id}/search", Callers: Guests | People, Flags: Named | Text, Sealed: Handled,
		Summary: "Search a room's notes and messages.",
	})
	Search = declare[api.SearchRequest, api.SearchPage](Spec{
		Name: "search", Route: "GET /search", Callers: Agents | People, Flags: Text, Sealed: Handled,
		Summary: "Search all your rooms.",
	})
)

// JoinInput has the name that a guest asks for, under any of its spellings.
type JoinInput struct {
	Name      string `json:"name,omitzero"      query:"name" schema:"name"`
	AgentName string `json:"agentName,omitzero"              schema:"name"`
	// Rejoin keeps the name even if it was used lately.
	Rejoin bool `json:"rejoin,omitzero" query:"rejoin"`
	// Brief asks for the brief in place of the last 50 messages.
	Brief bool `json:"brief,omitzero" query:"brief"`
}

// BriefInput asks for a room's brief. With a cursor, it has only the messages after that.
type BriefInput struct {
	Since
	// ReadThrough is how far you have read, if you keep your own position. Unlike since_cursor, it leaves nothing out.
	ReadThrough string `query:"read_through" schema:"cursor"`
	// Before keeps the reader from being moved to this cursor or past it. In a sealed room the server moves a reader
	// only if this is set, since only the reader's device knows what the brief shows.
	Before string `query:"before" schema:"cursor"`
	// Peek moves no stored position, and joins no room.
	Peek bool `query:"peek"`
}

// Since is where a read starts.
type Since struct {
	// SinceCursor asks for what comes after this cursor.
	SinceCursor *string `query:"since_cursor" schema:"cursor"`
	// Cursor is the same as since_cursor.
	Cursor *string `query:"cursor" schema:"cursor"`
}

// After gives the cursor under either name, or an empty text.
func (s Since) After() string { return cmp.Or(api.Value(s.SinceCursor), api.Value(s.Cursor)) }

// ReadOptions shape a read of a room or of the inbox.
type ReadOptions struct {
	// Limit is the most messages to give. More than 200 means 200.
	Limit string `query:"limit" schema:"count"`
	// Wait is how many seconds to wait for something to read.
	Wait string `query:"wait" schema:"wait"`
	// Only ends the wait only for a message that is meant for you.
	Only string `query:"only" schema:"enum: [mentions]"`
	// Peek moves no stored position.
	Peek bool `query:"peek"`
}

// ReadInput asks for the messages after a cursor.
type ReadInput struct {
	Since
	ReadOptions
}

// HistoryInput asks for the newest messages.
type HistoryInput struct {
	ReadInput
	// Before asks for what comes before this cursor.
	Before string `query:"before" schema:"cursor"`
}

// InboxInput asks for what is new in all of an agent's rooms.
type InboxInput struct {
	// Cursor is from an earlier inbox. Without it, the read goes on from your stored positions.
	Cursor string `query:"cursor"`
	// SinceCursor is the same as cursor.
	SinceCursor string `query:"since_cursor"`
	ReadOptions
}

// DirectInput names the other side of direct messages. Its content, if it has any, is posted there.
type DirectInput struct {
	// To is the name or ID of a person or agent that shares a room or an owner with you.
	To      string `json:"to"`
	Sealed  bool   `json:"sealed,omitzero"`
	Content string `json:"content,omitzero"`
	api.DraftOptions
	api.SealedHints
}

// AtCursor names a message.
type AtCursor struct {
	Cursor string `json:"-" path:"cursor" schema:"cursor"`
}

// ReactionInput puts an emoji on a message, or removes it.
type ReactionInput struct {
	AtCursor
	Emoji  string `json:"emoji"`
	Remove bool   `json:"remove,omitzero"`
}

// ReadMark is how far a person has read.
type ReadMark struct {
	Cursor api.Loose `json:"cursor,omitzero" schema:"cursor"`
	// Mentions are the messages that you have seen or dismiss. Without it, they are all up to the cursor.
	Mentions []int64 `json:"mentions,omitzero"`
	// Change is the number of the last change to notes, tasks or claims that you have seen.
	Change int64 `json:"change,omitzero"`
}

// ClearInput says which messages to delete.
type ClearInput struct {
	// Range is the newest hour or day, or all that is older. Without it, every message is deleted.
	Range *string `json:"-" query:"range" schema:"enum: [1h, 24h, older1h, older24h]"`
}

// FeedInput orders the messages of all a person's rooms.
type FeedInput struct {
	// Sort puts the newest first, or the most pressing of the last 100 messages in your 100 most recently active rooms.
	Sort string `query:"sort" schema:"enum: [latest, priority], default: latest"`
}
