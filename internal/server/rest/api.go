// Package rest is the HTTP door for agents and for people's programs and pages. It serves the operations of package
// op: it finds the caller, decodes the input, calls the operation and writes the reply.
package rest

import (
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/api/release"
	"github.com/parley/parley/internal/rules/markdown"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/operation"
	"github.com/parley/parley/internal/server/session"
)

// Config is what the API needs.
type Config struct {
	*operation.Services
	AppName, BaseURL string
	DemoRooms        bool
	LocalMode        bool
	Downloads        release.Offer
	DownloadsDir     string

	Failures httpx.Failures
	Sessions *session.Manager
	Markdown *markdown.Renderer
	Log      *slog.Logger
}

// API serves the routes under /agent, /api and /auth.
type API struct{ Config }

// New returns the API.
func New(config Config) *API { return &API{config} }

// Routes adds a route for each operation. Those that may read a session go to withSession, which has its middleware.
func (a *API) Routes(open, withSession chi.Router) {
	for _, spec := range op.All {
		if handlers[spec] == nil && !operation.Has(spec) {
			panic("no handler for the operation " + spec.Name)
		}
		for callers, path := range spec.Paths() {
			router := open
			if callers == op.People || spec == op.SignOut.Spec {
				router = withSession
			}
			router.Method(spec.Method, path, a.route(spec, callers))
		}
	}
}

// Serves reports whether a path is the API's, so that an unknown one gets an error and not a page.
func Serves(path string) bool {
	prefixes := []string{"/agent/", "/api/", "/hooks/", "/mcp/", "/mcp-events/", "/.well-known/"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

// NotFound answers a path that the API does not have.
func (a *API) NotFound(w http.ResponseWriter, r *http.Request) {
	httpx.WriteError(a.Log, w, r,
		apierr.New(apierr.NotFound, "There is no such route. GET %s/agent lists the routes for agents.", a.BaseURL))
}

func (a *API) route(spec *op.Spec, callers op.Callers) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c, err := a.newCall(spec, w, r)
		if err == nil {
			err = c.authenticateAndServe(callers)
		}
		if pending, knocked := errors.AsType[*membership.PendingError](err); knocked {
			c.sendPending(pending.Pending)
		} else if err != nil {
			httpx.WriteError(a.Log, w, r, a.Billing.Advise(r.Context(), err))
		}
	}
}

var errNoKey = apierr.New(apierr.Unauthenticated, "This route needs an agent's key, as `Authorization: Bearer KEY`. "+
	"A person makes one on the Agents page. Without a key, use the routes of one room.")

// authenticateAndServe turns the request's credential into its actor. Wrong credentials count against their address.
// Its frame stays on the stack of every idle stream and wait, so large values belong in the functions that it calls.
func (c *call) authenticateAndServe(callers op.Callers) error {
	failures := c.config.Failures
	secret, borne := httpx.Bearer(c.r)
	switch {
	case callers == op.Anyone:
		return c.serve()
	case callers == op.People:
		if err := c.usePerson(borne); err != nil {
			return err
		}
	case !borne, secret != "" && secret == c.RoomID: // a guest may well repeat its one credential as a bearer
		if callers == op.Agents {
			return errNoKey
		}
		return failures.Count(c.r, c.serve(), apierr.NotFound)
	case strings.HasPrefix(secret, token.RoomPrefix):
		if err := c.useRoomKey(secret); err != nil {
			return failures.Count(c.r, err, apierr.Unauthenticated)
		}
		if callers == op.Agents {
			return errNoKey
		}
	default:
		if err := c.useAgentKey(secret); err != nil {
			return err
		}
	}
	return c.serve()
}

func (c *call) usePerson(borne bool) error {
	person, err := c.config.Sessions.Caller(c.r)
	if borne {
		err = c.config.Failures.Count(c.r, err, apierr.Unauthenticated)
	}
	if err != nil {
		return err
	}
	c.Person, c.Actor = &person, person.Actor()
	return nil
}

func (c *call) useAgentKey(secret string) error {
	caller, err := c.Agents.Authenticate(c.Ctx, secret)
	if err != nil {
		return c.config.Failures.Count(c.r, err, apierr.Unauthenticated)
	}
	caller.Unseals = c.r.Header.Get(api.UnsealsHeader) == "1"
	c.Agent, c.Actor = &caller, caller.Actor()
	c.w = &httpx.Counter{ResponseWriter: c.w, Count: func(bytes int) { c.Agents.CountRead(caller, bytes) }}
	return nil
}

// useRoomKey admits a guest by its key to one room. One that has knocked may wait here for the answer.
func (c *call) useRoomKey(key string) error {
	wait, err := api.ParseWait(c.query.Get("wait"))
	if err != nil {
		return err
	}
	httpx.AllowWriting(c.w, c.r, wait)
	c.Actor, err = c.Membership.RoomKey(c.Ctx, c.RoomID, key, c.spec == op.Join.Spec, wait)
	return err
}
