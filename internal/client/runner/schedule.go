package runner

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no zone database

	cron "github.com/netresearch/go-cron"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
)

// cronParser reads a line as crontab does: with both a day and a weekday, either makes it due.
var cronParser = cron.MustNewParser(
	cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor | cron.DowOrDom)

// Schedule is a task that the runner starts by itself.
type Schedule struct {
	ID   string `json:"id"`
	Cron string `json:"cron"`
	// Zone is an IANA name, or empty for this machine's.
	Zone     string `json:"zone,omitzero"`
	RoomID   string `json:"roomId"`
	RoomName string `json:"roomName"`
	Task     string `json:"task"`
	// Added is when the schedule was made. It is never due for an earlier time.
	Added time.Time `json:"added,omitzero"`
}

// Next returns the first time after a moment at which the schedule is due, in its zone.
func (s Schedule) Next(after time.Time) (time.Time, error) {
	zone := time.Local
	if name := strings.TrimSpace(s.Zone); name != "" {
		var err error
		if zone, err = time.LoadLocation(name); err != nil {
			return time.Time{}, apierr.New(apierr.Invalid, "There is no time zone %q. Write it like Europe/Berlin or UTC.", name)
		}
	}
	const help = `Give five fields, for the minute, hour, day, month and weekday, as in "0 9 * * mon-fri".`
	line := strings.ToLower(strings.TrimSpace(s.Cron))
	if strings.Contains(line, "=") || strings.HasPrefix(line, "@every") {
		return time.Time{}, apierr.New(apierr.Invalid, "%q is not a schedule. %s The zone is given apart.", s.Cron, help)
	}
	parsed, err := cronParser.Parse(line)
	if err != nil {
		return time.Time{}, apierr.New(apierr.Invalid, "%q is not a schedule (%v). %s", s.Cron, err, help)
	}
	after = after.In(zone)
	next := parsed.Next(after)
	// When the clocks go back, a time of day comes twice. Only a schedule for every hour is due at both.
	everyHour := line == "@hourly" || (line[0] != '@' && strings.Fields(line)[1] == "*")
	for !everyHour && !next.IsZero() && next.Format(time.DateTime) <= after.Format(time.DateTime) {
		next = parsed.Next(next)
	}
	if next.IsZero() {
		return next, apierr.New(apierr.Invalid, "%q is never due. Check its day and month.", s.Cron)
	}
	return next, nil
}

// runSchedules turns the schedules and wake-ups that are due into requests. It polls the clock each second, because a
// timer would not count the time for which a laptop slept.
func (r *runner) runSchedules(ctx context.Context) error {
	r.reload()
	now := time.Now().Round(0)
	isDue := func(wake request) bool { return !wake.Due.After(now) }
	r.mu.Lock()
	schedules, wakes := r.settings.Schedules, false
	for _, room := range r.journal.Rooms {
		wakes = wakes || (r.caughtUp && slices.ContainsFunc(room.Wakes, isDue))
	}
	r.notifyChange() // A room's retryAt may have passed.
	r.mu.Unlock()

	if wakes {
		if err := r.update(func() { r.wakeRooms(isDue) }); err != nil {
			return err
		}
	}
	for _, schedule := range schedules {
		if err := r.fireIfDue(ctx, schedule, now); err != nil {
			return err
		}
	}
	client.Pause(ctx, time.Second)
	return nil
}

func (r *runner) wakeRooms(isDue func(request) bool) {
	for _, room := range r.journal.Rooms {
		for _, wake := range room.Wakes {
			if isDue(wake) {
				r.accept(room, wake, false)
			}
		}
		room.Wakes = slices.DeleteFunc(room.Wakes, isDue)
	}
}

// fireIfDue makes one request, however many times were missed while the runner was off or busy.
func (r *runner) fireIfDue(ctx context.Context, s Schedule, now time.Time) error {
	last := r.journal.Fired[s.ID] // only this loop changes it
	if s.Added.After(last) {
		last = s.Added
	}
	fired := func() {
		if r.journal.Fired == nil {
			r.journal.Fired = map[string]time.Time{}
		}
		r.journal.Fired[s.ID] = now
	}
	if last.IsZero() { // The schedule was added to the file by hand.
		return r.update(fired)
	}
	due, err := s.Next(last)
	if err != nil || due.After(now) {
		return err
	}
	key, err := r.findRoom(ctx, s.RoomID)
	if apierr.Is(err, apierr.NotFound) {
		r.Note("The schedule %s is due, but the agent is no longer in %s.", s.ID, s.RoomName)
	} else if err != nil {
		return err
	}
	return r.update(func() {
		fired()
		room := r.journal.Rooms[key]
		if room != nil && !slices.ContainsFunc(room.Requests, func(asked request) bool { return asked.Schedule == s.ID }) {
			room.Requests = append(room.Requests, request{
				ID: fmt.Sprintf("schedule-%s-%d", s.ID, due.Unix()), Schedule: s.ID, Note: s.Task, Due: due,
			})
		}
	})
}
