package browser_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

// recordCopies stands in for the clipboard, which all tests on a machine would share.
func (b *tab) recordCopies() {
	b.t.Helper()
	b.await("!!(navigator.clipboard.writeText = async (text) => { window.copied = text; })", true)
}

func TestTwoPeopleAndAnAgentTalk(t *testing.T) {
	s := newScene(t)
	dana := s.signIn(danasEmail)
	dana.click("#new-room")
	dana.fill(`dialog[open] [name="name"]`, "Checkout")
	dana.fill(`dialog[open] [name="purpose"]`, "Make retries safe")
	dana.pressEnter(0)
	dana.awaitShown("#room-empty")
	dana.awaitTexts(".room-title [data-room-text]", "Checkout", "Make retries safe")
	room := apptest.RoomAt(strings.TrimPrefix(valueIn[string](dana, "location.pathname"), "/room/"))

	dana.recordCopies()
	dana.click("#invite")
	dana.awaitContaining("#invite-text", room.Agent)
	dana.click("#copy-invite")
	prompts := apptest.Decode[map[string]string](s.owner.Get(room.API + "/prompts").Is(http.StatusOK))
	dana.await("window.copied", strings.TrimSuffix(prompts["default"], "\n"))
	dana.do(chromedp.KeyEvent(kb.Escape))
	dana.await("document.activeElement.id", "invite")

	dana.click(`.topbar > [data-opens="share-dialog"]`)
	link := valueIn[string](dana, elementAt("#share-url")+".value")
	dana.click("dialog[open] .dialog-close")
	marco := s.signedIn("marco@example.com")
	marco.visit(link)
	marco.awaitTexts("main h2", "Checkout")
	marco.click("#join")

	marco.say("Hello, **all**")
	dana.awaitTexts("#messages strong", "all")
	s.agent.Say(room, "backend", "```go\nfunc main() {}\n```")
	dana.awaitTexts("#messages .chroma .kd", "func")
	dana.say("Ship it")
	for _, b := range []*tab{dana, marco} {
		b.awaitTexts("#messages .message-header > :not(time)", "marco", "member", "backend", "guest", "dana", "owner")
		b.awaitTexts("#online-members bdi", "dana", "marco", "backend")
		b.awaitTexts("#outbox li")
	}
	marco.awaitContaining("#announcer", "dana, owner: Ship it")
	dana.click("#messages .copy-button")
	dana.await("window.copied", "func main() {}")

	// Marco may delete only what he wrote.
	marco.await(`[...document.querySelectorAll('#messages [data-action="delete"]')].map((e) => !e.hidden)`,
		[]bool{true, false, false})
	marco.click(`[data-cursor="1"] [data-action="delete"]`)
	marco.confirm()
	dana.awaitTexts("#messages .message-sender", "backend", "dana")

	s.agent.Say(s.room, "scout", "news from the other room")
	dana.await(`document.dispatchEvent(new Event("visibilitychange"))`, true)
	dana.awaitTexts("#sidebar-rooms .count:not([hidden])", "1 unread")
}

func TestComposer(t *testing.T) {
	s := newScene(t)
	dana := s.danaInRoom()
	draft := elementAt("#composer-text") + ".value"

	dana.fill("#composer-text", "one")
	dana.pressEnter(kb.ModifierShift)
	dana.insert("two")
	dana.reload()
	dana.await(draft, "one\ntwo")
	dana.click(".send-button")
	dana.await(draft, "")

	// The Enter that ends a composition belongs to the input method.
	_, err := chromedp.Call(dana.ctx, input.ImeSetComposition,
		input.ImeSetCompositionParams{Text: "にほん", SelectionStart: 3, SelectionEnd: 3})
	require.NoError(t, err)
	_, err = chromedp.Call(dana.ctx, input.DispatchKeyEvent,
		input.DispatchKeyEventParams{Type: "rawKeyDown", Key: "Enter", WindowsVirtualKeyCode: 13})
	require.NoError(t, err)
	dana.await(draft, "にほん")
	dana.insert("日本")
	dana.pressEnter(0)
	dana.awaitTexts("#outbox li")
	require.Equal(t, []string{"one\ntwo", "日本"}, s.stored())

	// A refused message says why, and its text is not lost.
	dana.requestsMayFail.Store(true)
	tooLong := strings.Repeat("long ", 14_000)
	dana.say(tooLong)
	dana.awaitContaining("#outbox .delivery", "Not sent.")
	dana.click(`#outbox [data-action="edit"]`)
	dana.await(draft+".length", len(tooLong))
	dana.awaitTexts("#outbox li")
}

func TestShowsHostileTextAsText(t *testing.T) {
	const image, link = `<img src=x onerror=alert(1)>`, `[x](javascript:alert(1))`
	const hostile = `</script>"'` + image + link
	s := newScene(t)
	s.owner.Patch(s.room.API, apptest.Object{"name": hostile, "purpose": hostile, "context": hostile}).Is(http.StatusOK)
	post := func() {
		s.agent.Say(s.room, image, "Result<Vec<T>> and <div> "+image)
		s.agent.Say(s.room, image, link+" ![chart](https://images.invalid/chart.png)")
	}
	requireInert := func(b *tab) {
		t.Helper()
		b.await(`document.querySelectorAll('img:not([src^="/static/"]), [onerror], [href^="javascript" i]').length`, 0)
	}

	// Once as the server renders it, and once as the script does.
	post()
	dana := s.danaInRoom()
	post()
	dana.awaitTexts("#messages .message-sender", image, image, image, image)
	dana.awaitTexts("#messages li:nth-child(odd) .message-body", "Result<Vec<T>> and <div> "+image,
		"Result<Vec<T>> and <div> "+image)
	dana.await(`document.querySelectorAll('#messages a[href="https://images.invalid/chart.png"]').length`, 2)
	dana.awaitTexts(".room-title [data-room-text], .details-text[data-room-text], #sidebar-rooms bdi", hostile,
		hostile, hostile,
		hostile, hostile)
	dana.awaitTexts("#online-members bdi", "dana", image)
	requireInert(dana)

	dana.visit(s.proxy.URL + "/dashboard")
	dana.awaitTexts("#active-rooms :is(a, bdi)", hostile, hostile)
	requireInert(dana)

	stranger := s.signedIn("marco@example.com")
	stranger.visit(s.roomURL())
	stranger.awaitTexts("main h2", hostile)
	requireInert(stranger)
}
