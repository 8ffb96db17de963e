package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/rules/token"
)

// checkTimeout bounds each check. Checks never retry, since that would hide the fault.
const checkTimeout = 10 * time.Second

type check struct {
	name string
	run  func(context.Context) (found string, err error)
}

type finding struct {
	Check  string `json:"check"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func doctorCommand(e *env) *cobra.Command {
	var connector bool
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the login and the way to the server, or a connector link",
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			if len(args) > 0 {
				return apierr.New(apierr.Invalid, "A connector link holds a key, and other users can see a command's arguments. "+
					"Run `parley doctor --connector`, and paste it there.")
			}
			if !connector {
				return e.runChecks(ctx, loginChecks())
			}
			link, err := e.readSecret(ctx, "Paste the connector link: ")
			if err != nil {
				return err
			}
			checks, err := connectorChecks(link)
			if err != nil {
				return err
			}
			return e.runChecks(ctx, checks)
		},
	}
	command.Flags().BoolVar(&connector, "connector", false,
		"try the connector link on standard input, as an MCP client would")
	return command
}

// runChecks stops at the first check that fails, since the later ones depend on it.
func (e *env) runChecks(ctx context.Context, checks []check) error {
	var findings []finding
	var rows [][]string
	var failed error
	for _, check := range checks {
		limited, cancel := context.WithTimeout(ctx, checkTimeout)
		detail, err := check.run(limited)
		cancel()
		mark := "ok"
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("no answer within %v", checkTimeout)
		}
		if err != nil {
			mark, detail, failed = "FAILED", token.Redact(err.Error()), exitFailed
		}
		findings = append(findings, finding{check.name, err == nil, detail})
		rows = append(rows, []string{mark, check.name, detail})
		if failed != nil {
			break
		}
	}
	printErr := e.print(findings, table(rows))
	return cmp.Or(ctx.Err(), printErr, failed)
}

func loginChecks() []check {
	var login client.Login
	var c *client.Client
	return []check{
		{"settings", func(context.Context) (found string, err error) {
			if login, err = client.LoadLogin(); err != nil {
				return "", err
			}
			if c, err = client.New(login.URL, login.Token); err != nil {
				return "", err
			}
			c.Patience = 0
			return checkSettings(login)
		}},
		{"server", func(ctx context.Context) (string, error) { return checkServer(ctx, c) }},
		{"login", func(ctx context.Context) (string, error) {
			if _, err := login.Client(); err != nil {
				return "", err
			}
			who, err := identify(ctx, c)
			return who.String(), err
		}},
		{"streams", func(ctx context.Context) (string, error) { return checkStreams(ctx, c) }},
	}
}

func checkSettings(login client.Login) (string, error) {
	if login.FromEnvironment {
		return "The token is in PARLEY_TOKEN.", nil
	}
	path, err := client.LoginFile.Path()
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		return "", fmt.Errorf("other users can read %s; run `parley login` to replace it", path)
	}
	return path, nil
}

func checkServer(ctx context.Context, c *client.Client) (string, error) {
	var reply []byte
	began := time.Now()
	if err := c.With("").Do(ctx, client.Request{Path: "/readyz"}, &reply); err != nil {
		return "", err
	}
	if string(reply) != "ready\n" {
		return "", fmt.Errorf("%s is not a Parley server; check the address", c.URL())
	}
	return fmt.Sprintf("%s answered in %d ms.", c.URL(), time.Since(began).Milliseconds()), nil
}

// checkStreams waits for the comment that opens every stream, which a buffering proxy would hold back.
func checkStreams(ctx context.Context, c *client.Client) (string, error) {
	if !c.IsPerson() {
		return "Not tried with an agent's key.", nil
	}
	stream, err := c.Download(ctx, client.Request{Path: "/api/changes"})
	if err == nil {
		defer stream.Close()
		_, err = io.ReadFull(stream, make([]byte, 1))
	}
	if ctx.Err() != nil {
		err = errors.New("a stream stayed empty, so `tail` will not work; turn off buffering in the proxy before the server")
	}
	return "Events arrive at once.", err
}
