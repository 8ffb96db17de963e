package bridge

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/parley/parley/internal/client"
)

// Hooks are told which session they belong to, and MCP servers mostly are not. So hooks record the session in a file
// for the bridge.

// pointer is such a record.
type pointer struct {
	Session string    `json:"session"`
	Folder  string    `json:"folder"`
	At      time.Time `json:"at"`
}

func (s session) pointer() pointer { return pointer{s.id, s.folder, time.Now()} }

func (p pointer) session() session { return session{id: p.Session, folder: p.Folder} }

var shells = []string{"sh", "ash", "bash", "dash", "zsh", "fish", "ksh", "cmd", "powershell", "pwsh"}

// host is the client's process: the nearest ancestor that is no shell. It is nil if that cannot be seen.
func host() *process.Process {
	ancestor, err := process.NewProcess(int32(os.Getppid()))
	for ; err == nil; ancestor, err = ancestor.Parent() {
		if name, _ := ancestor.Name(); !slices.Contains(shells, programName(name)) {
			return ancestor
		}
	}
	return nil
}

func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

func hostArguments() (arguments []string) {
	if parent := host(); parent != nil {
		arguments, _ = parent.CmdlineSlice()
	}
	return arguments
}

// currentFile says which session a client is in: for each window of Cursor's, and each process of the others'.
func currentFile(clientName, folder string) (file client.PrivateFile[pointer], known bool) {
	if clientName == Cursor {
		return fileOf[pointer]("current", digest(clientName, realPath(folder))), true
	}
	parent := host()
	if parent == nil || clientName == Codex { // one process has all its sessions, and it names them in each call
		return file, false
	}
	return fileOf[pointer]("current", digest(clientName, strconv.Itoa(int(parent.Pid)))), true
}

// hostStart keeps a bridge from using a record that was made for an earlier process with the same ID.
func hostStart() time.Time {
	if parent := host(); parent != nil {
		if started, err := parent.CreateTime(); err == nil {
			return time.UnixMilli(started).Add(-2 * time.Second)
		}
	}
	return time.Now()
}

// toolUse tells one use of a tool from another.
type toolUse struct {
	Tool string `json:"tool"`
	// Input is a hash, and empty if the input is not known.
	Input string `json:"input"`
}

// useOf takes the input as a JSON object, or as a string that holds one.
func useOf(tool string, input json.RawMessage) toolUse {
	var text string
	if json.Unmarshal(input, &text) == nil {
		input = []byte(text)
	}
	var fields map[string]any
	if len(input) > 0 && json.Unmarshal(input, &fields) != nil {
		return toolUse{Tool: tool}
	}
	if len(fields) == 0 {
		return toolUse{tool, digest()}
	}
	sorted, _ := json.Marshal(fields) // it came from JSON
	return toolUse{tool, digest(string(sorted))}
}

// All of a Cursor window's conversations share one bridge, so the hook before each call claims it for its own.
const (
	claimLifetime = time.Minute
	claimPatience = 5 * time.Second
)

var claimFile = fileOf[claims]("claims", Cursor)

type claims struct {
	Calls map[string]pointer `json:"calls"`
}

// claim waits for another session's claim to an equal call to be taken, so that the two cannot be mixed up.
func (s session) claim(ctx context.Context, use toolUse) (err error) {
	deadline, key := time.Now().Add(claimPatience), digest(use.Tool, use.Input)
	for claimed := false; err == nil && !claimed; {
		err = claimFile.Change(ctx, func(c *claims) {
			if c.Calls == nil {
				c.Calls = map[string]pointer{}
			}
			maps.DeleteFunc(c.Calls, func(_ string, claim pointer) bool { return time.Since(claim.At) >= claimLifetime })
			other, taken := c.Calls[key]
			claimed = !taken || other.Session == s.id || time.Now().After(deadline)
			if claimed {
				c.Calls[key] = s.pointer()
			}
		})
		if !claimed {
			client.Pause(ctx, 20*time.Millisecond)
		}
	}
	return err
}

func takeClaim(ctx context.Context, use toolUse) (s session, found bool) {
	key := digest(use.Tool, use.Input)
	err := claimFile.Change(ctx, func(c *claims) {
		s, found = c.Calls[key].session(), time.Since(c.Calls[key].At) < claimLifetime
		delete(c.Calls, key)
	})
	return s, found && err == nil
}
