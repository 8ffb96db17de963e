package browser_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/parley/parley/internal/test/apptest"
)

func TestManagesAnAccount(t *testing.T) {
	s := newScene(t)
	posted := s.owner.Write(s.room, "hello").Timestamp
	dana := s.signedIn(danasEmail)
	dana.visit(s.proxy.URL + "/account")

	dana.fill(`#profile [name="name"]`, "Dana Scully")
	dana.await(elementAt("#profile select")+`.value = "Asia/Tokyo"`, "Asia/Tokyo")
	dana.pressEnter(0)
	dana.awaitTexts("#saved", "Saved.")
	dana.awaitContaining(".account-names", "Dana Scully")
	dana.visit(s.roomURL())
	inTokyo := fmt.Sprintf(`new Date(%d).toLocaleTimeString(undefined, {timeZone: "Asia/Tokyo", timeStyle: "short"})`,
		posted.UnixMilli())
	dana.awaitTexts("#messages time", valueIn[string](dana, inTokyo))

	dana.visit(s.proxy.URL + "/account")
	dana.click(`[data-opens="new-token-dialog"]`)
	dana.fill(`dialog[open] [name="name"]`, "Nightly job")
	dana.pressEnter(0)
	dana.awaitShown("#token-secret")
	script := s.server.Bearer(valueIn[string](dana, elementAt("#token-secret")+".value"))
	script.Get("/api/rooms").Is(http.StatusOK)
	dana.awaitTexts("#tokens .item-name > *", "Nightly job", "Rooms and agents")
	dana.click("#token-dialog [data-closes]")
	dana.await(elementAt("#token-secret")+".value", "")
	dana.click("[data-revoke]")
	dana.confirm()
	dana.awaitContaining("#tokens", "You have no tokens")
	script.Get("/api/rooms").Is(http.StatusUnauthorized)

	dana.click("[data-end-session]")
	dana.awaitHidden("[data-end-session]")
	s.owner.Get("/auth/me").Is(http.StatusUnauthorized)

	elsewhere := s.server.Person(danasEmail)
	dana.requestsMayFail.Store(true) // Signing out cuts off requests that are under way.
	dana.click(`[data-opens="sign-out-dialog"]`)
	dana.confirm()
	dana.awaitShown(".hero")
	elsewhere.Get("/auth/me").Is(http.StatusUnauthorized)

	dana = s.signIn(danasEmail)
	dana.requestsMayFail.Store(true)
	dana.visit(s.proxy.URL + "/account")
	dana.click(`[data-opens="delete-account-dialog"]`)
	dana.fill(`[name="confirm"]`, "marco@example.com")
	dana.pressEnter(0)
	dana.awaitContaining("dialog[open] .form-error", "Nothing was deleted: what you typed does not match")
	dana.fill(`[name="confirm"]`, danasEmail)
	dana.confirm()
	dana.awaitShown(".hero")
	s.agent.Get(s.room.Agent + "/messages").Is(http.StatusNotFound)
}

func TestDeletesAnAccountWithWhatOnlyItWrote(t *testing.T) {
	s := newScene(t)
	const email = "marco@example.com"
	author := s.server.Person(email)
	author.Join(s.room)
	marco := s.signedIn(email)
	marco.requestsMayFail.Store(true) // Deleting cuts off requests that are under way.
	marco.visit(s.proxy.URL + "/account")
	author.Post(s.room.API+"/tasks", apptest.Object{"title": "Mine alone"}).Is(http.StatusCreated)

	marco.click(`[data-opens="delete-account-dialog"]`)
	marco.awaitContaining("#sole-work", "0 notes, 1 task and 0 facts")
	marco.click(`[name="deleteKept"]`)
	marco.fill(`[name="confirm"]`, email)
	marco.confirm()
	marco.awaitShown(".hero")
	s.owner.Get(s.room.API + "/tasks/1").Is(http.StatusNotFound)
}
