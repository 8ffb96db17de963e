package postgres_test

import (
	"crypto/md5"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/server/postgres/db"
)

// These tests run every generated query for one tenant, grow the database around it, and run them again.
// A query needs nothing here unless it is meant to read more, or its arguments cannot be told from their types.

// serverWide are the queries whose job is the whole server. No tenant's request runs one.
var serverWide = strings.Fields(`
	AccountListOffDefault CustomerMakeLiveOnesDue DatabaseHasPeople IndexListDueRooms LineageDisown LineageMarkAlive
	LineageSkipLostHistory ReplicaRemove WakeDeliveryTakeDue ActivityDeleteOld ApprovalDeleteOld AuditDeleteOld
	CostDeleteOld DepartureDeleteOld EditorSessionListOld KnockDeleteOld LoginDeleteExpired MemberForgetOldGuests
	MentionDeleteSettled PasswordAttemptDeleteExpired PetitionDeleteOld SessionDeleteExpired SigninLinkDeleteExpired
	StripeEventDeleteOld TokenDeleteExpired WakeDeliveryDeleteOld WakeTargetDeleteOld IdempotencyKeyDeleteExpired
	WatchScheduleAll WatchTakeDue AppRegister AppDeleteExpiredRegistrations AppDeleteExpired
	RefusedPathsListRooms`)

// needBitmaps are the queries that must not follow ConnectionPreferIndexes.
var needBitmaps = strings.Fields(`ArchiveListRooms FileListForAccount PasswordGetByHandle`)

// wholeRoom are the queries whose job is all of a room's history.
var wholeRoom = strings.Fields(`
	ArchiveListRooms DirectForget FootprintOfRooms FootprintShed MessageDeleteByAuthors OversightForget RecordUsage
	RoomDelete`)

// history are the tables in which a room can have any number of rows.
var history = strings.Fields(`messages idempotency_keys mentions audit_entries approvals ledger_entries records`)

// arguments has the values that a parameter's type does not give, by its name or by Query.name, in lower case.
var arguments = map[string]any{
	"most": 200, "keep": 200, "maxbytes": 1 << 20, "skip": 0, "part": 0.5,
	"messagelistnewest.before": 1 << 30, "messagelistbypeople.through": 1 << 30, "searchlistmessages.throughs": 1 << 30,
	"archivelistkept.source": "approvals", "archivelistkept.after": "",
}

type query struct {
	sql        string
	parameters []string
}

var (
	queryText = regexp.MustCompile("const (\\w+) = `-- name: (\\w+) :\\w+\n([^`]+)`")
	// Those that read or set something of PostgreSQL's own.
	aboutPostgres = regexp.MustCompile(`^(Connection|Database|Signal)`)
)

func tenantsQueries(t *testing.T) map[string]query {
	files, err := filepath.Glob("db/*.sql.go")
	require.NoError(t, err)
	queries := map[string]query{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range queryText.FindAllStringSubmatch(string(source), -1) {
			call := regexp.MustCompile(`\(ctx, ` + match[1] + `\b([^)]*)\)`).FindSubmatch(source)
			names := strings.NewReplacer("arg.", "", ",", " ").Replace(strings.ToLower(string(call[1])))
			queries[match[2]] = query{match[3], strings.Fields(names)}
		}
	}
	require.Subset(t, slices.Collect(maps.Keys(queries)), slices.Concat(serverWide, needBitmaps, wholeRoom))
	maps.DeleteFunc(queries, func(name string, _ query) bool {
		return slices.Contains(serverWide, name) || aboutPostgres.MatchString(name)
	})
	return queries
}

// argument gives the text of a value that finds the first tenant's row n, in whichever table it is looked for.
func (b bench) argument(query, parameter string, oid uint32, n int) []byte {
	kind, _ := b.TypeMap().TypeForOID(oid)
	element, isArray := strings.CutPrefix(kind.Name, "_")
	key := fmt.Sprint("0/", n)
	value, known := map[string]any{
		"int4": n, "int8": n, "float8": n, "bool": n == 1, "text": key, "jsonb": "1",
		"timestamptz": time.Now().Format(time.RFC3339),
		"uuid":        fmt.Sprintf("%x", md5.Sum([]byte(key))), "bytea": fmt.Sprintf(`\x%x`, sha256.Sum256([]byte(key))),
	}[element]
	require.True(b.t, known, "%s has an argument of the type %s", query, kind.Name)
	if strings.HasPrefix(parameter, "roompk") {
		value = 1
	}
	for _, name := range []string{parameter, strings.ToLower(query) + "." + parameter} {
		if given, ok := arguments[name]; ok {
			value = given
		}
	}
	if isArray {
		return fmt.Appendf(nil, "{%q}", fmt.Sprint(value))
	}
	return fmt.Append([]byte{}, value)
}

// cost is what a query read of tables and indexes. Unlike EXPLAIN's figures, it has the work of foreign keys and
// triggers.
type cost struct{ Buffers, Rows int64 }

func (b bench) costSoFar() (c cost) {
	require.NoError(b.t, b.QueryRow(b.t.Context(), `
		SELECT sum(pg_stat_get_xact_blocks_fetched(oid)), sum(pg_stat_get_xact_tuples_returned(oid))
		FROM pg_class WHERE oid > 16383 AND relnamespace = 'public'::regnamespace`).Scan(&c.Buffers, &c.Rows))
	return c
}

// The ways in which a query is planned: for its arguments, for any once it has run five times, or after
// ConnectionPreferIndexes.
const (
	custom, generic = "force_custom_plan", "force_generic_plan"
	byKey           = "by key"
)

// costs runs each query as the tenant's person and as its agent, and takes back what it did.
func (b bench) costs(queries map[string]query, modes ...string) map[string]cost {
	ctx, costs := b.t.Context(), map[string]cost{}
	for _, mode := range modes {
		// An update on a page full of dead rows writes to every index. Whether they are pruned unasked depends on
		// other tests' transactions.
		b.exec(`VACUUM members, rooms`)
		b.exec(`DISCARD PLANS; BEGIN`)
		if mode == byKey {
			require.NoError(b.t, db.New(b.Conn).ConnectionPreferIndexes(ctx))
		} else {
			b.exec(`SET LOCAL plan_cache_mode = ` + mode)
		}
		b.exec(`SAVEPOINT clean`)
		before := b.costSoFar()
		// Each query steps over the dead rows of those before it, so the order is fixed.
		for _, name := range slices.Sorted(maps.Keys(queries)) {
			if mode == byKey && slices.Contains(needBitmaps, name) {
				continue
			}
			b.run(name, queries[name], 1)
			b.run(name, queries[name], 2)
			after := b.costSoFar()
			costs[name+", "+mode], before = cost{after.Buffers - before.Buffers, after.Rows - before.Rows}, after
		}
		b.exec(`ROLLBACK`)
	}
	return costs
}

func (b bench) run(name string, q query, n int) {
	statement, err := b.Prepare(b.t.Context(), name, q.sql)
	require.NoError(b.t, err, name)
	values := make([][]byte, len(statement.ParamOIDs))
	for i, oid := range statement.ParamOIDs {
		values[i] = b.argument(name, q.parameters[i], oid, n)
	}
	_, err = b.PgConn().ExecPrepared(b.t.Context(), name, values, []int16{pgtype.TextFormatCode}, nil).Close()
	// An insert may well meet the row that its arguments name.
	if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || !strings.HasPrefix(refusal.Code, "23") {
		require.NoError(b.t, err, name)
	}
	b.exec(`ROLLBACK TO clean`)
}

// grown names the queries that cost more than a deeper index and the remains of earlier runs explain.
func grown(before, after map[string]cost) (names []string, report string) {
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if was, is := before[name], after[name]; is.Buffers > 2*was.Buffers+20 || is.Rows > was.Rows*3/2+200 {
			names, report = append(names, name), report+fmt.Sprintf("%s: %+v, then %+v\n", name, was, is)
		}
	}
	return names, report
}

// seed fills some tables, or all. The rows refer to each other rightly, so it spares the checks where it may.
func (b bench) seed(tenants, rows stretch, only ...string) {
	b.choose(tenants, rows)
	_, _ = b.Exec(b.t.Context(), `SET session_replication_role = replica`)
	for _, s := range seeders() {
		if only == nil || slices.Contains(only, s.table) {
			b.exec(s.sql)
		}
	}
	_, _ = b.Exec(b.t.Context(), `RESET session_replication_role`)
}

func TestNoQueryCostsMoreAsTheServerGainsTenants(t *testing.T) {
	t.Parallel()
	b, queries := newBench(t, false), tenantsQueries(t)
	queries["Bad"] = query{`SELECT count(*) FROM agents WHERE name = $1`, []string{"name"}}
	// Thinly filled pages make a scan as dear to the planner as it is on a server with many more rows.
	for _, s := range seeders() {
		b.exec(`ALTER TABLE ` + s.table + ` SET (fillfactor = 20)`)
	}
	var costs []map[string]cost
	for _, tenants := range []stretch{{0, 400}, {401, 1200}} {
		b.seed(tenants, stretch{1, 2})
		// A sample of 3,000 rows is the whole table, so the plans are the same in every run.
		b.exec(`SET default_statistics_target = 10; ANALYZE`)
		costs = append(costs, b.costs(queries, custom, generic, byKey))
	}
	names, report := grown(costs[0], costs[1])
	bad := []string{"Bad, " + byKey, "Bad, " + custom, "Bad, " + generic}
	assert.True(t, slices.Equal(names, bad), "Bad and no other must grow:\n%s", report)
}

// Without statistics the planner takes every room for small, as it does a room far above the average.
func TestNoQueryCostsMoreAsARoomGainsHistory(t *testing.T) {
	t.Parallel()
	b, queries := newBench(t, false), tenantsQueries(t)
	maps.DeleteFunc(queries, func(name string, _ query) bool { return slices.Contains(wholeRoom, name) })
	queries["Bad"] = query{
		`SELECT * FROM messages WHERE room_pk = $1 AND cursor > 0 ORDER BY cursor LIMIT 200`, []string{"roompk"},
	}
	b.seed(stretch{0, 0}, stretch{1, 2})
	var costs []map[string]cost
	for _, rows := range []stretch{{3, 2100}, {2101, 4500}} {
		b.seed(stretch{0, 0}, rows, history...)
		costs = append(costs, b.costs(queries, custom, generic))
	}
	names, report := grown(costs[0], costs[1])
	bad := []string{"Bad, " + custom, "Bad, " + generic}
	assert.True(t, slices.Equal(names, bad), "Bad and no other must grow:\n%s", report)
}
