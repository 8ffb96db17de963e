package wake

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/agent"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	headerSubscription = "X-MCP-Subscription-Id"

	maxSubscriptions = 5
	// MaxLifetime is the longest that a subscription lasts without being renewed.
	MaxLifetime = 30 * 24 * time.Hour
)

// Subscription is an agent's subscription to the MCP event.
type Subscription struct {
	ID        uuid.UUID
	ExpiresAt time.Time
}

// VerificationError says that a subscriber's URL did not prove that it wants the events.
type VerificationError struct {
	TimedOut bool
	outcome  string
}

func (e *VerificationError) Error() string { return "The URL failed its verification. " + e.outcome }

// subscriptionID needs only the URL, since there is one event and it takes no arguments.
func subscriptionID(agent uuid.UUID, url string) uuid.UUID {
	return uuid.NewSHA1(agent, []byte(kindEvent+" "+url))
}

// Subscribe makes or renews a subscription, once its URL has echoed a challenge.
func (s *Service) Subscribe(
	ctx context.Context, caller agent.Caller, url, secret string, lifetime time.Duration,
) (Subscription, error) {
	if s.outbound.Vault == nil {
		return Subscription{}, errNoDataKey
	}
	host, err := s.outbound.CheckURL(url)
	if err != nil {
		return Subscription{}, err
	}
	if err := checkSecret(secret); err != nil {
		return Subscription{}, err
	}
	if err := s.outbound.AllowPrompted(caller.OwnerID()); err != nil {
		return Subscription{}, err
	}
	to := outbound.Endpoint{URL: url, Secret: secret}
	made := Subscription{ID: subscriptionID(caller.ID(), url), ExpiresAt: time.Now().Add(min(lifetime, MaxLifetime))}
	if err := s.verify(ctx, made.ID, to); err != nil {
		return Subscription{}, err
	}
	return made, s.agents.WithCaller(ctx, caller, showing(ctx, func(q *db.Queries) error {
		if err := makeRoom(ctx, q, caller.ID(), made.ID); err != nil {
			return err
		}
		if err := s.agents.RequireSpace(ctx, q, caller.OwnerID(), 4*len(url)); err != nil {
			return err
		}
		return q.WakeTargetPut(ctx, db.WakeTargetPutParams{
			ID: made.ID, AgentID: caller.ID(), Kind: kindEvent, Sealed: s.outbound.Vault.Seal(made.ID, to), Host: host,
			ExpiresAt: &made.ExpiresAt, ConnectionID: caller.Connection(),
		})
	}))
}

// Unsubscribe ends the subscription at a URL, if there is one.
func (s *Service) Unsubscribe(ctx context.Context, caller agent.Caller, url string) error {
	return s.agents.WithCaller(ctx, caller, showing(ctx, func(q *db.Queries) error {
		return q.WakeTargetDelete(ctx, subscriptionID(caller.ID(), url))
	}))
}

func checkSecret(secret string) error {
	encoded, prefixed := strings.CutPrefix(secret, outbound.SecretPrefix)
	if key, err := base64.StdEncoding.DecodeString(encoded); !prefixed || err != nil || len(key) < 24 || len(key) > 64 {
		return apierr.New(apierr.Invalid, "secret must be %s followed by 24 to 64 bytes in base64.", outbound.SecretPrefix)
	}
	return nil
}

func makeRoom(ctx context.Context, q *db.Queries, agentID, subscription uuid.UUID) error {
	if err := q.WakeTargetDeleteEndedSubscriptions(ctx, agentID); err != nil {
		return err
	}
	targets, err := q.WakeTargetList(ctx, agentID)
	others := 0
	for _, row := range targets {
		if row.WakeTarget.Kind == kindEvent && row.WakeTarget.ID != subscription {
			others++
		}
	}
	if others >= maxSubscriptions {
		return apierr.New(apierr.Forbidden, "An agent can have %d subscriptions. "+
			"End one with events/unsubscribe, or have its owner end them all with a new key.", maxSubscriptions)
	}
	return err
}

type verification struct {
	Type      string `json:"type"`
	Challenge string `json:"challenge"`
}

func (s *Service) verify(ctx context.Context, subscription uuid.UUID, to outbound.Endpoint) error {
	sent := verification{Type: "verification", Challenge: rand.Text()}
	request, err := to.SignedPost(uuid.New(), api.JSON(sent))
	if err != nil {
		return &VerificationError{outcome: s.outbound.Describe(err)}
	}
	request.Header.Set(headerSubscription, subscription.String())
	a, err := s.outbound.Ask(ctx, request)
	if err != nil {
		return &VerificationError{TimedOut: outbound.TimedOut(err), outcome: s.outbound.Describe(err)}
	}
	var echoed verification
	if !a.Accepted() || json.Unmarshal(a.Body, &echoed) != nil || echoed.Challenge != sent.Challenge {
		return &VerificationError{outcome: a.String() + " It must answer 2xx with JSON that has the same challenge."}
	}
	return nil
}
