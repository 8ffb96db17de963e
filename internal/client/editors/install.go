// Package editors sets coding agents up to use `parley mcp`. It changes only Parley's part of their settings files.
// Libraries parse the JSON and TOML, but the edits are made to the text, since encoding a file again would lose the
// user's layout or comments.
package editors

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
)

// Place is where a client is set up.
type Place struct {
	// Project is a folder, or empty for the user's own settings.
	Project string
	// Program is how the client is to start parley.
	Program string
}

// Action is what happens to a file.
type Action string

// The actions.
const (
	Create    Action = "create"
	Update    Action = "update"
	Delete    Action = "delete"
	Unchanged Action = "unchanged"
	// Skip leaves alone a file that has the name of one of ours, but that Parley did not write.
	Skip Action = "skip"
)

// Change is what happens to one file.
type Change struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
	// Settings are Parley's part of the file.
	Settings []string `json:"settings"`

	before, after file
	// undo is nil for an uninstall.
	undo *undo
}

// Plan is the changes to a client's files. Nothing is written until Apply.
type Plan []Change

// editor adds Parley's part to a file's text, or removes it. A text that needs no change is returned as it is.
type editor interface {
	add(text string) (string, error)
	remove(text string) (string, error)
	// isEmpty reports whether a text holds nothing but the skeleton with which add starts a new file.
	isEmpty(text string) bool
	describe() []string
}

var errNotOurs = errors.New("the file is somebody else's")

// Refresh plans to update each client that is set up already. A client with a file that cannot be parsed is left out,
// and reported in the error.
func Refresh(place Place) (all Plan, failures error) {
	record, err := recordFile.Read()
	if err != nil {
		return nil, err
	}
	all = Plan{}
	for _, client := range Clients {
		targets, _ := client.targets(place) // a client that has no such place has no set-up there
		if !slices.ContainsFunc(targets, func(t target) bool { return t.isSetUp(record) }) {
			continue
		}
		changes, err := client.Plan(place, true)
		all, failures = append(all, changes...), errors.Join(failures, err)
	}
	return all, failures
}

// isSetUp reports whether Parley wrote to a file, and its part may still be there.
func (t target) isSetUp(r record) bool {
	last, written := r.Files[t.path]
	if !written {
		return false
	}
	change, err := t.plan(last, false)
	return err != nil || change.Action == Update || change.Action == Delete
}

// Plan plans the client's set-up, or the reverse. If one file cannot be understood, there is no plan.
func (c Client) Plan(place Place, installing bool) (Plan, error) {
	targets, err := c.targets(place)
	if err != nil {
		return nil, err
	}
	record, err := recordFile.Read()
	if err != nil {
		return nil, err
	}
	var changes Plan
	for _, target := range targets {
		change, err := target.plan(record.Files[target.path], installing)
		if err == nil && place.Project != "" && change.Action != Unchanged && change.Action != Skip {
			err = requireInside(place.Project, target.path)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w. Nothing was changed", target.path, err)
		}
		changes = append(changes, change)
	}
	return changes, nil
}

type target struct {
	path string
	editor
}

func (t target) plan(last undo, installing bool) (change Change, err error) {
	change = Change{Path: t.path, Settings: t.describe()}
	if change.before, err = readFile(t.path); err != nil {
		return change, err
	}
	change.after, err = t.without(change.before, last)
	if err == nil && installing {
		original := change.after
		change.after, err = change.before.edit(t.add)
		change.undo = newUndo(original, change.after, last)
	}
	switch {
	case errors.Is(err, errNotOurs):
		change.Action, err = Skip, nil
	case change.after == change.before:
		change.Action = Unchanged
	case !change.before.exists:
		change.Action = Create
	case !change.after.exists:
		change.Action = Delete
	default:
		change.Action = Update
	}
	return change, err
}

// without returns a file as it would be had Parley never been installed.
func (t target) without(current file, last undo) (file, error) {
	if original, untouched := last.apply(current); untouched || !current.exists {
		return original, nil
	}
	rest, err := current.edit(t.remove)
	if err == nil && rest != current && (last.Created || rest.text == "") && t.isEmpty(rest.text) {
		return file{}, nil
	}
	return rest, err
}

// Apply writes each file in one step, and notes how to undo it.
func (p Plan) Apply(ctx context.Context, place Place) error {
	var failure error
	// The files that were written are recorded, even after a failure.
	err := recordFile.Change(ctx, func(r *record) { failure = p.write(r, place) })
	return errors.Join(failure, err)
}

func (p Plan) write(r *record, place Place) error {
	var made []string
	for _, change := range p {
		if change.Action == Unchanged || change.Action == Skip {
			continue
		}
		folders, err := change.write(place)
		if err != nil {
			return err
		}
		if change.undo == nil {
			made = append(made, r.Files[change.Path].Folders...)
		}
		r.note(change, folders)
	}
	slices.SortFunc(made, func(a, b string) int { return len(b) - len(a) })
	for _, folder := range made {
		_ = os.Remove(folder) // it stays if something else has been put in it
	}
	return nil
}
