package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/parley/parley/internal/api"
)

// protocols leaves out 2026-07-28, which cannot carry Claude Code's channels. The newest is first.
var protocols = []string{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}

// drainTimeout is how long calls may go on after the input has ended. leaveTimeout is how long the agents then have to
// leave.
const (
	drainTimeout = 1500 * time.Millisecond
	leaveTimeout = 3 * time.Second
)

type bridge struct {
	peer    *peer
	options Options
	note    func(format string, args ...any)
	// ctx ends when the bridge does.
	ctx              context.Context
	calling, running sync.WaitGroup
	// The rest is set by initialize.
	sessionFinder *sessionFinder

	mu      sync.Mutex
	calls   map[string]context.CancelFunc
	members map[string]*member
	// listed is the tools that the client has, and lastRead the way to take back the last read's answer.
	listed   json.RawMessage
	lastRead answeredRead
	opened   sync.Once
}

// Serve speaks MCP until the input or ctx ends, and then has its agents leave. note is for the client's log.
func Serve(
	ctx context.Context, options Options, in io.Reader, out io.Writer, note func(format string, args ...any),
) error {
	ctx, cancel := context.WithCancel(ctx)
	b := &bridge{
		peer: &peer{out: out}, options: options.withEnvironment(), note: note, ctx: ctx,
		calls: map[string]context.CancelFunc{}, members: map[string]*member{},
	}
	defer b.running.Wait()
	defer b.calling.Wait()
	defer cancel()
	var failure error
	for messages := b.peer.listen(ctx, in, &failure); ; {
		select {
		case <-ctx.Done():
			return nil
		case m, more := <-messages:
			if !more {
				defer time.AfterFunc(drainTimeout, cancel).Stop()
				b.calling.Wait()
				return failure
			}
			b.handle(m)
		}
	}
}

func (b *bridge) handle(m message) {
	switch {
	case m.ID == nil:
		b.notified(m)
	case m.Method == "initialize":
		_ = b.peer.answer(m.ID, b.initialize(m.Params), nil) // if the client has gone, its input ends too
	case m.Method == "ping":
		_ = b.peer.answer(m.ID, struct{}{}, nil)
	case m.Method == "tools/list":
		b.begin(m, b.list)
	case m.Method == "tools/call":
		b.begin(m, b.call)
	default:
		_ = b.peer.answer(m.ID, nil,
			&jsonrpc.Error{Code: jsonrpc.CodeMethodNotFound, Message: "This server has only tools, and starts with initialize."})
	}
}

func (b *bridge) notified(m message) {
	switch m.Method {
	case "notifications/cancelled":
		var params struct{ RequestID json.RawMessage }
		_ = json.Unmarshal(m.Params, &params) // a malformed one names no call
		b.cancel(string(params.RequestID))
	case "notifications/claude/channel/permission_request":
		var p prompt
		if json.Unmarshal(m.Params, &p) == nil && p.ID != "" && b.sessionFinder != nil {
			b.running.Go(func() { b.relay(p) })
		}
	}
}

// begin answers a request beside the others. A cancelled one gets no answer.
func (b *bridge) begin(m message, answer func(context.Context, message)) {
	b.start("")
	ctx, cancel := context.WithCancel(b.ctx)
	b.mu.Lock()
	b.calls[string(m.ID)] = cancel
	b.mu.Unlock()
	b.calling.Go(func() {
		defer cancel()
		answer(ctx, m)
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.calls, string(m.ID))
	})
}

func (b *bridge) initialize(raw json.RawMessage) map[string]any {
	var params struct {
		ProtocolVersion string
		ClientInfo      struct{ Name string }
	}
	_ = json.Unmarshal(raw, &params) // what is missing has a default
	b.start(params.ClientInfo.Name)

	capabilities, instructions := map[string]any{"tools": map[string]bool{"listChanged": true}}, api.MCPInstructions
	if b.options.Client == Claude {
		capabilities["experimental"] = map[string]struct{}{"claude/channel": {}, "claude/channel/permission": {}}
		instructions += "\n" + channelInstructions
	}
	return map[string]any{
		"protocolVersion": protocols[max(slices.Index(protocols, params.ProtocolVersion), 0)],
		"serverInfo":      map[string]string{"name": "parley", "version": "1"},
		"capabilities":    capabilities, "instructions": instructions,
	}
}

// start learns which client this is, once. It asks nothing of the server, so a client starts as quickly without one.
func (b *bridge) start(clientName string) {
	if b.sessionFinder != nil {
		return
	}
	hooked := b.options.Client != ""
	b.options.Client = cmp.Or(b.options.Client, clientCalled(clientName))
	b.sessionFinder = findWhereabouts(b.options, hooked)
	b.running.Go(sweepFiles)
	b.running.Go(b.follow)
}
