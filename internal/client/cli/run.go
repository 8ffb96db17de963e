package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client/provider"
	"github.com/parley/parley/internal/client/runner"
	"github.com/parley/parley/internal/client/terminal"
)

// runOptions are the flags of `parley run`. Those that were given replace the stored settings.
type runOptions struct {
	name, agent, server               string
	provider, model, url, keyVariable string
	timeLimit                         string
	command, rooms                    []string
	allowRead, allowWrite             []string
	dailySpend                        float64
	dailyTokens                       int64
	write, unconfined                 bool
	flags                             *pflag.FlagSet
}

func runCommand(e *env) *cobra.Command {
	o := &runOptions{}
	command := &cobra.Command{
		Use:   "run [flags] [-- COMMAND...]",
		Short: "Make a provider a member that answers when you mention it",
		Long: `Waits in this folder, and asks a provider whenever you mention the agent.
The first run makes the agent and remembers these flags, all but --write.
Only you can start it, until you allow others.`,
		Example: `  parley run --provider claude --room Launch
  parley run --provider ollama --model qwen3 --name scout
  parley run --provider custom -- my-agent --quiet`,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) > 0 && command.ArgsLenAtDash() != 0 {
				return apierr.New(apierr.Invalid, "%q is not a command of `parley run`. "+
					"Name a provider with --provider, and put a command of your own after --.", args[0])
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			o.command, o.flags = args, command.Flags()
			profile, err := e.setUpRunner(command.Context(), o)
			if err != nil {
				return err
			}
			return e.runProfile(command.Context(), profile, o.write)
		},
	}
	command.PersistentFlags().StringVar(&o.name, "name", "",
		"the agent's name, where a folder has several (default: the provider's)")
	command.PersistentFlags().StringVar(&o.agent, "agent", "",
		"the `ID` of an agent that exists; its key is asked for once")
	flags := command.Flags()
	flags.StringVar(&o.provider, "provider", "", strings.Join(provider.Names(), ", "))
	flags.StringVar(&o.model, "model", "", "the model, unless the agent's card picks another")
	flags.StringVar(&o.url, "url", "", "the base URL of a provider over HTTP")
	flags.StringVar(&o.keyVariable, "key-variable", "", "the environment variable that holds that provider's key")
	flags.StringVar(&o.timeLimit, "time-limit", "", "the longest `duration` of a run (default 30m)")
	flags.Float64Var(&o.dailySpend, "daily-spend", 0, "start no run once today's have cost this many US `dollars`")
	flags.Int64Var(&o.dailyTokens, "daily-tokens", 0, "start no run once today's have used this `number` of tokens")
	flags.StringVar(&o.server, "server", "", "the Parley server of --agent (default: the one you are logged in to)")
	flags.StringArrayVar(&o.rooms, "room", nil, "put the agent in this `room`; can be repeated")
	flags.BoolVar(&o.write, "write", false, "let the provider change files in this folder, until this runner ends")
	flags.StringArrayVar(&o.allowRead, "allow-read", nil,
		"let the provider read this `path` outside the folder; can be repeated, and \"\" clears the list")
	flags.StringArrayVar(&o.allowWrite, "allow-write", nil,
		"the same for a `path` that it may also change, such as its cache")
	flags.BoolVar(&o.unconfined, "unconfined", false,
		"run the provider without a sandbox, so that it may read whatever you can")
	_ = command.RegisterFlagCompletionFunc("provider",
		cobra.FixedCompletions(provider.Names(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	command.AddCommand(runSettingsCommands(e, o)...)
	command.AddCommand(runServiceCommands(e, o, command)...)
	return command
}

// apply changes settings as the flags say, and checks the result.
func (o *runOptions) apply(s *runner.Settings, folder string) (err error) {
	if name := strings.ToLower(strings.TrimSpace(o.provider)); name != "" && name != s.Provider {
		s.Provider, s.Model, s.URL, s.KeyVariable, s.Command = name, "", "", "", nil
		s.AllowRead, s.AllowWrite, s.Unconfined = nil, nil, false
	}
	if len(o.command) > 0 {
		s.Command = o.command
	}
	o.flags.Visit(func(given *pflag.Flag) {
		if err == nil {
			err = o.applyFlag(s, given.Name)
		}
	})
	if err != nil {
		return err
	}
	if s.Provider == "" {
		return apierr.New(apierr.Invalid, "Choose a provider with --provider: %s.", strings.Join(provider.Names(), ", "))
	}
	_, err = s.NewProvider(folder, o.write)
	return err
}

func (o *runOptions) applyFlag(s *runner.Settings, name string) (err error) {
	switch name {
	case "model":
		s.Model = strings.TrimSpace(o.model)
	case "url":
		s.URL = strings.TrimSpace(o.url)
	case "key-variable":
		s.KeyVariable = strings.TrimSpace(o.keyVariable)
	case "daily-spend":
		s.DailySpend = o.dailySpend
	case "daily-tokens":
		s.DailyTokens = o.dailyTokens
	case "unconfined":
		s.Unconfined = o.unconfined
	case "allow-read":
		s.AllowRead, err = runner.ResolvePaths(o.allowRead)
	case "allow-write":
		s.AllowWrite, err = runner.ResolvePaths(o.allowWrite)
	case "time-limit":
		err = s.TimeLimit.UnmarshalText([]byte(o.timeLimit))
	}
	return err
}

func (e *env) runProfile(ctx context.Context, profile runner.Profile, write bool) error {
	settings, err := profile.Settings()
	if err != nil {
		return err
	}
	instructions, err := profile.InstructionsPath()
	if err != nil {
		return err
	}
	return runner.Run(ctx, runner.Options{
		Profile: profile, Write: write,
		Ready: func() {
			e.note("%s is listening, with %s. Mention it in a room, or write to it from %s/agents. Ctrl-C ends it.",
				settings.Name, settings.Provider, settings.Server)
			e.note("%s\n%s\nIts instructions are in %s", cmp.Or(allowedText(settings), "Only you can start it."),
				accessText(settings, write), instructions)
		},
		Note: func(format string, args ...any) {
			e.note("%s %s", time.Now().Format(time.TimeOnly), terminal.Line(fmt.Sprintf(format, args...)))
		},
	})
}

func allowedText(s runner.Settings) string {
	if len(s.Allowed) == 0 {
		return ""
	}
	return fmt.Sprintf("You and %d more can start it; `parley run show` lists them.", len(s.Allowed))
}

func accessText(settings runner.Settings, write bool) string {
	access := "It can change no file here; --write would let it."
	if write {
		access = "It may change files here."
	}
	if settings.Unconfined {
		access += " Nothing confines it: it may read whatever you can, until you start it with --unconfined=false."
	}
	return access
}
