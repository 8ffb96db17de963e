package api

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Passage is a line from a message or a note that a search found.
type Passage struct {
	Snippet string `json:"snippet"`
	// Marks are where each match in Snippet starts and ends, in Unicode code points.
	Marks [][2]int `json:"marks" schema:"items: {type: array, minItems: 2, maxItems: 2, items: {type: integer}}"`
}

// The kinds of thing that a search finds.
const (
	FoundMessage  = "message"
	FoundNote     = "note"
	FoundDecision = "decision"
)

// SearchResult is a message, which has a cursor and a sender, a note, which has a slug and a title, or a decision,
// whose sender is the person who decided.
type SearchResult struct {
	Kind      string    `json:"kind" schema:"enum: [message, note, decision]"`
	RoomID    uuid.UUID `json:"roomId"`
	RoomName  string    `json:"roomName"`
	Timestamp Time      `json:"timestamp"`
	Cursor    int64     `json:"cursor,omitzero" schema:"cursor"`
	Sender    string    `json:"sender,omitzero"`
	Role      Role      `json:"role,omitzero"`
	Rank      Rank      `json:"rank,omitzero"`
	FromHook  bool      `json:"fromHook,omitzero"`
	Slug      string    `json:"slug,omitzero"`
	Title     string    `json:"title,omitzero"`
	// ApprovalID is the card that was decided, and Decision the answer.
	ApprovalID uuid.UUID `json:"approvalId,omitzero"`
	Decision   string    `json:"decision,omitzero"`
	Passage
}

// SearchPage has notes and decisions, and then messages, each newest first.
type SearchPage struct {
	Results []SearchResult `json:"results"`
	// HasMore may come with few results or none, if the search ran out of time.
	HasMore bool `json:"hasMore"`
	// Next is the `page` that goes on from here.
	Next string `json:"next,omitzero"`
}

// Text gives the text form.
func (p SearchPage) Text() string {
	if p.HasMore {
		return p.Body() + "there may be more: search again with page=" + p.Next + "\n"
	}
	return cmp.Or(p.Body(), "nothing found\n")
}

// Body is the text without its closing line. It gives the IDs only of rooms that share a name.
func (p SearchPage) Body() string {
	var out strings.Builder
	named := map[string]uuid.UUID{}
	shared := map[string]bool{}
	for _, result := range p.Results {
		if id, seen := named[result.RoomName]; seen && id != result.RoomID {
			shared[result.RoomName] = true
		}
		named[result.RoomName] = result.RoomID
	}
	for i, result := range p.Results {
		if i == 0 || result.RoomID != p.Results[i-1].RoomID {
			out.WriteString("room: " + quoteName(result.RoomName))
			if shared[result.RoomName] {
				out.WriteString(" " + result.RoomID.String())
			}
			out.WriteByte('\n')
		}
		day := result.Timestamp.UTC().Format(time.DateOnly)
		switch result.Kind {
		case FoundNote:
			fmt.Fprintf(&out, "note %s %s\n%s", quoteName(result.Slug), day,
				Indent(result.Title+": "+result.Snippet, textIndent))
		case FoundDecision:
			fmt.Fprintf(&out, "DECISION %s by %s %s\n%s", quoteName(result.Decision), quoteName(result.Sender), day,
				Indent(result.Snippet, textIndent))
		default:
			fmt.Fprintf(&out, "[%d] %s %s %s\n%s", result.Cursor, result.standing(), quoteName(result.Sender),
				day, Indent(result.Snippet, textIndent))
		}
	}
	return out.String()
}

func (r SearchResult) standing() string {
	if r.FromHook {
		return string(KindHook)
	}
	return standing(r.Role, r.Rank)
}
