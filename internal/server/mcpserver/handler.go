// Package mcpserver is the MCP door: stateless Streamable HTTP, with an agent's key or an app's access token.
package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-chi/chi/v5"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/agent"
	"github.com/parley/parley/internal/server/cost"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/operation"
	"github.com/parley/parley/internal/server/reading"
)

// Config is what the door needs.
type Config struct {
	*operation.Services
	AppName  string
	Failures httpx.Failures
	Log      *slog.Logger
}

// Handler serves MCP.
type Handler struct {
	Config
	sdk *mcp.StreamableHTTPHandler
	// servers has one server for each combination of tool sets in use.
	servers sync.Map
}

// New returns the handler.
func New(config Config) *Handler {
	h := &Handler{Config: config}
	h.sdk = mcp.NewStreamableHTTPHandler(h.serverFor, &mcp.StreamableHTTPOptions{
		Stateless: true, JSONResponse: true,
		// It would refuse a public host name behind a proxy on loopback. httpx.CheckOrigin checks Host and Origin.
		DisableLocalhostProtection: true,
	})
	return h
}

// Routes adds the routes. A stateless server has no stream to GET and no session to DELETE.
func (h *Handler) Routes(r chi.Router) {
	r.Post("/mcp", h.serve)
	r.Post("/mcp/{key}", h.serve)
	r.Post("/mcp-events/{key}", h.serve)
}

// exchange is one HTTP request. The SDK passes its values on to tools, but not its end.
type exchange struct {
	*operation.Services
	r      *http.Request
	caller agent.Caller
	// ctx ends when the client hangs up.
	ctx context.Context
	// waitCtx also ends when the call is cancelled. Only waits use it: two clients that share a key
	// number their calls alike, so a cancellation may be meant for the other, and must not cut a change short.
	waitCtx context.Context
	// seen is an inbox's cursor, from a client that keeps its own position.
	seen string
	// shares are the rooms towards whose costs the reply counts.
	shares cost.Shares

	mu         sync.Mutex
	deliveries []*reading.Delivery
	// seenNext is where the reads of this request have brought seen.
	seenNext string
}

// deliver notes what to mark as read once the reply has left. The calls of a batch run side by side.
func (x *exchange) deliver(delivery *reading.Delivery) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.deliveries = append(x.deliveries, delivery)
}

// advance moves the position of a client that keeps its own.
func (x *exchange) advance(next func(seen string) (string, error)) (err error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.seen != "" {
		x.seenNext, err = next(cmp.Or(x.seenNext, x.seen))
	}
	return err
}

func (x *exchange) seenMeta() mcp.Meta {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.seenNext == "" {
		return nil
	}
	return mcp.Meta{api.SeenMeta: x.seenNext}
}

type exchangeKey struct{}

func exchangeOf(ctx context.Context) *exchange { return ctx.Value(exchangeKey{}).(*exchange) }

func (h *Handler) serve(w http.ResponseWriter, r *http.Request) {
	if err := h.exchange(w, r); err != nil {
		httpx.WriteError(h.Log, w, r, err)
	}
}

func (h *Handler) exchange(w http.ResponseWriter, r *http.Request) error {
	caller, err := h.authenticate(w, r)
	if err != nil {
		return err
	}
	caller.Unseals = r.Header.Get(api.UnsealsHeader) == "1"
	body, err := api.ReadText(r)
	if err != nil {
		return err
	}

	waitCtx, done, err := h.followCancellations(r.Context(), caller.Actor(), body)
	if err != nil {
		return err
	}
	defer done()

	seen, err := reading.FurthestCursor(caller.Actor(), strings.Fields(r.Header.Get(api.SeenHeader)))
	if err != nil {
		return err
	}
	x := &exchange{Services: h.Services, r: r, caller: caller, ctx: r.Context(), waitCtx: waitCtx, seen: seen}
	inner := r.WithContext(context.WithValue(r.Context(), exchangeKey{}, x))
	inner.Body, inner.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	// Every answer is JSON, so there is no reason to refuse, as the SDK would, a client that names only one type or
	// none.
	inner.Header = r.Header.Clone()
	inner.Header.Set("Accept", "application/json, text/event-stream")
	var sent atomic.Int64
	counter := &httpx.Counter{ResponseWriter: w, Count: func(bytes int) { sent.Add(int64(bytes)) }}
	httpx.AllowWriting(w, r, api.MaxWait)
	h.sdk.ServeHTTP(utf8Writer{counter}, inner)

	h.Agents.CountRead(caller, int(sent.Load()))
	h.Costs.CountRead(caller.Actor(), &x.shares, int(sent.Load()))
	if waitCtx.Err() == nil && sent.Load() > 0 {
		for _, delivery := range x.deliveries {
			httpx.Confirm(h.Log, w, r, delivery)
		}
	}
	return nil
}

// utf8Writer names the character set of the SDK's JSON.
type utf8Writer struct{ *httpx.Counter }

func (w utf8Writer) Write(body []byte) (int, error) {
	if w.Header().Get("Content-Type") == "application/json" {
		w.Header().Set("Content-Type", api.JSONType)
	}
	return w.Counter.Write(body)
}

func (h *Handler) serverFor(r *http.Request) *mcp.Server {
	sets := exchangeOf(r.Context()).caller.ToolSets()
	key := strings.Join(sets, ",")
	server, ok := h.servers.Load(key)
	if !ok {
		server, _ = h.servers.LoadOrStore(key, h.newServer(sets))
	}
	return server.(*mcp.Server)
}
