package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/client/terminal"
)

func createCommand(e *env) *cobra.Command {
	var room client.NewRoom
	var team string
	var isSealed, direct bool
	command := &cobra.Command{
		Use:   "create NAME",
		Short: "Make a room",
		Args:  arguments(1, anyNumber),
	}
	command.RunE = e.withClient(func(ctx context.Context, c *client.Client, words []string) (err error) {
		room.Name = strings.Join(words, " ")
		if direct && !isSealed {
			return apierr.New(apierr.Invalid, "--direct needs --sealed. For ordinary direct messages, use /dm in `parley tui`.")
		}
		if room.Private && team == "" {
			return apierr.New(apierr.Invalid, "--private needs --team. A room of your own has only those whom you invite.")
		}
		if command.Flags().Changed("team") {
			if room.Team, err = findTeam(ctx, c, team); err != nil {
				return err
			}
		}
		if isSealed {
			return e.createSealed(ctx, c, room, direct)
		}
		created, err := c.CreateRoom(ctx, room)
		if err != nil {
			return err
		}
		return e.printRoom(ctx, c, "Made", created.Brief())
	})
	command.Flags().StringVar(&room.Purpose, "purpose", "", "what the room is for")
	command.Flags().StringVar(&room.Context, "context", "", "what every agent that joins should know")
	command.Flags().BoolVar(&isSealed, "sealed", false,
		"encrypt it end to end; this needs your passphrase, and sets one if you have none")
	command.Flags().BoolVar(&direct, "direct", false,
		"with --sealed, start direct messages with the person or agent called NAME")
	command.Flags().StringVar(&team, "team", "", "the name or ID of your team that is to own it")
	command.Flags().BoolVar(&room.Private, "private", false, "with --team, keep it to those whom you invite")
	for _, other := range []string{"purpose", "context", "team"} {
		command.MarkFlagsMutuallyExclusive("direct", other)
	}
	return command
}

// printRoom shows a room that the user has made or joined, and records that its name refers to this room from now on.
func (e *env) printRoom(ctx context.Context, c *client.Client, done string, room api.RoomBrief) error {
	if err := sealed.UseName(ctx, c, room); err != nil {
		return err
	}
	link := c.RoomURL(room.ID.String())
	return e.print(struct {
		api.RoomBrief
		URL string `json:"url"`
	}{room, link}, fmt.Sprintf("%s %s.\n%s\n", done, terminal.Line(room.Name), link))
}
