package api

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// KeptDecisions is how many of its latest decisions a room lists, and keeps however old they are.
const KeptDecisions = 200

// Decisions are the cards that were decided in front of a room, the newest first.
type Decisions []Approval

// Text is the list in the text form. It cuts long texts short, and stops at the size of a page.
func (decisions Decisions) Text() string {
	const textBytes, pageBytes = 300, 20_000
	var out strings.Builder
	for i, d := range decisions {
		if out.Len() > pageBytes {
			fmt.Fprintf(&out, "%d older decisions are left out: search finds them\n", len(decisions)-i)
			break
		}
		fmt.Fprintf(&out, "%s DECISION by %s: %s\n%s%s", d.DecidedAt.UTC().Format(time.DateOnly), quoteName(d.DecidedBy),
			quoteName(d.Decision), Section("asked by "+quoteName(d.Sender), Shorten(d.Action, textBytes)),
			Section("comment", Shorten(d.Comment, textBytes)))
	}
	return cmp.Or(out.String(), "no decisions\n")
}
