// Package chat is the core that every feature of a room builds on: who a caller is (Actor), whether it may enter a room
// (Access), transactions under a room's lock (Tx), the gate that keeps people in charge, and posting.
package chat

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/parley/parley/internal/rules/keylock"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	cachedRoomIDs = 100_000
	// maxFormerGuests is how many guests a room remembers once they have gone.
	maxFormerGuests  = 200
	heavyReadsAtOnce = 2
)

// Config is what the service needs to know of the settings.
type Config struct {
	BaseURL    string
	AppName    string
	RateLimits bool
	// MaxStreams caps the open streams and waits of agents, and separately those of people.
	MaxStreams int
	// BusyLimit is how long a request waits for a room that something else has locked.
	BusyLimit time.Duration
	// MidnightInterval is how often to look for daily caps that have ended.
	MidnightInterval time.Duration
}

// Service is the one way to read and change rooms.
type Service struct {
	Storage
	config     Config
	db         *postgres.DB
	bus        *live.Bus
	hub        *live.Hub
	presence   *live.Presence
	writer     *writer
	limits     *limits
	turns      turns[int64]
	ownReads   keylock.Locks[uuid.UUID]
	heavyReads turns[uuid.UUID]
	disk       disk
	footprints footprints
	// refs never goes stale, because an ID always names the same room. Whether the ID still admits anybody is checked
	// against the room's row on every request.
	refs        *lru.Cache[uuid.UUID, RoomRef]
	memberships *postgres.Lookup[keyInRoom, Membership]

	drainOnce sync.Once
	draining  chan struct{}
}

// NewService prepares the service. Nothing can be posted until Run is called.
func NewService(
	ctx context.Context, config Config, database *postgres.DB, bus *live.Bus, hub *live.Hub, presence *live.Presence,
	log *slog.Logger,
) (*Service, error) {
	refs, err := lru.New[uuid.UUID, RoomRef](cachedRoomIDs)
	if err != nil {
		return nil, err
	}
	meters, err := lru.New[chargeKey, *meter](cachedRoomIDs)
	if err != nil {
		return nil, err
	}
	writer, err := newWriter(ctx, config, database, bus, hub, presence, log)
	if err != nil {
		return nil, err
	}
	s := &Service{
		config: config, db: database, bus: bus, hub: hub, presence: presence, writer: writer,
		limits: newLimits(config), refs: refs, memberships: newMemberships(database), draining: make(chan struct{}),
		heavyReads: turns[uuid.UUID]{slots: make(chan struct{}, heavyReadsAtOnce), limit: 2 * config.BusyLimit},
		turns: turns[int64]{
			slots: make(chan struct{}, max(1, database.Pool.Config().MaxConns/2)), limit: config.BusyLimit,
		},
	}
	s.footprints = footprints{
		meters: meters, measuring: turns[chargeKey]{slots: make(chan struct{}, heavyReadsAtOnce), limit: config.BusyLimit},
	}
	s.Storage = Storage{service: s}
	return s, nil
}

// Run commits posts and lifts daily caps until ctx ends. End it after the last request.
func (s *Service) Run(ctx context.Context) {
	var running sync.WaitGroup
	running.Go(func() { s.writer.run(ctx) })
	running.Go(func() { live.Every(ctx, s.config.MidnightInterval, s.liftDailyCaps) })
	running.Wait()
}

// Drain ends every wait with an empty page and closes every stream, now and from now on.
func (s *Service) Drain() { s.drainOnce.Do(func() { close(s.draining) }) }

// Sweep deletes what has expired. Any number of replicas may run it at once.
func (s *Service) Sweep(ctx context.Context) error {
	if err := errors.Join(
		s.db.IdempotencyKeyDeleteExpired(ctx, time.Now().Add(-idempotencyWindow)),
		s.db.MemberForgetOldGuests(ctx, maxFormerGuests),
		s.db.DepartureDeleteOld(ctx), s.db.ActivityDeleteOld(ctx), s.db.KnockDeleteOld(ctx), s.db.MentionDeleteSettled(ctx),
		s.db.AuditDeleteOld(ctx, maxAuditEntries),
	); err != nil {
		return err
	}
	return s.db.Tx(ctx, func(q *db.Queries) error {
		expired, err := q.RoomLockExpired(ctx)
		if err != nil {
			return err
		}
		return DeleteRooms(ctx, q, expired...)
	})
}

// RoomURL is the address of a room's page.
func (s *Service) RoomURL(id uuid.UUID) string { return s.config.BaseURL + "/room/" + id.String() }

// AllowChange limits the rate of changes other than posts, such as new rooms and new names. id is the account, agent or
// room that the change counts against.
func (s *Service) AllowChange(id uuid.UUID) error { return s.limits.allowArrival(id) }

// CountStream counts an open stream or wait against the caps of a tenant and of the server, until done is called.
func (s *Service) CountStream(actor Actor, tenant uuid.UUID) (done func(), err error) {
	return s.limits.openStream(actor, tenant)
}
