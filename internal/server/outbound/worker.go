package outbound

import (
	"context"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// pollInterval finds the retries and lapsed leases, which no signal announces.
	pollInterval = time.Second

	takenAtOnce = 32
	maxCalls    = 1024
	// An account with this many calls open gets no more, so that its slow endpoints cannot use up maxCalls.
	maxCallsPerAccount = 64
)

// openCalls counts a replica's calls in progress.
type openCalls struct {
	total     int
	byAccount map[uuid.UUID]int
}

func (o *openCalls) add(account uuid.UUID, change int) {
	o.total += change
	o.byAccount[account] += change
	if o.byAccount[account] == 0 {
		delete(o.byAccount, account)
	}
}

func (o *openCalls) busyAccounts() []uuid.UUID {
	busy := []uuid.UUID{} // nil would be NULL, which matches no row
	for account, calls := range o.byAccount {
		if calls >= maxCallsPerAccount {
			busy = append(busy, account)
		}
	}
	return busy
}

// Run makes the calls that are due, until ctx ends. Deliveries are rows, so they outlive a crash.
func (s *Service) Run(ctx context.Context) {
	if s.Vault == nil {
		return
	}
	for _, transport := range s.transports {
		defer transport.CloseIdleConnections() // ends the dials that have outlived their calls
	}
	var calling sync.WaitGroup
	defer calling.Wait()

	enqueued := make(chat.Signal, 1)
	defer s.bus.Subscribe(live.WakeTopic, enqueued.Send)()

	open := openCalls{byAccount: map[uuid.UUID]int{}}
	finished := make(chan uuid.UUID, maxCalls)
	for ctx.Err() == nil {
		for len(finished) > 0 {
			open.add(<-finished, -1)
		}
		due := s.takeDue(ctx, &open)
		for _, delivery := range due {
			open.add(delivery.AccountID, 1)
			calling.Go(func() {
				s.deliver(ctx, delivery)
				finished <- delivery.AccountID
			})
		}
		if len(due) == takenAtOnce {
			continue
		}
		select {
		case <-ctx.Done():
		case <-enqueued:
		case account := <-finished: // calls may have piled up behind that one
			open.add(account, -1)
		case <-time.After(pollInterval):
		}
	}
}

func (s *Service) takeDue(ctx context.Context, open *openCalls) []Delivery {
	// A stop in the middle could leave rows leased to nobody.
	due, err := s.db.WakeDeliveryTakeDue(context.WithoutCancel(ctx), db.WakeDeliveryTakeDueParams{
		BusyAccounts: open.busyAccounts(), Most: int32(min(takenAtOnce, maxCalls-open.total)),
		LeaseSeconds: 2 * s.timeout.Seconds(),
	})
	if err != nil && !postgres.Unreachable(err) { // the bus reports a database that is away
		s.log.Warn("could not look for deliveries; trying again", "error", err)
	}
	return due
}
