package mcpserver_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
)

func TestAnAccessTokenIsItsAgentWhileItsAppIsConnected(t *testing.T) {
	w := setup(t)
	access := token.AccessPrefix + token.New()
	w.Exec(`INSERT INTO app_connections SELECT id, id, 'k', 'f', '', '', '', '', $1, now(), 'infinity' FROM agents`,
		w.URL+"/mcp")
	w.Exec(`INSERT INTO app_tokens SELECT $1, id, 'r', 'infinity' FROM app_connections`, token.Hash(access))
	post := toolCall(1, "post_message", object{"room": w.room.ID, "content": "Here."})

	require.Contains(t, textIn(t, w.Bearer(access).Post("/mcp", post, acceptBoth).Body), "sent")
	require.Equal(t, "Ada", w.dana.Get(w.room.API + "/messages").Page().Messages[0].Sender)
	w.Bearer(access).Get("/agent/me").Refused(http.StatusUnauthorized, apierr.Unauthenticated)

	w.Exec(`DELETE FROM app_connections`)
	w.Bearer(access).Post("/mcp", post, acceptBoth).Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	require.Contains(t, w.ada.call("post_message", object{"content": "Still here."}), "sent")
}
