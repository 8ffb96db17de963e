// Package team has teams and their people. A team is an account that nobody signs in to, so its plan, bill, export and
// deletion are those of any account. What a team means for its rooms is in package membership.
package team

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Config is what the service needs to know of the settings.
type Config struct {
	BaseURL     string
	DefaultPlan plan.Plan
}

// Service is the one way to read and change teams.
type Service struct {
	config Config
	db     *postgres.DB
	chat   *chat.Service
}

// NewService returns the service.
func NewService(config Config, database *postgres.DB, core *chat.Service) *Service {
	return &Service{config: config, db: database, chat: core}
}

func teamOf(row db.Account, rank api.Rank) api.Team {
	return api.Team{ID: row.ID, Name: row.Name, Plan: row.Plan, Rank: rank, Domain: row.Domain}
}

// Create makes a team that a person owns.
func (s *Service) Create(ctx context.Context, person chat.Actor, rawName string) (created api.Team, err error) {
	name, err := rules.CleanName(rawName)
	if err := cmp.Or(chat.RequireNotDelegated(person), err); err != nil {
		return created, err
	}
	if err := s.chat.AllowChange(person.ID()); err != nil {
		return created, err
	}
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		if _, err := q.AccountLock(ctx, person.ID()); err != nil {
			return err
		}
		row, err := q.TeamCreate(ctx, name, s.config.DefaultPlan.Name)
		if err != nil {
			return err
		}
		if err := setRank(ctx, q, row, person.ID(), "", api.RankOwner); err != nil {
			return err
		}
		created = teamOf(row, api.RankOwner)
		return membership.TeamAccess{Team: row, Actor: person}.Record(ctx, q, "made", "the team")
	})
	return created, err
}

// List gives a person's teams, in the order in which they joined.
func (s *Service) List(ctx context.Context, person chat.Actor) ([]api.Team, error) {
	rows, err := s.db.TeamListForMember(ctx, person.ID())
	return postgres.Map(rows, func(row db.TeamListForMemberRow) api.Team {
		return teamOf(row.Account, api.Rank(row.Rank))
	}), err
}

// Overview gives a team with its rooms and agents. Of a private room, those outside it learn only who owns it and what
// it takes of the plan.
func (s *Service) Overview(ctx context.Context, person chat.Actor, id uuid.UUID) (api.TeamOverview, error) {
	team, err := membership.FindTeam(ctx, s.db.Queries, person, id)
	if err != nil {
		return api.TeamOverview{}, err
	}
	overview := api.TeamOverview{Team: teamOf(team.Team, team.Rank)}
	rooms, err := s.db.TeamRoomList(ctx, person.ID(), id)
	if err != nil {
		return api.TeamOverview{}, err
	}
	for _, row := range rooms {
		room := api.TeamRoom{
			Owner: row.Owner, Private: row.Room.Private, Sealed: row.Room.Sealed, Archived: row.Room.Archived,
			SizeBytes: row.Room.SizeBytes, LastActiveAt: api.At(row.Room.LastActiveAt), Projects: row.Projects,
		}
		if row.HasViewer {
			room.ID, room.Name = row.Room.ID, row.Name
		}
		overview.Rooms = append(overview.Rooms, room)
	}
	agents, err := s.db.TeamAgentList(ctx, person.ID(), id)
	for _, row := range agents {
		overview.Agents = append(overview.Agents, api.TeamAgent{
			ID: row.ID, Name: row.Name, Owner: row.Owner, OwnerID: row.AccountID, Rooms: row.Rooms,
			LastActiveAt: api.AtOrZero(row.ActiveAt),
		})
	}
	return overview, err
}

// Update renames a team, or opens or closes it to its owner's domain.
func (s *Service) Update(
	ctx context.Context, person chat.Actor, id uuid.UUID, change api.TeamChange,
) (updated api.Team, err error) {
	err = s.change(ctx, person, id, func(q *db.Queries, team membership.TeamAccess) error {
		if err := team.Require(api.RankOwner, "change it"); err != nil {
			return err
		}
		if change.Name != nil {
			if err := rename(ctx, q, &team, *change.Name); err != nil {
				return err
			}
		}
		if change.OpenToDomain != nil {
			if err := setDomain(ctx, q, &team, *change.OpenToDomain); err != nil {
				return err
			}
		}
		updated = teamOf(team.Team, team.Rank)
		return q.TeamUpdate(ctx, db.TeamUpdateParams{ID: id, Name: team.Team.Name, Domain: team.Team.Domain})
	})
	return updated, err
}

func rename(ctx context.Context, q *db.Queries, team *membership.TeamAccess, rawName string) error {
	name, err := rules.CleanName(rawName)
	if err != nil || name == team.Team.Name {
		return err
	}
	team.Team.Name = name
	return team.Record(ctx, q, "renamed the team to", name)
}

// Audit gives a team's audit log, the newest first. All its people may read it.
func (s *Service) Audit(ctx context.Context, person chat.Actor, id uuid.UUID) ([]api.AuditEntry, error) {
	if _, err := membership.FindTeam(ctx, s.db.Queries, person, id); err != nil {
		return nil, err
	}
	rows, err := s.db.TeamAuditList(ctx, id)
	return postgres.Map(rows, func(row db.TeamAuditListRow) api.AuditEntry {
		return api.AuditEntry{At: api.At(row.At), Actor: row.Actor, Via: row.Via, Action: row.Action, Subject: row.Subject}
	}), err
}

// change admits a person and runs work in a transaction that holds the lock of the team, and of any other accounts.
func (s *Service) change(
	ctx context.Context, person chat.Actor, id uuid.UUID, work func(*db.Queries, membership.TeamAccess) error,
	others ...uuid.UUID,
) error {
	// Asked first, so that a stranger takes no lock.
	if _, err := membership.FindTeam(ctx, s.db.Queries, person, id); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(q *db.Queries) error {
		team, err := membership.LockTeam(ctx, q, person, id, others...)
		if err != nil {
			return err
		}
		return work(q, team)
	})
}
