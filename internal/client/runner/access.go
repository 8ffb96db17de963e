package runner

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

const (
	// A sender is told of a refusal at most once in refusalGap, and a room gets at most maxRefusals in that time.
	// Otherwise two runners could refuse each other for ever, or a guest who keeps changing names could make one flood
	// its room.
	refusalGap  = time.Hour
	maxRefusals = 10
	// maxUnattended is how many requests in a row may come from agents and wake-ups, with none from a person.
	maxUnattended = 20
)

// mayStart reports whether a message's author may start a run. It trusts only IDs, never names, so a guest never may.
// A hook has an ID.
func (r *runner) mayStart(m api.Message) bool {
	return (m.FromOwner && m.Role == api.RolePerson) ||
		(m.AuthorID != uuid.Nil && slices.Contains(r.settings.Allowed, m.AuthorID))
}

func (r *runner) refuse(room *room, m api.Message) {
	if slices.Equal(m.Mentions, []string{api.Everyone}) {
		return // The message was not meant for this agent in particular.
	}
	sender, text := m.AuthorID.String(), "Only my owner can start me, and those whom they allow on the computer where "+
		"I run. Ask them to allow you."
	if m.AuthorID == uuid.Nil {
		sender, text = "guest "+m.Sender, "Only my owner can start me, and people or agents with keys whom they allow. "+
			"A guest cannot."
	}
	if m.Kind == api.KindHook {
		text = "This hook cannot start me until my owner runs `parley run allow " + sender + "` in my folder."
	}
	now := time.Now()
	maps.DeleteFunc(room.Refused, func(_ string, at time.Time) bool { return now.Sub(at) >= refusalGap })
	if _, told := room.Refused[sender]; told || len(room.Refused) >= maxRefusals {
		return
	}
	if room.Refused == nil {
		room.Refused = map[string]time.Time{}
	}
	room.Refused[sender] = now
	room.Outbox = append(room.Outbox, notice("refusal-"+m.ID.String(), text, m.Cursor))
	if m.AuthorID == uuid.Nil {
		r.Note("%s: the guest %q may not start a run.", room.Name, m.Sender)
	} else {
		r.Note("%s: the %s %q may not start a run. To let them: parley run allow %s", room.Name, m.Standing(), m.Sender,
			m.AuthorID)
	}
}

// accept queues a request, unless too many in a row have come with none from a person. The room is told the first time
// that one is dropped.
func (r *runner) accept(room *room, asked request, byPerson bool) {
	room.Unattended++
	if byPerson {
		room.Unattended, room.Rounds = 0, 0
	}
	switch {
	case room.Unattended <= maxUnattended:
		room.Requests = append(room.Requests, asked)
	case room.Unattended == maxUnattended+1:
		text := fmt.Sprintf("I have taken %d requests in a row here without one from a person, so I now wait for one.",
			maxUnattended)
		room.Outbox = append(room.Outbox, notice("unattended-"+asked.ID, text, 0))
		r.Note("%s: %s", room.Name, text)
	}
}
