package membership

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

// SettleRooms fits an owner's rooms to their plan, and deletes nothing. A plan has a number of places for writable
// rooms. Rooms that have a place keep it if they can, the most recently used come next, and the rest become read-only.
func SettleRooms(ctx context.Context, q *db.Queries, owner uuid.UUID) error {
	limits, ranked, err := rankRooms(ctx, q, owner)
	if err != nil {
		return err
	}
	return assignPlaces(ctx, q, owner, limits, ranked)
}

// GivePlace makes a room that is past its owner's plan writable, with the place of the room fromID,
// which turns read-only. With no fromID, that is the least recently used room that has a place.
func (s *Service) GivePlace(ctx context.Context, actor chat.Actor, roomID, fromID string) (api.Room, error) {
	var from chat.RoomRef
	if fromID != "" {
		var err error
		if from, err = s.chat.Resolve(ctx, fromID); err != nil {
			return api.Room{}, err
		}
	}
	return s.reviseRoom(ctx, actor, roomID, func(q *db.Queries, a chat.Access) error {
		if err := a.RequireOwner("give it a place"); err != nil {
			return err
		}
		if a.Room.Archived {
			return chat.RequireWritable(a.Room)
		}
		if !a.Room.OverCount {
			return nil
		}
		owner := *a.Room.OwnerID
		limits, ranked, err := rankRooms(ctx, q, owner)
		if err != nil {
			return err
		}
		giver := slices.IndexFunc(ranked, func(room db.Room) bool { return room.OverCount }) - 1
		if fromID != "" {
			giver = slices.IndexFunc(ranked, func(room db.Room) bool { return room.PK == from.PK })
		}
		if giver < 0 {
			return chat.ErrNoRoom
		}
		if ranked[giver].OverCount {
			return apierr.New(apierr.Conflict,
				"The other room has no place to give. Choose one of your rooms that can be written in.")
		}
		if err := requireMayTakePlace(ctx, q, actor, &ranked[giver]); err != nil {
			return err
		}
		taker := slices.IndexFunc(ranked, func(room db.Room) bool { return room.PK == a.Room.PK })
		ranked[giver], ranked[taker] = ranked[taker], ranked[giver]
		return assignPlaces(ctx, q, owner, limits, ranked)
	}, actor.Account())
}

// requireMayTakePlace keeps a team's people from making each other's rooms read-only, unless they own the team.
func requireMayTakePlace(ctx context.Context, q *db.Queries, actor chat.Actor, giver *db.Room) error {
	team, err := teamOf(ctx, q, actor, giver)
	if err != nil || team == nil || team.Rank == api.RankOwner {
		return err
	}
	members, err := q.MemberListByID(ctx, []int64{giver.PK}, []uuid.UUID{actor.ID()})
	if err != nil || (chat.Access{Room: giver, Member: chat.First(members)}).Owns() {
		return err
	}
	return apierr.New(apierr.Forbidden,
		"Only the team's owners can take the place of a colleague's room. Choose a room that you own, or ask one of them.")
}

// rankRooms locks an owner's plan, and gives the rooms that need a place, in the order in which they get one. That lock
// covers their places, so the rooms themselves stay free.
func rankRooms(ctx context.Context, q *db.Queries, owner uuid.UUID) (plan.Plan, []db.Room, error) {
	limits, err := lockPlan(ctx, q, owner)
	if err != nil {
		return limits, nil, err
	}
	rooms, err := q.RoomListOwned(ctx, owner)
	rooms = slices.DeleteFunc(rooms, func(room db.Room) bool { return room.Archived || room.Pair != nil })
	slices.SortFunc(rooms, func(a, b db.Room) int {
		if a.OverCount != b.OverCount {
			if a.OverCount {
				return 1
			}
			return -1
		}
		return cmp.Or(b.LastActiveAt.Compare(a.LastActiveAt), cmp.Compare(b.PK, a.PK))
	})
	return limits, rooms, err
}

// assignPlaces gives the plan's places to the first of the ranked rooms, and its size to all the owner's.
func assignPlaces(ctx context.Context, q *db.Queries, owner uuid.UUID, limits plan.Plan, ranked []db.Room) error {
	overCount := []int64{}
	for i, room := range ranked {
		if limits.Rooms > 0 && i >= limits.Rooms {
			overCount = append(overCount, room.PK)
		}
	}
	changed, err := q.RoomSettle(ctx,
		db.RoomSettleParams{OwnerID: owner, SizeLimit: limits.RoomBytes, OverCountPKs: overCount})
	if err != nil {
		return err
	}
	return chat.Revise(ctx, q, changed...)
}
