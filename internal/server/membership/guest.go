package membership

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

// startGuest gives a newcomer the first numbered form of its name whose holder, if any, gives way.
func startGuest(
	ctx context.Context, q *db.Queries, room *db.Room, wanted rules.Name, givesWay func(db.MemberListNamesakesRow) bool,
) (rules.Name, error) {
	granted, err := chat.FreeName(ctx, q, room.PK, wanted, givesWay)
	if err != nil {
		return rules.Name{}, err
	}
	paused, err := chat.StartsPaused(ctx, q, room.PK, wanted)
	if err != nil {
		return rules.Name{}, err
	}
	return granted, q.GuestStart(ctx, db.GuestStartParams{
		RoomPK: room.PK, NameKey: granted.Key, Name: granted.Text, HeardCursor: room.LastCursor, Paused: paused,
	})
}

// joinAsGuest grants a name, and a secret that becomes the name's key when it is first used. Unless
// rejoin is set, the name gets a number where another guest has a key to it or has lately used it.
func (s *Service) joinAsGuest(
	ctx context.Context, guest chat.Actor, room chat.RoomRef, rejoin bool,
) (granted rules.Name, secret string, err error) {
	if err := s.chat.AllowChange(room.ID); err != nil {
		return rules.Name{}, "", err
	}
	granted, secret = guest.Name(), token.RoomPrefix+token.New()
	err = s.chat.InRoomTurn(ctx, room, func(q *db.Queries) error {
		a, err := chat.LockRoom(ctx, q, guest, room)
		namesake := apierr.Is(err, apierr.NameTaken) && api.Role(a.Member.Role) == api.RoleGuest
		if err != nil && (rejoin || !namesake) {
			return err
		}
		if !rejoin || a.Member == nil {
			if err := s.config.RequireUnreserved(guest.Name()); err != nil {
				return err
			}
			if err := s.chat.RequireSpaceIn(ctx, q, room.PK, 0); err != nil {
				return err
			}
			granted, err = startGuest(ctx, q, a.Room, guest.Name(), func(holder db.MemberListNamesakesRow) bool {
				return api.Role(holder.Role) == api.RoleGuest && !holder.Recent && !holder.HasKey
			})
			if err != nil {
				return err
			}
		}
		return q.GuestOfferKey(ctx, db.GuestOfferKeyParams{
			RoomPK: room.PK, NameKey: granted.Key, Name: granted.Text, KeyHash: token.Hash(secret),
		})
	})
	return granted, secret, err
}

// takeKey makes a secret that a join gave its guest's key. It does nothing for any other.
func (s *Service) takeKey(ctx context.Context, roomID string, hash []byte) error {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	// Asked first, so that a wrong key takes no lock.
	if offered, err := s.db.GuestHasOffer(ctx, room.PK, hash); err != nil || !offered {
		return err
	}
	return s.chat.InRoomTurn(ctx, room, func(q *db.Queries) error {
		if _, err := q.RoomLock(ctx, []int64{room.PK}); err != nil {
			return err
		}
		if err := q.GuestTakeKey(ctx, hash, room.PK); err != nil {
			return err
		}
		// Whoever else reads under the name must be admitted again.
		return chat.ReviseMembers(ctx, q, room.PK)
	})
}

// rotate gives locked rooms new IDs, which ends the keys that guests got with the old ones.
func rotate(ctx context.Context, q *db.Queries, rooms ...int64) error {
	if err := q.RoomRotate(ctx, rooms); err != nil {
		return err
	}
	if err := q.GuestEndJoinKeys(ctx, rooms); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.Topics(live.PresenceTopic, rooms)...)
}
