// Package apptest runs a real server on a real database for a test, and talks to it over HTTP.
// Every reply is checked against openapi.yaml, and every log for secrets.
package apptest

import (
	"bytes"
	"context"
	"log/slog"
	"maps"
	"net"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/app"
	"github.com/parley/parley/internal/test/pgtest"
)

// Patience is how long a test waits for what must happen. It is generous, for loaded machines.
const Patience = 30 * time.Second

// Eventually waits until the assertions in check all hold.
func Eventually(t testing.TB, check func(*assert.CollectT)) {
	t.Helper()
	require.EventuallyWithT(t, check, Patience, 25*time.Millisecond)
}

// Server is one replica.
type Server struct {
	URL string
	App *app.App
	Log *Buffer

	t        testing.TB
	loan     *pgtest.Loan
	settings map[string]string
	stop     func()
	retime   func(*app.Timing)
	// firstTiming is what retime was at the start.
	firstTiming func(*app.Timing)
	// router outlives a restart, during which replies are still being checked.
	router chi.Router
}

// Start runs a server on a new database until the test ends. Settings are written NAME=value.
// BASE_URL is the server's own address unless it is given; "BASE_URL=" is local mode.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	return StartTimed(t, func(*app.Timing) {}, settings...)
}

// StartTimed is Start with other time-outs, which replicas inherit.
func StartTimed(t testing.TB, retime func(*app.Timing), settings ...string) *Server {
	t.Helper()
	loan := pgtest.Borrow(t)
	return start(t, loan, retime, map[string]string{"DATABASE_URL": loan.URL}, settings)
}

// Replica runs another server on the same database.
func (s *Server) Replica(settings ...string) *Server {
	s.t.Helper()
	return start(s.t, s.loan, s.firstTiming, maps.Clone(s.settings), settings)
}

func start(
	t testing.TB, loan *pgtest.Loan, retime func(*app.Timing), settings map[string]string, overrides []string,
) *Server {
	t.Helper()
	s := &Server{
		t: t, loan: loan, settings: settings, Log: &Buffer{}, stop: func() {}, retime: retime, firstTiming: retime,
	}
	address := "127.0.0.1:" + FreePort(t)
	t.Cleanup(func() {
		s.Stop()
		assert.NotRegexp(t, anyUUID, s.Log.String(), "the log holds an ID")
		if t.Failed() && s.Log.String() != "" {
			t.Log("server log:\n" + s.Log.String())
		}
	})
	s.listen(address, overrides)
	return s
}

var anyUUID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

func (s *Server) listen(address string, overrides []string) {
	s.t.Helper()
	listener := listenWhenFree(s.t, address)
	s.URL = "http://" + listener.Addr().String()
	s.settings["PORT"] = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	if _, given := s.settings["BASE_URL"]; !given {
		s.settings["BASE_URL"] = s.URL
	}
	for _, setting := range overrides {
		name, value, _ := strings.Cut(setting, "=")
		s.settings[name] = value
	}
	config, err := app.ParseConfig(s.settings)
	require.NoError(s.t, err)
	config.Timing.Midnight = time.Second
	s.retime(&config.Timing)

	if config.DatabaseURL != s.loan.URL || config.DatabaseDirectURL != "" {
		s.loan.Claim()
	}
	ctx, cancel := context.WithCancel(s.loan.Context(context.Background()))
	server, err := app.New(ctx, config, slog.New(slog.NewTextHandler(s.Log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	if err != nil {
		cancel()
		require.NoError(s.t, err)
	}
	if config.LocalMode {
		_, err := server.Accounts.LocalOwner(ctx)
		assert.NoError(s.t, err)
	}
	if s.router == nil {
		s.router = server.Router
	}
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx, listener) }()
	s.App, s.stop = server, sync.OnceFunc(func() {
		cancel()
		assert.NoError(s.t, <-served)
		assert.NoError(s.t, server.Close())
	})
}

// Stop shuts the server down as a signal would.
func (s *Server) Stop() { s.stop() }

// Restart stops the server if it runs, and starts it at the same address, with any changed settings.
func (s *Server) Restart(settings ...string) {
	s.t.Helper()
	s.Stop()
	s.listen(strings.TrimPrefix(s.URL, "http://"), settings)
}

// Retime restarts the server with other time-outs, so that a test need not wait out the real ones.
func (s *Server) Retime(change func(*app.Timing)) {
	s.t.Helper()
	s.retime = change
	s.Restart()
}

// SigninLink is `api signin-link`.
func (s *Server) SigninLink(email string) string {
	s.t.Helper()
	person, err := s.App.Accounts.FindOrCreate(s.t.Context(), email)
	require.NoError(s.t, err)
	link, err := s.App.Accounts.NewSigninLink(s.t.Context(), person.ID)
	require.NoError(s.t, err)
	return link
}

// SetPlan is `api set-plan`.
func (s *Server) SetPlan(email string, granted plan.Plan) {
	s.t.Helper()
	person, err := s.App.Accounts.Find(s.t.Context(), email)
	require.NoError(s.t, err)
	require.NoError(s.t, s.App.Accounts.Grant(s.t.Context(), person.ID, &granted))
}

// Connect opens a connection to the server's database, for what no route can arrange or see.
func (s *Server) Connect() *pgx.Conn {
	s.t.Helper()
	s.loan.Claim()
	conn, err := pgx.Connect(s.t.Context(), s.settings["DATABASE_URL"])
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

// Exec runs one statement on the server's database.
func (s *Server) Exec(sql string, args ...any) {
	s.t.Helper()
	if !changesRowsOnly.MatchString(sql) {
		s.loan.Claim()
	}
	conn, err := s.loan.Connect(s.t.Context(), s.settings["DATABASE_URL"])
	require.NoError(s.t, err)
	defer conn.Close(context.Background())
	_, err = conn.Exec(s.t.Context(), sql, args...)
	require.NoError(s.t, err)
}

var changesRowsOnly = regexp.MustCompile(`^\s*(INSERT|UPDATE|DELETE|WITH)\s[^;]*$`)

// Buffer collects output from several goroutines.
type Buffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *Buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *Buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// LoseHistory restarts the server as on a backup that has each room's messages only up to a cursor.
func (s *Server) LoseHistory(after int64) {
	s.t.Helper()
	s.Stop()
	s.Exec(`DELETE FROM messages WHERE cursor > $1`, after)
	s.Exec(`UPDATE rooms SET last_cursor = least(last_cursor, $1), last_person_cursor = least(last_person_cursor, $1),
		(message_count, size_bytes) = (SELECT count(*), coalesce(sum(size), 0) FROM messages WHERE room_pk = pk)`, after)
	s.Exec(`UPDATE lineage SET identity = ''`)
	s.Restart()
}
