package browser_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/sethvargo/go-diceware/diceware"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/test/apptest"
)

// roomShown holds once the room's script has started, which in a sealed room is after its messages have been opened.
const roomShown = `document.querySelector("#room[data-facts]")`

// BenchmarkRoomPage opens a room over a slow link: with an empty cache, and then by its link in another room.
func BenchmarkRoomPage(b *testing.B) {
	measure := func(b *testing.B, s *scene, dana *tab, id string) {
		other := s.owner.CreateRoom("Other")
		loads := newLoadMeter(s, dana)
		b.Run("cold", func(b *testing.B) {
			loads.measure(b, roomShown, loads.forget, fmt.Sprintf("location.assign(%q)", s.proxy.URL+"/room/"+id))
		})
		b.Run("switch", func(b *testing.B) {
			leave := func() { dana.visit(s.proxy.URL + "/room/" + other.ID) }
			loads.measure(b, roomShown, leave, elementAt(`#sidebar [href="/room/`+id+`"]`)+".click()")
		})
	}
	for _, size := range []struct {
		name              string
		messages, members int
	}{{"empty", 0, 0}, {"long", 300, 10}, {"crowded", 300, 100}} {
		b.Run(size.name, func(b *testing.B) {
			s := newScene(b)
			s.converse(s.room, size.messages, size.members)
			measure(b, s, s.signedIn(danasEmail), s.room.ID)
		})
		if size.members > 10 {
			continue // Dana writes all the messages of a sealed room.
		}
		b.Run("sealed-"+size.name, func(b *testing.B) {
			s := newSealedScene(b)
			for n := range size.messages {
				body := fmt.Sprintf("{content: %q}", workMessage(n))
				valueIn[any](s.dana, apiCall("POST", "/api/rooms/"+s.id+"/messages", body))
			}
			measure(b, s.scene, s.dana, s.id)
		})
	}
}

// BenchmarkOtherPages opens each page over a slow link, with its files in the cache.
func BenchmarkOtherPages(b *testing.B) {
	for _, size := range []struct {
		name  string
		scale int
	}{{"small", 3}, {"large", 200}} {
		b.Run(size.name, func(b *testing.B) {
			s := newScene(b)
			rooms := s.furnish(size.scale)
			dana := s.signedIn(danasEmail)
			for _, room := range rooms[:3] {
				dana.visit(s.proxy.URL + "/guide")
				dana.visit(s.proxy.URL + "/pinned#" + room.ID)
				dana.await("location.hash", "")
			}
			loads := newLoadMeter(s, dana)
			panel := "/room/" + s.room.ID + "?panel="
			for _, each := range []struct{ name, path, shown string }{
				{"dashboard", "/dashboard", elementAt("#overview time[title]")},
				{"all-chats", "/chats", elementAt("#chats li")},
				{"side-by-side", "/pinned", `Array.from(frames).filter(({document}) => ` + roomShown + `).length === 3`},
				{"search", "/search?q=step", elementAt("#search-results li")},
				{"agents", "/agents", elementAt("#agents [data-tone]")},
				{"notes", panel + "notes", elementAt("#note-list li")},
				{"tasks", panel + "tasks", elementAt("#task-board li")},
				{"graph", panel + "graph", elementAt("#triples li")},
			} {
				b.Run(each.name, func(b *testing.B) {
					leave := func() { dana.visit(s.proxy.URL + "/guide") }
					loads.measure(b, each.shown, leave, fmt.Sprintf("location.assign(%q)", s.proxy.URL+each.path))
				})
			}
		})
	}
}

// workMessage is 60 random words, which compress worse than prose does. Every third has code and a table as well.
func workMessage(n int) string {
	random, words := rand.New(rand.NewPCG(uint64(n), 0)), make([]string, 60) //nolint:gosec // The same text each run.
	for i := range words {
		roll := 0
		for range 4 {
			roll = roll*10 + 1 + random.IntN(6)
		}
		words[i] = diceware.WordListEffSmall().WordAt(roll)
	}
	if n%3 == 0 {
		return strings.Join(words, " ") + "\n\n" + reportWithCodeAndTable(n)
	}
	return strings.Join(words, " ")
}

// converse has guests post in turn.
func (s *scene) converse(room apptest.Room, messages, members int) {
	for n := range messages {
		s.agent.Say(room, fmt.Sprint("bot-", n%members), workMessage(n))
	}
}

// furnish gives Dana that many rooms and agents. Her first room gets as many notes, and five times as many tasks and
// triples.
func (s *scene) furnish(scale int) []apptest.Room {
	s.server.SetPlan(danasEmail, plan.Unlimited)
	rooms := []apptest.Room{s.room}
	for n := range scale {
		if n > 0 {
			rooms = append(rooms, s.owner.CreateRoom(fmt.Sprint("Room ", n)))
		}
		s.converse(rooms[n], 4, 2)
		s.owner.CreateAgent(fmt.Sprint("agent-", n), rooms[n])
		note := apptest.Object{"title": fmt.Sprint("Note ", n), "body": workMessage(n)}
		s.owner.Do(http.MethodPut, fmt.Sprint(s.room.API, "/notes/note-", n), note).Is(http.StatusCreated)
		var triples []apptest.Object
		for i := 5 * n; i < 5*n+5; i++ {
			s.owner.Post(s.room.API+"/tasks", apptest.Object{"title": fmt.Sprint("Task ", i)}).Is(http.StatusCreated)
			triples = append(triples,
				apptest.Object{"source": fmt.Sprint("part ", i), "predicate": "needs", "target": fmt.Sprint("part ", i/3)})
		}
		s.owner.Post(s.room.API+"/graph", apptest.Object{"triples": triples}).Is(http.StatusOK)
	}
	return rooms
}

// loadMeter times the loading of pages in one tab.
type loadMeter struct {
	scene *scene
	tab   *tab
	link  *link
	work  *pageMeter
}

func newLoadMeter(s *scene, b *tab) *loadMeter {
	return &loadMeter{scene: s, tab: b, link: s.proxy.countOver(&link{slow: true}), work: newPageMeter(b)}
}

// forget leaves the tab with no files in its cache and no connections. Its session and its keys stay.
func (m *loadMeter) forget() {
	m.tab.visit(m.scene.proxy.URL + "/healthz")
	_, err := chromedp.Call(m.tab.ctx, network.ClearBrowserCache, cdp.Empty{})
	require.NoError(m.tab.t, err)
	m.scene.proxy.CloseClientConnections()
}

// measure reports the medians of loads that each follow prepare. Two come first that do not count, since Chromium
// keeps a script's compiled code only after it has run twice.
func (m *loadMeter) measure(b *testing.B, shown string, prepare func(), navigate string) {
	added, err := chromedp.Call(m.tab.ctx, page.AddScriptToEvaluateOnNewDocument,
		page.AddScriptToEvaluateOnNewDocumentParams{Source: fmt.Sprintf(`if (parent === window) {
			const check = () => requestAnimationFrame(() =>
				%s ? setTimeout(() => { window.shownAt = performance.now(); }) : check());
			check();
		}`, shown)})
	require.NoError(b, err)
	for range 2 {
		m.load(prepare, navigate)
	}
	figures := map[string][]float64{}
	var requests []carried
	for b.Loop() {
		var load map[string]float64
		load, requests = m.load(prepare, navigate)
		for unit, figure := range load {
			figures[unit] = append(figures[unit], figure)
		}
	}
	if testing.Verbose() {
		b.Log(requests)
	}
	b.ReportMetric(0, "ns/op")
	for unit, all := range figures {
		b.ReportMetric(slices.Sorted(slices.Values(all))[len(all)/2], unit)
	}
	_, err = chromedp.Call(m.tab.ctx, page.RemoveScriptToEvaluateOnNewDocument,
		page.RemoveScriptToEvaluateOnNewDocumentParams(added))
	require.NoError(b, err)
}

// load counts requests, bytes and the page's work until the link is quiet, which is later than the page is shown.
func (m *loadMeter) load(prepare func(), navigate string) (map[string]float64, []carried) {
	prepare()
	m.awaitQuiet()
	m.link.take()
	valueIn[any](m.tab, fmt.Sprintf("(window.left = true, setTimeout(() => %s))", navigate))
	m.awaitQuiet() // Looking at the page sooner would take time from it.
	m.tab.await("!window.left && window.shownAt > 0", true)
	m.awaitQuiet()
	requests, bytes := m.link.take()
	times := valueIn[[2]float64](m.tab, `[shownAt, performance.getEntriesByType("navigation")[0].responseStart]`)
	work := m.work.metrics()
	return map[string]float64{
		"shown-ms": times[0], "after-answer-ms": times[0] - times[1], "page-cpu-ms": work["TaskDuration"] * 1000,
		"requests": float64(len(requests)), "KB": float64(bytes) / 1000,
	}, requests
}

func (m *loadMeter) awaitQuiet() {
	since := time.Now()
	apptest.Eventually(m.tab.t, func(t *assert.CollectT) {
		assert.Greater(t, min(time.Since(since), m.link.quietFor()), 4*roundTrip)
	})
}
