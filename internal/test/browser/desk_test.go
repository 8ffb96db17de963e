package browser_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

// strike presses a key that types nothing.
func (b *tab) strike(key string, modifiers kb.Modifier) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: "keyDown", Key: key, Modifiers: int64(modifiers)})
	require.NoError(b.t, err)
}

// shortcut presses a key with Ctrl, or with Command on a Mac.
func (b *tab) shortcut(key string, modifiers kb.Modifier) {
	b.t.Helper()
	if valueIn[bool](b, `navigator.userAgent.includes("Mac")`) {
		b.strike(key, modifiers|kb.ModifierMeta)
		return
	}
	b.strike(key, modifiers|kb.ModifierCtrl)
}

func TestPanelsFollowTheAddress(t *testing.T) {
	s := newScene(t)
	b := s.danaInRoom()
	const conversationShows = `document.querySelector("#composer").checkVisibility({visibilityProperty: true})`
	b.fill("#composer-text", "a draft")
	b.click(`[data-panel-toggle="notes"]`)
	b.awaitShown("#panel-notes")
	b.awaitHidden("#details")
	b.await(conversationShows, true)
	b.await("document.activeElement.id", "tab-notes")

	b.strike("ArrowLeft", 0)
	b.await("[location.search, document.activeElement.id, document.activeElement.ariaSelected]",
		[]string{"?panel=graph", "tab-graph", "true"})
	b.reload()
	b.awaitShown("#panel-graph")
	b.await("history.back()", nil)
	b.awaitShown("#panel-notes")

	b.click("#widen-panel")
	b.await(conversationShows, false)
	b.strike("Escape", 0)
	b.await("[location.search, document.activeElement.textContent]", []string{"", "Notes"})
	b.await(conversationShows, true)
	b.await(elementAt("#composer-text")+".value", "a draft")

	// On a phone a panel covers the messages, so those that arrive are not read.
	b.resizeWindow(375, 700)
	b.choose(`[href="?panel=tasks"]`)
	b.awaitShown("#panel-tasks")
	b.awaitDrawn()
	b.await(conversationShows, false)
	s.agent.Say(s.room, "scout", "hello")
	b.await(`document.title.startsWith("(1)")`, true)
	b.click("#close-panel")
	b.await(`document.title.startsWith("(1)")`, false)
}

func TestAllChatsFollowsEveryRoom(t *testing.T) {
	s := newScene(t)
	other := s.owner.CreateRoom("Café")
	s.agent.Post(s.room.Agent+"/messages",
		map[string]any{"sender": "scout", "content": "the build is red", "priority": "urgent"}).Message()
	b := s.signIn(danasEmail)
	b.click(`#sidebar [href="/chats"]`)
	b.awaitTexts("#chats .message-body", "the build is red")

	said := s.agent.Say(other, "baker", "<b>bread</b> is ready")
	b.awaitTexts("#chats .message-body", "<b>bread</b> is ready", "the build is red")
	b.click(`#chats-sort [value="priority"]`)
	b.awaitTexts("#chats .chat-room", "Launch", "Café")
	b.fill("#chats-filter", " CAFE baker")
	b.awaitTexts("#chats .chat-room", "Café")

	b.click("#chats .chat-room")
	b.awaitMessages("<b>bread</b> is ready")
	b.await(`document.activeElement.closest(".message")?.dataset.cursor`, fmt.Sprint(said.Cursor))
	b.await("history.back()", nil)
	b.awaitTexts("#chats .chat-room", "Café")
	b.await(elementAt("#chats .chat-room")+`.getAttribute("href")`,
		fmt.Sprintf("/room/%s?message=%d", other.ID, said.Cursor))
	s.owner.Delete(fmt.Sprintf("%s/messages/%d", other.API, said.Cursor)).Is(http.StatusNoContent)
	b.awaitTexts("#chats .chat-room")
}

func TestSwitcherGoesToARoom(t *testing.T) {
	s := newScene(t)
	s.owner.CreateRoom("Old design")
	design := s.owner.CreateRoom("Design")
	s.agent.Say(s.owner.CreateRoom("Redesign"), "scout", "news")
	b := s.danaInRoom()
	b.click("#composer-text")
	b.shortcut("k", 0)
	b.awaitShown("#switcher")
	b.insert("DESIGN ")
	b.awaitTexts(`#switcher li [data-slot="name"]`, "Design", "Redesign", "Old design", "Search for “DESIGN”")
	b.strike("ArrowUp", 0)
	b.awaitTexts(`#switcher [aria-selected="true"] [data-slot="name"]`, "Search for “DESIGN”")
	b.strike("ArrowDown", 0)
	b.pressEnter(0)
	b.await("location.pathname", "/room/"+design.ID)
}

func inPane(index int, expression string) string {
	return fmt.Sprintf("((document) => %s)(frames[%d].document)", expression, index)
}

// Six panes and the sidebar are more than the six connections that a browser has over HTTP/1.1.
func TestPinnedRoomsAreAllLive(t *testing.T) {
	s := newScene(t, "DEFAULT_PLAN=selfhost")
	rooms := []apptest.Room{s.room}
	for n := 1; n < 6; n++ {
		rooms = append(rooms, s.owner.CreateRoom(fmt.Sprint("Room ", n)))
	}
	b := s.danaInRoom()
	b.choose("#pin-room")
	b.awaitShown(".pane")
	b.reload()
	b.awaitShown(".pane")
	for n := 1; n < 6; n++ {
		b.click("#pin-another")
		b.fill("#switcher-text", fmt.Sprint("room ", n))
		b.pressEnter(0)
	}
	b.await("frames.length", 6)
	b.click("#pin-another")
	b.awaitContaining("#toast", "Unpin one first")

	b.await(`Array.from(frames).every((pane) => pane.document.querySelector("#room[data-facts]"))`, true)
	require.Equal(t, "pin-another", valueIn[string](b, "document.activeElement.id"),
		"no pane takes the keyboard by itself")
	b.await("void "+elementAt(".pane")+".scrollIntoView()", nil)
	b.await(inPane(0, `(document.querySelector("#composer-text").focus(), document.activeElement.id)`), "composer-text")
	b.insert("from the first pane")
	b.pressEnter(0)
	b.await(inPane(0, textsAt("#messages .message-body")), []string{"from the first pane"})
	require.Equal(t, []string{"from the first pane"}, s.stored())
	for n, room := range rooms {
		s.agent.Say(room, "scout", fmt.Sprint("for pane ", n))
	}
	for n := range rooms {
		b.await(inPane(n, textsAt("#messages .message-body")+".at(-1)"), fmt.Sprint("for pane ", n))
	}
	b.await(inPane(5, `document.title.startsWith("(1)")`), true)
	require.EqualValues(t, 1, s.owner.Status(rooms[5]).Room.Unread, "a pane that is out of sight is not read")
	lastRoomsCount := fmt.Sprintf(`#sidebar [data-room=%q] .count`, rooms[5].ID)
	b.awaitShown(lastRoomsCount)
	b.await("void "+elementAt(".pane:last-child")+".scrollIntoView()", nil)
	b.awaitHidden(lastRoomsCount)

	b.shortcut("k", 0) // The focus is in a pane.
	b.awaitShown("#switcher")
	b.click("#switcher [data-closes]")
	b.await(inPane(1, elementAt("#unpin-room")+".click()"), nil)
	b.await(`[...document.querySelectorAll(".pane")].map((pane) => pane.title)`,
		[]string{"Launch", "Room 2", "Room 3", "Room 4", "Room 5"})
}

func TestCanInstallTheApp(t *testing.T) {
	s := newScene(t, "APP_NAME=Dana & Co")
	s.browser = fullChromium.start(t)
	// Not in a profile of its own, which would be incognito.
	b := openTab(t, s.browser)
	b.visit(s.proxy.URL + "/guide")
	verdict, err := chromedp.Call(b.ctx, page.GetInstallabilityErrors, struct{}{})
	require.NoError(t, err)
	require.Empty(t, verdict.InstallabilityErrors)
	manifest, err := chromedp.Call(b.ctx, page.GetAppManifest, page.GetAppManifestParams{})
	require.NoError(t, err)
	require.Empty(t, manifest.Errors)
	require.Equal(t, "Dana & Co", manifest.Manifest.Name)

	// The check can fail: a blank page is refused.
	b.visit("about:blank")
	verdict, err = chromedp.Call(b.ctx, page.GetInstallabilityErrors, struct{}{})
	require.NoError(t, err)
	require.NotEmpty(t, verdict.InstallabilityErrors)
}
