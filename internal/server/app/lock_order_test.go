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
			`WHERE datname = current_database() AND wait_event_type = 'Lock' AND query NOT LIKE '%MemberRecordActivity%'`).Scan(&waiting))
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

// Storing presence locks many members in key order.
func TestRemovingAPersonLocksThemAndTheirAgentsInOrder(t *testing.T) {
	c := setupCrew(t)
	later := c.dana.CreateTeamRoom(c.team, "Later", false)
	c.keyed(c.mia, "Zed", c.room)
	c.requireLockOrder(t, `SELECT FROM members WHERE name_key = 'zed'`,
		`SELECT FROM members WHERE name_key = 'mia' AND room_pk = (SELECT pk FROM rooms WHERE id = '`+later.ID+`')`,
		func() apptest.Reply { return c.dana.Delete(c.pathOf(c.mia)) })
}
