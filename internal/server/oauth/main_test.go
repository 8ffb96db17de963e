package oauth_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type object = apptest.Object

// world is a server with one room, its owner Dana, and a client for apps.
type world struct {
	*apptest.Server
	t           *testing.T
	dana, guest *apptest.Client
	room        apptest.Room
}

func setup(t *testing.T, settings ...string) world {
	t.Parallel()
	server := apptest.Start(t, settings...)
	w := world{Server: server, t: t, dana: server.Person("dana@example.com"), guest: server.Guest()}
	t.Cleanup(func() { assert.NotContains(t, server.Log.String(), "parley_", "the log holds a token") })
	w.room = w.dana.CreateRoom("Launch")
	return w
}

func (w world) newAgent() url.Values { return url.Values{"name": {"Ada"}, "rooms": {w.room.ID}} }

func (w world) code(app apptest.MCPApp) string {
	return w.dana.Allow(app.Page(), w.newAgent()).Location().Query().Get("code")
}

func (w world) token(form url.Values) apptest.Reply { return w.guest.PostForm("/oauth/token", form) }

func (w world) refresh(app apptest.MCPApp, tokens apptest.Tokens) apptest.Reply {
	return w.token(url.Values{"grant_type": {"refresh_token"}, "refresh_token": {tokens.Refresh}, "client_id": {app.ID}})
}

func issued(reply apptest.Reply) apptest.Tokens {
	return apptest.Decode[apptest.Tokens](reply.Is(http.StatusOK))
}

// refusal gives OAuth's code for a 400.
func refusal(reply apptest.Reply) any {
	return apptest.Decode[object](reply.Is(http.StatusBadRequest))["error"]
}

func toolCall(name string, arguments object) object {
	return object{
		"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": object{"name": name, "arguments": arguments},
	}
}

var listRooms = toolCall("look_up", object{"what": "rooms"})

func (w world) use(bearer string) apptest.Reply {
	return w.guest.Post("/mcp", listRooms, "Authorization: Bearer "+bearer)
}

func (w world) requireWorks(bearer string) {
	w.t.Helper()
	require.Contains(w.t, w.use(bearer).Is(http.StatusOK).Body, "Launch")
}

func (w world) requireEnded(app apptest.MCPApp, tokens apptest.Tokens) {
	w.t.Helper()
	challenge := w.use(tokens.Access).Is(http.StatusUnauthorized).Header.Get("WWW-Authenticate")
	require.Contains(w.t, challenge, `error="invalid_token"`)
	require.Equal(w.t, "invalid_grant", refusal(w.refresh(app, tokens)))
}

func (w world) apps() []api.App { return apptest.Decode[[]api.App](w.dana.Get("/api/apps")) }

func (w world) agents() api.Agents { return apptest.Decode[api.Agents](w.dana.Get("/api/agents")) }

func (w world) count(table string) (rows int) {
	require.NoError(w.t, w.Connect().QueryRow(w.t.Context(), "SELECT count(*) FROM "+table).Scan(&rows))
	return rows
}
