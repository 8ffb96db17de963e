package notify

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const timeOfDay = "15:04"

// choices is what a person wants to be told of, and when.
type choices db.NotificationChoice

func loadChoices(ctx context.Context, q *db.Queries, person uuid.UUID) (choices, error) {
	row, err := q.NotificationChoicesGet(ctx, person)
	if postgres.NoRows(err) {
		return choices{AccountID: person, MutedKinds: []string{}, MutedRoomPKs: []int64{}}, nil
	}
	return choices(row), err
}

func (c choices) mutes(it item) bool {
	return slices.Contains(c.MutedKinds, it.kind) || slices.Contains(c.MutedRoomPKs, it.roomPK)
}

// quietUntil gives the end of the quiet hours that now is in, or the zero time.
func (c choices) quietUntil(now time.Time) time.Time {
	until, badTime := time.Parse(timeOfDay, c.QuietUntil)
	zone, badZone := budget.ParseTimeZone(c.TimeZone)
	if badTime != nil || badZone != nil {
		return time.Time{}
	}
	now = now.In(zone)
	clock := now.Format(timeOfDay)
	begun, ended := clock >= c.QuietFrom, clock >= c.QuietUntil
	quiet := begun && !ended
	if c.QuietFrom > c.QuietUntil {
		quiet = begun || !ended
	}
	if !quiet {
		return time.Time{}
	}
	year, month, day := now.Date()
	if ended {
		day++
	}
	end := time.Date(year, month, day, until.Hour(), until.Minute(), 0, 0, zone)
	if !end.After(now) { // The clocks are changing, and have that time twice or not at all.
		return now.Add(time.Minute)
	}
	return end
}

// Settings gives a person's choices, and what a browser needs to subscribe.
func (s *Service) Settings(ctx context.Context, person account.Account) (api.NotificationSettings, error) {
	if err := person.RequireFull(); err != nil {
		return api.NotificationSettings{}, err
	}
	c, err := loadChoices(ctx, s.db.Queries, person.ID)
	if err != nil {
		return api.NotificationSettings{}, err
	}
	settings := api.NotificationSettings{
		Kinds: kinds, MutedKinds: c.MutedKinds,
		QuietHours: api.QuietHours{From: c.QuietFrom, Until: c.QuietUntil, TimeZone: c.TimeZone},
	}
	rooms, err := s.db.RoomListForPerson(ctx, person.ID, nil)
	if err != nil {
		return api.NotificationSettings{}, err
	}
	for _, row := range rooms {
		if slices.Contains(c.MutedRoomPKs, row.Room.PK) {
			settings.MutedRooms = append(settings.MutedRooms, row.Room.ID)
		}
	}
	if s.outbound.Vault == nil {
		settings.Unavailable = errNoDataKey.Message
		return settings, nil
	}
	keys, err := s.pushKeys(ctx)
	settings.PushKey = keys.Public
	return settings, err
}

// ChangeSettings replaces the choices that change has, and gives them all.
func (s *Service) ChangeSettings(
	ctx context.Context, person account.Account, change api.NotificationChange,
) (api.NotificationSettings, error) {
	if err := person.RequireFull(); err != nil {
		return api.NotificationSettings{}, err
	}
	rooms, err := s.db.RoomListForPerson(ctx, person.ID, nil)
	if err != nil {
		return api.NotificationSettings{}, err
	}
	s.chat.MakeSpace(ctx, person.ID)
	err = account.WithLock(ctx, s.db, person.ID, func(q *db.Queries) error {
		c, err := loadChoices(ctx, q, person.ID)
		if err != nil {
			return err
		}
		if err := c.muteKinds(change.MutedKinds); err != nil {
			return err
		}
		if err := c.muteRooms(change.MutedRooms, rooms); err != nil {
			return err
		}
		if err := c.setQuietHours(change.QuietHours, person.TimeZone); err != nil {
			return err
		}
		if err := q.NotificationChoicesPut(ctx, db.NotificationChoicesPutParams(c)); err != nil {
			return err
		}
		if change.QuietHours != nil { // What the old ones put off may be due now.
			if err := q.NotificationRetryNow(ctx, person.ID, nil); err != nil {
				return err
			}
		}
		return q.WatchMarkStale(ctx, []uuid.UUID{person.ID}, nil)
	})
	if err != nil {
		return api.NotificationSettings{}, err
	}
	return s.Settings(ctx, person)
}

func (c *choices) muteKinds(muted *[]string) error {
	if muted == nil {
		return nil
	}
	for _, kind := range *muted {
		if !slices.Contains(kinds, kind) {
			return apierr.New(apierr.Invalid, "mutedKinds has %.64q, which is no kind of need. Use any of: %s.", kind,
				strings.Join(kinds, ", "))
		}
	}
	c.MutedKinds = slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return !slices.Contains(*muted, kind) })
	return nil
}

func (c *choices) muteRooms(muted *[]uuid.UUID, rooms []db.RoomListForPersonRow) error {
	if muted == nil {
		return nil
	}
	pkOf, pks := map[uuid.UUID]int64{}, []int64{}
	for _, row := range rooms {
		pkOf[row.Room.ID] = row.Room.PK
	}
	for i, id := range *muted {
		pk, ok := pkOf[id]
		if !ok {
			return apierr.New(apierr.Invalid,
				"Entry %d of mutedRooms is not the current ID of a room of yours. List your rooms again.", i+1)
		}
		pks = append(pks, pk)
	}
	slices.Sort(pks)
	c.MutedRoomPKs = slices.Compact(pks)
	return nil
}

func (c *choices) setQuietHours(quiet *api.QuietHours, accountZone string) error {
	if quiet == nil {
		return nil
	}
	if quiet.From == "" && quiet.Until == "" {
		c.QuietFrom, c.QuietUntil, c.TimeZone = "", "", ""
		return nil
	}
	from, badFrom := time.Parse(timeOfDay, quiet.From)
	until, badUntil := time.Parse(timeOfDay, quiet.Until)
	if badFrom != nil || badUntil != nil || from.Equal(until) {
		return apierr.New(apierr.Invalid, "Quiet hours need two different times of day, such as from 22:00 until 07:00.")
	}
	zone, err := budget.ParseTimeZone(cmp.Or(quiet.TimeZone, accountZone))
	if err != nil {
		return err
	}
	c.QuietFrom, c.QuietUntil, c.TimeZone = from.Format(timeOfDay), until.Format(timeOfDay), zone.String()
	return nil
}
