package browser_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

// recordPaths gives the path of each request from now on, one a line.
func (p *faultyProxy) recordPaths() *apptest.Buffer {
	paths := &apptest.Buffer{}
	p.misbehave(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		fmt.Fprintln(paths, r.URL.Path)
		server.ServeHTTP(w, r)
	})
	return paths
}

func TestARoomPageTakesFewRequestsColdAndFewBytesWarm(t *testing.T) {
	s := newScene(t)
	s.postNumbered(1, 1)
	network := s.proxy.countOver(&link{})
	dana := s.danaInRoom()
	s.postNumbered(2, 2)
	dana.awaitMessages(numberedMessages(1, 2)...)
	requests, _ := network.take()
	require.LessOrEqual(t, len(requests), 25, requests)

	dana.visit(s.roomURL() + "?again")
	s.postNumbered(3, 3)
	dana.awaitMessages(numberedMessages(1, 3)...)
	requests, bytes := network.take()
	require.LessOrEqual(t, bytes, 40_000, requests)
}

func TestABundledModuleFindsItsWorker(t *testing.T) {
	s := newSealedScene(t)
	paths := s.proxy.recordPaths()
	s.dana.say("```go\nvar a\n```")
	s.dana.awaitShown("#messages pre")
	// Only the worker loads this library.
	apptest.Eventually(t, func(t *assert.CollectT) { assert.Contains(t, paths.String(), "/vendor/highlight.js") })
}
