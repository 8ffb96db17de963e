package team

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// A domain only offers a team. If it put people in by itself, any colleague could make a team that takes their editor
// sessions.

func setDomain(ctx context.Context, q *db.Queries, team *membership.TeamAccess, open bool) error {
	owner, err := q.AccountGet(ctx, team.Actor.ID())
	switch {
	case err != nil:
		return err
	case open && owner.Domain == "":
		return apierr.New(apierr.Forbidden, "Only an account that Google Workspace manages can open a team to its domain. "+
			"If yours is one, sign in with Google again. Otherwise, invite people with links.")
	case open && owner.Domain != team.Team.Domain:
		team.Team.Domain = owner.Domain
		return team.Record(ctx, q, "opened the team to", owner.Domain)
	case !open && team.Team.Domain != "":
		closed := team.Team.Domain
		team.Team.Domain = ""
		return team.Record(ctx, q, "closed the team to", closed)
	}
	return nil
}

// Joinable gives the teams that are open to a person's domain, other than those that they are in or were removed from.
func (s *Service) Joinable(ctx context.Context, person chat.Actor) ([]api.Team, error) {
	rows, err := s.db.TeamListJoinable(ctx, person.ID())
	return postgres.Map(rows, func(row db.Account) api.Team { return teamOf(row, "") }), err
}

// Join makes a person a member of a joinable team. It is safe to repeat.
func (s *Service) Join(ctx context.Context, person chat.Actor, id uuid.UUID) (joined api.Team, err error) {
	if err := chat.RequireNotDelegated(person); err != nil {
		return joined, err
	}
	if err := s.chat.AllowChange(person.ID()); err != nil {
		return joined, err
	}
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		team, err := membership.LockTeam(ctx, q, person, id)
		if !errors.Is(err, membership.ErrNoTeam) {
			joined = teamOf(team.Team, team.Rank)
			return err
		}
		rows, err := q.TeamListJoinable(ctx, person.ID())
		at := slices.IndexFunc(rows, func(row db.Account) bool { return row.ID == id })
		if at < 0 {
			return cmp.Or(err, error(membership.ErrNoTeam))
		}
		team.Team, joined = rows[at], teamOf(rows[at], api.RankMember)
		if err := setRank(ctx, q, team.Team, person.ID(), "", api.RankMember); err != nil {
			return err
		}
		return team.Record(ctx, q, "joined by the domain", team.Team.Domain)
	})
	return joined, err
}
