package postgres_test

import (
	"crypto/md5"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	kib, mib = 1 << 10, 1 << 20
	// indexBytes is the most that IndexAddSegment lets a Free account have.
	indexBytes = 8 * mib
	replicas   = 8
)

// withGaps is what bytes take in pages.
func withGaps(bytes int64) int64 { return bytes * 5 / 4 }

// notATenants are the tables that hold nothing of an account's, or only what Stripe says of one that pays.
var notATenants = strings.Fields(`
	replicas push_keys logins password_attempts customers stripe_events departed_customers app_registrations`)

// setAside has the tables that are paid for in advance, with the row of another table.
var setAside = map[string]struct {
	// rows is the most that one such row can have, and bytes what it sets aside for them.
	rows, bytes int64
}{
	// With an account. The largest sessions are the fewest that fit in SessionCreate's 48 KiB, and the one that it
	// adds.
	"sessions": {17, 72 * kib}, "personal_tokens": {50, 50 * kib}, "passwords": {1, kib}, "recovery_keys": {1, kib},
	"signin_links": {4, 2 * kib},
	// With a room, an agent, a member and a wake target.
	"rooms": {1, kib}, "kept_usage": {1, 256}, "search_marks": {1, 256}, "project_rooms": {1, 512},
	"editor_sessions": {1, 512}, "presence": {2, kib}, "wake_deliveries": {22, 15 * kib},
	// With an app's connection.
	"app_tokens": {50, 15 * kib},
}

// counted is all that bounds a tenant: its footprint, its two allowances and its index, as far as a table bears on
// them.
func (b bench) counted(table string) int64 {
	q, ctx, payer := db.New(b.Conn), b.t.Context(), uuid.UUID(md5.Sum([]byte("0/1")))
	bytes, err := q.FootprintOfAccounts(ctx, plan.AccountBytes, payer)
	require.NoError(b.t, err)
	// Only these tables have rows in the other rooms, which take long to go through.
	pks := []int64{1}
	if slices.Contains([]string{"room_texts", "room_ids", "ledgers"}, table) {
		pks, err = q.FootprintListRooms(ctx, db.FootprintListRoomsParams{PayerID: payer, Most: 1})
		require.NoError(b.t, err)
	}
	rooms, err := q.FootprintOfRooms(ctx, plan.AccountBytes, pks)
	require.NoError(b.t, err)
	for _, room := range rooms {
		bytes += room.LogBytes + room.OtherBytes
	}
	return bytes + withGaps(b.number(`SELECT (SELECT coalesce(sum(bytes), 0) FROM kept_usage)
		+ (SELECT coalesce(sum(length(data)), 0) FROM file_chunks)
		+ (SELECT coalesce(sum(pg_column_size(pieces) + pg_column_size(pages) + pg_column_size(postings)), 0)
			FROM search_segments)`))
}

// stored is a table's size with its indexes, less the last pages of each, which any number of rows would leave part
// empty.
func (b bench) stored(table string) int64 {
	return b.number(
		`SELECT sum(greatest(pg_relation_size(oid) - 8192 * CASE relkind WHEN 'i' THEN 3 ELSE 1 END, 0)) FROM pg_class, LATERAL (
			SELECT ARRAY[oid, reltoastrelid] AS heaps FROM pg_class WHERE oid = $1::text::regclass) AS t
		WHERE oid = ANY(heaps) OR oid IN (SELECT indexrelid FROM pg_index WHERE indrelid = ANY(heaps))`, table)
}

func TestEveryTableIsCountedForWhatItsRowsTake(t *testing.T) {
	t.Parallel()
	for name, rows := range map[string]int64{"smallest": 500, "largest": 40} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBench(t, name == "largest")
			b.choose(stretch{0, 0}, stretch{1, int(rows)})
			for _, s := range seeders() {
				before := b.counted(s.table)
				b.exec(s.sql)
				counted, stored := b.counted(s.table), b.stored(s.table)
				if share, ok := setAside[s.table]; ok {
					assert.LessOrEqual(t, stored/rows*share.rows, share.bytes, s.table)
				} else if !slices.Contains(notATenants, s.table) {
					assert.Positive(t, counted-before, "%s has no bound: count it in sql/queries/footprint.sql",
						s.table)
					assert.LessOrEqual(t, stored/rows, (counted-before)/rows,
						"a row of %s takes more than it counts for", s.table)
				}
			}
		})
	}
}

func TestAFreeAccountsBoundsAddUpToLessThan150MiB(t *testing.T) {
	t.Parallel()
	var account int64
	for _, table := range strings.Fields(`sessions personal_tokens passwords recovery_keys signin_links`) {
		account += setAside[table].bytes
	}
	assert.Less(t, account+kib, int64(plan.AccountBytes))

	free := plan.Free
	unmeasured := replicas * free.FootprintCredit()
	assert.LessOrEqual(t, free.FootprintBytes+unmeasured+withGaps(free.FileBytes+free.KeptBytes()+indexBytes),
		int64(150*mib))
}

func TestRoomsOfTheFreeSizeShareOneBoundForTheirIndex(t *testing.T) {
	t.Parallel()
	b := newBench(t, false)
	b.choose(stretch{0, 0}, stretch{1, 2})
	for _, s := range seeders() {
		if s.table == "accounts" || s.table == "rooms" {
			b.exec(s.sql)
		}
	}
	add := func(room, through int64) int64 {
		require.NoError(t, db.New(b.Conn).IndexAddSegment(t.Context(), db.IndexAddSegmentParams{
			RoomPK: room, Through: through, Pieces: []byte{}, Pages: []int32{}, Postings: make([]byte,
				indexBytes/2-kib),
		}))
		return b.number(`SELECT count(*) FROM search_segments`)
	}
	require.Equal(t, []int64{1, 2, 2}, []int64{add(1, 1), add(2, 1), add(1, 2)})
	b.exec(`UPDATE rooms SET size_limit = 1024 * 1024`)
	require.EqualValues(t, 3, add(1, 2))
}
