package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/bridge"
	"github.com/parley/parley/internal/client/terminal"
)

func linkCommand(e *env) *cobra.Command {
	var off bool
	command := &cobra.Command{
		Use:   "link ROOM",
		Short: "Have this project's editor sessions meet in a room: yours, or all of a team's",
		Args:  arguments(1, 1), ValidArgsFunction: completeRoom,
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			c, roomID, err := e.room(ctx, args[0])
			if err != nil {
				return err
			}
			if !c.IsPerson() {
				return apierr.New(apierr.Forbidden, "An agent's key cannot link a room. Run `parley login` first.")
			}
			room, err := c.Room(ctx, roomID)
			if err != nil {
				return err
			}
			if !off {
				return e.link(ctx, c, room)
			}
			if err := op.UnlinkProjects.Do(ctx, c.In(roomID), op.None{}); err != nil {
				return err
			}
			return e.print(room.Brief(), fmt.Sprintf("No project is linked to %s now.\n", terminal.Line(room.Name)))
		},
	}
	command.Flags().BoolVar(&off, "off", false, "unlink the room from all its projects")
	return command
}

func (e *env) link(ctx context.Context, c *client.Client, room api.Room) error {
	project, setRoom := bridge.CurrentProject(ctx)
	switch {
	case room.Sealed:
		return apierr.New(apierr.Invalid, "A sealed room cannot be linked. Set PARLEY_ROOM to its link instead.")
	case project.Local && room.TeamName != "":
		return apierr.New(apierr.Invalid, "This folder has no Git remote, by which your colleagues' clones are known. "+
			"Run this in a clone of the repository, or add its remote.")
	}
	if err := op.LinkProject.Do(ctx, c.In(room.ID.String()), op.ProjectLink{ID: project.ID}); err != nil {
		return err
	}
	if setRoom != "" {
		e.note("Your own sessions here still follow PARLEY_ROOM or `git config parley.room`, until you unset it.")
	}
	whose := "Your editor sessions"
	if room.TeamName != "" {
		whose = "The editor sessions of everybody in " + terminal.Line(room.TeamName)
	}
	return e.print(room.Brief(), fmt.Sprintf("Linked the project %s to %s.\n%s meet there within a minute.\n",
		project.Name, terminal.Line(room.Name), whose))
}
