package pgtest

import (
	"context"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/server/postgres"
)

// A Loan is a migrated database with no rows, which passes from test to test along with its idle sessions.
// Copying a database and filling each new session's caches take longer than most tests.
type Loan struct {
	URL string

	name     string
	sessions sessions
}

// Borrow is URL for a test that changes nothing but rows, or else calls Claim first.
func Borrow(t testing.TB) *Loan {
	t.Helper()
	s := serverFor(t)
	// A benchmark must not depend on what ran before it, and sessions can only change hands where there is no password.
	if _, measures := t.(*testing.B); measures || !s.isPrivate() {
		loan := &Loan{URL: URL(t)}
		loan.Claim()
		return loan
	}
	loan, err := s.lend()
	require.NoError(t, err, "create the test's database")
	t.Cleanup(func() { require.NoError(t, s.takeBack(loan), "empty the test's database") })
	return loan
}

// Context has the connections that package postgres opens under it take over the loan's idle sessions.
func (l *Loan) Context(parent context.Context) context.Context {
	return postgres.WithDial(parent, l.sessions.dial)
}

// Connect is pgx.Connect with the loan's idle sessions. Claim comes first if url is not the loan's own.
func (l *Loan) Connect(ctx context.Context, url string) (*pgx.Conn, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	config.DialFunc = l.sessions.dial
	return pgx.ConnectConfig(ctx, config)
}

// Claim lets the test do as it likes: no session is idle or passed on any more, and the database is dropped afterwards.
func (l *Loan) Claim() { l.sessions.end() }

func (s *server) isPrivate() bool {
	return s.stop != nil && strings.HasPrefix(s.url.Query().Get("host"), "/")
}

func (s *server) lend() (*Loan, error) {
	select {
	case loan := <-s.returned:
		return loan, nil
	default:
	}
	template, err := s.migratedTemplate()
	if err != nil {
		return nil, err
	}
	name, err := s.create(template)
	return &Loan{URL: s.urlOf(name), name: name}, err
}

func (s *server) takeBack(loan *Loan) error {
	if loan.sessions.allIdle() && loan.empty() {
		select {
		case s.returned <- loan:
			return nil
		default:
		}
	}
	return s.discard(loan)
}

func (s *server) discard(loan *Loan) error {
	loan.Claim()
	return s.drop(loan.name)
}

// emptyTables refuses a table of more than ten pages. The planner takes a new table to have that many,
// so up to there a query has the same plan as in a new database.
const emptyTables = `
SET LOCAL session_replication_role = replica; -- no triggers or foreign keys
DO $$
DECLARE
	name regclass;
BEGIN
	FOR name IN SELECT oid FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace
		AND relname <> 'goose_db_version' AND pg_relation_size(oid) > 0
	LOOP
		ASSERT pg_relation_size(name) <= 10 * 8192;
		EXECUTE format('DELETE FROM %s', name);
	END LOOP;
	PERFORM setval(seqrelid, seqstart, false) FROM pg_sequence WHERE seqrelid::regclass::text NOT LIKE 'goose%';
END $$`

// empty reports whether it has made the database as good as new.
func (l *Loan) empty() bool {
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	conn, err := l.Connect(ctx, l.URL)
	if err != nil {
		return false
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, emptyTables)
	return err == nil
}
