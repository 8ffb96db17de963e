package app_test

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

// Requests share the queries that check them. Each door is kept busy with the very credential that is then ended on
// another replica, so that an answer from an earlier query would let it act once more.
func TestNoDoorTakesAPostOnceItsSenderIsOut(t *testing.T) {
	w := setup(t, "RATE_LIMITS=off")
	dana, text := w.dana.On(w.Replica()), object{"content": "hello"}
	sam := w.Person("sam@example.com")
	sam.Join(w.room)
	posting := func(sender *apptest.Client, path string) func() bool {
		return func() bool { return sender.Post(path+"/messages", text).Status == http.StatusCreated }
	}
	overMCP := func(key string) func() bool {
		return func() bool {
			reply := w.Bearer(key).Post("/mcp", object{
				"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": object{"name": "post_message", "arguments": text},
			})
			return reply.Status == http.StatusOK && !strings.Contains(reply.Body, "isError")
		}
	}
	check := func(what string, post func() bool, end func() apptest.Reply) {
		busy, stop := context.WithCancel(t.Context())
		var posters sync.WaitGroup
		defer posters.Wait()
		defer stop()
		for range 3 {
			posters.Go(func() {
				for busy.Err() == nil {
					post()
				}
			})
		}
		require.True(t, post(), "before %s", what)
		require.Less(t, end().Status, 300, what)
		require.False(t, post(), "after %s", what)
	}

	for door, post := range map[string]func(string) func() bool{
		"REST": func(key string) func() bool { return posting(w.Bearer(key), w.room.Agent) }, "MCP": overMCP,
	} {
		card := dana.CreateAgent("replaced on "+door, w.room)
		check("a new key, on "+door, post(card.Key), func() apptest.Reply {
			return dana.Post("/api/agents/"+card.ID.String()+"/key", nil)
		})
		card = dana.CreateAgent("removed on "+door, w.room)
		check("an agent's removal, on "+door, post(card.Key), func() apptest.Reply {
			return dana.Delete(w.room.API + "/members/" + card.ID.String())
		})
	}

	made := apptest.Decode[api.Token](sam.Post("/api/tokens", object{"name": "script"}))
	check("revoking a token", posting(w.Bearer(made.Secret), w.room.API), func() apptest.Reply {
		return sam.Delete("/api/tokens/" + made.ID.String())
	})
	check("ending a session", posting(w.Person("sam@example.com"), w.room.API), func() apptest.Reply {
		return sam.Delete("/api/sessions")
	})
	sam = w.Person("sam@example.com")
	author := sam.Write(w.room, "still here").AuthorID
	check("a person's removal", posting(sam, w.room.API), func() apptest.Reply {
		return dana.Delete(w.room.API + "/members/" + author.String())
	})
}

// Read marks and positions are stored for many members at once.
func TestALockedMemberHoldsUpNobodyElseAndLosesNothing(t *testing.T) {
	w := setup(t)
	other := w.dana.CreateRoom("Other")
	held, free := w.Bearer(w.dana.CreateAgent("held", w.room).Key), w.Bearer(w.dana.CreateAgent("free", other).Key)
	lock, err := w.Connect().Begin(t.Context())
	require.NoError(t, err)
	_, err = lock.Exec(t.Context(),
		`SELECT FROM members m JOIN rooms r ON r.pk = m.room_pk WHERE r.id = $1 FOR NO KEY UPDATE OF m`, w.room.ID)
	require.NoError(t, err)

	var waiting sync.WaitGroup
	waiting.Go(func() { w.dana.Post(w.room.API+"/messages", object{"content": "held"}) })
	require.Len(t, w.read("since_cursor=0&wait=30").Messages, 1)
	waiting.Go(func() { held.Get("/agent/inbox") })
	watcher := w.Connect()
	apptest.Eventually(t, func(t *assert.CollectT) {
		var count int
		assert.NoError(t, watcher.QueryRow(context.Background(), `SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event_type = 'Lock' AND query ~ 'MemberLock|MemberMarkRead '`,
		).Scan(&count))
		assert.Equal(t, 2, count)
	})

	w.dana.Write(other, "free")
	require.Len(t, apptest.Decode[api.Inbox](free.Get("/agent/inbox")).Messages, 1)
	require.NoError(t, lock.Rollback(t.Context()))
	waiting.Wait()
	for _, room := range []apptest.Room{w.room, other} {
		require.EqualValues(t, 1, w.dana.Status(room).Room.ReadCursor)
	}
	for _, agent := range []*apptest.Client{held, free} {
		require.Empty(t, apptest.Decode[api.Inbox](agent.Get("/agent/inbox")).Messages)
	}
}
