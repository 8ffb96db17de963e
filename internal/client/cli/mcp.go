package cli

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client/bridge"
	"github.com/parley/parley/internal/client/editors"
)

func mcpCommand(e *env) *cobra.Command {
	var options bridge.Options
	command := &cobra.Command{
		Use:   "mcp",
		Short: "Serve MCP on standard input and output, as an agent in this project's room",
		Long: "Serve MCP on standard input and output. Each session of the editor that starts it becomes an agent,\n" +
			"in the room of its project. `parley install` sets it up.",
		Args: arguments(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if options.Client != "" {
				known, err := editors.Find(options.Client)
				if err != nil {
					return err
				}
				options.Client = known.Name
			}
			// An editor that quits closes the pipes, and may signal twice. Survive both, so that the agent can leave
			// its room.
			signal.Ignore(syscall.SIGPIPE)
			signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGTERM)
			return bridge.Serve(command.Context(), options, e.stdin, e.stdout, e.note)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Client, "client", "", "the client whose hooks are set up, as for parley install")
	flags.StringVar(&options.Room, "room", "",
		"a room's name or link, in place of the project's (or PARLEY_ROOM, or git config parley.room)")
	flags.StringVar(&options.Name, "name", "", "the name of a new agent (or PARLEY_NAME)")
	flags.BoolVar(&options.Open, "open", false, "show the room in the browser (or PARLEY_OPEN=1)")
	return command
}

func hookCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use: "hook CLIENT", Short: "Handle an editor's event; parley install sets it up", Hidden: true,
		// Most clients take the exit code 2 to mean "keep working", so no failure may exit with it, not even a usage
		// error.
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				e.note("usage: %s", command.UseLine())
				return exitFailed
			}
			verdict, err := bridge.Hook(command.Context(), args[0], e.stdin)
			if err != nil {
				e.note("parley: %v", err)
			}
			if verdict.Rewake != "" {
				e.note("%s", verdict.Rewake)
				return exitCode(2)
			}
			_, err = fmt.Fprintf(e.stdout, "%s\n", api.JSON(verdict.Output))
			return err
		},
	}
}
