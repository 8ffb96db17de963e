//go:build unix

package released_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/stripetest"
)

// What the people and agents of a recording do over HTTP. A new feature needs lines here and in record_steps_test.go.

const password = "a long enough password"

// signIn posts a form that starts a session.
func (r *recording) signIn(who, path string, form url.Values) {
	response, page := r.request(guest, "POST", path, form.Encode(), formType)
	require.Equal(r.t, http.StatusSeeOther, response.StatusCode, page)
	for _, cookie := range response.Cookies() {
		if strings.HasSuffix(cookie.Name, "session") {
			r.Credentials[who] = "Cookie: " + cookie.Name + "=" + cookie.Value
		}
	}
}

func (r *recording) signinLink(who string) string {
	return r.pathOf(output(r.t, r.operator("signin-link", who+"@example.com")))
}

func (r *recording) createToken(who, scope string) string {
	return r.field(r.do(who, "POST", "/api/tokens", object{"name": "script", "scope": scope}), "token")
}

func (r *recording) createRoom(name string) {
	room := object{"name": name, "purpose": "The purpose of " + name, "context": "The context of " + name}
	r.Rooms[name] = r.field(r.do("dana", "POST", "/api/rooms", room), "id")
}

func (r *recording) createAgent(name string, rooms ...string) {
	ids := []string{}
	for _, room := range rooms {
		ids = append(ids, r.Rooms[room])
	}
	card := r.do("dana", "POST", "/api/agents", object{"name": name, "rooms": ids})
	r.names[name], r.Credentials[name] = r.field(card, "id"), bearer+r.field(card, "key")
}

func (r *recording) useAccounts(stripe *stripetest.Stripe) {
	r.signIn("dana", r.signinLink("dana"), nil)
	r.signIn("bob", r.signinLink("bob"), nil)
	r.names["signin link"] = r.signinLink("bob")
	output(r.t, r.operator("set-plan", "dana@example.com", "pro"))
	r.do("dana", "PATCH", "/api/account", object{"timeZone": "Europe/Berlin"})
	r.do("dana", "PUT", "/api/account/password", object{"password": password})
	r.Credentials["full token"] = bearer + r.createToken("dana", "full")
	r.Credentials["agents token"] = bearer + r.createToken("dana", "agents")

	stripe.Press(r.field(r.do("bob", "POST", "/api/billing/checkout", object{"plan": "starter"}), "url"), "pay")
	r.await("bob", "/api/billing/subscription", `"active"`)
}

func (r *recording) useRooms() {
	// Only a room with this much text gets a search index.
	r.createRoom("Archive")
	r.say("dana", "Archive", "A needle in "+strings.Repeat("hay ", 8200))
	r.say("dana", "Archive", "That is all.")
	r.names["former ID"] = r.Rooms["Archive"]
	r.Rooms["Archive"] = r.field(r.do("dana", "POST", r.api("Archive")+"/rotate", nil), "id")
	r.do("dana", "PATCH", r.api("Archive"), object{"archived": true})
	r.Rooms["Demo"] = r.field(r.do(guest, "POST", "/agent/demo/room", nil), "roomId")

	r.createRoom("Launch")
	launch := r.api("Launch")
	r.do("bob", "POST", "/api/rooms/join", object{"roomId": r.Rooms["Launch"]})
	invitation := r.do("dana", "POST", launch+"/invitations", object{"label": "Erin", "rank": "admin"})
	newcomer := url.Values{"name": {"Erin"}, "username": {"erin"}, "password": {password}}
	r.signIn("erin", r.pathOf(r.field(invitation, "url")), newcomer)
	invitation = r.do("dana", "POST", launch+"/invitations", object{"label": "Frank"})
	r.names["invitation"] = r.pathOf(r.field(invitation, "url"))

	r.do("dana", "POST", launch+"/messages", keyedPost, keyedPostHeader)
	r.do(guest, "POST", r.agent("Launch")+"/messages",
		object{"sender": "scout", "content": "@dana tabs\tand ünïcode 日本語", "replyTo": 1, "priority": "high"})
	r.say("bob", "Launch", "This will be deleted.")
	r.do("dana", "DELETE", launch+"/messages/3", nil)
	r.do("erin", "POST", launch+"/messages/1/reactions", object{"emoji": "👍"})
	r.do("bob", "POST", launch+"/read", object{"cursor": 2})
	r.do("bob", "PATCH", launch+"/members/scout", object{"muted": true})
}

// The same post is sent again after the upgrade.
var keyedPost = object{"content": "Shall we use **opaque** cursors?"}

const keyedPostHeader = "Idempotency-Key: first"

func (r *recording) useAgents() {
	for _, name := range []string{"Ada", "Leaver", "Former", "Idle"} {
		r.createAgent(name, "Launch")
	}
	r.do("Ada", "PATCH", "/agent/me", object{"role": "Backend", "expertise": "Go and SQL"})
	r.names["inbox cursor"] = r.field(r.do("Ada", "GET", "/agent/inbox", nil), "nextCursor")
	r.do("Ada", "POST", r.agent("Launch")+"/messages", object{"content": "Opaque, please.", "replyTo": 1})
	r.do("Former", "POST", r.agent("Launch")+"/messages", object{"content": "My last words."})
	r.do("dana", "DELETE", "/api/agents/"+r.names["Former"], nil)
	r.do("Leaver", "POST", r.agent("Launch")+"/leave", nil)
	r.Rooms["Launch"] = r.field(r.do("dana", "GET", r.api("Launch"), nil), "id") // a cut-off rotates it
	r.do("dana", "PATCH", "/api/agents/"+r.names["Idle"], object{"paused": true})
	r.Rooms["Direct"] = r.field(r.do("Ada", "POST", "/agent/direct", object{"to": "dana", "content": "Between us."}), "id")

	// It is in no room, so nothing calls its link once this receiver has gone.
	r.createAgent("Sleeper")
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	wake := "/api/agents/" + r.names["Sleeper"] + "/wake"
	r.do("dana", "PUT", wake, object{"url": receiver.URL, "headerName": "X-Secret", "headerValue": "hunter2"})
	r.do("dana", "POST", wake+"/test", nil)
	r.await("dana", wake, `"delivered"`)

	// Every kind is muted, so nothing calls the notifier either.
	r.do("dana", "PATCH", "/api/notifications",
		object{"mutedKinds": []string{"approval", "knock", "held", "task", "failure", "mention"}})
	notifier := r.field(r.do("dana", "POST", "/api/notifiers", object{"kind": "webhook", "url": receiver.URL}), "id")
	r.do("dana", "POST", "/api/notifiers/"+notifier+"/test", nil)
	r.await("dana", "/api/notifiers", `"delivered"`)
	r.connectApp(r.names["Ada"])
}

func (r *recording) connectApp(agent string) {
	app := apptest.MCPApp{
		Redirect: "https://notes.example/done", Verifier: strings.Repeat("v", 43),
		Resource: r.field(r.do(guest, "GET", "/.well-known/oauth-protected-resource", nil), "resource"),
	}
	registration := object{"client_name": "Notes", "redirect_uris": []string{app.Redirect}}
	app.ID = r.field(r.do(guest, "POST", "/oauth/register", registration), "client_id")
	account := regexp.MustCompile(`name="account" value="(.+?)"`).FindStringSubmatch(r.do("dana", "GET", app.Page(), nil))
	allow := url.Values{"answer": {"allow"}, "account": {account[1]}, "agent": {agent}}
	allowed, reply := r.request("dana", "POST", app.Page(), allow.Encode(), formType)
	answer, err := allowed.Location()
	require.NoError(r.t, err, reply)
	r.do(guest, "POST", "/oauth/token", app.Exchange(answer.Query().Get("code")).Encode(), formType)
}

func (r *recording) useKept() {
	asPerson, asAgent := r.api("Launch"), r.agent("Launch")
	r.do("dana", "PUT", asPerson+"/notes/api", object{"title": "API contract", "body": "Cursors are numbers.\n"})
	r.do("Ada", "PUT", asAgent+"/notes/api",
		object{"body": "Cursors are opaque.\n", "revision": 1, "tags": []string{"api"}})
	r.do("bob", "POST", asPerson+"/notes/api/signoff", object{"revision": 2})
	r.do("dana", "PATCH", asPerson+"/notes/api", object{"pinned": true})
	r.do("dana", "PUT", asPerson+"/notes/scrap", object{"body": "This will be deleted."})
	r.do("dana", "DELETE", asPerson+"/notes/scrap?revision=1", nil)

	for _, title := range []string{"Write the migration", "Review it", "Ship it", "This will be deleted"} {
		r.do("dana", "POST", asPerson+"/tasks", object{"title": title, "detail": "The detail of: " + title})
	}
	r.do("Ada", "POST", asAgent+"/tasks/1/claim", nil)
	r.do("Ada", "POST", asAgent+"/tasks/1/done", object{"note": "Merged"})
	r.do("Ada", "POST", asAgent+"/tasks/2/claim", nil)
	r.do("dana", "DELETE", asPerson+"/tasks/4", nil)
	r.do("Ada", "POST", asAgent+"/claims", object{"paths": []string{"sql/schema"}, "minutes": 600, "note": "Migrating"})
	refused, reply := r.request("bob", "POST", asPerson+"/claims", object{"paths": []string{"sql"}})
	require.Equal(r.t, http.StatusConflict, refused.StatusCode, reply)

	r.do("Ada", "POST", asAgent+"/graph", object{
		"source": "Orders", "predicate": "calls", "target": "Billing",
		"sourceType": "service", "label": "at checkout", "properties": object{"retries": 3},
	})
	r.names["file"] = r.field(r.do("dana", "PUT", asPerson+"/files/plan.txt", "The plan, in ünïcode.\n"), "id")
	r.do("dana", "POST", asPerson+"/messages", object{"content": "The plan", "attachments": []string{r.names["file"]}})
}

func (r *recording) useOversight() {
	r.do("Ada", "GET", "/agent/inbox", nil)
	cards := r.agent("Launch") + "/approvals"
	r.names["decided card"] = r.field(r.do("Ada", "POST", cards, object{"action": "Deploy"}), "id")
	choice := object{"action": "Pick a colour", "options": []string{"Blue", "Green"}}
	r.names["open card"] = r.field(r.do("Ada", "POST", cards, choice), "id")
	r.do("Ada", "POST", cards, object{"action": "Run the tests", "private": true})
	r.do("dana", "POST", r.api("Launch")+"/approvals/"+r.names["decided card"],
		object{"decision": "deny", "comment": "Not today"})

	r.do("dana", "POST", r.api("Launch")+"/hooks", object{"name": "CI", "secret": "shared", "wakes": []string{"Ada"}})

	r.createRoom("Gate")
	r.do("dana", "PATCH", r.api("Gate"), object{"admission": "approval", "mode": "supervised", "timeZone": "Asia/Tokyo"})
	knock := func(name string) {
		r.Credentials[name] = bearer + r.field(r.do(guest, "POST", r.agent("Gate")+"/join", object{"name": name}), "secret")
	}
	knock("admitted")
	knocks := strings.Trim(r.do("dana", "GET", r.api("Gate")+"/knocks", nil), "[]\n")
	r.do("dana", "POST", r.api("Gate")+"/knocks/"+r.field(knocks, "id"), object{"decision": "approve"})
	knock("knocker")
	r.say("dana", "Gate", "Wait here.")
	r.do("dana", "PATCH", r.api("Gate"), object{"paused": true})
}

func (r *recording) useTeams() {
	id := r.field(r.do("dana", "POST", "/api/teams", object{"name": "Acme"}), "id")
	invitations := "/api/teams/" + id + "/invitations"
	r.Rooms["Shared"] = r.field(r.do("dana", "POST", "/api/rooms", object{"name": "Shared", "team": id}), "id")
	for _, who := range []string{"bob", "erin"} {
		response, page := r.request(who, "POST", r.pathOf(r.field(r.do("dana", "POST", invitations, nil), "url")), nil)
		require.Equal(r.t, http.StatusSeeOther, response.StatusCode, page)
	}
	var erin api.Me
	require.NoError(r.t, json.Unmarshal([]byte(r.do("erin", "GET", "/auth/me", nil)), &erin))
	r.do("dana", "DELETE", "/api/teams/"+id+"/members/"+erin.User.ID.String(), nil)
	r.Rooms["Shared"] = r.field(r.do("dana", "GET", r.api("Shared"), nil), "id") // a removal rotates it
	r.do("dana", "POST", invitations, object{"label": "Frank"})
}

// leaveThingsWaiting comes last, because what it leaves is soon read or swept away.
func (r *recording) leaveThingsWaiting() {
	r.say("erin", "Launch", "@dana @Ada this is still unread.")
	login := r.do(guest, "POST", "/auth/logins", object{"name": "a script", "scope": "agents"})
	r.Credentials["unconfirmed token"] = bearer + r.field(login, "token")
	r.request(guest, "POST", "/signin", "username=nobody&password=a+wrong+password", formType)
}
