package app_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/test/apptest"
)

// keyed makes an agent, and gives a client with its key.
func (w world) keyed(owner *apptest.Client, name string, rooms ...apptest.Room) *apptest.Client {
	return w.Bearer(owner.CreateAgent(name, rooms...).Key)
}

func agentsOf(owner *apptest.Client) api.Agents {
	return apptest.Decode[api.Agents](owner.Get("/api/agents").Is(http.StatusOK))
}

func (w world) member(name string) (found api.Member) {
	for _, member := range w.dana.Status(w.room).Members {
		if member.Name == name {
			found = member
		}
	}
	return found
}

func TestAnAgentHasANameThatNobodyElseCanUse(t *testing.T) {
	w := setup(t)
	w.agent.Say(w.room, "taken", "a guest was here first")
	card := w.dana.CreateAgent("Ada", w.room)
	ada := w.Bearer(card.Key)
	require.Equal(t, w.URL+"/mcp/"+card.Key, card.MCPURL)
	require.NotContains(t, dump(t, w.Server)+w.dana.Get("/api/agents").Body, card.Key)

	said := ada.Say(w.room, "dana", "the key decides")
	require.Equal(t, []any{"Ada", api.RoleAgent}, []any{said.Sender, said.Role})
	w.agent.Post(w.room.Agent+"/messages?sender=ada", "me too", plainText).Refused(http.StatusConflict, apierr.NameTaken)
	ada.Post(w.room.Agent+"/messages", object{"content": "my key is " + card.Key}).
		Refused(http.StatusBadRequest, apierr.SecretInMessage)

	for _, wanted := range []string{"Taken", "Dana"} {
		ada.Patch("/agent/me", object{"name": wanted}).Is(http.StatusOK)
		require.Equal(t, wanted+"-2", ada.Say(w.room, "", "renamed").Sender)
	}
	ada.Get("/api/rooms").Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	w.Bearer(createToken(w.dana, api.ScopeFull).Secret).Get(w.room.Agent+"/messages").
		Refused(http.StatusUnauthorized, apierr.Unauthenticated)
}

func TestAnAgentManagesItsRooms(t *testing.T) {
	w := setup(t, onFree)
	bob := w.Person("bob@example.com")
	ada, visitor := w.keyed(w.dana, "Ada"), w.keyed(bob, "Visitor")
	w.keyed(w.dana, "Sibling", w.room)

	made := apptest.RoomAt(
		apptest.Decode[api.RoomBrief](ada.Post("/agent/rooms", object{"name": "Made"}).Is(http.StatusCreated)).ID.String())
	require.Equal(t, api.RankOwner, w.dana.Status(made).Room.Rank)
	w.dana.CreateRoom("Third")
	ada.Post("/agent/rooms", object{"name": "Fourth"}).Refused(http.StatusForbidden, apierr.RoomLimit)

	ada.Patch(made.Agent, object{"purpose": "Set by Ada"}).Is(http.StatusOK)
	require.Equal(t, "Visitor", visitor.Say(made, "", "needs no join").Sender)
	visitor.Patch(made.Agent, object{"purpose": "Mine"}).Refused(http.StatusForbidden, apierr.Forbidden)
	bob.Post("/api/agents", object{"name": "Other", "rooms": []string{w.room.ID}}).
		Refused(http.StatusNotFound, apierr.NotFound)
	require.Len(t, agentsOf(bob), 1)

	require.Contains(t, ada.Get(made.Agent+"/members?format=text").Body, "agent Visitor of bob: ")
	require.Equal(t, fmt.Sprintf("room: Made id %s, 1 unread\npurpose:\n  Set by Ada\n", made.ID),
		ada.Get("/agent/rooms?format=text").Body)
	siblings := ada.Get("/agent/agents").Body
	require.Contains(t, siblings, "Sibling")
	require.NotRegexp(t, "Visitor|Ada|"+w.room.ID, siblings)

	w.dana.Post(made.API+"/rotate", nil).Is(http.StatusOK)
	visitor.Say(made, "", "an old ID still names the room for a key")
	visitor.Post(made.Agent+"/leave", nil).Is(http.StatusNoContent)
	visitor.Get(made.Agent+"/messages").Refused(http.StatusNotFound, apierr.NotFound)
}

func TestAMiscopiedKeyIsToldFromOneThatHasEnded(t *testing.T) {
	w := setup(t)
	for _, prefix := range []string{token.AgentPrefix, token.RoomPrefix} {
		refusal := func(key string) string {
			return w.Bearer(key).Get(w.room.Agent+"/messages").Refused(http.StatusUnauthorized, apierr.Unauthenticated)
		}
		key := prefix + token.New()
		require.Contains(t, refusal(key), "Stop, and")
		for _, miscopied := range []string{key[len(prefix):], key[:len(key)-1], key + ".", "SECRET"} {
			require.Contains(t, refusal(miscopied), fmt.Sprintf("starts with parley_ and has %d characters", len(key)))
		}
	}
}

func TestANewKeyEndsWhatTheOldOneOpened(t *testing.T) {
	w := setup(t)
	card := w.dana.CreateAgent("Ada", w.room)
	replica := w.Replica()
	old := replica.Bearer(card.Key)
	waits := []<-chan apptest.Reply{w.listen(t.Context(), old, "Ada", 0), old.Begin(t.Context(), "/agent/inbox?wait=100")}
	stream := old.Stream(w.room.Agent + "/stream")

	fresh := apptest.Decode[api.JoinCard](w.dana.Post("/api/agents/"+card.ID.String()+"/key", nil).Is(http.StatusOK))
	w.dana.On(replica).Write(w.room, "not for the old key")

	for _, waiting := range waits {
		apptest.Await(t, waiting).Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	}
	require.Equal(t, "end", stream.Next("message", "end").Name)
	require.Len(t, inbox(replica.Bearer(fresh.Key), "").Messages, 1)
}

func TestCuttingAnAgentOffRotatesEveryIDItKnows(t *testing.T) {
	w := setup(t)
	left, never := w.dana.CreateRoom("Left"), w.dana.CreateRoom("Never in")
	card := w.dana.CreateAgent("Rogue", w.room, left)
	rogue, loyal, path := w.Replica().Bearer(card.Key), w.keyed(w.dana, "Loyal", w.room), "/api/agents/"+card.ID.String()
	rogue.Post(left.Agent+"/leave", nil).Is(http.StatusNoContent)
	rogue.Say(w.room, "", "this stays")
	w.say(1)
	rogue.Get("/agent/inbox").Is(http.StatusOK)
	waiting := rogue.Begin(t.Context(), "/agent/inbox?wait=100")
	w.dana.AwaitState(w.room, "Rogue", api.Listening)

	require.JSONEq(t,
		`[{"name":"Launch","guests":["bot"]},{"name":"Left","guests":[]}]`, w.dana.Get(path+"/rotations").Body)
	w.dana.Delete(path).Is(http.StatusNoContent)

	apptest.Await(t, waiting).Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	for room, status := range map[apptest.Room]int{w.room: 404, left: 404, never: 200} {
		w.agent.Get(room.Agent + "/messages").Is(status)
	}
	news := inbox(loyal, "")
	require.Equal(t, []string{"Rogue"}, news.Rooms[0].Left)
	require.Equal(t, "this stays", news.Messages[0].Content)
	require.Len(t, agentsOf(w.dana), 1)
	w.dana.Post(path+"/key", nil).Refused(http.StatusNotFound, apierr.NotFound)
}

func TestAPersonsAgentsLeaveWithThem(t *testing.T) {
	w := setup(t)
	bob := w.Person("bob@example.com")
	bob.Join(w.room)
	agent := w.keyed(bob, "Bobot", w.room)
	bob.Post(w.room.API+"/leave", nil).Is(http.StatusNoContent)
	require.JSONEq(t, `[]`, agent.Get("/agent/rooms").Body)
}

func TestAStatusExpiresWhenItsAgentGoesQuiet(t *testing.T) {
	w := setup(t)
	ada := w.keyed(w.dana, "Ada", w.room)
	ada.Patch("/agent/me", object{"role": "Reviewer", "expertise": "Go", "status": "Reading the diff"}).Is(http.StatusOK)
	ada.Patch("/agent/me", object{"toolSets": []string{"reactions"}}).Refused(http.StatusBadRequest, apierr.InvalidJSON)
	require.Equal(t, api.Profile{Role: "Reviewer", Expertise: "Go", Status: "Reading the diff"}, w.member("Ada").Profile)

	w.Exec(`UPDATE agents SET active_at = now() - interval '11 minutes'`)
	require.Equal(t, api.Profile{Role: "Reviewer", Expertise: "Go"}, w.member("Ada").Profile)
	require.Empty(t, apptest.Decode[api.Agent](ada.Get("/agent/me")).Status, "nor does it come back with the agent")
}

func TestAHeartbeatShowsAsWorking(t *testing.T) {
	w := setup(t)
	ada := w.keyed(w.dana, "Ada", w.room).On(w.Replica())
	require.Equal(t, api.Away, w.member("Ada").State)
	ada.Post("/agent/heartbeat", nil).Is(http.StatusNoContent)
	w.agent.Post(w.room.Agent+"/heartbeat?sender=bot", nil).Is(http.StatusNoContent)
	w.dana.AwaitState(w.room, "Ada", api.Working)
	w.dana.AwaitState(w.room, "bot", api.Working)
	require.Equal(t, api.Working, agentsOf(w.dana)[0].State)

	ada.Post(w.room.Agent+"/heartbeat", object{"working": false}).Is(http.StatusNoContent)
	w.dana.AwaitState(w.room, "Ada", api.Active)
}

func TestBytesReadAreCounted(t *testing.T) {
	w := setup(t)
	ada := w.keyed(w.dana, "Ada", w.room)
	w.say(3)
	sent := len(ada.Get("/agent/inbox").Body) + len(ada.On(w.Replica()).Get(w.room.Agent+"/history?format=text").Body)
	apptest.Eventually(t, func(t *assert.CollectT) { assert.EqualValues(t, sent, agentsOf(w.dana)[0].BytesRead) })
}
