// Package billing sells plans through Stripe. Stripe is the truth about subscriptions: a webhook,
// a return from Checkout and the periodic job all lead to the same sync, which asks it afresh.
package billing

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/stripe/stripe-go/v79"
	"github.com/stripe/stripe-go/v79/client"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/rules/ratelimit"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/team"
)

const (
	// lockConnections are held while Stripe is asked, so they are apart from those that serve rooms.
	lockConnections = 3
	// requestTimeout bounds all that a person's request asks of Stripe. Pages give a request 20 seconds.
	requestTimeout = 15 * time.Second
	// jobTimeout bounds a sync or a cancellation. A deletion can wait for one, do the other, and still answer in time.
	jobTimeout = 8 * time.Second
	// refreshTimeout is how long the billing page waits for Stripe before it shows what is known.
	refreshTimeout = 4 * time.Second
)

// Config is what billing needs to know of the settings.
type Config struct {
	AppName, BaseURL string
	RateLimits       bool
	// SecretKey is empty where billing is off.
	SecretKey, WebhookSecret, APIBase string
	Prices                            map[plan.Plan]string
}

func (c Config) client() *client.API {
	backend := &stripe.BackendConfig{
		HTTPClient: &http.Client{Timeout: requestTimeout},
		// Callers report errors; the library would print them again.
		LeveledLogger:   &stripe.LeveledLogger{Level: stripe.LevelNull},
		EnableTelemetry: new(false),
	}
	if c.APIBase != "" {
		backend.URL = &c.APIBase
	}
	return client.New(c.SecretKey, stripe.NewBackendsWithConfig(backend))
}

// Service is the one way to buy, change and end a plan.
type Service struct {
	config   Config
	stripe   *client.API
	db       *postgres.DB
	locks    *postgres.DB
	accounts *account.Service
	teams    *team.Service
	log      *slog.Logger
	kick     chat.Signal
	// requests keeps one account from using up the allowance that Stripe gives the whole service.
	requests *ratelimit.Buckets[uuid.UUID]
}

// NewService prepares the service. Call Run to keep plans in step with Stripe.
func NewService(
	ctx context.Context, config Config, database *postgres.DB, accounts *account.Service, teams *team.Service,
	log *slog.Logger,
) (*Service, error) {
	s := &Service{
		config: config, stripe: config.client(), db: database, locks: database, accounts: accounts, teams: teams, log: log,
		kick: make(chat.Signal, 1), requests: ratelimit.New[uuid.UUID](config.RateLimits, 30, 0.5),
	}
	if !s.Enabled() {
		return s, nil
	}
	// Webhooks may have been lost while no server ran.
	err := database.CustomerMakeLiveOnesDue(ctx)
	if err == nil {
		s.locks, err = database.Reserve(ctx, lockConnections)
	}
	return s, err
}

// Enabled reports whether this server sells plans.
func (s *Service) Enabled() bool { return s.config.SecretKey != "" }

var errOff = apierr.New(apierr.BillingOff, "Billing is off on this server. Its operator can change your plan.")

// Subscription gives a person's plan and its payment, as of the last sync.
func (s *Service) Subscription(ctx context.Context, person account.Account) (api.Subscription, error) {
	subscription := api.Subscription{
		Plan: person.Plan.Name, Status: api.StatusOff,
		Limits: api.PlanLimits{
			Rooms: api.Limit(person.Plan.Rooms), RoomBytes: api.Limit(person.Plan.RoomBytes),
			KeptBytes: api.Limit(person.Plan.KeptBytes()),
		},
	}
	var err error
	subscription.RoomCount, err = membership.RoomsInUse(ctx, s.db.Queries, person.ID)
	if err != nil || !s.Enabled() {
		return subscription, err
	}
	subscription.Status = api.StatusNone
	row, err := postgres.Optional(s.db.CustomerGetWithPaidPlan(ctx, person.ID))
	if row == nil || err != nil {
		return subscription, err
	}
	customer := row.Customer
	subscription.HasPortal = true
	if customer.Status != "" {
		subscription.Status, subscription.SubscribedPlan = customer.Status, customer.Plan
		subscription.UpgradeUnpaid = row.PaidPlan != nil && isUpgrade(*row.PaidPlan, customer.Plan)
	}
	subscription.RenewsAt, subscription.EndsAt = api.AtOrZero(customer.RenewsAt), api.AtOrZero(customer.EndsAt)
	if customer.PastDueSince != nil {
		subscription.GraceEndsAt = api.At(customer.PastDueSince.Add(gracePeriod))
	}
	return subscription, nil
}

func isUpgrade(from, to string) bool {
	paid, paidErr := plan.Parse(from)
	wanted, wantedErr := plan.Parse(to)
	return paidErr == nil && wantedErr == nil && plan.Compare(wanted, paid) > 0
}

// admit checks that a person may make a request that reaches Stripe.
func (s *Service) admit(person account.Account) error {
	if !s.Enabled() {
		return errOff
	}
	if !s.requests.Allow(person.ID) {
		return apierr.Retry(apierr.RateLimited, 2*time.Second, "Too many billing requests. Wait a moment and try again.")
	}
	return person.RequireFull()
}

// locked is work that holds the lock on a customer. The customer is nil if the account is not one.
type locked func(ctx context.Context, q *db.Queries, customer *db.Customer) error

// withCustomer runs work in a transaction, while no other replica deals with Stripe for the account.
func (s *Service) withCustomer(ctx context.Context, accountID uuid.UUID, work locked) error {
	return s.locks.Tx(ctx, func(q *db.Queries) error {
		if err := q.CustomerLock(ctx, accountID); err != nil {
			return err
		}
		customer, err := postgres.Optional(q.CustomerGet(ctx, accountID))
		if err != nil {
			return err
		}
		return work(ctx, q, customer)
	})
}

// forPerson is withCustomer for a request. The operator gets the cause of a failure, and the person what to do.
func (s *Service) forPerson(ctx context.Context, person account.Account, work ...locked) error {
	// A browser that hangs up must not leave something made in Stripe but not recorded here.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	for _, step := range work {
		err := s.withCustomer(ctx, person.ID, step)
		if _, expected := errors.AsType[*apierr.Error](err); expected {
			return err
		}
		if err != nil {
			s.log.Error("a billing request failed", "error", describe(err))
			return apierr.Retry(apierr.Unavailable, 10*time.Second,
				"The payment service did not answer as it should. You were not charged. Try again in a moment.")
		}
	}
	return nil
}

// describe shortens Stripe's errors, whose own text is their whole JSON.
func describe(err error) string {
	if refusal, ok := errors.AsType[*stripe.Error](err); ok {
		if refusal.HTTPStatusCode == http.StatusUnauthorized {
			return "Stripe does not accept STRIPE_SECRET_KEY" // its message quotes part of the key
		}
		return "Stripe answered " + http.StatusText(refusal.HTTPStatusCode) + ": " + refusal.Msg
	}
	return err.Error()
}

func missing(err error) bool {
	refusal, ok := errors.AsType[*stripe.Error](err)
	return ok && refusal.Code == stripe.ErrorCodeResourceMissing
}

func forbidden(err error) bool {
	refusal, ok := errors.AsType[*stripe.Error](err)
	return ok && refusal.HTTPStatusCode == http.StatusForbidden
}

// iterator is what all of Stripe's lists are.
type iterator interface {
	Next() bool
	Current() any
	Err() error
}

// collect reads every page of a list.
func collect[T any](list iterator) ([]*T, error) {
	var all []*T
	for list.Next() {
		all = append(all, list.Current().(*T))
	}
	return all, list.Err()
}

func listing(ctx context.Context) stripe.ListParams {
	return stripe.ListParams{Context: ctx, Limit: new(int64(100))}
}
