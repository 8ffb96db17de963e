package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/provider"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
)

const attachRule = "To send a file from your working folder, end your reply with a line for each, like: [attach: " +
	"out/report.html]\n"

var (
	// attachLine is too slow to compile whenever any command starts.
	attachLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?i)^[ `*_]{0,3}\\[attach: *(.{1,1000}?) *\\][\\s`*_.]*$")
	})
	// shortName matches Windows's short aliases for files, such as ENV~1 for .env.
	shortName  = regexp.MustCompile(`^[^.]{1,6}~\d(\.[^.]{1,3})?$`)
	privateKey = regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY`)

	errOutside    = errors.New("it is not a file in my folder")
	errLink       = errors.New("its path has a link or a special file in it")
	errHidden     = errors.New("it is hidden, or has the name of a secret")
	errSecretFile = errors.New("it has a key or a secret in it")
)

// takeFiles removes the [attach: …] lines from the end of an answer, and returns their paths. A wake-up line may be
// among them. An [attach: …] further up is only text.
func takeFiles(answer string) (text string, paths []string) {
	lines := strings.Split(answer, "\n")
	for i, line := range slices.Backward(slices.Clone(lines)) {
		if match := attachLine().FindStringSubmatch(line); match != nil {
			lines, paths = slices.Delete(lines, i, i+1), slices.Insert(paths, 0, strings.Trim(match[1], "`\"'"))
		} else if rest, _ := takeWake(line); strings.TrimSpace(rest) != "" {
			break
		}
	}
	if paths == nil {
		return answer, nil
	}
	return strings.TrimRight(strings.Join(lines, "\n"), " \t\r\n"), paths
}

// attach uploads an answer's files, and says in the message which of them could not go.
func (r *runner) attach(ctx context.Context, roomID string, paths []string, draft *client.Draft) error {
	if len(paths) > rules.MaxAttachments {
		paths, draft.Content = paths[:rules.MaxAttachments], draft.Content+fmt.Sprintf(
			"\n\n_I can attach only %d files at a time._", rules.MaxAttachments)
	}
	for _, path := range paths {
		content, refusal := r.readToSend(path)
		if refusal == nil {
			file, err := r.client.HavingSeen(draft.Seen).
				UploadFile(ctx, roomID, filepath.Base(path), bytes.NewReader(content), int64(len(content)))
			if err == nil {
				draft.Attachments = append(draft.Attachments, file.ID)
				continue
			}
			if !refusedPermanently(err) || apierr.Is(err, apierr.Paused) || apierr.Is(err, apierr.UnreadFromPerson) ||
				apierr.Is(err, apierr.NotFound) {
				return err
			}
			refusal = err
		}
		r.Note("%s was not attached: %v", path, refusal)
		draft.Content += fmt.Sprintf("\n\nI did not attach `%.100s`: %s.", strings.ReplaceAll(filepath.Base(path), "`", "'"),
			strings.TrimSuffix(refusal.Error(), "."))
	}
	draft.Content = strings.TrimLeft(draft.Content, "\n")
	return nil
}

// readToSend reads a file and checks those same bytes for secrets. Its errors contain no path, so they can be posted.
func (r *runner) readToSend(path string) ([]byte, error) {
	if inside, err := filepath.Rel(r.Profile.Folder, path); err == nil && filepath.IsAbs(path) {
		path = inside
	}
	root, err := os.OpenRoot(r.Profile.Folder)
	if err != nil {
		return nil, errOutside
	}
	defer root.Close()
	checked, err := checkPath(root, filepath.Clean(path))
	if err != nil {
		return nil, err
	}
	file, err := root.Open(filepath.Clean(path))
	if err != nil {
		return nil, errOutside
	}
	defer file.Close()
	if opened, err := file.Stat(); err != nil || !os.SameFile(checked, opened) {
		return nil, errLink
	}
	content, err := io.ReadAll(io.LimitReader(file, rules.MaxFileBytes+1))
	if err != nil {
		return nil, errOutside
	}
	text := string(content)
	if token.HoldsCredential(text) || privateKey.MatchString(text) ||
		slices.ContainsFunc(r.secrets, func(secret string) bool { return strings.Contains(text, secret) }) {
		return nil, errSecretFile
	}
	return content, nil
}

// checkPath refuses links even within the folder, since one could give .env another name.
func checkPath(root *os.Root, path string) (info os.FileInfo, err error) {
	if !filepath.IsLocal(path) {
		return nil, errOutside
	}
	sofar := ""
	for part := range strings.SplitSeq(path, string(filepath.Separator)) {
		if strings.HasPrefix(part, ".") || provider.IsSecretFile(strings.TrimRight(part, ". ")) ||
			shortName.MatchString(part) {
			return nil, errHidden
		}
		sofar = filepath.Join(sofar, part)
		if info, err = root.Lstat(sofar); err != nil {
			return nil, errOutside
		}
		if !info.IsDir() && !info.Mode().IsRegular() {
			return nil, errLink
		}
	}
	switch {
	case info.IsDir():
		return nil, errOutside
	case info.Size() == 0, info.Size() > rules.MaxFileBytes:
		return nil, fmt.Errorf("it is empty, or larger than %s", api.Size(rules.MaxFileBytes))
	}
	return info, nil
}
