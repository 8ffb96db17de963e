package e2e_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

const caddyfile = `{
	admin off
	auto_https off
}
http://%s:%s {
	bind 127.0.0.1
	encode gzip
	reverse_proxy %s
}
`

// startCaddy puts Caddy before a server, and gives a client that finds it on loopback whatever the URL says.
func startCaddy(t *testing.T, host, upstream string) *http.Client {
	t.Helper()
	port := apptest.FreePort(t)
	home := t.TempDir()
	config := filepath.Join(home, "Caddyfile")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, caddyfile, host, port, upstream), 0o600))
	caddy, log := exec.CommandContext(t.Context(), "caddy", "run", "--config", config), &apptest.Buffer{}
	caddy.Env, caddy.Stderr = []string{"HOME=" + home}, log
	require.NoError(t, caddy.Start())
	t.Cleanup(func() { _ = caddy.Wait() }) // it reports the signal
	apptest.Eventually(t, func(t *assert.CollectT) { assert.Contains(t, log.String(), "serving initial configuration") })

	transport := &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
	}}
	t.Cleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport}
}

func TestMCPBehindCaddy(t *testing.T) {
	t.Parallel()
	_, err := exec.LookPath("caddy")
	skipUnlessInstalled(t, err, "this test needs caddy on PATH")

	const host = "chat.example.com"
	server := apptest.Start(t, "BASE_URL=https://"+host)
	dana := server.Person("dana@example.com")
	room := dana.CreateRoom("Launch")
	card := dana.CreateAgent("Ada", room)
	require.Equal(t, "https://"+host+"/mcp/"+card.Key, card.MCPURL)

	transport := &mcp.StreamableClientTransport{
		Endpoint: "http://" + host + "/mcp/" + card.Key, HTTPClient: startCaddy(t, host, server.URL),
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).
		Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	defer session.Close()
	read := func(ctx context.Context, wait int) <-chan string {
		text := make(chan string, 1)
		go func() {
			result, err := session.CallTool(ctx,
				&mcp.CallToolParams{Name: "read_new_messages", Arguments: apptest.Object{"wait": wait}})
			if err != nil {
				text <- err.Error()
				return
			}
			text <- result.Content[0].(*mcp.TextContent).Text
		}()
		return text
	}

	waiting := read(t.Context(), 60)
	dana.AwaitState(room, "Ada", api.Listening)
	dana.Write(room, "Through the proxy")
	require.Contains(t, <-waiting, "  Through the proxy\n")
	require.Contains(t, <-read(t.Context(), 0), "no new messages")
	dana.AwaitState(room, "Ada", api.Active)

	ctx, abort := context.WithCancel(t.Context())
	waiting = read(ctx, 300)
	dana.AwaitState(room, "Ada", api.Listening)
	abort()
	require.Contains(t, <-waiting, context.Canceled.Error())
	dana.AwaitState(room, "Ada", api.Away)
	dana.Write(room, "After the abort")

	server.Restart()
	require.Contains(t, <-read(t.Context(), 0), "  After the abort\n")
}
