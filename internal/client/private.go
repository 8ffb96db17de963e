package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/parley/parley/internal/api"
)

// ConfigDir is Parley's part of the user's config folder. It may not exist yet.
func ConfigDir() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("find your config folder: %w", err)
	}
	return filepath.Join(dir, "parley"), nil
}

// PrivateFile is a JSON object in ConfigDir that only the user can read. T is a struct, and the file has its fields
// after "version".
type PrivateFile[T any] struct {
	// Name may have folders in it, with slashes.
	Name    string
	Version int
}

// Path is where the file is.
func (f PrivateFile[T]) Path() (string, error) {
	dir, err := ConfigDir()
	if err == nil && !filepath.IsLocal(f.Name) {
		err = fmt.Errorf("%q cannot be the name of a file in %s", f.Name, dir)
	}
	return filepath.Join(dir, f.Name), err
}

// Read gives the zero value if there is no file, and refuses one of another version.
func (f PrivateFile[T]) Read() (value T, err error) {
	path, err := f.Path()
	if err != nil {
		return value, err
	}
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	}
	if err != nil {
		return value, err
	}
	var header struct{ Version int }
	if content, err = api.DecodeText(content); err == nil {
		err = json.Unmarshal(content, &header)
	}
	if err == nil && header.Version != f.Version {
		return value, fmt.Errorf("%s has format version %d, and this parley reads %d; upgrade parley, or delete the file",
			path, header.Version, f.Version)
	}
	if err == nil {
		err = json.Unmarshal(content, &value)
	}
	if err != nil {
		return value, fmt.Errorf("%s is damaged (%w); correct or delete it", path, err)
	}
	return value, nil
}

// Write replaces the file in one step.
func (f PrivateFile[T]) Write(value T) error {
	path, err := f.prepare()
	if err != nil {
		return err
	}
	content := api.JSON(struct {
		Version int `json:"version"`
		Value   T   `json:",embed"` //nolint:staticcheck // this version of the JSON package calls inline embed
	}{f.Version, value})
	var indented bytes.Buffer
	if err := json.Indent(&indented, append(content, '\n'), "", "  "); err != nil {
		return err
	}
	// A new file has mode 0600, and one that replaces another takes its mode.
	if err := os.Chmod(path, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomic.WriteFile(path, &indented)
}

// Update reads, changes and writes the file, while no other process's Update can. If change fails, nothing is written.
func (f PrivateFile[T]) Update(ctx context.Context, change func(*T) error) error {
	path, err := f.prepare()
	if err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	value, err := f.Read()
	if err != nil {
		return err
	}
	if err := change(&value); err != nil {
		return err
	}
	return f.Write(value)
}

// Change is Update for a change that cannot fail.
func (f PrivateFile[T]) Change(ctx context.Context, change func(*T)) error {
	return f.Update(ctx, func(value *T) error {
		change(value)
		return nil
	})
}

// ReadOrFill is Read, but first fills in a value that lacks something. Of several processes, only one does so.
func (f PrivateFile[T]) ReadOrFill(ctx context.Context, lacks func(T) bool, fill func(*T) error) (T, error) {
	value, err := f.Read()
	if err != nil || !lacks(value) {
		return value, err
	}
	err = f.Update(ctx, func(stored *T) (err error) {
		if lacks(*stored) {
			err = fill(stored)
		}
		value = *stored
		return err
	})
	return value, err
}

// Remove deletes the file, if there is one.
func (f PrivateFile[T]) Remove() error {
	path, err := f.Path()
	if err != nil {
		return err
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (f PrivateFile[T]) prepare() (string, error) {
	path, err := f.Path()
	if err != nil {
		return "", err
	}
	return path, os.MkdirAll(filepath.Dir(path), 0o700)
}
