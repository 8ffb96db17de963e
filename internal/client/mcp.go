package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/parley/parley/internal/rules/token"
)

// MCPCall is a request that an agent makes of /mcp.
type MCPCall struct {
	Method string
	Params any
	// Wait is the longest that the server may hold the call.
	Wait time.Duration
	// Repeatable says that the call does no harm if it arrives twice with one idempotency key.
	Repeatable bool
}

// MCP gives a call's result. An error of the protocol's own is a *jsonrpc.Error.
func (c *Client) MCP(ctx context.Context, call MCPCall) (json.RawMessage, error) {
	header := http.Header{
		"Accept": {"application/json, text/event-stream"}, "Mcp-Protocol-Version": {"2025-11-25"},
		"Idempotency-Key": {token.New()},
	}
	body := map[string]any{"jsonrpc": "2.0", "id": token.New(), "method": call.Method, "params": call.Params}
	var reply struct {
		Result json.RawMessage
		Error  *jsonrpc.Error
	}
	err := c.Do(ctx, Request{
		Method: http.MethodPost, Path: "/mcp", Header: header, Body: body, Wait: call.Wait, Repeatable: call.Repeatable,
	}, &reply)
	switch {
	case err == nil && reply.Error != nil:
		return nil, reply.Error
	case err == nil && reply.Result == nil:
		return nil, errors.New("the server's answer has no result")
	}
	return reply.Result, err
}
