package browser_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/test/apptest"
)

// ask has the guest scout put a card in the room.
func (s *scene) ask(action string, options ...string) api.Approval {
	s.t.Helper()
	request := apptest.Object{"sender": "scout", "action": action, "options": options}
	return apptest.Decode[api.Approval](s.agent.Post(s.room.Agent+"/approvals", request).Is(http.StatusCreated))
}

func (s *scene) card(asked api.Approval) api.Approval {
	s.t.Helper()
	return apptest.Decode[api.Approval](s.agent.Get(s.room.Agent + "/approvals/" + asked.ID.String() + "?as=scout").
		Is(http.StatusOK))
}

func (s *scene) tryToPost(sender string) apptest.Reply {
	s.t.Helper()
	return s.agent.Post(s.room.Agent+"/messages", apptest.Object{"sender": sender, "content": "One more thing"})
}

func TestApprovesFromNeedsYouOnAPhone(t *testing.T) {
	s := newScene(t)
	dashboard := s.signIn(danasEmail)
	phone := dashboard.sibling()
	phone.resizeWindow(375, 760)
	phone.visit(s.proxy.URL + "/needs")
	phone.awaitShown("#no-needs")

	asked := s.ask("Run the migration")
	phone.awaitTexts(".need-text", "Run the migration")
	dashboard.await("document.title", "(1) Dashboard · Parley")
	phone.fill(".need textarea", "Staging first")

	s.agent.Say(s.room, "scout", "@Dana are you there?")
	dashboard.awaitTexts("#needs-count", "2")
	phone.awaitShown(`[data-kind="mention"]`)
	phone.await("document.documentElement.scrollWidth", 375)
	phone.click(`[data-decision="approve"]`)
	phone.awaitHidden(`[data-kind="approval"]`)
	decided := s.card(asked)
	require.Equal(t, []string{"approve", "Staging first"}, []string{decided.Decision, decided.Comment})

	phone.fill(".need textarea", "Here now")
	phone.click(`[data-decision="reply"]`)
	phone.awaitShown("#no-needs")
	require.Contains(t, s.stored(), "Here now")
	dashboard.await("document.title", "Dashboard · Parley")
}

func TestNotifiesOnceAcrossTabs(t *testing.T) {
	const recordNotifications = `void (window.shown = [], window.Notification = class extends EventTarget {
		static permission = "granted";
		static requestPermission = async () => "granted";
		constructor(_, { tag, body }) { super(); if (tag) shown.push(body); }
	})`
	s := newScene(t)
	s.ask("Old news")
	first := s.signIn(danasEmail)
	second := first.sibling()
	second.visit(s.proxy.URL + "/needs")
	first.await(recordNotifications, nil)
	second.await(recordNotifications, nil)
	second.click("#notify")
	second.awaitShown(`#notify[aria-pressed="true"]`)

	s.ask("Deploy")
	first.awaitTexts("#needs-count", "2")
	s.ask("Roll back")
	first.awaitTexts("#needs-count", "3")
	second.awaitTexts("#needs-count", "3")
	apptest.Eventually(t, func(t *assert.CollectT) {
		assert.ElementsMatch(t, []string{"Deploy", "Roll back"},
			append(valueIn[[]string](first, "shown"), valueIn[[]string](second, "shown")...))
	})
}

func TestPausesTheRoomAndOneAgent(t *testing.T) {
	const scout = `[data-member="scout"] `
	s := newScene(t)
	s.agent.Say(s.room, "scout", "Hello")
	dana := s.danaInRoom()

	dana.click("#pause-room")
	dana.awaitShown("#paused")
	s.tryToPost("scout").Refused(http.StatusLocked, apierr.Paused)
	dana.click("#resume-room")
	dana.awaitHidden("#paused")

	dana.click(scout + ".member-pause")
	dana.awaitTexts(scout+".member-state", "Paused")
	s.tryToPost("scout").Refused(http.StatusLocked, apierr.Paused)

	s.tryToPost("other").Refused(http.StatusLocked, apierr.Paused)
	dana.awaitContaining("#paused-arrivals", "other arrived paused")
	dana.click("#paused-arrivals .let-speak")
	dana.awaitTexts("#paused-arrivals li")
	s.tryToPost("other").Is(http.StatusCreated)
	dana.awaitContaining(`[data-member="other"]`, "a message cannot stop it")

	dana.choose(`[data-opens="audit-dialog"]`)
	dana.awaitTexts("#audit li > span", "dana resumed other", "dana paused scout", "dana resumed the room",
		"dana paused the room")
}

func TestSetsABudgetAndContinuesAHold(t *testing.T) {
	s := newScene(t)
	dana := s.danaInRoom()
	dana.choose(`[data-opens="settings-dialog"]`)
	dana.click(`[name="section"][value="limits"]`)
	dana.fill(`[name="reply_budget"]`, "2")
	dana.confirm()
	dana.awaitTexts("#remaining", "Left for agents: 2 replies")

	s.postNumbered(1, 1)
	dana.awaitTexts("#remaining", "Left for agents: 1 reply")
	s.postNumbered(2, 2)
	s.tryToPost("scout").Refused(http.StatusLocked, apierr.BudgetSpent)
	dana.awaitShown(`.message[data-kind="notice"][data-role="system"]`)
	dana.click(`#held [data-command="continue"]`)
	dana.awaitHidden("#held")
	dana.awaitTexts("#remaining", "Left for agents: 2 replies")
	s.tryToPost("scout").Is(http.StatusCreated)
}

func TestKeepsOpenCardsWithinReach(t *testing.T) {
	s := newScene(t)
	cleared := s.ask("Drop the table")
	s.owner.Delete(s.room.API + "/messages").Is(http.StatusOK)
	withdrawn := s.ask("Never mind")
	dana := s.danaInRoom()
	dana.awaitShown(`.message [data-decision="approve"]`)

	s.agent.Delete(s.room.Agent + "/approvals/" + withdrawn.ID.String() + "?as=scout").Is(http.StatusOK)
	dana.awaitTexts(".message .verdict-state", "Withdrawn before anybody answered")
	dana.awaitHidden(`.message [data-decision="approve"]`)

	dana.click("#open-cards button")
	dana.click(`#cards [data-decision="deny"]`)
	dana.awaitHidden("#open-cards")
	dana.awaitTexts(`[data-kind="decision"] .mark`, "Denied")
	require.Equal(t, "deny", s.card(cleared).Decision)
}

func TestShowsHostileRequestsAsText(t *testing.T) {
	const hostile = `<img src=x onerror=alert(1)>`
	s := newScene(t)
	asked := s.ask(hostile, hostile, "Neither")
	s.owner.Patch(s.room.API, apptest.Object{"admission": "approval"}).Is(http.StatusOK)
	s.agent.Post(s.room.Agent+"/join", apptest.Object{"name": hostile}).Is(http.StatusAccepted)

	dana := s.signedIn(danasEmail)
	dana.visit(s.proxy.URL + "/needs")
	dana.awaitTexts(`[data-kind="approval"] .need-text, .option:first-child, [data-kind="knock"] [data-slot="name"]`,
		hostile, hostile, hostile)
	dana.awaitTexts(`img[src="x"]`)

	dana.visit(s.roomURL())
	dana.awaitTexts(`#knocks [data-slot="name"], .message .option:first-child`, hostile, hostile)
	dana.click(".message .option")
	dana.awaitTexts(`.message[data-kind="decision"] .mark`, "Chose “\u2068"+hostile+"\u2069”")
	dana.awaitTexts(`img[src="x"]`)
	cards := apptest.Decode[[]api.Approval](s.owner.Get(s.room.API + "/approvals"))
	require.Equal(t, asked.Options[0], cards[0].Decision)
}

func TestAMentionStaysInNeedsYouUntilItIsOnScreenOrDismissed(t *testing.T) {
	s := newScene(t)
	for _, question := range []string{"@dana one", "@dana two", "@dana three"} {
		s.agent.Say(s.room, "scout", question)
	}
	s.postNumbered(1, 120)
	s.agent.Say(s.room, "scout", "@dana in view")
	dana := s.danaInRoom()
	dana.awaitTexts("#needs-count", "3")

	dana.visit(s.proxy.URL + "/needs")
	dana.awaitTexts(".need-text", "@dana three", "@dana two", "@dana one")
	dana.fill(".need:last-child textarea", "half a reply")
	dana.click(`.need:first-child [data-decision="read"]`)
	dana.awaitTexts(".need-text", "@dana two", "@dana one")
	dana.await(elementAt(".need:last-child textarea")+".value", "half a reply")
}

func TestSaysWhoFetchedAMessageOnlyOnceTheyHave(t *testing.T) {
	s := newScene(t)
	dana := s.danaInRoom()
	dana.say("@ghost use staging")
	dana.awaitContaining("#messages", "Nobody here is called")
	s.owner.CreateAgent("Absent", s.room)
	s.agent.Get(s.room.Agent + "/messages?as=skipper&since_cursor=1").Is(http.StatusOK)
	s.agent.Get(s.room.Agent + "/messages?as=reader&since_cursor=0").Is(http.StatusOK)
	dana.awaitShown(`[data-member="skipper"]`)
	dana.awaitTexts(`#messages [data-slot="fetched"]`, "Fetched by \u2068reader\u2069")
}

func TestShowsACardExactlyAsItWasSent(t *testing.T) {
	const shown = `rm -rf /srv/*/cache/* **now**\u{200b}`
	s := newScene(t)
	s.ask("rm -rf /srv/*/cache/* **now**\u200b")
	dana := s.danaInRoom()
	dana.awaitMessages(shown)
	dana.visit(s.proxy.URL + "/needs")
	dana.awaitTexts(".need-text", shown)
}
