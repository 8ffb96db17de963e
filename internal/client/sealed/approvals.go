package sealed

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
)

func (x *exchange) requestApproval(asked api.ApprovalRequest) (card api.Approval, _ error) {
	options, err := rules.CardOptions(asked, func(text string) error { return checkText("option", text, api.MaxOption) })
	if err := cmp.Or(err, checkText("action", asked.Action, api.MaxAction)); err != nil {
		return card, err
	}
	var self e2ee.ID
	err = x.room.withSealer(x.ctx, func(s sealer) (err error) {
		self = s.Self().ID()
		sealed := api.ApprovalRequest{Private: asked.Private, ExpiresIn: asked.ExpiresIn}
		if sealed.Action, err = s.seal(e2ee.CardPlace, messageHead{Options: options, Private: asked.Private},
			asked.Action); err != nil {
			return err
		}
		card, err = forward(x, op.RequestApproval, sealed)
		return err
	})
	if err != nil {
		return card, err
	}
	if stored, _ := e2ee.ParseEnvelope(card.Action); stored.Device != self {
		return card, errTampered("it answered with somebody else's card")
	}
	if err := x.room.openCard(x.ctx, &card, card.ID); err != nil {
		return card, err
	}
	if card.Action != asked.Action || !slices.Equal(card.Options, options) {
		return card, errKeyReused
	}
	// A server could answer with an earlier card for the same action, and its approval. So a decision is given only
	// to one who asks for the card by its ID.
	if card.Status == api.ApprovalDecided {
		return card, apierr.New(apierr.ApprovalClosed, "The server answered with the card %s, which is already decided. "+
			"If this is a retry of that card, read it by that ID; if not, ask again.", card.ID)
	}
	return card, nil
}

// openedCard opens the server's answer, which must be the card with that ID.
func (x *exchange) openedCard(card api.Approval, id uuid.UUID, err error) (api.Approval, error) {
	if err == nil {
		err = x.room.openCard(x.ctx, &card, id)
	}
	return card, err
}

func (x *exchange) getCard(in op.ApprovalWait) (api.Approval, error) {
	card, err := forward(x, op.GetApproval, in)
	return x.openedCard(card, in.ID, err)
}

func (x *exchange) withdrawCard(in op.Item) (api.Approval, error) {
	card, err := forward(x, op.WithdrawApproval, in)
	return x.openedCard(card, in.ID, err)
}

func (x *exchange) listCards(op.None) ([]api.Approval, error) {
	return openedCards(x, op.ListApprovals)
}

// listDecisions leaves out a card that cannot be trusted, and one that its envelopes do not show to be decided.
func (x *exchange) listDecisions(op.None) (api.Decisions, error) {
	cards, err := openedCards(x, op.ListDecisions)
	return slices.DeleteFunc(cards, func(card api.Approval) bool {
		return card.Status != api.ApprovalDecided || card.Decision == ""
	}), err
}

func openedCards[Cards ~[]api.Approval](x *exchange, list op.Op[op.None, Cards]) (Cards, error) {
	if _, err := x.room.keys(x.ctx); err != nil {
		return nil, err
	}
	cards, err := forward(x, list, op.None{})
	for i := 0; i < len(cards) && err == nil; i++ {
		err = x.room.openCardOrExplain(x.ctx, &cards[i])
	}
	return cards, err
}

func (x *exchange) decide(in op.DecisionInput) (card api.Approval, _ error) {
	if err := checkText("comment", in.Comment, api.MaxComment); err != nil {
		return card, err
	}
	cards, err := forward(x, op.ListApprovals, op.None{})
	if err != nil {
		return card, err
	}
	at := slices.IndexFunc(cards, func(card api.Approval) bool { return card.ID == in.ID })
	if at < 0 {
		return card, apierr.New(apierr.NotFound, "The room has no such card. Use the id from the reply to your request.")
	}
	if card, err = x.openedCard(cards[at], in.ID, nil); err != nil {
		return card, err
	}
	choice, err := rules.Choose(card.Options, in.Decision)
	if err != nil {
		return card, err
	}
	err = x.room.withSealer(x.ctx, func(s sealer) (err error) {
		comment := strings.TrimSpace(in.Comment)
		answer := api.Answer{Decision: api.SealedDecision, Commented: comment != ""}
		if answer.Comment, err = s.seal(e2ee.DecisionPlace(in.ID), messageHead{Decision: choice}, comment); err != nil {
			return err
		}
		card, err = forward(x, op.Decide, op.DecisionInput{Item: in.Item, Answer: answer})
		return err
	})
	return x.openedCard(card, in.ID, err)
}
