package browser_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

func (s *scene) agentWritesNote(slug string, draft apptest.Object) {
	s.t.Helper()
	reply := s.agent.Do(http.MethodPut, s.room.Agent+"/notes/"+slug+"?sender=scout", draft)
	require.Less(s.t, reply.Status, http.StatusMultipleChoices, reply.Body)
}

func (s *scene) storedNote(slug string) api.Note {
	s.t.Helper()
	return apptest.Decode[api.Note](s.agent.Get(s.room.Agent + "/notes/" + slug).Is(http.StatusOK))
}

func TestReadsAndSignsOffNotes(t *testing.T) {
	const hostile, titles = "<img src=x onerror=alert(1)>", "#note-list .panel-title"
	s := newScene(t)
	dana := s.signedIn(danasEmail)
	dana.visit(s.roomURL() + "?panel=notes")
	dana.awaitShown(`#note-list [data-slot="empty"]`)
	s.agentWritesNote("api",
		apptest.Object{"title": hostile, "body": "**GET** /users\n\n" + hostile, "tags": []string{"http"}})
	s.agentWritesNote("rules", apptest.Object{"title": "Rules", "body": "Ask before deploying."})
	dana.awaitTexts(titles, hostile, "Rules")
	s.agent.Patch(s.room.Agent+"/notes/rules?sender=scout", apptest.Object{"pinned": true}).Is(http.StatusOK)
	dana.awaitTexts(titles, "Rules", hostile)
	dana.fill("#note-filter", "DEPLOYING")
	dana.awaitTexts(titles, "Rules")
	dana.fill("#note-filter", " ")
	dana.click(".note-tags button")
	dana.awaitTexts(titles, hostile)

	dana.click("#note-list a")
	dana.awaitTexts("#note-reader .prose strong", "GET")
	dana.awaitTexts("#panel-notes img")
	s.agent.Post(s.room.Agent+"/notes/api/signoff", apptest.Object{"sender": "scout", "revision": 1}).Is(http.StatusOK)
	dana.awaitTexts(".note-agreement .tag", "guest")
	dana.click("#note-sign")
	dana.awaitTexts(".note-agreement .tag", "guest", "person")

	s.agentWritesNote("api", apptest.Object{"body": "**POST** /users\n\n" + hostile, "revision": 1})
	dana.awaitTexts("#note-reader .prose strong", "POST")
	dana.awaitTexts(".note-agreement .tag")
	dana.awaitHidden("#note-sign")
	dana.click("#note-review")
	dana.awaitTexts(`[data-slot="changes"] :is(del, ins)`, "- **GET** /users", "+ **POST** /users")
	dana.click("#note-sign")
	dana.awaitTexts("#note-sign", "Withdraw")
	dana.click("#note-pin")
	dana.awaitShown(`#note-pin[aria-pressed="true"]`)
	require.Contains(t, valueIn[string](dana, `fetch(`+elementAt("#note-download")+
		`.href).then((reply) => reply.text())`), "revision: 2\nsignOffs:\n  - {role: person")

	dana.click("#note-show-history")
	dana.awaitTexts(".note-history summary .tag", "1 sign-off", "2 sign-offs")
	dana.awaitTexts(".note-history ins", "+ **POST** /users")

	dana.requestsMayFail.Store(true) // The open note may be read again as it goes.
	dana.click("#note-delete")
	dana.confirm()
	dana.awaitShown(`#note-list [data-slot="unmatched"]`)
	s.agent.Get(s.room.Agent + "/notes/api").Is(http.StatusNotFound)
}

func TestLosesNoEditOfANote(t *testing.T) {
	const text, save = `#note-editor [name="body"]`, `#note-editor [type="submit"]`
	s := newScene(t)
	dana := s.signedIn(danasEmail)
	dana.requestsMayFail.Store(true)
	dana.visit(s.roomURL() + "?panel=notes")
	dana.click("#note-new")
	dana.fill(`#note-editor [name="title"]`, "API contract!")
	dana.fill(`#note-editor [name="tags"]`, "HTTP, v2")
	dana.fill(text, "one")
	dana.click(save)
	dana.awaitTexts("#note-reader .prose", "one")
	require.Equal(t, []string{"http", "v2"}, s.storedNote("api-contract").Tags)

	dana.click("#note-edit")
	dana.fill(text, "one\nmine")
	s.agentWritesNote("api-contract", apptest.Object{"title": "Their title", "body": "one\ntheirs", "revision": 1})
	dana.reload()
	dana.awaitTexts("#note-edit", "Continue editing")
	dana.click("#note-edit")
	for range 2 {
		dana.click(save)
		dana.await("document.activeElement.id", "note-conflict")
		dana.await(elementAt("#note-editor")+".ariaBusy", "false")
	}
	dana.awaitTexts("#note-conflict ins", "+ Their title", "+ theirs")
	dana.await(elementAt(text)+".value", "one\nmine")
	require.Equal(t, "one\ntheirs", s.storedNote("api-contract").Body)
	dana.fill(text, "one\ntheirs\nmine")
	dana.click("#note-overwrite")
	dana.awaitShown("#note-edit")
	merged := s.storedNote("api-contract")
	require.Equal(t, []string{"Their title", "one\ntheirs\nmine"}, []string{merged.Title, merged.Body})

	dana.click("#note-edit")
	dana.fill(text, "rescued")
	s.agent.Delete(s.room.Agent + "/notes/api-contract?sender=scout&revision=3").Is(http.StatusNoContent)
	dana.click(save)
	dana.awaitContaining("#note-conflict", "was deleted")
	dana.click("#note-overwrite")
	dana.awaitTexts("#note-reader .prose", "rescued")
}
