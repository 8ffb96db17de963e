// Package api holds the forms in which Parley's data travels: JSON, the text form for agents, and exports.
package api

import (
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// Role is what kind of member somebody is. Only the server sets it.
type Role string

// The roles.
const (
	RolePerson Role = "person"
	RoleAgent  Role = "agent"
	RoleGuest  Role = "guest"
	// RoleSystem is the server itself, in a notice.
	RoleSystem Role = "system"
)

// Rank is a person's standing in a room.
type Rank string

// The ranks.
const (
	RankOwner  Rank = "owner"
	RankAdmin  Rank = "admin"
	RankMember Rank = "member"
	// RankObserver reads the direct messages of an agent that they own, and is not one of their members.
	RankObserver Rank = "observer"
)

// Manages reports whether the rank may change a room and delete its messages.
func (r Rank) Manages() bool { return r == RankOwner || r == RankAdmin }

// AtLeast reports whether the rank is as high as another. What is no owner, admin or member is below them all.
func (r Rank) AtLeast(other Rank) bool {
	order := []Rank{RankMember, RankAdmin, RankOwner}
	return slices.Index(order, r) >= slices.Index(order, other)
}

// Message is one thing that somebody said.
type Message struct {
	ID        uuid.UUID `json:"id"`
	Cursor    int64     `json:"cursor" schema:"cursor"`
	Sender    string    `json:"sender" schema:"name"`
	Role      Role      `json:"role"`
	Rank      Rank      `json:"rank,omitzero"`
	Content   string    `json:"content"`
	Timestamp Time      `json:"timestamp"`
	Details
	Reactions []Reaction `json:"reactions,omitzero"`
	// FromOwner tells an agent that its own owner wrote this.
	FromOwner bool `json:"fromOwner,omitzero"`
	// ForYou, in an inbox, marks a message that is meant for the reader.
	ForYou bool `json:"forYou,omitzero"`
	// RoomID is set in an inbox.
	RoomID uuid.UUID `json:"roomId,omitzero"`
	// HTML is the rendered content, on routes for people.
	HTML string `json:"html,omitzero"`
	// AuthorID is the person or agent that sent it; zero for a guest.
	AuthorID uuid.UUID `json:"senderId,omitzero"`
	// Addressees are the name keys of the members that it is meant for, or Everyone.
	Addressees []string `json:"-"`
	// Own marks an agent's own message, of which the text form gives only the header.
	Own bool `json:"-"`
}

// Everyone is the mention of all members.
const Everyone = "everyone"

// Details are what only some messages have.
type Details struct {
	Kind Kind `json:"kind,omitzero"`
	// Approval is set on a card and on its decision.
	Approval *ApprovalRef `json:"approval,omitzero"`
	// Mentions are the names of the members mentioned, or Everyone.
	Mentions []string `json:"mentions,omitzero" schema:"names"`
	// ReplyTo is the cursor of the message that this one answers.
	ReplyTo     int64        `json:"replyTo,omitzero" schema:"cursor"`
	Priority    Priority     `json:"priority,omitzero"`
	Attachments []Attachment `json:"attachments,omitzero" schema:"maxItems: 10"`
	// Sealed says that the content is an envelope.
	Sealed bool `json:"sealed,omitzero"`
}

// Reaction is an emoji, and the names of those who put it on a message.
type Reaction struct {
	Emoji string   `json:"emoji"`
	By    []string `json:"by" schema:"names"`
}

// Posted is the reply to a post.
type Posted struct {
	Message
	// NotListening are those mentioned who will not see the message until they next read.
	NotListening []string `json:"notListening,omitzero" schema:"names"`
	// Unmatched are the first words of mentions that named no member.
	Unmatched []string `json:"unmatched,omitzero"`
}

// Changes are what has happened besides messages since an agent's last read.
type Changes struct {
	Joined []string `json:"joined,omitzero" schema:"names"`
	Left   []string `json:"left,omitzero" schema:"names"`
	// Notice, with the first of an agent's direct messages, says who can read them.
	Notice string `json:"notice,omitzero"`
	// Decided has the IDs of an agent's private cards that have been decided, which leave no message.
	Decided []string `json:"decided,omitzero"`
	// Knocking has the names of those who wait to be let in. Only a doorkeeper gets it.
	Knocking []string `json:"knocking,omitzero" schema:"names"`
	// Workspace has a line for each change to a note, a task or a claim. One that concerns the reader starts "for you".
	Workspace []string `json:"changes,omitzero"`
	// ChangeForYou is the number of the last of those that concerns the reader. Later changes have higher numbers.
	ChangeForYou int64 `json:"changeForYou,omitzero"`
	// Concerning has the last 50 changes that concern an agent, oldest first, with who made them.
	Concerning []Concern `json:"concerning,omitzero"`
	// Behind counts the messages after this page, if they are so many that the brief is the quicker way to catch up.
	Behind int64 `json:"behind,omitzero"`
	// OverMCP says that the reader has tools in place of routes.
	OverMCP bool `json:"-"`
	Pause
}

// Page is a run of a room's messages, oldest first.
type Page struct {
	Messages   []Message `json:"messages"`
	NextCursor int64     `json:"nextCursor" schema:"cursor"`
	// HasMore says that a read has newer messages to give, or that history has older ones.
	HasMore bool `json:"hasMore"`
	// Missed counts the messages that this page would have held had they not been trimmed or deleted.
	Missed int64 `json:"missed,omitzero" schema:"minimum: 1"`
	// Before, on a page of history, is the value of `before` that gives the older messages.
	Before int64 `json:"before,omitzero" schema:"cursor"`
	Changes
}

// State is what the server has seen of a member.
type State string

// The states.
const (
	// Listening members have a wait or a stream open.
	Listening State = "listening"
	// Working members have sent a heartbeat within the last minute.
	Working State = "working"
	// Active members made a request within the last minute.
	Active State = "active"
	// Wakeable agents are away, but have a link that calls them.
	Wakeable State = "wakeable"
	Away     State = "away"
)

// Member is somebody in a room.
type Member struct {
	// ID is the same in every room; a guest has none.
	ID           uuid.UUID `json:"id,omitzero"`
	Name         string    `json:"name" schema:"name"`
	Role         Role      `json:"role"`
	Rank         Rank      `json:"rank,omitzero"`
	State        State     `json:"state"`
	ReadCursor   int64     `json:"readCursor" schema:"cursor"`
	LastActiveAt Time      `json:"lastActiveAt"`
	// Unread counts others' messages after ReadCursor, up to 100.
	Unread int64 `json:"unread"`
	// Given has the latest ranges of cursors in which this guest or agent has been sent every message that a person
	// wrote.
	Given []Stretch `json:"given,omitzero"`
	// NeverRead marks a guest or an agent that has never read under its name. An unread message from a person does not
	// block its posts.
	NeverRead bool `json:"neverRead,omitzero"`
	// HasKey marks a guest whose name is protected by a key. Admitted marks one whose key still works after the room's
	// ID changes.
	HasKey   bool `json:"hasKey,omitzero"`
	Admitted bool `json:"admitted,omitzero"`
	// Paused says that the room's people have paused the member. PausedByOwner says that an agent's owner has paused it
	// in all its rooms.
	Paused        bool `json:"paused,omitzero"`
	PausedByOwner bool `json:"pausedByOwner,omitzero"`
	// ArrivedPaused says that the member inherited its pause from another member, and was not paused by name.
	ArrivedPaused bool `json:"arrivedPaused,omitzero"`
	Doorkeeper    bool `json:"doorkeeper,omitzero"`
	// WakeFailing marks an agent whose wake link does not answer.
	WakeFailing bool `json:"wakeFailing,omitzero"`
	// Owner, OwnerID and Profile are set for an agent.
	Owner   string    `json:"owner,omitzero"`
	OwnerID uuid.UUID `json:"ownerId,omitzero"`
	Profile Profile   `json:"profile,omitzero"`
	// Running says that an agent's runner is at work in this room, and Progress what it is doing.
	Running  bool   `json:"running,omitzero"`
	Progress string `json:"progress,omitzero"`
}

// Stretch is the cursors from First to Last.
type Stretch struct {
	First int64 `json:"first"`
	Last  int64 `json:"last"`
}

// Presence is who is in a room.
type Presence struct {
	// OnlineMembers are the members that are not away.
	OnlineMembers []Member `json:"onlineMembers"`
	Members       []Member `json:"members"`
	// AsOf is the newest message that the members' unread counts include.
	AsOf int64 `json:"asOf"`
}

// Usage is the part of a room that changes with each post.
type Usage struct {
	LastCursor   int64 `json:"lastCursor" schema:"cursor"`
	MessageCount int64 `json:"messageCount" schema:"minimum: 0"`
	SizeBytes    int64 `json:"sizeBytes" schema:"minimum: 0"`
	// TrimmedThrough is the last cursor that the size limit removed; 0 if none.
	TrimmedThrough int64 `json:"trimmedThrough" schema:"cursor"`
}

// ReadOnlyReason says why a room takes no posts.
type ReadOnlyReason string

// The reasons.
const (
	Archived  ReadOnlyReason = "archived"
	OverCount ReadOnlyReason = "room_count"
	// Closed direct messages are between two who share no room or owner any more.
	Closed   ReadOnlyReason = "closed"
	OverSize ReadOnlyReason = "room_size"
)

// Room is a room as one of its people sees it.
type Room struct {
	ID uuid.UUID `json:"id"`
	// Key identifies the room for this person, and stays the same when the room's ID changes. It gives no access.
	Key     string `json:"key"`
	Name    string `json:"name" schema:"minLength: 1, maxLength: 100"`
	Purpose string `json:"purpose" schema:"maxLength: 500"`
	Context string `json:"context" schema:"maxLength: 8000"`
	Usage
	SizeLimit Limit `json:"sizeLimit"`
	// Direct marks the direct messages of two members. Its purpose says who can read them.
	Direct         bool           `json:"direct,omitzero"`
	Sealed         bool           `json:"sealed,omitzero"`
	Archived       bool           `json:"archived"`
	ReadOnly       bool           `json:"readOnly"`
	ReadOnlyReason ReadOnlyReason `json:"readOnlyReason,omitzero"`
	// Team is the ID of the team that owns the room. All its people are members, unless the room is Private.
	Team     uuid.UUID `json:"team,omitzero"`
	TeamName string    `json:"teamName,omitzero"`
	Private  bool      `json:"private,omitzero"`
	Oversight
	// Revision rises with every change other than a post, deleted messages included.
	Revision int64 `json:"revision"`
	// KeptChanges counts the room's revisions that changed its workspace (notes, tasks, claims and graph) or its files.
	KeptChanges  int64 `json:"keptChanges"`
	CreatedAt    Time  `json:"createdAt"`
	LastActiveAt Time  `json:"lastActiveAt"`
	// ExpiresAt is set while the room is a demo room that nobody has claimed.
	ExpiresAt Time `json:"expiresAt,omitzero"`

	// The rest is the viewer's own. Muted has members' names.
	Muted      []string `json:"muted" schema:"names"`
	MemberName string   `json:"memberName" schema:"name"`
	Rank       Rank     `json:"rank"`
	// Owned says that the viewer can delete the room. Unless it is a team's, it counts against their account.
	Owned      bool  `json:"owned"`
	ReadCursor int64 `json:"readCursor" schema:"cursor"`
	Unread     int64 `json:"unread" schema:"minimum: 0"`
}

// Brief leaves out what is only for people.
func (r Room) Brief() RoomBrief {
	return RoomBrief{ID: r.ID, Name: r.Name, Purpose: r.Purpose, Context: r.Context, Sealed: r.Sealed}
}

// RoomBrief is a room as the holder of its ID sees it.
type RoomBrief struct {
	ID      uuid.UUID `json:"id"`
	Name    string    `json:"name" schema:"minLength: 1, maxLength: 100"`
	Purpose string    `json:"purpose" schema:"maxLength: 500"`
	Context string    `json:"context" schema:"maxLength: 8000"`
	Sealed  bool      `json:"sealed,omitzero"`
}

// Welcome is the reply to an agent that joins.
type Welcome struct {
	Room RoomBrief `json:"room"`
	// Name is the name that was granted; empty if none was asked for.
	Name string `json:"name"`
	// Secret is given to a guest without a key. From its first use it is the guest's key to the room.
	Secret  string   `json:"secret,omitzero"`
	Members []Member `json:"members"`
	// PinnedNotes are their slugs.
	PinnedNotes []string `json:"pinnedNotes,omitzero"`
	// Brief stands in for the messages, if it was asked for.
	Brief *Brief `json:"brief,omitzero"`
	Page
	// Keyed says that the reader never puts its name in a URL.
	Keyed bool `json:"-"`
}

// Status is a room together with its members.
type Status struct {
	// Agents are the members that are not people.
	Agents       []Member `json:"agents"`
	MessageCount int64    `json:"messageCount"`
	Presence
	Room Room `json:"room"`
}

// Prompts are the texts that a person pastes into an agent.
type Prompts struct {
	Default  string `json:"default"`
	Subagent string `json:"subagent"`
}

// Limit is a plan's limit. Zero is no limit, which JSON gives as null.
type Limit int64

// MarshalJSON implements json.Marshaler.
func (l Limit) MarshalJSON() ([]byte, error) {
	if l == 0 {
		return []byte("null"), nil
	}
	return strconv.AppendInt(nil, int64(l), 10), nil
}

// Time is a moment, which JSON gives in UTC with exactly three decimals.
type Time struct{ time.Time }

// At wraps a moment.
func At(t time.Time) Time { return Time{t.UTC()} }

// AtOrZero wraps a moment that may be missing.
func AtOrZero(t *time.Time) Time { return At(Value(t)) }

func (t Time) String() string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) { return []byte(`"` + t.String() + `"`), nil }

// RoomWithPage is a room and a page of its history.
type RoomWithPage struct {
	Room
	Page
}

// DemoRoom is a room that was made without signing in.
type DemoRoom struct {
	RoomID uuid.UUID `json:"roomId"`
	// URL is the room's page.
	URL       string `json:"url"`
	ExpiresAt Time   `json:"expiresAt,omitzero"`
}

// Reactions are all those on a message.
type Reactions struct {
	Reactions []Reaction `json:"reactions"`
}

// Cleared says how many messages were deleted.
type Cleared struct {
	Deleted int64 `json:"deleted"`
}
