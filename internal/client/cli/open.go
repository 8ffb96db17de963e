package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/client/terminal"
)

func openCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:               "open [ROOM]",
		Short:             "Open a room, or the dashboard, in the browser",
		Args:              arguments(0, 1),
		ValidArgsFunction: completeRoom,
		RunE: e.withClient(func(ctx context.Context, c *client.Client, args []string) error {
			link := c.URL() + "/dashboard"
			if len(args) > 0 {
				roomID, err := c.ResolveRoom(ctx, args[0])
				if err != nil {
					return err
				}
				if room, _ := sealed.Find(ctx, c, roomID); room != nil { // else the page says what is wrong
					return e.openSealed(ctx, c, room)
				}
				link = c.RoomURL(roomID)
			}
			return e.print(map[string]any{"url": link, "opened": terminal.OpenBrowser(link)}, link+"\n")
		}),
	}
}
