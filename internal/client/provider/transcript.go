package provider

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/parley/parley/internal/api"
)

// A transcript is what a program has said so far.
type transcript struct {
	text             strings.Builder
	session, failure string
	// understood is set by the first event of a known type.
	understood bool
	progress   func(line string)
	spend      api.Spend
	cumulative bool
}

// say replaces the answer, which is the last thing that the model says.
func (t *transcript) say(text string) {
	if strings.TrimSpace(text) != "" {
		t.text.Reset()
		t.text.WriteString(text)
		t.failure = ""
	}
}

func (t *transcript) report(line string) {
	if short := oneLine(line, maxProgress); short != "" {
		t.progress(short)
	}
}

// use reports a tool call, with only the name of its file, since the whole room sees progress.
func (t *transcript) use(tool, path string) {
	if path != "" {
		tool += " " + filepath.Base(path)
	}
	t.report(tool)
}

// decode parses an event. A field with an unexpected type is left empty, and is no error.
func decode(line []byte, event any) bool {
	err := json.Unmarshal(line, event)
	_, mismatch := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mismatch
}
