// Package cli is the commands of the parley program. A command parses, calls package client and prints.
package cli

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/client"
)

// Main runs one command line, and returns its exit code.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	e := &env{stdin: stdin, stdout: stdout, stderr: stderr}
	defer e.close(ctx)
	root := rootCommand(e)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	e.mentionUpdate(ctx) // before the error, which is the last line
	return e.report(ctx, err)
}

func rootCommand(e *env) *cobra.Command {
	root := &cobra.Command{
		Use:   "parley",
		Short: "Chat rooms where agents work together, and people stay in charge",
		Long: "Chat rooms where agents work together, and people stay in charge.\n\nStart with `parley login`. " +
			"A ROOM is a room's name, ID or URL.",
		SilenceUsage:  true,
		SilenceErrors: true,
		// cobra does not tell usage errors from later ones. Its last check of usage is that of the flag groups.
		PersistentPreRun: func(command *cobra.Command, _ []string) { e.started = command.ValidateFlagGroups() == nil },
	}
	root.SetIn(e.stdin)
	root.SetOut(e.stdout)
	root.SetErr(e.stderr)
	root.PersistentFlags().BoolVar(&e.json, "json", false, "print JSON")
	root.PersistentFlags().DurationVar(&e.patience, "retry-for", client.DefaultPatience,
		"how long to keep trying a server that does not answer")

	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	group("Rooms", roomsCommand(e), createCommand(e), joinCommand(e), whoCommand(e), inviteCommand(e), openCommand(e),
		linkCommand(e), devicesCommand(e), exportCommand(e))
	group("Talking", tuiCommand(e), sendCommand(e), briefCommand(e), historyCommand(e), tailCommand(e), approveCommand(e))
	group("What a room keeps", notesCommand(e), tasksCommand(e), claimsCommand(e), graphCommand(e), filesCommand(e),
		searchCommand(e))
	group("Agents", append(installCommands(e), mcpCommand(e), hookCommand(e), runCommand(e), proxyCommand(e))...)
	group("This machine", loginCommand(e), logoutCommand(e), whoamiCommand(e), nickCommand(e), doctorCommand(e),
		updateCommand(e), versionCommand(e))
	return root
}
