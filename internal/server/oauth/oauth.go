// Package oauth lets an MCP app sign in, and act as the agent that a person chooses for it. It is an OAuth 2.1
// authorization server for one resource and for public clients only. The consent page is in package pages, and
// package agent turns an access token into a caller.
package oauth

import (
	"context"
	"errors"
	"log/slog"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/ratelimit"
	"github.com/parley/parley/internal/server/agent"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres"
)

// Service registers apps, records consents and issues tokens.
type Service struct {
	// Fetch gets a client's metadata document. It goes through the address guard.
	Fetch func(ctx context.Context, url string) ([]byte, error)

	config        chat.Config
	db            *postgres.DB
	agents        *agent.Service
	outbound      *outbound.Service
	log           *slog.Logger
	documents     *lru.Cache[string, document]
	registrations *ratelimit.Buckets[string]
}

// NewService returns the service.
func NewService(
	config chat.Config, database *postgres.DB, agents *agent.Service, calls *outbound.Service, log *slog.Logger,
) *Service {
	s := &Service{
		config: config, db: database, agents: agents, outbound: calls, log: log,
		registrations: ratelimit.New[string](config.RateLimits, registrationBurst, 1/registrationInterval.Seconds()),
	}
	s.Fetch = s.fetch
	s.documents, _ = lru.New[string, document](documentsKept) // fails only for a size below 1
	return s
}

// Sweep deletes the registrations and connections that have gone unused.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(s.db.AppDeleteExpiredRegistrations(ctx), s.db.AppDeleteExpired(ctx))
}

// refusal is an error with one of OAuth's codes, on which apps act.
type refusal struct {
	code  string
	cause error
}

func refuse(code, format string, args ...any) error {
	return refusal{code, apierr.New(apierr.Invalid, format, args...)}
}

func (r refusal) Error() string { return r.cause.Error() }

func (r refusal) Unwrap() error { return r.cause }
