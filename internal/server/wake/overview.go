package wake

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Get gives the link, subscriptions and last deliveries of one of a person's agents.
func (s *Service) Get(ctx context.Context, person account.Account, agentID uuid.UUID) (overview api.Wake, err error) {
	if _, err := s.agents.FindOwned(ctx, person.ID, agentID); err != nil {
		return overview, err
	}
	if s.outbound.Vault == nil {
		overview.Unavailable = errNoDataKey.Message
	}
	targets, err := s.db.WakeTargetList(ctx, agentID)
	if err != nil {
		return overview, err
	}
	for _, row := range targets {
		if row.WakeTarget.Kind == kindLink {
			overview.Link = new(s.showTarget(row))
		} else if !row.Ended {
			overview.Subscriptions = append(overview.Subscriptions, s.showTarget(row))
		}
	}
	deliveries, err := s.db.WakeDeliveryListLatest(ctx, agentID, outbound.DeliveriesKept)
	for _, row := range deliveries {
		overview.Deliveries = append(overview.Deliveries, showDelivery(row))
	}
	return overview, err
}

func (s *Service) showTarget(row db.WakeTargetListRow) api.WakeTarget {
	t := row.WakeTarget
	shown := api.WakeTarget{Host: t.Host, SetAt: api.At(t.CreatedAt), ExpiresAt: api.AtOrZero(t.ExpiresAt)}
	var to outbound.Endpoint
	switch {
	case row.Ended:
		shown.Problem = "It answered 410 Gone, so it is no longer called. Set it again."
	case s.outbound.Vault == nil:
		shown.Problem = errNoDataKey.Message
	case s.outbound.Vault.Open(t.ID, t.Sealed, &to):
		shown.HeaderName = to.HeaderName
		if t.Failures >= outbound.FailingAfter {
			shown.Problem = fmt.Sprintf("The last %d calls have failed. Check the receiver, and then test it.", t.Failures)
		}
	default:
		shown.Problem = outbound.KeyChanged
	}
	return shown
}

func showDelivery(row db.WakeDeliveryListLatestRow) api.WakeDelivery {
	d := row.WakeDelivery
	shown := api.WakeDelivery{
		ID: d.ID, Kind: row.Kind, Host: row.Host, Reason: d.Reason, Count: d.Count,
		Status: api.DeliveryStatus(d.Status), Attempts: d.Attempts, Outcome: d.Outcome, CreatedAt: api.At(d.CreatedAt),
	}
	if shown.Status == api.DeliveryPending && d.Outcome != "" {
		shown.NextAttemptAt = api.At(d.DueAt)
	}
	return shown
}
