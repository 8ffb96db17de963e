package agent

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/postgres"
)

var errBadAccessToken = apierr.New(apierr.Unauthenticated,
	"This access token has expired, is for another server, or its app was disconnected. Refresh it, or sign in again.")

// MCPURL is the address at which apps sign in, and the only one for which their tokens are good.
func (s *Service) MCPURL() string { return s.config.BaseURL + "/mcp" }

// AuthenticateApp gives the agent as which an app's access token acts. The caller carries its connection's key hash in
// place of the agent's, so every later check of its key asks whether the app is still connected.
func (s *Service) AuthenticateApp(ctx context.Context, accessToken string) (Caller, error) {
	found, err := s.db.AppGetByToken(ctx, token.Hash(accessToken), s.MCPURL())
	if postgres.NoRows(err) {
		return Caller{}, errBadAccessToken
	}
	if err != nil {
		return Caller{}, err
	}
	found.Agent.KeyHash = found.ConnectionKeyHash
	return Caller{row: found.Agent, connection: &found.ConnectionID}, s.recordUse(ctx, found.Agent)
}

// Connection is the ID of the connected app that calls, or nil for a caller with the agent's own key.
func (c Caller) Connection() *uuid.UUID { return c.connection }
