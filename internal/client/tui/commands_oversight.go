package tui

import (
	"cmp"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/terminal"
)

func setPaused(paused bool) func(*model, call) (tea.Cmd, error) {
	done := "Resumed "
	if paused {
		done = "Paused "
	}
	return func(m *model, c call) (tea.Cmd, error) {
		if c.argument == "" {
			return act(m, c, op.UpdateRoom, api.RoomChange{Paused: &paused}, done+"the room."), nil
		}
		member, err := m.member(c.argument)
		if err != nil {
			return nil, err
		}
		outcome := done + member.Name + "."
		if !paused && member.PausedByOwner {
			outcome += " Its owner's pause still holds it."
		} else if !paused && m.view.room.Paused {
			outcome += " The room's pause still holds it."
		}
		change := op.MemberInput{Member: client.MemberOf(member), MemberChange: api.MemberChange{Paused: &paused}}
		return act(m, c, op.UpdateMember, change, outcome), nil
	}
}

func (m *model) continueRoom(c call) (tea.Cmd, error) {
	seen := op.ContinueInput{Reason: api.Value(m.view.room.Held).Reason}
	return act(m, c, op.ContinueRoom, seen, "The agents may go on."), nil
}

func (m *model) remove(c call) (tea.Cmd, error) {
	member, err := m.member(c.argument)
	if err != nil {
		return nil, err
	}
	m.confirm("Remove "+member.Name+"?", "The room gets a new ID, so guests without a key will need a new /prompt.",
		"Remove", func() tea.Cmd {
			return act(m, c, op.RemoveMember, client.MemberOf(member), "Removed "+member.Name+".")
		})
	return nil, nil
}

func (m *model) admission(c call) (tea.Cmd, error) {
	admission := strings.ToLower(c.argument)
	done, known := map[string]string{
		api.AdmissionOpen:     "Anyone with the room's ID can come in.",
		api.AdmissionApproval: "Newcomers must knock, and so must guests without a key.",
	}[admission]
	if !known {
		return nil, refuse("Write it as /admission open or /admission approval.")
	}
	return act(m, c, op.UpdateRoom, api.RoomChange{Admission: &admission}, done), nil
}

func (m *model) prompt(c call) (tea.Cmd, error) {
	return ask(m, c, op.Prompts, op.None{}, func(prompts api.Prompts) tea.Cmd {
		return m.offer("Paste this into an agent",
			"It holds the room's ID, so share it with care. `parley invite ROOM` prints it unwrapped.", prompts.Default)
	}), nil
}

func (m *model) invite(c call) (tea.Cmd, error) {
	return ask(m, c, op.Invite, api.InvitationRequest{Label: c.argument}, func(made api.Invitation) tea.Cmd {
		return m.offer("Invitation",
			"It lets one person in, until "+when(made.ExpiresAt)+", and is shown only now.", made.URL)
	}), nil
}

// offer shows text that is meant to be passed on, and asks the terminal to copy it.
func (m *model) offer(title, note, text string) tea.Cmd {
	m.panel = &panel{title: title, draw: func(t *theme, width int) []string {
		note := wrap(t.muted.Styled(note+" It is on your clipboard, if your terminal allows that."), width)
		return append(append(note, ""), hardWrap(safe(text), width)...)
	}}
	return tea.SetClipboard(terminal.Text(text))
}

func (m *model) invitations(c call) (tea.Cmd, error) {
	return ask(m, c, op.ListInvitations, op.None{}, func(unused []api.Invitation) tea.Cmd {
		if len(unused) == 0 {
			m.tell("There are no unused invitations. Make one with /invite.")
			return nil
		}
		m.panel = &panel{title: "Choose an invitation to withdraw"}
		for _, invitation := range unused {
			note := string(invitation.Rank) + ", from " + invitation.Inviter + ", until " + when(invitation.ExpiresAt)
			withdraw := func(string) tea.Cmd {
				return act(m, c, op.WithdrawInvitation, op.Item{ID: invitation.ID}, "Withdrawn.")
			}
			label := cmp.Or(invitation.Label, "No label")
			m.panel.choices = append(m.panel.choices, choice{label: label, note: note, pick: withdraw})
		}
		return nil
	}), nil
}
