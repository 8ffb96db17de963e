package approval

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Decisions gives what a room has decided, to whoever may read it.
func (s *Service) Decisions(ctx context.Context, actor chat.Actor, roomID string) (api.Decisions, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	var rows []db.Approval
	a, err := s.chat.SnapshotOrJoin(ctx, actor, room, func(q *db.Queries) (err error) {
		rows, err = q.DecisionList(ctx, room.PK, api.KeptDecisions)
		return err
	})
	if err != nil {
		return nil, err
	}
	reader := chat.Participant{Sealed: a.Room.Sealed}
	return postgres.Map(rows, func(row db.Approval) api.Approval { return card(row).seenBy(reader) }), nil
}

// DeleteDecision takes a decision off the room's list, which gives its space back.
func (s *Service) DeleteDecision(ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID) error {
	return s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		found, err := find(ctx, tx.Q, tx.Participant, id)
		if err != nil {
			return err
		}
		if !found.decidableBy(tx.Participant) || (!tx.Rank.Manages() && !tx.Access.IsDirect()) {
			return apierr.New(apierr.Forbidden,
				"Only the room's owner and admins can delete a decision, and not with a token whose scope is agents.")
		}
		if found.private() || found.Status != api.ApprovalDecided {
			return apierr.New(apierr.NotFound, "That card is not among the room's decisions. List them to find the one.")
		}
		if err := tx.Q.DecisionDelete(ctx, tx.RoomPK, id); err != nil {
			return err
		}
		return tx.Record(ctx, "deleted a decision on a card from", found.AgentID, found.Sender,
			fmt.Sprintf("The card was message %d.", found.Cursor))
	})
}
