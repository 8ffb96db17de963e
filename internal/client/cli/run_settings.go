package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/runner"
	"github.com/parley/parley/internal/client/terminal"
	"github.com/parley/parley/internal/rules/token"
)

const scheduleTime = "Mon 2 Jan 2006 15:04 MST"

// runSettingsCommands change the settings that a runner reloads while it runs. Each then shows the settings.
func runSettingsCommands(e *env, o *runOptions) []*cobra.Command {
	command := func(
		use, short string, count int, change func(context.Context, *runner.Settings, []string) error,
	) *cobra.Command {
		run := func(command *cobra.Command, args []string) error {
			profile, settings, err := o.findRunner()
			if err == nil && settings.Key == "" {
				err = apierr.New(apierr.NotFound,
					"No such agent has been set up in this folder. Start one first, with `parley run --provider NAME`.")
			}
			if err == nil && change != nil {
				err = profile.Change(command.Context(), func(s *runner.Settings) error {
					return change(command.Context(), s, args)
				})
			}
			if err != nil {
				return err
			}
			return e.showRunner(profile)
		}
		return &cobra.Command{Use: use, Short: short, Args: arguments(count, count), RunE: run}
	}
	var zone string
	schedule := command("schedule ROOM CRON TASK", "Have the agent do a task at set times",
		3, func(ctx context.Context, s *runner.Settings, args []string) error {
			return e.addSchedule(ctx, s, args[0], runner.Schedule{
				Cron: strings.TrimSpace(args[1]), Zone: strings.TrimSpace(zone), Task: strings.TrimSpace(args[2]),
			})
		})
	schedule.Example = `  parley run schedule Launch "0 9 * * mon-fri" "Sum up yesterday's commits" --zone Europe/Berlin`
	schedule.Flags().StringVar(&zone, "zone", "", "the time zone, as in Europe/Berlin (default: this computer's)")
	return []*cobra.Command{
		command("show", "Show the settings of this folder's agent", 0, nil),
		command("allow ID", "Let a person, an agent or a hook start runs, confirming it in the browser", 1, e.allowRuns),
		command("disallow ID", "Take that back", 1, disallowRuns),
		schedule,
		command("unschedule ID", "Remove a schedule", 1, removeSchedule),
	}
}

func parseMemberID(text string) (uuid.UUID, error) {
	id, err := uuid.Parse(strings.TrimSpace(text))
	if err != nil || id == uuid.Nil {
		return id, apierr.New(apierr.Invalid, "Give an ID, since anyone can take the name %q. "+
			"The runner prints it when they try to start a run, and `parley who ROOM --json` lists it.", text)
	}
	return id, nil
}

// allowRuns has the agent's owner confirm in person, since the provider could otherwise run this command itself.
func (e *env) allowRuns(ctx context.Context, s *runner.Settings, args []string) error {
	id, err := parseMemberID(args[0])
	if err != nil || slices.Contains(s.Allowed, id) {
		return err
	}
	if err := e.confirmOwner(ctx, *s); err != nil {
		return err
	}
	s.Allowed = append(s.Allowed, id)
	return nil
}

func (e *env) confirmOwner(ctx context.Context, s runner.Settings) error {
	login, err := client.LoadLogin()
	if err != nil {
		return err
	}
	if !client.SameServer(login.URL, s.Server) || !strings.HasPrefix(login.Token, token.PersonalPrefix) {
		login = client.Login{URL: s.Server}
	}
	person, err := e.personOn(ctx, login, time.Minute)
	if err != nil {
		return err
	}
	agent, err := person.With(s.Key).AgentMe(ctx)
	if err != nil {
		return err
	}
	owned, err := op.ListAgents.Call(ctx, person, op.None{})
	if err == nil && !slices.ContainsFunc(owned, func(a api.Agent) bool { return a.ID == agent.ID }) {
		return apierr.New(apierr.Forbidden,
			"Only the owner of %s can let others start it. Confirm from their account.", s.Name)
	}
	return err
}

func disallowRuns(_ context.Context, s *runner.Settings, args []string) error {
	id, err := parseMemberID(args[0])
	if err == nil && !slices.Contains(s.Allowed, id) {
		err = apierr.New(apierr.NotFound, "That ID is not among those allowed. `parley run show` lists them.")
	}
	s.Allowed = slices.DeleteFunc(s.Allowed, func(other uuid.UUID) bool { return other == id })
	return err
}

func (e *env) addSchedule(ctx context.Context, s *runner.Settings, room string, schedule runner.Schedule) error {
	if _, err := schedule.Next(time.Now()); err != nil {
		return err
	}
	if schedule.Task == "" {
		return apierr.New(apierr.Invalid, "The task is empty. Say what the agent should do.")
	}
	c, err := e.connect(s.Server, s.Key)
	if err != nil {
		return err
	}
	if schedule.RoomID, err = c.ResolveRoom(ctx, room); err != nil {
		return err
	}
	briefing, err := c.Briefing(ctx, schedule.RoomID, 0)
	if apierr.Is(err, apierr.NotFound) {
		return apierr.New(apierr.NotFound,
			"%s is not in that room. Add it first, with `parley run --room ROOM` or on its card.", s.Name)
	}
	schedule.ID, schedule.RoomName = strings.ToLower(token.New()[:6]), briefing.Room.Name
	schedule.Added = time.Now().Truncate(time.Second)
	s.Schedules = append(s.Schedules, schedule)
	return err
}

func removeSchedule(_ context.Context, s *runner.Settings, args []string) error {
	at := slices.IndexFunc(s.Schedules, func(schedule runner.Schedule) bool {
		return strings.EqualFold(schedule.ID, strings.TrimSpace(args[0]))
	})
	if at < 0 {
		return apierr.New(apierr.NotFound, "There is no schedule %q. `parley run show` lists them.", args[0])
	}
	s.Schedules = slices.Delete(s.Schedules, at, at+1)
	return nil
}

func (e *env) showRunner(profile runner.Profile) error {
	s, err := profile.Settings()
	if err != nil {
		return err
	}
	dir, err := profile.Dir()
	if err != nil {
		return err
	}
	s.Key, s.TimeLimit = "", cmp.Or(s.TimeLimit, runner.Duration(runner.DefaultTimeLimit))
	provider := strings.Join(append([]string{s.Provider, s.Model, s.URL}, s.Command...), " ")
	rows := [][]string{
		{"agent", fmt.Sprintf("%s (%s) on %s", s.Name, profile.Agent, s.Server)},
		{"provider", strings.Join(strings.Fields(provider), " ")},
		{"time limit", time.Duration(s.TimeLimit).String()},
		{"files", dir},
		{"may start it", strings.Join(append([]string{"you"}, uuid.UUIDs(s.Allowed).Strings()...), ", ")},
	}
	for _, path := range s.AllowRead {
		rows = append(rows, []string{"may read", path})
	}
	for _, path := range s.AllowWrite {
		rows = append(rows, []string{"may change", path})
	}
	if limits := s.DailyLimits(); limits != "" {
		rows = append(rows, []string{"daily limit", limits})
	}
	if s.Unconfined {
		rows = append(rows, []string{"sandbox", "none"})
	}
	for _, schedule := range s.Schedules {
		next, err := schedule.Next(time.Now())
		if err != nil {
			return err
		}
		rows = append(rows, []string{
			"schedule " + schedule.ID, fmt.Sprintf("%q in %s, next on %s: %s", schedule.Cron, schedule.RoomName,
				next.Format(scheduleTime), terminal.Line(schedule.Task)),
		})
	}
	return e.print(struct {
		runner.Settings
		Agent uuid.UUID `json:"agent"`
		Files string    `json:"files"`
	}{s, profile.Agent, dir}, table(rows))
}
