package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client/editors"
)

func installCommands(e *env) []*cobra.Command {
	return []*cobra.Command{
		(&installer{env: e, installing: true}).command("install", "Set a coding agent up to use Parley"),
		(&installer{env: e}).command("uninstall", "Take Parley out of a coding agent's settings"),
	}
}

type installer struct {
	*env
	installing, project, dryRun, refresh bool
}

func (i *installer) command(name, short string) *cobra.Command {
	command := &cobra.Command{
		Use: name + " [CLIENT]", Short: short, Args: arguments(0, 1), ValidArgs: editors.Names(), RunE: i.run,
		Long: short + ".\n\nCLIENT is one of " + strings.Join(editors.Names(), ", ") +
			". With none, it asks.\nEverything else in the client's files stays as it is.",
	}
	command.Flags().BoolVar(&i.project, "project", false,
		"change this folder's settings, for everyone who works in it, instead of your own")
	command.Flags().BoolVar(&i.dryRun, "dry-run", false, "say what would change, and write nothing")
	if i.installing {
		command.Flags().BoolVar(&i.refresh, "refresh", false,
			"bring up to date each client that is set up already, and no other")
	}
	return command
}

func (i *installer) run(command *cobra.Command, args []string) error {
	place, err := i.place()
	if err != nil {
		return err
	}
	if i.refresh {
		return i.refreshAll(command.Context(), args, place)
	}
	client, err := i.choose(args)
	if err != nil {
		return err
	}
	plan, err := client.Plan(place, i.installing)
	if err == nil && !i.dryRun {
		err = plan.Apply(command.Context(), place)
	}
	if err != nil {
		return err
	}
	if err := i.print(plan, i.describe(plan)); err != nil || i.dryRun || !i.installing {
		return err
	}
	if _, err := exec.LookPath(place.Program); err != nil {
		i.note("A project's settings start parley by its name. Put it on your PATH.")
	}
	if _, err := i.client(); err != nil {
		i.note("%v", err)
	}
	i.note("%s is set up. %s", client.Title, client.Next)
	return nil
}

// refreshAll goes on past a client whose files cannot be understood, so that the others still work.
func (i *installer) refreshAll(ctx context.Context, args []string, place editors.Place) error {
	if len(args) > 0 {
		return apierr.New(apierr.Invalid, "--refresh takes no client. For that one alone, leave it out.")
	}
	plan, failure := editors.Refresh(place)
	if !i.dryRun {
		if err := plan.Apply(ctx, place); err != nil {
			return err
		}
	}
	return errors.Join(i.print(plan, i.describe(plan)), failure)
}

func (i *installer) choose(args []string) (editors.Client, error) {
	if len(args) > 0 {
		return editors.Find(args[0])
	}
	for n, client := range editors.Clients {
		i.note("%d. %s", n+1, client.Title)
	}
	fmt.Fprint(i.stderr, "Which one? ")
	lines := bufio.NewScanner(i.stdin)
	lines.Scan()
	answer := strings.TrimSpace(lines.Text())
	if n, notNumber := strconv.Atoi(answer); notNumber == nil && n >= 1 && n <= len(editors.Clients) {
		return editors.Clients[n-1], nil
	}
	if answer == "" || lines.Err() != nil {
		i.note("")
		return editors.Client{}, apierr.New(apierr.Invalid, "Name a client: %s.", strings.Join(editors.Names(), ", "))
	}
	return editors.Find(answer)
}

// place decides how the client will start parley: by its full path in the user's own settings, since editors have their
// own PATH, and by its bare name in a project's, which a team shares.
func (i *installer) place() (place editors.Place, err error) {
	if i.project {
		place.Program = "parley"
		place.Project, err = os.Getwd()
		return place, err
	}
	place.Program, err = ownProgram()
	return place, err
}

// ownProgram is this program's path. It prefers a package manager's link, which survives an upgrade, to the file that
// it points to.
func ownProgram() (string, error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath, err := exec.LookPath("parley"); err == nil && sameFile(onPath, program) {
		return onPath, nil
	}
	return program, nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (i *installer) describe(plan editors.Plan) string {
	var out strings.Builder
	for _, change := range plan {
		switch {
		case change.Action == editors.Unchanged:
		case change.Action == editors.Skip:
			fmt.Fprintf(&out, "left alone, since Parley did not write it: %s\n", change.Path)
		case i.dryRun:
			sign := map[bool]string{true: "\n  + ", false: "\n  - "}[i.installing]
			fmt.Fprintf(&out, "would %s %s%s%s\n", change.Action, change.Path, sign, strings.Join(change.Settings, sign))
		default:
			fmt.Fprintf(&out, "%sd %s\n", change.Action, change.Path)
		}
	}
	if out.Len() == 0 {
		return "Nothing to change in the coding agents' settings.\n"
	}
	return out.String()
}
