package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
)

func whoamiCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "whoami",
		Short: "Show the server, the account, and who `send` speaks as",
		Args:  arguments(0, 0),
		RunE: e.withClient(func(ctx context.Context, c *client.Client, _ []string) error {
			return e.show(identify(ctx, c))
		}),
	}
}

// identity is who this shell acts as, given its credential.
type identity struct {
	Server string `json:"server"`
	// Me and Scope are unset for an agent's key.
	*api.Me
	Scope api.Scope `json:"scope,omitzero"`
	// Name and Role are what others see on its messages.
	Name string   `json:"name"`
	Role api.Role `json:"role"`
}

func identify(ctx context.Context, c *client.Client) (identity, error) {
	who := identity{Server: c.URL(), Role: api.RoleAgent}
	if !c.IsPerson() {
		agent, err := c.AgentMe(ctx)
		who.Name = agent.Name
		return who, err
	}
	own, err := c.Token(ctx)
	if err != nil {
		return who, err
	}
	me, err := c.Me(ctx)
	who.Me, who.Scope = &me, own.Scope
	if err != nil || own.Scope == api.ScopeFull {
		who.Name, who.Role = me.User.Name, api.RolePerson
		return who, err
	}
	machine, err := c.MachineAgent(ctx)
	if err != nil {
		return who, err
	}
	who.Name, err = machine.Name(ctx)
	return who, err
}

func (who identity) String() string {
	speaker := fmt.Sprintf("Messages from this shell come from the %s %s.", who.Role, who.Name)
	if who.Me == nil {
		return fmt.Sprintf("Using an agent's key on %s.\n%s", who.Server, speaker)
	}
	return fmt.Sprintf("Logged in to %s as %s (%s), with the scope %s.\n%s", who.Server, who.User.Name,
		cmp.Or(who.User.Email, who.User.SigninName), who.Scope, speaker)
}

func (who identity) Text() string { return who.String() + "\n" }

func nickCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "nick [NAME]",
		Short: "Show or change the name that `send` speaks under",
		RunE: e.withClient(func(ctx context.Context, c *client.Client, words []string) error {
			if len(words) > 0 {
				if err := rename(ctx, c, strings.Join(words, " ")); err != nil {
					return err
				}
			}
			who, err := identify(ctx, c)
			if err != nil {
				return err
			}
			return e.print(who, who.Name+"\n")
		}),
	}
}

func rename(ctx context.Context, c *client.Client, name string) error {
	machine, err := machineAgentOf(ctx, c)
	if err == nil && machine != nil {
		c, err = machine.Client(ctx)
	}
	if err != nil {
		return err
	}
	return c.Rename(ctx, name)
}
