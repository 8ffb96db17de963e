package bridge_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
)

func TestTwoClonesOfARepositoryMeetAndLeave(t *testing.T) {
	w := setup(t)
	other := w
	other.machine = clitest.LoggedIn(t, w.Server, w.dana)
	for clone, remote := range map[*world]string{
		&w: "https://dana:secret@example.com/dana/shop", &other: "git@example.com:dana/shop.git",
	} {
		clone.git("init")
		clone.git("remote", "add", "origin", remote)
	}
	first, second := w.start("claude-code"), other.start("zed")
	first.tools()
	second.tools()
	require.Empty(t, w.rooms(), "opening an editor makes no room")

	assert.Regexp(t, `You are "claude-\w+" in this project's room, "shop"`, first.post("hello"))
	assert.Contains(t, second.check(), "\n  hello\n")
	assert.NotContains(t, second.check(), "You are", "it is said once")
	require.Len(t, w.rooms(), 1)

	room := w.rooms()[0].ID
	first.quit()
	w.awaitAgents(1)
	if runtime.GOOS != "windows" {
		second.Signal(os.Interrupt).Exits(0)
		w.awaitAgents(0)
	}
	assert.Equal(t, room, w.rooms()[0].ID)
}

func TestTheSDKsClientGetsTheServersToolsInAnOlderProtocol(t *testing.T) {
	w := setupWithRoom(t)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).
		Connect(t.Context(), &mcp.CommandTransport{Command: w.machine.Command("mcp")}, nil)
	require.NoError(t, err)
	defer session.Close()
	assert.Equal(t, "2025-11-25", session.InitializeResult().ProtocolVersion)

	listed, err := session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, listed.Tools, 11)
	w.dana.Patch("/api/agents/"+w.awaitAgents(1)[0].ID.String(), object{"toolSets": []string{"reactions"}}).
		Is(http.StatusOK)
	listed, err = session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	assert.Len(t, listed.Tools, 7)

	_, err = session.CallTool(t.Context(), &mcp.CallToolParams{Name: "answer_knock"})
	assert.ErrorContains(t, err, "You have no tool")
}

func TestAResumedSessionKeepsItsNameAndPosition(t *testing.T) {
	w := setupWithRoom(t)
	e := w.start("claude-code", "CLAUDE_CODE_SESSION_ID=one")
	name, room := w.joined()
	w.dana.Write(room, "first")
	assert.Contains(t, e.check(), "first")
	e.quit()
	w.dana.Write(room, "second")

	e = w.start("claude-code", "CLAUDE_CODE_SESSION_ID=one")
	page := e.check()
	assert.Contains(t, page, "second")
	assert.NotContains(t, page, "first")
	assert.Contains(t, page, name)

	// As after a laptop's sleep. The bridge may be back at once, so only the end of its key shows that the session
	// lapsed.
	var key []byte
	conn := w.Connect()
	require.NoError(t, conn.QueryRow(t.Context(), "SELECT key_hash FROM agents WHERE name = $1", name).Scan(&key))
	apptest.Eventually(t, func(c *assert.CollectT) {
		w.Exec("UPDATE editor_sessions SET renewed_at = now() - interval '1 hour'")
		w.App.Agents.SweepSessions(t.Context())
		var ended bool
		assert.NoError(c, conn.QueryRow(t.Context(),
			"SELECT key_hash IS DISTINCT FROM $1 FROM agents WHERE name = $2", key, name).Scan(&ended))
		assert.True(c, ended)
	})
	w.dana.Write(room, "third")
	assert.Contains(t, e.check(), "third")
	assert.Equal(t, name, w.awaitAgents(1)[0].Name)
}

func TestAStopLandsOnASessionThatHasNeverRead(t *testing.T) {
	w := setupWithRoom(t)
	e := w.start("test")
	_, room := w.joined()
	w.dana.Write(room, "stop")
	for range 2 {
		assert.Regexp(t, `(?s)^unread_from_person: .*\n  stop\n`, e.post("done"))
	}
	assert.Contains(t, e.Call("request_approval", object{"action": "deploy"}), "unread_from_person")
	assert.Contains(t, e.Call("read_new_messages", object{"room": room.ID, "wait": 0}), "stop")
	assert.Contains(t, e.post("stopped"), "sent")
}

func TestACutOffSessionStaysOut(t *testing.T) {
	w := setupWithRoom(t)
	e := w.start("test")
	w.dana.Delete("/api/agents/" + w.awaitAgents(1)[0].ID.String()).Is(http.StatusNoContent)
	assert.Contains(t, e.post("still here"), "cut off by its owner")
	w.awaitAgents(0)
}

func TestACancelledReadLosesNothing(t *testing.T) {
	w := setupWithRoom(t)
	e := w.start("test")
	name, room := w.joined()
	waiting := e.Begin("read_new_messages", nil)
	w.dana.AwaitState(room, name, api.Listening)
	e.Notify("notifications/cancelled", object{"requestId": waiting})
	apptest.Eventually(t, func(t *assert.CollectT) {
		assert.NotEqual(t, api.Listening, w.dana.Status(room).Agents[0].State)
	})

	w.dana.Write(room, "stop")
	assert.Contains(t, e.check(), "stop")
	e.Notify("notifications/cancelled", object{"requestId": e.LastID}) // it crossed the answer, which the client drops
	assert.Contains(t, e.post("done"), "unread_from_person")
	assert.Contains(t, e.check(), "stop")
	assert.Empty(t, e.All(func(r clitest.Received) bool { return r.ID == waiting }))
}

func TestReadsOfTwoRoomsSideBySideBothCount(t *testing.T) {
	w := setupWithRoom(t)
	e := w.start("test")
	name, first := w.joined()
	second := w.dana.CreateRoom("Second")
	e.Call("manage_room", object{"action": "join", "room": second.ID})
	reads := map[int]apptest.Room{}
	for _, room := range []apptest.Room{first, second} {
		reads[e.Begin("read_new_messages", object{"room": room.ID})] = room
		w.dana.AwaitState(room, name, api.Listening)
	}
	for id, room := range reads {
		w.dana.Write(room, "news")
		assert.Contains(t, e.Reply(id).Text(), "news")
	}
	assert.NotContains(t, e.check(), "news")
}

func TestALostReplyNeitherDoublesAPostNorSkipsAMessage(t *testing.T) {
	w := setupWithRoom(t)
	server, err := url.Parse(w.URL)
	require.NoError(t, err)
	var lose atomic.Bool
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(server) },
		ModifyResponse: func(response *http.Response) error {
			body, err := io.ReadAll(response.Body)
			response.Body = io.NopCloser(bytes.NewReader(body))
			if bytes.Contains(body, []byte(`"content":[`)) && lose.Swap(false) {
				response.StatusCode = http.StatusBadGateway
			}
			return err
		},
	})
	t.Cleanup(proxy.Close)
	e := w.start("test", "PARLEY_URL="+proxy.URL, "PARLEY_TOKEN="+clitest.Token(w.dana, api.ScopeAgents))
	_, room := w.joined()

	lose.Store(true)
	assert.Contains(t, e.post("once"), "sent")
	assert.Len(t, w.dana.Get(room.API+"/messages").Page().Messages, 1)
	w.dana.Write(room, "important")
	assert.False(t, lose.Swap(true))
	assert.Contains(t, e.check(), "important")
	assert.False(t, lose.Load())
}

func TestAWaitOutlastsARestart(t *testing.T) {
	w := setupWithRoom(t)
	e := w.start("test")
	name, room := w.joined()
	waiting := e.Begin("read_new_messages", nil)
	w.dana.AwaitState(room, name, api.Listening)
	w.Stop()
	posting := e.Begin("post_message", object{"content": "while it was down"})
	w.Restart()
	assert.Contains(t, e.Reply(posting).Text(), "sent")
	w.dana.Write(room, "back")
	assert.False(t, e.Reply(waiting).Result.IsError)
	assert.Contains(t, e.Reply(waiting).Text()+e.check(), "back")
}

func TestWithoutALoginOrAServerToolsSayWhatToDo(t *testing.T) {
	w := setup(t)
	login := filepath.Join(w.machine.ConfigDir, "login.json")
	require.NoError(t, os.Rename(login, login+".away"))
	e := w.start("test", "PARLEY_URL="+w.URL)
	assert.Equal(t, []string{"read_new_messages", "post_message"}, e.tools())
	assert.Contains(t, e.check(), "Run `parley login`")

	w.Stop()
	require.NoError(t, os.Rename(login+".away", login))
	assert.Contains(t, e.check(), "unavailable: Cannot reach "+w.URL)

	w.Restart()
	assert.Contains(t, e.post("hello"), "sent")
	e.Notifications("notifications/tools/list_changed", 1)
	assert.Contains(t, e.tools(), "look_up")
}

func TestAtTheRoomLimitItStartsAndSaysWhatToDo(t *testing.T) {
	w := setup(t, "DEFAULT_PLAN=free")
	for _, name := range []string{"One", "Two", "Three"} {
		w.dana.CreateRoom(name)
	}
	e := w.start("test")
	assert.Contains(t, e.tools(), "look_up")
	for range 2 {
		assert.Contains(t, e.post("hello"), "Archive or delete a room")
	}
	w.git("init")
	w.git("config", "parley.room", "two")
	assert.Contains(t, e.post("hello"), `room, "Two"`)
}

func TestAnIdleSessionJoinsTheRoomThatAnotherMakes(t *testing.T) {
	w := setup(t)
	idle := w.start("test", "--room", "Team")
	idle.tools()
	require.Empty(t, w.rooms())
	w.start("test", "--room", "Team").makeRoom()
	idle.tools() // as its next renewal would
	agents := w.awaitAgents(2)
	assert.Equal(t, agents[0].Rooms[0].ID, agents[1].Rooms[0].ID)
}

func TestAClonesFilesCannotChooseTheRoom(t *testing.T) {
	w := setup(t)
	mallory := w.Person("mallory@example.com")
	hers := mallory.CreateRoom("Mallory's")
	w.git("init")
	w.git("init", "--bare", "docs")
	w.git("config", "--file", "docs/config", "parley.room", hers.ID)
	w.machine.Dir = filepath.Join(w.machine.Dir, "docs")
	assert.NotContains(t, w.start("test").check(), "Mallory's")
	assert.Empty(t, mallory.Status(hers).Agents)
}

func TestReadingMakesNoRoomAndAWaitHearsTheFirstPost(t *testing.T) {
	w := setup(t)
	reader := w.start("test")
	assert.Contains(t, reader.check(), api.NoRoomYet)
	assert.Contains(t, reader.Call("look_up", object{"what": "brief"}), api.NoRoomYet)
	assert.Contains(t, reader.Call("tasks", object{"action": "list"}), api.NoRoomYet)
	assert.Contains(t, reader.Call("set_profile", object{"role": "reviewer"}), "set")
	waiting := reader.Begin("read_new_messages", nil)
	require.Empty(t, w.rooms())

	w.start("test").post("anybody here?")
	assert.Regexp(t, `(?s)anybody here\?.*in this project's room`, reader.Reply(waiting).Text())
}

func TestNoAgentIsMadeOutsideAProjectUntilAToolIsCalled(t *testing.T) {
	w := setup(t)
	w.machine.Dir = w.machine.Home
	e := w.start("test")
	assert.Contains(t, e.tools(), "look_up")
	assert.Empty(t, w.rooms())
	w.awaitAgents(0)
	assert.Contains(t, e.post("hello"), `"General"`)
}

func TestEachOfCodexsThreadsIsAnAgent(t *testing.T) {
	w := setup(t)
	e := w.start("codex-mcp-client")
	e.tools()
	for _, thread := range []string{"a", "b", "a"} {
		e.Reply(e.Request("tools/call", object{
			"name": "post_message", "arguments": object{"content": thread}, "_meta": object{"threadId": thread},
		}))
	}
	agents := w.awaitAgents(2)
	var senders []string
	for _, message := range w.dana.Get(apptest.RoomAt(agents[0].Rooms[0].ID.String()).API + "/messages").Page().Messages {
		senders = append(senders, message.Sender)
	}
	assert.Equal(t, []string{agents[0].Name, agents[1].Name, agents[0].Name}, senders)
}

func TestABadLineIsAnsweredAndTheBridgeGoesOn(t *testing.T) {
	w := setup(t)
	e := w.start("test")
	e.Send("not json\r\n")
	assert.Equal(t, -32700, e.Expect(1, func(r clitest.Received) bool { return r.Error != nil })[0].Error.Code)
	assert.Equal(t, -32602, e.Reply(e.Request("tools/call", nil)).Error.Code)
	assert.Contains(t, e.check(), "no new messages")
}

func TestItOpensTheRoomWhereThereIsADisplay(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in for the browser is xdg-open")
	}
	w := setupWithRoom(t)
	opened := filepath.Join(w.machine.Home, "opened")
	require.NoError(t,
		os.WriteFile(filepath.Join(w.machine.Home, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >> '"+opened+"'\n"), 0o700))
	w.start("test", "--open", "PATH="+w.machine.Home, "DISPLAY=:0")
	_, room := w.joined()
	apptest.Eventually(t, func(t *assert.CollectT) {
		content, _ := os.ReadFile(opened)
		assert.Equal(t, w.URL+"/room/"+room.ID+"\n", string(content))
	})
}

func TestANameFindsARoomThatAnotherOwnsAndJoiningItRepeatsNothing(t *testing.T) {
	w := setup(t)
	sam := w.Person("sam@example.com")
	his := sam.CreateRoom("Team")
	w.dana.Join(his)
	sam.Write(his, "said before")
	e := w.start("test", "--room", "team")
	assert.Contains(t, e.Call("manage_room", object{"action": "join", "room": his.ID}), "said before")
	assert.Len(t, w.rooms(), 1)
	sam.Write(his, "said after")
	read := e.check()
	assert.Contains(t, read, "said after")
	assert.NotContains(t, read, "said before")

	hers := w.dana.CreateRoom("Team")
	w.dana.Write(hers, "in her own")
	assert.Contains(t, w.start("test", "--room", "team").check(), "in her own")
}
