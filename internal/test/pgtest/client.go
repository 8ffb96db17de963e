package pgtest

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"
)

var terminate, _ = new(pgproto3.Terminate).Encode(nil)

// client is a connection that has a session from its first message, which shows what kind it needs, to its last.
type client struct {
	sessions *sessions
	address  *net.UnixAddr
	// begun is closed by the first Write or by Close. Read waits for it, because pgx starts to read in the background
	// when a write is slow, as on a busy machine.
	begun chan struct{}
	begin func()

	// mu is not held while a read or a write waits, so that a deadline can end it.
	mu      sync.Mutex
	session *session
	// unread is what is left of a greeting that is played back. recording says that it comes from the server instead.
	unread    []byte
	recording bool
	// unsettled counts the reads and writes that are waiting or have failed. The session is then in no known state.
	unsettled int
	closed    bool
}

func newClient(s *sessions, address *net.UnixAddr) *client {
	begun := make(chan struct{})
	return &client{sessions: s, address: address, begun: begun, begin: sync.OnceFunc(func() { close(begun) })}
}

func (c *client) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.begin()
	c.recording = false
	switch {
	case c.closed:
		return 0, net.ErrClosed
	case c.session == nil:
		return len(p), c.start(p)
	case c.unsettled == 0 && bytes.Equal(p, terminate):
		if c.session.reset() {
			return len(p), c.close(true)
		}
	}
	return c.transfer(c.session.Write, p)
}

// start takes the first message, which may also be a request to cancel another session's query.
func (c *client) start(first []byte) error {
	var startup pgproto3.StartupMessage
	_ = startup.Decode(first[4:]) // A request to cancel is of a kind that is never kept.
	kind := fmt.Sprint(startup)
	c.session = c.sessions.take(kind)
	if c.session != nil {
		c.unread = c.session.greeting
		return nil
	}
	conn, err := net.DialUnix(c.address.Net, nil, c.address)
	if err != nil {
		return err
	}
	c.session, c.recording = &session{Conn: conn, kind: kind}, true
	_, err = conn.Write(first)
	return err
}

func (c *client) Read(p []byte) (int, error) {
	<-c.begun
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.session == nil {
		return 0, io.EOF
	}
	if len(c.unread) > 0 {
		n := copy(p, c.unread)
		c.unread = c.unread[n:]
		return n, nil
	}
	n, err := c.transfer(c.session.Read, p)
	if c.recording {
		c.session.greeting = append(c.session.greeting, p[:n]...)
	}
	return n, err
}

func (c *client) transfer(move func([]byte) (int, error), p []byte) (int, error) {
	c.unsettled++
	c.mu.Unlock()
	n, err := move(p)
	c.mu.Lock()
	if err == nil {
		c.unsettled--
	}
	return n, err
}

func (c *client) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.begin()
	return c.close(false)
}

func (c *client) close(clean bool) error {
	if c.closed {
		return nil
	}
	c.closed = true
	if c.sessions.release(c.session, clean) || c.session == nil {
		return nil
	}
	return c.session.Close()
}

func (c *client) SetDeadline(t time.Time) error { return c.setDeadline(net.Conn.SetDeadline, t) }
func (c *client) SetReadDeadline(t time.Time) error {
	return c.setDeadline(net.Conn.SetReadDeadline, t)
}
func (c *client) SetWriteDeadline(t time.Time) error {
	return c.setDeadline(net.Conn.SetWriteDeadline, t)
}

func (c *client) setDeadline(set func(net.Conn, time.Time) error, t time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.session == nil {
		return nil
	}
	return set(c.session, t)
}

func (c *client) LocalAddr() net.Addr  { return c.address }
func (c *client) RemoteAddr() net.Addr { return c.address }
