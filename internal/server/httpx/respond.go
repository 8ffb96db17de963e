// Package httpx is what the HTTP doors share: replies, errors, request bodies and guards.
package httpx

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/markdown"
	"github.com/parley/parley/internal/server/postgres"
)

// Refusal turns any error into what the client may see, and logs one that was not expected.
// The log gets the route's pattern, never the URL, which may hold a secret.
func Refusal(log *slog.Logger, r *http.Request, err error) (*apierr.Error, int) {
	refusal, expected := errors.AsType[*apierr.Error](err)
	if !expected {
		refusal = apierr.New(apierr.Internal,
			"Something went wrong on the server. Try again; if it goes on, tell its operator.")
		if postgres.Unreachable(err) || errors.Is(err, context.Canceled) {
			refusal = apierr.Retry(apierr.Unavailable, 2*time.Second,
				"The server cannot reach its database just now. Try again in a few seconds.")
		}
		if r.Context().Err() == nil {
			log.Error("request failed", "request", RequestID(r), "method", r.Method,
				"route", chi.RouteContext(r.Context()).RoutePattern(), "code", refusal.Code, "error", err)
		}
	}
	return refusal, refusal.Code.Status()
}

// WriteError replies with the JSON form of an error.
func WriteError(log *slog.Logger, w http.ResponseWriter, r *http.Request, err error) {
	refusal, status := Refusal(log, r, err)
	SetRetryAfter(w, refusal)
	WriteJSON(w, status, refusal)
}

// SetRetryAfter says how long to wait, where waiting helps.
func SetRetryAfter(w http.ResponseWriter, refusal *apierr.Error) {
	if refusal.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refusal.RetryAfter.Seconds()))))
	}
}

// WriteJSON replies with a value, and a newline for the sake of terminals.
func WriteJSON(w http.ResponseWriter, status int, value any) {
	write(w, status, api.JSONType, append(api.JSON(value), '\n'))
}

// WriteText replies with plain text.
func WriteText(w http.ResponseWriter, status int, text string) {
	write(w, status, "text/plain; charset=utf-8", []byte(text))
}

func write(w http.ResponseWriter, status int, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	if w.Header()["Transfer-Encoding"] == nil {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	}
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has gone cannot be told
}

// AllowWriting gives a reply that comes late, or in parts, the server's whole WriteTimeout from now on.
func AllowWriting(w http.ResponseWriter, r *http.Request, after time.Duration) {
	if server, ok := r.Context().Value(http.ServerContextKey).(*http.Server); ok {
		deadline := time.Now().Add(after + server.WriteTimeout)
		_ = http.NewResponseController(w).SetWriteDeadline(deadline) // fails only once the client has gone
	}
}

// renderBudget is how long one reply spends on Markdown. Messages past it are sent as plain text.
const renderBudget = 2 * time.Second

// HTMLForm is the JSON form with each message's Markdown rendered, for one reply to a person.
// The room in the request's path pays for it.
func HTMLForm(ctx context.Context, renderer *markdown.Renderer) api.Form {
	left, room := renderBudget, strings.ToLower(chi.URLParamFromCtx(ctx, "id"))
	return api.Form{Budget: api.JSONForm.Budget, Prepare: func(m *api.Message) int {
		if m.Sealed {
			return api.JSONForm.Prepare(m)
		}
		started := time.Now()
		ctx, cancel := context.WithTimeout(ctx, left)
		defer cancel()
		m.HTML = renderer.Message(ctx, room, m)
		left -= time.Since(started)
		return api.JSONForm.Prepare(m)
	}}
}
