package membership

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

// SetPurpose lets an agent change a room's purpose where its owner could.
func (s *Service) SetPurpose(
	ctx context.Context, actor chat.Actor, roomID string, purpose *string,
) (brief api.RoomBrief, err error) {
	if purpose == nil {
		return brief, apierr.New(apierr.Invalid, `Give the new text as "purpose".`)
	}
	err = s.chat.WithinGate(ctx, actor, roomID, func(tx *chat.Tx) error {
		owners, err := tx.Q.MemberListByID(ctx, []int64{tx.RoomPK}, []uuid.UUID{actor.Account()})
		if err != nil {
			return err
		}
		if err := tx.Access.RequireNotDirect(); err != nil {
			return err
		}
		if len(owners) == 0 || !api.Rank(owners[0].Rank).Manages() {
			return apierr.New(apierr.Forbidden,
				"Only the room's owner and admins, and their agents, can set its purpose. Ask one of them.")
		}
		if err := setTexts(ctx, tx.Q, tx.Access, api.RoomTexts{Purpose: purpose}); err != nil {
			return err
		}
		return chat.FindBrief(ctx, chat.RoomRef{PK: tx.RoomPK, ID: tx.Access.Room.ID, Sealed: tx.Sealed}, &brief)(tx.Q)
	})
	return brief, err
}

// CreateRoomAsAgent makes a room for an agent's owner, with both of them in it.
func (s *Service) CreateRoomAsAgent(ctx context.Context, actor chat.Actor, texts api.RoomTexts) (api.RoomBrief, error) {
	if texts.Sealed {
		return api.RoomBrief{}, apierr.New(apierr.Forbidden, "Only a person can make a sealed room. Ask your owner to.")
	}
	if err := chat.PassGateForNewRoom(ctx, s.db.Queries, actor, uuid.Nil); err != nil {
		return api.RoomBrief{}, s.chat.ExplainUnread(ctx, actor, err)
	}
	room, err := s.CreateRoom(ctx, actor, api.NewRoom{RoomTexts: texts})
	return room.Brief(), err
}

// PlaceAgent puts a person's agent into rooms that the person is in.
// The last messages count as unread, so that the agent finds the task that was written for it.
func (s *Service) PlaceAgent(ctx context.Context, q *db.Queries, owner, agent chat.Actor, idsOrURLs []string) error {
	rooms := make([]chat.RoomRef, len(idsOrURLs))
	for i, text := range idsOrURLs {
		id, err := uuid.Parse(api.RoomIDIn(text))
		if err != nil {
			return chat.ErrNoRoom
		}
		if rooms[i], err = s.chat.ResolveWith(ctx, q, id); err != nil {
			return err
		}
	}
	slices.SortFunc(rooms, func(a, b chat.RoomRef) int { return cmp.Compare(a.PK, b.PK) })
	for _, room := range slices.CompactFunc(rooms, func(a, b chat.RoomRef) bool { return a.PK == b.PK }) {
		a, err := chat.LockRoom(ctx, q, owner, room)
		if err == nil {
			err = a.RequireNotDirect()
		}
		if err != nil {
			return err
		}
		if err := undoRemoval(ctx, q, a, owner, agent); err != nil {
			return err
		}
		room.ID = a.Room.ID
		if _, err := s.chat.LockOrJoin(ctx, q, agent.Unsealing(), room, chat.HistoryMessages); err != nil {
			return err
		}
	}
	return nil
}

// Readmit makes an agent's open waits and streams show their key again, before they get another message.
func Readmit(ctx context.Context, q *db.Queries, agent chat.Actor) error {
	rooms, err := lockRoomsOf(ctx, q, agent.ID())
	if err != nil {
		return err
	}
	if err := chat.Revise(ctx, q, rooms...); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.MembershipTopic(agent.ID()))
}

// ShowProfile tells the rooms of an agent that its profile has changed.
func ShowProfile(ctx context.Context, q *db.Queries, agent chat.Actor) error {
	rooms, err := chat.RoomPKsOf(ctx, q, agent.ID())
	if err != nil {
		return err
	}
	return live.Signal(ctx, q, live.Topics(live.PresenceTopic, rooms)...)
}

// recordFromOutside is for what a person does to their agent or a teammate, in rooms that they may not be in.
func recordFromOutside(
	ctx context.Context, q *db.Queries, person chat.Actor, action string, subject chat.Actor, rooms ...int64,
) error {
	return q.AuditRecord(ctx, db.AuditRecordParams{
		RoomPKs: rooms, ActorID: person.ID(), Actor: person.Name().Text, Via: person.TokenName(), Action: action,
		SubjectID: new(subject.ID()), Subject: subject.Name().Text,
	})
}
