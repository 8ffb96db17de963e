package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

// reviewAfter shows what waits after the need with that key, or else the first.
func (m *model) reviewAfter(key string) {
	waiting := m.waiting()
	if len(waiting) == 0 {
		m.panel = nil
		m.tell("Nothing is waiting for you.")
		return
	}
	at := slices.IndexFunc(waiting, func(need api.Need) bool { return need.Key == key })
	m.review(waiting[(at+1)%len(waiting)])
}

// review shows one card, knock or task, which stays on the screen whatever else arrives.
func (m *model) review(need api.Need) {
	switch {
	case need.Knock != nil:
		m.panel = m.knockPanel(need)
	case need.Task != nil:
		m.panel = m.taskPanel(need)
	default:
		m.panel = m.cardPanel(need)
	}
	m.panel.need = need.Key
}

// cardPanel shows the action as it was written, since Markdown could hide a part of it.
func (m *model) cardPanel(need api.Need) *panel {
	card, comment := need.Approval, newEditor()
	comment.Placeholder = "Add a comment, if you like"
	p := &panel{title: "A card in " + need.RoomName, comment: &comment}
	p.draw = func(t *theme, width int) []string {
		note := "until " + when(card.ExpiresAt)
		if card.Private {
			note = "only you see this · " + note
		}
		return append([]string{spread(t.signature(card.Role, "", card.Sender), t.muted.Styled(note), width)},
			t.quoted(api.Exact(card.Action), width)...)
	}
	add := func(label, decision string) {
		p.choices = append(p.choices, choice{label: label, pick: func(comment string) tea.Cmd {
			in := op.DecisionInput{Item: op.Item{ID: card.ID}, Answer: api.Answer{Decision: decision, Comment: comment}}
			return answer(m, p, need, op.Decide, in, "Decided: "+label+".")
		}})
	}
	for _, option := range card.Options {
		add("“"+option+"”", option)
	}
	if len(card.Options) == 0 {
		add("Approve", api.Approve)
	}
	add("Deny", api.Deny)
	return p
}

func (m *model) knockPanel(need api.Need) *panel {
	knock := need.Knock
	p := &panel{title: "A knock at " + need.RoomName}
	p.draw = func(t *theme, width int) []string {
		about := "A guest proves nothing about who it is."
		if knock.Role != api.RoleGuest {
			about = "Account: " + knock.Email
		}
		header := spread(t.signature(knock.Role, "", knock.Name), t.muted.Styled(when(knock.KnockedAt)), width)
		return append([]string{header}, t.quoted(about, width)...)
	}
	p.choices = []choice{
		{label: "Admit", pick: func(string) tea.Cmd { return m.answerKnock(p, need, api.Approve) }},
		{label: "Refuse", pick: func(string) tea.Cmd { return m.answerKnock(p, need, api.Deny) }},
	}
	return p
}

func (m *model) answerKnock(from *panel, need api.Need, decision string) tea.Cmd {
	done := "Refused "
	if decision == api.Approve {
		done = "Admitted "
	}
	in := op.KnockInput{Item: op.Item{ID: need.Knock.ID}, Decision: decision}
	return answer(m, from, need, op.AnswerKnock, in, done+need.Knock.Name+".")
}

// answer calls an operation in the room of a need. If that fails, it brings the panel back, with its comment.
func answer[In, Out any](m *model, from *panel, need api.Need, o op.Op[In, Out], in In, done string) tea.Cmd {
	m.tell("Asking the server…")
	room := m.api.In(need.RoomID.String())
	return fetch(func() (Out, error) { return o.Call(m.ctx, room, in) }, func(_ Out, err error) tea.Cmd {
		if err != nil {
			m.fail(err)
			if m.panel == nil && from != nil {
				m.panel, from.chosen = from, 0
			}
			return nil
		}
		m.answered = append(m.answered, need.Key)
		m.needs = slices.DeleteFunc(m.needs, func(other api.Need) bool { return other.Key == need.Key })
		m.tell(done)
		return nil
	})
}

// reviewCard only opens the oldest card, and never decides it: it may not be the one that the person last read.
func reviewCard(decision string) func(*model, call) (tea.Cmd, error) {
	return func(m *model, c call) (tea.Cmd, error) {
		for _, need := range m.waiting() {
			if need.Approval == nil || !m.isHere(need) {
				continue
			}
			m.review(need)
			put(m.panel.comment, c.argument)
			// Approve is preselected only if the whole card is on the screen.
			if _, below := m.panel.visible(m.theme, m.width-2, m.bodyHeight()); below == 0 || decision == api.Deny {
				m.panel.chosen = 1 + slices.IndexFunc(m.panel.choices, func(c choice) bool {
					return strings.EqualFold(c.label, decision)
				})
			}
			return nil, nil
		}
		return nil, refuse("This room has no card that you can decide.")
	}
}

func (m *model) knocksHere() []api.Need {
	return slices.DeleteFunc(m.waiting(), func(need api.Need) bool { return need.Knock == nil || !m.isHere(need) })
}

func (m *model) knocks(call) (tea.Cmd, error) {
	if knocks := m.knocksHere(); len(knocks) > 0 {
		m.review(knocks[0])
	} else {
		m.tell("Nobody is waiting for you to let them in.")
	}
	return nil, nil
}

func answerNamed(decision string) func(*model, call) (tea.Cmd, error) {
	return func(m *model, c call) (tea.Cmd, error) {
		named := slices.DeleteFunc(m.knocksHere(), func(need api.Need) bool {
			return !client.SameName(need.Knock.Name, c.argument)
		})
		if len(named) != 1 {
			return nil, refuse("%d of those who knock are called %q. /knocks shows them one by one.", len(named), c.argument)
		}
		return m.answerKnock(nil, named[0], decision), nil
	}
}
