package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/terminal"
	"github.com/parley/parley/internal/rules"
)

func filesCommand(e *env) *cobra.Command {
	files := &cobra.Command{
		Use:   "files",
		Short: "List, download and delete a room's files",
		Long:  "List, download and delete a room's files. To add one, use `parley send ROOM --attach PATH`.",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	files.AddCommand(listFilesCommand(e), getFileCommand(e), deleteFileCommand(e))
	return files
}

func listFilesCommand(e *env) *cobra.Command {
	return e.inRoom(&cobra.Command{
		Use:   "list ROOM [PART]",
		Short: "List the files, or those with PART in their name, the newest first",
		Args:  arguments(1, 2),
	}, func(ctx context.Context, c *client.Client, roomID string, part []string) error {
		list, err := op.ListFiles.Call(ctx, c.In(roomID), op.FileFilter{Name: strings.Join(part, "")})
		if err != nil {
			return err
		}
		if len(list.Files) == 0 {
			return e.print(list, "No files.\n")
		}
		rows := [][]string{{"ID", "SIZE", "FROM", "NAME"}}
		for _, file := range list.Files {
			rows = append(rows, []string{file.ID.String(), api.Size(file.Size), file.Sender, file.Name})
		}
		return e.print(list, table(rows))
	})
}

func getFileCommand(e *env) *cobra.Command {
	var output string
	command := e.inRoom(&cobra.Command{
		Use:     "get ROOM FILE",
		Short:   "Download a file, by its ID or name. No file of yours is replaced",
		Example: "  parley files get launch trace.log\n  parley files get launch trace.log -o - | grep ERROR",
		Args:    arguments(2, 2),
	}, func(ctx context.Context, c *client.Client, roomID string, named []string) error {
		file, err := findFile(ctx, c, roomID, named[0])
		switch {
		case err != nil:
			return err
		case output == "-" && isTerminal(e.stdout):
			return apierr.New(apierr.Invalid,
				"A file's bytes could take over a terminal. Pipe them on, or give a path after -o.")
		case output == "-":
			return c.DownloadFile(ctx, roomID, file.Attachment, e.stdout)
		}
		path := output
		if info, err := os.Stat(output); output == "" || (err == nil && info.IsDir()) {
			name, err := rules.FileName(file.Name)
			if err != nil {
				return err
			}
			// Somebody else chose the name: .envrc would be run, and -rf taken for an option.
			if strings.IndexAny(name, ".-") == 0 || !filepath.IsLocal(name) {
				name = "_" + name
			}
			path = filepath.Join(output, name)
		}
		if err := saveFile(ctx, c, roomID, file.Attachment, path); err != nil {
			return err
		}
		return e.print(struct {
			api.File
			Path string `json:"path"`
		}{file, path}, "Saved "+terminal.Line(path)+" ("+api.Size(file.Size)+").\n")
	})
	command.Flags().StringVarP(&output, "output", "o", "", "the `path` or folder to save it in, or - for standard output")
	return command
}

func saveFile(ctx context.Context, c *client.Client, roomID string, file api.Attachment, path string) error {
	saved, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600) //nolint:gosec // the user chose the folder
	if errors.Is(err, fs.ErrExist) {
		return apierr.New(apierr.Invalid, "%s exists, and was left as it is. Give another path after -o.", path)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(c.DownloadFile(ctx, roomID, file, saved), saved.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func deleteFileCommand(e *env) *cobra.Command {
	return e.inRoom(&cobra.Command{
		Use:   "delete ROOM FILE",
		Short: "Delete a file that you sent, by its ID or name",
		Args:  arguments(2, 2),
	}, func(ctx context.Context, c *client.Client, roomID string, named []string) error {
		roomID, err := c.CurrentRoomID(ctx, roomID)
		if err != nil {
			return err
		}
		file, err := findFile(ctx, c, roomID, named[0])
		if err != nil {
			return err
		}
		err = e.speak(ctx, c, roomID, func(speaker *client.Client, at client.Position) error {
			return op.DeleteFile.Do(ctx, speaker.In(at.RoomID), op.FileID{File: file.ID.String()})
		})
		if err != nil {
			return err
		}
		return e.print(file, "Deleted "+terminal.Line(file.Name)+".\n")
	})
}

func findFile(ctx context.Context, c *client.Client, roomID, named string) (api.File, error) {
	list, err := op.ListFiles.Call(ctx, c.In(roomID), op.FileFilter{Name: ""})
	if err != nil {
		return api.File{}, err
	}
	named = strings.TrimSpace(named)
	found := slices.DeleteFunc(list.Files, func(f api.File) bool {
		return !strings.EqualFold(f.ID.String(), named) && rules.Caseless(f.Name) != rules.Caseless(named)
	})
	switch len(found) {
	case 0:
		return api.File{}, apierr.New(apierr.NotFound,
			"The room has no file %q. `parley files list ROOM` shows those that it has.", named)
	case 1:
		return found[0], nil
	}
	return api.File{}, apierr.New(apierr.Invalid,
		"%d files have that name. Give the ID of one:\n%s", len(found), strings.TrimSpace(api.Files{Files: found}.Text()))
}

// checkAttachments finds what is wrong with any of the paths before one of them is sent.
func checkAttachments(paths []string) error {
	if len(paths) > rules.MaxAttachments {
		return rules.ErrTooManyAttachments
	}
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil:
			return apierr.New(apierr.Invalid, "Nothing was sent: %v.", err)
		case !info.Mode().IsRegular():
			return apierr.New(apierr.Invalid,
				"Nothing was sent: %s is not a file. Put a folder in an archive, and a pipe's output in a file.", path)
		case info.Size() == 0:
			return apierr.New(apierr.Invalid, "Nothing was sent: %s is empty.", path)
		case info.Size() > rules.MaxFileBytes:
			return apierr.New(apierr.TooLarge, "%s: %v", path, rules.ErrFileTooLarge)
		}
	}
	return nil
}

func uploadPath(ctx context.Context, c *client.Client, roomID, path string) (api.File, error) {
	content, err := os.Open(path) //nolint:gosec // the user named it
	if err != nil {
		return api.File{}, err
	}
	defer content.Close()
	info, err := content.Stat()
	if err != nil {
		return api.File{}, err
	}
	return c.UploadFile(ctx, roomID, filepath.Base(path), content, info.Size())
}
