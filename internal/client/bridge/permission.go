package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/terminal"
	"github.com/parley/parley/internal/rules/token"
)

// cardLifetime bounds a card whose prompt was answered at the terminal with no hook to say so.
const cardLifetime = time.Hour

// prompt is Claude Code asking whether it may use a tool.
type prompt struct {
	ID          string `json:"request_id"`
	Tool        string `json:"tool_name"`
	Description string `json:"description"`
	Input       string `json:"input_preview"`
}

// action puts the model's words in a code block, where they can hide nothing, and keeps within a card's 4,000
// characters.
func (p prompt) action() string {
	details := terminal.Text(shorten(p.Description, 300) + "\n" + p.Input)
	if token.HoldsCredential(details) {
		details = "The details hold a key of this service, so they are shown only in the terminal."
	}
	return shorten(fmt.Sprintf("Claude Code asks to use a tool.\n\n%s",
		api.Indent(shorten(terminal.Line(p.Tool), 100)+": "+details, "    ")), 3900)
}

// relay puts a prompt to the agent's owner as a private card. The prompt stays open in the terminal, and the first
// answer counts.
func (b *bridge) relay(p prompt) {
	s, _ := b.sessionFinder.now()
	m := b.memberOf(s)
	decision, err := b.ask(m, p)
	if err != nil && !errors.Is(err, context.Canceled) {
		b.note("could not relay a permission prompt: %v", err)
	}
	if behavior, decided := map[string]string{api.Approve: "allow", api.Deny: "deny"}[decision]; decided {
		_ = b.peer.notify("notifications/claude/channel/permission",
			map[string]string{"request_id": p.ID, "behavior": behavior})
	}
}

func (b *bridge) ask(m *member, p prompt) (decision string, err error) {
	ctx, endWait := context.WithCancel(b.ctx)
	defer endWait()
	// For the room's ID, which may have been rotated. The card goes to that room, whichever a renewal names meanwhile.
	joined, err := m.enter(ctx, b.options, toWrite)
	if err != nil {
		return "", err
	}
	err = m.file().Change(ctx, func(st *state) {
		if st.Prompts == nil {
			st.Prompts = map[string]toolUse{}
		}
		st.Prompts[p.ID] = useOf(p.Tool, json.RawMessage(p.Input))
	})
	if err != nil {
		return "", err
	}
	defer func() {
		if b.ctx.Err() == nil { // else the session's end clears them
			err = errors.Join(err, m.file().Change(b.ctx, func(st *state) { delete(st.Prompts, p.ID) }))
		}
	}()
	go func() {
		defer endWait()
		for client.Pause(ctx, filePollInterval) {
			if st, err := m.file().Read(); err == nil && st.Prompts[p.ID] == (toolUse{}) {
				return
			}
		}
	}()
	err = m.use(ctx, b.options, func(c *client.Client, _ state) error {
		decision, err = b.awaitCard(ctx, c, joined, p)
		return err
	})
	return decision, err
}

func (b *bridge) awaitCard(ctx context.Context, c *client.Client, st state, p prompt) (string, error) {
	room, err := cardRoom(ctx, c, st)
	if err != nil {
		return "", err
	}
	// The model did not write this card and cannot read until it is decided, so an unread message must not block it.
	card, err := op.RequestApproval.Call(b.ctx, c.HavingSeen(client.Cursor(room.LastCursor)).
		In(room.ID.String()), api.ApprovalRequest{
		Action: p.action(), Private: true, ExpiresIn: new(int(cardLifetime.Seconds())),
	})
	id := card.ID
	c.Patience = client.Forever
	for err == nil && card.Status == api.ApprovalOpen {
		card, err = op.GetApproval.Call(ctx, c.In(room.ID.String()),
			op.ApprovalWait{Item: op.Item{ID: id}, Wait: client.Seconds(peekWait)})
	}
	if ctx.Err() != nil && b.ctx.Err() == nil { // else it goes when the agent leaves
		c.Patience = client.DefaultPatience
		_ = op.WithdrawApproval.Do(b.ctx, c.In(room.ID.String()), op.Item{ID: id}) // it may have just been decided
	}
	return strings.ToLower(card.Decision), err
}

func cardRoom(ctx context.Context, c *client.Client, st state) (api.AgentRoom, error) {
	rooms, err := c.AgentRooms(ctx)
	if err != nil {
		return api.AgentRoom{}, err
	}
	for _, room := range rooms {
		if st.Agent.Room != nil && room.ID == st.Agent.Room.ID {
			return room, nil
		}
	}
	return api.AgentRoom{}, errors.New("the agent is not in its project's room")
}
