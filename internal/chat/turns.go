package chat

import (
	"context"
	"sync"
	"time"

	"github.com/parley/parley/internal/fault"
)

var errRoomBusy = fault.Retry(fault.Unavailable, time.Second, "The room or the database is busy, and nothing was changed. Try again in a second.")

// turns is a lock for each room, within this process.
type turns struct {
	mu    sync.Mutex
	taken map[int64]chan struct{}
	// slots bounds the turns of all rooms together, so that many locked ones leave connections for readers.
	slots chan struct{}
	limit time.Duration
}

func (t *turns) take(ctx context.Context, room int64) (done func(), err error) {
	giveUp := time.After(t.limit)
	for {
		t.mu.Lock()
		free, taken := t.taken[room]
		if !taken {
			if t.taken == nil {
				t.taken = map[int64]chan struct{}{}
			}
			t.taken[room] = make(chan struct{})
			t.mu.Unlock()
			return t.takeSlot(ctx, room, giveUp)
		}
		t.mu.Unlock()
		select {
		case <-free:
		case <-giveUp:
			return nil, errRoomBusy
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (t *turns) takeSlot(ctx context.Context, room int64, giveUp <-chan time.Time) (done func(), err error) {
	select {
	case t.slots <- struct{}{}:
		return func() {
			<-t.slots
			t.release(room)
		}, nil
	case <-giveUp:
		err = errRoomBusy
	case <-ctx.Done():
		err = ctx.Err()
	}
	t.release(room)
	return nil, err
}

func (t *turns) release(room int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	close(t.taken[room])
	delete(t.taken, room)
}
