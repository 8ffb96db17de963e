package cli

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
)

func logoutCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "logout",
		Short: "End the stored login, and the key of this machine's agent",
		Args:  arguments(0, 0),
		RunE:  func(command *cobra.Command, _ []string) error { return e.logout(command.Context()) },
	}
}

func (e *env) logout(ctx context.Context) error {
	login, err := client.LoginFile.Read()
	if err != nil {
		return err
	}
	if os.Getenv("PARLEY_TOKEN") != "" {
		e.note("PARLEY_TOKEN is set, and goes on working until you unset it.")
	}
	if login.Token == "" {
		return e.print(map[string]bool{"loggedOut": false}, "You were not logged in.\n")
	}
	c, err := login.Client()
	if err != nil {
		return err
	}
	machine, failure := e.configure(c).MachineAgent(ctx)
	if failure == nil {
		failure = machine.Retire(ctx)
	}
	if apierr.Is(failure, apierr.Unauthenticated) {
		e.note("The token had ended already. If this machine has agents, cut them off at %s/agents.", c.URL())
		failure = nil
	}
	if failure == nil && !login.Given {
		failure = c.RevokeToken(ctx)
	}
	// Whatever the server did, the token leaves this machine. The address stays, for the next login.
	if err := client.LoginFile.Write(client.Login{URL: login.URL}); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("%w The token is gone from this machine, but still works: "+
			"revoke it at %s/account, and cut this machine's agent off at %[2]s/agents", failure, c.URL())
	}
	return e.print(map[string]bool{"loggedOut": true}, "Logged out of "+c.URL()+".\n")
}
