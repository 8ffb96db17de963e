package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/mod/semver"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/api/release"
	"github.com/parley/parley/internal/buildinfo"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/editors"
)

type update struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Updated bool   `json:"updated"`
}

func updateCommand(e *env) *cobra.Command {
	var downgrade bool
	command := &cobra.Command{
		Use:   "update",
		Short: "Replace this program with your server's version, and refresh the coding agents' set-ups",
		Args:  arguments(0, 0),
		RunE:  func(command *cobra.Command, _ []string) error { return e.update(command.Context(), downgrade) },
	}
	command.Flags().BoolVar(&downgrade, "downgrade", false, "take the server's version even if it is older")
	return command
}

func (e *env) update(ctx context.Context, downgrade bool) error {
	login, err := client.LoadLogin()
	if err != nil {
		return err
	}
	// No token: one that has ended must not stand in the way.
	c, err := client.New(login.URL, "")
	if err != nil {
		return err
	}
	c.Patience = e.patience
	offer, err := op.ListDownloads.Call(ctx, c, op.None{})
	if err != nil {
		return err
	}
	path, err := os.Executable()
	if err != nil {
		return err
	}
	result, text, err := replaceProgram(ctx, c, offer, path, downgrade)
	if err == nil {
		err = e.print(result, text+"\n")
	}
	if err != nil {
		return err
	}
	return e.refreshSetups(ctx, path)
}

func replaceProgram(
	ctx context.Context, c *client.Client, offer release.Offer, path string, downgrade bool,
) (result update, text string, err error) {
	own := buildinfo.Read()
	result = update{From: own.Version, To: offer.Version}
	archive, found := offer.Find(func(archive release.Archive) bool { return archive.Platform == own.Platform })
	switch {
	case offer.Version == own.Version:
		return result, fmt.Sprintf("parley %s is the server's version.", own.Version), nil
	case semver.Compare(offer.Version, own.Version) < 0 && !downgrade:
		return result, fmt.Sprintf("parley %s is newer than the server's %s. To take that one, add --downgrade.",
			own.Version, offer.Version), nil
	case !found:
		return result, "", apierr.New(apierr.NotFound,
			"%s has no archive for %s. Build parley with `go install ./cmd/parley` in a checkout.", c.URL(), own.Platform)
	}
	program, err := c.Program(ctx, archive)
	if err == nil {
		err = editors.ReplaceProgram(ctx, path, program)
	}
	result.Updated = err == nil
	return result, fmt.Sprintf("Updated parley from %s to %s. Restart the editors and runners that use it.", own.Version,
		offer.Version), err
}

// refreshSetups asks the new program, since only it knows what its set-ups are.
func (e *env) refreshSetups(ctx context.Context, program string) error {
	refresh := exec.CommandContext(ctx, program, "install", "--refresh")
	refresh.Stdout, refresh.Stderr = e.stderr, e.stderr
	if refresh.Run() != nil {
		return apierr.New(apierr.Internal, "A set-up was not refreshed. Put that right, and run `parley install --refresh`.")
	}
	return nil
}

// updateCheckFile records the last check for a newer version, so that there is at most one a day.
var updateCheckFile = client.PrivateFile[updateCheck]{Name: "update.json", Version: 1}

type updateCheck struct {
	AskedAt time.Time `json:"askedAt"`
}

// mentionUpdate tells a person at a terminal of a newer version. It is optional, so it times out quickly and ignores
// errors.
func (e *env) mentionUpdate(ctx context.Context) {
	own := buildinfo.Read().Version
	if e.loaded == nil || e.json || !isTerminal(e.stdin) || !semver.IsValid(own) {
		return
	}
	last, _ := updateCheckFile.Read()
	if time.Since(last.AskedAt).Abs() < 24*time.Hour || updateCheckFile.Write(updateCheck{time.Now()}) != nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	c := e.loaded.Bare().With("")
	c.Patience = 0
	if offer, err := op.ListDownloads.Call(ctx, c, op.None{}); err == nil && semver.Compare(offer.Version, own) > 0 {
		e.note("The server has parley %s, and this is %s. Run `parley update`.", offer.Version, own)
	}
}

func versionCommand(e *env) *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  arguments(0, 0),
		RunE: func(*cobra.Command, []string) error {
			build := buildinfo.Read()
			return e.print(build, build.String()+"\n")
		},
	}
}
