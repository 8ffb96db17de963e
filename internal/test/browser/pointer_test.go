package browser_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

func TestAPressLandsOnceAndWhereItWasAimed(t *testing.T) {
	s := newScene(t)
	s.postNumbered(1, 3)
	dana := s.danaInRoom()
	dana.doubleClick(`[data-panel-toggle="tasks"]`)
	dana.await(elementAt("#panels")+".hidden", false)

	// Rows that arrive while the pointer moves over a list wait until it rests.
	dana.visit(s.proxy.URL + "/chats")
	dana.awaitTexts("#chats .message-body", "message 3", "message 2", "message 1")
	x, y := dana.reach(".chat .chat-room")
	dana.fill("#chats-filter", "message")
	// The page's clock stands still, so the pointer has only just moved however slow the machine is.
	dana.await("void ((now) => { performance.now = () => now; })(performance.now())", nil)
	dana.do(chromedp.MouseEvent("mouseMoved", x, y))
	s.owner.Write(s.room, "news")
	s.postNumbered(5, 5)
	dana.awaitTexts("#chats-count", "4 of 5 recent messages.")
	dana.do(chromedp.MouseClickXY(x, y))
	dana.await("location.search", "?message=3")
}

func TestADoubleClickActsOnce(t *testing.T) {
	s := newScene(t)
	other := s.owner.CreateRoom("Other")
	s.owner.Post(s.room.API+"/tasks", apptest.Object{"title": "Ship"}).Is(http.StatusCreated)
	triples := []api.Triple{{Source: "a", Predicate: "is", Target: "b"}, {Source: "b", Predicate: "is", Target: "c"}}
	s.owner.Post(s.room.API+"/graph", apptest.Object{"triples": triples}).Is(http.StatusOK)
	dana := s.signedIn(danasEmail)

	// The second click comes once the first has had its result, when another control is under the pointer.
	clickTwice := func(selector string, awaitResult func()) (requests []string) {
		x, y := dana.reach(selector)
		dana.await(`void (window.sent = [], window.send ??= fetch, window.fetch = (url, how) =>
			(["POST", "PATCH"].includes(how?.method) && sent.push(url.split("/").at(-1)), send(url, how)))`, nil)
		dana.do(chromedp.MouseClickXY(x, y))
		awaitResult()
		dana.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
		// The page moves its read mark by itself, when a change shows in the timeline.
		return valueIn[[]string](dana, `sent.filter((route) => route !== "read")`)
	}

	const status = `#task-view [data-slot="status"]`
	dana.visit(s.roomURL() + "?panel=tasks&item=1")
	require.Equal(t, []string{"claim"}, clickTwice(`[value="claim"]`, func() { dana.awaitTexts(status, "claimed") }))
	require.Equal(t, []string{"done"}, clickTwice(`[value="done"]`, func() { dana.awaitTexts(status, "done") }))

	dana.click(`[data-panel-tab="graph"]`)
	require.Empty(t, clickTwice(`#triples [data-slot="ask"]`, func() { dana.awaitShown(`[data-slot="retract"]`) }))

	dana.visit(s.proxy.URL + "/dashboard")
	require.Len(t, clickTwice("[data-archive]", func() { dana.awaitTexts("[data-archive]", "") }), 1)
	require.NotEqual(t, s.owner.Status(s.room).Room.Archived, s.owner.Status(other).Room.Archived)
}

// A background refresh leaves the list under the pointer alone, unless it overtakes the one that a click asked for.
func TestAClickShowsItsResultWhenItsRefreshIsOvertaken(t *testing.T) {
	s := newScene(t)
	dana := s.signedIn(danasEmail)
	dana.visit(s.proxy.URL + "/account")
	dana.await(`void (window.send = fetch, window.fetch = async (url, how) => {
		if (url === location.href && window.stage === "deleted") return new Promise(() => { window.stage = "held"; });
		const response = await send(url, how);
		if (how?.method === "DELETE") window.stage = "deleted";
		return response;
	})`, nil)
	dana.click("[data-end-session]")
	dana.await("window.stage", "held")

	s.agent.Say(s.room, "scout", "news, which makes the page refresh")
	dana.awaitHidden("[data-end-session]")
}
