package chat

import (
	"context"
	"time"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/keylock"
)

var errRoomBusy = apierr.Retry(apierr.Unavailable, time.Second,
	"The room or the database is busy, and nothing was changed. Try again in a second.")

// turns is a lock for each room, or each tenant, within this process.
type turns[K comparable] struct {
	locks keylock.Locks[K]
	// slots bounds the turns of all together, so that they leave connections for others.
	slots chan struct{}
	limit time.Duration
}

func (t *turns[K]) take(ctx context.Context, key K) (done func(), err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, t.limit, errRoomBusy)
	defer cancel()
	if err := t.locks.Lock(ctx, key); err != nil {
		return nil, err
	}
	select {
	case t.slots <- struct{}{}:
		return func() {
			<-t.slots
			t.locks.Unlock(key)
		}, nil
	case <-ctx.Done():
		t.locks.Unlock(key)
		return nil, context.Cause(ctx)
	}
}

// HeavyTurn waits until a person or an agent has no other heavy read under way, such as a dashboard, a step of a
// search or a page of an export. So they can keep one core busy, but not all. Guests have no ID, and take no turns.
func (s *Service) HeavyTurn(ctx context.Context, actor Actor) (done func(), err error) {
	if actor.IsGuest() {
		return func() {}, nil
	}
	if err := s.ownReads.Lock(ctx, actor.id); err != nil {
		return nil, err
	}
	return func() { s.ownReads.Unlock(actor.id) }, nil
}
