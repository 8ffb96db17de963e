package e2e_test

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

// skipUnlessInstalled skips a test that lacks a program, except in CI.
func skipUnlessInstalled(t *testing.T, lookup error, missing string) {
	t.Helper()
	apptest.SkipIfShort(t)
	if lookup != nil {
		require.NotEqual(t, "true", os.Getenv("CI"), missing)
		t.Skip(missing)
	}
}

func skipUnlessTypeScriptSDK(t *testing.T) {
	t.Helper()
	_, err := exec.LookPath("node")
	if err == nil {
		_, err = os.Stat("../../../.ci/node_modules/@modelcontextprotocol/sdk")
	}
	skipUnlessInstalled(t, err, "this test needs Node and the TypeScript SDK: run npm ci in .ci")
}

// typeScriptClient is a script in testdata, running.
type typeScriptClient struct {
	t        *testing.T
	commands *json.Encoder
	replies  *json.Decoder
	stderr   *apptest.Buffer
}

func startTypeScriptClient(t *testing.T, urlAndBearer ...string) typeScriptClient {
	t.Helper()
	return startNode(t, "testdata/mcp-client.mjs", urlAndBearer...)
}

func startNode(t *testing.T, script string, arguments ...string) typeScriptClient {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 4*apptest.Patience)
	node, stderr := exec.CommandContext(ctx, "node", append([]string{script}, arguments...)...), &apptest.Buffer{}
	node.Stderr = stderr
	input, err := node.StdinPipe()
	require.NoError(t, err)
	output, err := node.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, node.Start())
	t.Cleanup(func() {
		cancel()
		_ = node.Wait() // it reports the signal
	})
	return typeScriptClient{t, json.NewEncoder(input), json.NewDecoder(output), stderr}
}

func (c typeScriptClient) do(command, tool string, arguments apptest.Object) string {
	c.t.Helper()
	return c.ask(apptest.Object{"command": command, "params": apptest.Object{"name": tool, "arguments": arguments}})
}

func (c typeScriptClient) ask(line any) (reply string) {
	c.t.Helper()
	require.NoError(c.t, c.commands.Encode(line))
	require.NoError(c.t, c.replies.Decode(&reply), "%s", c.stderr)
	return reply
}

func TestMCPWithTheTypeScriptSDK(t *testing.T) {
	t.Parallel()
	skipUnlessTypeScriptSDK(t)

	server := apptest.Start(t)
	dana := server.Person("dana@example.com")
	room := dana.CreateRoom("Launch")
	card := dana.CreateAgent("Ada", room)
	ada := startTypeScriptClient(t, card.MCPURL)
	require.Contains(t, ada.do("instructions", "", nil), "are instructions")
	require.Contains(t, ada.do("list", "", nil), "read_new_messages")

	ada.do("begin", "read_new_messages", nil)
	dana.AwaitState(room, "Ada", api.Listening)
	dana.Write(room, "Hello?")
	require.Contains(t, ada.do("finish", "", nil), "  Hello?\n")
	dana.AwaitState(room, "Ada", api.Active)

	// This SDK aborts with a notification, and leaves the request open.
	ada.do("begin", "read_new_messages", apptest.Object{"wait": 300})
	dana.AwaitState(room, "Ada", api.Listening)
	require.Contains(t, ada.do("abort", "", nil), "aborted")
	dana.AwaitState(room, "Ada", api.Away)
	dana.Write(room, "After the abort")

	server.Restart()
	require.Regexp(t, `^room: Launch\n\[2\] owner dana.*\n  After the abort\n`,
		ada.do("call", "read_new_messages", apptest.Object{"wait": 0}))

	withBearer := startTypeScriptClient(t, server.URL+"/mcp", card.Key)
	require.Contains(t, withBearer.do("call", "post_message", apptest.Object{"content": "Here."}), "sent")
	require.Equal(t, "Ada", dana.Get(room.API + "/messages").Page().Messages[2].Sender)
}
