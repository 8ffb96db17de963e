package app_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
)

func TestWorkInOneOfATeamsRoomsHoldsUpNoOther(t *testing.T) {
	c := setupCrew(t)
	other, doomed := c.dana.CreateTeamRoom(c.team, "Other", false), c.dana.CreateTeamRoom(c.team, "Doomed", false)
	c.keyed(c.mia, "Miabot", other)
	lock, err := c.Connect().Begin(t.Context())
	require.NoError(t, err)

	// Pausing an agent holds its first room while it waits for the next, so to wait for this one could be a deadlock.
	_, err = lock.Exec(t.Context(), `SELECT FROM rooms WHERE id = $1 FOR NO KEY UPDATE`, c.room.ID)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, c.dana.Patch(doomed.API, object{"archived": true}).Status)
	assert.Equal(t, http.StatusNoContent, c.dana.Delete(doomed.API).Status)

	// This is held for as long as a large room takes to delete.
	_, err = lock.Exec(t.Context(), `SELECT FROM accounts WHERE team FOR NO KEY UPDATE`)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, c.al.Patch(other.API, object{"paused": true}).Status)
	assert.Equal(t, http.StatusOK, c.al.Patch(other.API+"/members/Miabot", object{"paused": true}).Status)
	require.NoError(t, lock.Rollback(t.Context()))
}

func TestATeamsRoomHasSeveralOwnersAndOneAnswersForIt(t *testing.T) {
	c := setupCrew(t)
	works := func(link api.Invitation) bool { return c.Guest().Get(invitePath(link)).Status == http.StatusOK }
	forAdmin, forMember := invite(c.mia, c.room, api.RankAdmin), invite(c.mia, c.room, api.RankMember)
	danas := invite(c.dana, c.room, api.RankAdmin)
	c.dana.Patch(c.room.API+"/members/al", object{"rank": "owner"}).Is(http.StatusOK)
	assert.Equal(t, []bool{false, true, true}, []bool{works(forAdmin), works(forMember), works(danas)},
		"a link ends when its maker could no longer make it")
	c.dana.Patch(c.room.API, object{"private": true}).Is(http.StatusOK)
	assert.False(t, works(danas))

	c.dana.Patch(c.pathOf(c.al), object{"rank": "owner"}).Is(http.StatusOK)
	als := c.al.CreateTeamRoom(c.team, "Al's", false)
	c.al.Patch(als.API, object{"private": true}).Is(http.StatusOK)
	assert.Equal(t, map[string]api.Rank{"al": "owner"}, ranksIn(c.al, als), "its maker, and not the team's first owner")

	dana, own := editorsOf(c.Server, "dana@example.com"), c.dana.CreateRoom("Scratch")
	namesake := c.mia.CreateTeamRoom(c.team, "Scratch", false)
	session := dana.open("1", api.EditorOpening{Client: "claude", Room: "scratch"})
	assert.True(t, session.Room != nil && roomOfSession(session) == own, "a colleague's room takes no name from her")

	assert.Equal(t, http.StatusForbidden, dana.token.Post(namesake.API+"/trim", nil).Status)
	assert.Equal(t, http.StatusBadRequest, c.dana.Patch(namesake.API, object{"team": ""}).Status, "an unset variable")
}

func TestNobodyMakesSpaceAtAnothersCost(t *testing.T) {
	c := setupCrew(t, onFree)
	c.SetPlan(c.team.ID, plan.Starter)
	als, mias := c.al.CreateTeamRoom(c.team, "Al's", false), c.mia.CreateTeamRoom(c.team, "Mia's", false)
	c.al.CreateTeamRoom(c.team, "Hush", true)
	c.SetPlan(c.team.ID, plan.Free)
	require.True(t, c.mia.Status(c.room).Room.ReadOnly)
	for _, from := range []string{als.ID, ""} {
		c.mia.Post(c.room.API+"/place", object{"from": from}).Refused(http.StatusForbidden, apierr.Forbidden)
	}
	c.mia.Post(c.room.API+"/place", object{"from": mias.ID}).Is(http.StatusOK)
	c.dana.Post(mias.API+"/place", object{"from": als.ID}).Is(http.StatusOK)

	// Past its footprint, an account loses the oldest messages of its own rooms.
	c.SetPlan("al@example.com", plan.Pro)
	heavy := c.al.CreateRoom("Heavy")
	c.mia.Join(heavy)
	c.Exec(`INSERT INTO knocks (room_pk, name, key_hash)
		SELECT pk, n, int4send(n) FROM rooms, generate_series(1, 6000) n WHERE id = $1`, heavy.ID)
	c.al.Patch(heavy.API+"/members/mia", object{"rank": "owner"}).Refused(http.StatusForbidden, apierr.RoomLimit)
	require.True(t, c.al.Status(heavy).Room.Owned)
}

func TestALeaverUsesNoneOfTheTeamsAllowances(t *testing.T) {
	c := setupCrew(t, onFree)
	sam := c.Guest()
	signUp(sam, c.al.InviteTo(c.team, api.RankMember), "Sam", "sam", goodPassword).Is(http.StatusSeeOther)
	sam.CreateAgent("Helper")
	c.Exec(`INSERT INTO rooms (id, owner_id, size_limit, pair)
		SELECT gen_random_uuid(), $1, 1, n FROM generate_series(1, 100) n`, c.team.ID)
	sam.Post("/api/direct", object{"to": "Helper"}).Refused(http.StatusForbidden, apierr.RoomLimit)

	c.dana.Delete(c.pathOf(sam)).Is(http.StatusNoContent)
	sam.Post("/api/direct", object{"to": "Helper"}).Is(http.StatusOK)
}
