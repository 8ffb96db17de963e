package membership

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errPrivateNeedsTeam = apierr.New(apierr.Invalid,
	`Only a team's room can be private, since any other has only those whom you invite. `+
		`Give "team", or leave "private" out.`)

// move applies the part of a change that says which team has a locked room, and whether it is open to that team.
func (s *Service) move(
	ctx context.Context, q *db.Queries, actor chat.Actor, a chat.Access, change api.RoomChange,
) error {
	if !change.Team.Given && change.Private == nil {
		return nil
	}
	from, err := teamOf(ctx, q, actor, a.Room)
	if err := cmp.Or(a.RequireOwner("move it or make it private"), chat.RequireNotDelegated(actor), err); err != nil {
		return err
	}
	to, err := destination(ctx, q, actor, from, change.Team)
	if err != nil {
		return err
	}
	after := *a.Room
	after.OwnerID, after.Private = new(actor.ID()), *cmp.Or(change.Private, new(to != nil && a.Room.Private))
	if to != nil {
		after.OwnerID = &to.Team.ID
	}
	moves := *after.OwnerID != *a.Room.OwnerID
	switch {
	case to == nil && after.Private:
		return errPrivateNeedsTeam
	case !moves && after.Private == a.Room.Private:
		return nil
	}
	if from != nil {
		if err := s.withdrawFromTeam(ctx, q, *from, a.Room, moves); err != nil {
			return err
		}
	}
	if moves {
		err = s.transfer(ctx, q, a.Room, &after)
	} else {
		err = q.RoomSetOwner(ctx, db.RoomSetOwnerParams{PK: after.PK, OwnerID: *after.OwnerID, Private: after.Private})
	}
	if err != nil {
		return err
	}
	if to != nil && !after.Private {
		if err := openToTeam(ctx, q, *to, after.PK); err != nil {
			return err
		}
	}
	return recordMove(ctx, q, actor, a, &after, to)
}

// destination is the team that a room is to have, or nil for none.
func destination(
	ctx context.Context, q *db.Queries, actor chat.Actor, from *TeamAccess, choice api.TeamChoice,
) (*TeamAccess, error) {
	switch {
	case !choice.Given:
		return from, nil
	case choice.ID == nil:
		return nil, nil
	case *choice.ID == "":
		// It may be a variable that was never set, and taking a room out puts the whole team out of it.
		return nil, apierr.New(apierr.Invalid, `"team" is empty. Give a team's ID, or null for your own account.`)
	}
	to, err := FindTeam(ctx, q, actor, ParseTeamID(*choice.ID))
	return &to, err
}

// withdrawFromTeam ends what a team's people have of a room that is to be private or, if it moves, no longer theirs.
func (s *Service) withdrawFromTeam(
	ctx context.Context, q *db.Queries, team TeamAccess, room *db.Room, moves bool,
) error {
	owner, err := q.RoomGetOwner(ctx, room.PK)
	if moves {
		// Otherwise anybody could take the rooms that they made with them.
		owner, err = team.Actor.ID(), cmp.Or(team.Require(api.RankOwner, "take a room out of the team"), err)
	}
	if err != nil || room.Private {
		return err
	}
	if err := q.ProjectRoomDelete(ctx, room.PK, &team.Team.ID); err != nil {
		return err
	}
	return closeToTeam(ctx, q, s.chat, team.Actor, room, owner)
}

// openToTeam lets a team into a room, where its editor sessions then meet if the actor's own did.
func openToTeam(ctx context.Context, q *db.Queries, team TeamAccess, room int64) error {
	err := q.ProjectRoomShare(ctx,
		db.ProjectRoomShareParams{TeamID: team.Team.ID, AccountID: team.Actor.ID(), RoomPK: room})
	if err != nil {
		return err
	}
	return admitTeam(ctx, q, team.Team.ID, room)
}

func recordMove(
	ctx context.Context, q *db.Queries, actor chat.Actor, a chat.Access, after *db.Room, to *TeamAccess,
) error {
	if *after.OwnerID == *a.Room.OwnerID {
		action, named := "made private", a.Room
		if !after.Private {
			action, named = "opened to the team", after
		}
		if err := recordForTeam(ctx, q, actor, named, action); err != nil {
			return err
		}
		return a.Record(ctx, q, action, "the room")
	}
	if err := recordForTeam(ctx, q, actor, a.Room, "moved out"); err != nil {
		return err
	}
	if err := recordForTeam(ctx, q, actor, after, "moved in"); err != nil {
		return err
	}
	if to == nil {
		return a.Record(ctx, q, "moved the room to", "their own account")
	}
	return a.Record(ctx, q, "moved the room to", "the team "+to.Team.Name)
}

// handOn makes another person the owner of a locked room. Unless a team has the room, it then counts against their
// plan.
func (s *Service) handOn(ctx context.Context, q *db.Queries, actor chat.Actor, a chat.Access, heir *db.Member) error {
	team, err := teamOf(ctx, q, actor, a.Room)
	if err != nil {
		return err
	}
	if err := q.MemberSetOwner(ctx, *heir.ID, a.Room.PK); err != nil {
		return err
	}
	if team != nil {
		err = handOnInTeam(ctx, q, team.Team.ID, a.Room, *heir.ID)
	} else {
		after := *a.Room
		after.OwnerID = heir.ID
		err = s.transfer(ctx, q, a.Room, &after)
	}
	// The refusal is worded for the account's holder, and names their plan.
	if _, refused := errors.AsType[*apierr.Error](err); refused && team == nil {
		return apierr.New(apierr.RoomLimit, "%s cannot own this room: their plan has no space for it, or their account "+
			"was made by an invitation. Ask them to make space, or move the room to a team.", heir.Name)
	}
	if err != nil {
		return err
	}
	if err := q.InvitationDeleteOutranked(ctx, a.Room.PK); err != nil {
		return err
	}
	if err := a.RecordOn(ctx, q, "handed the room on to", heir); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.PresenceTopic(a.Room.PK))
}

func handOnInTeam(ctx context.Context, q *db.Queries, team uuid.UUID, room *db.Room, heir uuid.UUID) error {
	_, err := FindTeam(ctx, q, chat.Person(heir, ""), team)
	if errors.Is(err, ErrNoTeam) {
		return apierr.New(apierr.Invalid, "A team's room can be handed on only to one of the team's people.")
	}
	if err != nil || room.Private {
		return err
	}
	return q.TeamRoomRaiseRanks(ctx, team, []int64{room.PK})
}

// transfer makes a room count against another account. It is checked like making a room there, and is refused if it
// would turn read-only or use up an allowance that the account's other rooms need.
func (s *Service) transfer(ctx context.Context, q *db.Queries, before, after *db.Room) error {
	to := *after.OwnerID
	limits, err := lockPlanForRoom(ctx, q, to, after.PK)
	if err != nil {
		return err
	}
	// Past its footprint, the account would lose the oldest messages of its other rooms.
	if limits.FootprintBytes > 0 && after.SizeBytes <= limits.RoomBytes {
		if err := s.chat.RequireSpaceForRoom(ctx, q, to, after.PK); err != nil {
			return err
		}
	}
	had, err := q.AllowanceGetUsage(ctx, to)
	if err != nil {
		return err
	}
	if err := q.RoomSetOwner(ctx, db.RoomSetOwnerParams{PK: after.PK, OwnerID: to, Private: after.Private}); err != nil {
		return err
	}
	has, err := q.AllowanceGetUsage(ctx, to)
	if err != nil {
		return err
	}
	outgrows := func(had, has, most int64) bool { return most > 0 && has > max(had, most) }
	if outgrows(0, after.SizeBytes, limits.RoomBytes) || outgrows(had.FileBytes, has.FileBytes, limits.FileBytes) ||
		outgrows(had.KeptBytes, has.KeptBytes, limits.KeptBytes()) {
		return apierr.OverPlan(to, apierr.LimitReached,
			"The room was not moved: its messages, files or workspace would not "+
				"fit the %s plan there. Delete some, or move that account or team to a larger plan first.", limits.Title)
	}
	if err := SettleRooms(ctx, q, to); err != nil {
		return err
	}
	return SettleRooms(ctx, q, *before.OwnerID)
}
