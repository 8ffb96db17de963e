package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

func revisionFlag(command *cobra.Command) *int64 {
	return command.Flags().Int64("revision", 0, "the `number` of the revision that you read")
}

func writeNoteCommand(e *env) *cobra.Command {
	var title string
	var tags []string
	command := &cobra.Command{
		Use: "write ROOM SLUG [TEXT...]", Short: "Make a note or replace its body, from the arguments or standard input",
		Args: arguments(2, anyNumber),
		Example: "  parley notes write launch api --title \"API contract\" < api.md\n  parley notes write launch api " +
			"--revision 1 < api.md",
	}
	command.Flags().StringVar(&title, "title", "", "the note's `title` (default: as it is, or the slug)")
	command.Flags().StringSliceVar(&tags, "tag", nil, "replace the note's `tags`")
	revision := revisionFlag(command)
	return e.changing(command, func(ctx context.Context, room client.Caller, args []string) (_ api.Texter, err error) {
		body := strings.Join(args[1:], " ")
		if len(args) == 1 || body == "-" {
			if isTerminal(e.stdin) {
				e.note("Type the note, and end it with Ctrl-D (Ctrl-Z and Enter on Windows).")
			}
			body, err = e.readInput(ctx)
			if apierr.Is(err, apierr.TooLarge) {
				return nil, apierr.New(apierr.TooLarge,
					"Standard input is longer than the 64 KiB that a note holds. Split it into several notes.")
			} else if err != nil {
				return nil, err
			}
		}
		draft := api.NoteDraft{Title: &title, Body: &body, Revision: api.Loose(strconv.FormatInt(*revision, 10))}
		if command.Flags().Changed("tag") {
			draft.Tags = &tags
		}
		return op.WriteNote.Call(ctx, room, op.NoteInput{Slug: op.Slug{Name: args[0]}, NoteDraft: draft})
	})
}

func signNoteCommand(e *env) *cobra.Command {
	command := &cobra.Command{
		Use: "sign ROOM SLUG --revision N", Short: "Sign off one exact revision of a note", Args: arguments(2, 2),
	}
	revision := revisionFlag(command)
	withdraw := command.Flags().Bool("withdraw", false, "take the sign-off back")
	return e.changing(command, func(ctx context.Context, room client.Caller, args []string) (api.Texter, error) {
		return op.SignOff.Call(ctx, room, op.SignOffInput{NoteAt: noteAt(args[0], *revision), Withdraw: *withdraw})
	})
}

func markNote(ctx context.Context, room client.Caller, slug string, marks api.NoteMarks) (api.Texter, error) {
	draft := api.NoteDraft{NoteMarks: marks}
	return op.MarkNote.Call(ctx, room, op.NoteInput{Slug: op.Slug{Name: slug}, NoteDraft: draft})
}

func tagNoteCommand(e *env) *cobra.Command {
	return e.changing(&cobra.Command{
		Use: "tag ROOM SLUG TAG...", Short: `Replace a note's tags; "" removes them all`, Args: arguments(3, anyNumber),
	}, func(ctx context.Context, room client.Caller, args []string) (api.Texter, error) {
		return markNote(ctx, room, args[0], api.NoteMarks{Tags: new(args[1:])})
	})
}

func pinNoteCommand(e *env, verb, short string, pinned bool) *cobra.Command {
	command := &cobra.Command{Use: verb + " ROOM SLUG", Short: short, Args: arguments(2, 2)}
	return e.changing(command, func(ctx context.Context, room client.Caller, args []string) (api.Texter, error) {
		return markNote(ctx, room, args[0], api.NoteMarks{Pinned: &pinned})
	})
}

func deleteNoteCommand(e *env) *cobra.Command {
	command := &cobra.Command{
		Use: "delete ROOM SLUG --revision N", Short: "Delete a note with its history", Args: arguments(2, 2),
	}
	revision := revisionFlag(command)
	return e.changing(command, func(ctx context.Context, room client.Caller, args []string) (api.Texter, error) {
		slug := args[0]
		return deleted{slug, "Deleted " + slug + ".\n"}, op.DeleteNote.Do(ctx, room, noteAt(slug, *revision))
	})
}
