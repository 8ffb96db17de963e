package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/client/terminal"
)

// env is what every command shares.
type env struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	// json and patience are the flags --json and --retry-for.
	json     bool
	patience time.Duration

	started  bool
	loaded   *client.Client
	cleanups []func(context.Context)
}

// client returns a client for the current login, which is usually a token with the scope agents. The client reports its
// first retry on stderr. A command that takes over the screen replaces its OnRetry.
func (e *env) client() (*client.Client, error) {
	if e.loaded != nil {
		return e.loaded, nil
	}
	login, err := client.LoadLogin()
	if err != nil {
		return nil, err
	}
	c, err := login.Client()
	if err == nil {
		e.loaded = e.configure(c)
	}
	return e.loaded, err
}

// connect returns a client like that of the current login, for any server and credential.
func (e *env) connect(server, secret string) (*client.Client, error) {
	c, err := client.New(server, secret)
	if err != nil {
		return nil, err
	}
	return e.configure(c), nil
}

func (e *env) configure(c *client.Client) *client.Client {
	var once sync.Once
	c.Patience = e.patience
	c.OnRetry = func(err error, _ time.Duration) { once.Do(func() { e.note("%v Trying again.", err) }) }
	return sealed.Attach(c)
}

// room returns the client, and the ID of the room that an argument names.
func (e *env) room(ctx context.Context, room string) (*client.Client, string, error) {
	c, err := e.client()
	if err != nil {
		return nil, "", err
	}
	id, err := c.ResolveRoom(ctx, room)
	return c, id, err
}

// print writes a command's result: the value with --json, and else the text. Both are made safe for a terminal.
func (e *env) print(value any, text string) error {
	text = terminal.Text(text)
	if e.json {
		text = terminal.JSON(api.JSON(value)) + "\n"
	}
	_, err := io.WriteString(e.stdout, text)
	return err
}

// show prints the reply to a call, unless the call has failed.
func (e *env) show(reply api.Texter, err error) error {
	if err != nil {
		return err
	}
	return e.print(reply, reply.Text())
}

// note writes a line to stderr, for what is not part of the command's result.
func (e *env) note(format string, args ...any) {
	fmt.Fprintln(e.stderr, terminal.Text(fmt.Sprintf(format, args...)))
}

// isTerminal reports whether stdin, stdout or stderr is a terminal.
func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// atExit has cleanup run when the command ends, even if it was interrupted.
func (e *env) atExit(cleanup func(context.Context)) { e.cleanups = append(e.cleanups, cleanup) }

func (e *env) close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	for _, cleanup := range slices.Backward(e.cleanups) {
		cleanup(ctx)
	}
}
