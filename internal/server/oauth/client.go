package oauth

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	documentsKept    = 256
	documentLifetime = 10 * time.Minute

	// Anybody can register, so past maxRegistrations the oldest gives way. Those that somebody has approved are counted
	// apart.
	maxRegistrations     = 10_000
	unapprovedLifetime   = 24 * time.Hour
	maxRedirectBytes     = 2000
	registrationBurst    = 60
	registrationInterval = 5 * time.Second
)

var errUnknownClient = refuse("invalid_client",
	"This server does not know the app, whose registration may have expired. Remove the server from the app, "+
		"and add it again.")

// client is what an app says of itself, in its metadata document or when it registers. Other fields, such as its
// preferred grants and ways to authenticate, are no reason to refuse it.
type client struct {
	ID           string   `json:"client_id"`
	Name         string   `json:"client_name"`
	RedirectURIs []string `json:"redirect_uris"`
	// host published the document. A registered client has none.
	host string
}

type document struct {
	client  client
	fetched time.Time
}

// nameOf makes what an app calls itself fit to show, and to name an agent by.
func nameOf(claimed string) string {
	name, _ := rules.CleanName(fmt.Sprintf("%.*s", api.MaxName, claimed))
	return cmp.Or(name, "MCP app")
}

func (s *Service) register(r *http.Request) (any, error) {
	var asked client
	if json.UnmarshalRead(r.Body, &asked) != nil || len(asked.RedirectURIs) == 0 ||
		len(api.JSON(asked.RedirectURIs)) > maxRedirectBytes {
		return nil, refuse("invalid_client_metadata",
			"Send a JSON object with client_name, and redirect_uris of at most %d bytes in all.", maxRedirectBytes)
	}
	for _, uri := range asked.RedirectURIs {
		if _, err := parseRedirect(uri); err != nil {
			return nil, err
		}
	}
	if !s.registrations.Allow(httpx.ClientAddress(r)) {
		return nil, apierr.Retry(apierr.RateLimited, registrationInterval,
			"Too many apps have registered from your address. Wait %v.", registrationInterval)
	}
	name := nameOf(asked.Name)
	id, err := s.db.AppRegister(r.Context(), db.AppRegisterParams{
		Name: name, RedirectURIs: asked.RedirectURIs, ExpiresAt: time.Now().Add(unapprovedLifetime),
		Keep: maxRegistrations - 1,
	})
	return map[string]any{
		"client_id": id, "client_name": name, "redirect_uris": asked.RedirectURIs,
		"token_endpoint_auth_method": "none", "grant_types": grantTypes, "response_types": []string{"code"},
	}, err
}

func hasDocument(clientID string) bool { return strings.Contains(clientID, "://") }

func (s *Service) registered(ctx context.Context, clientID string) (client, error) {
	id, err := uuid.Parse(clientID)
	if err != nil {
		return client{}, errUnknownClient
	}
	row, err := s.db.AppGetRegistration(ctx, id)
	return client{ID: clientID, Name: row.Name, RedirectURIs: row.RedirectURIs}, postgres.NoRowsAs(err, errUnknownClient)
}

// findClient fetches a document only for somebody who is signed in, and counts it against their account.
func (s *Service) findClient(ctx context.Context, accountID uuid.UUID, clientID string) (client, error) {
	if !hasDocument(clientID) {
		return s.registered(ctx, clientID)
	}
	if kept, ok := s.documents.Get(clientID); ok && time.Since(kept.fetched) < documentLifetime {
		return kept.client, nil
	}
	u, ok := parsePlainURL(clientID)
	if !ok || len(u.Path) < 2 || path.Clean(u.Path) != strings.TrimSuffix(u.Path, "/") {
		return client{}, refuse("invalid_client", "The app's client_id is not the address of a document. Tell its maker.")
	}
	if err := s.outbound.AllowPrompted(accountID); err != nil {
		return client{}, err
	}
	body, err := s.Fetch(ctx, clientID)
	if err != nil {
		return client{}, refuse("invalid_client", "The app's description could not be read from %s. %v "+
			"An app can also connect with a key, from the Agents page.", u.Host, err)
	}
	found := client{host: u.Host}
	if json.Unmarshal(body, &found) != nil || found.ID != clientID {
		return client{}, refuse("invalid_client",
			"The app's description at %s is not JSON with its own address as client_id. Tell its maker.", u.Host)
	}
	found.Name = nameOf(cmp.Or(found.Name, u.Host))
	s.documents.Add(clientID, document{found, time.Now()})
	return found, nil
}

// fetch gives errors that are safe to show.
func (s *Service) fetch(ctx context.Context, url string) ([]byte, error) {
	if _, err := s.outbound.CheckURL(url); err != nil {
		return nil, apierr.New(apierr.Invalid, "Its %v", err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	answer, err := s.outbound.Ask(ctx, request)
	switch {
	case outbound.TimedOut(err):
		return nil, apierr.New(apierr.Invalid, "It did not answer in time.")
	case err != nil:
		return nil, apierr.New(apierr.Invalid, "%s", s.outbound.Describe(err))
	case !answer.Accepted():
		return nil, apierr.New(apierr.Invalid, "%s", answer)
	}
	return answer.Body, nil
}
