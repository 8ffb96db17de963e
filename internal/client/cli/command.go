package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
)

type runFunc = func(command *cobra.Command, args []string) error

// roomCall makes a command's one call, and gives the reply to print. rest is the arguments after the room.
type roomCall func(ctx context.Context, room client.Caller, rest []string) (api.Texter, error)

// withClient is the RunE of a command that needs a login.
func (e *env) withClient(run func(context.Context, *client.Client, []string) error) runFunc {
	return func(command *cobra.Command, args []string) error {
		c, err := e.client()
		if err != nil {
			return err
		}
		return run(command.Context(), c, args)
	}
}

// inRoom makes a command whose first argument is a room.
func (e *env) inRoom(
	command *cobra.Command, run func(ctx context.Context, c *client.Client, roomID string, rest []string) error,
) *cobra.Command {
	command.ValidArgsFunction = completeRoom
	command.RunE = e.withClient(func(ctx context.Context, c *client.Client, args []string) error {
		roomID, err := c.ResolveRoom(ctx, args[0])
		if err == nil {
			err = e.unlockToAct(ctx, c, roomID)
		}
		if err != nil {
			return err
		}
		return run(ctx, c, roomID, args[1:])
	})
	return command
}

// changing is inRoom for a command that changes the room with one call, through speak, and prints the reply.
func (e *env) changing(command *cobra.Command, call roomCall) *cobra.Command {
	return e.inRoom(command, func(ctx context.Context, c *client.Client, roomID string, rest []string) error {
		var reply api.Texter
		err := e.speak(ctx, c, roomID, func(speaker *client.Client, at client.Position) (err error) {
			reply, err = call(ctx, speaker.In(at.RoomID), rest)
			return err
		})
		if current, stale := client.CurrentNote(err); stale && !e.json {
			return apierr.New(apierr.Conflict, "%v\n%s", err, strings.TrimSuffix(current.Text(), "\n"))
		}
		return e.show(reply, err)
	})
}

// deleted is the reply of a command that has deleted something.
type deleted struct {
	ID   any `json:"deleted"`
	text string
}

func (d deleted) Text() string { return d.text }
