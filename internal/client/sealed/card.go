package sealed

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
)

var (
	errOtherCard   = errors.New("it has been given another card's place")
	errNotDecision = errors.New("no person in the room has signed that decision")
	errNotOwner    = errors.New("it is private, and somebody other than the agent's owner decided it")
)

// openCard replaces a card, which must be the one with that ID, with what was sealed.
func (r *Room) openCard(ctx context.Context, card *api.Approval, id uuid.UUID) error {
	o, err := r.opener(ctx)
	if err != nil {
		return err
	}
	opened, err := o.card(ctx, *card, id)
	if err != nil {
		return cmp.Or(o.failure, errTampered("a card is refused, because %v", err))
	}
	*card = opened
	return nil
}

// openCardOrExplain leaves, in place of a card that does not open, one that says why and cannot be decided.
func (r *Room) openCardOrExplain(ctx context.Context, card *api.Approval) error {
	err := r.openCard(ctx, card, card.ID)
	if !Keyless(err) {
		return err
	}
	*card = api.Approval{
		ID: card.ID, Cursor: card.Cursor, Private: card.Private, CreatedAt: card.CreatedAt, ExpiresAt: card.ExpiresAt,
		Status: api.ApprovalWithdrawn,
		Sender: noticeSender, Role: api.RoleSystem, Action: "A card here cannot be opened. " + err.Error(),
	}
	return nil
}

func (o *opener) card(ctx context.Context, card api.Approval, id uuid.UUID) (api.Approval, error) {
	var head, answer messageHead
	asked, err := o.open(ctx, e2ee.CardPlace, card.Action, &head)
	if err != nil {
		return card, err
	}
	if card.ID != id || e2ee.EnvelopeID(card.Action) != id {
		return card, errOtherCard
	}
	envelope := card.Comment
	card.Sealed, card.Sender, card.Role, card.Action, card.Options = false, asked.Sender.Name, asked.Sender.Role,
		asked.Body, head.Options
	card.Decision, card.Comment, card.DecidedBy = "", "", ""
	switch card.Status {
	case api.ApprovalOpen, api.ApprovalWithdrawn, api.ApprovalExpired:
		return card, o.checkCursor(card, asked.Header)
	case api.ApprovalDecided:
	default:
		return card, e2ee.ErrForged
	}
	decided, err := o.open(ctx, e2ee.DecisionPlace(id), envelope, &answer)
	if err != nil || decided.Sender.Role != api.RolePerson || decided.Epoch < asked.Epoch ||
		!slices.Contains(rules.Choices(head.Options), answer.Decision) {
		return card, errNotDecision
	}
	if head.Private && o.api.IsAgent() {
		owner, err := o.owner(ctx, o.ring)
		o.failure = cmp.Or(o.failure, err)
		if decided.Sender.Member != owner {
			return card, errNotOwner
		}
	}
	card.Decision, card.Comment, card.DecidedBy = answer.Decision, decided.Body, decided.Sender.Name
	return card, nil
}

// checkCursor keeps a card from passing for the one that was read at a cursor, by which people name cards.
func (o *opener) checkCursor(card api.Approval, header e2ee.Header) error {
	if card.Cursor == 0 {
		return nil
	}
	stored, err := orderFile(o.ring.Mark).Read()
	if err != nil {
		return err
	}
	o.orderMu.Lock()
	defer o.orderMu.Unlock()
	if id, read := o.cards[card.Cursor]; read && id != card.ID {
		return errOtherCard
	}
	o.recall(stored)
	return o.order.Admit(e2ee.Sighting{Cursor: card.Cursor, Header: header})
}

// decisionMessage completes the message that answers a card. Readers find the card by replyTo, which is not signed, so
// it is looked up.
func (o *opener) decisionMessage(ctx context.Context, m *api.Message, given api.Message, decision string) error {
	if m.Role != api.RolePerson || decision == "" {
		return errNotDecision
	}
	m.Approval = &api.ApprovalRef{ID: given.Approval.ID, Decision: decision}
	m.Content = cmp.Or(m.Content, map[string]string{api.Approve: "Approved.", api.Deny: "Denied."}[decision], "Answered.")
	if _, read := o.cards[given.ReplyTo]; !read && given.ReplyTo > 0 {
		found, err := o.messageAt(ctx, given.ReplyTo)
		o.failure = cmp.Or(o.failure, err)
		if len(found) > 0 && found[0].Kind == api.KindApproval {
			_, _ = o.message(ctx, found[0]) // which notes it, if it is sound
		}
	}
	id, read := o.cards[given.ReplyTo]
	if read && id != given.Approval.ID {
		return errOtherCard
	}
	if read { // else it may have been deleted
		m.ReplyTo = given.ReplyTo
	}
	return nil
}
