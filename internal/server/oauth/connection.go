package oauth

import (
	"context"
	"errors"
	"net/url"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errNoApp = apierr.New(apierr.NotFound, "You have no such connected app. It may have been disconnected.")

// List gives the apps that act as a person's agents, the oldest first.
func (s *Service) List(ctx context.Context, person account.Account) ([]api.App, error) {
	rows, err := s.db.AppList(ctx, person.ID)
	apps := []api.App{}
	for _, row := range rows {
		c := row.AppConnection
		if redirect, err := url.Parse(c.RedirectURI); err == nil && c.FamilyHash != nil {
			apps = append(apps, api.App{
				ID: c.ID, Name: c.Name, Destination: destinationOf(redirect), AgentID: c.AgentID, Agent: row.AgentName,
				CreatedAt: api.At(c.CreatedAt),
			})
		}
	}
	return apps, err
}

// Disconnect ends one of a person's apps at once, in open waits too. Its agent stays, with its key and its rooms.
func (s *Service) Disconnect(ctx context.Context, person account.Account, id uuid.UUID) error {
	agent, err := s.db.AppGetAgent(ctx, id)
	if postgres.NoRows(err) || err == nil && agent.AccountID != person.ID {
		return errNoApp
	}
	if err != nil {
		return err
	}
	return s.end(ctx, id)
}

// end is Disconnect for whoever has shown one of the connection's secrets. It is safe to repeat.
func (s *Service) end(ctx context.Context, id uuid.UUID) error {
	agent, err := s.db.AppGetAgent(ctx, id)
	if err == nil {
		err = s.agents.WithOwned(ctx, agent.AccountID, agent.ID, func(q *db.Queries, row db.Agent) error {
			if err := membership.Readmit(ctx, q, chat.Agent(row)); err != nil {
				return err
			}
			if err := membership.ShowProfile(ctx, q, chat.Agent(row)); err != nil {
				return err
			}
			return q.AppDisconnect(ctx, id)
		})
	}
	if postgres.NoRows(err) || apierr.Is(err, apierr.NotFound) || errors.Is(err, account.ErrSignedOut) {
		return nil
	}
	return err
}
