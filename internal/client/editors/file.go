package editors

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/natefinch/atomic"
)

const byteOrderMark = "\ufeff"

// file is the content of a path, which may not exist.
type file struct {
	exists bool
	text   string
}

func readFile(path string) (file, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return file{}, nil
	}
	return file{true, string(content)}, err
}

// edit changes the text after any byte-order mark. A file that would be empty is not made.
func (f file) edit(change func(string) (string, error)) (file, error) {
	if !utf8.ValidString(f.text) {
		return f, errors.New("it is not UTF-8; save it as UTF-8")
	}
	body := strings.TrimPrefix(f.text, byteOrderMark)
	changed, err := change(body)
	return file{f.exists || changed != "", f.text[:len(f.text)-len(body)] + changed}, err
}

// inStyleOf converts the line endings of new lines to those that a text uses.
func inStyleOf(text, lines string) string {
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return lines
}

// write applies the change, keeping symbolic links and the file's mode. It returns the folders that it had to create.
func (c Change) write(place Place) (folders []string, err error) {
	// The client itself may have changed the file since it was read.
	if now, err := readFile(c.Path); err != nil {
		return nil, err
	} else if now != c.before {
		return nil, fmt.Errorf("%s has just been changed by another program; run the command again", c.Path)
	}
	path, err := followLinks(c.Path)
	if err != nil {
		return nil, err
	}
	if !c.after.exists {
		return nil, os.Remove(path)
	}
	for folder := filepath.Dir(path); !exists(folder) && folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	err = atomic.WriteFile(path, strings.NewReader(c.after.text))
	if err == nil && !c.before.exists && place.Project != "" {
		err = os.Chmod(path, 0o644) // it is for the whole team
	}
	return folders, err
}

// followLinks also follows links to a file or folder that does not exist yet.
func followLinks(path string) (string, error) { return followAtMost(path, new(maxLinks)) }

// maxLinks ends a cycle of links that leads through a missing folder, which EvalSymlinks does not detect.
const maxLinks = 40

func followAtMost(path string, links *int) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return resolved, err
	}
	folder, err := followAtMost(filepath.Dir(path), links)
	if err != nil {
		return "", err
	}
	path = filepath.Join(folder, filepath.Base(path))
	to, notLink := os.Readlink(path)
	if notLink != nil {
		return path, nil //nolint:nilerr // the file is simply new
	}
	if !filepath.IsAbs(to) {
		to = filepath.Join(folder, to)
	}
	*links--
	if *links < 0 {
		return "", errors.New("its links go round in a circle; remove them")
	}
	return followAtMost(to, links)
}

// requireInside keeps a cloned repository's links from choosing which of the user's files is written.
func requireInside(project, path string) error {
	project, err := filepath.EvalSymlinks(project)
	if err != nil {
		return err
	}
	if path, err = followLinks(path); err != nil {
		return err
	}
	relative, err := filepath.Rel(project, path)
	if top, _, _ := strings.Cut(filepath.ToSlash(relative), "/"); err != nil || !filepath.IsLocal(relative) ||
		strings.EqualFold(top, ".git") {
		return fmt.Errorf("a link leads from it to %s, which is not one of the project's files; remove the link", path)
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
