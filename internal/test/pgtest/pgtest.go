// Package pgtest gives each test a PostgreSQL database of its own.
//
// The server is the one in TEST_DATABASE_URL, else a temporary one that all packages
// share: a private server or, with no PostgreSQL installed and Docker running, a container.
// A test never skips for want of a database.
package pgtest

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// stepTimeout is generous because the first step may download PostgreSQL.
const stepTimeout = 5 * time.Minute

var (
	underMain bool
	started   *server

	sharedServer = sync.OnceValues(func() (_ *server, err error) {
		ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
		defer cancel()
		started, err = startServer(ctx)
		return started, err
	})
)

// TestsAtOnce is the default of -parallel under Main. On a small machine it is more than the cores,
// since many tests wait for a time-out or for another process.
var TestsAtOnce = max(8, runtime.GOMAXPROCS(0))

// Main runs a package's tests, then lets go of the server if any of them needed one:
//
//	func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }
func Main(m *testing.M) int {
	if dir := os.Getenv(keeperVariable); dir != "" {
		keep(dir)
		return 0
	}
	underMain = true
	// A test's heap is small, and collecting it at every doubling took a sixth of the time.
	debug.SetGCPercent(400)
	_ = flag.Set("test.parallel", strconv.Itoa(TestsAtOnce)) // m.Run parses the command line afterwards.
	code := m.Run()
	if started == nil {
		return code
	}
	if err := started.close(); err != nil {
		fmt.Fprintln(os.Stderr, "pgtest: remove the test server:", err)
		return max(code, 1)
	}
	return code
}

// URL returns a new, migrated database that is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	s := serverFor(t)
	template, err := s.migratedTemplate()
	require.NoError(t, err, "migrate the template database")
	return s.databaseFor(t, template)
}

// EmptyURL is URL without the migrations.
func EmptyURL(t testing.TB) string {
	t.Helper()
	return serverFor(t).databaseFor(t, emptyTemplate)
}

func serverFor(t testing.TB) *server {
	t.Helper()
	require.True(t, underMain, "this package needs: func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }")
	s, err := sharedServer()
	require.NoError(t, err, "start PostgreSQL; to use a server of your own, set TEST_DATABASE_URL")
	return s
}
