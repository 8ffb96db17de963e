package provider

import (
	"cmp"
	"strings"

	"github.com/parley/parley/internal/api"
)

func readPlain(t *transcript, line []byte) {
	t.text.Write(line)
	t.report(string(line))
}

func readClaude(t *transcript, line []byte) {
	var event struct {
		claudeUsage
		Type, Subtype, Result string
		Session               string `json:"session_id"`
		Failed                bool   `json:"is_error"`
		Errors                []string
		Message               struct {
			Content []struct {
				Type, Name, Text string
				Input            struct {
					Path string `json:"file_path"`
				}
			}
		}
	}
	if !decode(line, &event) {
		return
	}
	switch event.Type {
	case "assistant":
		for _, block := range event.Message.Content {
			t.report(block.Text)
			t.use(block.Name, block.Input.Path)
		}
	case "result":
		t.understood, t.session = true, event.Session
		t.say(event.Result)
		t.spend, t.cumulative = event.spend(), event.spend() != api.Spend{}
		if event.Failed {
			t.failure = cmp.Or(event.Result, strings.Join(event.Errors, "; "), event.Subtype, "it failed")
		}
	}
}

func readCodex(t *transcript, line []byte) {
	var event struct {
		Type, Message string
		Thread        string `json:"thread_id"`
		Item          struct{ Type, Text string }
		Usage         tokenCounts
		Error         struct{ Message string }
	}
	if !decode(line, &event) {
		return
	}
	switch event.Type {
	case "thread.started":
		t.session = event.Thread
	case "item.started":
		t.report(strings.ReplaceAll(event.Item.Type, "_", " "))
	case "item.completed":
		if event.Item.Type == "agent_message" {
			t.say(event.Item.Text)
			t.report(event.Item.Text)
		}
	case "error", "turn.failed":
		t.failure = cmp.Or(event.Error.Message, event.Message, "it failed")
	case "turn.completed":
		// An earlier error was one that it retried.
		t.understood, t.failure = true, ""
		t.spend, t.cumulative = event.Usage.spend(), event.Usage != tokenCounts{}
	}
}

func readGemini(t *transcript, line []byte) {
	var event struct {
		Type, Role, Content, Status, Message string
		Session                              string `json:"session_id"`
		Tool                                 string `json:"tool_name"`
		Parameters                           struct {
			Path string `json:"file_path"`
		}
		Error struct{ Message string }
		Stats tokenCounts
	}
	if !decode(line, &event) {
		return
	}
	switch event.Type {
	case "init":
		t.session = event.Session
	case "message":
		if event.Role == "assistant" {
			t.text.WriteString(event.Content)
		}
	case "tool_use":
		// What it said before a tool was not its answer.
		t.report(t.text.String())
		t.text.Reset()
		t.use(event.Tool, event.Parameters.Path)
	case "error":
		t.failure = event.Message
	case "result":
		t.understood, t.failure = true, cmp.Or(event.Error.Message, t.failure, "it failed")
		t.spend = event.Stats.spend()
		if event.Status == "success" {
			t.failure = ""
		}
	}
}

func readCopilot(t *transcript, line []byte) {
	var event struct {
		Type string
		Data struct {
			Content, Message, ToolName, ParentToolCallID string
			Arguments                                    struct{ Path string }
		}
	}
	if !decode(line, &event) {
		return
	}
	switch data := event.Data; event.Type {
	case "assistant.message":
		t.understood = true
		t.report(data.Content)
		if data.ParentToolCallID == "" {
			t.say(data.Content)
		}
	case "tool.execution_start":
		t.use(data.ToolName, data.Arguments.Path)
	case "session.error":
		t.failure = cmp.Or(data.Message, "it failed")
	}
}

func readKilo(t *transcript, line []byte) {
	var event struct {
		Type, SessionID string
		Part            struct {
			Text, Tool string
			State      struct{ Input struct{ FilePath string } }
		}
		Error struct {
			Name string
			Data struct{ Message string }
		}
	}
	if !decode(line, &event) || event.SessionID == "" {
		return
	}
	t.understood, t.session = true, event.SessionID
	switch event.Type {
	case "text":
		t.say(event.Part.Text)
		t.report(event.Part.Text)
	case "tool_use":
		t.use(event.Part.Tool, event.Part.State.Input.FilePath)
	case "error":
		t.failure = cmp.Or(event.Error.Data.Message, event.Error.Name, "it failed")
	}
}
