package bridge_test

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
	"github.com/parley/parley/internal/test/pgtest"
)

func TestMain(m *testing.M) { os.Exit(pgtest.Main(m)) }

type object = apptest.Object

// world is a server, and Dana with a machine on which she has logged in.
type world struct {
	*apptest.Server
	t       *testing.T
	dana    *apptest.Client
	machine *clitest.Machine
}

func setup(t *testing.T, settings ...string) world {
	apptest.SkipIfShort(t)
	t.Parallel()
	server := apptest.Start(t, settings...)
	dana := server.Person("dana@example.com")
	return world{server, t, dana, clitest.LoggedIn(t, server, dana)}
}

// setupWithRoom has had a session make the project's room, so that later ones join it as they start.
func setupWithRoom(t *testing.T) world {
	w := setup(t)
	e := w.start("test")
	e.makeRoom()
	e.quit()
	return w
}

func (w world) git(args ...string) {
	require.NoError(w.t, exec.Command("git", append([]string{"-C", w.machine.Dir}, args...)...).Run())
}

func (w world) rooms() []api.Room { return apptest.Decode[[]api.Room](w.dana.Get("/api/rooms")) }

// awaitAgents waits until Dana has so many agents, each in a room.
func (w world) awaitAgents(count int) (agents api.Agents) {
	w.t.Helper()
	apptest.Eventually(w.t, func(t *assert.CollectT) {
		agents = apptest.Decode[api.Agents](w.dana.Get("/api/agents").Is(http.StatusOK))
		require.Len(t, agents, count)
		for _, agent := range agents {
			require.NotEmpty(t, agent.Rooms)
		}
	})
	return agents
}

// joined waits for the only agent, and gives its name and room.
func (w world) joined() (string, apptest.Room) {
	w.t.Helper()
	agent := w.awaitAgents(1)[0]
	return agent.Name, apptest.RoomAt(agent.Rooms[0].ID.String())
}

func (w world) hook(client string, event object) clitest.Result {
	return w.machine.Pipe(string(api.JSON(event)), "hook", client)
}

func (w world) startHook(client string, event object) *clitest.Process {
	hook := w.machine.Start("hook", client)
	_, err := hook.Stdin.Write(api.JSON(event))
	require.NoError(w.t, err)
	require.NoError(w.t, hook.Stdin.Close())
	return hook
}

// editor adds what these tests often do.
type editor struct {
	*clitest.Editor
	t *testing.T
}

// start runs the bridge as a client of that name would. Arguments with an = are for the environment.
func (w world) start(client string, args ...string) *editor {
	machine, flags := w.machine, []string{}
	for _, arg := range args {
		if strings.Contains(arg, "=") {
			machine = machine.With(arg)
		} else {
			flags = append(flags, arg)
		}
	}
	return &editor{machine.StartEditor(client, flags...), w.t}
}

func (e *editor) check() string { return e.Call("read_new_messages", object{"wait": 0}) }

func (e *editor) post(content string) string {
	return e.Call("post_message", object{"content": content})
}

// makeRoom is a write that leaves no message behind.
func (e *editor) makeRoom() string {
	return e.Call("claim_paths", object{"action": "release"})
}

// listen is a model that chooses to wait.
func (e *editor) listen() string { return e.Call("read_new_messages", object{"wait": 0.01}) }

func (e *editor) tools() (names []string) {
	for _, tool := range e.Reply(e.Request("tools/list", nil)).Result.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func (e *editor) quit() {
	require.NoError(e.t, e.Stdin.Close())
	e.Wait().Exits(0)
}
