// Package outbound is the one path by which the server calls addresses that its users chose. It encrypts their
// secrets, keeps calls off private networks, and retries from a queue in the database. Packages wake and notify say
// what is sent.
package outbound

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/ratelimit"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// DeliveriesKept is how many of a target's finished deliveries stay for its owner to see.
	DeliveriesKept = 20

	promptedBurst    = 10
	promptedInterval = 6 * time.Second
)

// Config is what the service needs to know of the settings.
type Config struct {
	// DataKey is empty if the server has none, and then nothing is called.
	DataKey string
	// OpenRanges may be called although they are not public.
	OpenRanges []netip.Prefix
	RateLimits bool
	// CallTimeout is how long a target has to answer.
	CallTimeout time.Duration
}

// Delivery is a call that is due, with its target.
type Delivery = db.WakeDeliveryTakeDueRow

// Channel is what differs between kinds of target.
type Channel struct {
	// Prepare makes the call for one attempt. After an error the delivery is tried again.
	Prepare func(context.Context, Delivery, Endpoint) (Call, error)
	// Record runs write, which stores the result of an attempt. changed says that the target has ended, or has begun
	// or ceased to fail.
	Record func(ctx context.Context, d Delivery, changed bool, write func(*db.Queries) error) error
}

// Call is one request, and how to take its answer.
type Call struct {
	// Request is nil if the delivery ends without a call, and then Skipped tells its owner why.
	Request *http.Request
	Skipped string
	// Ends are the statuses with which the target asks never to be called again.
	Ends []int
	// RetriesRefusals tries again after a 4xx, for receivers that their owners may be in the middle of mending.
	RetriesRefusals bool
	// Receipt is stored if the call succeeds. With ReceiptInAnswer, the id in the answer's JSON is stored instead.
	Receipt         string
	ReceiptInAnswer bool
}

// Service makes the calls.
type Service struct {
	// Vault is nil if the server has no DATA_KEY.
	Vault *Vault

	db         *postgres.DB
	bus        *live.Bus
	log        *slog.Logger
	guard      guard
	transports map[string]*http.Transport
	timeout    time.Duration
	channels   map[string]Channel
	prompted   *ratelimit.Buckets[uuid.UUID]
}

// NewService returns the service. Call Handle for each kind of target, and then Run.
func NewService(config Config, database *postgres.DB, bus *live.Bus, log *slog.Logger) (s *Service, err error) {
	guard := newGuard(config.OpenRanges)
	s = &Service{
		db: database, bus: bus, log: log, guard: guard, transports: newTransports(guard, config.CallTimeout),
		timeout: config.CallTimeout, channels: map[string]Channel{},
		prompted: ratelimit.New[uuid.UUID](config.RateLimits, promptedBurst, 1/promptedInterval.Seconds()),
	}
	if config.DataKey != "" {
		s.Vault, err = newVault(config.DataKey)
	}
	return s, err
}

// Handle sets the channel for some kinds of target.
func (s *Service) Handle(channel Channel, kinds ...string) {
	for _, kind := range kinds {
		s.channels[kind] = channel
	}
}

// CheckURL refuses a URL that could never be called, and otherwise gives its host.
func (s *Service) CheckURL(url string) (host string, err error) { return s.guard.checkURL(url) }

// AllowPrompted limits the calls that an account can have made on request, such as tests.
func (s *Service) AllowPrompted(owner uuid.UUID) error {
	if !s.prompted.Allow(owner) {
		return apierr.Retry(apierr.RateLimited, promptedInterval,
			"This account has asked for too many test and verification calls. Wait %v.", promptedInterval)
	}
	return nil
}

// Sweep deletes the deliveries and subscriptions that are too old to be of interest.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(s.db.WakeDeliveryDeleteOld(ctx, DeliveriesKept), s.db.WakeTargetDeleteOld(ctx))
}
