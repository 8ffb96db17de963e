// Package reading gives members their messages: pages, waits, streams and an agent's inbox. It records what each
// reader has been sent, which the gate in package chat depends on, and shows who is present.
package reading

import (
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
)

// Service reads rooms for actors.
type Service struct {
	config   chat.Config
	db       *postgres.DB
	chat     *chat.Service
	bus      *live.Bus
	hub      *live.Hub
	presence *live.Presence
	lookups
}

// NewService returns the service.
func NewService(
	config chat.Config, database *postgres.DB, core *chat.Service, bus *live.Bus, hub *live.Hub, presence *live.Presence,
) *Service {
	return &Service{
		config: config, db: database, chat: core, bus: bus, hub: hub, presence: presence, lookups: newLookups(database),
	}
}
