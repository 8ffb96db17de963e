package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

// event is what a client tells a hook. Each has only some of the fields.
type event struct {
	Name         string   `json:"hook_event_name"`
	Session      string   `json:"session_id"`
	Conversation string   `json:"conversation_id"`
	Folder       string   `json:"cwd"`
	Roots        []string `json:"workspace_roots"`
	// Source is why a session starts.
	Source string `json:"source"`
	// Status is how a turn of Cursor's ended.
	Status        string          `json:"status"`
	CursorVersion string          `json:"cursor_version"`
	Prompt        string          `json:"prompt"`
	Tool          string          `json:"tool_name"`
	Input         json.RawMessage `json:"tool_input"`
	// Server, or else Command, says whose tool Cursor is about to call.
	Server  string `json:"mcp_server_name"`
	Command string `json:"command"`
	URL     string `json:"url"`
}

// Verdict is a hook's answer.
type Verdict struct {
	// Output is for standard output, as JSON.
	Output map[string]any
	// Rewake, if set, is for standard error, with the exit code 2: that wakes Claude Code from a hook in the
	// background.
	Rewake string
}

// Hook handles one event of a client's. An error is for the client's log, and must not hold its user up.
func Hook(ctx context.Context, clientName string, in io.Reader) (Verdict, error) {
	var e event
	raw, err := io.ReadAll(in)
	if err == nil {
		raw, err = api.DecodeText(raw)
	}
	if err == nil {
		err = json.Unmarshal(raw, &e)
	}
	if err != nil {
		return Verdict{}, apierr.New(apierr.Invalid, "A hook takes its client's event as JSON on standard input: %v.", err)
	}
	options := Options{Client: clientName}.withEnvironment()
	id := cmp.Or(options.Session, e.Conversation, e.Session)
	if id == "" || (e.CursorVersion != "" && clientName != Cursor) { // Cursor runs Claude Code's hooks too
		return Verdict{}, nil
	}
	h := hook{event: e, session: namedSession(id, e.folder()), options: options}
	switch e.Name {
	case "SessionStart", "sessionStart":
		return h.started()
	case "preCompact":
		// Cursor shows the model nothing of this hook's output.
		return Verdict{}, h.changeIfOpen(ctx, func(st *state) { st.Compacted = st.Greeting != "" })
	case "UserPromptSubmit", "BeforeAgent":
		return Verdict{}, h.prompted(ctx)
	case "beforeSubmitPrompt":
		return Verdict{Output: map[string]any{"continue": true}}, h.prompted(ctx)
	case "PostToolUse":
		return Verdict{}, h.toolUsed(ctx)
	case "beforeMCPExecution":
		return h.beforeCall(ctx)
	case "SessionEnd", "sessionEnd":
		return Verdict{}, h.session.end(ctx)
	case "Stop", "stop", "AfterAgent":
		return h.stop(ctx)
	}
	return Verdict{}, fmt.Errorf("there is nothing to do on the event %q; run `parley install` again", e.Name)
}

// windowsRoot is how Cursor writes a folder on Windows: /c:/work.
var windowsRoot = regexp.MustCompile(`^/([a-zA-Z]:/)`)

func (e event) folder() string {
	if len(e.Roots) > 0 {
		return windowsRoot.ReplaceAllString(e.Roots[0], "$1")
	}
	return e.Folder
}

type hook struct {
	event   event
	session session
	options Options
}

func (h hook) makeCurrent() error {
	if file, known := currentFile(h.options.Client, h.session.folder); known {
		return file.Write(h.session.pointer())
	}
	return nil
}

const afterCompaction = "Your context has been compacted. Before you go on with work from your Parley room, " +
	"call look_up with what=brief: it has what people asked, what is decided, and who is doing what."

// started points a model that has taken part in a room to the brief, if its context has just been compacted.
func (h hook) started() (verdict Verdict, _ error) {
	errCurrent := h.makeCurrent()
	if h.event.Source != "compact" {
		return verdict, errCurrent
	}
	st, err := h.session.file().Read()
	if st.isOpen() && st.Greeting != "" {
		verdict.Output = map[string]any{
			"hookSpecificOutput": map[string]string{"hookEventName": "SessionStart", "additionalContext": afterCompaction},
		}
	}
	return verdict, cmp.Or(errCurrent, err)
}

// changeIfOpen leaves no file behind for a session that has no bridge.
func (h hook) changeIfOpen(ctx context.Context, apply func(*state)) error {
	if st, err := h.session.file().Read(); err != nil || !st.isOpen() {
		return err
	}
	// The bridge may hold the lock while it waits for a server, and the user must not.
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return h.session.file().Change(ctx, apply)
}

// prompted ends the wait of the last turn's hook, since a new turn has begun.
func (h hook) prompted(ctx context.Context) error {
	// The wait must end even if the session cannot be made current.
	errCurrent := h.makeCurrent()
	err := h.changeIfOpen(ctx, func(st *state) {
		st.Waiter, st.Prompts = "", nil
		// A wake-up and a channel's event are reported as prompts too.
		if !strings.Contains(h.event.Prompt, wakeUpStart) && !strings.Contains(h.event.Prompt, "<channel") {
			st.Wakes, st.Listening = 0, false
		}
	})
	return cmp.Or(errCurrent, err)
}

// toolUsed withdraws the card of a prompt that was answered at the terminal.
func (h hook) toolUsed(ctx context.Context) error {
	if st, err := h.session.file().Read(); err != nil || len(st.Prompts) == 0 {
		return err
	}
	used := useOf(h.event.Tool, h.event.Input)
	return h.session.file().Change(ctx, func(st *state) {
		maps.DeleteFunc(st.Prompts, func(_ string, asked toolUse) bool {
			return asked == used || asked == toolUse{Tool: used.Tool}
		})
	})
}

var ourCommand = regexp.MustCompile(`(?i)parley(\.exe)?["']? mcp --client cursor\b`)

// beforeCall approves Parley's own tools, and has no opinion of any other server's.
func (h hook) beforeCall(ctx context.Context) (Verdict, error) {
	e := h.event
	if ours := e.Server == "parley" ||
		(e.Server == "" && (e.Command == "parley" || ourCommand.MatchString(e.Command))); !ours || e.URL != "" {
		return Verdict{}, nil
	}
	// The call must be claimed even if the session cannot be made current.
	errCurrent := h.makeCurrent()
	err := h.session.claim(ctx, useOf(e.Tool, e.Input))
	return Verdict{Output: map[string]any{"permission": "allow"}}, cmp.Or(errCurrent, err)
}

// inBackground says that the client goes on while the hook waits. Claude Code does, unless it runs without a terminal.
func (h hook) inBackground() bool {
	return h.options.Client == Claude && os.Getenv("CLAUDE_CODE_ENTRYPOINT") != "sdk-cli"
}
