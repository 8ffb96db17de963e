package approval

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxOpen     = 100
	maxOpenEach = 25
	// The lifetimes of a card, in seconds.
	usualLifetime = 7 * 24 * 60 * 60
	maxLifetime   = 30 * 24 * 60 * 60
)

func cleanRequest(r *api.ApprovalRequest) (err error) {
	r.Options, err = rules.CardOptions(*r, func(option string) error {
		return rules.CheckField("option", &option, api.MaxOption)
	})
	r.ExpiresIn = cmp.Or(r.ExpiresIn, new(usualLifetime))
	if err == nil && (*r.ExpiresIn < 1 || *r.ExpiresIn > maxLifetime) {
		return apierr.New(apierr.Invalid, "expiresIn must be from 1 to %d seconds.", maxLifetime)
	}
	return err
}

// checkRequestTexts leaves an envelope to the posting path. A sealed card's options are inside it.
func checkRequestTexts(r *api.ApprovalRequest, sealed bool) error {
	switch {
	case !sealed:
		return rules.CheckField("action", &r.Action, api.MaxAction)
	case r.Options != nil:
		return chat.ErrPlaintext
	}
	return nil
}

// Ask puts a card in a room. It is a post like any other: it can be paused, held or over budget.
func (s *Service) Ask(
	ctx context.Context, actor chat.Actor, roomID string, request api.ApprovalRequest, idempotencyKey string,
) (approval api.Approval, err error) {
	if err := cleanRequest(&request); err != nil {
		return approval, err
	}
	err = s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := checkRequestTexts(&request, tx.Sealed); err != nil {
			return err
		}
		if err := checkPlace(ctx, tx, request.Private); err != nil {
			return err
		}
		pastAllowance, err := makeSpace(ctx, tx, request)
		if err != nil {
			return err
		}
		message, err := tx.Post(ctx, chat.SpecialPost{
			Draft:   chat.Draft{Content: request.Action, IdempotencyKey: idempotencyKey},
			Details: api.Details{Kind: api.KindApproval, Approval: &api.ApprovalRef{Options: request.Options}},
			Private: request.Private,
		})
		if err != nil {
			return err
		}
		row := db.ApprovalCreateParams{
			RoomPK: tx.RoomPK, ID: message.ID, Cursor: message.Cursor, Sender: message.Sender, NameKey: tx.NameKey,
			Action: request.Action, PastAllowance: pastAllowance,
			Options:   append([]string{}, request.Options...),
			ExpiresAt: time.Now().Add(time.Duration(*request.ExpiresIn) * time.Second),
		}
		if tx.Role == api.RoleAgent {
			row.AgentID, row.OwnerID = &tx.ID, &tx.AccountID
		}
		if err := tx.Q.ApprovalCreate(ctx, row); err != nil {
			return err
		}
		stored, err := find(ctx, tx.Q, tx.Participant, message.ID)
		approval = stored.seenBy(tx.Participant)
		return err
	})
	return approval, err
}

func checkPlace(ctx context.Context, tx *chat.Tx, private bool) error {
	if private {
		owners, err := tx.Q.MemberListByID(ctx, []int64{tx.RoomPK}, []uuid.UUID{tx.AccountID})
		if err != nil || len(owners) == 0 {
			return cmp.Or(err, error(apierr.New(apierr.Invalid,
				"A private card is for an agent's owner, and you have none in this room. Ask without private.")))
		}
	}
	open, err := tx.Q.ApprovalCountOpen(ctx,
		db.ApprovalCountOpenParams{RoomPK: tx.RoomPK, OwnerID: tx.AccountID, NameKey: tx.NameKey})
	if err == nil && (open.Own >= maxOpenEach || (!private && open.Public >= maxOpen)) {
		return apierr.Retry(apierr.RateLimited, time.Minute,
			"A room takes %d open cards, and %d from one guest or one owner's agents. "+
				"Wait for a person to decide some, or withdraw yours.", maxOpen, maxOpenEach)
	}
	return err
}

// cardsPastAllowance is how many open cards a room takes past its owner's allowance, and how many of those it keeps
// once closed.
const cardsPastAllowance = 10

// makeSpace lets agents go on asking past the allowance, without their cards piling up. It reports whether this card is
// past it.
func makeSpace(ctx context.Context, tx *chat.Tx, request api.ApprovalRequest) (bool, error) {
	past, err := tx.PastAllowance(ctx, len(request.Action))
	if err != nil || !past {
		return false, err
	}
	open, err := tx.Q.ApprovalCountPastAllowance(ctx, tx.RoomPK)
	if err != nil {
		return false, err
	}
	if open >= cardsPastAllowance {
		return false, apierr.Retry(apierr.RateLimited, time.Minute,
			"The storage of this room's owner is full, so it takes only %d more open cards. "+
				"Wait for a person to decide some, or withdraw yours.", cardsPastAllowance)
	}
	return true, tx.Q.ApprovalDeletePastAllowance(ctx, tx.RoomPK, cardsPastAllowance)
}

// Withdraw closes a card that its sender no longer needs. It is safe to repeat.
func (s *Service) Withdraw(
	ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID,
) (approval api.Approval, err error) {
	err = s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		found, err := find(ctx, tx.Q, tx.Participant, id)
		if err != nil {
			return err
		}
		if !found.askedBy(tx.Participant) {
			return apierr.New(apierr.Forbidden, "Only a card's sender can withdraw it. A guest gives its name as ?sender=NAME.")
		}
		if err := found.requireOpen(); err != nil && found.Status != api.ApprovalWithdrawn {
			return err
		}
		row, err := tx.Q.ApprovalClose(ctx, db.ApprovalCloseParams{RoomPK: tx.RoomPK, ID: id, Status: api.ApprovalWithdrawn})
		approval = card(row).seenBy(tx.Participant)
		return err
	})
	return approval, err
}
