package notify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/net/http/httpguts"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxNotifiers   = 10
	maxTokenLength = 1000
	// targetBytes is what the footprint sets aside for a target's deliveries.
	targetBytes = 48 << 10
)

var errNoNotifier = apierr.New(apierr.NotFound, "You have no such notifier. List yours to see their IDs.")

// Create gives a person a notifier. Only this result has a webhook's signing secret.
func (s *Service) Create(ctx context.Context, person account.Account, in api.NewNotifier) (api.Notifier, error) {
	if err := s.requireAvailable(person); err != nil {
		return api.Notifier{}, err
	}
	if formats[in.Kind] == nil {
		return api.Notifier{}, apierr.New(apierr.Invalid, "kind must be webhook, slack, discord or ntfy.")
	}
	to := outbound.Endpoint{URL: strings.TrimSpace(in.URL)}
	host, err := s.outbound.CheckURL(to.URL)
	if err != nil {
		return api.Notifier{}, err
	}
	if in.Token != "" {
		if len(in.Token) > maxTokenLength || !httpguts.ValidHeaderFieldValue(in.Token) {
			return api.Notifier{}, apierr.New(apierr.Invalid, "token must be one line of at most %d bytes.", maxTokenLength)
		}
		to.HeaderName, to.HeaderValue = "Authorization", "Bearer "+strings.TrimSpace(in.Token)
	}
	switch in.Kind {
	case api.NotifierWebhook:
		to.Secret = outbound.NewSecret()
	case api.NotifierNtfy:
		if _, _, err := splitTopic(to.URL); err != nil {
			return api.Notifier{}, err
		}
	}
	made, err := s.add(ctx, person, to,
		db.NotifierCreateParams{ID: uuid.New(), Kind: in.Kind, Host: host, IncludeText: in.IncludeText})
	made.Secret = to.Secret
	return made, err
}

func (s *Service) requireAvailable(person account.Account) error {
	if err := person.RequireFull(); err != nil {
		return err
	}
	if s.outbound.Vault == nil {
		return errNoDataKey
	}
	return nil
}

// add stores a target, and begins to watch its owner's needs. What waits already is no news.
func (s *Service) add(
	ctx context.Context, person account.Account, to outbound.Endpoint, target db.NotifierCreateParams,
) (api.Notifier, error) {
	began := time.Now()
	known, err := s.items(ctx, person.ID)
	if err != nil {
		return api.Notifier{}, err
	}
	target.AccountID, target.Sealed = person.ID, s.outbound.Vault.Seal(target.ID, to)
	err = account.WithLock(ctx, s.db, person.ID, func(q *db.Queries) error {
		others, err := q.NotifierList(ctx, person.ID)
		if err != nil {
			return err
		}
		if err := makeRoom(ctx, q, others, &target); err != nil {
			return err
		}
		if err := s.chat.RequireSpace(ctx, q, person.ID, targetBytes+2*len(target.Sealed)); err != nil {
			return err
		}
		if err := q.NotifierCreate(ctx, target); err != nil {
			return err
		}
		if err := q.WatchBegin(ctx, db.WatchBeginParams{
			AccountID: person.ID, Memory: api.JSON(memory{LookedAt: began, Settled: refsOf(known)}),
			First: !slices.ContainsFunc(others, func(other db.NotifierListRow) bool { return !other.Ended }),
		}); err != nil {
			return err
		}
		// Open pages learn that they should report when they are in view.
		return live.Signal(ctx, q, live.MembershipTopic(person.ID))
	})
	return api.Notifier{
		ID: target.ID, Kind: target.Kind, Host: target.Host, IncludeText: target.IncludeText,
		Current: target.SessionID != nil, CreatedAt: api.At(began),
	}, err
}

// makeRoom refuses one notifier too many. A browser's subscription replaces its earlier one, and inherits its choice.
func makeRoom(ctx context.Context, q *db.Queries, others []db.NotifierListRow, target *db.NotifierCreateParams) error {
	notifiers := 0
	for _, other := range others {
		if other.WakeTarget.SessionID == nil {
			notifiers++
		} else if other.WakeTarget.ID == target.ID {
			target.IncludeText = other.WakeTarget.IncludeText
		}
	}
	if target.SessionID != nil {
		return q.NotifierDeleteBrowser(ctx, target.ID, *target.SessionID)
	}
	if notifiers >= maxNotifiers {
		return apierr.New(apierr.Forbidden, "An account can have %d notifiers. Remove one first.", maxNotifiers)
	}
	return nil
}

// IncludeText sets whether a notifier carries members' text.
func (s *Service) IncludeText(ctx context.Context, person account.Account, id uuid.UUID, include bool) error {
	if err := person.RequireFull(); err != nil {
		return err
	}
	return requireFound(s.db.NotifierSetIncludeText(ctx,
		db.NotifierSetIncludeTextParams{ID: id, AccountID: person.ID, IncludeText: include}))
}

// Delete ends a notifier, with its deliveries.
func (s *Service) Delete(ctx context.Context, person account.Account, id uuid.UUID) error {
	if err := person.RequireFull(); err != nil {
		return err
	}
	return account.WithLock(ctx, s.db, person.ID, func(q *db.Queries) error {
		if err := requireFound(q.NotifierDelete(ctx, id, person.ID)); err != nil {
			return err
		}
		return q.WatchEndIfUnused(ctx, person.ID)
	})
}

func requireFound(rows int64, err error) error {
	if err == nil && rows == 0 {
		return errNoNotifier
	}
	return err
}

// Test sends a test to a notifier, and brings forward any retry that is in the way. List tells how it went.
func (s *Service) Test(ctx context.Context, person account.Account, id uuid.UUID) error {
	if err := person.RequireFull(); err != nil {
		return err
	}
	rows, err := s.db.NotifierList(ctx, person.ID)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(rows, func(row db.NotifierListRow) bool { return row.WakeTarget.ID == id })
	if i < 0 {
		return errNoNotifier
	}
	if rows[i].Ended || s.outbound.Vault == nil {
		return apierr.New(apierr.Invalid, "%s", s.problemOf(rows[i]))
	}
	if err := s.outbound.AllowPrompted(person.ID); err != nil {
		return err
	}
	if err := s.db.NotificationRetryNow(ctx, person.ID, &id); err != nil {
		return err
	}
	if err := s.db.NotificationEnqueue(ctx,
		db.NotificationEnqueueParams{AccountID: person.ID, OnlyID: &id, Reason: reasonTest, Needs: []string{}}); err != nil {
		return err
	}
	return live.Signal(ctx, s.db.Queries, live.WakeTopic)
}

// List gives a person's notifiers and subscribed browsers, with their last deliveries.
func (s *Service) List(ctx context.Context, person account.Account) ([]api.Notifier, error) {
	if err := person.RequireFull(); err != nil {
		return nil, err
	}
	rows, err := s.db.NotifierList(ctx, person.ID)
	if err != nil {
		return nil, err
	}
	deliveries, err := s.db.NotificationList(ctx, person.ID)
	byTarget := map[uuid.UUID][]api.Notification{}
	for _, d := range deliveries {
		byTarget[d.TargetID] = append(byTarget[d.TargetID], showDelivery(d))
	}
	notifiers := make([]api.Notifier, len(rows))
	for i, row := range rows {
		t := row.WakeTarget
		notifiers[i] = api.Notifier{
			ID: t.ID, Kind: t.Kind, Host: t.Host, IncludeText: t.IncludeText, UserAgent: row.UserAgent,
			Current: t.SessionID != nil && *t.SessionID == person.Via.ID, Problem: s.problemOf(row),
			CreatedAt: api.At(t.CreatedAt), Deliveries: byTarget[t.ID],
		}
	}
	return notifiers, err
}

func (s *Service) problemOf(row db.NotifierListRow) string {
	switch t := row.WakeTarget; {
	case row.Ended:
		return "Its address no longer exists, so it is not called. Remove it, and set it up again."
	case s.outbound.Vault == nil:
		return errNoDataKey.Message
	case !s.outbound.Vault.Open(t.ID, t.Sealed, new(outbound.Endpoint)):
		return outbound.KeyChanged
	case t.Failures >= outbound.FailingAfter:
		return fmt.Sprintf("The last %d calls have failed. Check its address, and then test it.", t.Failures)
	}
	return ""
}

func showDelivery(d db.WakeDelivery) api.Notification {
	shown := api.Notification{
		ID: d.ID, Count: d.Count, Status: d.Status, Attempts: d.Attempts, Outcome: d.Outcome, CreatedAt: api.At(d.CreatedAt),
	}
	switch status := api.DeliveryStatus(d.Status); {
	case d.Withdrawn && status == api.DeliveryDelivered:
		shown.Status, shown.Attempts, shown.Outcome = api.DeliveryWithdrawn, d.Attempts-1, "Delivered, and then dealt with."
	case d.Withdrawn:
		shown.Status, shown.Outcome = string(api.DeliveryDelivered), strings.TrimSpace("Not withdrawn. "+d.Outcome)
	case status == api.DeliveryPending && d.Outcome != "":
		shown.NextAttemptAt = api.At(d.DueAt)
	}
	return shown
}
