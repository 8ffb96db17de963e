package membership

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// A team's people are ordinary members of its open rooms, so that reading, posting and oversight need to know nothing
// of teams. The functions here keep that true. Their callers hold the team's lock.

// lockTeamRooms gives the keys of all a team's rooms, and of those that are open.
func lockTeamRooms(ctx context.Context, q *db.Queries, team uuid.UUID) (all, open []int64, err error) {
	rooms, err := q.RoomLockOwned(ctx, team)
	for _, room := range rooms {
		all = append(all, room.PK)
		if !room.Private {
			open = append(open, room.PK)
		}
	}
	return all, open, err
}

// admitTeam puts each of a team's people into some of its open rooms, with at least their rank in the team.
func admitTeam(ctx context.Context, q *db.Queries, team uuid.UUID, rooms ...int64) error {
	if err := addByOwnNames(ctx, q, team, rooms); err != nil {
		return err
	}
	// Those who are still missing find their names taken.
	absent, err := q.TeamRoomListAbsent(ctx, rooms)
	if err != nil {
		return err
	}
	for _, row := range absent {
		err := chat.AddMember(ctx, q, chat.Person(row.AccountID, row.Name), row.PK, api.Rank(row.Rank), row.LastCursor)
		if err != nil {
			return err
		}
	}
	if err := q.TeamRoomRaiseRanks(ctx, team, rooms); err != nil {
		return err
	}
	return chat.ReviseMembers(ctx, q, rooms...)
}

// addByOwnNames does most of admitTeam's work in one statement, since the rooms stay locked meanwhile.
func addByOwnNames(ctx context.Context, q *db.Queries, team uuid.UUID, rooms []int64) error {
	people, err := q.TeamMemberList(ctx, team)
	if err != nil {
		return err
	}
	params := db.TeamRoomAddPeopleParams{RoomPKs: rooms}
	for _, person := range people {
		if name := rules.NameOf(person.Name); name.Key != rules.ProductName {
			params.AccountIDs, params.Ranks = append(params.AccountIDs, person.ID), append(params.Ranks, person.Rank)
			params.Names, params.NameKeys = append(params.Names, name.Text), append(params.NameKeys, name.Key)
		}
	}
	added, err := q.TeamRoomAddPeople(ctx, params)
	if err != nil {
		return err
	}
	return live.Signal(ctx, q, live.Topics(live.MembershipTopic, added)...)
}

// ApplyTeamRank carries a person's new rank in a team into its open rooms. before is empty for a newcomer.
func ApplyTeamRank(ctx context.Context, q *db.Queries, team, person uuid.UUID, before, after api.Rank) error {
	_, open, err := lockTeamRooms(ctx, q, team)
	if err != nil {
		return err
	}
	if !after.AtLeast(before) {
		lowered, err := q.TeamRoomLowerRank(ctx, db.TeamRoomLowerRankParams{
			RoomPKs: open, AccountID: person, OldRank: string(before), NewRank: string(after),
		})
		if err != nil {
			return err
		}
		if err := q.InvitationDeleteByInviter(ctx, lowered, person); err != nil {
			return err
		}
	}
	return admitTeam(ctx, q, team, open...)
}

// TeamRotations lists the rooms that removing a person from a team would give a new ID.
func TeamRotations(ctx context.Context, q *db.Queries, team TeamAccess, person uuid.UUID) ([]api.Rotation, error) {
	known, err := knownTeamRooms(ctx, q, team, person)
	rotations := make([]api.Rotation, len(known))
	for i, room := range known {
		if room.HasViewer {
			rotations[i] = api.Rotation{Name: room.Name, Guests: room.Guests, Outsiders: room.Outsiders}
		}
	}
	return rotations, err
}

func knownTeamRooms(
	ctx context.Context, q *db.Queries, team TeamAccess, person uuid.UUID,
) ([]db.TeamRoomListKnownRow, error) {
	return q.TeamRoomListKnown(ctx,
		db.TeamRoomListKnownParams{TeamID: team.Team.ID, ViewerID: team.Actor.ID(), AccountID: person})
}

// ExpelFromTeamRooms takes somebody who is no longer in a team out of all its rooms, with their agents, hooks and
// invitations, and changes each ID that they knew. heir gets any private room that would have nobody of the team left.
func ExpelFromTeamRooms(
	ctx context.Context, q *db.Queries, core *chat.Service, team TeamAccess, person, heir chat.Actor,
) error {
	all, _, err := lockTeamRooms(ctx, q, team.Team.ID)
	if err != nil {
		return err
	}
	known, err := knownTeamRooms(ctx, q, team, person.ID())
	if err != nil {
		return err
	}
	if err := q.KnockDeleteOfAccount(ctx, all, person.ID()); err != nil {
		return err
	}
	if err := removeMember(ctx, q, person.ID(), chat.RemovedByPerson, all...); err != nil {
		return err
	}
	rotating := postgres.Map(known, func(room db.TeamRoomListKnownRow) int64 { return room.PK })
	if err := rotate(ctx, q, rotating...); err != nil {
		return err
	}
	for _, room := range known {
		if room.Private {
			if err := keepOwned(ctx, q, team.Team.ID, room.PK, heir); err != nil {
				return err
			}
		}
		err := nameLostGuests(ctx, q, core, team.Actor, room.PK, room.Guests, "somebody who knew the old one left the team")
		if err != nil {
			return err
		}
	}
	return recordFromOutside(ctx, q, team.Actor, "rotated the room's ID by removing from the team", person, rotating...)
}

// keepOwned sees to it that one of a team's people owns its private room.
func keepOwned(ctx context.Context, q *db.Queries, team uuid.UUID, room int64, heir chat.Actor) error {
	people, err := q.TeamRoomListPeople(ctx, room, team)
	if err != nil {
		return err
	}
	if len(people) == 0 {
		return chat.AddMember(ctx, q, heir, room, api.RankOwner, 0)
	}
	return q.MemberSetOwner(ctx, people[0], room)
}

// closeToTeam takes a team's people out of a room that was open to them, and changes its ID. Those who stay are the
// person who acts, and owner, who becomes its only owner.
func closeToTeam(
	ctx context.Context, q *db.Queries, core *chat.Service, actor chat.Actor, room *db.Room, owner uuid.UUID,
) error {
	people, err := q.TeamRoomListPeople(ctx, room.PK, *room.OwnerID)
	if err != nil {
		return err
	}
	for _, person := range people {
		if person == owner || person == actor.ID() {
			continue
		}
		if err := removeMember(ctx, q, person, chat.RemovedByPerson, room.PK); err != nil {
			return err
		}
	}
	if err := q.MemberSetOwner(ctx, owner, room.PK); err != nil {
		return err
	}
	if err := q.InvitationDeleteOutranked(ctx, room.PK); err != nil {
		return err
	}
	guests, err := q.GuestListByRoomID(ctx, room.PK)
	if err != nil {
		return err
	}
	if err := rotate(ctx, q, room.PK); err != nil {
		return err
	}
	return nameLostGuests(ctx, q, core, actor, room.PK, guests, "it is no longer open to its team")
}
