package mcpserver

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/agent"
	"github.com/parley/parley/internal/server/httpx"
)

var errNoCredential = apierr.New(apierr.Unauthenticated,
	"Sign in with OAuth, or send an agent's key: as /mcp/KEY, or as Authorization: Bearer KEY.")

// authenticate finds the agent by the key in the URL, or else by the bearer's key or access token.
func (h *Handler) authenticate(w http.ResponseWriter, r *http.Request) (agent.Caller, error) {
	bearer, _ := httpx.Bearer(r)
	key := chi.URLParam(r, "key")
	if key != "" || strings.HasPrefix(bearer, token.AgentPrefix) {
		caller, err := h.Agents.Authenticate(r.Context(), cmp.Or(key, bearer))
		return caller, h.Failures.Count(r, err, apierr.Unauthenticated)
	}
	// These 401s are never limited by address: they are how an app learns to sign in, or to refresh its token.
	if bearer == "" {
		h.OAuth.Challenge(w, false)
		return agent.Caller{}, errNoCredential
	}
	caller, err := h.Agents.AuthenticateApp(r.Context(), bearer)
	if apierr.Is(err, apierr.Unauthenticated) {
		h.OAuth.Challenge(w, true)
	}
	return caller, err
}
