package membership

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
)

// Join welcomes a guest or an agent that holds the room's ID. rejoin is as in joinAsGuest.
func (s *Service) Join(
	ctx context.Context, actor chat.Actor, roomID string, rejoin bool, form api.Form,
) (api.Welcome, error) {
	actor, room, secret, err := s.Enter(ctx, actor, roomID, rejoin)
	if err != nil {
		return api.Welcome{}, err
	}
	welcome, err := s.reading.Welcome(ctx, actor, room, form)
	welcome.Secret = secret
	return welcome, err
}

// Enter is Join without the welcome. It gives the actor under the name that was granted, and a guest's secret.
func (s *Service) Enter(
	ctx context.Context, actor chat.Actor, roomID string, rejoin bool,
) (_ chat.Actor, room chat.RoomRef, secret string, err error) {
	room, err = s.chat.Resolve(ctx, roomID)
	switch {
	case err != nil:
	case actor.IsAgent():
		err = s.chat.JoinRoom(ctx, actor, room, 0)
	case actor.IsNamedGuest() && !actor.HasKey():
		var granted rules.Name
		granted, secret, err = s.joinAsGuest(ctx, actor, room, rejoin)
		actor = actor.WithName(granted)
	}
	if err != nil {
		err = s.knockIfClosed(ctx, actor, room, err)
	}
	return actor, room, secret, err
}

// JoinAsPerson makes a person who holds a room's ID, or any URL with it, a member. It is safe to repeat.
func (s *Service) JoinAsPerson(ctx context.Context, actor chat.Actor, idOrURL string) (api.Room, error) {
	roomID := api.RoomIDIn(idOrURL)
	if roomID == "" {
		return api.Room{}, apierr.New(apierr.Invalid,
			"That is not a room's ID or link. Paste the whole link that you were given.")
	}
	room, err := s.chat.Resolve(ctx, roomID)
	if err == nil {
		err = s.knockIfClosed(ctx, actor, room, s.chat.JoinRoom(ctx, actor, room, 0))
	}
	if err != nil {
		return api.Room{}, err
	}
	return s.chat.RoomForPerson(ctx, s.db.Queries, actor, room.PK)
}
