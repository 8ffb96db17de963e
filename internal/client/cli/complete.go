package cli

import (
	"context"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
)

// plainName matches a name that is safe in a shell. Other people choose rooms' names, and completion scripts use eval.
var plainName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.-]*$`)

// completeRoom offers the user's rooms by name, or by ID where the name would not do.
func completeRoom(command *cobra.Command, args []string, _ string) (choices []string, _ cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	c, err := (&env{}).client()
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	ctx, cancel := context.WithTimeout(command.Context(), 3*time.Second)
	defer cancel()
	rooms, _ := c.RoomBriefs(ctx) // a completion has nowhere to show an error
	for _, room := range rooms {
		namesake := func(other api.RoomBrief) bool { return other.ID != room.ID && client.SameName(other.Name, room.Name) }
		if plainName.MatchString(room.Name) && !slices.ContainsFunc(rooms, namesake) {
			choices = append(choices, room.Name)
		} else {
			choices = append(choices, room.ID.String())
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}
