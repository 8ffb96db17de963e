package bridge

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/tool"
	"github.com/parley/parley/internal/client"
)

const (
	readTool = "read_new_messages"
	postTool = "post_message"
)

// repeatableTools change nothing, or the same thing each time, or take an idempotency key.
// Any other is sent again only if it cannot have arrived.
var repeatableTools = []string{readTool, postTool, "request_approval", "look_up", "set_profile", "react"}

// roomlessActions are those that add nothing to the project's room, of the tools that can write.
var roomlessActions = map[string][]string{
	"tasks": {"list", "get"}, "claim_paths": {"list"}, "graph": {"query"},
	"manage_room": {"create", "join", "leave"}, "set_profile": {""}, "answer_knock": {""},
}

type toolCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments,omitzero"`
	// Meta has the session, from Codex.
	Meta struct{ ThreadID string } `json:"_meta,omitzero"`
}

// waits reports whether a read asks to wait, which shows that the model is listening and not only checking.
func (c toolCall) waits() bool {
	var arguments struct{ Wait json.RawMessage }
	_ = json.Unmarshal(c.Arguments, &arguments) // the server says what is wrong
	seconds, err := strconv.ParseFloat(strings.Trim(string(arguments.Wait), `"s`), 64)
	return c.Name == readTool && (err != nil || seconds > 0)
}

// arrival says whether a call would write in the project's room. A tool that is newer than this program might.
func (c toolCall) arrival() arrival {
	var arguments struct{ Action string }
	_ = json.Unmarshal(c.Arguments, &arguments) // the server says what is wrong
	reads := slices.ContainsFunc(tool.All, func(t tool.Tool) bool { return t.Name == c.Name && t.Effect == tool.Reads })
	if reads || slices.Contains(roomlessActions[c.Name], arguments.Action) {
		return toRead
	}
	return toWrite
}

// inRepositoryOf says where the paths of a claim or a release are, unless the model has.
func (c toolCall) inRepositoryOf(ctx context.Context, folder string) toolCall {
	var arguments map[string]any
	if c.Name != "claim_paths" || json.Unmarshal(c.Arguments, &arguments) != nil || arguments["paths"] == nil {
		return c
	}
	if given, _ := arguments["repository"].(string); given != "" {
		return c
	}
	if repository := Repository(ctx, folder); repository != "" {
		arguments["repository"] = repository
		c.Arguments = api.JSON(arguments)
	}
	return c
}

type toolResult struct {
	Content    []json.RawMessage `json:"content"`
	Structured json.RawMessage   `json:"structuredContent,omitempty"`
	IsError    bool              `json:"isError,omitempty"`
	Meta       map[string]any    `json:"_meta,omitempty"`
}

func (r *toolResult) add(text string) {
	r.Content = append(r.Content, api.JSON(map[string]string{"type": "text", "text": text}))
}

// answeredRead is how to take back a read whose cancellation crossed its answer, which the client will have dropped.
type answeredRead struct {
	id     string
	of     session
	before []string
}

func (b *bridge) call(ctx context.Context, request message) {
	var call toolCall
	if json.Unmarshal(request.Params, &call) != nil || call.Name == "" {
		_ = b.peer.answer(request.ID, nil,
			&jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "Give the tool's name, and its arguments as an object."})
		return
	}
	m := b.memberOf(b.sessionFinder.ofCall(ctx, call))
	m.lastCall.Store(time.Now().Unix())
	if call.Name == readTool {
		m.reading.RLock()
		defer m.reading.RUnlock()
	}
	result, st, err := b.forward(ctx, m, call.inRepositoryOf(ctx, m.folder))

	// Under the lock, a cancellation comes either before the answer or after its record.
	b.mu.Lock()
	defer b.mu.Unlock()
	switch _, protocol := errors.AsType[*jsonrpc.Error](err); {
	case ctx.Err() != nil:
	case protocol:
		_ = b.peer.answer(request.ID, nil, err)
	case err != nil:
		_ = b.peer.answer(request.ID, explain(call, err), nil)
	default:
		b.deliver(request, m, call, st, result)
	}
}

// forward gives the server's result, and the state as it was when the call was sent.
func (b *bridge) forward(ctx context.Context, m *member, call toolCall) (result toolResult, sent state, err error) {
	joined, err := b.join(ctx, m, call.arrival())
	if err != nil {
		return result, sent, err
	}
	if call.waits() && joined.Agent.Room == nil && joined.Agent.Notice == api.NoRoomYet {
		seeking, stop := context.WithCancel(ctx)
		defer stop()
		b.running.Go(func() { b.seekRoom(seeking, m) })
	}
	err = m.use(ctx, b.options, func(c *client.Client, st state) error {
		raw, err := c.HavingSeen(strings.Join(st.Seen, " ")).MCP(ctx, client.MCPCall{
			Method: "tools/call", Params: toolCall{Name: call.Name, Arguments: call.Arguments},
			Wait: api.MaxWait, Repeatable: slices.Contains(repeatableTools, call.Name),
		})
		sent = st
		if err != nil {
			return err
		}
		return json.Unmarshal(raw, &result)
	})
	return result, sent, err
}

// deliver answers a call. The file is written under its lock after the answer, so that nothing counts as seen
// which was not sent, and yet the next call or hook finds it there.
func (b *bridge) deliver(request message, m *member, call toolCall, sent state, result toolResult) {
	seen, _ := result.Meta[api.SeenMeta].(string)
	delete(result.Meta, api.SeenMeta)
	answered := false
	err := m.file().Update(context.WithoutCancel(b.ctx), func(st *state) error {
		if greeting := st.greeting(); greeting != st.Greeting || (st.Agent.Room == nil && result.IsError) {
			st.Greeting = greeting
			result.add(greeting)
		}
		if st.Compacted {
			st.Compacted = false
			result.add(afterCompaction + "\n")
		}
		if call.Name == readTool || call.Name == postTool {
			st.Chatting, st.Listening = true, st.Listening || call.waits()
		}
		if seen != "" {
			b.lastRead = answeredRead{string(request.ID), m.session, slices.Clone(st.Seen)}
			st.Seen = append(slices.DeleteFunc(st.Seen, func(cursor string) bool {
				return slices.Contains(sent.Seen, cursor)
			}), seen)
			st.Waiter, st.Announced = "", ""
		}
		answered = true
		return b.peer.answer(request.ID, result, nil)
	})
	if err != nil {
		b.note("%v", err)
	}
	if !answered {
		_ = b.peer.answer(request.ID, result, nil)
	}
}

func (b *bridge) cancel(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if cancel := b.calls[id]; cancel != nil {
		cancel() // hanging up ends the server's wait
	}
	if read := b.lastRead; read.id == id && id != "" {
		b.lastRead = answeredRead{}
		if err := read.of.file().Change(b.ctx, func(st *state) { st.Seen = read.before }); err != nil {
			b.note("%v", err)
		}
	}
}

// explain words a failure as the server's own tool errors are.
func explain(call toolCall, err error) toolResult {
	text := "error: " + err.Error()
	if refusal, refused := errors.AsType[*apierr.Error](err); refused {
		text = string(refusal.Code) + ": " + refusal.Message
	} else if client.Temporary(err) {
		text = "unavailable: " + err.Error() + " Call again later, and tell your user if it lasts."
		if call.Name != readTool && call.Name != "look_up" {
			text += " If the connection broke midway, the call may have been carried out: read before you repeat it."
		}
	}
	if apierr.Is(err, apierr.Unauthenticated) {
		text += " Ask your user to see to that, and call again; the editor needs no restart."
	}
	result := toolResult{IsError: true}
	result.add(text)
	return result
}
