package cli

import (
	"context"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/terminal"
)

// interactiveLifetime is how long the token of an interactive command, such as tui, lasts.
const interactiveLifetime = 8 * time.Hour

// personFor returns a client that acts as the person. That is the current login if its scope is full. Otherwise the
// person confirms a token of that lifetime in the browser, which is never stored and is revoked at exit. It writes to
// stderr, so call it before taking over the screen.
func (e *env) personFor(ctx context.Context, lifetime time.Duration) (*client.Client, error) {
	login, err := client.LoadLogin()
	if err != nil {
		return nil, err
	}
	return e.personOn(ctx, login, lifetime)
}

// personOn is like personFor, on the server of the given login, which need not have a token.
func (e *env) personOn(ctx context.Context, login client.Login, lifetime time.Duration) (*client.Client, error) {
	c, err := e.connect(login.URL, login.Token)
	if err != nil {
		return nil, err
	}
	// A stored token that has ended does not matter here: the person is about to confirm another.
	full, err := c.ActsAsPerson(ctx)
	if full || (err != nil && (login.FromEnvironment || !apierr.Is(err, apierr.Unauthenticated))) {
		return c, err
	}
	// Agents run commands without a terminal, and must not be able to make the person's browser ask for confirmation.
	if !isTerminal(e.stdin) {
		return nil, apierr.New(apierr.Forbidden, "Only a person can do this, and the stored login cannot act as one. "+
			"Run it yourself in a terminal, or use the browser.")
	}
	confirmed, err := e.confirmInBrowser(ctx,
		c, api.LoginRequest{Scope: api.ScopeFull, ExpiresIn: int32(lifetime / time.Second)}, new(true))
	return c.With(confirmed), err
}

// confirmInBrowser returns a new token once the person has confirmed it. It is revoked at exit, if revoke is still true
// then.
func (e *env) confirmInBrowser(
	ctx context.Context, server *client.Client, request api.LoginRequest, revoke *bool,
) (string, error) {
	request.Name = "parley on " + client.MachineName()
	login, err := op.BeginLogin.Call(ctx, server.With(""), request)
	if err != nil {
		return "", err
	}
	c := server.With(login.Token)
	e.atExit(func(ctx context.Context) {
		if !*revoke {
			return
		}
		if err := c.RevokeToken(ctx); err != nil {
			e.note("parley: could not revoke this command's token, which was stored nowhere: %v", err)
		}
	})
	e.note("Confirm the code %s in your browser:\n\n  %s\n", login.Code, login.URL)
	if client.SameServer(login.URL, c.URL()) {
		terminal.OpenBrowser(login.URL)
	}
	return login.Token, c.AwaitLogin(ctx)
}
