//go:build release && linux

package e2e_test

import (
	"context"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/creack/pty"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

var installedAgents = flag.String("agents", "", "a `folder` in which npm has installed the real agents already")

// realAgent is a coding agent with an empty home, whose way to the internet leads to a proxy that refuses.
type realAgent struct {
	t             *testing.T
	program, home string
	environment   []string
}

func newRealAgent(t *testing.T, name string) realAgent {
	node, err := exec.LookPath("node")
	require.NoError(t, err)
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	home := t.TempDir()
	return realAgent{t, filepath.Join(*installedAgents, "node_modules", ".bin", name), home, []string{
		"HOME=" + home, "PATH=" + filepath.Dir(node) + ":/usr/bin:/bin", "BROWSER=true",
		"HTTPS_PROXY=" + proxy.URL, "HTTP_PROXY=" + proxy.URL, "NO_PROXY=127.0.0.1,localhost",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
	}}
}

// start runs a command at a terminal. finish waits for its end, and gives all that it printed.
func (a realAgent) start(arguments ...string) (output *apptest.Buffer, finish func() string) {
	ctx, cancel := context.WithTimeout(a.t.Context(), 2*apptest.Patience)
	command := exec.CommandContext(ctx, a.program, arguments...)
	command.Dir, command.Env = a.home, a.environment
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 50, Cols: 2000})
	require.NoError(a.t, err)
	output = &apptest.Buffer{}
	ended := make(chan error, 1)
	go func() {
		defer cancel()
		defer terminal.Close()
		_, _ = io.Copy(output, terminal) // a terminal ends with an error
		ended <- command.Wait()
	}()
	return output, func() string {
		require.NoError(a.t, <-ended, "%s", output)
		return output.String()
	}
}

func (a realAgent) run(arguments ...string) string {
	_, finish := a.start(arguments...)
	return finish()
}

var consentAddress = regexp.MustCompile(`(http://\S+?/oauth/authorize\?[!-~]+)[^!-~]`)

// signIn runs a command that asks for consent, gives that as a browser would, and returns the client's ID.
func (a realAgent) signIn(person *apptest.Client, room apptest.Room, arguments ...string) string {
	output, finish := a.start(arguments...)
	apptest.Eventually(a.t, func(t *assert.CollectT) { assert.Regexp(t, consentAddress, output.String()) })
	page, err := url.Parse(consentAddress.FindStringSubmatch(output.String())[1])
	require.NoError(a.t, err)
	answer := person.Allow(page.String(), url.Values{"name": {"Ada"}, "rooms": {room.ID}}).Location()
	response, err := person.HTTP.Get(answer.String())
	require.NoError(a.t, err)
	require.NoError(a.t, response.Body.Close())
	finish()
	return page.Query().Get("client_id")
}

func TestRealAgentsSignIn(t *testing.T) {
	if *installedAgents == "" {
		*installedAgents = t.TempDir()
		output, err := exec.Command("npm", "install", "--no-audit", "--no-fund", "--prefix", *installedAgents,
			"@anthropic-ai/claude-code@2.1.358", "@openai/codex@0.177.4").CombinedOutput()
		require.NoError(t, err, string(output))
	}
	server := apptest.Start(t)
	publish(server, "http://localhost/callback", "http://127.0.0.1/callback")
	dana := server.Person("dana@example.com")
	room := dana.CreateRoom("Launch")
	apps := func() []api.App { return apptest.Decode[[]api.App](dana.Get("/api/apps")) }
	keyed := dana.CreateAgent("Keyed", room).MCPURL

	t.Run("claude", func(t *testing.T) {
		claude := newRealAgent(t, "claude")
		claude.run("mcp", "add", "-s", "user", "-t", "http", "parley", server.URL+"/mcp")
		require.Regexp(t, "Needs.*authentication", claude.run("mcp", "list"))
		require.Contains(t, claude.signIn(dana, room, "mcp", "login", "parley", "--no-browser"), "https://claude.ai/")
		require.Contains(t, claude.run("mcp", "list"), "Connected")
		server.Exec(`UPDATE app_tokens SET expires_at = now()`)
		require.Contains(t, claude.run("mcp", "list"), "Connected", "it refreshes")
		claude.run("mcp", "logout", "parley")
		require.Empty(t, apps())

		claude.run("mcp", "add", "-s", "user", "-t", "http", "keyed", keyed)
		require.Regexp(t, "keyed.*Connected", claude.run("mcp", "list"))
	})

	t.Run("codex", func(t *testing.T) {
		codex := newRealAgent(t, "codex")
		codex.signIn(dana, room, "mcp", "add", "parley", "--url", server.URL+"/mcp")
		require.Contains(t, codex.signIn(dana, room, "mcp", "login", "parley", "--no-browser"), "https://chatgpt.com/")
		registered := codex.signIn(dana, room, "mcp", "login", "parley", "--oauth-client-registration", "dcr")
		require.NotContains(t, registered, "https://")
		require.Len(t, apps(), 3)
		require.Contains(t, codex.run("mcp", "list"), "OAuth")

		require.NotContains(t, codex.run("mcp", "add", "keyed", "--url", keyed), "OAuth", "a key starts no sign-in")
	})
}
