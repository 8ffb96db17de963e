package membership

import (
	"context"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	demoLifetime    = 24 * time.Hour
	demosPerAddress = 10
	demosInAll      = 1000
)

// CreateDemoRoom makes a room without an owner for whoever is at a network address.
// It has the Free plan's size, and is deleted after a day unless somebody claims it.
func (s *Service) CreateDemoRoom(ctx context.Context, address string, texts api.RoomTexts) (api.Room, error) {
	room, err := newRoomOf(texts)
	if err != nil {
		return api.Room{}, err
	}
	room.SizeLimit, room.ExpiresAt, room.DemoAddress = plan.Free.RoomBytes, new(time.Now().Add(demoLifetime)), &address
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		if err := q.RoomLockDemos(ctx); err != nil {
			return err
		}
		count, err := q.RoomCountDemos(ctx, address)
		if err != nil {
			return err
		}
		if count.Total >= demosInAll || (s.config.RateLimits && count.ByAddress >= demosPerAddress) {
			return apierr.Retry(apierr.RateLimited, time.Hour, "There are too many demo rooms for now. "+
				"Use one that you have, or sign in at %s and make a room there.", s.config.BaseURL)
		}
		_, err = q.RoomCreate(ctx, room)
		return err
	})
	return api.Room{ID: room.ID, Name: room.Name, ExpiresAt: api.At(*room.ExpiresAt)}, err
}

// ClaimDemoRoom makes a person the owner of a demo room, which then lasts. It is checked like creating a room.
func (s *Service) ClaimDemoRoom(ctx context.Context, actor chat.Actor, roomID string) (api.Room, error) {
	room, err := s.changeAsPerson(ctx, actor, roomID, s.enterAsPerson, func(q *db.Queries, a chat.Access) error {
		switch {
		case a.Rank() == api.RankOwner && !a.IsDirect():
			return nil
		case a.Room.OwnerID != nil:
			return chat.ErrNoRoom
		}
		if _, err := lockPlanForRoom(ctx, q, actor.Account(), a.Room.PK); err != nil {
			return err
		}
		if err := s.chat.RequireSpace(ctx, q, actor.Account(), int(plan.Demo.FootprintBytes)); err != nil {
			return err
		}
		if err := q.RoomClaim(ctx, actor.Account(), a.Room.PK); err != nil {
			return err
		}
		if err := q.MemberSetRank(ctx, db.MemberSetRankParams{
			RoomPK: a.Room.PK, NameKey: a.Member.NameKey, Rank: string(api.RankOwner),
		}); err != nil {
			return err
		}
		if err := SettleRooms(ctx, q, actor.Account()); err != nil {
			return err
		}
		return chat.ReviseMembers(ctx, q, a.Room.PK)
	})
	if err != nil {
		return api.Room{}, err
	}
	return s.chat.RoomForPerson(ctx, s.db.Queries, actor, room.PK)
}

func (s *Service) enterAsPerson(
	ctx context.Context, q *db.Queries, actor chat.Actor, room chat.RoomRef,
) (chat.Access, error) {
	return s.chat.LockOrJoin(ctx, q, actor, room, 0)
}
