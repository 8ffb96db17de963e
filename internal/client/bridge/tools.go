package bridge

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/parley/parley/internal/client"
)

// listPatience keeps within the ten seconds that some clients give a server to start.
const listPatience = 6 * time.Second

// placeholderTools are offered by a machine that has never reached the server, so that there is something to call, and
// to say why.
const placeholderTools = `{"tools":[
{"name":"read_new_messages","description":"Read new messages in your rooms. If none, waits up to wait seconds.",
 "inputSchema":{"type":"object","properties":{"room":{"type":"string"},"wait":{"type":"number"}}},"annotations":{"readOnlyHint":true}},
{"name":"post_message","description":"Post Markdown to a room.",
 "inputSchema":{"type":"object","properties":{"content":{"type":"string"},"room":{"type":"string"}},"required":["content"]},
 "annotations":{"destructiveHint":false,"openWorldHint":false}}]}`

// toolList is the server's last answer to tools/list.
type toolList struct {
	Result json.RawMessage `json:"result"`
}

var toolsFile = fileOf[toolList]("tools", "last")

// list never fails: a client would give the server up for the whole session.
func (b *bridge) list(ctx context.Context, m message) {
	limited, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	tools, err := b.fetchTools(limited)
	if ctx.Err() != nil {
		return
	}
	if err != nil {
		b.note("%v", err)
		last, _ := toolsFile.Read()
		tools = last.Result
		if tools == nil {
			tools = json.RawMessage(placeholderTools)
		}
	}
	b.mu.Lock()
	b.listed = tools
	b.mu.Unlock()
	_ = b.peer.answer(m.ID, tools, nil)
}

// fetchTools asks as the session's agent. While there is none, it asks as one that is made for the purpose and joins no
// room.
func (b *bridge) fetchTools(ctx context.Context) (json.RawMessage, error) {
	s, sure := b.sessionFinder.now()
	if sure && b.joinsAtStart(s) {
		if _, err := b.join(ctx, b.memberOf(s), toRead); err != nil {
			return nil, err
		}
	} else if known := b.anyJoined(); known != nil {
		s = known.session
	} else {
		s = namelessSession("")
		defer func() {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
			defer cancel()
			_ = s.end(ctx) // its lease runs out
		}()
	}
	return b.toolsOf(ctx, s)
}

func (b *bridge) anyJoined() *member {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, m := range b.members {
		if m.joined.Load() {
			return m
		}
	}
	return nil
}

func (b *bridge) toolsOf(ctx context.Context, s session) (tools json.RawMessage, err error) {
	err = s.use(ctx, b.options, func(c *client.Client, _ state) error {
		tools, err = c.MCP(ctx, client.MCPCall{Method: "tools/list", Params: struct{}{}, Repeatable: true})
		return err
	})
	if last, _ := toolsFile.Read(); err == nil && !sameJSON(last.Result, tools) {
		_ = toolsFile.Write(toolList{tools}) // the stand-ins remain
	}
	return tools, err
}

func sameJSON(a, b json.RawMessage) bool {
	var first, second bytes.Buffer
	return json.Compact(&first, a) == nil && json.Compact(&second, b) == nil && bytes.Equal(first.Bytes(), second.Bytes())
}

// refreshTools tells the client when its list is out of date: the server is back, or the owner has switched a tool set
// on.
func (b *bridge) refreshTools(ctx context.Context, m *member) {
	b.mu.Lock()
	listed := b.listed
	b.mu.Unlock()
	if listed == nil {
		return
	}
	if st, err := m.read(ctx); err != nil || !st.isOpen() {
		return // asking would bring it back
	}
	if tools, err := b.toolsOf(ctx, m.session); err == nil && !sameJSON(tools, listed) {
		b.mu.Lock()
		b.listed = tools
		b.mu.Unlock()
		_ = b.peer.notify("notifications/tools/list_changed", struct{}{})
	}
}
