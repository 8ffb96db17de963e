package cli

import (
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client/tui"
)

func tuiCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "tui [ROOM]",
		Short: "Read, write and decide in your rooms, on a full screen",
		Long: "Read, write and decide in your rooms, on a full screen. " +
			"It acts as you, so it may ask you to confirm in the browser.",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeRoom,
		RunE: func(command *cobra.Command, args []string) error {
			if e.json || !isTerminal(e.stdin) || !isTerminal(e.stdout) {
				return apierr.New(apierr.Invalid, "parley tui needs a terminal. In a script, use `parley tail` and `parley send`.")
			}
			ctx, roomID := command.Context(), ""
			if len(args) > 0 {
				var err error
				if _, roomID, err = e.room(ctx, args[0]); err != nil {
					return err
				}
			}
			person, err := e.personFor(ctx, interactiveLifetime)
			if err == nil {
				err = e.unlockForAll(ctx, person)
			}
			if err != nil {
				return err
			}
			unsent, err := tui.Run(ctx, person, roomID, e.stdin, e.stdout)
			for _, text := range unsent {
				e.note("%s", text)
			}
			return err
		},
	}
}
