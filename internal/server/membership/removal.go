package membership

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

func removalBy(person chat.Actor) string {
	if person.IsDelegated() {
		return chat.RemovedByToken
	}
	return chat.RemovedByPerson
}

// Leave takes an agent out of a room, or a person who does not own it, with their agents.
func (s *Service) Leave(ctx context.Context, actor chat.Actor, roomID string) error {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	return s.chat.Change(ctx, actor, room, func(q *db.Queries, a chat.Access) error {
		if err := a.RequireNotDirect(); err != nil {
			return err
		}
		if err := requireNotThroughTeam(ctx, q, a.Room, a.Member); err != nil {
			return err
		}
		if a.Rank() == api.RankOwner {
			return apierr.New(apierr.Forbidden, "The owner cannot leave a room. Hand it on, archive it or delete it.")
		}
		return removeMember(ctx, q, actor.ID(), chat.NotRemoved, room.PK)
	})
}

// TakeOut takes a person's agent out of a room, whose ID stays and no longer lets that agent in.
func (s *Service) TakeOut(ctx context.Context, owner, agent chat.Actor, roomID string) error {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	return s.chat.Change(ctx, agent.Unsealing(), room, func(q *db.Queries, a chat.Access) error {
		if err := a.RequireNotDirect(); err != nil {
			return err
		}
		if err := recordFromOutside(ctx, q, owner, "took out", agent, room.PK); err != nil {
			return err
		}
		return removeMember(ctx, q, agent.ID(), removalBy(owner), room.PK)
	})
}

// removeMember needs the rooms' locks. A person's agents, hooks and unused invitations go with them, and an agent's
// open approval requests.
func removeMember(ctx context.Context, q *db.Queries, id uuid.UUID, by string, rooms ...int64) error {
	return chat.RunSteps(q, []postgres.Step{
		func(q *db.Queries) error {
			return q.MemberRemove(ctx, db.MemberRemoveParams{RoomPKs: rooms, ID: id, RemovedBy: by})
		},
		func(q *db.Queries) error { return q.InvitationDeleteByInviter(ctx, rooms, id) },
		func(q *db.Queries) error { return q.HookDeleteByMaker(ctx, id, rooms) },
		func(q *db.Queries) error { return q.ApprovalWithdrawOfFormerMembers(ctx, rooms) },
		func(q *db.Queries) error { return live.Signal(ctx, q, live.MembershipTopic(id)) },
		func(q *db.Queries) error { return chat.ReviseMembers(ctx, q, rooms...) },
	})
}

// RemoveMember takes a member out, with a person's agents and unused invitations, and rotates the room's ID, in one
// step.
func (s *Service) RemoveMember(ctx context.Context, actor chat.Actor, roomID, idOrName string) (api.Room, error) {
	return s.reviseRoom(ctx, actor, roomID, func(q *db.Queries, a chat.Access) error {
		if err := cmp.Or(a.RequireNotDirect(), a.RequireManager("remove members")); err != nil {
			return err
		}
		member, err := FindMember(ctx, q, a.Room.PK, idOrName)
		if err != nil {
			return err
		}
		if err := requireMayRemove(a, actor, member); err != nil {
			return err
		}
		if err := requireNotThroughTeam(ctx, q, a.Room, member); err != nil {
			return err
		}
		if member.ID == nil {
			err = removeGuest(ctx, q, member)
		} else {
			err = removeMember(ctx, q, *member.ID, removalBy(actor), a.Room.PK)
		}
		if err != nil {
			return err
		}
		if err := a.RecordOn(ctx, q, "removed", member); err != nil {
			return err
		}
		return rotate(ctx, q, a.Room.PK)
	})
}

func requireMayRemove(a chat.Access, manager chat.Actor, member *db.Member) error {
	role, rank := api.Role(member.Role), api.Rank(member.Rank)
	if rank == api.RankOwner {
		return apierr.New(apierr.Forbidden, "Nobody can remove a room's owner.")
	}
	// A guest's pause goes with it, and a token could hand it the new ID.
	if role == api.RolePerson || (role == api.RoleGuest && member.Paused) {
		if err := chat.RequireNotDelegated(manager); err != nil {
			return err
		}
	}
	if rank == api.RankAdmin {
		return a.RequireOwner("remove an admin")
	}
	return nil
}

func removeGuest(ctx context.Context, q *db.Queries, guest *db.Member) error {
	if err := q.MemberRemoveGuest(ctx, guest.RoomPK, guest.NameKey); err != nil {
		return err
	}
	return q.ApprovalWithdrawOfFormerMembers(ctx, []int64{guest.RoomPK})
}

// Rotations lists the rooms that cutting an agent off would give a new ID.
func Rotations(ctx context.Context, q *db.Queries, agent chat.Actor) ([]api.Rotation, error) {
	known, err := q.AgentListKnownRooms(ctx, agent.Account(), agent.ID())
	rotations := make([]api.Rotation, len(known))
	for i, room := range known {
		rotations[i].Name = room.Name
		if room.OwnerIsMember {
			rotations[i].Guests = room.Guests
		}
	}
	return rotations, err
}

// CutOff takes an agent out of all its rooms, and rotates every ID that it could come back with as a guest.
func (s *Service) CutOff(ctx context.Context, q *db.Queries, owner, agent chat.Actor) error {
	known, err := q.AgentListKnownRooms(ctx, agent.Account(), agent.ID())
	if err != nil {
		return err
	}
	rotating := postgres.Map(known, func(room db.AgentListKnownRoomsRow) int64 { return room.PK })
	rooms, err := lockRoomsOf(ctx, q, agent.ID(), rotating...)
	if err != nil {
		return err
	}
	if err := removeMember(ctx, q, agent.ID(), removalBy(owner), rooms...); err != nil {
		return err
	}
	if err := rotate(ctx, q, rotating...); err != nil {
		return err
	}
	for _, room := range known {
		err := nameLostGuests(ctx, q, s.chat, owner, room.PK, room.Guests, "an agent that knew the old one was cut off")
		if err != nil {
			return err
		}
	}
	return recordFromOutside(ctx, q, owner, "rotated the room's ID by cutting off", agent, rotating...)
}

// nameLostGuests tells a room's owner whom to invite again, unless they changed its ID themselves and so were asked
// first. cause completes "because".
func nameLostGuests(
	ctx context.Context, q *db.Queries, core *chat.Service, changer chat.Actor, pk int64, guests []string, cause string,
) error {
	if len(guests) == 0 {
		return nil
	}
	room, err := q.RoomGet(ctx, pk)
	if err != nil || room.OwnerID == nil || room.Admission != api.AdmissionOpen || chat.ReadOnlyReason(&room) != "" {
		return err
	}
	ownerID, err := q.RoomGetOwner(ctx, pk)
	if err != nil || (ownerID == changer.ID() && !changer.IsDelegated()) {
		return err
	}
	owner, place := chat.Person(ownerID, ""), chat.RoomRef{PK: room.PK, ID: room.ID}
	a, err := chat.LockRoom(ctx, q, owner, place)
	if err != nil {
		return err
	}
	// Indented, the names are a block of code, and cannot be Markdown.
	text := "This room has a new ID, because " + cause + ". Invite these guests again:\n\n" +
		api.Indent(strings.Join(guests, "\n"), "    ")
	_, err = core.NewTx(q, owner, place, a).Post(ctx, chat.SpecialPost{
		Draft: chat.Draft{Content: text}, Details: api.Details{Kind: api.KindNotice}, System: true, ForOwner: true,
	})
	if _, refused := errors.AsType[*apierr.Error](err); refused {
		return nil // a removal must not fail because its notice did
	}
	return err
}

// undoRemoval lets an agent that was taken out of a locked room enter it again, if its owner may do that.
func undoRemoval(ctx context.Context, q *db.Queries, a chat.Access, owner, agent chat.Actor) error {
	removedBy, err := chat.RemoverOf(ctx, q, a.Room.PK, agent.ID())
	if err != nil || removedBy == chat.NotRemoved {
		return err
	}
	if removedBy == chat.RemovedByPerson && owner.IsDelegated() {
		return apierr.New(apierr.Forbidden,
			"A person took this agent out of the room, so only a person can put it back. Do that on the Agents page.")
	}
	if err := q.DepartureUndoRemoval(ctx, a.Room.PK, agent.ID()); err != nil {
		return err
	}
	return recordFromOutside(ctx, q, owner, "put back", agent, a.Room.PK)
}
