// Package bridge is `parley mcp`, which gives each session of a coding agent an agent of its own on the server,
// and `parley hook`, which keeps that agent listening. The two are separate processes, and meet in files.
package bridge

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
)

// The clients whose ways are known.
const (
	Claude  = "claude"
	Cursor  = "cursor"
	Codex   = "codex"
	Gemini  = "gemini"
	Desktop = "claude-desktop"
)

// FolderVariable names the project's folder, for a client that starts its servers elsewhere.
const FolderVariable = "PARLEY_PROJECT_DIR"

// Options are the user's settings. What is not set is taken from the environment.
type Options struct {
	// Client is one of the known clients, whose hooks may be set up. If it is empty the client is known by the name
	// that it gives.
	Client string
	// Room replaces the project's room, and Name the name that a new agent is given.
	Room, Name string
	// Session replaces the client's own ID for the session. Only PARLEY_SESSION sets it.
	Session string
	// Open shows the room in the browser.
	Open bool
}

func (o Options) withEnvironment() Options {
	get := func(name string) string { return strings.TrimSpace(os.Getenv(name)) }
	o.Room, o.Name = cmp.Or(o.Room, get("PARLEY_ROOM")), cmp.Or(o.Name, get("PARLEY_NAME"))
	o.Session = get("PARLEY_SESSION")
	open, _ := strconv.ParseBool(get("PARLEY_OPEN"))
	o.Open = o.Open || open
	return o
}

// clientCalled knows a client by the name in its initialize request.
func clientCalled(name string) string {
	name = strings.ToLower(name)
	if name == "claude-ai" {
		return Desktop
	}
	for _, known := range []string{Claude, Cursor, Codex, Gemini} {
		if strings.HasPrefix(name, known) {
			return known
		}
	}
	return ""
}

// login is read for each use, so that `parley login` takes effect without a restart of the editor.
func login() (*client.Client, error) {
	stored, err := client.LoadLogin()
	if err != nil {
		return nil, err
	}
	c, err := stored.Client()
	if err != nil {
		return nil, err
	}
	if !c.IsPerson() {
		return nil, apierr.New(apierr.Unauthenticated,
			"PARLEY_TOKEN is one agent's key, and each session needs an agent of its own. "+
				"Unset it and run `parley login`, or connect that agent by its MCP link.")
	}
	return sealed.Attach(c), nil
}
