package wake

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/net/http/httpguts"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxHeaderName  = 100
	maxHeaderValue = 4000

	byTest = "test"
)

// reservedHeaders are those that frame or sign a call.
var reservedHeaders = []string{
	"host", "connection", "content-length", "content-type", "content-encoding", "transfer-encoding", "te", "trailer",
	"upgrade", "expect",
	"webhook-id", "webhook-timestamp", "webhook-signature",
}

func checkHeader(l api.WakeLink) error {
	switch {
	case l.HeaderName == "" && l.HeaderValue == "":
		return nil
	case l.HeaderName == "" || l.HeaderValue == "":
		return apierr.New(apierr.Invalid, "Give both headerName and headerValue, or neither.")
	case len(l.HeaderName) > maxHeaderName || !httpguts.ValidHeaderFieldName(l.HeaderName):
		return apierr.New(apierr.Invalid,
			"headerName must be a name such as Authorization, without a colon or spaces, of at most %d bytes.", maxHeaderName)
	case slices.Contains(reservedHeaders, strings.ToLower(l.HeaderName)):
		return apierr.New(apierr.Invalid,
			"headerName cannot be %s, which belongs to the call itself. Use another.", l.HeaderName)
	case len(l.HeaderValue) > maxHeaderValue || !httpguts.ValidHeaderFieldValue(l.HeaderValue):
		return apierr.New(apierr.Invalid, "headerValue must be one line of at most %d bytes.", maxHeaderValue)
	}
	return nil
}

// linkID is fixed, so that an agent has one link, and a new address inherits the wake-ups that are waiting.
func linkID(agent uuid.UUID) uuid.UUID { return uuid.NewSHA1(agent, []byte(kindLink)) }

// SetLink gives one of a person's agents a wake link, in place of any other. Only this result has its signing secret.
func (s *Service) SetLink(
	ctx context.Context, person account.Account, agentID uuid.UUID, link api.WakeLink,
) (set api.WakeTarget, err error) {
	link.URL, link.HeaderName = strings.TrimSpace(link.URL), strings.TrimSpace(link.HeaderName)
	link.HeaderValue = strings.TrimSpace(link.HeaderValue)
	err = s.change(ctx, person.ID, agentID, func(q *db.Queries) error {
		if s.outbound.Vault == nil {
			return errNoDataKey
		}
		host, badURL := s.outbound.CheckURL(link.URL)
		if err := cmp.Or(badURL, checkHeader(link)); err != nil {
			return err
		}
		set = api.WakeTarget{Host: host, HeaderName: link.HeaderName, Secret: outbound.NewSecret(), SetAt: api.At(time.Now())}
		id := linkID(agentID)
		sealed := s.outbound.Vault.Seal(id, outbound.Endpoint{
			URL: link.URL, Secret: set.Secret, HeaderName: link.HeaderName, HeaderValue: link.HeaderValue,
		})
		if err := s.agents.RequireSpace(ctx, q, person.ID, 2*len(sealed)); err != nil {
			return err
		}
		return q.WakeTargetPut(ctx, db.WakeTargetPutParams{
			ID: id, AgentID: agentID, Kind: kindLink, Sealed: sealed, Host: host,
		})
	})
	return set, err
}

// RemoveLink removes an agent's wake link, if it has one, with its deliveries.
func (s *Service) RemoveLink(ctx context.Context, person account.Account, agentID uuid.UUID) error {
	return s.change(ctx, person.ID, agentID, func(q *db.Queries) error { return q.WakeTargetDelete(ctx, linkID(agentID)) })
}

// Test wakes an agent at all its targets, and brings forward any retry that is in the way. Get tells how it went.
func (s *Service) Test(ctx context.Context, person account.Account, agentID uuid.UUID) error {
	return s.agents.WithOwned(ctx, person.ID, agentID, func(q *db.Queries, _ db.Agent) error {
		if s.outbound.Vault == nil {
			return errNoDataKey
		}
		targets, err := q.WakeTargetList(ctx, agentID)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(targets, func(target db.WakeTargetListRow) bool { return !target.Ended }) {
			return apierr.New(apierr.Invalid, "This agent has nothing to call. Set its wake link first.")
		}
		if err := s.outbound.AllowPrompted(person.ID); err != nil {
			return err
		}
		if err := q.WakeDeliveryRetryNow(ctx, agentID); err != nil {
			return err
		}
		return membership.Wake(ctx, q, []uuid.UUID{agentID}, byTest)
	})
}
