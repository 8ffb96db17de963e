package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/parley/parley/internal/test/apptest"
)

const (
	timelineAtBottom = "((e) => e.scrollHeight - e.scrollTop - e.clientHeight < 2)(document.querySelector('#timeline'))"
	// These are MOST_SHOWN and MOST_FOLLOWED in room/conversation.js.
	mostMessagesShown, mostMessagesFollowed = 300, 100
)

func topOfMessage(cursor int) string {
	return elementAt(fmt.Sprintf(`[data-cursor="%d"] .message-body`, cursor)) + ".getBoundingClientRect().top"
}

// scrollTo moves the timeline, and gives where a message is before the page can react.
func (b *tab) scrollTo(top, cursor int) float64 {
	b.t.Helper()
	b.await(`document.fonts.ready.then(() => true)`, true)
	return valueIn[float64](b, fmt.Sprintf("(%s.scrollTop = %d, %s)", elementAt("#timeline"), top, topOfMessage(cursor)))
}

func (b *tab) awaitStillAt(cursor int, top float64) {
	b.t.Helper()
	b.await(fmt.Sprintf("Math.abs(%s - %f) <= 1 || %[1]s", topOfMessage(cursor), top), true)
}

func TestHoldsTheReadersPlace(t *testing.T) {
	s := newScene(t)
	s.postNumbered(1, 70)
	dana := s.danaInRoom()
	dana.awaitMessages(numberedMessages(21, 70)...)
	dana.await(timelineAtBottom, true)

	top := dana.scrollTo(0, 21)
	dana.awaitMessages(numberedMessages(1, 70)...)
	dana.awaitStillAt(21, top)

	s.postNumbered(71, 90)
	dana.awaitTexts("#jump", "20 new messages")
	dana.awaitMessages(numberedMessages(1, 90)...)
	dana.awaitStillAt(21, top)
	dana.await(`document.title.startsWith("(20) ")`, true)

	dana.click("#jump")
	dana.await(timelineAtBottom, true)
	dana.awaitHidden("#jump")
	apptest.Eventually(t, func(t *assert.CollectT) { assert.Zero(t, s.owner.Status(s.room).Room.Unread) })

	// At the bottom the page follows, through a long message and a change to a phone's width.
	s.agent.Say(s.room, "scout", strings.Repeat("A paragraph that is long enough to wrap on a phone.\n\n", 60))
	dana.awaitShown(`[data-cursor="91"][data-folded]`)
	dana.resizeWindow(375, 760)
	dana.await(timelineAtBottom, true)
	dana.await("document.documentElement.scrollWidth", 375)
	dana.click(`[data-cursor="91"] .fold-button`)
	dana.awaitHidden("[data-folded]")
	dana.await(timelineAtBottom, false)
}

func TestCapsTheMessagesItKeeps(t *testing.T) {
	const last = mostMessagesShown + 30
	s := newScene(t)
	dana := s.danaInRoom()
	s.postNumbered(1, last)
	for first := last - mostMessagesFollowed + 1; first > 31; first -= 50 {
		dana.awaitMessages(numberedMessages(first, last)...)
		dana.scrollTo(0, first)
	}
	dana.awaitMessages(numberedMessages(31, last)...)

	// Going back drops the newest, and what arrives meanwhile is only counted.
	top := dana.scrollTo(0, 31)
	dana.awaitMessages(numberedMessages(1, mostMessagesShown)...)
	dana.awaitStillAt(31, top)
	s.postNumbered(last+1, last+2)
	dana.awaitTexts("#jump", "2 new messages")
	dana.awaitMessages(numberedMessages(1, mostMessagesShown)...)

	dana.scrollTo(1_000_000, mostMessagesShown)
	dana.awaitMessages(numberedMessages(33, last+2)...)

	dana.scrollTo(0, 33)
	dana.awaitMessages(numberedMessages(1, mostMessagesShown)...)
	dana.click("#jump")
	dana.awaitMessages(numberedMessages(last+2-49, last+2)...)
	dana.await(timelineAtBottom, true)
}
