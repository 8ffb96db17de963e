package membership

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// lockPlan gives an account's plan, and holds off other changes to it and to its number of rooms.
func lockPlan(ctx context.Context, q *db.Queries, accountID uuid.UUID) (plan.Plan, error) {
	account, err := q.AccountLock(ctx, accountID)
	if err != nil {
		return plan.Plan{}, err
	}
	return plan.Parse(account.Plan)
}

// ErrOwnsNoRooms refuses an invited account a room or a plan: an invitation is no way round ALLOWED_EMAILS.
var ErrOwnsNoRooms = apierr.New(apierr.Forbidden,
	"This account was made by an invitation, so it can join rooms, and make them in a team, but cannot own one or "+
		"buy a plan. To change that, its holder links a Google account on the account page.")

// lockPlanForRoom is lockPlan, and checks that the owner may hold one more room and have it in use, besides the room
// except.
func lockPlanForRoom(ctx context.Context, q *db.Queries, owner uuid.UUID, except int64) (plan.Plan, error) {
	account, err := q.AccountLock(ctx, owner)
	if err != nil {
		return plan.Plan{}, err
	}
	if account.SigninName != nil {
		return plan.Plan{}, ErrOwnsNoRooms
	}
	limits, err := plan.Parse(account.Plan)
	if err != nil || limits.Rooms == 0 {
		return limits, err
	}
	count, err := q.RoomCountOwned(ctx, owner, except)
	switch {
	case err != nil:
		return limits, err
	case count.Held >= 2*int64(limits.Rooms):
		return limits, apierr.OverPlan(owner, apierr.RoomLimit,
			"The %s plan holds %d rooms, archived ones included. Delete a room or move to a larger plan.", limits.Title,
			2*limits.Rooms)
	}
	return limits, requireFreePlace(owner, limits, count.Active)
}

func requireFreePlace(owner uuid.UUID, limits plan.Plan, inUse int64) error {
	if limits.Rooms > 0 && inUse >= int64(limits.Rooms) {
		return apierr.OverPlan(owner, apierr.RoomLimit,
			"The %s plan has %d rooms, and all are in use. Archive or delete a room, or move to a larger plan.", limits.Title,
			limits.Rooms)
	}
	return nil
}

// RoomsInUse counts the rooms that take a place in a person's plan.
func RoomsInUse(ctx context.Context, q *db.Queries, owner uuid.UUID) (int64, error) {
	count, err := q.RoomCountOwned(ctx, owner, 0)
	return count.Active, err
}

// requirePlaceToReturn checks that an owner's plan has a place for a room that was archived.
func requirePlaceToReturn(ctx context.Context, q *db.Queries, owner uuid.UUID) error {
	limits, err := lockPlan(ctx, q, owner)
	if err != nil {
		return err
	}
	inUse, err := RoomsInUse(ctx, q, owner)
	if err != nil {
		return err
	}
	return requireFreePlace(owner, limits, inUse)
}

// Trim removes the oldest messages of a room that is over its size, as a post would. Only its owner may.
func (s *Service) Trim(ctx context.Context, actor chat.Actor, roomID string) (api.Room, error) {
	ctx, cancel := postgres.ForBulkWork(ctx)
	defer cancel()
	return s.reviseRoom(ctx, actor, roomID, func(q *db.Queries, a chat.Access) error {
		if err := a.RequireOwner("trim it"); err != nil {
			return err
		}
		if err := requireMayDestroy(a, actor); err != nil {
			return err
		}
		_, err := q.MessageTrim(ctx, []int64{a.Room.PK})
		return err
	})
}
