package team

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errNoTeammate = apierr.New(apierr.NotFound, "The team has no such person. They may have left.")

func listPeople(ctx context.Context, q *db.Queries, team uuid.UUID) ([]api.TeamMember, error) {
	rows, err := q.TeamMemberList(ctx, team)
	return postgres.Map(rows, func(row db.TeamMemberListRow) api.TeamMember {
		return api.TeamMember{
			ID: row.ID, Name: row.Name, Email: row.Email, SigninName: api.Value(row.SigninName),
			Rank: api.Rank(row.Rank), JoinedAt: api.At(row.JoinedAt),
		}
	}), err
}

// findPerson gives one of a team's people, and the first of its owners besides them, if there is one.
func findPerson(
	ctx context.Context, q *db.Queries, team, id uuid.UUID,
) (person api.TeamMember, otherOwner *api.TeamMember, err error) {
	all, err := listPeople(ctx, q, team)
	for _, candidate := range all {
		if candidate.ID == id {
			person = candidate
		} else if candidate.Rank == api.RankOwner && otherOwner == nil {
			otherOwner = &candidate
		}
	}
	if err == nil && person.Rank == "" {
		err = errNoTeammate
	}
	return person, otherOwner, err
}

func errLastOwner(team db.Account) error {
	return apierr.New(apierr.Conflict,
		"You are the only owner of the team %q. First make somebody else an owner, or delete the team.", team.Name)
}

// Members lists a team's people, in the order in which they joined.
func (s *Service) Members(ctx context.Context, person chat.Actor, id uuid.UUID) ([]api.TeamMember, error) {
	if _, err := membership.FindTeam(ctx, s.db.Queries, person, id); err != nil {
		return nil, err
	}
	return listPeople(ctx, s.db.Queries, id)
}

// SetRank changes a person's rank in a team. Only its owners may.
func (s *Service) SetRank(
	ctx context.Context, actor chat.Actor, id, account uuid.UUID, rank api.Rank,
) (changed api.TeamMember, err error) {
	err = s.change(ctx, actor, id, func(q *db.Queries, team membership.TeamAccess) error {
		if err := team.Require(api.RankOwner, "change ranks"); err != nil {
			return err
		}
		person, otherOwner, err := findPerson(ctx, q, id, account)
		changed, changed.Rank = person, rank
		switch {
		case err != nil || rank == person.Rank:
			return err
		case !rank.AtLeast(api.RankMember):
			return apierr.New(apierr.Invalid, `Give "rank" as owner, admin or member.`)
		case otherOwner == nil:
			return errLastOwner(team.Team)
		}
		if err := setRank(ctx, q, team.Team, account, person.Rank, rank); err != nil {
			return err
		}
		return team.RecordOn(ctx, q, "gave the rank "+string(rank)+" to", account)
	}, account)
	return changed, err
}

// setRank adds a person to a locked team, or changes their rank. before is empty for a newcomer. To make somebody an
// owner, the caller also holds their account's lock.
func setRank(ctx context.Context, q *db.Queries, team db.Account, person uuid.UUID, before, after api.Rank) error {
	if before == "" {
		if all, err := listPeople(ctx, q, team.ID); err != nil {
			return err
		} else if len(all) >= api.MaxTeamPeople {
			return apierr.New(apierr.LimitReached,
				"A team can have %d people, and %q has. Ask its admins to remove somebody.", api.MaxTeamPeople, team.Name)
		}
	}
	if after == api.RankOwner && unpaid(team) {
		if err := requireMayOwnUnpaid(ctx, q, person); err != nil {
			return err
		}
	}
	// A link must not give more than its maker could give now.
	if !after.AtLeast(before) {
		if err := q.TeamInvitationDeleteByInviter(ctx, team.ID, person); err != nil {
			return err
		}
	}
	err := q.TeamMemberSave(ctx, db.TeamMemberSaveParams{TeamID: team.ID, AccountID: person, Rank: string(after)})
	if err != nil {
		return err
	}
	if err := live.Signal(ctx, q, live.MembershipTopic(person)); err != nil {
		return err
	}
	return membership.ApplyTeamRank(ctx, q, team.ID, person, before, after)
}

func unpaid(team db.Account) bool { return team.PaidPlan == nil && team.GrantedPlan == nil }

// requireMayOwnUnpaid keeps teams from being a way to any number of free plans.
func requireMayOwnUnpaid(ctx context.Context, q *db.Queries, id uuid.UUID) error {
	person, err := q.AccountGet(ctx, id)
	if err != nil {
		return err
	}
	if person.SigninName != nil {
		return apierr.New(apierr.Forbidden, "An invitation made the account of %s, so it cannot own an unpaid team. "+
			"To change that, its holder links a Google account on the account page.", person.Name)
	}
	teams, err := q.TeamListForMember(ctx, id)
	if slices.ContainsFunc(teams, func(row db.TeamListForMemberRow) bool {
		return api.Rank(row.Rank) == api.RankOwner && unpaid(row.Account)
	}) {
		return apierr.New(apierr.LimitReached, "A person can own one unpaid team, and %s owns one already. "+
			"One of the two needs a plan that is bought, or granted by the server's operator.", person.Name)
	}
	return err
}
