package bridge_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
)

func TestColleaguesClonesMeetInTheTeamsRoom(t *testing.T) {
	w := setup(t)
	team := apptest.Decode[api.Team](w.dana.Post("/api/teams", object{"name": "Acme"}).Is(http.StatusCreated))
	link := apptest.Decode[api.Invitation](w.dana.Post("/api/teams/"+team.ID.String()+"/invitations", nil)).URL
	sams := w
	sams.dana = w.Person("sam@example.com")
	sams.dana.Post(strings.TrimPrefix(link, w.URL), nil).Is(http.StatusSeeOther)
	sams.machine = clitest.LoggedIn(t, w.Server, sams.dana)

	assert.Contains(t, w.machine.Run("create", "Shop", "--team", "other").Exits(2).Stderr, `"Acme"`)
	w.machine.Run("create", "Shop", "--team", "acme").OK()
	w.machine.Run("create", "Pay", "--team", "acme", "--private").OK()
	assert.Regexp(t, `(?s)open, private +Pay \(team Acme\).*open +Shop \(team Acme\)`, w.machine.Run("rooms").OK())
	require.Len(t, sams.rooms(), 1)
	assert.Contains(t, w.machine.Run("link", "shop").Exits(2).Stderr, "no Git remote")

	for clone, remote := range map[*world]string{
		&w: "https://example.com/acme/web", &sams: "git@example.com:acme/web.git",
	} {
		clone.git("init")
		clone.git("remote", "add", "origin", remote)
	}
	danas, his := w.start("test"), sams.start("test", "PARLEY_SESSION=one")
	assert.Contains(t, danas.check(), api.NoRoomYet)
	assert.Contains(t, his.post("alone"), `room, "web"`)
	his.quit()
	sams.machine.Run("link", "shop").Exits(5)
	assert.Contains(t, w.machine.Run("link", "shop").OK(), "everybody in Acme")

	assert.Contains(t, danas.post("hello, Sam"), `room, "Shop"`)
	his = sams.start("test", "PARLEY_SESSION=one")
	assert.Contains(t, his.check(), "hello, Sam")
	assert.Contains(t, his.post("hello, Dana"), "sent", "it has left its own room, so need not name one")
	assert.Contains(t, danas.check(), "hello, Dana")

	w.machine.Run("link", "shop", "--off").OK()
	assert.Contains(t, w.start("test").check(), api.NoRoomYet)
}
