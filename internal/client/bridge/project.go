package bridge

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/api"
)

// workingFolder is where the client's user works.
func workingFolder() string {
	for _, variable := range []string{FolderVariable, "CLAUDE_PROJECT_DIR"} {
		if info, err := os.Stat(os.Getenv(variable)); err == nil && info.IsDir() {
			return os.Getenv(variable)
		}
	}
	folder, _ := os.Getwd()
	return folder
}

// realPath is the same for every way of naming a folder.
func realPath(folder string) string {
	resolved, _ := filepath.EvalSymlinks(folder)
	return cmp.Or(resolved, folder)
}

// isProject is false for the folders in which a client starts when it has none.
func isProject(folder string) bool {
	home, _ := os.UserHomeDir()
	folder = realPath(folder)
	return folder != "" && folder != realPath(home) && folder != filepath.Dir(folder)
}

// git is empty if the command fails, as it does outside a repository or without git.
// A clone can hold a folder that looks like a bare repository, whose settings would then choose the room.
func git(ctx context.Context, folder string, args ...string) string {
	output, err := exec.CommandContext(ctx, "git",
		append([]string{"-c", "safe.bareRepository=explicit", "-C", folder}, args...)...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

// CurrentProject gives the working folder's project, and any room that the user has set in place of the project's.
func CurrentProject(ctx context.Context) (project *api.Project, setRoom string) {
	here := session{folder: workingFolder()}
	return projectOf(ctx, here.folder), here.opening(ctx, Options{}.withEnvironment(), toRead).Room
}

// projectOf knows a folder by its repository's remote, or else by where it is. Neither leaves the machine but as a
// hash.
func projectOf(ctx context.Context, folder string) *api.Project {
	if !isProject(folder) {
		return &api.Project{ID: digest("none"), Name: "General", Local: true}
	}
	if address := remoteOf(ctx, folder); address != "" {
		return &api.Project{ID: digest("remote", strings.ToLower(address)), Name: roomName(path.Base(address))}
	}
	// All of a repository's folders and worktrees share this one.
	if common := git(ctx, folder, "rev-parse", "--path-format=absolute", "--git-common-dir"); common != "" {
		folder = strings.TrimSuffix(common, "/.git")
	}

	folder = realPath(folder)
	return &api.Project{ID: digest("folder", machineName(), folder), Name: roomName(filepath.Base(folder)), Local: true}
}

// remoteOf gives the plain address of the remote of a folder's repository, or an empty text.
func remoteOf(ctx context.Context, folder string) string {
	remote := git(ctx, folder, "remote", "get-url", "origin")
	if remote == "" {
		first, _, _ := strings.Cut(git(ctx, folder, "remote"), "\n")
		remote = git(ctx, folder, "remote", "get-url", "--", first)
	}
	return plainRemote(remote)
}

// Repository names a folder's repository for claims on paths: by the last part of its remote, which forks share.
// It is empty without a remote, since two copies of one project may be in folders of different names.
func Repository(ctx context.Context, folder string) string {
	if !isProject(folder) {
		return ""
	}
	if address := remoteOf(ctx, folder); address != "" {
		return roomName(path.Base(address))
	}
	return ""
}

var (
	// scpRemote is [user@]host:path. A host of one letter would be a Windows drive.
	scpRemote = regexp.MustCompile(`^(?:[^/]*@)?([^/:@]{2,}):(.*)$`)
	// These are what hosts put in only one of the ssh and https forms of an address.
	hostPrefix = regexp.MustCompile(`^(ssh|altssh|www)\.`)
	pathParts  = regexp.MustCompile(`^/(v3|scm)/|/_git/`)
)

// plainRemote gives host/path, with no credential, scheme or port. It is empty for a remote on this machine.
func plainRemote(remote string) string {
	var host, repository string
	if strings.Contains(remote, "://") {
		// Cut first, since a password may hold what a URL cannot.
		scheme, rest, _ := strings.Cut(remote, "://")
		address, err := url.Parse(scheme + "://" + rest[strings.LastIndexByte(rest, '@')+1:])
		if err != nil {
			return ""
		}
		host, repository = address.Hostname(), address.Path
	} else if match := scpRemote.FindStringSubmatch(remote); match != nil {
		host, repository = match[1], match[2]
	}
	if host == "" {
		return ""
	}
	return hostPrefix.ReplaceAllString(strings.ToLower(host), "") +
		pathParts.ReplaceAllString(strings.TrimSuffix(path.Clean("/"+repository), ".git"), "/")
}

// roomName makes any file's name one that a room can have.
func roomName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	return cmp.Or(fmt.Sprintf("%.*s", api.MaxRoomName, strings.Join(words, " ")), "Project")
}
