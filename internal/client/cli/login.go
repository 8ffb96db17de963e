package cli

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/rules/token"
)

func loginCommand(e *env) *cobra.Command {
	var withToken bool
	command := &cobra.Command{
		Use:   "login [SERVER]",
		Short: "Log in to a server, confirming it in the browser",
		Long: "Log in to a server: the one named, else PARLEY_URL, else the last one, else " +
			client.DefaultServer + ".\n\n" +
			"Every program that you run can read the stored token. So its scope is agents: it cannot speak or decide as you.",
		Example: "  parley login https://chat.example.com\n  parley login https://chat.example.com --with-token < token.txt",
		Args:    arguments(0, 1),
		RunE: func(command *cobra.Command, args []string) error {
			return e.login(command.Context(), strings.Join(args, ""), withToken)
		},
	}
	command.Flags().BoolVar(&withToken, "with-token", false, "read a personal token from standard input instead")
	return command
}

func (e *env) login(ctx context.Context, address string, withToken bool) error {
	if token.HoldsCredential(address) {
		return apierr.New(apierr.Invalid,
			"Other users can see a command's arguments. Give the token on standard input, with --with-token.")
	}
	current, err := client.LoadLogin()
	if err != nil {
		return err
	}
	server, err := e.connect(cmp.Or(address, current.URL), "")
	if err != nil {
		return err
	}

	secret, given, unstored := "", true, true
	switch {
	case withToken:
		secret, err = e.readSecret(ctx, "Paste a personal token: ")
	case current.FromEnvironment && (os.Getenv("PARLEY_URL") == "" || client.SameServer(current.URL, server.URL())):
		secret = current.Token
	default:
		given = false
		secret, err = e.confirmInBrowser(ctx, server, api.LoginRequest{Scope: api.ScopeAgents}, &unstored)
	}
	if err != nil {
		return err
	}
	c := server.With(secret)
	if !token.IsCredential(secret) || !c.IsPerson() {
		return apierr.New(apierr.Invalid, "That is not a personal token, which starts with %s. Make one at %s/account.",
			token.PersonalPrefix, c.URL())
	}
	if err := e.store(ctx, c, client.Login{URL: c.URL(), Token: secret, Given: given}); err != nil {
		return err
	}
	unstored = false
	if other := os.Getenv("PARLEY_URL"); other != "" && !client.SameServer(other, c.URL()) {
		e.note("PARLEY_URL names another server, and outranks this login. Unset it.")
	}
	return e.show(identify(ctx, c))
}

// store makes a token the stored login, and revokes the one that it replaces, if a login made it.
func (e *env) store(ctx context.Context, c *client.Client, login client.Login) error {
	if full, err := c.ActsAsPerson(ctx); err != nil {
		return err
	} else if full {
		return apierr.New(
			apierr.Forbidden, "This token's scope is full, and any agent on this machine could read it if it were stored. "+
				"Log in with one whose scope is agents. A full one works in PARLEY_TOKEN, with no login.")
	}
	machine, err := c.MachineAgent(ctx)
	if err != nil {
		return err
	}
	if err := machine.ForgetIfEnded(ctx); err != nil {
		return err
	}
	var former client.Login
	err = client.LoginFile.Change(ctx, func(stored *client.Login) { former, *stored = *stored, login })
	if old, unusable := former.Client(); err == nil && unusable == nil && former.Token != login.Token && !former.Given {
		old.Patience = 0
		if old.RevokeToken(ctx) != nil {
			e.note("Could not revoke the last login's token. Do so at %s/account.", old.URL())
		}
	}
	return err
}
