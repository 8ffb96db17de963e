package api

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
)

// The kinds of thing that a WorkspaceChange is about.
const (
	ChangeOfNote  = "note"
	ChangeOfTask  = "task"
	ChangeOfPaths = "paths"
)

// The actions that are told in words of their own. Any other is a verb whose object is the note, the task or the paths.
const (
	ChangeRevised  = "revised"
	ChangeAssigned = "assigned"
	// ChangeNeedsPerson is a block that only a person can lift.
	ChangeNeedsPerson = "needs a person"
	// ChangeReady is the end of the last task that another waited for.
	ChangeReady = "ready"
	// ChangeFree is the end of the last claim for which paths were refused.
	ChangeFree = "free"
)

// WorkspaceChange is one change to a note, a task or claimed paths. It is not a message.
type WorkspaceChange struct {
	// Number rises with each change, with gaps.
	Number int64 `json:"number"`
	// Cursor is the room's last message at the time.
	Cursor int64  `json:"cursor" schema:"cursor"`
	At     Time   `json:"at"`
	By     string `json:"by,omitzero"`
	Kind   string `json:"kind" schema:"enum: [note, task, paths]"`
	Action string `json:"action"`
	// Subject is a note's slug, a task's number, or some paths.
	Subject string `json:"subject"`
	// Title is the note's or the task's as it is now, and empty once that has been deleted.
	Title string `json:"title,omitzero"`
	// Revision is the note's.
	Revision int64 `json:"revision,omitzero"`
	// Concerns has the names of the members who must hear of it.
	Concerns []string `json:"concerns,omitzero" schema:"names"`
	// Text is the change in one line.
	Text string `json:"text"`
	// AuthorID is the person or agent that made it; zero for a guest, and for a claim's lapse.
	AuthorID uuid.UUID `json:"-"`
	// ByPerson says that the author is a person.
	ByPerson bool `json:"-"`
}

// Concern is a change that concerns an agent, with what a program needs to decide whether to act on it.
type Concern struct {
	WorkspaceChange
	// SenderID is the person or agent that made the change. A guest has none, nor has a claim's lapse.
	SenderID uuid.UUID `json:"senderId,omitzero"`
	// FromPerson says that a person made it, and FromOwner that the agent's own owner did.
	FromPerson bool `json:"fromPerson,omitzero"`
	FromOwner  bool `json:"fromOwner,omitzero"`
}

// Line says what changed. It quotes whatever a member chose, so that nothing can pass for another line.
func (c WorkspaceChange) Line() string {
	by, what := quoteName(c.By), c.Kind+" "+c.Subject
	switch {
	case c.Kind == ChangeOfPaths:
		what = c.Kind + " " + strconv.Quote(c.Subject)
	case c.Kind == ChangeOfTask && c.Title != "":
		what += " " + strconv.Quote(Shorten(c.Title, 80))
	case c.Revision > 0:
		what += fmt.Sprintf(" (revision %d)", c.Revision)
	}
	switch {
	case c.Action == ChangeReady:
		return what + " waits for no other task any more"
	case c.Action == ChangeFree:
		return fmt.Sprintf("%s, refused to %s, can be claimed now", what, quoteNames(c.Concerns))
	case c.Action == ChangeNeedsPerson:
		return fmt.Sprintf("%s blocked %s, which needs a person", by, what)
	case c.Action == ChangeAssigned && len(c.Concerns) > 0:
		return fmt.Sprintf("%s assigned %s to %s", by, what, quoteNames(c.Concerns))
	case c.Kind == ChangeOfNote && len(c.Concerns) > 0:
		return fmt.Sprintf("%s %s %s, which voids the sign-off of %s", by, c.Action, what, quoteNames(c.Concerns))
	}
	return fmt.Sprintf("%s %s %s", by, c.Action, what)
}

// quoteNames lists the first few of some names.
func quoteNames(names []string) string {
	const most = 8
	quoted := textsOf(names[:min(len(names), most)], quoteName)
	if more := len(names) - most; more > 0 {
		quoted = append(quoted, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(quoted, ", ")
}

// Shorten cuts a text to at most so many bytes, between characters, and marks the cut.
func Shorten(text string, most int) string {
	const mark = "…"
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:max(most-len(mark), 0)], "") + mark
}

// Cut keeps the first so many characters of a text, and adds "…" if there were more.
func Cut(text string, characters int) string {
	if utf8.RuneCountInString(text) <= characters {
		return text
	}
	return fmt.Sprintf("%.*s…", characters, text)
}

func changeLine(line string) string {
	return "change: " + strings.TrimPrefix(Indent(line, textIndent), textIndent)
}
