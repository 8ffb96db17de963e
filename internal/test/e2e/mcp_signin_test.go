package e2e_test

import (
	"context"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

// publish stands in for the hosts of apps' metadata documents, each of which then has these redirects.
func publish(server *apptest.Server, redirects ...string) {
	server.App.OAuth.Fetch = func(_ context.Context, address string) ([]byte, error) {
		return api.JSON(apptest.Object{"client_id": address, "client_name": "Published", "redirect_uris": redirects}), nil
	}
}

func TestSigningInWithTheTypeScriptSDK(t *testing.T) {
	t.Parallel()
	skipUnlessTypeScriptSDK(t)
	server := apptest.Start(t)
	publish(server, "http://localhost/callback")
	dana := server.Person("dana@example.com")
	room := dana.CreateRoom("Launch")

	for name, document := range map[string][]string{"SDK": nil, "Published": {"https://sdk.example/client.json"}} {
		sdk := startNode(t, "testdata/mcp-signin.mjs", append([]string{server.URL + "/mcp"}, document...)...)
		var page string
		require.NoError(t, sdk.replies.Decode(&page), "%s", sdk.stderr)
		answer := dana.Allow(page, url.Values{"name": {name}, "rooms": {room.ID}}).Location()
		require.Equal(t, "connected", sdk.ask(answer.Query().Get("code")))
		require.Contains(t, sdk.ask("Signed in"), "sent")

		server.Exec(`UPDATE app_tokens SET expires_at = now()`)
		require.Contains(t, sdk.ask("Refreshed"), "sent")
		messages := dana.Get(room.API + "/messages").Page().Messages
		require.Equal(t, name, messages[len(messages)-1].Sender)

		app := apptest.Decode[[]api.App](dana.Get("/api/apps"))[0]
		require.Equal(t, name, app.Name)
		dana.Delete("/api/apps/" + app.ID.String())
		require.Contains(t, sdk.ask("Disconnected"), server.URL+"/oauth/authorize?", "it asks to sign in again")
	}
}
