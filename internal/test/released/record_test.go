//go:build unix

package released_test

import (
	"crypto/rand"
	"encoding/json"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
	"github.com/parley/parley/internal/test/pgtest"
	"github.com/parley/parley/internal/test/released"
	"github.com/parley/parley/internal/test/stripetest"
)

var releaseToRecord = flag.String("release", "", "the tag or commit whose fixtures TestRecord adds to testdata")

// age is how long ago the fixtures seem to have been made, whenever they are opened. By then nobody counts as
// active and the runner's wake-up is due, but nothing has expired.
const age = 2 * time.Minute

// recording is a site that runs a release's own programs.
type recording struct {
	*site
	// programs is the folder with api and parley.
	programs string
	settings []string
	// names has the IDs, links and keys that later steps need.
	names map[string]string
}

// TestRecord adds a release's folder. It is a test so that it can use the tests' database, Stripe and provider.
func TestRecord(t *testing.T) {
	if *releaseToRecord == "" {
		t.Skip("give -release to add a release's fixtures")
	}
	target := filepath.Join("testdata", *releaseToRecord)
	require.NoDirExists(t, target, "a release's fixtures are made once")
	commit := output(t, exec.Command("git", "rev-parse", "--verify", *releaseToRecord+"^{commit}"))
	folder := t.TempDir()
	r := &recording{programs: build(t, commit), names: map[string]string{}, site: &site{t: t}}
	r.Files = os.DirFS(folder)
	r.Manifest = released.Manifest{
		Commit: commit, DataKey: rand.Text() + rand.Text(), Passphrase: "seven quiet herons wading",
		Credentials: map[string]string{}, Rooms: map[string]string{},
	}
	r.recordData(folder)
	r.recordSteps(folder)
	r.requireNothingLocal()
	require.NoError(t, os.CopyFS(target, r.Files))
}

func hostName(t *testing.T) string {
	host, err := os.Hostname()
	require.NoError(t, err)
	host, _, _ = strings.Cut(host, ".")
	return host
}

// requireNothingLocal keeps the recording computer's name and paths out of the repository.
func (r *recording) requireNothingLocal() {
	host := hostName(r.t)
	local := regexp.MustCompile(`[ '"]` + regexp.QuoteMeta(host) + `['"]|` + regexp.QuoteMeta(filepath.Dir(r.programs)))
	for name, content := range readFiles(r.t, r.Files) {
		require.Empty(r.t, local.FindString(content), name)
	}
}

func build(t *testing.T, commit string) (programs string) {
	source, programs := t.TempDir(), t.TempDir()
	archive := filepath.Join(source, "source.tar")
	output(t, exec.Command("git", "-C", "../../..", "archive", "--output", archive, commit))
	output(t, exec.Command("tar", "-xf", archive, "-C", source))
	output(t, exec.Command("go", "build", "-C", source, "-buildvcs=false", "-o", programs, "./cmd/api", "./cmd/parley"))
	return programs
}

// recordData uses every feature, and saves what the programs have stored.
func (r *recording) recordData(folder string) {
	database, stripe := pgtest.EmptyURL(r.t), stripetest.Start(r.t)
	stop := r.serve(append(stripe.Settings(),
		"DATABASE_URL="+database, "DATA_KEY="+r.DataKey, "DEMO_ROOMS=on", "WAKE_ALLOW_CIDRS=127.0.0.1"))
	stripe.DeliverTo(r.url)
	r.machine = r.newMachine()

	r.useAccounts(stripe)
	r.useRooms()
	r.useAgents()
	r.useKept()
	r.useOversight()
	r.useTeams()
	r.useShell()
	r.useSealedRoom()
	r.useEditor()
	r.useRunner()
	r.leaveThingsWaiting()
	apptest.Eventually(r.t, func(t *assert.CollectT) {
		tables := pgtest.Contents(r.t, database)
		assert.NotEmpty(t, tables["public.search_segments"], "the search index is built in the background")
		assert.NotEmpty(t, tables["public.search_marks"])
	})
	description := r.do(guest, "GET", "/openapi.yaml", nil)
	stop()

	requireEveryTableFilled(r.t, database)
	released.ShiftDatabase(r.t, database, -age)
	r.MadeAt, r.Project = time.Now().UTC(), readFiles(r.t, os.DirFS(r.machine.Dir))
	manifest, err := json.MarshalIndent(r.Manifest, "", "  ")
	require.NoError(r.t, err)
	writeFiles(r.t, folder, map[string]string{
		released.ManifestFile:    string(manifest) + "\n",
		released.DatabaseFile:    dump(r.t, database),
		released.DescriptionFile: description,
	})
	copyConfig(r.t, os.DirFS(r.machine.ConfigDir), filepath.Join(folder, released.ConfigFolder), r.portable, -age)
}

// unportable matches the lines of a dump that only psql, or only some versions of PostgreSQL, would take.
var unportable = regexp.MustCompile(`(?m)^(--.*|\\(un)?restrict .*|SET \w+_timeout .*)\n+`)

// dump gives plain SQL, which any later PostgreSQL can load without its client programs.
func dump(t *testing.T, database string) string {
	sql := output(t, exec.Command("pg_dump", "--no-owner", "--no-privileges", "--exclude-table-data=lineage",
		"--rows-per-insert=1000", database))
	// A login is named after the computer that asked for it, and agents and the audit log keep that name.
	sql = strings.ReplaceAll(sql, " on "+hostName(t)+"'", " on laptop'")
	return unportable.ReplaceAllString(sql+"\n", "")
}

func (r *recording) newMachine() *clitest.Machine {
	machine := newMachine(r.t).With("PATH=" + r.programs + string(os.PathListSeparator) + os.Getenv("PATH"))
	machine.Program = filepath.Join(r.programs, "parley")
	return machine
}

// operator is a command of the release's server.
func (r *recording) operator(args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(r.programs, "api"), args...)
	command.Dir, command.Env = r.programs, r.settings
	return command
}

func (r *recording) serve(settings []string) (stop func()) {
	port := apptest.FreePort(r.t)
	r.url = "http://127.0.0.1:" + port
	r.settings = append([]string{"PORT=" + port, "BASE_URL=" + r.url}, settings...)

	server := r.operator()
	server.Stderr = r.t.Output()
	require.NoError(r.t, server.Start())
	stop = sync.OnceFunc(func() {
		assert.NoError(r.t, server.Process.Signal(os.Interrupt))
		assert.NoError(r.t, server.Wait())
	})
	r.t.Cleanup(stop)
	apptest.Eventually(r.t, func(t *assert.CollectT) {
		response, err := http.Get(r.url + "/readyz")
		require.NoError(t, err)
		defer response.Body.Close()
		assert.Equal(t, http.StatusOK, response.StatusCode)
	})
	return stop
}

// pathOf gives the path of one of the server's links.
func (r *recording) pathOf(link string) string { return strings.TrimPrefix(link, r.url) }
