package browser_test

import (
	"net/http"
	"path"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

func TestMakesATeamSharesARoomAndRemovesAColleague(t *testing.T) {
	s := newScene(t)
	s.server.Guest().Post(s.room.Agent+"/join", apptest.Object{"name": "scout"}).Is(http.StatusOK)
	dana := s.signedIn(danasEmail)
	dana.visit(s.proxy.URL + "/account")
	dana.click(`[data-opens="new-team-dialog"]`)
	dana.fill(`dialog[open] [name="name"]`, "Acme")
	dana.pressEnter(0)
	dana.click(`[data-opens="team-invite-dialog"]`)
	dana.fill(`dialog[open] [name="label"]`, "Sam")
	dana.pressEnter(0)
	dana.awaitShown("#team-link")
	link := valueIn[string](dana, elementAt("#team-link")+".value")
	team := apptest.Decode[[]api.Team](s.owner.Get("/api/teams"))[0].ID.String()

	sam := openTab(t, s.browser, chromedp.WithNewBrowserContext())
	sam.requestsMayFail.Store(true) // He loses the room that he has open.
	sam.visit(s.proxy.URL + "/invite/" + path.Base(link))
	sam.awaitContaining(".card-heading", "the team")
	sam.fill(`[name="name"]`, "Sam")
	sam.fill(`[name="username"]`, "sam")
	sam.fill(`[name="password"]`, "correct horse battery")
	sam.pressEnter(0)
	sam.awaitTexts("#team-people button", "Leave")
	sam.click(`.topbar [data-opens="new-room-dialog"]`)
	sam.fill(`dialog[open] [name="name"]`, "Hiring")
	sam.click(`dialog[open] [name="private"]`)
	sam.click(`dialog[open] [type="submit"]`)
	sam.awaitContaining("#room-team", "Private")

	dana.visit(s.roomURL())
	dana.choose(`[data-opens="move-dialog"]`)
	dana.await(`(s => (s.value = "`+team+`", s.dispatchEvent(new Event("change", {bubbles: true}))))(`+
		elementAt("#move-dialog select")+`)`, true)
	dana.awaitContaining("#move-effects", "can read all its history")
	dana.click(`#move-dialog [type="submit"]`)
	dana.awaitContaining("#room-team", "Open to all")

	dana.visit(s.proxy.URL + "/team/" + team)
	dana.click(`[data-name="Sam"] [data-remove]`)
	dana.awaitContaining("#rotations", "A private room that you are not in")
	dana.awaitContaining("#rotations", "will need a new invite")
	dana.click(`#offboard-dialog [type="submit"]`)
	dana.awaitTexts("#team-people button", "Invite a person")
	dana.awaitContaining("#team-rooms", "Hiring")
	sam.awaitContaining("#read-only", "This room is gone")
	require.NotEqual(t, s.room.ID, apptest.Decode[api.Room](s.owner.Get(s.room.API)).ID.String())
}
