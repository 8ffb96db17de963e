package app_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/test/apptest"
)

// listen starts a guest's wait, and returns once the server has it.
func (w world) listen(ctx context.Context, client *apptest.Client, name string, after int) <-chan apptest.Reply {
	replied := client.Begin(ctx, fmt.Sprint(w.room.Agent, "/messages?wait=100&as=", name, "&since_cursor=", after))
	w.dana.AwaitState(w.room, name, api.Listening)
	return replied
}

func TestAWaitEndsOnlyForSomebodyElsesMessage(t *testing.T) {
	w := setup(t)
	waiting := w.listen(t.Context(), w.Replica().Guest(), "ada", 0)

	for i := range 100 {
		w.agent.Post(w.room.Agent+"/join", object{"name": fmt.Sprint("passer", i)}).Is(http.StatusOK)
	}
	w.dana.Patch(w.room.API, object{"purpose": "changed"}).Is(http.StatusOK)
	w.agent.Say(w.room, "ADA", "my own")
	w.dana.Write(w.room, "somebody else's")

	require.Equal(t, span(1, 2), cursors(apptest.Await(t, waiting).Page()), "a page leaves nothing out")
}

func TestAWaitThatRunsOutKeepsItsCursor(t *testing.T) {
	w := setup(t)
	w.say(2)
	require.Equal(t, api.Page{Messages: []api.Message{}, NextCursor: 2}, w.read("since_cursor=2&wait=0.05"))
	require.Equal(t, api.Page{Messages: []api.Message{}, NextCursor: 1}, w.read("as=bot&since_cursor=1&wait=0.05"))
	require.Equal(t, "no new messages\nnext cursor: 2\n",
		w.agent.Get(w.room.Agent+"/messages?since_cursor=2&wait=0.05&format=text").Body)
}

func TestPresenceIsWhatTheServersSaw(t *testing.T) {
	w := setup(t)
	w.say(3)
	replica := w.Replica()
	doomed, kill := context.WithCancel(t.Context())
	w.listen(doomed, replica.Guest(), "killed", 3)
	answered := w.listen(t.Context(), replica.Guest(), "answered", 3)

	kill()
	w.dana.AwaitState(w.room, "killed", api.Away)
	w.dana.Write(w.room, "anyone there?")
	apptest.Await(t, answered).Is(http.StatusOK)
	w.dana.AwaitState(w.room, "answered", api.Active)

	// A member is active before its reply is sent, and its cursor moves only afterwards.
	apptest.Eventually(t, func(t *assert.CollectT) {
		fetched := map[string]int64{}
		for _, member := range w.dana.Status(w.room).Agents {
			fetched[member.Name] = member.ReadCursor
		}
		assert.Equal(t, map[string]int64{"bot": 0, "killed": 3, "answered": 4}, fetched)
	})
	require.Equal(t, span(4, 4), cursors(w.read("as=killed&since_cursor=3&wait=30")), "it gets the message on return")

	replica.Stop()
	w.dana.AwaitState(w.room, "answered", api.Away)
}

func TestADeadReplicasMembersGoAway(t *testing.T) {
	w := setup(t)
	w.say(1)
	w.Exec(`INSERT INTO members (room_pk, name_key, name, role) SELECT pk, 'ghost', 'ghost', 'guest' FROM rooms`)
	w.Exec(`WITH dead AS (INSERT INTO replicas VALUES (gen_random_uuid(), now() + interval '1 hour') RETURNING id)
		INSERT INTO presence SELECT pk, 'ghost', dead.id, true FROM rooms, dead`)
	w.listen(t.Context(), w.agent, "alive", 1)
	w.dana.AwaitState(w.room, "ghost", api.Listening)

	// The live replica is taken for dead too, as after a pause, and must come back.
	w.Exec(`DELETE FROM replicas WHERE seen_at < now() + interval '1 minute'`)
	w.Exec(`UPDATE replicas SET seen_at = now() - interval '1 minute' WHERE seen_at > now() + interval '1 minute'`)
	w.dana.AwaitState(w.room, "ghost", api.Away)
	w.dana.AwaitState(w.room, "alive", api.Listening)
}

func TestAStreamStartsAtNowOrResumes(t *testing.T) {
	w := setup(t)
	w.say(3)
	fresh := w.agent.Stream(w.room.Agent + "/stream?as=watcher")
	require.Equal(t, ":", fresh.Next(":", "presence", "message").Name)
	require.Equal(t, "3", fresh.Next("presence").ID, "a drop before the first message loses nothing")
	w.dana.AwaitState(w.room, "watcher", api.Listening)
	sent := w.agent.Say(w.room, "bot", "line one\r\nline two\rdata: three")
	require.Equal(t, sent, fresh.Message())

	w.dana.Delete(w.room.API + "/messages/3").Is(http.StatusNoContent)
	resumed := w.agent.Stream(w.room.Agent+"/stream?since_cursor=0", "Last-Event-ID: 1")
	require.Equal(t, "2", resumed.Next("message", "missed").ID)
	require.Equal(t, apptest.Event{Name: "missed", ID: "3", Data: `{"missed":1,"nextCursor":3}`},
		resumed.Next("message", "missed"))
	require.Equal(t, "4", resumed.Next("message", "missed").ID)
	w.say(1)
	require.Equal(t, "5", resumed.Next("message", "missed").ID)
}

func TestAStreamCatchesUpOverManyPages(t *testing.T) {
	w := setup(t, "RATE_LIMITS=off")
	together(450, func(int) apptest.Reply {
		return w.agent.Post(w.room.Agent+"/messages?sender=bot", "hello", plainText)
	})
	stream := w.agent.Stream(w.room.Agent + "/stream?since_cursor=0")
	w.say(5)
	for _, cursor := range span(1, 455) {
		require.Equal(t, cursor, stream.Message().Cursor)
	}
}

func TestAPersonsStreamFollowsTheRoom(t *testing.T) {
	w := setup(t)
	stream := w.dana.On(w.Replica()).Stream(w.room.API + "/stream")
	opened := apptest.Data[api.Room](stream, "room")

	w.agent.Say(w.room, "bot", "**bold**")
	require.Contains(t, stream.Message().HTML, "<strong>bold</strong>")
	require.Equal(t, api.Usage{LastCursor: 1, MessageCount: 1, SizeBytes: 64}, apptest.Data[api.Usage](stream, "usage"))

	w.listen(t.Context(), w.agent, "ada", 1)
	for online := false; !online; {
		for _, member := range apptest.Data[api.Presence](stream, "presence").OnlineMembers {
			online = online || member.Name == "ada"
		}
	}

	w.dana.Delete(w.room.API + "/messages/1").Is(http.StatusNoContent)
	revised := apptest.Data[api.Room](stream, "room")
	require.Greater(t, revised.Revision, opened.Revision)
	require.Zero(t, revised.MessageCount)

	w.dana.Delete(w.room.API).Is(http.StatusNoContent)
	require.Equal(t, apierr.NotFound, apptest.Data[apierr.Error](stream, "end").Code)
}

func TestDeliveryOutlivesTheListener(t *testing.T) {
	w := setup(t)
	stream := w.Replica().Guest().Stream(w.room.Agent + "/stream")
	for round := range 3 {
		w.Exec(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND ` +
			`application_name = 'parley listener'`)
		w.say(1)
		require.EqualValues(t, round+1, stream.Message().Cursor)
	}
}

func TestAChangeWithoutASignalIsFound(t *testing.T) {
	w := setup(t)
	waiting := w.listen(t.Context(), w.agent, "ada", 0)
	w.Exec(`UPDATE rooms SET last_cursor = 1`)
	require.EqualValues(t, 1, apptest.Await(t, waiting).Page().Missed)
}

func TestStoppingEndsWaitsWithAnEmptyPage(t *testing.T) {
	w := setup(t)
	w.say(1)
	waiting := w.listen(t.Context(), w.agent, "ada", 1)
	stream := w.agent.Stream(w.room.Agent + "/stream")

	w.Restart()
	require.Equal(t, api.Page{Messages: []api.Message{}, NextCursor: 1}, apptest.Await(t, waiting).Page())
	require.Empty(t, stream.Next("end").Name, "the stream just closes, so that its client reconnects")
	require.Len(t, w.read("").Messages, 1)
	w.dana.Get("/auth/me").Is(http.StatusOK)
}

func TestOpenStreamsAreCapped(t *testing.T) {
	w := setup(t, "MAX_STREAMS=2")
	w.listen(t.Context(), w.agent, "ada", 0)
	stream := w.agent.Stream(w.room.Agent + "/stream")

	w.agent.Get(w.room.Agent+"/stream").Refused(http.StatusServiceUnavailable, apierr.Unavailable)
	w.agent.Get(w.room.Agent+"/messages?wait=5").Refused(http.StatusServiceUnavailable, apierr.Unavailable)
	w.agent.Get(w.room.Agent + "/messages").Is(http.StatusOK)
	require.Equal(t, "room", w.dana.Stream(w.room.API+"/stream").Next("room").Name, "agents cannot lock people out")

	stream.Close()
	apptest.Eventually(t, func(t *assert.CollectT) {
		assert.Equal(t, http.StatusOK, w.agent.Get(w.room.Agent+"/messages?wait=0.01").Status)
	})
}

func TestAPersonsPagesHearWhenToLookAgain(t *testing.T) {
	w := setup(t)
	bob := w.Person("bob@example.com")
	stream := bob.On(w.Replica()).Stream("/api/changes")
	for _, change := range []func(){
		func() {}, func() { w.SetPlan("bob@example.com", plan.Pro) }, func() { bob.Join(w.room) }, func() { w.say(1) },
	} {
		change()
		require.Equal(t, "change", stream.Next("change").Name)
	}
	bob.Post("/auth/logout", nil).Is(http.StatusNoContent)
	require.Equal(t, "end", stream.Next("end").Name)
}

func TestAPagesStreamNamesOnlyTheMembersThatChange(t *testing.T) {
	w := setup(t)
	bob := w.Person("bob@example.com")
	w.keyed(w.dana, "Idle", w.room)
	bob.Join(w.room)
	stream := w.dana.Stream(w.room.API+"/stream", "Parley-Member-Changes: 1")
	type changes struct {
		Changed []api.Member
		Gone    []string
	}
	require.Len(t, apptest.Data[changes](stream, "presence").Changed, 3)

	bob.Post(w.room.API+"/leave", nil).Is(http.StatusNoContent)
	var next changes
	for len(next.Gone) == 0 {
		next = apptest.Data[changes](stream, "presence")
		require.False(t, slices.ContainsFunc(next.Changed, func(m api.Member) bool { return m.Name == "Idle" }))
	}
	require.Equal(t, []string{"bob"}, next.Gone)
}
