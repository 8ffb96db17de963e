package runner

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
)

const (
	maxCards     = 10
	cardLifetime = 7 * 24 * time.Hour
)

const approvalRule = "Before a step that needs a person's consent, end your reply with a line like: " +
	"[ask for approval: exactly what you would do]. You are started again with the decision.\n"

var approvalLine = regexp.MustCompile(`(?i)^\[ask for approval: *(\S.*?) *\]\.?$`)

// card is a provider's request for approval.
type card struct {
	// ID and Expires are set once the server has it.
	ID      uuid.UUID `json:"id,omitzero"`
	Expires time.Time `json:"expires,omitzero"`
	Action  string    `json:"action"`
	// For has the requests that the provider was working on, the latest of which was made at Asked.
	For   []request `json:"for"`
	Asked time.Time `json:"asked,omitzero"`
}

// takeApproval removes a request for approval from an answer's last line, and returns both.
func takeApproval(answer string) (text, action string) {
	text, match := takeLastLine(answer, approvalLine)
	if match == nil {
		return text, ""
	}
	return text, match[1]
}

// newCard returns the card, or else what to tell the room. An action is never cut short, since a person must decide on
// all of it.
func newCard(room *room, j *job, action string) (_ *card, refusal string) {
	switch {
	case utf8.RuneCountInString(action) > api.MaxAction:
		return nil, "I wanted to ask for approval, but my request is too long for a card."
	case len(room.Cards) >= maxCards:
		return nil, fmt.Sprintf("I have %d cards open in this room, so I cannot ask for another approval.", maxCards)
	}
	c := &card{Action: action}
	for _, asked := range j.requests {
		if asked.Message != nil {
			c.Asked = asked.Message.Timestamp.Time
		}
		if asked.Card != nil {
			c.For = append(c.For, asked.Card.For...)
		} else {
			c.For = append(c.For, asked)
		}
	}
	c.For = c.For[max(0, len(c.For)-maxRequests):]
	return c, ""
}

// postCard does not retry, since a room that takes no more cards must not hold up the posts of others.
func (r *runner) postCard(ctx context.Context, roomID string, p post, seen string) (api.Posted, error) {
	room := r.hasty.HavingSeen(seen).In(roomID)
	room.IdempotencyKey = p.Key
	asked, err := op.RequestApproval.Call(ctx, room,
		api.ApprovalRequest{Action: p.Content, ExpiresIn: new(int(cardLifetime.Seconds()))})
	return api.Posted{Message: api.Message{ID: asked.ID, Cursor: asked.Cursor}}, err
}

func (r *runner) withdrawCard(ctx context.Context, roomID string, id uuid.UUID) error {
	err := op.WithdrawApproval.Do(ctx, r.client.In(roomID), op.Item{ID: id})
	if apierr.Is(err, apierr.ApprovalClosed) || apierr.Is(err, apierr.NotFound) {
		return nil
	}
	return err
}

func withdrawal(id uuid.UUID) post { return post{Key: "withdraw-" + id.String(), Withdraw: id} }

func (room *room) findCard(id uuid.UUID) int {
	return slices.IndexFunc(room.Cards, func(c card) bool { return c.ID == id })
}

// dropCards withdraws the cards for what was asked up to a time, and reports whether there were any.
func (room *room) dropCards(upTo time.Time) bool {
	before := len(room.Cards)
	room.Cards = slices.DeleteFunc(room.Cards, func(c card) bool {
		if !c.Asked.After(upTo) {
			room.Outbox = append(room.Outbox, withdrawal(c.ID))
		}
		return !c.Asked.After(upTo)
	})
	return len(room.Cards) < before
}

func (c card) hasLapsed() bool { return time.Now().After(c.Expires) }

// handleDecision has the provider go on with what it asked about. A room's admins can decide any card, but that must
// not let them start a run on this computer.
func (r *runner) handleDecision(room *room, m api.Message) {
	at := room.findCard(m.Approval.ID)
	if at < 0 {
		return
	}
	decided := room.Cards[at]
	room.Cards = slices.Delete(room.Cards, at, at+1)
	if !r.mayStart(m) {
		r.Note("%s: %q decided a card, but may not start a run. To let them: parley run allow %s", room.Name, m.Sender,
			m.AuthorID)
		room.Outbox = append(room.Outbox, notice("refusal-"+m.ID.String(),
			"I have not gone on: that takes a decision by my owner, or by somebody whom they allow.", m.Cursor))
		return
	}
	r.accept(room, request{ID: m.ID.String(), Message: &m, Card: &decided}, true)
}

// decisionText tells the provider of a decision, and reminds it of what it was doing.
func decisionText(asked request) string {
	verdict := "DENIED, so do not do it; say briefly what that leaves undone"
	if asked.Message.Approval.Decision == api.Approve {
		verdict = "APPROVED, so go on, heeding any comment there"
	}
	label := fmt.Sprintf("request: you asked for approval of the following, and in message [%d] it was %s",
		asked.Message.Cursor, verdict)
	text := api.Section(label, asked.Card.Action)
	for _, earlier := range asked.Card.For {
		text += "you were then working on this " + requestText(earlier)
	}
	return text
}
