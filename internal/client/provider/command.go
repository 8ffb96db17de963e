package provider

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// These patterns keep a value from being taken for a flag, or from meaning anything to cmd.exe, which Windows uses to
// start programs that npm installed.
var (
	modelPattern   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._:/@+~\[\]-]{0,199}$`)
	sessionPattern = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,199}$`)
)

// A command is a provider that is a program on this machine.
type command struct {
	*template
	path     string
	settings Settings
	// sandboxed is set if Parley's sandbox confines the program, rather than a sandbox of its own.
	sandboxed bool
	// leading are the user's own arguments. access are the template's arguments for read-only or write mode.
	leading, access []string
}

func newCommand(entry entry, settings Settings) (*command, error) {
	words := settings.Command
	switch {
	case settings.URL != "" || settings.KeyVariable != "":
		return nil, errors.New("it is a command, so it takes no URL or key variable; remove that setting")
	case len(words) == 0 && entry.name == custom:
		return nil, errors.New(
			"no command is set; add `-- COMMAND`, for one that reads a prompt on standard input and prints the answer")
	case len(words) == 0:
		words = []string{entry.name}
	}

	sandboxed, err := chooseSandbox(entry.template, settings)
	if err != nil {
		return nil, err
	}
	folder, err := filepath.Abs(settings.Folder)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder; choose the one to work in", folder)
	}
	program := words[0]
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(folder, program)
	}
	path, err := exec.LookPath(program)
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s is not on the PATH; install it, or set the command to its path", program)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; install it, or set the command to its path", err)
	}

	if settings.Folder, err = filepath.EvalSymlinks(folder); err != nil {
		return nil, err
	}
	c := &command{
		template: entry.template, path: path, settings: settings, sandboxed: sandboxed, leading: words[1:],
		access: entry.template.readOnly,
	}
	if settings.Write {
		c.access = c.write
	}
	return c, nil
}

func (c *command) run(ctx context.Context, request Request) (Answer, error) {
	if err := c.check(request); err != nil {
		return Answer{}, err
	}
	said := &transcript{session: request.Session, progress: request.Progress}
	if request.Session == "" && c.start != nil {
		said.session = uuid.NewString()
	}
	arguments := func(prepared []string) []string { return c.arguments(request, said.session, prepared) }
	err := c.execute(ctx, arguments, c.prompt(request), func(line []byte) error {
		c.read(said, line)
		if said.text.Len() > maxAnswer {
			return errLongAnswer
		}
		return nil
	})
	answer, err := c.conclude(request, said, err)
	answer.Spend, answer.Cumulative = said.spend, said.cumulative
	return answer, err
}

func (c *command) check(request Request) error {
	needsModel := slices.ContainsFunc(c.leading, func(word string) bool { return strings.Contains(word, "{model}") })
	switch {
	case request.Model == "" && needsModel:
		return errors.New("the command has {model} in it, but no model is chosen; choose one")
	case request.Model != "" && !modelPattern.MatchString(request.Model):
		return fmt.Errorf("%q is not a model's name; choose another", oneLine(request.Model, maxProgress))
	case request.Session != "" && !sessionPattern.MatchString(request.Session):
		return ErrSessionLost
	}
	return nil
}

func (c *command) arguments(request Request, sessionID string, prepared []string) []string {
	fill := strings.NewReplacer("{model}", request.Model, "{session}", sessionID)
	model, session := c.model, c.resume
	if request.Model == "" {
		model = nil
	}
	if request.Session == "" {
		session = c.start
	}
	filled := func(lists ...[]string) []string {
		words := slices.Concat(lists...)
		for i, word := range words {
			words[i] = fill.Replace(word)
		}
		return words
	}
	return slices.Concat(filled(c.leading, c.always, c.access), prepared, filled(model, session, c.last))
}

func (c *command) conclude(request Request, said *transcript, err error) (Answer, error) {
	exit, exited := errors.AsType[*exitError](err)
	if err != nil && !exited {
		return Answer{}, err
	}
	if !exited && said.failure == "" {
		if c.resume != nil && !said.understood {
			return Answer{}, errors.New(
				"it printed nothing that Parley understands; update both, and check that it is signed in")
		}
		return Answer{Text: said.text.String(), Session: said.session}, nil
	}

	stderr := ""
	if exited {
		stderr = exit.stderr
	}
	if request.Session != "" && c.lost.MatchString(said.failure+"\n"+stderr) {
		return Answer{}, ErrSessionLost
	}
	if said.failure != "" {
		return Answer{}, errors.New(oneLine(said.failure, maxReason))
	}
	return Answer{}, err
}

func (c *command) models(ctx context.Context) ([]string, error) {
	if c.list == nil {
		return slices.Clone(c.known), nil
	}
	var output bytes.Buffer
	arguments := func([]string) []string { return slices.Concat(c.leading, c.list) }
	err := c.execute(ctx, arguments, "", func(line []byte) error {
		output.Write(line)
		if output.Len() > maxLine {
			return errors.New("the list passed 16 MiB")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	models, err := c.parseModels(output.Bytes())
	return slices.DeleteFunc(models, func(model string) bool { return !modelPattern.MatchString(model) }), err
}

// An exitError is a program's failure, with the end of what it wrote on standard error.
type exitError struct {
	status, stderr string
}

func (e *exitError) Error() string {
	reason := []rune(oneLine(e.stderr, maxStderr))
	if len(reason) > maxReason {
		reason = append([]rune("…"), reason[len(reason)-maxReason:]...)
	}
	return e.status + ": " + cmp.Or(string(reason), "it gave no reason; try it by hand in this folder")
}

// escapeAt escapes every @ except one followed by a space, as in the prompt's rule on how to mention a member.
var escapeAt = strings.NewReplacer("@ ", "@ ", "@", `\@`)

// prompt escapes the request, so that a member's @word cannot make a coding agent attach a file. Without any tool call,
// Claude Code would take the word for a file's name, and Gemini for any part of one.
func (c *command) prompt(request Request) string {
	if c.model == nil { // a custom command
		return request.Prompt
	}
	return escapeAt.Replace(request.Prompt)
}
