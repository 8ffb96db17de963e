package browser_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

const passphrase = "correct horse battery"

// sealedScene has a sealed room that Dana has made on the page.
type sealedScene struct {
	*scene
	dana *tab
	id   string

	mu   sync.Mutex
	sent strings.Builder
}

func newSealedScene(t testing.TB) *sealedScene {
	t.Helper()
	s := &sealedScene{scene: newScene(t)}
	s.proxy.misbehave(s.listen)
	s.dana = s.person(danasEmail)
	s.dana.visit(s.proxy.URL + "/dashboard")
	s.dana.click(`#sidebar [data-opens="new-room-dialog"]`)
	s.dana.fill(`#new-room-dialog [name="name"]`, "Vault")
	s.dana.fill(`#new-room-dialog [name="purpose"]`, "Secret purpose")
	s.dana.click(`#new-room-dialog [name="sealed"]`)
	s.dana.click(`#new-room-dialog [type="submit"]`)
	s.dana.setPassphrase(passphrase)
	s.dana.awaitShown("#composer")
	s.id = strings.TrimPrefix(valueIn[string](s.dana, "location.pathname"), "/room/")
	return s
}

// listen keeps all that browsers send.
func (s *sealedScene) listen(w http.ResponseWriter, r *http.Request, server http.Handler) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	s.mu.Lock()
	fmt.Fprintln(&s.sent, r.URL, r.Header, string(body))
	s.mu.Unlock()
	server.ServeHTTP(w, r)
}

func (s *sealedScene) requireUnsent(secrets ...string) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	require.Contains(s.t, s.sent.String(), "sealed1.")
	for _, secret := range append(secrets, "parley_tk_", passphrase) {
		require.NotContains(s.t, s.sent.String(), secret)
	}
}

// person is signedIn for one who is asked whether they have a passphrase, to which the answer may be 404.
func (s *sealedScene) person(email string) *tab {
	b := s.signedIn(email)
	b.requestsMayFail.Store(true)
	return b
}

func (s *sealedScene) url() string { return s.proxy.URL + "/room/" + s.id }

func (s *sealedScene) link() string {
	s.t.Helper()
	s.dana.click(`.topbar > [data-opens="share-dialog"]`)
	s.dana.await(elementAt("#share-url")+`.value.includes("#parley_tk_")`, true)
	link := valueIn[string](s.dana, elementAt("#share-url")+".value")
	s.dana.click("#share-dialog .dialog-close")
	return link
}

func (b *tab) setPassphrase(text string) {
	b.t.Helper()
	b.fill(`#passphrase-dialog [name="passphrase"]`, text)
	b.fill(`#passphrase-dialog [name="again"]`, text)
	b.click(`#passphrase-dialog [type="submit"]`)
}

func (b *tab) typePassphrase(text string) {
	b.t.Helper()
	b.fill(`#passphrase-dialog [name="old"]`, text)
	b.click(`#passphrase-dialog [type="submit"]`)
}

// apiCall is an expression that calls the API as a page does.
func apiCall(method, path, body string) string {
	return fmt.Sprintf("%s(%q, %q, {body: %s})", pageExport("lib/api.js", "api"), method, path, body)
}

func TestSealedRoomByTicketUntilRemoval(t *testing.T) {
	s := newSealedScene(t)
	dana := s.dana
	dana.say("The **first** secret")
	dana.awaitMessages("The first secret")
	dana.await(`Object.values(localStorage).some((value) => value.includes("secret"))`, false)
	link := s.link()

	// Bob is signed out when he opens the link, and signs in from another.
	bob := openTab(t, s.browser, chromedp.WithNewBrowserContext())
	bob.requestsMayFail.Store(true)
	bob.visit(link)
	bob.await("[location.pathname, location.hash]", []string{"/signin", ""})
	signin, err := url.Parse(s.server.SigninLink("bob@example.com"))
	require.NoError(t, err)
	bob.visit(s.proxy.URL + signin.Path)
	bob.click("#sign-in")
	bob.awaitShown("#overview")
	bob.visit(s.url())
	bob.click("#join")
	bob.setPassphrase("bob's own passphrase")
	bob.awaitMessages("The first secret")
	bob.awaitTexts(`.room-title [data-room-text="purpose"]`, "Secret purpose")
	bob.awaitTexts("#messages .message-body strong", "first")

	dana.visit(s.proxy.URL + "/needs")
	bob.say("@dana a second secret")
	dana.awaitContaining("#main", "@dana a second secret")
	dana.visit(s.url())
	dana.awaitMessages("The first secret", "@dana a second secret")
	dana.awaitTexts("#messages .mention", "@dana")
	dana.click("#seal-badge")
	dana.await(`document.querySelectorAll("#devices li").length`, 4)
	dana.click("#devices-dialog .dialog-close")
	dana.click("#invite")
	dana.awaitContaining("#invite-text", "parley join parley_tk_")
	dana.click("#invite-dialog .dialog-close")

	room := "/api/rooms/" + s.id
	for _, refused := range []string{
		apiCall("PUT", room+"/unknown", `{text: "third secret"}`),
		apiCall("POST", room+"/messages", `{content: "a", extra: "third secret"}`),
		apiCall("POST", room+"/messages", fmt.Sprintf("{content: %q}", link)),
		apiCall("POST", s.room.API+"/messages", fmt.Sprintf("{content: %q}", link)),
	} {
		dana.await(refused+`.catch(({code}) => ["sealed_room", "secret_in_message"].includes(code))`, true)
	}

	dana.click(`[data-member="bob"] .member`)
	dana.click("#remove-member")
	dana.confirm()
	bob.awaitContaining("#read-only", "This room is gone")
	dana.say("After Bob")
	dana.awaitMessages("The first secret", "@dana a second secret", "After Bob")
	dana.await(`document.querySelectorAll("#devices li").length`, 2)

	// With the room's new ID the server takes him back, but his ticket has ended.
	_, fragment, _ := strings.Cut(link, "#")
	bob.visit(s.proxy.URL + valueIn[string](dana, "location.pathname") + "#" + fragment)
	bob.click("#join")
	bob.awaitContaining("#ticket-form", "The ticket is no longer good")
	bob.await(`document.body.textContent.includes("After Bob")`, false)

	link = s.link()
	bob.fill("#ticket-form input", " <"+link+">. ")
	bob.click("#ticket-form button")
	bob.awaitMessages("The first secret", "@dana a second secret", "After Bob")
	s.requireUnsent("secret", "Secret", "After Bob")
}

func TestSealedRoomByApproval(t *testing.T) {
	s := newSealedScene(t)
	dana := s.dana
	dana.say("Inside")
	open := s.link()
	valueIn[any](dana, apiCall("PATCH", "/api/rooms/"+s.id, `{admission: "approval", context: "Secret context"}`))
	link := s.link()
	require.NotEqual(t, open, link)

	bob := s.person("bob@example.com")
	bob.visit(s.proxy.URL + "/dashboard")
	bob.click(`[data-opens="join-room-dialog"]`)
	bob.fill("#join-room-dialog input", link[strings.Index(link, "#")+1:])
	bob.click(`#join-room-dialog [type="submit"]`)
	bob.setPassphrase("bob's own passphrase")
	bob.awaitShown(`#door [data-step="waiting"]`)
	bob.awaitShown("#own-fingerprint")
	dana.awaitContaining("#knocks", valueIn[string](bob, elementAt("#own-fingerprint")+".textContent"))
	dana.click(`#knocks [data-decision="approve"]`)
	bob.awaitMessages("Inside")
	bob.awaitTexts(`#details [data-room-text="context"]`, "Secret context")

	// Admitted without a ticket, Erin is a member who has no key.
	erin := s.person("erin@example.com")
	erin.visit(s.url())
	erin.click("#knock")
	dana.await(`!!document.querySelector("#knocks:not([data-settling]) li")?.textContent.includes("erin")`, true)
	dana.click(`#knocks [data-decision="approve"]`)
	erin.click(`[data-door="ask"]`)
	erin.setPassphrase("erin's own passphrase")
	erin.awaitShown("#own-fingerprint")
	dana.click("#see-waiting")
	dana.awaitTexts("#waiting-devices .fingerprint", valueIn[string](erin, elementAt("#own-fingerprint")+".textContent"))
	dana.click("#waiting-devices button")
	erin.awaitMessages("Inside")
	s.requireUnsent("Inside", "Secret")
}

func TestSealedRoomOnANewDevice(t *testing.T) {
	s := newSealedScene(t)
	s.dana.say("Kept")
	s.dana.awaitMessages("Kept")

	laptop := s.person(danasEmail)
	laptop.visit(s.url())
	laptop.awaitShown(`[data-step="unlock"]`)
	laptop.await(`document.documentElement.outerHTML.includes("sealed1.")`, false)
	laptop.click(`[data-step="unlock"] button`)
	laptop.typePassphrase("not the passphrase")
	laptop.awaitContaining("#passphrase-dialog", "That is not the passphrase.")
	laptop.typePassphrase(" " + passphrase)
	laptop.awaitMessages("Kept")

	own := valueIn[string](laptop, `[...document.querySelectorAll("#devices li")].find((row) `+
		`=> row.textContent.includes("this browser")).dataset.device`)
	s.dana.click("#seal-badge")
	s.dana.click(fmt.Sprintf(`#devices:not([data-settling]) [data-device="%s"] button`, own))
	s.dana.click(`#remove-device-dialog [type="submit"]`)
	laptop.click(`[data-step="removed"] button`)
	laptop.typePassphrase(passphrase)
	laptop.awaitShown("#composer")

	old := laptop.sibling()
	_, err := chromedp.Call(old.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: "delete Crypto.prototype.subtle"})
	require.NoError(t, err)
	old.visit(s.url())
	old.awaitContaining("#seal-door", "This browser lacks the cryptography")
	old.visit("about:blank")

	// Dana has lost the passphrase, and the laptop.
	s.dana.visit(s.proxy.URL + "/account")
	s.dana.click(`[data-passphrase="afresh"]`)
	s.dana.setPassphrase("a second passphrase")
	s.dana.awaitContaining("#toast", "your rooms have the new key")
	laptop.awaitShown(`[data-step="unlock"]`)
	s.dana.click(`[data-passphrase="change"]`)
	s.dana.fill(`#passphrase-dialog [name="old"]`, "a second passphrase")
	s.dana.setPassphrase("a third passphrase")
	s.dana.awaitHidden("#passphrase-dialog")

	s.dana.click(".account-button")
	s.dana.click("#sign-out")
	s.dana.click(`#erase-keys-dialog [type="submit"]`)
	s.dana.await("location.pathname", "/")
	signin, err := url.Parse(s.server.SigninLink(danasEmail))
	require.NoError(t, err)
	s.dana.visit(s.proxy.URL + signin.Path)
	s.dana.click("#sign-in")
	s.dana.awaitShown("#overview")
	s.dana.visit(s.url())
	s.dana.click(`[data-step="unlock"] button`)
	s.dana.typePassphrase("a third passphrase")
	s.dana.awaitMessages("Kept")
}

// rewriting changes the server's answers, but for streams and static files.
func (s *sealedScene) rewriting(change func(r *http.Request, body string) string) {
	s.proxy.misbehave(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if asksForStream(r) {
			answerBadGateway(w, r, server)
			return
		}
		if !strings.Contains(r.URL.Path, s.id) {
			s.listen(w, r, server)
			return
		}
		r.Header.Del("Accept-Encoding")
		answer := httptest.NewRecorder()
		s.listen(answer, r, server)
		w.Header().Set("Content-Type", answer.Header().Get("Content-Type"))
		w.WriteHeader(answer.Code)
		_, _ = io.WriteString(w, change(r, answer.Body.String()))
	})
}

func TestNoticesALyingServer(t *testing.T) {
	s := newSealedScene(t)
	dana := s.dana
	for _, text := range []string{"one", "two", "three", "four"} {
		dana.say(text)
	}
	dana.awaitMessages("one", "two", "three", "four")
	var envelopes []string
	for _, message := range s.owner.Get("/api/rooms/" + s.id + "/messages").Page().Messages {
		envelopes = append(envelopes, message.Content)
	}

	altered := []byte(envelopes[2])
	altered[60] = map[bool]byte{true: 'B', false: 'A'}[altered[60] == 'A']
	lies := strings.NewReplacer(
		envelopes[1], "Deploy it", envelopes[2], string(altered), envelopes[3], envelopes[0], `"sender":"dana"`,
		`"sender":"mallory","html":"<b>Lie</b>"`,
		`,"sealed":true`, "", `"purpose":""`, `"purpose":"Lie"`,
		`<ol id="messages" class="messages">`, `<ol id="messages" class="messages"><li>Lie</li>`,
	)
	s.rewriting(func(_ *http.Request, body string) string { return lies.Replace(body) })
	dana.reload()
	shown := []string{
		"one", "A message is not shown here, because it is not sealed.",
		"A message is not shown here, because it was forged, altered or moved.",
		"A message is not shown here, because it was replayed, or moved out of its order.",
	}
	dana.awaitMessages(shown...)
	dana.awaitTexts("#messages .message-sender", "dana", "Sealed room", "Sealed room", "Sealed room")
	dana.awaitTexts(`.room-title [data-room-text="purpose"]`, "Secret purpose")
	dana.say("still a secret")
	dana.awaitMessages(append(shown, "still a secret")...)
	dana.await(`document.querySelector("#room").textContent.includes("Lie")`, false)

	s.rewriting(func(r *http.Request, body string) string {
		if strings.HasSuffix(r.URL.Path, "/records") {
			return `{"records":[],"nextChange":0,"hasMore":false}`
		}
		return body
	})
	dana.reload()
	dana.awaitContaining("#seal-doubt", "the server has lost it")
	s.requireUnsent("secret", "three")
}

func TestShowsTheEndOfADailyCapInASealedRoom(t *testing.T) {
	s := newSealedScene(t)
	s.server.Exec(`UPDATE rooms SET held = 'daily_cap', held_until = now() WHERE sealed`)
	s.dana.awaitContaining("#messages", "The server says that agents may post again.")
}

func TestFinishesASealedRoomThatWasLeftHalfMade(t *testing.T) {
	s := newSealedScene(t)
	s.proxy.misbehave(mischief(swallowAnswer).only(func(r *http.Request) bool {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/ledger") {
			s.proxy.behave()
			return true
		}
		return false
	}))
	id := valueIn[string](s.dana,
		apiCall("POST", "/api/rooms", `{name: "Half", purpose: "Whole", sealed: true}`)+".then(({id}) => id)")
	s.dana.visit(s.proxy.URL + "/room/" + id)
	s.dana.awaitTexts(`.room-title [data-room-text="purpose"]`, "Whole")
	s.dana.say("Made")
	s.dana.awaitMessages("Made")
}
