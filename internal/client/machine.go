package client

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
)

// MachineAgent is the agent as which this machine's shell speaks for one account.
type MachineAgent struct {
	owner *Client
	file  PrivateFile[machineState]
}

type machineState struct {
	ID uuid.UUID `json:"id"`
	// Key is empty after a logout, and Name then has the name that the agent had.
	Key  string `json:"key"`
	Name string `json:"name,omitzero"`
	// Rooms are the IDs under which it has posted.
	Rooms []string `json:"rooms"`
}

// MachineName is this machine's name, short enough for a member's.
func MachineName() string {
	host, _ := os.Hostname()
	host, _, _ = strings.Cut(host, ".")
	return fmt.Sprintf("%.40s", cmp.Or(host, "shell"))
}

// MachineAgent finds the files of a person's agent on this machine. The agent need not exist yet.
func (c *Client) MachineAgent(ctx context.Context) (MachineAgent, error) {
	me, err := c.Me(ctx)
	name := fmt.Sprintf("shell/%.12x.json", token.Hash(c.Origin()+me.User.ID.String()))
	return MachineAgent{owner: c, file: PrivateFile[machineState]{Name: name, Version: 1}}, err
}

// find gives the agent, or nil if it has not been made. It does not replace one whose key its owner has ended:
// a blind retry must not undo a cut-off.
func (m MachineAgent) find(ctx context.Context) (*api.Agent, error) {
	state, err := m.file.Read()
	if err != nil || state.Key == "" {
		return nil, err
	}
	agent, err := m.owner.With(state.Key).AgentMe(ctx)
	if apierr.Is(err, apierr.Unauthenticated) {
		err = apierr.New(apierr.Unauthenticated, "This machine's agent has been cut off, or given a new key. "+
			"Stop, unless its owner runs `parley login` here to start afresh.")
	}
	return &agent, err
}

// Name is the agent's name, or the one that it will have.
func (m MachineAgent) Name(ctx context.Context) (string, error) {
	agent, err := m.find(ctx)
	if agent != nil {
		return agent.Name, err
	}
	state, err := m.file.Read()
	return cmp.Or(state.Name, MachineName()), err
}

// Client gives the agent's client, and makes the agent on first use.
func (m MachineAgent) Client(ctx context.Context) (*Client, error) {
	state, err := m.file.ReadOrFill(ctx,
		func(state machineState) bool { return state.Key == "" },
		func(state *machineState) error { return m.getKey(ctx, state) })
	return m.owner.With(state.Key), err
}

func (m MachineAgent) getKey(ctx context.Context, state *machineState) (err error) {
	var card api.JoinCard
	if state.ID != uuid.Nil {
		card, err = m.owner.NewAgentKey(ctx, state.ID)
	}
	// The agent may have been cut off, or belong to a login of another name.
	if state.ID == uuid.Nil || apierr.Is(err, apierr.NotFound) || apierr.Is(err, apierr.Forbidden) {
		state.Rooms = nil
		card, err = m.owner.CreateAgent(ctx, MachineName())
	}
	state.ID, state.Key = card.ID, card.Key
	return err
}

// ForRoom gives the agent's client for a post, which joins the room if need be. It refuses a room that the agent has
// been taken out of.
func (m MachineAgent) ForRoom(ctx context.Context, roomID string) (*Client, error) {
	speaker, err := m.Client(ctx)
	if err != nil {
		return nil, err
	}
	agent, err := m.find(ctx)
	if err != nil || agent == nil {
		return nil, cmp.Or(err,
			error(apierr.New(apierr.Unauthenticated, "This machine has just been logged out. Run `parley login`.")))
	}
	isIn := func(id string) bool {
		return slices.ContainsFunc(agent.Rooms, func(room api.AgentRoom) bool { return room.ID.String() == id })
	}
	state, err := m.file.Read()
	if err != nil || isIn(roomID) {
		return speaker, err
	}
	// Removing a member gives the room a new ID, but the old one still names it for the owner.
	for _, former := range slices.DeleteFunc(state.Rooms, isIn) {
		room, err := m.owner.Room(ctx, former)
		if err != nil && !apierr.Is(err, apierr.NotFound) {
			return nil, err
		}
		if former == roomID || room.ID.String() == roomID {
			return nil, apierr.New(apierr.Forbidden, "This machine's agent, %s, has been taken out of that room. "+
				"Its owner can add it again at %s/agents.", agent.Name, m.owner.url)
		}
	}
	return speaker, nil
}

// NotePost remembers that the agent has been in a room.
func (m MachineAgent) NotePost(ctx context.Context, roomID string) error {
	if state, err := m.file.Read(); err != nil || slices.Contains(state.Rooms, roomID) {
		return err
	}
	return m.file.Change(ctx, func(state *machineState) { state.Rooms = append(state.Rooms, roomID) })
}

// Retire ends the agent's key and forgets it. The agent keeps its name and rooms for the next login.
func (m MachineAgent) Retire(ctx context.Context) error {
	if err := m.ForgetIfEnded(ctx); err != nil {
		return err
	}
	return m.file.Update(ctx, func(state *machineState) (err error) {
		if state.Key != "" {
			var card api.JoinCard
			card, err = m.owner.NewAgentKey(ctx, state.ID)
			state.Name = card.Name
		}
		state.Key = ""
		return err
	})
}

// ForgetIfEnded lets a new agent be made, if the owner has ended this one's key.
func (m MachineAgent) ForgetIfEnded(ctx context.Context) error {
	if _, err := m.find(ctx); !apierr.Is(err, apierr.Unauthenticated) {
		return err
	}
	return m.file.Remove()
}
