package browser_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func postsMessage(r *http.Request) bool {
	return r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/messages")
}

func TestSendsFromAnyPage(t *testing.T) {
	s := newScene(t)
	s.postNumbered(1, 110)
	dana := s.signedIn(danasEmail)
	dana.requestsMayFail.Store(true)
	dana.visit(s.roomURL() + "?message=1")
	dana.awaitShown(`[data-cursor="1"]`)
	createdAt := valueIn[string](dana, `JSON.parse(document.querySelector("#room-start").textContent).room.createdAt`)

	// From far back in the history, a message shows as waiting, with no error beside it.
	s.cutOff(dana, answerBadGateway)
	dana.say("stop")
	dana.awaitContaining("#outbox", "Not sent yet")
	dana.awaitTexts("#toast", "")

	// The first release stored a message without its room's ID.
	dana.await(
		fmt.Sprintf(`localStorage.setItem("parley/" + document.querySelector("#app").dataset.account + "/%s/outbox/old",
		JSON.stringify({key: "old", content: "from the last release", writtenAt: Date.now() - 3600_000}))`, createdAt), nil)
	s.proxy.misbehave(mischief(answerBadGateway).only(postsMessage))
	dana.visit(s.proxy.URL + "/dashboard")
	dana.awaitContaining("#unsent", "2 messages have not been sent yet")
	dana.click("#unsent button")
	dana.awaitTexts("#unsent-list blockquote", "from the last release", "stop")
	dana.click("#unsent-dialog .dialog-close")

	dana.click(".account-button")
	dana.click("#sign-out")
	dana.awaitContaining("#loss-dialog", "erases 2 unsent messages")
	dana.click("#loss-dialog [data-closes]")

	s.owner.Post(s.room.API+"/rotate", nil).Is(http.StatusOK)
	s.proxy.behave()
	dana.awaitHidden("#unsent")
	require.Equal(t, []string{"from the last release", "stop"}, s.stored()[110:])
}

func TestSendsSealedFromAnyPageAndUnlocksOnAPhone(t *testing.T) {
	s := newSealedScene(t)
	dana := s.dana
	dana.requestsMayFail.Store(true)
	s.proxy.misbehave(mischief(answerBadGateway).only(postsMessage))
	dana.say("a secret stop")
	dana.awaitContaining("#outbox", "Not sent yet")
	dana.visit(s.proxy.URL + "/dashboard")
	dana.awaitShown("#unsent")
	s.proxy.behave()
	dana.awaitHidden("#unsent")
	require.NotContains(t, s.owner.Get("/api/rooms/"+s.id+"/messages").Is(http.StatusOK).Body, "secret stop")

	// A link to a note leads to the way in, and then to the note's panel.
	phone := s.signedIn(danasEmail)
	phone.requestsMayFail.Store(true)
	phone.resizeWindow(375, 760)
	phone.visit(s.url() + "?panel=notes#item=plan")
	phone.click(`[data-step="unlock"] button`)
	phone.typePassphrase(passphrase)
	phone.awaitShown("#note-reader")
	phone.awaitMessages("a secret stop")
}
