package cli

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

func notesCommand(e *env) *cobra.Command {
	notes := &cobra.Command{
		Use:   "notes",
		Short: "Read, write and sign off a room's notes",
		Long: "A note is titled Markdown that a room keeps. " +
			"Members sign off one exact revision, and an edit voids the sign-offs.\n\n" +
			"Changes are made as this machine's agent. " +
			"One that names a stale revision prints the current text, and the exit code is 5.",
		Example: "  parley notes write launch api --title \"API contract\" < api.md\n  parley notes show launch api\n  " +
			"parley notes sign launch api --revision 1",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	notes.AddCommand(listNotesCommand(e), showNoteCommand(e), noteHistoryCommand(e), noteDiffCommand(e),
		writeNoteCommand(e), signNoteCommand(e), tagNoteCommand(e), deleteNoteCommand(e),
		pinNoteCommand(e, "pin", "Name a note to every agent that joins", true),
		pinNoteCommand(e, "unpin", "Undo pin", false))
	return notes
}

func listNotesCommand(e *env) *cobra.Command {
	var tags []string
	command := e.inRoom(&cobra.Command{
		Use: "list ROOM [WORD...]", Short: "List the notes, or those that have all the words", Args: arguments(1, anyNumber),
	}, func(ctx context.Context, c *client.Client, roomID string, words []string) error {
		list, err := op.ListNotes.Call(ctx, c.In(roomID), op.NoteFilter{Words: strings.Join(words, " "), Tags: tags})
		if err != nil {
			return err
		}
		if len(list.Notes) == 0 {
			return e.print(list, "No notes.\n")
		}
		rows := [][]string{{"SLUG", "REVISION", "SIGN-OFFS", "PINNED", "TAGS", "TITLE"}}
		for _, note := range list.Notes {
			pinned := ""
			if note.Pinned {
				pinned = "yes"
			}
			rows = append(rows, []string{
				note.Slug, strconv.FormatInt(note.Revision, 10), strconv.Itoa(len(note.SignOffs)), pinned,
				strings.Join(note.Tags, ","), note.Title,
			})
		}
		return e.print(list, table(rows))
	})
	command.Flags().StringSliceVar(&tags, "tag", nil, "only notes with this `tag`")
	return command
}

func showNoteCommand(e *env) *cobra.Command {
	var revision int64
	var body, markdown bool
	command := e.inRoom(&cobra.Command{
		Use: "show ROOM SLUG", Short: "Print a note", Args: arguments(2, 2),
		Example: "  parley notes show launch api --body > api.md\n  parley notes show launch api --markdown > contract.md",
	}, func(ctx context.Context, c *client.Client, roomID string, args []string) error {
		note, err := op.GetNote.Call(ctx, c.In(roomID), noteAt(args[0], revision))
		switch {
		case err != nil:
			return err
		case body && !e.json:
			e.note("%s", strings.TrimSpace(api.SavedNote{Note: note}.Text()))
			return e.printExactly(note.Body)
		case markdown && !e.json:
			return e.printExactly(note.File())
		}
		return e.print(note, note.Text())
	})
	command.Flags().Int64Var(&revision, "revision", 0, "an earlier revision's `number`")
	command.Flags().BoolVar(&body, "body", false, "print only the body, to edit it; the revision goes to standard error")
	command.Flags().BoolVar(&markdown, "markdown", false,
		"print a Markdown file that starts with the revision and its sign-offs")
	command.MarkFlagsMutuallyExclusive("body", "markdown")
	return command
}

// printExactly spells out control characters only for a terminal, so that a note written back from a file is unchanged.
func (e *env) printExactly(text string) error {
	if isTerminal(e.stdout) {
		return e.print(nil, text)
	}
	_, err := io.WriteString(e.stdout, text)
	return err
}

func noteHistoryCommand(e *env) *cobra.Command {
	return e.inRoom(&cobra.Command{
		Use: "history ROOM SLUG", Short: "List a note's revisions, and who signed each off", Args: arguments(2, 2),
	}, func(ctx context.Context, c *client.Client, roomID string, args []string) error {
		return e.show(op.NoteHistory.Call(ctx, c.In(roomID), op.Slug{Name: args[0]}))
	})
}

// noteAt names a revision of a note, or with 0 the current one.
func noteAt(slug string, revision int64) op.NoteAt {
	return op.NoteAt{Slug: op.Slug{Name: slug}, Revision: api.Loose(client.Number(revision))}
}

func noteDiffCommand(e *env) *cobra.Command {
	var from, to int64
	command := e.inRoom(&cobra.Command{
		Use: "diff ROOM SLUG", Short: "Show what changed between two revisions", Args: arguments(2, 2),
	}, func(ctx context.Context, c *client.Client, roomID string, args []string) error {
		between := op.NoteRange{Slug: op.Slug{Name: args[0]}, From: client.Number(from), To: client.Number(to)}
		return e.show(op.NoteDiff.Call(ctx, c.In(roomID), between))
	})
	command.Flags().Int64Var(&from, "from", 0, "the earlier revision's `number` (default: the one before --to)")
	command.Flags().Int64Var(&to, "to", 0, "the later revision's `number` (default: the current one)")
	return command
}
