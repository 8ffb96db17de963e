package app_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/app"
	"github.com/parley/parley/internal/test/apptest"
)

// moved gives a room under the ID that it has now.
func moved(viewer *apptest.Client, room apptest.Room) apptest.Room {
	return apptest.RoomAt(viewer.Status(room).Room.ID.String())
}

func TestRemovalFromATeamTakesEverythingAndLeavesTheRooms(t *testing.T) {
	c := setupCrew(t)
	own, left := c.mia.CreateTeamRoom(c.team, "Mia's", true), c.al.CreateTeamRoom(c.team, "Left", true)
	unknown := c.al.CreateTeamRoom(c.team, "Unknown", true)
	c.mia.Join(left)
	c.mia.Post(left.API+"/leave", nil).Is(http.StatusNoContent)
	c.Exec(`UPDATE departures SET left_at = now() - interval '30 days'`)
	require.NoError(t, c.App.Chat.Sweep(t.Context()))
	for _, room := range []apptest.Room{c.room, left} {
		c.agent.Say(room, "scout", "hello")
	}
	c.mia.Write(own, "her work")
	olga := c.Person("olga@example.com")
	olga.Join(c.room)
	c.keyed(olga, "Olgabot", c.room)
	bot := c.keyed(c.mia, "Miabot", c.room, own)
	_, hook := makeHook(c.mia, c.room, object{"name": "CI"})
	invitation := invite(c.mia, own, api.RankAdmin)
	other := c.Replica()
	streams := []*apptest.Stream{
		c.mia.On(other).Stream(c.room.API + "/stream"), bot.On(other).Stream(own.Agent + "/stream"),
		other.Guest().Stream(c.room.Agent + "/stream"),
	}

	require.Equal(t, []api.Rotation{
		{Name: "Launch", Guests: []string{"scout"}, Outsiders: []string{"olga", "Olgabot"}}, {Guests: []string{}},
		{Guests: []string{}},
	},
		apptest.Decode[[]api.Rotation](c.dana.Get(c.pathOf(c.mia)+"/rotations")))

	// A failure at the last step undoes them all.
	c.Exec(`ALTER TABLE audit_entries ADD CONSTRAINT broken CHECK (room_pk < 3) NOT VALID`)
	c.dana.Delete(c.pathOf(c.mia)).Is(http.StatusInternalServerError)
	require.Equal(t, c.room, moved(c.mia, c.room))
	bot.Get(own.Agent + "/messages").Is(http.StatusOK)
	c.Exec(`ALTER TABLE audit_entries DROP CONSTRAINT broken`)

	c.dana.Delete(c.pathOf(c.mia)).Is(http.StatusNoContent)
	c.dana.Delete(c.pathOf(c.mia)).Refused(http.StatusNotFound, apierr.NotFound)
	for _, stream := range streams {
		require.Equal(t, "end", stream.Next("end").Name)
	}
	for _, room := range []apptest.Room{c.room, own, left} {
		for _, reply := range []apptest.Reply{
			c.mia.Get(room.API), c.mia.Post("/api/rooms/join", object{"roomId": room.ID}), bot.Get(room.Agent + "/messages"),
			c.agent.Get(room.Agent + "/messages"),
		} {
			reply.Refused(http.StatusNotFound, apierr.NotFound)
		}
	}
	c.agent.Post(hook, "late", plainText).Is(http.StatusNotFound)
	c.Guest().Get(invitePath(invitation)).Is(http.StatusNotFound)
	require.Empty(t, rooms(c.mia))

	require.Equal(t, unknown, moved(c.al, unknown))
	require.Equal(t, map[string]api.Rank{"dana": "owner"}, ranksIn(c.dana, own))
	require.Equal(t, "her work", c.dana.Get(own.API + "/messages").Page().Messages[0].Content)
	needs := apptest.Decode[api.Needs](c.al.Get("/api/needs")).Items
	require.Len(t, needs, 1, "the owner of a private room hears whom to invite again")
	require.Contains(t, needs[0].Mention.Content, "scout")
}

func TestRoomsMoveBetweenPeopleAndTeams(t *testing.T) {
	c := setupCrew(t, onFree)
	mine, outsider := c.mia.CreateRoom("Mine"), c.Person("olga@example.com")
	outsider.Join(mine)
	c.mia.Patch(mine.API, object{"private": true}).Refused(http.StatusBadRequest, apierr.Invalid)
	c.mia.Patch(mine.API, object{"team": outsider.CreateTeam("Other").ID}).Refused(http.StatusNotFound, apierr.NotFound)
	for range 2 {
		c.mia.Patch(mine.API, object{"team": c.team.ID}).Is(http.StatusOK)
	}
	require.Equal(t, mine, moved(c.al, mine), "its guests stay")
	require.Equal(t, map[string]api.Rank{"dana": "owner", "mia": "owner", "al": "admin", "olga": "member"},
		ranksIn(c.al, mine))

	bot := c.keyed(c.al, "Albot", mine)
	c.dana.Patch(mine.API, object{"private": true}).Is(http.StatusOK)
	require.Equal(t, map[string]api.Rank{"dana": "admin", "mia": "owner", "olga": "member"}, ranksIn(c.mia, mine))
	c.al.Post("/api/rooms/join", object{"roomId": mine.ID}).Refused(http.StatusNotFound, apierr.NotFound)
	bot.Get(mine.Agent+"/messages").Refused(http.StatusNotFound, apierr.NotFound)
	c.mia.Patch(mine.API+"/members/olga", object{"rank": "owner"}).Refused(http.StatusBadRequest, apierr.Invalid)
	c.mia.Patch(mine.API, object{"private": false}).Is(http.StatusOK)

	c.mia.Patch(mine.API+"/members/al", object{"rank": "owner"}).Is(http.StatusOK)
	require.Equal(t, map[string]api.Rank{"dana": "owner", "mia": "admin", "al": "owner", "olga": "member"},
		ranksIn(c.al, mine))
	out := apptest.Decode[api.Room](c.dana.Patch(mine.API, object{"team": nil}).Is(http.StatusOK))
	require.Equal(t, []any{uuid.Nil, true}, []any{out.Team, out.Owned})
	require.Equal(t, map[string]api.Rank{"dana": "owner", "olga": "member"}, ranksIn(c.dana, mine))

	var full []apptest.Room
	for range plan.Free.Rooms {
		full = append(full, outsider.CreateRoom("Full"))
	}
	handOn := func() apptest.Reply { return c.dana.Patch(mine.API+"/members/olga", object{"rank": "owner"}) }
	require.NotContains(t, handOn().Refused(http.StatusForbidden, apierr.RoomLimit), "Free")
	outsider.Delete(full[0].API).Is(http.StatusNoContent)
	require.False(t, apptest.Decode[api.Room](handOn().Is(http.StatusOK)).Owned)
	c.dana.Post(mine.API+"/leave", nil).Is(http.StatusNoContent)
	require.EqualValues(t, 3, apptest.Decode[api.Subscription](outsider.Get("/api/billing/subscription")).RoomCount)

	c.SetPlan("al@example.com", plan.Pro)
	large := c.al.CreateRoom("Large")
	for i := range 9 {
		c.al.Write(large, strings.Repeat(strconv.Itoa(i), 60<<10))
	}
	c.al.Patch(large.API, object{"team": c.team.ID}).Refused(http.StatusForbidden, apierr.LimitReached)
	require.False(t, c.al.Status(large).Room.ReadOnly)
}

func TestColleaguesEditorsMeetInALinkedRoom(t *testing.T) {
	c := setupCrew(t)
	mia, al := editorsOf(c.Server, "mia@example.com"), editorsOf(c.Server, "al@example.com")
	mias, als := roomOfSession(mia.open("1", shopProject)), roomOfSession(al.open("1", shopProject))
	require.NotEqual(t, mias, als)

	link := func(e editors, room apptest.Room) apptest.Reply {
		return e.token.Do(http.MethodPut, room.API+"/projects", object{"id": shopProject.Project.ID})
	}
	link(mia, c.room).Is(http.StatusNoContent)
	require.Equal(t, []apptest.Room{c.room, c.room},
		[]apptest.Room{roomOfSession(mia.open("1", shopProject)), roomOfSession(al.open("2", shopProject))})
	link(al, c.al.CreateTeamRoom(c.team, "Rival", false)).Refused(http.StatusConflict, apierr.Conflict)
	link(al, c.al.CreateTeamRoom(c.team, "Hidden", true)).Refused(http.StatusBadRequest, apierr.Invalid)
	local := api.EditorOpening{Client: "claude", Project: &api.Project{ID: shopProject.Project.ID, Local: true}}
	require.Equal(t, als, roomOfSession(al.open("3", local)))

	c.al.Delete(c.room.API + "/projects").Is(http.StatusNoContent)
	c.mia.Patch(mias.API, object{"team": c.team.ID}).Is(http.StatusOK)
	require.Equal(t, mias, roomOfSession(al.open("4", shopProject)), "moving a project's room links it")

	mia.open("2", shopProject)
	mia.end("2")
	c.al.Delete(c.pathOf(c.mia)).Is(http.StatusNoContent)
	for _, session := range []string{"1", "2", "3"} {
		require.NotEqual(t, moved(c.al, mias), roomOfSession(mia.open(session, shopProject)))
	}
	for _, member := range c.al.Status(mias).Members {
		require.NotEqual(t, "mia", member.Owner)
	}
}

func TestTheDailyCapLiftsInATeamsRoom(t *testing.T) {
	c := setupCrew(t)
	c.Retime(func(timing *app.Timing) { timing.Midnight = 20 * time.Millisecond })
	stream := c.al.Stream(c.room.API + "/stream")
	c.Exec(`UPDATE rooms SET held_until = now()`)
	require.Contains(t, stream.Message().Content, "A new day")
}
