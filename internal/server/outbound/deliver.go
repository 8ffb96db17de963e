package outbound

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// result is what became of one attempt.
type result struct {
	status  api.DeliveryStatus
	outcome string
	receipt string
	wait    time.Duration
	// gone is set when the target has asked never to be called again.
	gone bool
}

func (s *Service) deliver(ctx context.Context, d Delivery) {
	channel, known := s.channels[d.Kind]
	if !known {
		return // A newer release made it, and takes it once the lease has lapsed.
	}
	r := s.attempt(ctx, channel, d)
	if r.status == api.DeliveryPending && d.Attempts >= maxAttempts {
		r = result{status: api.DeliveryFailed, outcome: fmt.Sprintf("Gave up after %d attempts. %s", d.Attempts, r.outcome)}
	}
	if err := s.record(context.WithoutCancel(ctx), channel, d, r); err != nil {
		s.log.Warn("could not record a delivery; it will be sent again", "error", err)
	}
}

func (s *Service) attempt(ctx context.Context, channel Channel, d Delivery) result {
	again := func(outcome string, atLeast time.Duration) result {
		return result{
			status: api.DeliveryPending, outcome: outcome, receipt: d.Receipt, wait: max(backoff(d.Attempts), atLeast),
		}
	}
	if d.Ended {
		return result{status: api.DeliveryFailed, outcome: "Not called: the link or subscription had ended."}
	}
	var to Endpoint
	if !s.Vault.Open(d.TargetID, d.Sealed, &to) {
		// Another replica may have the right key, and this one may get it back.
		return again("Not called. "+KeyChanged, 0)
	}
	// The call must end within the lease, or the delivery would be taken and sent a second time.
	preparing, cancel := context.WithTimeout(ctx, s.timeout/2)
	defer cancel()
	call, err := channel.Prepare(preparing, d, to)
	if err != nil {
		// The error may hold the URL, so it is not shown.
		return again("Not called: the server could not prepare the call.", 0)
	}
	if call.Request == nil {
		return result{status: api.DeliveryWithdrawn, outcome: call.Skipped}
	}
	a, err := s.send(ctx, call.Request, call.ReceiptInAnswer)
	switch {
	case a.Accepted() && call.ReceiptInAnswer: // A body that could not be read costs only the receipt.
		return result{status: api.DeliveryDelivered, outcome: a.String(), receipt: a.receipt()}
	case a.Accepted():
		return result{status: api.DeliveryDelivered, outcome: a.String(), receipt: call.Receipt}
	case err != nil:
		return again(s.Describe(err), 0)
	case slices.Contains(call.Ends, a.status):
		return result{status: api.DeliveryFailed, outcome: a.String(), gone: true}
	case a.status == http.StatusRequestEntityTooLarge, a.refused() && !call.RetriesRefusals:
		return result{status: api.DeliveryFailed, outcome: a.String()}
	}
	return again(a.String(), parseRetryAfter(a.retryAfter))
}

func (s *Service) record(ctx context.Context, channel Channel, d Delivery, r result) (err error) {
	changed := r.gone
	// A withdrawal says little about a target: the notification may be gone already.
	if !r.gone && !d.Withdrawn && r.status != api.DeliveryWithdrawn {
		changed, err = s.db.WakeTargetCount(ctx, db.WakeTargetCountParams{
			ID: d.TargetID, Delivered: r.status == api.DeliveryDelivered, FailingAfter: FailingAfter,
		})
		if err != nil && !postgres.NoRows(err) {
			return err
		}
	}
	return channel.Record(ctx, d, changed, func(q *db.Queries) error {
		if r.gone {
			if err := q.WakeTargetEnd(ctx, d.TargetID, d.Sealed); err != nil {
				return err
			}
		}
		return q.WakeDeliveryRecord(ctx, db.WakeDeliveryRecordParams{
			ID: d.ID, Attempts: d.Attempts, Status: string(r.status), Outcome: r.outcome, Receipt: r.receipt,
			WaitSeconds: r.wait.Seconds(), Keep: DeliveriesKept,
		})
	})
}
