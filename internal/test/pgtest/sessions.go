package pgtest

import (
	"context"
	"io"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
)

// sessions does for one database what a pooler in session mode would, without the cost of relaying: when a client
// says goodbye, its session is reset and waits for the next client that asks for the same.
type sessions struct {
	mu    sync.Mutex
	idle  map[string][]*session
	inUse int
	ended bool
}

// idleSessions bounds those of one kind, since all packages share the server's connections.
const idleSessions = 6

type session struct {
	net.Conn
	// kind is the parameters that it was started with, and greeting the server's answer to them.
	kind     string
	greeting []byte
}

func (s *sessions) dial(ctx context.Context, network, address string) (net.Conn, error) {
	s.mu.Lock()
	if s.ended {
		s.mu.Unlock()
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	defer s.mu.Unlock()
	s.inUse++
	return newClient(s, &net.UnixAddr{Net: network, Name: address}), nil
}

func (s *sessions) take(kind string) (found *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.idle[kind]) - 1; last >= 0 {
		found, s.idle[kind] = s.idle[kind][last], s.idle[kind][:last]
	}
	return found
}

// release ends a client's use of a session, and reports whether the session was kept.
func (s *sessions) release(used *session, clean bool) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inUse--
	if !clean || s.ended || len(s.idle[used.kind]) == idleSessions {
		return false
	}
	if s.idle == nil {
		s.idle = map[string][]*session{}
	}
	s.idle[used.kind] = append(s.idle[used.kind], used)
	return true
}

func (s *sessions) allIdle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.ended && s.inUse == 0
}

// end returns once the idle sessions are gone from the server.
func (s *sessions) end() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, ofKind := range s.idle {
		for _, idle := range ofKind {
			_, _ = idle.Write(terminate)
			_, _ = io.Copy(io.Discard, idle)
			_ = idle.Close()
		}
	}
	s.idle, s.ended = nil, true
}

// reset fails if the session was in a transaction, or still owed its client an answer.
func (s *session) reset() bool {
	const statement = "DISCARD ALL"
	frontend := pgproto3.NewFrontend(s, s)
	frontend.Send(&pgproto3.Query{String: statement})
	if s.SetDeadline(time.Now().Add(time.Second)) != nil || frontend.Flush() != nil {
		return false
	}
	for discarded := false; ; {
		message, _ := frontend.Receive()
		switch message := message.(type) {
		case *pgproto3.CommandComplete:
			discarded = string(message.CommandTag) == statement
		case *pgproto3.ReadyForQuery:
			return discarded && s.SetDeadline(time.Time{}) == nil
		case *pgproto3.ParameterStatus:
		default:
			return false
		}
	}
}
