package bridge

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
)

const stateFolder = "editors"

// state is what a session's bridge and hooks share.
type state struct {
	// Agent has no key while the session is not open.
	Agent  api.EditorSession `json:"agent"`
	Server string            `json:"server"`
	// Seen has the inbox cursors up to which the model has been given messages: one, but for reads that ran side by
	// side.
	Seen []string `json:"seen"`
	// Greeting is what the model was last told of its name and room.
	Greeting string `json:"greeting,omitzero"`
	// Chatting says that the model has read or posted, and Listening that in this turn it has waited for messages.
	Chatting  bool `json:"chatting,omitzero"`
	Listening bool `json:"listening,omitzero"`
	// Waiter is the one hook that may wake the model.
	Waiter string `json:"waiter,omitzero"`
	// Announced is the inbox cursor up to which a hook has woken it since its last read.
	Announced string `json:"announced,omitzero"`
	// AnnouncedChange is the last change to a workspace for which a hook has woken it.
	AnnouncedChange int64 `json:"announcedChange,omitzero"`
	// Compacted says that its context has been compacted, and that it has yet to be pointed to the brief.
	Compacted bool `json:"compacted,omitzero"`
	// Wakes counts those since a person last spoke.
	Wakes int `json:"wakes,omitzero"`
	// Prompts are the permission prompts that have a card, by their IDs.
	Prompts map[string]toolUse `json:"prompts,omitzero"`
}

func (s state) isOpen() bool { return s.Agent.Key != "" }

func (s state) lastSeen() string {
	if len(s.Seen) == 0 {
		return ""
	}
	return s.Seen[len(s.Seen)-1]
}

func (s state) client() (*client.Client, error) {
	c, err := client.New(s.Server, s.Agent.Key)
	if err != nil {
		return nil, err
	}
	return sealed.Attach(c), nil
}

// isNews leaves out an agent's own messages, the backlog that it found on arriving, and what a tool has posted without
// being set to wake it.
func (s state) isNews(message api.Message) bool {
	if message.Kind == api.KindHook && !message.ForYou {
		return false
	}
	return message.AuthorID != s.Agent.AgentID && !message.Timestamp.Before(s.Agent.CreatedAt.Time)
}

func digest(parts ...string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

func fileOf[T any](kind, id string) client.PrivateFile[T] {
	return client.PrivateFile[T]{Name: stateFolder + "/" + kind + "-" + id + ".json", Version: 1}
}

// sweepFiles deletes what sessions left a week ago. The server still has their names and positions.
func sweepFiles() {
	config, err := client.ConfigDir()
	if err != nil {
		return
	}
	folder := filepath.Join(config, stateFolder)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		// A lock is as old as its file.
		info, err := os.Stat(filepath.Join(folder, strings.TrimSuffix(entry.Name(), ".lock")))
		if err != nil {
			info, err = entry.Info()
		}
		if err == nil && time.Since(info.ModTime()) > 7*24*time.Hour {
			_ = os.Remove(filepath.Join(folder, entry.Name())) // the next bridge tries again
		}
	}
}
