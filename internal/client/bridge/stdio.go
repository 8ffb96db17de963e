package bridge

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/parley/parley/internal/api"
)

const maxLine = 16 << 20

// message is a request or a notification. The SDK's server is not used, because it can neither send Claude Code's
// notifications nor say whether an answer was written before its call was cancelled.
type message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
}

// peer is the client, at the other end of standard input and output.
type peer struct {
	mu  sync.Mutex
	out io.Writer
}

// listen gives the client's messages until its input ends. failure is set by then.
func (p *peer) listen(ctx context.Context, in io.Reader, failure *error) <-chan message {
	messages := make(chan message)
	go func() {
		defer close(messages)
		lines := bufio.NewScanner(in)
		lines.Buffer(nil, maxLine)
		for lines.Scan() {
			if m := p.parse(lines.Bytes()); m.Method != "" {
				select {
				case messages <- m:
				case <-ctx.Done():
					return
				}
			}
		}
		*failure = lines.Err()
	}()
	return messages
}

// parse gives a message without a method for a line that is no request or notification.
func (p *peer) parse(line []byte) (m message) {
	if len(bytes.TrimSpace(line)) == 0 {
		return m
	}
	text, err := api.DecodeText(line)
	if err != nil || json.Unmarshal(text, &m) != nil {
		_ = p.answer(json.RawMessage("null"), nil,
			&jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "Send one JSON-RPC message a line, in UTF-8."})
		return message{}
	}
	return m
}

func (p *peer) answer(id json.RawMessage, result any, err error) error {
	if err == nil {
		return p.send(map[string]any{"id": id, "result": result})
	}
	failure, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok {
		failure = &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
	}
	return p.send(map[string]any{"id": id, "error": failure})
}

func (p *peer) notify(method string, params any) error {
	return p.send(map[string]any{"method": method, "params": params})
}

func (p *peer) send(fields map[string]any) error {
	fields["jsonrpc"] = "2.0"
	p.mu.Lock()
	defer p.mu.Unlock()
	return json.NewEncoder(p.out).Encode(fields)
}
