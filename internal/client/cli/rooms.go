package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
)

func roomsCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "rooms",
		Short: "List your rooms",
		Args:  arguments(0, 0),
		RunE: e.withClient(func(ctx context.Context, c *client.Client, _ []string) error {
			if !c.IsPerson() {
				return e.show(c.AgentRooms(ctx))
			}
			rooms, err := c.Rooms(ctx)
			if err != nil {
				return err
			}
			return e.print(rooms, roomsText(rooms))
		}),
	}
}

func roomsText(rooms []api.Room) string {
	if len(rooms) == 0 {
		return "You have no rooms. Make one with `parley create NAME`, or `parley join URL`.\n"
	}
	rows := [][]string{{"ID", "UNREAD", "STATE", "NAME"}}
	for _, room := range rooms {
		state := roomState(room)
		if room.Sealed {
			state += ", sealed"
		}
		if room.Private {
			state += ", private"
		}
		name := room.Name
		if room.TeamName != "" {
			name += " (team " + room.TeamName + ")"
		}
		rows = append(rows, []string{room.ID.String(), strconv.FormatInt(room.Unread, 10), state, name})
	}
	return table(rows)
}

func roomState(room api.Room) string {
	switch {
	case room.Archived:
		return "archived"
	case room.ReadOnly:
		return "read-only"
	case room.Paused:
		return "paused"
	case room.Held != nil:
		return "held"
	}
	return "open"
}

func whoCommand(e *env) *cobra.Command {
	return e.inRoom(&cobra.Command{
		Use:   "who ROOM",
		Short: "List a room's members, and who is listening",
		Args:  arguments(1, 1),
	}, func(ctx context.Context, c *client.Client, roomID string, _ []string) error {
		return e.show(c.Members(ctx, roomID))
	})
}
