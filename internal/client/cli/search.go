package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api/apierr"
)

func searchCommand(e *env) *cobra.Command {
	var room, page string
	var limit int
	command := &cobra.Command{
		Use:   "search WORDS...",
		Short: "Find notes and messages in your rooms",
		Example: "  parley search user_id migration\n  parley search --room launch '\"rate limit\"'\n  parley " +
			"search -- --force",
		Args: arguments(1, anyNumber),
	}
	command.Flags().StringVar(&room, "room", "", "search only this `room`")
	command.Flags().IntVarP(&limit, "limit", "n", 20, "the most results to print")
	command.Flags().StringVar(&page, "page", "", "go on from an earlier search")
	command.RunE = func(command *cobra.Command, words []string) error {
		if limit < 1 {
			return apierr.New(apierr.Invalid, "--limit must be at least 1.")
		}
		c, err := e.client()
		if err == nil && room != "" {
			room, err = c.ResolveRoom(command.Context(), room)
		}
		if err != nil {
			return err
		}
		found, err := c.Search(command.Context(), room, strings.Join(words, " "), page, limit)
		if err != nil {
			return err
		}
		if found.HasMore {
			return e.print(found, found.Body()+"there may be more: add --page "+found.Next+"\n")
		}
		return e.print(found, found.Text())
	}
	return command
}
