package bridge_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestASessionIsPointedToTheBriefAndWokenByItsTasks(t *testing.T) {
	w := setup(t)
	w.git("init")
	w.git("remote", "add", "origin", "https://example.com/acme/shop.git")
	w.machine = w.machine.With("PARLEY_SESSION=one")
	e := w.start("codex")
	e.makeRoom()
	e.check()
	name, room := w.joined()
	claimed := e.Call("claim_paths", object{"action": "claim", "paths": []string{"src"}})
	assert.Regexp(t, `paths of \S+ in shop until`, claimed)

	assert.Equal(t, noOpinion, w.hook("codex", object{"hook_event_name": "SessionStart", "source": "resume"}).OK())
	assert.Contains(t, w.hook("codex", object{"hook_event_name": "SessionStart", "source": "compact"}).OK(), "what=brief")
	w.hook("cursor", object{"hook_event_name": "preCompact"}).OK()
	assert.Contains(t, e.listen(), "what=brief")

	w.dana.Post(room.API+"/tasks", object{"title": "Ship", "assignee": name}).Is(http.StatusCreated)
	assert.Contains(t, w.hook("codex", object{"hook_event_name": "Stop"}).OK(), "block")
	assert.Contains(t, e.check(), "change: for you: dana assigned task 1")

	w.dana.Write(room, "Only the API today")
	assert.Contains(t, e.Call("look_up", object{"what": "brief"}), "Only the API today")
	assert.NotContains(t, e.check(), "Only the API today")
}
