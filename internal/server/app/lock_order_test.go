package app_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

// requireLockOrder checks that a request which waits for the row that first selects does not hold those that second
// selects. If it did, it could deadlock with anything that locks them in order.
func (c crew) requireLockOrder(t *testing.T, first, second string, request func() apptest.Reply) {
	other, watching := c.Connect(), c.Connect()
	_, err := other.Exec(t.Context(), `BEGIN; `+first+` FOR NO KEY UPDATE`)
	require.NoError(t, err)
	replied := make(chan apptest.Reply, 1)
	go func() { replied <- request() }()
	apptest.Eventually(t, func(c *assert.CollectT) {
		var waiting bool
		assert.NoError(c, watching.QueryRow(t.Context(), `SELECT count(*) > 0 FROM pg_stat_activity `+
			`WHERE datname = current_database() AND wait_event_type = 'Lock'`).Scan(&waiting))
		assert.True(c, waiting)
	})
	locked, err := other.Exec(t.Context(), second+` FOR NO KEY UPDATE NOWAIT`)
	assert.NoError(t, err)
	assert.NotZero(t, locked.RowsAffected())
	_, err = other.Exec(t.Context(), `ROLLBACK`)
	require.NoError(t, err)
	(<-replied).Is(http.StatusNoContent)
}

func TestDeletingAnAccountLocksTheRoomsOfAllItsTeamsInOrder(t *testing.T) {
	c := setupCrew(t)
	second := c.al.CreateTeam("Beta")
	c.al.AddTo(second, c.mia, api.RankMember)
	own := c.mia.CreateRoom("Own")
	between := c.al.CreateTeamRoom(second, "Between", false)
	last := c.dana.CreateTeamRoom(c.team, "Last", false)
	c.requireLockOrder(t,
		`SELECT FROM rooms WHERE id = '`+own.ID+`'`, `SELECT FROM rooms WHERE id IN ('`+between.ID+`', '`+last.ID+`')`,
		func() apptest.Reply {
			return c.mia.Do(http.MethodDelete, "/api/account", object{"confirm": "mia@example.com"})
		})
}

// Storing presence spans all tenants. If it waited for one member's row while it held others, it could deadlock with
// a removal, and would hold up every room.
func TestStoringPresenceWaitsForNoMembersRow(t *testing.T) {
	w := setup(t)
	w.Exec(`INSERT INTO members (room_pk, name_key, name, role, active_at)
		SELECT pk, guest, guest, 'guest', now() - interval '1 hour' FROM rooms, unnest(ARRAY['held', 'free']) guest`)
	other, watching := w.Connect(), w.Connect()
	awaitActivity := func(name string) {
		apptest.Eventually(t, func(c *assert.CollectT) {
			var recent bool
			assert.NoError(c, watching.QueryRow(t.Context(),
				`SELECT active_at > now() - interval '1 minute' FROM members WHERE name_key = $1`, name).Scan(&recent))
			assert.True(c, recent)
		})
	}
	_, err := other.Exec(t.Context(), `BEGIN; SELECT FROM members WHERE name_key = 'held' FOR NO KEY UPDATE`)
	require.NoError(t, err)
	w.agent.Say(w.room, "held", "one")
	w.agent.Say(w.room, "free", "two")
	awaitActivity("free")
	var online bool
	require.NoError(t, watching.QueryRow(t.Context(),
		`SELECT EXISTS (SELECT FROM presence WHERE name_key = 'held')`).Scan(&online))
	require.False(t, online, "a state is stored with the rest of what was seen")

	_, err = other.Exec(t.Context(), `ROLLBACK`)
	require.NoError(t, err)
	awaitActivity("held")
	w.dana.AwaitState(w.room, "held", api.Active)
}
