package agent

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// connectionBytes is about what a connected app adds to its account's footprint.
const connectionBytes = 17 << 10

var errBadAccessToken = apierr.New(apierr.Unauthenticated,
	"This is neither an agent's key nor an access token for this server, or it has expired or been disconnected. "+
		"Refresh it, or sign in again.")

// MCPURL is the address at which apps sign in, and the only one for which their tokens are good.
func (s *Service) MCPURL() string { return s.config.BaseURL + "/mcp" }

// AuthenticateApp gives the agent as which an app's access token acts. The caller carries its connection's key hash in
// place of the agent's, so every later check of its key asks whether the app is still connected.
func (s *Service) AuthenticateApp(ctx context.Context, accessToken string) (Caller, error) {
	found, err := s.byToken.Get(ctx, string(token.Hash(accessToken)))
	if err != nil {
		return Caller{}, postgres.NoRowsAs(err, errBadAccessToken)
	}
	found.Agent.KeyHash = found.ConnectionKeyHash
	return Caller{row: found.Agent, connection: &found.ConnectionID}, s.recordUse(ctx, found.Agent)
}

// Connection is the ID of the connected app that calls, or nil for a caller with the agent's own key.
func (c Caller) Connection() *uuid.UUID { return c.connection }

// Provide gives an app one of a person's agents, or for uuid.Nil a new one, and puts it in some of their rooms. The key
// of a new one is shown to nobody. It needs the account's lock.
func (s *Service) Provide(
	ctx context.Context, q *db.Queries, person account.Account, id uuid.UUID, name string, rooms []string,
) (uuid.UUID, error) {
	if err := s.chat.AllowChange(person.ID); err != nil {
		return id, err
	}
	row, err := s.lockOrCreate(ctx, q, person, id, name)
	if err != nil {
		return id, err
	}
	if err := s.RequireSpace(ctx, q, person.ID, connectionBytes); err != nil {
		return id, err
	}
	return row.ID, s.membership.PlaceAgent(ctx, q, person.Actor(), chat.Agent(row), rooms)
}

func (s *Service) lockOrCreate(
	ctx context.Context, q *db.Queries, person account.Account, id uuid.UUID, name string,
) (db.Agent, error) {
	if id != uuid.Nil {
		row, err := q.AgentLock(ctx, id, person.ID)
		return row, postgres.NoRowsAs(err, errNoAgent)
	}
	name, err := rules.CleanName(name)
	if err != nil {
		return db.Agent{}, err
	}
	return s.create(ctx, q, person, name, token.New())
}
