package notify

import (
	"context"
	"errors"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	takenAtOnce = 16
	looksAtOnce = 2
	lease       = 30 * time.Second
	// An account rests for restFactor times as long as its look took, so that a huge one gets only a share of the time.
	restFactor = 10
	// inViewFor is how long a page's report counts. Pages repeat theirs every 25 seconds.
	inViewFor = 40 * time.Second
	// After a page has gone out of view, the next has hiddenGrace rounds to load.
	hiddenGrace = 3

	reasonNeeds = "needs"
	reasonTest  = "test"
)

// Run follows the needs of all who have a target, until ctx ends. Any number of replicas may run it.
func (s *Service) Run(ctx context.Context) {
	if s.outbound.Vault == nil {
		return
	}
	take := s.bus.CollectChanges()
	lost := false
	live.Every(ctx, s.config.Round, func(ctx context.Context) {
		for more := true; more && ctx.Err() == nil; {
			changes := take()
			changes.Incomplete = changes.Incomplete || lost
			err := s.markStale(ctx, changes)
			lost, more = err != nil, false
			if err == nil {
				more, err = s.lookAtDue(ctx)
			}
			if err != nil && ctx.Err() == nil && !postgres.Unreachable(err) { // the bus reports a database that is away
				s.log.Warn("could not look for notifications; trying again", "error", err)
			}
		}
	})
}

func (s *Service) markStale(ctx context.Context, changes live.Changes) error {
	if changes.Incomplete {
		if err := s.db.WatchScheduleAll(ctx); err != nil {
			return err
		}
	}
	if len(changes.Rooms) == 0 && len(changes.Members) == 0 {
		return nil
	}
	return s.db.WatchMarkStale(ctx, changes.Members, changes.Rooms)
}

func (s *Service) lookAtDue(ctx context.Context) (more bool, err error) {
	// A stop in the middle would leave watches leased to nobody.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lease)
	defer cancel()
	watches, err := s.db.WatchTakeDue(ctx, lease.Seconds(), takenAtOnce)
	if err != nil {
		return false, err
	}
	var looks errgroup.Group
	looks.SetLimit(looksAtOnce)
	for _, watch := range watches {
		looks.Go(func() error { return s.look(ctx, watch) })
	}
	return len(watches) == takenAtOnce, looks.Wait()
}

// look compares a person's needs with what is remembered of them, and queues notifications and withdrawals.
func (s *Service) look(ctx context.Context, watch db.WatchTakeDueRow) error {
	if !watch.HasTargets {
		return s.endIfUnused(ctx, watch.AccountID)
	}
	began := time.Now()
	var before memory
	if err := json.Unmarshal(watch.Memory, &before); err != nil {
		return err
	}
	now := situation{now: watch.Now, inViewUntil: watch.InViewUntil, round: s.config.Round, patience: s.config.Patience}
	var err error
	if now.items, err = s.items(ctx, watch.AccountID); err != nil {
		return err
	}
	if len(now.items) > 0 {
		if now.choices, err = loadChoices(ctx, s.db.Queries, watch.AccountID); err != nil {
			return err
		}
	}
	send, after, next := schedule(before, now)
	finish := db.WatchFinishParams{
		AccountID: watch.AccountID, Lease: watch.FreeAt, Memory: api.JSON(after),
		RestSeconds: min(max(s.config.Round/2, restFactor*time.Since(began)), 5*s.config.Round).Seconds(),
	}
	if !next.IsZero() {
		finish.DueAt = &next
	}
	return s.db.Tx(ctx, func(q *db.Queries) error {
		held, err := q.WatchFinish(ctx, finish)
		if err != nil || held == 0 {
			return err
		}
		withdrawn, err := q.NotificationWithdraw(ctx, watch.AccountID, refsOf(now.items))
		if err != nil || (withdrawn == 0 && len(send) == 0) {
			return err
		}
		if len(send) > 0 {
			err = q.NotificationEnqueue(ctx,
				db.NotificationEnqueueParams{AccountID: watch.AccountID, Reason: reasonNeeds, Needs: send})
		}
		if err != nil {
			return err
		}
		return live.Signal(ctx, q, live.WakeTopic)
	})
}

func (s *Service) endIfUnused(ctx context.Context, person uuid.UUID) error {
	err := account.WithLock(ctx, s.db, person, func(q *db.Queries) error { return q.WatchEndIfUnused(ctx, person) })
	if errors.Is(err, account.ErrSignedOut) {
		return nil
	}
	return err
}

// ReportView records whether one of a person's pages is in view.
func (s *Service) ReportView(ctx context.Context, person account.Account, view api.PageView) error {
	if err := person.RequireFull(); err != nil || !person.Notified {
		return err
	}
	counts := hiddenGrace * s.config.Round
	if view.InView {
		counts = inViewFor
	}
	return s.db.WatchSetInView(ctx, db.WatchSetInViewParams{
		AccountID: person.ID, PageID: view.Page, InView: view.InView, Seconds: counts.Seconds(),
	})
}
