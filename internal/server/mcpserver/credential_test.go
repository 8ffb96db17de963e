package mcpserver_test

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api/apierr"
)

func TestAnAccessTokenIsItsAgentWhileItsAppIsConnected(t *testing.T) {
	w := setup(t)
	_, tokens := w.dana.ConnectApp(url.Values{"agent": {w.card.ID.String()}})
	access := tokens.Access
	post := toolCall(1, "post_message", object{"room": w.room.ID, "content": "Here."})

	require.Contains(t, textIn(t, w.Bearer(access).Post("/mcp", post, acceptBoth).Body), "sent")
	require.Equal(t, "Ada", w.dana.Get(w.room.API + "/messages").Page().Messages[0].Sender)
	w.Bearer(access).Get("/agent/me").Refused(http.StatusUnauthorized, apierr.Unauthenticated)

	w.Exec(`DELETE FROM app_connections`)
	w.Bearer(access).Post("/mcp", post, acceptBoth).Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	require.Contains(t, w.ada.call("post_message", object{"content": "Still here."}), "sent")
}
