package app_test

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/test/apptest"
)

// serversOwn are the tables that hold nothing lasting of a tenant's. The search index is filled in its own time, so its
// package tests its deletion.
var serversOwn = []string{
	"goose_db_version", "lineage", "replicas", "presence", "password_attempts", "logins", "search_segments",
	"search_marks", "departed_customers", "push_keys", "app_registrations",
}

// notDownloaded are the tenants' tables that the download leaves out: one holds secrets, two only hashes, and files
// come whole.
var notDownloaded = []string{"room_ids", "idempotency_keys", "app_tokens", "file_chunks"}

// teamTables outlast a person's account, so a team's download and deletion are tested on them instead.
var teamTables = []string{"team_members", "team_removals", "team_invitations", "team_audit_entries"}

// tenantTables is tableRows without teamTables.
func tenantTables(t *testing.T, server *apptest.Server) map[string][]string {
	tables := tableRows(t, server)
	maps.DeleteFunc(tables, func(table string, _ []string) bool { return slices.Contains(teamTables, table) })
	return tables
}

// tableRows gives the rows of every table but the server's own, as text.
func tableRows(t *testing.T, server *apptest.Server) map[string][]string {
	conn := server.Connect()
	column := func(sql string, args ...any) []string {
		rows, _ := conn.Query(t.Context(), sql, args...)
		values, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(t, err)
		return values
	}
	tables := map[string][]string{}
	for _, table := range column(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> ALL($1)`,
		serversOwn) {
		tables[table] = column(`SELECT t::text FROM ` + table + ` t`)
	}
	return tables
}

func dump(t *testing.T, server *apptest.Server) string { return fmt.Sprint(tableRows(t, server)) }

// useEverything leaves a row of Dana's in every table. A new table needs a line here.
func (w world) useEverything(t *testing.T) {
	w.say(150)
	w.dana.Post(w.room.API+"/messages", object{"content": "Dana's words"}, "Idempotency-Key: k").Is(http.StatusCreated)
	createToken(w.dana, api.ScopeFull)
	w.keyed(w.dana, "Leaver", w.room).Post(w.room.Agent+"/leave", nil).Is(http.StatusNoContent)
	w.SigninLink("dana@example.com")
	w.agent.Say(w.room, "bot", "@dana look")
	ask(w.agent, w.room, object{"sender": "bot", "action": "Deploy"})
	w.dana.Patch(w.room.API, object{"admission": "approval"}).Is(http.StatusOK)
	w.agent.Post(w.room.Agent+"/join", object{"name": "knocker"}).Is(http.StatusAccepted)
	w.Exec(`UPDATE rooms SET admission = 'open'`) // the route would let the knocker in
	invite(w.dana, w.room, api.RankMember)
	w.dana.Post(w.room.API+"/hooks", object{"name": "CI", "secret": "shared"}).Is(http.StatusCreated)
	setPassword(w.dana, "", goodPassword).Is(http.StatusNoContent)
	w.dana.Do(http.MethodPut, "/api/editor-sessions/one",
		object{"client": "claude", "project": api.Project{ID: "shop", Name: "shop"}}).Is(http.StatusOK)
	w.dana.Delete("/api/editor-sessions/one").Is(http.StatusNoContent)
	w.keyed(w.dana, "Runner").
		Do(http.MethodPut, "/agent/runner", object{"installation": uuid.New(), "provider": "claude"}).Is(http.StatusOK)
	w.dana.ConnectApp(url.Values{"name": {"Notes"}})
	w.useSealedRoom(t)
	for i := range 25 {
		w.dana.Do(http.MethodPut, fmt.Sprint(w.room.API, "/notes/n", i), object{"body": "text"}).Is(http.StatusCreated)
	}
	w.dana.Post(w.room.API+"/notes/n0/signoff", object{"revision": 1}).Is(http.StatusOK)
	w.dana.Delete(w.room.API + "/notes/n1?revision=1").Is(http.StatusNoContent)
	w.dana.Post(w.room.API+"/tasks", object{"title": "Ship"}).Is(http.StatusCreated)
	w.dana.Post(w.room.API+"/tasks/1/claim", nil).Is(http.StatusOK)
	w.dana.Post(w.room.API+"/claims", object{"paths": []string{"src"}}).Is(http.StatusOK)
	w.claimPaths("bot", "src").Is(http.StatusConflict)
	w.dana.Post(w.room.API+"/graph", object{"source": "a", "predicate": "calls", "target": "b"}).Is(http.StatusOK)
	w.dana.Do(http.MethodPut, w.room.API+"/files/plan.txt", "the plan").Is(http.StatusCreated)
	w.Exec(
		`INSERT INTO wake_targets (id, agent_id, kind, sealed, host) SELECT id, id, 'link', 'x', 'a.example' FROM agents`)
	w.Exec(`INSERT INTO wake_targets (id, account_id, kind, sealed, host)
		SELECT id, id, 'slack', 'x', 'a.example' FROM accounts WHERE email = 'dana@example.com'`)
	w.Exec(`INSERT INTO notification_watches (account_id, memory) SELECT id, '{}' FROM accounts`)
	w.dana.Patch("/api/notifications", object{"mutedKinds": []string{"knock"}}).Is(http.StatusOK)
	w.Exec(`INSERT INTO wake_deliveries (target_id, reason, status, attempts) SELECT id, 'mention', 'delivered', 1 FROM ` +
		`wake_targets`)
	w.Exec(
		`INSERT INTO customers (account_id, stripe_id) SELECT id, 'cus_dana' FROM accounts WHERE email = 'dana@example.com'`)
	w.dana.Get("/api/costs").Is(http.StatusOK) // which stores what has been counted
	w.Exec(`INSERT INTO stripe_events (id, type, account_id) SELECT 'evt_1', 'invoice.paid', account_id FROM customers`)

	for table, rows := range tenantTables(t, w.Server) {
		require.NotEmpty(t, rows, "useEverything must fill %s", table)
	}
}

func download(t *testing.T, person *apptest.Client) map[string]string {
	return unzip(t, person.Get("/api/account/export"))
}

func unzip(t *testing.T, reply apptest.Reply) map[string]string {
	body := reply.Is(http.StatusOK).Body
	archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
	require.NoError(t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		reader, err := file.Open()
		require.NoError(t, err)
		content, err := io.ReadAll(reader)
		require.NoError(t, err)
		files[strings.TrimSuffix(file.Name, ".jsonl")] = string(content)
	}
	return files
}

func TestTheDownloadHasEveryTable(t *testing.T) {
	w := setup(t)
	w.useEverything(t)
	files := download(t, w.dana)
	for table, rows := range tenantTables(t, w.Server) {
		if !slices.Contains(notDownloaded, table) {
			require.Equal(t, len(rows), strings.Count(files[table], "\n"), "the download's rows of %s", table)
		}
	}
	all := strings.Join(slices.Collect(maps.Values(files)), "")
	require.NotContains(t, all, w.room.ID)
	require.NotContains(t, all, "_hash")
	require.NotContains(t, all, "argon2")
}

func TestDeletingAnAccountEmptiesEveryTable(t *testing.T) {
	w := setup(t)
	w.useEverything(t)
	guest, own := w.agent.Stream(w.room.Agent+"/stream"), w.dana.Stream(w.room.API+"/stream")

	w.dana.Delete("/api/account").Refused(http.StatusBadRequest, apierr.Invalid)
	w.dana.Do(http.MethodDelete, "/api/account", object{"confirm": " Dana@example.com"}).Is(http.StatusNoContent)

	for table, rows := range tenantTables(t, w.Server) {
		require.Empty(t, rows, "%s outlives the account", table)
	}
	require.Equal(t, []string{"end", "end"}, []string{guest.Next("end").Name, own.Next("end").Name})
	w.dana.Get("/auth/me").Is(http.StatusUnauthorized)
}

func TestInOthersRoomsOnlyOnesOwnMessagesAreOnes(t *testing.T) {
	w := setup(t)
	bob := w.Person("bob@example.com")
	left := w.dana.CreateRoom("Left")
	for _, room := range []apptest.Room{w.room, left} {
		bob.Join(room)
		bob.Post(room.API+"/messages", object{"content": "bob's words"}, "Idempotency-Key: k").Is(http.StatusCreated)
		w.dana.Write(room, "Dana's words")
		w.keyed(bob, "bobot", room).Say(room, "", "bob's words, by proxy")
		bob.Post(room.API+"/messages/2/reactions", object{"emoji": "👍"}).Is(http.StatusOK)
	}
	bob.Post(left.API+"/leave", nil).Is(http.StatusNoContent)

	files := download(t, bob)
	require.Equal(t, 4, strings.Count(files["messages"], "bob's words"))
	require.NotContains(t, strings.ToLower(fmt.Sprint(files)), "dana")

	bob.Do(http.MethodDelete, "/api/account", object{"confirm": "bob@example.com"}).Is(http.StatusNoContent)
	require.NotContains(t, dump(t, w.Server), "bob")
	for _, room := range rooms(w.dana) {
		require.Equal(t, api.Usage{LastCursor: 3, MessageCount: 1, SizeBytes: 64}, room.Usage)
	}
}

// leaveWork has Bob write in Dana's room: alone, through an agent, and with her. Only his own text says "bobs".
func (w world) leaveWork() (bob *apptest.Client) {
	bob = w.Person("bob@example.com")
	bob.Join(w.room)
	bot := w.keyed(bob, "bobot", w.room)
	for i, writer := range []struct {
		*apptest.Client
		room string
	}{{bob, w.room.API}, {bot, w.room.Agent}} {
		writer.Do(http.MethodPut, fmt.Sprint(writer.room, "/notes/own", i), object{"body": "bobs"}).Is(http.StatusCreated)
		writer.Post(writer.room+"/tasks", object{"title": fmt.Sprint("bobs ", i)}).Is(http.StatusCreated)
		writer.Post(writer.room+"/graph", object{"source": "api", "predicate": "has", "target": fmt.Sprint("bobs ", i)}).
			Is(http.StatusOK)
	}
	bot.Do(http.MethodPut, w.room.Agent+"/notes/own0", object{"body": "bobs too", "revision": 1}).Is(http.StatusOK)
	w.dana.Post(w.room.API+"/tasks/1/claim", nil).Is(http.StatusOK)

	w.dana.Do(http.MethodPut, w.room.API+"/notes/shared", object{"body": "first"}).Is(http.StatusCreated)
	bob.Do(http.MethodPut, w.room.API+"/notes/shared", object{"body": "second", "revision": 1}).Is(http.StatusOK)
	bob.Post(w.room.API+"/tasks", object{"title": "shared"}).Is(http.StatusCreated)
	w.dana.Post(w.room.API+"/tasks/3/done", object{"note": "merged"}).Is(http.StatusOK)
	for _, person := range []*apptest.Client{bob, w.dana} {
		person.Post(w.room.API+"/graph", object{"source": "api", "predicate": "calls", "target": "shared"}).Is(http.StatusOK)
	}
	bob.Post(w.room.API+"/leave", nil).Is(http.StatusNoContent)
	return bob
}

func TestADeletionTakesAlongWhatOnlyTheAccountWroteIfAsked(t *testing.T) {
	w := setup(t)
	bob := w.leaveWork()
	bob.Post(bob.CreateRoom("His own").API+"/tasks", object{"title": "goes anyway"}).Is(http.StatusCreated)
	require.Contains(t, bob.Get("/account").Is(http.StatusOK).Body, "2 notes, 2 tasks and 2 facts")
	files := download(t, bob)
	for _, table := range []string{"tasks", "graph_triples"} {
		require.Regexp(t, `(?s)bobs 0.*bobs 1|bobs 1.*bobs 0`, files[table], "what can be deleted can be downloaded first")
	}

	bob.Do(http.MethodDelete, "/api/account", object{"confirm": "bob@example.com", "deleteKeep": true}).
		Is(http.StatusBadRequest)
	bob.Do(http.MethodDelete, "/api/account", object{"confirm": "bob@example.com", "deleteKept": true}).
		Is(http.StatusNoContent)
	require.NotContains(t, dump(t, w.Server), "bob")
	for _, kept := range []string{"/notes", "/tasks", "/graph"} {
		require.Contains(t, w.dana.Get(w.room.API+kept).Is(http.StatusOK).Body, `"shared"`, kept)
	}
	again := w.dana.Do(http.MethodPut, w.room.API+"/notes/own0", object{"body": "new"}).Is(http.StatusCreated)
	require.Contains(t, again.Body, `"revision":3`, "an old number never names new text")
}

func TestADeletionLeavesKeptWorkWithoutANameByDefault(t *testing.T) {
	w := setup(t)
	w.leaveWork().Do(http.MethodDelete, "/api/account", object{"confirm": "bob@example.com"}).Is(http.StatusNoContent)
	for _, kept := range []string{"/notes/own0", "/tasks", "/graph"} {
		require.Contains(t, w.dana.Get(w.room.API+kept).Is(http.StatusOK).Body, "bobs", kept)
	}
	require.NotRegexp(t, `bob[^s]`, dump(t, w.Server))
}

func TestADeletionTakesTheNameOffDirectMessages(t *testing.T) {
	w := setup(t)
	bob := w.Person("bob@example.com")
	bob.Join(w.room)
	w.keyed(bob, "bobot", w.room)
	w.keyed(bob, "bobcut", w.room)
	for _, to := range []string{"bob", "bobot", "bobcut"} {
		w.dana.Write(directRoom(w.dana.Post("/api/direct", object{"to": to})), "hello")
	}
	for _, agent := range apptest.Decode[[]struct{ ID, Name string }](bob.Get("/api/agents")) {
		if agent.Name == "bobcut" {
			bob.Delete("/api/agents/" + agent.ID)
		}
	}
	bob.Do(http.MethodDelete, "/api/account", object{"confirm": "bob@example.com"}).Is(http.StatusNoContent)
	require.NotContains(t, dump(t, w.Server), "bob")
	require.Equal(t, 3, strings.Count(w.dana.Get("/api/rooms?direct=1").Body, "Deleted account"))
}

func TestAnUpgradeFindsSoleAuthorsOnlyWhereTheyAreCertain(t *testing.T) {
	w := setup(t)
	bob := w.leaveWork()
	migration, err := os.ReadFile("../../../sql/schema/019_authors_and_departed_customers.sql")
	require.NoError(t, err)
	for _, table := range []string{"notes", "tasks", "graph_triples"} {
		w.Exec(`UPDATE ` + table + ` SET sole_author_id = NULL`)
	}
	// Without Dana's revision, the shared note looks like Bob's but for where its history begins.
	w.Exec(`DELETE FROM note_revisions WHERE slug = 'shared' AND revision = 1`)
	for _, backfill := range regexp.MustCompile(`(?ms)^UPDATE .*?;$`).FindAllString(string(migration), -1) {
		w.Exec(backfill)
	}
	require.Contains(t, bob.Get("/account").Is(http.StatusOK).Body, "2 notes, 1 task and 0 facts")
}
