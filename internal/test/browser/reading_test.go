package browser_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

func inWindow(selector string) string {
	return fmt.Sprintf("((top) => top > 0 && top < innerHeight)(%s.getBoundingClientRect().top)", elementAt(selector))
}

func TestFindsTheFirstUnreadAndAFoldedHit(t *testing.T) {
	s := newScene(t)
	s.postNumbered(1, 10)
	require.Less(t, s.owner.Post(s.room.API+"/read", apptest.Object{"cursor": 5}).Status, http.StatusMultipleChoices)
	s.postNumbered(11, 70)
	long := "**As typed**\n\n" + strings.Repeat("A line.\n\n", 95) + "The needle.\n"
	s.agent.Say(s.room, "scout", long)
	dana := s.danaInRoom()
	dana.awaitShown("#backlog")
	dana.awaitTexts("[data-first-unread]")

	dana.click(`[data-cursor="71"] [data-action="source"]`)
	dana.await(elementAt("#message-source")+".textContent", long)
	dana.click("#source-dialog .dialog-close")
	require.EqualValues(t, 66, s.owner.Status(s.room).Room.Unread)

	dana.click("#first-unread")
	dana.awaitTexts("[data-first-unread] .message-body", "message 6")
	dana.await(inWindow("[data-first-unread]"), true)
	dana.awaitHidden("#backlog")
	dana.click("#jump")
	apptest.Eventually(t, func(t *assert.CollectT) { assert.Zero(t, s.owner.Status(s.room).Room.Unread) })

	dana.visit(s.proxy.URL + "/search?q=needle")
	dana.click("#search-results a")
	dana.awaitTexts("#messages mark", "needle")
	dana.awaitHidden("[data-folded]")
	dana.await(inWindow("#messages mark"), true)

	// What a muted member writes is not counted.
	dana.visit("about:blank")
	s.owner.Patch(s.room.API+"/members/scout", apptest.Object{"muted": true}).Is(http.StatusOK)
	s.postNumbered(72, 74)
	s.agent.Say(s.room, "ada", "counted")
	require.EqualValues(t, 1, s.owner.Status(s.room).Room.Unread)
}

func TestThePageFollowsChanges(t *testing.T) {
	s := newScene(t)
	s.postNumbered(1, 1)
	marco := s.server.Person("marco@example.com")
	marco.Post("/api/rooms/join", apptest.Object{"roomId": s.room.ID}).Is(http.StatusOK)
	marco.Write(s.room, "under my old name")
	marco.Patch("/api/account", apptest.Object{"name": "Marco Polo"}).Is(http.StatusOK)
	b := s.signedIn("marco@example.com")
	b.requestsMayFail.Store(true)
	b.visit(s.roomURL())
	b.awaitShown(`[data-cursor="2"] [data-action="delete"]`)

	b.click(`[data-cursor="1"] [data-action="reply"]`)
	b.awaitContaining("#answering-quote", "message 1")
	s.owner.Delete(s.room.API + "/messages/1").Is(http.StatusNoContent)
	b.awaitContaining("#answering-quote", "is gone")
	b.click("#cancel-reply")

	b.await(`((picker, files) => {
		for (const name of ["a.txt", "b.txt"]) files.items.add(new File([], name));
		picker.files = files.files;
		picker.dispatchEvent(new Event("change"));
		return document.querySelector("#toast").textContent.match(/[ab]\.txt/g);
	})(document.querySelector("#file-picker"), new DataTransfer())`, []string{"a.txt", "b.txt"})

	b.click(`.topbar > [data-opens="share-dialog"]`)
	b.await(elementAt("#share-url")+".value", s.roomURL())
	s.owner.Post(s.room.API+"/rotate", nil).Is(http.StatusOK)
	b.await(fmt.Sprintf("location.href !== %q && %s.value === location.href", s.roomURL(), elementAt("#share-url")), true)
	b.click("#share-dialog .dialog-close")

	// On a phone, Enter adds a line.
	b.resizeWindow(375, 760, chromedp.EmulateTouch, chromedp.EmulateMobile)
	b.await(`matchMedia("(pointer: coarse)").matches`, true)
	b.say("one")
	b.insert("two")
	b.await(elementAt("#composer-text")+".value", "one\ntwo")
}

func TestThreePanesFitAndRecover(t *testing.T) {
	s := newScene(t)
	rooms := []apptest.Room{s.room, s.owner.CreateRoom("Second"), s.owner.CreateRoom("Third")}
	dana := s.signedIn(danasEmail)
	dana.requestsMayFail.Store(true)
	s.proxy.misbehave(mischief(answerBadGateway).only(func(r *http.Request) bool { return r.URL.Query().Has("pane") }))
	dana.visit(s.proxy.URL + "/pinned")
	dana.awaitShown("#no-panes")
	for range rooms {
		dana.click("[data-pins]:not([hidden], [hidden] *)")
		dana.click("#switcher-choices li")
	}
	const panes = `[...document.querySelectorAll(".pane")].map((pane) => pane.contentDocument`
	dana.await(panes+`.body.textContent.trim())`, []string{"Bad Gateway", "Bad Gateway", "Bad Gateway"})
	s.proxy.behave()
	dana.await(panes+`.querySelector("#composer").checkVisibility())`, []bool{true, true, true})
	dana.await("((panes) => [innerWidth, panes.scrollWidth - panes.clientWidth])("+elementAt("#panes")+")", []int{1280, 0})
}
