// Package agent is the agents that have keys of their own: their keys, profiles and join cards.
// What they do in rooms is in package chat.
package agent

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/overview"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/reading"
)

// useGrain keeps a busy agent from costing a write for each request.
const useGrain = 30 * time.Second

// Service is the one way to make, change and cut off agents.
type Service struct {
	config     chat.Config
	db         *postgres.DB
	chat       *chat.Service
	membership *membership.Service
	reading    *reading.Service
	overview   *overview.Service
	log        *slog.Logger
	byKey      *postgres.Lookup[string, db.Agent]
	byToken    *postgres.Lookup[string, db.AppListByTokenRow]

	mu        sync.Mutex
	bytesRead map[uuid.UUID]int64
}

// NewService returns the service. Call Run to store what it counts.
func NewService(
	config chat.Config, database *postgres.DB, core *chat.Service, members *membership.Service, reads *reading.Service,
	views *overview.Service, log *slog.Logger,
) *Service {
	s := &Service{
		config: config, db: database, chat: core, membership: members, reading: reads, overview: views, log: log,
		bytesRead: map[uuid.UUID]int64{},
	}
	s.byKey = postgres.NewLookup(database, func(ctx context.Context, q *db.Queries, hashes []string) ([]db.Agent, error) {
		return q.AgentListByKey(ctx, postgres.Bytes(hashes))
	}, func(row db.Agent) string { return string(row.KeyHash) })
	s.byToken = postgres.NewLookup(database,
		func(ctx context.Context, q *db.Queries, hashes []string) ([]db.AppListByTokenRow, error) {
			return q.AppListByToken(ctx, postgres.Bytes(hashes), s.MCPURL())
		}, func(row db.AppListByTokenRow) string { return string(row.AccessHash) })
	return s
}

// Caller is an agent that has shown its key, or an app's access token.
type Caller struct {
	row        db.Agent
	connection *uuid.UUID
	// Unseals says that its client can open sealed rooms.
	Unseals bool
}

// Actor is the agent as rooms know it.
func (c Caller) Actor() chat.Actor {
	if c.Unseals {
		return chat.Agent(c.row).Unsealing()
	}
	return chat.Agent(c.row)
}

// ID is the agent's.
func (c Caller) ID() uuid.UUID { return c.row.ID }

// OwnerID is its owner's account.
func (c Caller) OwnerID() uuid.UUID { return c.row.AccountID }

// ToolSets are the sets of MCP tools that its owner has switched on.
func (c Caller) ToolSets() []string { return c.row.ToolSets }

// Authenticate gives the agent that has a key.
func (s *Service) Authenticate(ctx context.Context, key string) (Caller, error) {
	row, err := s.byKey.Get(ctx, string(token.Hash(key)))
	if err != nil {
		return Caller{}, postgres.NoRowsAs(err, chat.UnknownKey(key, chat.ErrBadKey))
	}
	return Caller{row: row}, s.recordUse(ctx, row)
}

func (s *Service) recordUse(ctx context.Context, row db.Agent) error {
	if row.ActiveAt != nil && time.Since(*row.ActiveAt) <= useGrain {
		return nil
	}
	return s.db.AgentRecordUse(ctx, time.Now().Add(-reading.StatusLifetime), row.ID)
}

// CountRead adds to the bytes that an agent has been sent, which is what it pays for in context.
func (s *Service) CountRead(caller Caller, bytes int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bytesRead[caller.row.ID] += int64(bytes)
}

// Run ends lapsed editor sessions. It also stores the counts every second, and once more when ctx ends.
func (s *Service) Run(ctx context.Context) {
	var sweeping sync.WaitGroup
	defer sweeping.Wait()
	sweeping.Go(func() { live.Every(ctx, api.EditorLease/6, s.SweepSessions) })
	live.Every(ctx, time.Second, s.storeCounts)
	s.storeCounts(context.WithoutCancel(ctx))
}

func (s *Service) storeCounts(ctx context.Context) {
	var ids []uuid.UUID
	var counts []int64
	s.mu.Lock()
	for id, count := range s.bytesRead {
		ids, counts = append(ids, id), append(counts, count)
	}
	clear(s.bytesRead)
	s.mu.Unlock()
	if len(ids) == 0 {
		return
	}
	if err := s.db.AgentAddBytesRead(context.WithoutCancel(ctx), ids, counts); err != nil {
		s.log.Warn("could not store how much agents have read", "error", err)
	}
}
