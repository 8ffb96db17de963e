package oauth

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	codeLifetime = 10 * time.Minute
	// maxConnections is how many apps can act as one agent.
	maxConnections = 20
)

var challengePattern = regexp.MustCompile(`^[\w-]{43}$`)

// Request is an app's request for a person's consent, with a redirect URI that is the app's own.
type Request struct {
	client                             client
	redirect                           *url.URL
	redirectURI, challenge, state, iss string
}

// AppName is what the app calls itself. Nobody has checked it.
func (r *Request) AppName() string { return r.client.Name }

// Publisher is the host that has the app's metadata document. It is empty for an app that registered itself.
func (r *Request) Publisher() string { return r.client.host }

// Destination is the host, or the app's own scheme, to which the answer goes.
func (r *Request) Destination() string { return destinationOf(r.redirect) }

// StaysLocal reports whether the answer goes to a program on the person's own device.
func (r *Request) StaysLocal() bool { return r.redirect.Scheme != "https" }

// answer is the address that takes an answer back to the app.
func (r *Request) answer(values url.Values) string {
	values.Set("iss", r.iss)
	if r.state != "" {
		values.Set("state", r.state)
	}
	if strings.Contains(r.redirectURI, "?") {
		return r.redirectURI + "&" + values.Encode()
	}
	return r.redirectURI + "?" + values.Encode()
}

// Refusal is the address that tells the app why Check refused it, or else that the person did.
func (r *Request) Refusal(err error) string {
	if refused, ok := errors.AsType[refusal](err); ok {
		return r.answer(url.Values{"error": {refused.code}, "error_description": {refused.Error()}})
	}
	return r.answer(url.Values{"error": {"access_denied"}})
}

// Check reads the query of the consent page. With an error, it gives a request too if the app may be told of it.
func (s *Service) Check(ctx context.Context, person account.Account, query url.Values) (*Request, error) {
	app, err := s.findClient(ctx, person.ID, query.Get("client_id"))
	if err != nil {
		return nil, err
	}
	uri := query.Get("redirect_uri")
	if uri == "" && len(app.RedirectURIs) == 1 {
		uri = app.RedirectURIs[0]
	}
	if !slices.ContainsFunc(app.RedirectURIs, func(own string) bool { return matchesRedirect(own, uri) }) {
		return nil, apierr.New(apierr.Invalid,
			"This link would send your answer to an address that is not the app's. Start again from the app itself.")
	}
	redirect, err := parseRedirect(uri)
	if err != nil {
		return nil, err
	}
	r := &Request{
		client: app, redirect: redirect, redirectURI: uri, challenge: query.Get("code_challenge"),
		state: query.Get("state"), iss: s.config.BaseURL,
	}
	switch {
	case query.Get("response_type") != "code":
		return r, refuse("unsupported_response_type", "The app must send response_type=code.")
	case query.Get("code_challenge_method") != "S256" || !challengePattern.MatchString(r.challenge):
		return r, refuse("invalid_request", "The app must send a code_challenge, with code_challenge_method=S256.")
	case query.Get("resource") == "":
		// Claude Code gets here from a link whose key has ended, where a token would be of no use.
		return r, s.wrongResource()
	}
	return r, s.checkResource(query)
}

func (s *Service) checkResource(values url.Values) error {
	for _, resource := range values["resource"] {
		if resource != "" && !oauthex.MatchesResource([]string{resource}, s.agents.MCPURL()) {
			return s.wrongResource()
		}
	}
	return nil
}

func (s *Service) wrongResource() error {
	return refuse("invalid_target", "The app does not name this server as its resource. Give it exactly %s as the "+
		"address. If it has a link with a key, that key has ended.", s.agents.MCPURL())
}

// Agents lists those that a person can give an app. An editor session's agent is left out, since it ends with the
// session.
func (s *Service) Agents(ctx context.Context, person account.Account) (api.Agents, error) {
	agents, err := s.agents.List(ctx, person)
	if err != nil {
		return nil, err
	}
	editors, err := s.db.AppListEditorAgents(ctx, person.ID)
	return slices.DeleteFunc(agents, func(a api.Agent) bool { return slices.Contains(editors, a.ID) }), err
}

// Choice is the agent that a person gives an app.
type Choice struct {
	// Agent is uuid.Nil for a new one, called Name.
	Agent uuid.UUID
	Name  string
	// Rooms are added to those that it is in.
	Rooms []string
}

// Approve records a person's consent, and gives the address that takes the code to the app.
func (s *Service) Approve(ctx context.Context, person account.Account, r *Request, choice Choice) (string, error) {
	code := token.New()
	err := account.WithLock(ctx, s.db, person.ID, func(q *db.Queries) error {
		earlier, err := q.AppList(ctx, person.ID)
		if err != nil {
			return err
		}
		held := map[uuid.UUID]int{}
		for _, row := range earlier {
			held[row.AppConnection.AgentID]++
			// A form that is sent twice makes one agent.
			if choice.Agent == uuid.Nil && row.AppConnection.Challenge == r.challenge && row.AgentName == choice.Name {
				choice.Agent = row.AppConnection.AgentID
			}
		}
		if held[choice.Agent] >= maxConnections {
			return apierr.New(apierr.Forbidden,
				"An agent can have %d connected apps. Disconnect one on the Agents page, or make a new agent.", maxConnections)
		}
		agentID, err := s.agents.Provide(ctx, q, person, choice.Agent, choice.Name, choice.Rooms)
		if err != nil {
			return err
		}
		return q.AppConnect(ctx, db.AppConnectParams{
			AgentID: agentID, KeyHash: token.Hash(code), ClientID: r.client.ID, Name: r.client.Name,
			RedirectURI: r.redirectURI, Challenge: r.challenge, Resource: s.agents.MCPURL(),
			ExpiresAt: time.Now().Add(codeLifetime),
		})
	})
	return r.answer(url.Values{"code": {code}}), err
}
