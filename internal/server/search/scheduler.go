package search

import (
	"context"
	"runtime"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/keylock"
	"github.com/parley/parley/internal/rules/ratelimit"
)

const (
	// A tenant's searches may work for burstMillis in a burst, and for millisPerSecond on average.
	burstMillis, millisPerSecond = 30_000, 150
	longestQueue                 = 10 * time.Second
)

var (
	errOverBudget = apierr.Retry(apierr.RateLimited, 10*time.Second,
		"Your searches have used their share of the server's time. "+
			"Wait ten seconds, and search in one room or for a rarer word.")
	errStillRunning = apierr.Retry(apierr.RateLimited, 5*time.Second,
		"Your other searches are still running. Try again in a few seconds.")
)

// A tenant is an account with its agents. The guests of the account's rooms are a separate tenant, so that they cannot
// use up the account's search time.
type tenant struct {
	account uuid.UUID
	guests  bool
}

// scheduler keeps searches from starving posts or each other. A tenant runs one search at a time. The searches of
// different tenants take turns, a step each, on at most half of the cores.
type scheduler struct {
	slots   *semaphore.Weighted
	time    *ratelimit.Buckets[tenant]
	running keylock.Locks[tenant]
}

func newScheduler(rateLimits bool) *scheduler {
	return &scheduler{
		slots: semaphore.NewWeighted(int64(min(max(1, runtime.GOMAXPROCS(0)/2), 4))),
		time:  ratelimit.New[tenant](rateLimits, burstMillis, millisPerSecond),
	}
}

// begin waits for the tenant's other searches to finish. The caller tells end how long this one worked.
func (s *scheduler) begin(ctx context.Context, who tenant) (end func(worked time.Duration), err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, longestQueue, errStillRunning)
	defer cancel()
	if err := s.running.Lock(ctx, who); err != nil {
		return nil, err
	}
	if !s.time.HasTokens(who) {
		s.running.Unlock(who)
		return nil, errOverBudget
	}
	return func(worked time.Duration) {
		s.time.Charge(who, int(worked.Milliseconds())+1)
		s.running.Unlock(who)
	}, nil
}

// step waits for a free slot, runs work, and returns how long the work took.
func (s *scheduler) step(ctx context.Context, work func(context.Context) error) (time.Duration, error) {
	if err := s.slots.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer s.slots.Release(1)
	began := time.Now()
	err := work(ctx)
	return time.Since(began), err
}
