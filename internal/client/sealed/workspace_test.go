//go:build unix

package sealed_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/rules"
)

func TestCurlKeepsThingsThroughTheProxy(t *testing.T) {
	w := setup(t)
	c := w.proxy(w.dana)
	c.do(201, "PUT", "/notes/Plan?sender=bot&title=secret+title&tags=a,b", "secret text\r\n")
	require.Regexp(t, `(?s)title: "secret title".*\nsecret text\n$`, c.do(200, "GET", "/notes/plan?format=markdown", nil))
	require.Contains(t, c.do(409, "PUT", "/notes/plan?sender=bot", "secret other"), `"body":"secret text\n"`)
	c.do(400, "PUT", "/notes/other?sender=bot", "secret "+w.invitation().Ticket)
	for revision := 1; revision <= 9; revision++ {
		c.do(200, "PUT", fmt.Sprint("/notes/plan?sender=bot&revision=", revision),
			strings.Repeat(fmt.Sprint(revision), rules.MaxNoteBytes))
	}
	var history api.NoteHistory
	require.NoError(t, json.Unmarshal([]byte(c.do(200, "GET", "/notes/plan/history", nil)), &history))
	require.Len(t, history.Revisions, rules.MaxNoteHistoryBytes/rules.MaxNoteBytes)

	c.do(201, "POST", "/tasks?sender=bot", object{"title": "secret first"})
	c.do(201, "POST", "/tasks?sender=bot", object{"title": "secret second", "assignee": "BOT", "after": []int{1}})
	c.do(200, "POST", "/claims?sender=bot", object{"paths": []string{"secret/src"}, "repository": "secret-shop"})
	c.do(201, "POST", "/messages?sender=bot", object{"content": "secret words"})
	require.Regexp(t,
		`(?s)note plan, revision 10.*task 2 open, assigned to bot, waits for task 1.*in secret-shop.*secret words`,
		c.do(200, "GET", "/brief?as=bot&format=text", nil))
	require.Contains(t, w.dana.Run("brief", "vault").OK(), "secret words", "a login gets the brief too")

	var triples []api.Triple
	for i := range 120 {
		triples = append(triples, api.Triple{Source: "secret hub", Predicate: "has", Target: fmt.Sprint("secret ", i)})
	}
	require.Equal(t, "added 120; the graph has 120\n",
		c.do(200, "POST", "/graph?sender=bot&format=text", api.Assertion{Triples: triples}))
	c.do(400, "GET", "/graph?subject=hub", nil)
	c.do(400, "POST", "/graph/retract?sender=bot&predicate=owns", object{"node": "secret hub"})
	c.do(400, "POST", "/claims/release?sender=bot&paths=src", object{})
	require.Equal(t, "retracted 120; the graph has 0\n",
		c.do(200, "POST", "/graph/retract?sender=bot&format=text", object{"node": "SECRET hub"}))

	var first, again api.File
	content := strings.Repeat("secret bytes", 100_000)
	require.NoError(t, json.Unmarshal([]byte(c.do(201, "PUT", "/files/secret%20file.txt?sender=bot", content)), &first))
	require.NoError(t,
		json.Unmarshal([]byte(c.do(201, "POST", "/files?sender=bot&name=secret+file.txt", content)), &again))
	require.Equal(t, first, again)
	require.Equal(t, content, c.do(200, "GET", "/files/"+first.ID.String(), nil))
	require.Contains(t, c.do(201, "PUT", "/files/secret.log?sender=bot&priority=urgent", "secret log"),
		`"priority":"urgent"`)
	w.RequireNoLeak()
}

func TestAMemberCannotSignOffForAnotherNorRewriteWhatWasSigned(t *testing.T) {
	w := empty(t)
	w.room = w.create("Vault")
	c := w.proxy(w.dana)
	c.do(201, "PUT", "/notes/plan?sender=bot", "secret text")
	room, err := sealed.Find(t.Context(), w.inProcess(w.dana), w.room.ID)
	require.NoError(t, err)
	write := func(change func(sealed.Record) sealed.Change) {
		require.NoError(t, room.Write(t.Context(), func(all sealed.Records) ([]sealed.Change, error) {
			return []sealed.Change{change(all["note/plan/1"])}, nil
		}))
	}

	write(func(text sealed.Record) sealed.Change {
		return sealed.Change{Name: "signoff/plan/1/" + text.Author.Member.String(), Value: object{"at": api.At(text.At)}}
	})
	require.Contains(t, c.do(200, "GET", "/notes/plan", nil), `"signOffs":[]`)
	c.do(200, "POST", "/notes/plan/signoff?sender=bot", object{"revision": 1})
	write(func(text sealed.Record) sealed.Change {
		return sealed.Change{Name: text.Name, Value: text.Value, Body: "secret swap"}
	})
	c.do(404, "GET", "/notes/plan", nil)
}

func TestAnUploadedFileDoesNotNameItsSender(t *testing.T) {
	w := setup(t)
	c := w.proxy(w.dana)
	for method, path := range map[string]string{
		"PUT": "/files/mail.json?sender=bot", "POST": "/files?name=other.json&sender=bot",
	} {
		require.Contains(t, c.do(201, method, path, object{"sender": "mallory"}), `"sender":"bot"`)
	}
	require.Contains(t, c.do(400, "PUT", "/files/mail.json", object{"sender": "mallory"}), "The sender is missing")
}
