//go:build release

package notify_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

// findNtfy looks where the benchmark does, and installs ntfy there from conda-forge if it must.
func findNtfy(t *testing.T) string {
	if path, err := exec.LookPath("ntfy"); err == nil {
		return path
	}
	cache, err := os.UserCacheDir()
	require.NoError(t, err)
	prefix := filepath.Join(cache, "parley-bench", "ntfy")
	path := filepath.Join(prefix, "bin", "ntfy")
	if _, err := os.Stat(path); err != nil {
		output, err := exec.Command("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--channel",
			"conda-forge", "ntfy").CombinedOutput()
		require.NoError(t, err, "this test needs ntfy or micromamba: %s", output)
	}
	return path
}

func startNtfy(t *testing.T) (url string) {
	address := "127.0.0.1:" + apptest.FreePort(t)
	// A file of its own keeps ntfy from reading the machine's, which may forward messages elsewhere.
	config := filepath.Join(t.TempDir(), "ntfy.yml")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, "listen-http: %q\nweb-root: disable\n", address), 0o600))
	server := exec.CommandContext(t.Context(), findNtfy(t), "serve", "--config", config)
	server.Env = []string{}
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // It reports that it was killed.
	apptest.Eventually(t, func(t *assert.CollectT) {
		conn, err := net.Dial("tcp", address)
		require.NoError(t, err)
		require.NoError(t, conn.Close())
	})
	return "http://" + address
}

func TestRealNtfyShowsACardAndThenDeletesIt(t *testing.T) {
	w := setup(t)
	topic := startNtfy(t) + "/dana"
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, topic+"/json", nil)
	require.NoError(t, err)
	stream, err := (&http.Client{Timeout: time.Minute, Transport: &http.Transport{}}).Do(request)
	require.NoError(t, err)
	defer stream.Body.Close()
	type message struct {
		ID, Event, Title, Message, Click string
		SequenceID                       string `json:"sequence_id"`
		Priority                         int
	}
	lines := bufio.NewScanner(stream.Body)
	next := func() message {
		require.True(t, lines.Scan(), lines.Err())
		return decode[message](t, lines.Bytes())
	}
	require.Equal(t, "open", next().Event)

	w.dana.Post("/api/notifiers", object{"kind": "ntfy", "url": topic, "includeText": true}).Is(http.StatusCreated)
	card := w.ask(w.room, "scout", "Déployer 🚀")
	shown := next()
	assert.Equal(t, []string{"scout asks for approval · Launch", "Déployer 🚀"}, []string{shown.Title, shown.Message})
	assert.Contains(t, shown.Click, w.URL+"/needs?item=")

	w.approve(card)
	deleted := next()
	assert.Equal(t, []string{"message_delete", shown.ID}, []string{deleted.Event, deleted.SequenceID})
	w.awaitLatest("withdrawn", "Delivered")

	w.Guest().Post(w.room.Agent+"/messages", object{"sender": "pilot", "content": "@dana fire", "priority": "urgent"}).
		Is(http.StatusCreated)
	assert.Equal(t, 5, next().Priority)
}
