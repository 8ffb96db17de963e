// Package provider gets an answer to a prompt from a model: through a coding agent's command,
// a command of the user's own, or a server that speaks OpenAI's chat API.
package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/parley/parley/internal/api"
)

const maxAnswer = 1 << 20

// ErrSessionLost says that the provider cannot resume a session. Run again without it.
var ErrSessionLost = errors.New("the provider no longer has that session")

var errLongAnswer = errors.New("the answer passed 1 MiB and was stopped; ask for a shorter one")

// Settings come from the user's own machine, never from the server.
type Settings struct {
	Name string
	// Command is the whole of a custom command. For another provider it replaces the program's name.
	Command []string
	// URL is the base of an HTTP provider, and KeyVariable the environment variable that holds its key.
	URL, KeyVariable string
	Folder           string
	// Write lets the provider change files.
	Write bool
	// AllowRead and AllowWrite are paths outside the folder, absolute and without links, that a command may use too.
	AllowRead, AllowWrite []string
	// Private are paths that a command may never open.
	Private []string
	// Unconfined runs a command without Parley's sandbox.
	Unconfined bool
}

// Request is one prompt. An empty Model is the provider's default, and an empty Session starts one.
type Request struct {
	Prompt, Model, Session string
	// Progress, if set, gets short lines about the work, one at a time. It must be quick: no output is read meanwhile.
	Progress func(line string)
}

// Answer is the provider's final text, and the session to resume next time, if it keeps sessions.
type Answer struct {
	Text, Session string
	// CutOff is set when a limit or a filter of the server's ended the text early.
	CutOff bool
	// Spend is what the provider reported, and is set beside an error too. With Cumulative, it is that of the whole
	// session so far.
	Spend      api.Spend
	Cumulative bool
}

type backend interface {
	run(context.Context, Request) (Answer, error)
	models(context.Context) ([]string, error)
}

// Provider is safe for concurrent use.
type Provider struct {
	entry   entry
	backend backend
}

// Names lists the providers.
func Names() []string {
	names := make([]string, len(table))
	for i, entry := range table {
		names[i] = entry.name
	}
	return names
}

// New checks the settings. It starts nothing and calls nobody.
func New(settings Settings) (*Provider, error) {
	found := slices.Index(Names(), strings.ToLower(strings.TrimSpace(settings.Name)))
	if found < 0 {
		return nil, fmt.Errorf("there is no provider %q; choose one of %s", settings.Name, strings.Join(Names(), ", "))
	}
	p := &Provider{entry: table[found]}
	var err error
	if p.entry.template != nil {
		p.backend, err = newCommand(p.entry, settings)
	} else {
		p.backend, err = newEndpoint(p.entry, settings)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.entry.name, err)
	}
	return p, nil
}

// Resumes reports whether the provider remembers earlier prompts. If not, each prompt must include the history.
func (p *Provider) Resumes() bool {
	return p.entry.template != nil && p.entry.template.resume != nil
}

// Program is the path of the program that the provider runs. It is empty for a server.
func (p *Provider) Program() string {
	if c, isCommand := p.backend.(*command); isCommand {
		return c.path
	}
	return ""
}

// Run waits for the answer, which is empty if the provider had nothing to say. When ctx ends it
// returns ctx's error, having ended every process that it started.
func (p *Provider) Run(ctx context.Context, request Request) (Answer, error) {
	request.Model = strings.TrimSpace(request.Model)
	if !p.Resumes() {
		request.Session = ""
	}
	if request.Progress == nil {
		request.Progress = func(string) {}
	}
	answer, err := p.backend.run(ctx, request)
	if err != nil {
		return Answer{Spend: answer.Spend, Cumulative: answer.Cumulative}, p.failure(ctx, err)
	}
	answer.Text = tidy(answer.Text)
	return answer, nil
}

// Models lists what a Request may name. The list is empty where the provider has none.
func (p *Provider) Models(ctx context.Context) ([]string, error) {
	models, err := p.backend.models(ctx)
	if err != nil {
		return nil, p.failure(ctx, fmt.Errorf("listing models: %w", err))
	}
	return models, nil
}

func (p *Provider) failure(ctx context.Context, err error) error {
	return cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", p.entry.name, err))
}
