package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/client/terminal"
)

func (m *model) openNamed(c call) (tea.Cmd, error) {
	found := slices.DeleteFunc(slices.Clone(m.rooms), func(room api.Room) bool {
		return !client.SameName(room.Name, c.argument)
	})
	if len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(m.rooms), func(room api.Room) bool {
			return !hasPrefixFold(room.Name, c.argument)
		})
	}
	switch len(found) {
	case 0:
		return nil, refuse("You have no room called %q. /rooms lists yours.", c.argument)
	case 1:
		return m.open(found[0]), nil
	}
	m.chooseRoom(found)
	return nil, nil
}

func (m *model) listRooms(call) (tea.Cmd, error) {
	if len(m.rooms) == 0 {
		return nil, refuse("You have no rooms yet. Make one with /new NAME.")
	}
	m.chooseRoom(m.rooms)
	return nil, nil
}

func (m *model) chooseRoom(rooms []api.Room) {
	var choices []choice
	for _, room := range rooms {
		note := string(room.Rank)
		if unread := m.unread(room); unread > 0 {
			note += fmt.Sprintf(", %d unread", unread)
		}
		if room.Archived {
			note += ", archived"
		}
		choices = append(choices, choice{label: room.Name, note: note, pick: func(string) tea.Cmd { return m.open(room) }})
	}
	m.panel = &panel{title: "Rooms", choices: choices}
}

func (m *model) createRoom(c call) (tea.Cmd, error) {
	return request(m, c, func() (api.Room, error) {
		return m.api.CreateRoom(m.ctx, client.NewRoom{Name: c.argument})
	}, m.open), nil
}

func (m *model) joinRoom(c call) (tea.Cmd, error) {
	// A knock is no failure, so the command is not given back.
	knocked := false
	return request(m, c, func() (api.Room, error) {
		id, err := m.api.ResolveRoom(m.ctx, c.argument)
		if err != nil {
			return api.Room{}, err
		}
		room, err := op.JoinRoom.Call(m.ctx, m.api, op.RoomLink{RoomID: id})
		_, knocked = errors.AsType[*client.PendingError](err)
		if knocked {
			err = nil
		}
		return room, err
	}, func(room api.Room) tea.Cmd {
		if knocked {
			m.tell("You have knocked. The room will be in your list once somebody lets you in.")
			return nil
		}
		return m.open(room)
	}), nil
}

func (m *model) openDirect(c call) (tea.Cmd, error) {
	return m.openDirectBy(c, func(ctx context.Context, person *client.Client, to string) (api.RoomBrief, error) {
		direct, err := op.OpenDirect.Call(ctx, person, op.DirectInput{To: to})
		return direct.RoomBrief, err
	})
}

func (m *model) openSealedDirect(c call) (tea.Cmd, error) {
	if !sealed.IsUnlocked(m.api) {
		return nil, refuse("That needs your passphrase. Leave, and run `parley create --sealed --direct NAME`.")
	}
	return m.openDirectBy(c, sealed.OpenDirect)
}

func (m *model) openDirectBy(
	c call, open func(context.Context, *client.Client, string) (api.RoomBrief, error),
) (tea.Cmd, error) {
	to := strings.TrimPrefix(c.argument, "@")
	if m.view != nil {
		if member, err := m.member(c.argument); err == nil && member.Role != api.RoleGuest {
			to = member.ID.String()
		}
	}
	return request(m, c, func() (api.Room, error) {
		direct, err := open(m.ctx, m.api, to)
		if err != nil {
			return api.Room{}, err
		}
		return m.api.Room(m.ctx, direct.ID.String())
	}, m.open), nil
}

func (m *model) leave(c call) (tea.Cmd, error) {
	m.confirm("Leave "+c.room.Name+"?",
		"You will need the room's ID or an invitation to come back.", "Leave", func() tea.Cmd {
			m.closeRoom()
			return act(m, c, op.Leave, op.None{}, "You have left.")
		})
	return nil, nil
}

func (m *model) about(c call) (tea.Cmd, error) {
	room := c.room
	rows := [][2]string{
		{"You", string(room.Rank) + " " + room.MemberName}, {"Mode", room.Mode}, {"Admission", room.Admission},
	}
	m.panel = &panel{title: room.Name, draw: func(t *theme, width int) []string {
		lines := t.definitions(append(rows, [2]string{"Page", m.api.RoomURL(c.id())}), width)
		for _, text := range [][2]string{{"Purpose", room.Purpose}, {"Context", room.Context}} {
			if text[1] != "" {
				lines = append(append(lines, "", bold.Styled(text[0])), t.quoted(text[1], width)...)
			}
		}
		return lines
	}}
	return nil, nil
}

func (m *model) who(call) (tea.Cmd, error) {
	v := m.view
	m.panel = &panel{title: "Members", draw: func(t *theme, width int) (lines []string) {
		for _, member := range v.members {
			state := stateOf(member)
			if member.Role != api.RolePerson && member.Unread > 0 {
				state += fmt.Sprintf(", %d unread", member.Unread)
			}
			lines = append(lines,
				spread(t.mark(member)+" "+t.signature(member.Role, member.Rank, member.Name), t.muted.Styled(state), width))
			for _, field := range [][2]string{
				{"owner", member.Owner}, {"role", member.Profile.Role}, {"expertise", member.Profile.Expertise},
				{"status", member.Profile.Status},
			} {
				if field[1] != "" {
					lines = append(lines, indent("  ", "  ", t.quoted(field[0]+": "+terminal.Line(field[1]), width-2))...)
				}
			}
		}
		return lines
	}}
	return nil, nil
}
