package approval

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Decide closes a card, once, and tells its sender.
func (s *Service) Decide(
	ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID, answer api.Answer,
) (approval api.Approval, err error) {
	comment := strings.TrimSpace(answer.Comment)
	err = s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		found, err := find(ctx, tx.Q, tx.Participant, id)
		if err != nil {
			return err
		}
		if !found.decidableBy(tx.Participant) {
			return apierr.New(apierr.Forbidden,
				"Only the agent's owner, or the room's owner and admins, can decide, and not with a token whose scope is agents.")
		}
		decision, badChoice := found.read(answer, tx.Sealed)
		if err := cmp.Or(found.requireOpen(), badChoice); err != nil {
			return err
		}
		cursor, err := announce(ctx, tx, found, decision, comment, comment == "" || (tx.Sealed && !answer.Commented))
		if err != nil {
			return err
		}
		row, err := tx.Q.ApprovalClose(ctx, db.ApprovalCloseParams{
			RoomPK: tx.RoomPK, ID: id, Status: api.ApprovalDecided, Decision: decision, Comment: comment, Decider: tx.Name,
			DeciderID: &tx.ID, DecisionCursor: cursor, DecisionAfter: tx.LastPersonCursor,
		})
		approval = card(row).seenBy(tx.Participant)
		return err
	})
	return approval, err
}

func (c card) read(answer api.Answer, sealed bool) (decision string, err error) {
	switch {
	case !sealed:
		decision, err = rules.Choose(c.Options, answer.Decision)
		return decision, cmp.Or(rules.CheckField("comment", &answer.Comment, api.MaxComment), err)
	case answer.Decision != api.SealedDecision:
		return "", chat.ErrPlaintext
	}
	return api.SealedDecision, nil
}

// announce posts a decision, and gives its cursor: 0 for a private card.
func announce(ctx context.Context, tx *chat.Tx, c card, decision, comment string, bare bool) (int64, error) {
	sender := c.NameKey
	if c.AgentID != nil { // it may have a new name
		members, err := tx.Q.MemberListByID(ctx, []int64{tx.RoomPK}, []uuid.UUID{*c.AgentID})
		if err != nil {
			return 0, err
		}
		for _, member := range members {
			sender = member.NameKey
		}
	}
	// The content is only ever the person's own: an option is the agent's wording, and must not come back as a person's
	// instruction.
	content, action := "Answered.", "answered a card from"
	switch decision {
	case api.Approve:
		content, action = "Approved.", "approved a card from"
	case api.Deny:
		content, action = "Denied.", "denied a card from"
	}
	post := chat.SpecialPost{
		Draft:   chat.Draft{Content: cmp.Or(comment, content)},
		Details: api.Details{Kind: api.KindDecision, Approval: &api.ApprovalRef{ID: c.ID, Decision: decision}},
		Private: c.private(), ButtonOnly: bare, DecidesFor: sender,
	}
	if !c.private() {
		post.ReplyTo = &c.Cursor
	}
	message, err := tx.Post(ctx, post)
	if err != nil || c.private() {
		return 0, err
	}
	return message.Cursor, tx.Record(ctx, action, c.AgentID, c.Sender, c.summary(tx.Sealed))
}

// summary is what the audit log keeps of what a card asked.
func (c card) summary(sealed bool) string {
	if sealed {
		return fmt.Sprintf("The card is message %d.", c.Cursor)
	}
	return api.Cut(c.Action, 300)
}
