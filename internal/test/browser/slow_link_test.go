package browser_test

import (
	"net/http"
	"strings"
	"sync"
	"time"
)

const (
	roundTrip = 100 * time.Millisecond
	// byteTime is what one byte takes at 10 Mbit/s.
	byteTime = 800 * time.Nanosecond
)

// link counts what passes through a proxy. A slow one also delays it, as a distant network would.
type link struct {
	slow bool

	mu       sync.Mutex
	requests []*carried
	// connections are those that have paid the round trip of their handshake.
	connections map[string]bool
	// busyUntil is when all that has been sent so far will have arrived.
	busyUntil  time.Time
	lastActive time.Time
}

// carried is one request, and the size of its reply so far, headers included.
type carried struct {
	path  string
	bytes int
}

func (p *faultyProxy) countOver(l *link) *link {
	l.connections = map[string]bool{}
	p.misbehave(l.carry)
	return l
}

func (l *link) carry(w http.ResponseWriter, r *http.Request, server http.Handler) {
	request, delay := &carried{path: r.URL.Path}, roundTrip
	l.mu.Lock()
	l.requests = append(l.requests, request)
	if !l.connections[r.RemoteAddr] {
		delay += roundTrip
	}
	l.connections[r.RemoteAddr] = true
	l.lastActive = time.Now().Add(delay)
	l.mu.Unlock()
	if l.slow {
		time.Sleep(delay)
	}
	server.ServeHTTP(&linkWriter{ResponseWriter: w, link: l, request: request}, r)
}

func (l *link) send(request *carried, bytes int) {
	l.mu.Lock()
	request.bytes += bytes
	if time.Now().After(l.busyUntil) {
		l.busyUntil = time.Now()
	}
	l.busyUntil = l.busyUntil.Add(time.Duration(bytes) * byteTime)
	arrival := l.busyUntil
	l.lastActive = arrival
	l.mu.Unlock()
	if l.slow {
		time.Sleep(time.Until(arrival))
	}
}

// quietFor gives the time since anything was asked or sent.
func (l *link) quietFor() time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.lastActive)
}

// take gives the requests since the last call, and the bytes of their replies.
func (l *link) take() (requests []carried, bytes int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, request := range l.requests {
		requests = append(requests, *request)
		bytes += request.bytes
	}
	l.requests = nil
	return requests, bytes
}

type linkWriter struct {
	http.ResponseWriter
	link    *link
	request *carried
}

func (w *linkWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w *linkWriter) WriteHeader(status int) {
	var header strings.Builder
	_ = w.Header().Write(&header) // Writing to memory cannot fail.
	w.link.send(w.request, header.Len())
	w.ResponseWriter.WriteHeader(status)
}

func (w *linkWriter) Write(part []byte) (int, error) {
	w.link.send(w.request, len(part))
	return w.ResponseWriter.Write(part)
}
