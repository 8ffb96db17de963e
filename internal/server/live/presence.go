package live

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// activeFor is how long a member counts as online after a request: about one turn of an agent.
	activeFor = time.Minute
	// activityGrain is how far a member's stored time of last activity may lag.
	activityGrain = 20 * time.Second
	// flushDelay merges changes, such as the end of one wait and the start of the next.
	flushDelay = 100 * time.Millisecond
	beatEvery  = 3 * time.Second
	// A replica that has not beaten for replicaTimeout is taken for dead, and its members for away.
	replicaTimeout = 15 * time.Second
)

// MemberRef identifies a member of a room.
type MemberRef struct {
	Room    int64
	NameKey string
}

// activity is what this replica has seen of a member.
type activity struct {
	open         int // waits and streams
	activeUntil  time.Time
	workingUntil time.Time
	// runningUntil is for a runner, which listens while it works.
	runningUntil time.Time
	now, stored  record
}

type record struct {
	state    api.State
	activeAt time.Time
	fetched  int64
	// news counts the calls of Announce for the member.
	news int
}

// Presence tracks members in memory and shares the changes through the database in batches,
// so that no request pays for a write.
type Presence struct {
	bus  *Bus
	log  *slog.Logger
	kick chan struct{}

	mu         sync.Mutex
	activities map[MemberRef]*activity
	dirty      map[MemberRef]*activity
}

// NewPresence registers this replica. Call Run to share what it sees.
func NewPresence(ctx context.Context, bus *Bus, log *slog.Logger) (*Presence, error) {
	p := &Presence{
		bus: bus, log: log, kick: make(chan struct{}, 1), activities: map[MemberRef]*activity{},
		dirty: map[MemberRef]*activity{},
	}
	return p, bus.db.ReplicaRegister(ctx, bus.replica)
}

// Touch records a request, and how far the member has fetched with it.
func (p *Presence) Touch(member MemberRef, fetched int64) {
	p.change(member, func(s *activity, now time.Time) {
		s.activeUntil, s.now.fetched = now.Add(activeFor), max(s.now.fetched, fetched)
	})
}

// Announce tells the member's room, with the next batch, that what is stored of the member has changed.
func (p *Presence) Announce(member MemberRef) {
	p.change(member, func(s *activity, _ time.Time) { s.now.news++ })
}

// Listen records the start of a wait or stream. Its end leaves the member away at once,
// unless Touch follows to say that the member got its answer.
func (p *Presence) Listen(member MemberRef) (stop func()) {
	p.change(member, func(s *activity, _ time.Time) { s.open, s.workingUntil = s.open+1, time.Time{} })
	return func() {
		p.change(member, func(s *activity, _ time.Time) { s.open, s.activeUntil = s.open-1, time.Time{} })
	}
}

// Work records a heartbeat, or with false the end of the work.
func (p *Presence) Work(member MemberRef, working bool) {
	p.change(member, func(s *activity, now time.Time) {
		s.activeUntil, s.workingUntil = now.Add(activeFor), now
		if working {
			s.workingUntil = s.activeUntil
		}
	})
}

// WorkWhileListening is Work that the member's next wait does not end.
func (p *Presence) WorkWhileListening(member MemberRef, working bool) {
	p.change(member, func(s *activity, now time.Time) {
		s.activeUntil, s.runningUntil = now.Add(activeFor), now
		if working {
			s.runningUntil = s.activeUntil
		}
	})
}

// Replica identifies this replica's rows in the table of presence.
func (p *Presence) Replica() uuid.UUID { return p.bus.replica }

// ListeningHere reports whether the member has a wait or stream open on this replica.
func (p *Presence) ListeningHere(member MemberRef) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.activities[member]
	return s != nil && s.open > 0
}

func (p *Presence) change(member MemberRef, apply func(*activity, time.Time)) {
	now := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.activities[member]
	if s == nil {
		s = &activity{stored: record{state: api.Away}}
		p.activities[member] = s
	}
	apply(s, now)
	s.now.activeAt = now
	p.review(member, s, now)
}

// review needs p.mu. It queues an activity that differs from what is stored, and forgets one that is over.
func (p *Presence) review(member MemberRef, s *activity, now time.Time) {
	switch {
	case now.Before(s.workingUntil) || now.Before(s.runningUntil):
		s.now.state = api.Working
	case s.open > 0:
		s.now.state = api.Listening
	case now.Before(s.activeUntil):
		s.now.state = api.Active
	default:
		s.now.state = api.Away
	}
	changed := s.now.state != s.stored.state || s.now.fetched > s.stored.fetched || s.now.news > s.stored.news
	if changed || s.now.activeAt.Sub(s.stored.activeAt) > activityGrain {
		p.dirty[member] = s
		select {
		case p.kick <- struct{}{}:
		default:
		}
		return
	}
	delete(p.dirty, member)
}

// Run shares changes until ctx ends, and then withdraws this replica's members.
func (p *Presence) Run(ctx context.Context) {
	beat := time.NewTicker(beatEvery)
	defer beat.Stop()
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-beat.C:
			p.attempt(p.beat)
		case <-p.kick:
			time.Sleep(flushDelay)
			p.attempt(p.flush)
		}
	}
	p.attempt(p.flush)
	p.attempt(func(ctx context.Context) error { return p.removeReplicas(ctx, true) })
}

// attempt leaves a failure to the next beat, which reviews every activity.
func (p *Presence) attempt(work func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
	defer cancel()
	if err := work(ctx); err != nil {
		p.log.Warn("could not share presence", "error", err)
	}
}

func (p *Presence) beat(ctx context.Context) error {
	known, err := p.bus.db.ReplicaBeat(ctx, p.bus.replica)
	if err != nil {
		return err
	}
	if known == 0 {
		// The database crashed, or the others took this replica for dead: its rows are gone.
		if err := p.bus.db.ReplicaRegister(ctx, p.bus.replica); err != nil {
			return err
		}
	}
	now := time.Now()
	p.mu.Lock()
	for member, s := range p.activities {
		if known == 0 {
			s.stored.state = api.Away
		}
		p.review(member, s, now)
		if s.now.state == api.Away && p.dirty[member] == nil {
			delete(p.activities, member)
		}
	}
	p.mu.Unlock()
	return p.removeReplicas(ctx, false)
}

func (p *Presence) removeReplicas(ctx context.Context, stopping bool) error {
	self := &p.bus.replica
	if !stopping {
		self = nil
	}
	rooms, err := p.bus.db.ReplicaRemove(ctx, replicaTimeout.Seconds(), self)
	if err != nil || len(rooms) == 0 {
		return err
	}
	return Signal(ctx, p.bus.db.Queries, Topics(PresenceTopic, rooms)...)
}

func (p *Presence) flush(ctx context.Context) error {
	p.mu.Lock()
	records := make(map[MemberRef]record, len(p.dirty))
	for member, s := range p.dirty {
		records[member] = s.now
	}
	p.mu.Unlock()
	if len(records) == 0 {
		return nil
	}
	locked, err := p.store(ctx, records)
	if err != nil {
		return err
	}
	now := time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	for member, stored := range records {
		s := p.activities[member]
		if !locked[member] {
			s.stored = stored
		}
		p.review(member, s, now)
	}
	return nil
}

// store leaves out the members whose rows are locked, and gives them. Their states wait too, so that nobody is shown
// as done listening with the cursor from before.
func (p *Presence) store(ctx context.Context, records map[MemberRef]record) (map[MemberRef]bool, error) {
	var seen db.MemberRecordActivityParams
	for member, r := range records {
		seen.RoomPKs, seen.NameKeys = append(seen.RoomPKs, member.Room), append(seen.NameKeys, member.NameKey)
		seen.ActiveAts, seen.Fetched = append(seen.ActiveAts, r.activeAt), append(seen.Fetched, r.fetched)
	}
	locked := map[MemberRef]bool{}
	err := p.bus.db.Tx(ctx, func(q *db.Queries) error {
		skipped, err := q.MemberRecordActivity(ctx, seen)
		if err != nil {
			return err
		}
		free := maps.Clone(records)
		for _, row := range skipped {
			member := MemberRef{row.RoomPK, row.NameKey}
			locked[member] = true
			delete(free, member)
		}
		return p.storeStates(ctx, q, free)
	})
	return locked, err
}

func (p *Presence) storeStates(ctx context.Context, q *db.Queries, records map[MemberRef]record) error {
	online := db.PresenceSetParams{ReplicaID: p.bus.replica}
	away := db.PresenceClearParams{ReplicaID: p.bus.replica}
	for member, r := range records {
		if r.state == api.Away {
			away.RoomPKs, away.NameKeys = append(away.RoomPKs, member.Room), append(away.NameKeys, member.NameKey)
			continue
		}
		online.RoomPKs, online.NameKeys = append(online.RoomPKs, member.Room), append(online.NameKeys, member.NameKey)
		online.Listening = append(online.Listening, r.state == api.Listening)
		online.Working = append(online.Working, r.state == api.Working)
	}
	if err := q.PresenceSet(ctx, online); err != nil {
		return err
	}
	if err := q.PresenceClear(ctx, away); err != nil {
		return err
	}
	rooms := slices.Concat(online.RoomPKs, away.RoomPKs)
	slices.Sort(rooms)
	return Signal(ctx, q, Topics(PresenceTopic, slices.Compact(rooms))...)
}
