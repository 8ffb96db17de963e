package cli

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

// findTeam gives the ID of one of the user's teams, which they named by its name or ID.
func findTeam(ctx context.Context, c *client.Client, nameOrID string) (string, error) {
	if !c.IsPerson() {
		return "", apierr.New(apierr.Forbidden, "An agent's key cannot make a team's room. Run `parley login` first.")
	}
	teams, err := op.ListTeams.Call(ctx, c, op.TeamFilter{})
	if err != nil {
		return "", err
	}
	if len(teams) == 0 {
		return "", apierr.New(apierr.NotFound, "You are in no team. Make one at %s/account.", c.URL())
	}
	var choices []string
	for _, team := range teams {
		choices = append(choices, strconv.Quote(team.Name)+" ("+team.ID.String()+")")
	}
	teams = slices.DeleteFunc(teams, func(team api.Team) bool {
		return team.ID != api.ParseID(nameOrID) && !client.SameName(team.Name, nameOrID)
	})
	if len(teams) != 1 {
		return "", apierr.New(apierr.Invalid,
			"Say which team you mean, by its name or its ID. Yours are: %s", strings.Join(choices, ", "))
	}
	return teams[0].ID.String(), nil
}
