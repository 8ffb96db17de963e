package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/tool"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/membership"
)

func (h *Handler) newServer(sets []string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "parley", Title: h.AppName, Version: "1"}, &mcp.ServerOptions{
		Instructions: api.MCPInstructions,
		// Without listChanged, or clients open a stream to hear of changes.
		Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}},
		SetCacheable: func(_ context.Context, _ mcp.Request, c *mcp.Cacheable) { c.CacheScope = "private" },
	})
	var offered []string
	effects := map[string]tool.Effect{}
	for _, t := range tool.All {
		if t.Set == "" || slices.Contains(sets, t.Set) {
			server.AddTool(&mcp.Tool{Name: t.Name, Description: t.Description, InputSchema: t.Schema()}, h.handler(t))
			offered, effects[t.Name] = append(offered, t.Name), t.Effect
		}
	}
	server.AddReceivingMiddleware(refuseOtherTools(offered), addHints(effects))
	h.addEvents(server)
	return server
}

// refuseOtherTools says what to call instead, which the SDK does not. A client may remember a tool that has been
// switched off.
func refuseOtherTools(offered []string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil &&
				!slices.Contains(offered, call.Params.Name) {
				return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf(
					"You have no tool %.64q. Use one of %s. Only your owner can switch others on.", call.Params.Name,
					strings.Join(offered, ", "))}
			}
			return next(ctx, method, request)
		}
	}
}

// handler answers in text only: structured output would be sent twice.
func (h *Handler) handler(t tool.Tool) mcp.ToolHandler {
	parameters, err := tool.ParametersOf(t, t.Schema())
	if err != nil {
		panic(err) // the schemas are constants
	}
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		x := exchangeOf(ctx)
		text, err := h.call(x, t, parameters, request.Params.Arguments)
		if pending, knocked := errors.AsType[*membership.PendingError](err); knocked {
			text, err = pending.Text(), nil
		}
		if err != nil {
			text = h.explain(x, err)
		}
		return &mcp.CallToolResult{
			Meta: x.seenMeta(), IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: text}},
		}, nil
	}
}

func (h *Handler) call(x *exchange, t tool.Tool, parameters tool.Parameters, raw []byte) (text string, err error) {
	// The SDK calls tools on goroutines of its own, where net/http cannot keep a panic from ending the process.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %v\n%s", t.Name, cause, debug.Stack())
		}
	}()
	arguments, remark, err := parameters.Check(raw)
	if err != nil {
		return "", err
	}
	session := &toolSession{exchange: x}
	text, err = t.Run(x.ctx, session, arguments)
	if !session.repliesInJSON {
		text = remark + text
	}
	return text, parameters.Explain(err, remark)
}

// toolSession is the exchange as one tool call uses it. A client that opens sealed rooms gets the messages of a read
// or a join as JSON, to which no remark may be added.
type toolSession struct {
	*exchange
	repliesInJSON bool
}

func (s *toolSession) Read(arguments tool.ReadArguments) (string, error) {
	s.repliesInJSON = s.caller.Unseals
	return s.exchange.Read(arguments)
}

func (s *toolSession) Join(room string) (string, error) {
	s.repliesInJSON = s.caller.Unseals
	return s.exchange.Join(room)
}

// restNames are the tools' arguments for which the services' errors have the names of the REST API.
var restNames = map[string]string{"since_cursor": "cursor", "replyTo": "reply_to"}

func (h *Handler) explain(x *exchange, err error) string {
	if x.waitCtx.Err() != nil && errors.Is(err, context.Canceled) {
		return "cancelled: Nothing was marked as read. Call again to go on."
	}
	refusal, _ := httpx.Refusal(h.Log, x.r, h.Billing.Advise(x.r.Context(), err))
	message := refusal.Message
	if subject, rest, _ := strings.Cut(message, " "); restNames[subject] != "" {
		message = restNames[subject] + " " + rest
	}
	if refusal.BillingURL != "" {
		message += " Plans are at " + refusal.BillingURL
	}
	if refusal.MessagesText != "" {
		message += "\n" + refusal.MessagesText
	}
	return string(refusal.Code) + ": " + message
}
