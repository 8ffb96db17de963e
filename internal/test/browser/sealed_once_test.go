//go:build unix

package browser_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestSealedRoomShowsARetryOnceThatTheServerStoredTwice(t *testing.T) {
	s := newSealedScene(t)
	s.proxy.misbehave(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		r.Header.Del("Idempotency-Key")
		server.ServeHTTP(w, r)
	})
	for _, key := range []string{"first", "first", "second"} {
		valueIn[any](s.dana, fmt.Sprintf(`%s("POST", "/api/rooms/%s/messages", {body: {content: "Deploy"}, headers: `+
			`{"Idempotency-Key": %q}})`, pageExport("lib/api.js", "api"), s.id, key))
	}
	s.dana.awaitMessages("Deploy",
		"A message is not shown here, because it was replayed, or moved out of its order.", "Deploy")
}

func TestSealedRoomsLapsedClaimStaysLapsed(t *testing.T) {
	s := newSealedScene(t)
	_, said := s.ledger()
	then := time.Now().Add(-time.Hour).UTC().Format(time.RFC3339)
	task := asJSON(t, map[string]any{
		"title": "Work", "status": "claimed", "holder": said.You.ID, "claimedAt": then, "createdAt": then, "updatedAt": then,
	})
	valueIn[bool](s.dana, fmt.Sprintf(`%s(%q).records.write(() => [{name: "task/1", value: %s}]).then(() => true)`,
		pageExport("sealed/session.js", "sessionOf"), s.id, task))
	status := func() string {
		return valueIn[string](s.dana,
			apiCall("GET", "/api/rooms/"+s.id+"/tasks", "undefined")+".then(({tasks}) => tasks[0].status)")
	}
	require.Equal(t, "claimed", status())

	active, state := regexp.MustCompile(`"lastActiveAt":"[^"]*"`), regexp.MustCompile(`"state":"[^"]*"`)
	s.rewriting(func(r *http.Request, body string) string {
		if !strings.HasSuffix(r.URL.Path, "/status") {
			return body
		}
		return state.ReplaceAllString(active.ReplaceAllString(body, `"lastActiveAt":"`+then+`"`), `"state":"offline"`)
	})
	require.Equal(t, "open", status())
	s.proxy.behave()
	require.Equal(t, "open", status())
}

func TestSealedRoomGoesOnOnceARestoreIsAccepted(t *testing.T) {
	s := newSealedScene(t)
	s.dana.say("Before")
	s.dana.awaitMessages("Before")
	tables := []string{"ledgers", "ledger_entries", "devices", "records"}
	for _, table := range tables {
		s.server.Exec("CREATE TABLE backup_" + table + " AS TABLE " + table)
	}
	valueIn[any](s.dana, apiCall("PATCH", "/api/rooms/"+s.id, `{purpose: "Lost purpose", admission: "approval"}`))
	s.dana.visit(s.proxy.URL + "/guide")
	for _, table := range tables {
		s.server.Exec("DELETE FROM " + table)
		s.server.Exec("INSERT INTO " + table + " TABLE backup_" + table)
	}
	s.server.Exec("UPDATE rooms SET admission = 'open'")

	s.dana.visit(s.url())
	s.dana.awaitContaining("#seal-doubt", "an older one")
	s.dana.click("#doubt-restore")
	s.dana.click(`#restore-dialog [type="submit"]`)
	s.dana.awaitTexts(`.room-title [data-room-text="purpose"]`, "Secret purpose")
	s.dana.say("After")
	s.dana.awaitMessages("Before", "After")
	s.dana.awaitHidden("#seal-doubt")
	ledger, _ := s.ledger()
	require.Equal(t, []any{2, false}, []any{ledger.Epoch(), ledger.Open()}, "the key that had ended is not used again")

	// A page that is about to reload may still read records. What it stored then would hide the restored ones.
	require.False(t, valueIn[bool](s.dana, fmt.Sprintf(`(async (session, load, save) => {
		const key = "records/" + session.ledger.mark;
		session.retired = true;
		await save(key, undefined);
		await session.records.sync();
		return Boolean(await load(key));
	})(%s(%q), %s, %s)`, pageExport("sealed/session.js", "sessionOf"), s.id, pageExport("sealed/vault.js", "load"),
		pageExport("sealed/vault.js", "save"))))
}
