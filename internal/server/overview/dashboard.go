package overview

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const activityDays = 14

// Dashboard sums up a person's rooms, with days as they fall in zone. It reads counters, not messages.
func (s *Service) Dashboard(ctx context.Context, actor chat.Actor, zone *time.Location) (api.Dashboard, error) {
	done, err := s.chat.HeavyTurn(ctx, actor)
	if err != nil {
		return api.Dashboard{}, err
	}
	defer done()
	year, month, today := time.Now().In(zone).Date()
	midnights := make([]time.Time, activityDays)
	var dashboard api.Dashboard
	for i := range midnights {
		day := today - activityDays + 1 + i
		midnights[i] = budget.StartOfDay(year, month, day, zone)
		dashboard.Activity = append(dashboard.Activity, api.DayCount{Date: midnights[i].Format(time.DateOnly)})
	}

	var rooms []db.RoomListForPersonRow
	memberCounts, postsSince := map[uuid.UUID]int64{}, map[int64]int64{}
	var work work
	err = s.db.Snapshot(ctx,
		func(q *db.Queries) (err error) {
			work.blocked, err = q.ProgressListBlocked(ctx, actor.Account(), listedWork)
			return err
		},
		func(q *db.Queries) (err error) {
			work.working, err = q.ProgressListWorking(ctx, db.ProgressListWorkingParams{
				AccountID: actor.Account(), AwaySeconds: rules.ClaimsLapseAfter.Seconds(), Most: listedWork,
			})
			return err
		},
		func(q *db.Queries) (err error) {
			rooms, err = q.RoomListForPerson(ctx, actor.Account(), nil)
			return err
		},
		func(q *db.Queries) (err error) {
			dashboard.AgentCount, err = q.MemberCountAgents(ctx, actor.Account())
			return err
		},
		func(q *db.Queries) error {
			rows, err := q.MemberCountByRoom(ctx, actor.Account())
			for _, row := range rows {
				memberCounts[row.ID] = row.Members
			}
			return err
		},
		func(q *db.Queries) error {
			rows, err := q.ActivitySince(ctx, midnights, actor.Account())
			for _, row := range rows {
				postsSince[row.MomentSince.Unix()] = row.Posts
			}
			return err
		})
	if err != nil {
		return api.Dashboard{}, err
	}

	for i, later := activityDays-1, int64(0); i >= 0; i-- {
		since := postsSince[midnights[i].Unix()]
		dashboard.Activity[i].Count, later = since-later, since
	}
	dashboard.Blocked, dashboard.Working = work.lists(rooms)
	rooms = slices.DeleteFunc(rooms, func(row db.RoomListForPersonRow) bool { return row.Room.Pair != nil })
	dashboard.RoomCount = len(rooms)
	for _, row := range rooms {
		dashboard.MessageCount += row.Room.MessageCount
		dashboard.Rooms = append(dashboard.Rooms,
			api.DashboardRoom{Room: s.chat.RoomOf(row), MemberCount: memberCounts[row.Room.ID]})
	}
	return dashboard, nil
}
