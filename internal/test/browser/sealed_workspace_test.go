//go:build unix

package browser_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/clitest"
)

func TestAndAgentReadEachOthersSealedRecords(t *testing.T) {
	r := newTappedRoom(t)
	dana := r.dana
	dana.click(`[data-panel-toggle="tasks"]`)
	dana.fill("#add-task input", "Dana's "+canary)
	dana.pressEnter(0)
	dana.awaitTexts(`[data-tasks="open"] a`, "Dana's "+canary)
	require.Contains(t, r.adaRuns("tasks claim", "1"), "task 1 claimed by Ada")
	r.adaRuns("tasks add", "Ada's "+canary, "--detail", "first")
	r.adaRuns("claims add", "src/"+canary, "docs/*.md")
	dana.awaitTexts("#path-claims code", "docs/*.md", "src/"+canary)
	dana.awaitContaining(`[data-tasks="claimed"]`, "Ada")
	dana.click("#task-board summary")
	dana.fill("#claim-path input", `.\src`)
	dana.pressEnter(0)
	dana.awaitContaining("#claim-path .form-error", `"Ada" holds`)
	dana.fill("#claim-path input", "web/"+canary)
	dana.pressEnter(0)
	dana.awaitTexts("#path-claims code", "docs/*.md", "src/"+canary, "web/"+canary)
	dana.click("#path-claims [data-release]")
	dana.awaitTexts("#path-claims code", "src/"+canary, "web/"+canary)
	require.Contains(t, r.ada.Run("claims", "add", r.id, "web").Stderr, `"dana" holds`)
	dana.click(`[data-tasks="open"] a`)

	// An edit writes over an agent's only by the button that says so.
	dana.click("#task-editor summary")
	dana.fill("#edit-task textarea", "two\nlines")
	r.adaRuns("tasks edit", "2", "--detail", "Newer "+canary)
	dana.click(`#edit-task [type="submit"]`)
	dana.awaitTexts("#task-conflict blockquote", "Newer "+canary)
	require.Contains(t, r.adaRuns("tasks", "2"), "Newer "+canary)
	dana.click("#task-overwrite")
	dana.awaitHidden("#edit-task")
	dana.awaitContaining(`#task-view [data-slot="detail"]`, "lines") // Its second line moves the buttons.

	dana.fill("#act-on-task textarea", "Did "+canary)
	dana.click(`#act-on-task [value="done"]`)
	dana.awaitTexts(`#task-view [data-slot="status"]`, "done")
	require.Equal(t, fmt.Sprintf("task 2 done, last changed by dana\n  Ada's %s\ndetail:\n  two\n  lines\nnote:\n  "+
		"Did %[1]s\n", canary), r.adaRuns("tasks", "2"))
	dana.click("#task-deleter summary")
	dana.click("#delete-task button")
	dana.fill("#add-task input", "Third")
	dana.pressEnter(0)
	dana.awaitTexts(`[data-tasks="open"] [data-slot="number"]`, "3")
	dana.click(`[data-tasks="open"] a`)
	dana.click("#task-editor summary")
	dana.fill(`#edit-task [name="assignee"]`, "ada")
	dana.fill(`#edit-task [name="after"]`, "1")
	dana.pressEnter(0)
	dana.awaitTexts("#task-after a", "#1 Dana's "+canary)
	dana.fill("#act-on-task textarea", "Needs "+canary)
	dana.click(`#act-on-task [value="ask"]`)
	dana.awaitTexts(".panel-buttons .task-count", "2 unfinished, 1 blocked")
	dana.awaitContaining("#first-changes", "now blocked")
	require.Contains(t, r.adaRuns("tasks", "3"), "needs a person, assigned to Ada, waits for task 1")

	r.adaRuns("graph assert", canary, "calls", "Straße", "--target-type", "service")
	r.adaRuns("graph assert", canary, "reads", "db", "--properties", `{"id":1234567890123456789,"ratio":1.50}`)
	dana.click(`[data-panel-tab="graph"]`)
	dana.click("#show-assert")
	for name, text := range map[string]string{"source": "STRASSE", "predicate": "writes to", "target": "<log>"} {
		dana.fill(fmt.Sprintf("#assert-triple [name=%s]", name), text)
	}
	dana.pressEnter(0)
	dana.awaitTexts("#triples .triple", canary+" calls Straße", canary+" reads db", "Straße writes to <log>")
	dana.awaitContaining("#triples", "id: 1234567890123456789 · ratio: 1.50")
	dana.click(`#triples [data-slot="source"]`)
	dana.reload()
	dana.awaitTexts("#graph-count", "2 triples, and more further out")
	dana.click(`#triples li:last-child [data-slot="ask"]`)
	dana.pressEnter(0)
	dana.awaitTexts("#triples .triple", canary+" calls Straße")
	require.Equal(t, "2 of 2 triples:\n  "+canary+" -calls-> Straße (service)\n  Straße -\"writes to\"-> \"<log>\"\n",
		r.adaRuns("graph"))

	// The program writes an export with the server's own code.
	r.adaRuns("notes write", "plan", "# One\n\x1btwo", "--title", "A *plan*", "--tag", "a,b")
	r.adaRuns("notes sign", "plan", "--revision=1")
	dana.handOver("pick", `new File([new Uint8Array(1280)], "a_b.bin")`)
	dana.say("@Ada one\ntwo")
	dana.awaitMessages("@Ada one\ntwo")
	r.adaRuns("send", "gone", "--seen=1")
	r.adaRuns("send", "## three", "--reply-to=1", "--priority=high", "--seen=2")
	r.owner.Delete(apptest.RoomAt(r.id).API + "/messages/2")
	asDana := r.ada.With("PARLEY_TOKEN=" + clitest.Token(r.owner, api.ScopeAgents))
	markdown := dana.download(`[data-room-link="/export"]`)
	for _, part := range []string{"Trimmed or deleted here: 1", "## Note", "## Task 1", "## Claim", "Triple:", "## File"} {
		require.Contains(t, markdown.Text, part)
	}
	require.Equal(t, savedFile{"Vault.md", api.TypeBinary, asDana.Run("export", r.id).OK()}, markdown)
	require.Equal(t, asDana.Run("export", r.id, "--json").OK(),
		dana.download(`[data-room-link="/export?format=jsonl"]`).Text)

	require.Contains(t, r.adaRuns("files list"), "a_b.bin")
	dana.click(`[data-panel-tab="files"]`)
	dana.click(`[aria-label="Delete a_b.bin"]`)
	dana.confirm()
	dana.awaitTexts("#messages [data-deleted] bdi", "a_b.bin")
	require.NotContains(t, r.adaRuns("files list"), "a_b.bin")
	r.requireNothingSent()
}

func TestNoticesADeletedNoteThatComesBack(t *testing.T) {
	r := newTappedRoom(t)
	r.adaRuns("notes write", "keys", "Deploy with "+canary)
	r.visit("?panel=notes")
	r.dana.click("#note-list a")
	r.dana.awaitTexts("#note-reader .prose", "Deploy with "+canary)
	old := r.owner.Get(apptest.RoomAt(r.id).API + "/records").Is(http.StatusOK).Body
	r.dana.click("#note-delete")
	r.dana.confirm()
	r.dana.awaitShown(`#note-list [data-slot="empty"]`)
	require.Equal(t, "No notes.\n", r.adaRuns("notes list"))

	r.proxy.misbehave(mischief(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, old)
	}).only(func(request *http.Request) bool { return strings.HasSuffix(request.URL.Path, "/records") }))
	r.visit("?panel=notes")
	r.dana.awaitContaining("#seal-doubt", "an older one")
	r.dana.awaitShown(`#note-list [data-slot="empty"]`)
	r.dana.await(`document.body.textContent.includes("Deploy with")`, false)
}

func TestKeepsTheServersRulesForPathsAndSearches(t *testing.T) {
	dana := newScene(t).signIn(danasEmail)
	run := func(module, function string, input any) string {
		return fmt.Sprintf("((m) => %s.map(%s))(%s)", api.JSON(input), function, moduleAt("sealed/content/"+module))
	}
	typed := strings.Fields(`. src src/ SRC/api .\src\x.go a/../src/*.go ** **.go **/test/** src/**/?.md conf.d conf.d/ ` +
		`conf.d/site *.{c,h} a*b*c a*c/x *b ../x /x C:/x *[ab] x/***/y`)
	var cleaned, clean [][]string
	for _, one := range typed {
		paths, err := rules.CleanPaths([]string{one})
		cleaned = append(cleaned, append([]string{}, paths...))
		if err == nil {
			clean = append(clean, paths)
		}
	}
	dana.await(run("paths.js", "(one) => { try { return m.cleanPaths([one]) } catch { return [] } }", typed), cleaned)
	var pairs [][]string
	var overlaps []bool
	for _, a := range clean {
		for _, b := range clean {
			_, _, err := rules.CheckClaim(api.PathClaims{{Path: a[0], Holder: "other"}}, rules.Claimant{},
				api.PathRequest{Paths: b[:1]})
			pairs, overlaps = append(pairs, []string{a[0], b[0]}), append(overlaps, err != nil)
		}
	}
	dana.await(run("paths.js", "(pair) => m.overlapper()(...pair)", pairs), overlaps)

	long := strings.Repeat("some words ", 30)
	searches := [][]string{
		{"strasse cafe", "🚀 Die Straße\nzum Cafe\u0301"}, {`"two  words" "id":`, `Two words, and "id": 1`},
		{"οδοσ istanbul", "ΟΔΟΣ İSTANBUL"},
		{"abc 東京 한", "ＡＢＣ 東京都 한글"}, {"it's", "It’s so\u200bft"}, {"needle", long + "NEEDLE " + long}, {"absent", long},
	}
	var passages []api.Passage
	for _, search := range searches {
		query, err := rules.ParseSearch(search[0])
		require.NoError(t, err)
		passages = append(passages, query.Passage(search[1]))
	}
	dana.await(run("terms.js", "([query, text]) => m.passage(text, m.termsOf(query))", searches), passages)
}
