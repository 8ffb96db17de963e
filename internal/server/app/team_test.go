package app_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/test/apptest"
)

// crew is a team with its owner Dana, its admin Al and its member Mia. The room is an open one that Mia made.
type crew struct {
	world
	team    apptest.Team
	al, mia *apptest.Client
}

func setupCrew(t *testing.T, settings ...string) crew {
	t.Parallel()
	server := apptest.Start(t, settings...)
	c := crew{world: world{Server: server, dana: server.Person("dana@example.com"), agent: server.Guest()}}
	c.team = c.dana.CreateTeam("Acme")
	c.mia = c.dana.AddTo(c.team, server.Person("mia@example.com"), api.RankMember)
	c.room = c.mia.CreateTeamRoom(c.team, "Launch", false)
	c.al = c.dana.AddTo(c.team, server.Person("al@example.com"), api.RankAdmin)
	return c
}

func (c crew) pathOf(person *apptest.Client) string {
	return c.team.API + "/members/" + person.AccountID()
}

// ranksIn gives the people of a room, by name.
func ranksIn(viewer *apptest.Client, room apptest.Room) map[string]api.Rank {
	ranks := map[string]api.Rank{}
	for _, member := range viewer.Status(room).Members {
		if member.Role == api.RolePerson {
			ranks[member.Name] = member.Rank
		}
	}
	return ranks
}

func (c crew) audit() (lines []string) {
	for _, entry := range apptest.Decode[[]api.AuditEntry](c.dana.Get(c.team.API + "/audit").Is(http.StatusOK)) {
		lines = append(lines, entry.Actor+" "+entry.Action+" "+entry.Subject)
	}
	return lines
}

func TestATeamsPeopleCoverForEachOtherInItsOpenRooms(t *testing.T) {
	c := setupCrew(t, onFree)
	require.Equal(t, map[string]api.Rank{"dana": "owner", "mia": "owner", "al": "admin"}, ranksIn(c.al, c.room))
	room := rooms(c.al)[0]
	require.Equal(t, []string{c.team.ID, "Acme"}, []string{room.Team.String(), room.TeamName})

	asked := ask(c.keyed(c.mia, "Miabot", c.room), c.room, object{"action": "Deploy"})
	require.Equal(t, 1, apptest.Decode[api.Needs](c.al.Get("/api/needs")).Count)
	c.al.Post(c.room.API+asked, object{"decision": "approve"}).Is(http.StatusOK)
	c.al.Patch(c.room.API, object{"paused": true}).Is(http.StatusOK)

	for _, refused := range []apptest.Reply{
		c.al.Post(c.room.API+"/leave", nil), c.mia.Delete(c.room.API + "/members/al"),
		c.mia.Patch(c.room.API+"/members/al", object{"rank": "member"}),
	} {
		require.Contains(t, refused.Refused(http.StatusForbidden, apierr.Forbidden), "team")
	}

	c.agent.Post(c.room.Agent+"/join", object{"name": "Kim"}).Is(http.StatusOK)
	require.Equal(t, "kim-2", c.dana.AddTo(c.team, c.Person("kim@example.com"), api.RankMember).
		Status(c.room).Room.MemberName)

	unused := []api.Invitation{invite(c.al, c.room, api.RankMember), c.al.InviteTo(c.team, api.RankMember)}
	c.dana.Patch(c.pathOf(c.al), object{"rank": "member"}).Is(http.StatusOK)
	c.al.Patch(c.room.API, object{"paused": false}).Refused(http.StatusForbidden, apierr.Forbidden)
	for _, invitation := range unused {
		c.Guest().Get(invitePath(invitation)).Is(http.StatusNotFound)
	}
	require.Equal(t, []string{
		"dana gave the rank member to al", "al invited somebody as member", "kim accepted an invitation as member from dana",
		"dana invited somebody as member", "al accepted an invitation as admin from dana",
		"dana invited somebody as admin", "mia made the room Launch", "mia accepted an invitation as member from dana",
		"dana invited somebody as member", "dana made the team",
	}, c.audit())
}

func TestATeamHasAPlanOfItsOwn(t *testing.T) {
	c := setupCrew(t, onFree)
	sam := c.Guest()
	invitation := c.al.InviteTo(c.team, api.RankMember)
	require.Equal(t, "/team/"+c.team.ID,
		signUp(sam, invitation, "Sam", "sam", goodPassword).Is(http.StatusSeeOther).Header.Get("Location"))
	c.Guest().Get(invitePath(invitation)).Is(http.StatusNotFound)
	sams := sam.CreateTeamRoom(c.team, "Sam's", false)
	sam.Post("/api/teams", object{"name": "Mine"}).Refused(http.StatusForbidden, apierr.Forbidden)

	c.SetPlan("mia@example.com", plan.Pro)
	full := statuses(together(4, func(int) apptest.Reply {
		return c.mia.Post("/api/rooms", object{"name": "More", "team": c.team.ID})
	}))
	require.Equal(t, map[int]int{http.StatusCreated: 1, http.StatusForbidden: 3}, full)
	require.Zero(t, apptest.Decode[api.Subscription](c.mia.Get("/api/billing/subscription")).RoomCount)

	c.dana.Post("/api/teams", object{"name": "Second"}).Refused(http.StatusForbidden, apierr.LimitReached)
	c.al.CreateTeam("Al's")
	c.dana.Patch(c.pathOf(c.al), object{"rank": "owner"}).Refused(http.StatusForbidden, apierr.LimitReached)
	c.SetPlan(c.team.ID, plan.Starter)
	require.EqualValues(t, plan.Starter.RoomBytes, sam.Status(sams).Room.SizeLimit)
	c.dana.CreateTeam("Second")
	c.dana.Patch(c.pathOf(c.al), object{"rank": "owner"}).Is(http.StatusOK)

	_, err := c.App.Accounts.FindOrCreate(t.Context(), c.team.ID)
	require.ErrorContains(t, err, "nobody signs in")

	c.Exec(`WITH made AS (
		INSERT INTO accounts (email, name, plan) SELECT n || '@example.com', n, 'free'
		FROM generate_series(5, 50) n RETURNING id)
		INSERT INTO team_members SELECT $1, id, 'member' FROM made`, c.team.ID)
	last := invitePath(c.dana.InviteTo(c.team, api.RankMember))
	require.Contains(t, c.Person("late@example.com").Post(last, nil).Is(http.StatusForbidden).Body, "50 people")
}

func TestOnlyTheRightRankChangesATeam(t *testing.T) {
	c := setupCrew(t)
	token := c.Bearer(createToken(c.dana, api.ScopeAgents).Secret)
	type request struct {
		method, path string
		body         any
	}
	forOwners := []request{
		{http.MethodPatch, c.team.API, object{"name": "Mine"}}, {http.MethodDelete, c.team.API, object{"confirm": "Acme"}},
		{http.MethodGet, c.team.API + "/export", nil}, {http.MethodPatch, c.pathOf(c.mia), object{"rank": "admin"}},
		{http.MethodPost, c.team.API + "/invitations", object{"rank": "admin"}}, {http.MethodDelete, c.pathOf(c.dana), nil},
		{http.MethodPatch, c.room.API, object{"team": nil}},
	}
	forAdmins := []request{
		{http.MethodGet, c.team.API + "/invitations", nil}, {http.MethodPost, c.team.API + "/invitations", nil},
		{http.MethodDelete, c.pathOf(c.al), nil}, {http.MethodGet, c.pathOf(c.al) + "/rotations", nil},
		{http.MethodDelete, c.team.API + "/invitations/" + c.dana.InviteTo(c.team, api.RankMember).ID.String(), nil},
	}
	all := slices.Concat(forOwners, forAdmins)
	for caller, requests := range map[*apptest.Client][]request{c.al: forOwners, c.mia: all, token: all} {
		for _, r := range requests {
			require.Equal(t, http.StatusForbidden, caller.Do(r.method, r.path, r.body).Status, r)
		}
	}
	token.CreateTeamRoom(c.team, "Made by a script", false)
	token.Delete(c.room.API).Refused(http.StatusForbidden, apierr.Forbidden)

	for _, last := range []apptest.Reply{
		c.dana.Delete(c.pathOf(c.dana)), c.dana.Patch(c.pathOf(c.dana), object{"rank": "admin"}),
		c.dana.Do(http.MethodDelete, "/api/account", object{"confirm": "dana@example.com"}),
	} {
		require.Contains(t, last.Refused(http.StatusConflict, apierr.Conflict), "only owner")
	}
	c.dana.Patch(c.pathOf(c.al), object{"rank": "boss"}).Refused(http.StatusBadRequest, apierr.Invalid)
	c.dana.Patch(c.pathOf(c.al), object{"rank": "owner"}).Is(http.StatusOK)
	owners := []*apptest.Client{c.dana, c.al}
	paths := []string{c.pathOf(c.dana), c.pathOf(c.al)}
	require.Equal(t, map[int]int{http.StatusNoContent: 1, http.StatusConflict: 1},
		statuses(together(2, func(i int) apptest.Reply { return owners[i].Delete(paths[i]) })))
}

func TestADomainOffersATeamToItsManagedAccounts(t *testing.T) {
	g := setupGoogle(t)
	signedIn := func(person googler) *apptest.Client {
		browser := g.Guest()
		g.signIn(browser, person).Is(http.StatusSeeOther)
		return browser
	}
	joinable := func(person *apptest.Client) []api.Team {
		return apptest.Decode[[]api.Team](person.Get("/api/teams?joinable=1").Is(http.StatusOK))
	}
	boss := signedIn(googler{sub: "1", email: "boss@acme.example", domain: "acme.example"})
	managed := googler{sub: "2", email: "kim@acme.example", domain: "Acme.example"}
	kim := signedIn(managed)
	unmanaged := signedIn(googler{sub: "3", email: "gone@acme.example"})
	team := boss.CreateTeam("Acme")
	room := boss.CreateTeamRoom(team, "Launch", false)
	unmanaged.Patch(unmanaged.CreateTeam("Not Acme").API, object{"openToDomain": true}).
		Refused(http.StatusForbidden, apierr.Forbidden)
	kim.Post(team.API+"/join", nil).Refused(http.StatusNotFound, apierr.NotFound)

	require.Equal(t, "acme.example", apptest.Decode[api.Team](boss.Patch(team.API, object{"openToDomain": true})).Domain)
	require.Empty(t, joinable(unmanaged))
	unmanaged.Post(team.API+"/join", nil).Refused(http.StatusNotFound, apierr.NotFound)
	require.Len(t, joinable(kim), 1)
	require.Empty(t, rooms(kim))
	for range 2 {
		kim.Post(team.API+"/join", nil).Is(http.StatusOK)
	}
	require.Equal(t, api.RankMember, kim.Status(room).Room.Rank)

	kims := team.API + "/members/" + kim.AccountID()
	kim.Delete(kims).Is(http.StatusNoContent)
	require.Empty(t, joinable(kim), "a session outlasts a job, so Google must vouch for her again")
	signedIn(managed).Post(team.API+"/join", nil).Is(http.StatusOK)
	boss.Delete(kims).Is(http.StatusNoContent)
	signedIn(managed)
	require.Empty(t, joinable(kim))
	kim.Post(team.API+"/join", nil).Refused(http.StatusNotFound, apierr.NotFound)
	boss.AddTo(team, kim, api.RankMember).Status(room)
}

func TestATeamIsDownloadedAndDeletedAsAnAccountIs(t *testing.T) {
	c := setupCrew(t)
	c.al.Write(c.room, "open words")
	closed := c.mia.CreateTeamRoom(c.team, "Hush", true)
	c.mia.Write(closed, "hush")
	c.mia.Do(http.MethodPut, closed.API+"/files/hush.txt", "hush").Is(http.StatusCreated)
	c.mia.Do(http.MethodPut, closed.API+"/notes/hush", object{"body": "hush"}).Is(http.StatusCreated)
	c.dana.InviteTo(c.team, api.RankMember)
	c.dana.Delete(c.pathOf(c.dana.AddTo(c.team, c.Person("fred@example.com"), api.RankMember))).Is(http.StatusNoContent)

	files := unzip(t, c.dana.Get(c.team.API+"/export"))
	require.Contains(t, files["messages"], "open words")
	for _, table := range teamTables {
		require.Equal(t, len(tableRows(t, c.Server)[table]), strings.Count(files[table], "\n"), table)
		require.NotEmpty(t, files[table], table)
	}
	overview := c.dana.Get(c.team.API).Is(http.StatusOK)
	require.Len(t, apptest.Decode[api.TeamOverview](overview).Rooms, 2)
	require.NotRegexp(t, "(?i)hush|_hash|"+closed.ID, fmt.Sprint(files, c.audit(), overview.Body))

	c.mia.Do(http.MethodDelete, "/api/account", object{"confirm": "mia@example.com"}).Is(http.StatusNoContent)
	require.NotContains(t, dump(t, c.Server), "mia")
	require.Equal(t, map[string]api.Rank{"dana": "owner"}, ranksIn(c.dana, closed))
	c.agent.Get(c.room.Agent+"/messages").Refused(http.StatusNotFound, apierr.NotFound)

	stream := c.al.Stream(c.room.API + "/stream")
	c.dana.Do(http.MethodDelete, c.team.API, object{"confirm": "Acne"}).Refused(http.StatusBadRequest, apierr.Invalid)
	c.dana.Do(http.MethodDelete, c.team.API, object{"confirm": " acme"}).Is(http.StatusNoContent)
	require.Equal(t, "end", stream.Next("end").Name)
	for table, rows := range tableRows(t, c.Server) {
		if !slices.Contains([]string{"accounts", "sessions"}, table) {
			require.Empty(t, rows, "%s outlives the team", table)
		}
	}
}
