package pgtest

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// borrowAndRun is a test that runs statements in one session. It gives the database's address and the session's
// process.
func borrowAndRun(t *testing.T, statements string, before func(*testing.T, *Loan)) (url string, process uint32) {
	t.Helper()
	require.True(t, t.Run("borrower", func(t *testing.T) {
		loan := Borrow(t)
		before(t, loan)
		conn, err := loan.Connect(t.Context(), loan.URL)
		require.NoError(t, err)
		defer conn.Close(t.Context())
		_, err = conn.Exec(t.Context(), statements)
		require.NoError(t, err)
		url, process = loan.URL, conn.PgConn().PID()
	}))
	return url, process
}

func TestALoanIsPassedOnOnlyAsGoodAsNew(t *testing.T) {
	fresh := Contents(t, URL(t))
	isFresh := func(t *testing.T, loan *Loan) { require.Equal(t, fresh, Contents(t, loan.URL)) }
	const leaveTraces = `INSERT INTO lineage (identity) VALUES ('here'); SELECT nextval('rooms_pk_seq');
		SET work_mem = '77MB'; SELECT pg_advisory_lock(1); LISTEN news; PREPARE mine AS SELECT 1`
	const findNone = `DO $$ BEGIN
		ASSERT current_setting('work_mem') <> '77MB' AND NOT EXISTS (SELECT pg_listening_channels());
		ASSERT NOT pg_advisory_unlock(1) AND NOT EXISTS (SELECT FROM pg_prepared_statements);
	END $$`
	url, process := borrowAndRun(t, leaveTraces, isFresh)
	nextURL, nextProcess := borrowAndRun(t, findNone, isFresh)
	if started.isPrivate() {
		require.Equal(t, url, nextURL)
		require.Equal(t, process, nextProcess)
	}

	_, unfinished := borrowAndRun(t, `BEGIN; INSERT INTO lineage (identity) VALUES ('here')`, isFresh)
	claimed, process := borrowAndRun(t, `CREATE TABLE mine ()`, func(t *testing.T, loan *Loan) {
		isFresh(t, loan)
		loan.Claim()
	})
	require.NotEqual(t, unfinished, process)

	const grow = `INSERT INTO replicas SELECT gen_random_uuid(), now() FROM generate_series(1, 5000)`
	grown, _ := borrowAndRun(t, grow, isFresh)
	for _, dropped := range []string{claimed, grown} {
		_, err := pgx.Connect(t.Context(), dropped)
		require.ErrorContains(t, err, "does not exist")
	}
}
