package pgtest

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/shirou/gopsutil/v4/disk"

	"github.com/parley/parley/internal/server/postgres/localpg"
)

// throwawaySettings trade durability for speed, and leave room for many pools at once.
var throwawaySettings = map[string]string{
	"max_connections":  "1000",
	"autovacuum":       "off",
	"fsync":            "off",
	"full_page_writes": "off",
}

const idleConnections = 4

type server struct {
	url              *url.URL
	stop             func() error // nil for a server that is not ours
	migratedTemplate func() (string, error)
	template         string // empty until a test needs it
	// idle are connections for creating and dropping databases. A pool's goroutines would look like a test's leak.
	idle chan *pgx.Conn
	// returned are the loans that no test has at present.
	returned chan *Loan
}

func startServer(ctx context.Context) (*server, error) {
	if address := os.Getenv("TEST_DATABASE_URL"); address != "" {
		return newServer(address, nil)
	}
	dir, err := sharedFolder()
	if err != nil {
		return nil, err
	}
	return joinShared(ctx, dir)
}

// startThrowaway starts a server that is removed when it is closed.
func startThrowaway(ctx context.Context) (*server, error) {
	start := startPrivate
	if !localpg.Installed(ctx) && dockerRunning(ctx) {
		start = startContainer
	}
	address, stop, err := start(ctx)
	if err != nil {
		return nil, err
	}
	return newServer(address, stop)
}

func newServer(address string, stop func() error) (*server, error) {
	parsed, err := url.Parse(address)
	if err != nil || !strings.HasPrefix(parsed.Scheme, "postgres") || parsed.Query().Has("dbname") || parsed.Query().
		Has("database") {
		return nil, errors.New("TEST_DATABASE_URL must have the form postgres://user:password@host/database")
	}
	s := &server{url: parsed, stop: stop, idle: make(chan *pgx.Conn, idleConnections)}
	s.returned = make(chan *Loan, TestsAtOnce)
	s.migratedTemplate = sync.OnceValues(s.migrateTemplate)
	return s, nil
}

func (s *server) close() error {
	defer s.hangUp()
	for len(s.returned) > 0 {
		if err := s.discard(<-s.returned); err != nil {
			return err
		}
	}
	switch {
	case s.stop != nil:
		s.hangUp()
		return s.stop()
	case s.template != "":
		return s.drop(s.template)
	default:
		return nil
	}
}

func startPrivate(ctx context.Context) (address string, stop func() error, err error) {
	dir, err := os.MkdirTemp(scratchFolder(), "parley-pgtest-")
	if err != nil {
		return "", nil, err
	}
	var options []localpg.Option
	for name, value := range throwawaySettings {
		options = append(options, localpg.WithSetting(name, value))
	}
	private, err := localpg.Start(ctx, dir, slog.New(slog.DiscardHandler), options...)
	if err != nil {
		return "", nil, errors.Join(err, os.RemoveAll(dir))
	}
	return private.URL(), func() error { return errors.Join(private.Stop(), os.RemoveAll(dir)) }, nil
}

// scratchFolder is where the private server's files go: in memory if there is room, since each test copies hundreds.
// An empty name means the usual temporary folder.
func scratchFolder() string {
	const memory, enough = "/dev/shm", 4 << 30
	if usage, err := disk.Usage(memory); err == nil && usage.Free >= enough {
		return memory
	}
	return ""
}
