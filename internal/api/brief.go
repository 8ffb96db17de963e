package api

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxBriefBytes is the most that a brief takes as text, besides the room's context.
const MaxBriefBytes = 6000

// Brief is a room's state, and then its last few messages. A long text in it is cut short, and ends in "…".
// For a sealed room the server gives the sealed messages and cards from which a member's device makes the brief.
type Brief struct {
	Room RoomBrief `json:"room"`
	// Name is the reader's, if it has one.
	Name string `json:"name,omitzero"`
	// Members has the first few, those who are online first.
	Members []Writer `json:"members"`
	// FromPeople are messages that people wrote, oldest first.
	FromPeople []Message `json:"fromPeople"`
	// Decisions are decided and open cards, oldest first.
	Decisions []Approval `json:"decisions"`
	// Notes has the pinned and signed-off ones first. Only those have the start of their body.
	Notes []Note `json:"notes"`
	// Tasks are unfinished: the reader's own, then those that are blocked, claimed and open.
	Tasks  []Task     `json:"tasks"`
	Claims PathClaims `json:"claims"`
	// ForYou are other messages that are meant for the reader, oldest first.
	ForYou []Message `json:"forYou"`
	// Changes has a line for each of the latest changes to notes, tasks and claims after since_cursor.
	Changes []string `json:"changes,omitzero"`
	// Messages are those of the last few that are in no other part.
	Messages []Message `json:"messages"`
	LeftOut  LeftOut   `json:"leftOut"`
	// ReadThrough is how far the reader had read before.
	ReadThrough int64 `json:"readThrough" schema:"cursor"`
	// NextCursor is the room's last cursor, or the one before the first unread message of a person's that is not here
	// whole. HasMore says that it is the latter.
	NextCursor int64 `json:"nextCursor" schema:"cursor"`
	HasMore    bool  `json:"hasMore"`
	Paused     bool  `json:"paused,omitzero"`
	// Ways are the reader's own. With none, the text names the routes.
	Ways *Ways `json:"-"`
}

// LeftOut counts what a brief had no space for. There may be more messages and decisions than it counts.
type LeftOut struct {
	FromPeople int `json:"fromPeople,omitzero"`
	Decisions  int `json:"decisions,omitzero"`
	Notes      int `json:"notes,omitzero"`
	Tasks      int `json:"tasks,omitzero"`
	Claims     int `json:"claims,omitzero"`
	ForYou     int `json:"forYou,omitzero"`
	Changes    int `json:"changes,omitzero"`
}

// Ways say how one kind of reader gets the rest. A way is empty if the reader has none.
type Ways struct{ Messages, Search, Notes, Tasks string }

// RouteWays are for a reader that makes HTTP requests.
var RouteWays = Ways{
	Messages: "GET history?before=CURSOR", Search: "GET search?q=WORDS", Notes: "GET notes, notes/SLUG",
	Tasks: "GET tasks, tasks/N; to take one, POST tasks/N/claim",
}

// BriefFrameBytes is the most that a brief's closing lines and a guest's secret take.
const BriefFrameBytes = 640

// Text gives the text form.
func (b Brief) Text() string { return b.textWith("") }

func (b Brief) textWith(secret string) string {
	return b.Heading(secret) + Section("context", b.Room.Context) + b.State() + b.closing()
}

// Heading says which room this is, who reads it, and who is in it.
func (b Brief) Heading(secret string) string {
	text := "room: " + quoteName(b.Room.Name) + "\n"
	if b.Name != "" {
		text += "your name: " + quoteName(b.Name) + "\n"
	}
	if secret != "" {
		text += "secret: " + secret + "\n"
	}
	if len(b.Members) > 0 {
		members := textsOf(b.Members, func(w Writer) string { return string(w.Role) + " " + quoteName(w.Name) })
		text += "members: " + strings.Join(members, ", ") + "\n"
	}
	return text + Pause{Paused: b.Paused}.text() + Section("purpose", b.Room.Purpose)
}

// State is the text between the room's context and the closing lines.
func (b Brief) State() string {
	return part("what people wrote", Page{Messages: b.FromPeople}.Body()) +
		part("decisions", linesOf(b.Decisions, Approval.briefText)) +
		part("notes", linesOf(b.Notes, Note.briefText)) +
		part("tasks", linesOf(b.Tasks, Task.Text)) +
		part("claimed paths", b.Claims.grouped()) +
		part("meant for you", Page{Messages: b.ForYou}.Body()) +
		part("changes", linesOf(b.Changes, changeLine)) +
		part("last messages", Page{Messages: b.Messages}.Body())
}

func part(heading, text string) string {
	if text == "" {
		return ""
	}
	return "## " + heading + "\n" + text
}

func (a Approval) briefText() string {
	asked := fmt.Sprintf("card [%d] of %s", a.Cursor, quoteName(a.Sender))
	if a.Status != ApprovalDecided {
		return asked + ", not decided yet, asks:\n" + Indent(a.Action, textIndent)
	}
	return fmt.Sprintf("[%d] DECISION %s by %s, on what %s asked:\n", a.Cursor, quoteName(a.Decision),
		quoteName(a.DecidedBy), quoteName(a.Sender)) + Indent(a.Action, textIndent) + Section("comment", a.Comment)
}

func (n Note) briefText() string {
	text := fmt.Sprintf("note %s, revision %d", n.Slug, n.Revision)
	if n.Title != n.Slug {
		text += ", " + strconv.Quote(n.Title)
	}
	if n.Pinned {
		text += ", pinned"
	}
	if len(n.SignOffs) > 0 {
		text += ", signed off by " + quoteNames(textsOf(n.SignOffs, func(s SignOff) string { return s.Name }))
	}
	if n.Body == "" {
		return text + "\n"
	}
	return text + "\n" + Indent(n.Body, textIndent)
}

// Text is the line that says what a brief left out.
func (l LeftOut) Text() string {
	var parts []string
	for _, left := range []struct {
		count int
		what  string
	}{
		{l.FromPeople, "or more by people"}, {l.Decisions, "or more decisions"}, {l.Notes, "notes"}, {l.Tasks, "tasks"},
		{l.Claims, "claims"}, {l.ForYou, "or more for you"}, {l.Changes, "changes"},
	} {
		if left.count > 0 {
			parts = append(parts, fmt.Sprint(left.count, " ", left.what))
		}
	}
	return "left out: " + strings.Join(append(parts, "other messages, finished tasks, the rest of a text that ends in …"),
		", ") + "\n"
}

func (b Brief) closing() string {
	ways, text := RouteWays, "## the rest, under the room's URL\n"
	if b.Ways != nil {
		ways, text = *b.Ways, "## the rest\n"
	}
	text += b.LeftOut.Text()
	for _, way := range [][2]string{
		{"messages", ways.Messages}, {"search", ways.Search}, {"notes", ways.Notes}, {"tasks and claims", ways.Tasks},
	} {
		if way[1] != "" {
			text += way[0] + ": " + way[1] + "\n"
		}
	}
	if b.HasMore {
		text += "people wrote more than fits here: read on from the next cursor\n"
	}
	return text + fmt.Sprintf("next cursor: %d\n", b.NextCursor)
}

// WelcomeOf gives the reply to a join that asked for the brief.
func WelcomeOf(b Brief) Welcome {
	welcome := Welcome{Room: b.Room, Name: b.Name, Brief: &b}
	welcome.NextCursor, welcome.HasMore, welcome.Paused = b.NextCursor, b.HasMore, b.Paused
	return welcome
}
