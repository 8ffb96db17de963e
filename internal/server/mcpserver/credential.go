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

// authenticate finds the agent by the key in the URL, or else by the bearer's key or access token.
func (h *Handler) authenticate(_ http.ResponseWriter, r *http.Request) (agent.Caller, error) {
	bearer, _ := httpx.Bearer(r)
	key := chi.URLParam(r, "key")
	if key == "" && strings.HasPrefix(bearer, token.AccessPrefix) {
		return h.Agents.AuthenticateApp(r.Context(), bearer)
	}
	caller, err := h.Agents.Authenticate(r.Context(), cmp.Or(key, bearer))
	return caller, h.Failures.Count(r, err, apierr.Unauthenticated)
}
