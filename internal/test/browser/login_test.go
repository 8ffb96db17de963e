package browser_test

import (
	"net/http"
	"path"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
)

func TestConfirmsATerminalsLogin(t *testing.T) {
	s := newScene(t)
	dana, machine := s.signedIn(danasEmail), clitest.New(t)
	login := machine.Start("login", s.server.URL)
	dana.visit(s.proxy.URL + login.Await(`/device/[0-9a-f-]{36}`))
	dana.awaitTexts("#device-code", login.Await(`[A-Z]{4}-[A-Z]{4}`))
	dana.awaitContaining("#device-scope", "not speak or decide as you")
	dana.click(`[value="confirm"]`)
	dana.awaitTexts("h1", "Confirmed")
	login.Wait().OK()
	require.Contains(t, machine.Run("rooms").OK(), "Launch")

	distant := apptest.Decode[api.Login](s.agent.Post("/auth/logins",
		apptest.Object{"name": "laptop", "scope": "full", "expiresIn": 60}, "X-Forwarded-For: 203.0.113.9"))
	dana.visit(s.proxy.URL + "/device/" + path.Base(distant.URL))
	dana.awaitContaining("#device-address", "203.0.113.9")
	dana.click(`[value="deny"]`)
	dana.awaitTexts("h1", "Denied")
	s.server.Bearer(distant.Token).Get("/auth/token").Is(http.StatusUnauthorized)
}
