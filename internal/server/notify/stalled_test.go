package notify_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const stalledListings = `SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'tasks'::regclass
	AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

// stallListings stops every listing of needs halfway: it has the person's rooms, and has yet to find their cards.
func (w world) stallListings() (release func()) {
	w.t.Helper()
	tx, err := w.Connect().Begin(w.t.Context())
	require.NoError(w.t, err)
	_, err = tx.Exec(w.t.Context(), "LOCK TABLE tasks")
	require.NoError(w.t, err)
	return func() { require.NoError(w.t, tx.Rollback(w.t.Context())) }
}

func TestARoomStaysMutedIfItsIDChangesWhileNeedsAreListed(t *testing.T) {
	w := setup(t)
	hook, muted := w.notifier("webhook", true), w.dana.CreateRoom("Noise")
	w.dana.Patch("/api/notifications", object{"mutedRooms": []string{muted.ID}}).Is(http.StatusOK)

	release := w.stallListings()
	w.ask(muted, "scout", "Muted")
	w.awaitNumber(stalledListings, 1)
	w.dana.Post(muted.API+"/rotate", nil).Is(http.StatusOK)
	release()

	w.awaitNumber(`SELECT coalesce(jsonb_array_length(memory->'settled'), 0) FROM notification_watches`, 1)
	assert.Empty(t, w.list()[0].Deliveries)
	w.ask(w.room, "pilot", "Wanted")
	assert.Equal(t, "Wanted", w.next(hook).Data.Body)
}

func TestABurstOfNotificationsLeavesConnectionsForOthers(t *testing.T) {
	w := setup(t)
	const burst = 10 // as many as the pool has connections
	for range burst {
		w.notifier("webhook", false).Status.Store(http.StatusServiceUnavailable)
	}
	w.ask(w.room, "scout", "Deploy")
	w.awaitNumber(`SELECT count(*) FROM wake_deliveries WHERE attempts > 0`, burst)

	// The calls fail, so they come again. Of those, four list the needs, beside at most one look for new ones.
	defer w.stallListings()()
	w.awaitNumber(`SELECT count(*) FROM wake_deliveries WHERE outcome = ''`, burst)
	w.awaitNumber(`SELECT ((`+stalledListings+`) >= 4)::int`, 1)
	var stalled int
	require.NoError(t, w.Connect().QueryRow(t.Context(), stalledListings).Scan(&stalled))
	assert.Contains(t, []int{4, 5}, stalled)
	w.dana.Get("/api/rooms").Is(http.StatusOK)
}
