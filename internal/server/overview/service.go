// Package overview gives the views across all the rooms of a person or an agent: the list of rooms, the dashboard,
// the feed and what needs attention. It changes nothing.
package overview

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Service reads across an actor's rooms.
type Service struct {
	db        *postgres.DB
	chat      *chat.Service
	bus       *live.Bus
	hub       *live.Hub
	roomNames *postgres.Lookup[uuid.UUID, db.AgentListRoomNamesRow]
}

// NewService returns the service.
func NewService(database *postgres.DB, core *chat.Service, bus *live.Bus, hub *live.Hub) *Service {
	roomNames := postgres.NewLookup(database,
		func(ctx context.Context, q *db.Queries, agents []uuid.UUID) ([]db.AgentListRoomNamesRow, error) {
			return q.AgentListRoomNames(ctx, agents)
		}, func(row db.AgentListRoomNamesRow) uuid.UUID { return row.AgentID })
	return &Service{db: database, chat: core, bus: bus, hub: hub, roomNames: roomNames}
}
