//go:build unix

package faults_test

import (
	"context"
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

var internalError = regexp.MustCompile(`request failed.*code\W+internal.*`)

// replica is a server process that is started again whenever it ends, as a service manager would.
type replica struct {
	t                    *testing.T
	program, databaseURL string
	// url is nil while no process serves.
	url   atomic.Pointer[string]
	kills chan struct{}
}

func startReplica(t *testing.T, program, databaseURL string) *replica {
	r := &replica{t: t, program: program, databaseURL: databaseURL, kills: make(chan struct{})}
	var supervising sync.WaitGroup
	supervising.Go(func() {
		for t.Context().Err() == nil {
			r.runOnce()
		}
	})
	t.Cleanup(supervising.Wait)
	return r
}

// kill sends SIGKILL, once the replica serves.
func (r *replica) kill() {
	select {
	case r.kills <- struct{}{}:
	case <-time.After(patience):
		require.FailNow(r.t, "a replica did not come back")
	}
}

func (r *replica) runOnce() {
	// Each start takes a new port, since another program may have taken the last.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if !assert.NoError(r.t, err) {
		return
	}
	address := listener.Addr().(*net.TCPAddr)
	assert.NoError(r.t, listener.Close())

	ctx, kill := context.WithCancel(r.t.Context())
	defer kill()
	output := &apptest.Buffer{}
	command := exec.CommandContext(ctx, r.program)
	command.Dir, command.Stdout, command.Stderr = filepath.Dir(r.program), output, output
	command.Env = []string{
		"DATABASE_URL=" + r.databaseURL, "BASE_URL=http://" + address.String(), "PORT=" + strconv.Itoa(address.Port),
		"RATE_LIMITS=off",
	}
	exited := make(chan error, 1)
	go func() { exited <- command.Run() }()
	defer func() {
		assert.NotRegexp(r.t, `DATA RACE|panic`, output.String())
		assert.Empty(r.t, internalError.FindAllString(output.String(), -1))
	}()

	for !strings.Contains(output.String(), "is running at") {
		if time.Sleep(pollEvery); len(exited) > 0 {
			r.t.Logf("a replica did not start: %.200s", output)
			return
		}
	}
	r.url.Store(new("http://" + address.String()))
	defer r.url.Store(nil)
	select {
	case <-r.kills:
		kill()
		<-exited
	case err := <-exited:
		assert.Error(r.t, ctx.Err(), "a replica ended by itself: %v\n%s", err, output)
	}
}
