package team

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// requireMayRemove lets anybody leave, admins remove members, and owners remove anybody.
func requireMayRemove(team membership.TeamAccess, person api.TeamMember) error {
	switch {
	case person.ID == team.Actor.ID():
		return chat.RequireNotDelegated(team.Actor)
	case person.Rank.Manages():
		return team.Require(api.RankOwner, "remove an admin or an owner")
	}
	return team.Require(api.RankAdmin, "remove people")
}

// PreviewRemoval lists the rooms that Remove would give a new ID.
func (s *Service) PreviewRemoval(ctx context.Context, actor chat.Actor, id, account uuid.UUID) ([]api.Rotation, error) {
	team, err := membership.FindTeam(ctx, s.db.Queries, actor, id)
	if err != nil {
		return nil, err
	}
	person, _, err := findPerson(ctx, s.db.Queries, id, account)
	if err := cmp.Or(err, requireMayRemove(team, person)); err != nil {
		return nil, err
	}
	return membership.TeamRotations(ctx, s.db.Queries, team, account)
}

// Remove takes a person out of a team and all its rooms, in one transaction. The rooms stay with the team.
func (s *Service) Remove(ctx context.Context, actor chat.Actor, id, account uuid.UUID) error {
	// An admin who closes the page must not be left wondering whether it happened.
	ctx, cancel := postgres.ForBulkWork(context.WithoutCancel(ctx))
	defer cancel()
	return s.change(ctx, actor, id, func(q *db.Queries, team membership.TeamAccess) error {
		return s.remove(ctx, q, team, account)
	}, account)
}

func (s *Service) remove(ctx context.Context, q *db.Queries, team membership.TeamAccess, account uuid.UUID) error {
	person, otherOwner, err := findPerson(ctx, q, team.Team.ID, account)
	if err := cmp.Or(err, requireMayRemove(team, person)); err != nil {
		return err
	}
	if otherOwner == nil {
		return errLastOwner(team.Team)
	}
	leaves := account == team.Actor.ID()
	if leaves {
		err = team.Record(ctx, q, "left", "the team")
	} else {
		err = team.RecordOn(ctx, q, "removed", account)
	}
	if err != nil {
		return err
	}
	err = q.TeamMemberDelete(ctx, db.TeamMemberDeleteParams{TeamID: team.Team.ID, AccountID: account, Removed: !leaves})
	if err != nil {
		return err
	}
	return membership.ExpelFromTeamRooms(ctx, q, s.chat, team, chat.Person(account, person.Name),
		chat.Person(otherOwner.ID, otherOwner.Name))
}

// RequireMayLeaveAll refuses somebody who is a team's only owner.
func (s *Service) RequireMayLeaveAll(ctx context.Context, person chat.Actor) error {
	teams, err := s.db.TeamListForMember(ctx, person.ID())
	if err != nil {
		return err
	}
	for _, team := range teams {
		_, otherOwner, err := findPerson(ctx, s.db.Queries, team.Account.ID, person.ID())
		if err != nil || otherOwner == nil {
			return cmp.Or(err, errLastOwner(team.Account))
		}
	}
	return nil
}

// LeaveAll takes a person whose account is about to be deleted out of all their teams, in the caller's transaction.
func (s *Service) LeaveAll(ctx context.Context, q *db.Queries, person chat.Actor) error {
	if _, err := q.AccountLock(ctx, person.ID()); err != nil {
		return err
	}
	teams, err := q.TeamListForMember(ctx, person.ID())
	if err != nil || len(teams) == 0 {
		return err
	}
	ids := postgres.Map(teams, func(row db.TeamListForMemberRow) uuid.UUID { return row.Account.ID })
	if err := q.AccountLockAll(ctx, ids, 0); err != nil {
		return err
	}
	// Locking one team's rooms after another's could deadlock.
	if err := membership.LockForDeletion(ctx, q, person.ID(), ids); err != nil {
		return err
	}
	for _, id := range ids {
		team, err := membership.FindTeam(ctx, q, person, id)
		if err == nil {
			err = s.remove(ctx, q, team, person.ID())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
