package agent

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/reading"
)

const maxAgents = 1000

var errNoAgent = apierr.New(apierr.NotFound, "You have no such agent. It may have been cut off.")

// Create makes an agent for a person, and puts it in some of their rooms.
func (s *Service) Create(
	ctx context.Context, person account.Account, name string, rooms []string,
) (api.JoinCard, error) {
	name, err := rules.CleanName(name)
	if err != nil {
		return api.JoinCard{}, err
	}
	if err := s.chat.AllowChange(person.ID); err != nil {
		return api.JoinCard{}, err
	}
	key := token.AgentPrefix + token.New()
	var row db.Agent
	err = account.WithLock(ctx, s.db, person.ID, func(q *db.Queries) error {
		if row, err = s.create(ctx, q, person, name, key); err != nil {
			return err
		}
		return s.membership.PlaceAgent(ctx, q, person.Actor(), chat.Agent(row), rooms)
	})
	return s.card(row, key), err
}

// requirePlace needs the account's lock.
func (s *Service) requirePlace(ctx context.Context, q *db.Queries, owner uuid.UUID) error {
	held, err := q.AgentCount(ctx, owner)
	if err != nil {
		return err
	}
	if held >= maxAgents {
		return apierr.New(apierr.Forbidden, "An account can have %d agents. Cut one off first.", maxAgents)
	}
	return s.RequireSpace(ctx, q, owner, 0)
}

// RequireSpace refuses about so many more bytes for an account's agents, if its plan has no space for them.
func (s *Service) RequireSpace(ctx context.Context, q *db.Queries, owner uuid.UUID, bytes int) error {
	return s.chat.RequireSpace(ctx, q, owner, bytes)
}

// WithOwned runs work on one of an account's agents, holding the account's lock and then the agent's.
func (s *Service) WithOwned(ctx context.Context, owner, id uuid.UUID, work func(*db.Queries, db.Agent) error) error {
	s.chat.MakeSpace(ctx, owner)
	return account.WithLock(ctx, s.db, owner, func(q *db.Queries) error {
		row, err := q.AgentLock(ctx, id, owner)
		if err != nil {
			return postgres.NoRowsAs(err, errNoAgent)
		}
		return work(q, row)
	})
}

// WithCaller is WithOwned for the agent itself, unless its key has been replaced since it showed it.
func (s *Service) WithCaller(ctx context.Context, caller Caller, work func(*db.Queries, db.Agent) error) error {
	return s.WithOwned(ctx, caller.OwnerID(), caller.ID(), func(q *db.Queries, row db.Agent) error {
		if err := chat.CheckKey(ctx, caller.Actor())(q); err != nil {
			return err
		}
		return work(q, row)
	})
}

// FindOwned gives one of an account's agents. It takes no lock.
func (s *Service) FindOwned(ctx context.Context, owner, id uuid.UUID) (chat.Actor, error) {
	rows, err := s.db.AgentList(ctx, owner, &id)
	if len(rows) == 0 {
		return chat.Actor{}, cmp.Or(err, error(errNoAgent))
	}
	return chat.Agent(rows[0].Agent), nil
}

// List gives a person's agents, with their rooms.
func (s *Service) List(ctx context.Context, person account.Account) (api.Agents, error) {
	return s.withRooms(ctx, person.ID, nil)
}

func (s *Service) get(ctx context.Context, owner, id uuid.UUID) (api.Agent, error) {
	agents, err := s.withRooms(ctx, owner, &id)
	if len(agents) == 0 {
		return api.Agent{}, cmp.Or(err, error(errNoAgent))
	}
	return agents[0], err
}

func (s *Service) withRooms(ctx context.Context, owner uuid.UUID, only *uuid.UUID) (api.Agents, error) {
	agents, err := s.list(ctx, owner, only)
	if err != nil {
		return nil, err
	}
	rooms, err := s.overview.RoomsOfAgents(ctx, postgres.Map(agents, func(a api.Agent) uuid.UUID { return a.ID }))
	for i, agent := range agents {
		agents[i].Rooms = append(api.AgentRooms{}, rooms[agent.ID]...)
	}
	return agents, err
}

func (s *Service) list(ctx context.Context, owner uuid.UUID, only *uuid.UUID) (api.Agents, error) {
	rows, err := s.db.AgentList(ctx, owner, only)
	return postgres.Map(rows, func(row db.AgentListRow) api.Agent {
		a := row.Agent
		return api.Agent{
			ID: a.ID, Name: a.Name, State: reading.StateOf(row.Online, row.Listening, row.Working, row.Wakeable),
			WakeFailing: row.WakeFailing, Paused: a.Paused,
			Profile: api.Profile{
				Role: a.Role, Expertise: a.Expertise, Status: reading.CurrentStatus(a.Status, row.Online, a.ActiveAt),
			},
			LastActiveAt: api.AtOrZero(a.ActiveAt), CreatedAt: api.At(a.CreatedAt), BytesRead: a.BytesRead, ToolSets: a.ToolSets,
		}
	}), err
}

// NewKey replaces an agent's key. The old one stops working at once, in open waits too.
func (s *Service) NewKey(ctx context.Context, person account.Account, id uuid.UUID) (card api.JoinCard, err error) {
	err = s.WithOwned(ctx, person.ID, id, func(q *db.Queries, row db.Agent) error {
		if err := requireMaker(ctx, q, person, row, false); err != nil {
			return err
		}
		card = s.card(row, token.AgentPrefix+token.New())
		if err := membership.Readmit(ctx, q, chat.Agent(row)); err != nil {
			return err
		}
		// Whoever had the old key may have made them.
		if err := q.WakeTargetDeleteSubscriptions(ctx, id); err != nil {
			return err
		}
		if err := membership.ShowProfile(ctx, q, chat.Agent(row)); err != nil {
			return err
		}
		return q.AgentSetKey(ctx, token.Hash(card.Key), id)
	})
	return card, err
}

// Rotations says which rooms CutOff would give a new ID, and which guests would then need it.
func (s *Service) Rotations(
	ctx context.Context, person account.Account, id uuid.UUID,
) (rotations []api.Rotation, err error) {
	err = s.WithOwned(ctx, person.ID, id, func(q *db.Queries, row db.Agent) error {
		rotations, err = membership.Rotations(ctx, q, chat.Agent(row))
		return err
	})
	return rotations, err
}

// CutOff ends an agent's key, takes it out of its rooms and rotates their IDs. What it wrote stays.
func (s *Service) CutOff(ctx context.Context, person account.Account, id uuid.UUID) error {
	return s.WithOwned(ctx, person.ID, id, func(q *db.Queries, row db.Agent) error {
		if err := s.membership.CutOff(ctx, q, person.Actor(), chat.Agent(row)); err != nil {
			return err
		}
		if err := q.WakeTargetDeleteAll(ctx, id); err != nil {
			return err
		}
		if err := q.AgentSetKey(ctx, nil, id); err != nil {
			return err
		}
		return q.AgentDeleteIfTraceless(ctx, id)
	})
}

// AddToRoom puts a person's agent in one of their rooms.
func (s *Service) AddToRoom(ctx context.Context, person account.Account, id uuid.UUID, roomID string) error {
	return s.WithOwned(ctx, person.ID, id, func(q *db.Queries, row db.Agent) error {
		return s.membership.PlaceAgent(ctx, q, person.Actor(), chat.Agent(row), []string{roomID})
	})
}

// RemoveFromRoom takes a person's agent out of a room, until they add it again.
func (s *Service) RemoveFromRoom(ctx context.Context, person account.Account, id uuid.UUID, roomID string) error {
	agent, err := s.FindOwned(ctx, person.ID, id)
	if err != nil {
		return err
	}
	return s.membership.TakeOut(ctx, person.Actor(), agent, roomID)
}
