//go:build unix

package released_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/pgtest"
	"github.com/parley/parley/internal/test/released"
)

// recordSteps restores what has been saved, as the tests will, and saves what the release's programs say of it.
func (r *recording) recordSteps(folder string) {
	database := pgtest.EmptyURL(r.t)
	r.Restore(r.t, database, r.MadeAt)
	defer r.serve(r.settingsFor(database))()
	r.machine = r.newMachine()
	r.restoreMachine()

	stored := string(r.Read(r.t, released.DatabaseFile))
	var lines strings.Builder
	for _, step := range slices.Concat(r.reads(), r.commands(), r.refusals(), r.writes()) {
		status, reply := r.take(step)
		require.Equal(r.t, step.Status, status, "%s: %.500v", step, reply)
		if !slices.Contains(step.Headers, formType) { // the reply to a form is a page
			step.Reply = r.lasting(reply, stored)
		}
		fmt.Fprintln(&lines, encode(r.t, step))
	}
	writeFiles(r.t, folder, map[string]string{released.StepsFile: lines.String()})
}

// unrecorded are the fields that show wording, rendering or the present moment rather than what was stored.
var unrecorded = []string{
	"error", "message", "next", "html", "activity", "key", "state", "onlineMembers", "lastActiveAt", "bytesRead",
}

// lasting masks what a reply will not have again: new IDs, and the times of the steps themselves.
func (r *recording) lasting(value any, stored string) any {
	switch value := value.(type) {
	case object:
		for name := range value {
			value[name] = r.lasting(value[name], stored)
			_, isObject := value[name].(object) // a "message" may be a member's, which is kept
			if slices.Contains(unrecorded, name) && !isObject {
				value[name] = anything
			}
		}
	case []any:
		for i := range value {
			value[i] = r.lasting(value[i], stored)
		}
	case string:
		at, _ := asTime(value)
		isNow := at.After(r.MadeAt) && at.Before(r.MadeAt.Add(age))
		isNewID := uuid.Validate(value) == nil && strings.Contains(value, "-") && !strings.Contains(stored, value)
		if isNow || isNewID {
			return anything
		}
	}
	return value
}

func gets(who, prefix string, paths ...string) (steps []step) {
	for _, path := range paths {
		steps = append(steps, step{As: who, Method: "GET", Path: prefix + path, Status: http.StatusOK})
	}
	return steps
}

func (r *recording) reads() []step {
	kept := []string{
		"/notes", "/notes/api", "/notes/api?revision=1", "/notes/api/history", "/notes/api/diff", "/tasks", "/tasks/1",
		"/claims", "/graph", "/files", "/files/" + r.names["file"], "/search?q=opaque",
	}
	return slices.Concat(
		gets("dana", "/api", "/sessions", "/tokens", "/dashboard", "/needs", "/agents", "/rooms?direct=1", "/feed?limit=5",
			"/notifiers", "/search?q=needle", "/account/recovery-key", "/billing/subscription",
			"/apps", "/agents/"+r.names["Sleeper"]+"/wake"),
		gets("dana", r.api("Launch"), "", "/status", "/audit", "/approvals", "/invitations", "/export?format=jsonl"),
		gets("dana", r.api("Launch"), kept...),
		gets("dana", r.api("Gate"), "", "/knocks", "/audit"),
		gets("dana", r.api("Vault"), "/history", "/ledger", "/records", "/files"),
		gets("dana", "", "/auth/me", r.api("Direct"), r.api("Held"), "/api/rooms/"+r.names["former ID"]+"/status"),
		gets("bob", "", "/auth/me", "/api/billing/subscription", "/api/rooms", r.api("Launch")+"/status"),
		gets("erin", "", "/auth/me", "/api/rooms"),
		gets("full token", "", "/auth/me", "/auth/token"),
		gets("agents token", "", "/auth/me", "/auth/token", "/api/rooms", r.api("Launch")+"/history?limit=2"),
		gets("Ada", "/agent", "/me", "/rooms", "/agents", "/inbox", "/inbox?cursor="+r.names["inbox cursor"]),
		gets("Ada", r.agent("Launch"), "/members", "/approvals/"+r.names["decided card"], "/notes/api"),
		gets("admitted", r.agent("Gate"), "/history"),
		gets(guest, "", r.agent("Launch")+"/messages?since_cursor=0", r.agent("Demo")+"/history"),
	)
}

func (r *recording) commands() (steps []step) {
	run := func(exitCode int, lines ...string) {
		for _, line := range lines {
			steps = append(steps, step{Command: append(strings.Fields(line), "--json"), Status: exitCode})
		}
	}
	run(0, "whoami", "rooms", "run show", "devices vault", "export vault", "notes list vault", "notes history vault first",
		"tasks vault", "graph vault", "files list vault", "search --room vault epoch")
	// The machine's position is before the last thing that a person wrote.
	run(6, "send launch Early")
	run(0, "history launch --unread", "send launch Later")
	return steps
}

func (r *recording) refusals() []step {
	hello := object{"content": "Hello"}
	return []step{
		{As: "Former", Method: "GET", Path: "/agent/me", Status: 401},
		{As: "agents token", Method: "POST", Path: r.api("Launch") + "/messages", Body: hello, Status: 403},
		{As: "Idle", Method: "POST", Path: r.agent("Launch") + "/messages", Body: hello, Status: 423},
		{As: "admitted", Method: "POST", Path: r.agent("Gate") + "/messages", Body: hello, Status: 423},
		{As: "knocker", Method: "GET", Path: r.agent("Gate") + "/history", Status: 403},
		{As: "bob", Method: "GET", Path: r.api("Vault"), Status: 404},
		{As: guest, Method: "GET", Path: "/agent/rooms/" + r.names["former ID"] + "/history", Status: 404},
		{As: "unconfirmed token", Method: "GET", Path: "/auth/token", Status: 202},
	}
}

// writes show that secrets still open what they did, and that numbers go on from where they were.
func (r *recording) writes() []step {
	launch := r.api("Launch")
	form := func(path string, fields url.Values) step {
		return step{As: guest, Method: "POST", Path: path, Body: fields.Encode(), Headers: []string{formType}, Status: 303}
	}
	asDana := func(method, path string, body any, status int, headers ...string) step {
		return step{As: "dana", Method: method, Path: path, Body: body, Headers: headers, Status: status}
	}
	return []step{
		form(r.names["signin link"], nil),
		form("/signin", url.Values{"username": {"erin"}, "password": {password}}),
		form(r.names["invitation"], url.Values{"name": {"Frank"}, "username": {"frank"}, "password": {password}}),
		asDana("POST", launch+"/messages", keyedPost, 201, keyedPostHeader),
		asDana("POST", launch+"/approvals/"+r.names["open card"], object{"decision": "Green"}, 200),
		asDana("POST", launch+"/tasks", object{"title": "The next task"}, 201),
		asDana("PUT", launch+"/notes/scrap", object{"body": "Made again."}, 201),
		asDana("POST", launch+"/graph", object{"source": "orders", "predicate": "reads", "target": "Stock"}, 200),
		asDana("POST", "/api/rooms", object{"name": "The next room"}, 201),
	}
}
