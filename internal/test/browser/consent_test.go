package browser_test

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

func TestConnectsAnAppAndDisconnectsIt(t *testing.T) {
	s := newScene(t)
	card := s.owner.CreateAgent("Ada")
	// Like Claude Code's, this app's callback redirects to another origin.
	thanks := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("<h1>Thanks</h1>"))
	}))
	defer thanks.Close()
	codes := make(chan string, 1)
	callback := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		codes <- r.URL.Query().Get("code")
		http.Redirect(w, r, thanks.URL, http.StatusFound)
	}))
	defer callback.Close()
	app := s.agent.RegisterApp(callback.URL + "/done")

	dana := s.signedIn(danasEmail)
	dana.visit(s.proxy.URL + app.Page())
	dana.awaitTexts("#destination", "A program on this device, at 127.0.0.1")
	dana.awaitShown(`[name="name"]`)
	dana.await(elementAt(`[name="agent"]`)+".selectedIndex = 1", 1)
	dana.awaitHidden(`[name="name"]`)
	dana.click(`[name="rooms"]`)
	dana.click(`[value="allow"]`)
	dana.awaitTexts("h1", "Thanks")
	exchanged := s.agent.PostForm("/oauth/token", app.Exchange(apptest.Await(t, codes))).Is(http.StatusOK)
	bearer := s.server.Bearer(apptest.Decode[apptest.Tokens](exchanged).Access)
	ping := apptest.Object{"jsonrpc": "2.0", "id": 1, "method": "ping"}
	bearer.Post("/mcp", ping).Is(http.StatusOK)

	dana.visit(s.proxy.URL + "/agents")
	dana.awaitContaining("#apps", "As Ada · 127.0.0.1")
	dana.click("[data-disconnect]")
	dana.awaitHidden("[data-disconnect]")
	bearer.Post("/mcp", ping).Is(http.StatusUnauthorized)
	require.Contains(t, s.server.Bearer(card.Key).Get("/agent/me").Body, "Launch")
}
