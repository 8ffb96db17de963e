package browser_test

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// browserPatience is only ever used up by a failing test, so it can suit a very busy machine.
const browserPatience = 45 * time.Second

// tab is one page. The test fails if its console shows an error, which includes any CSP violation.
type tab struct {
	t   testing.TB
	ctx context.Context
	// requestsMayFail excuses the console's report of a failed request, and nothing else.
	requestsMayFail atomic.Bool
}

func openTab(t testing.TB, parent context.Context, options ...chromedp.ContextOption) *tab { //nolint:revive // t comes first in test helpers.
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	b := &tab{t: t, ctx: ctx}
	require.NoError(t, chromedp.Do(ctx))
	// chromedp asks for a report of every request, style and node, which no test reads.
	// The console still tells of failed requests.
	for _, domain := range []string{"Network", "CSS", "DOM"} {
		require.NoError(t, chromedp.FromContext(ctx).Target.Call(ctx, domain+".disable", nil, nil))
	}

	var watching sync.WaitGroup
	console := chromedp.Console(ctx)
	watching.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			excused := message.Source == "network" && b.requestsMayFail.Load()
			if (message.IsException() || message.Type == "error") && !excused {
				t.Errorf("browser console: %s (%s)", message.Text, message.URL)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		watching.Wait()
	})
	// Every tab acts as the focused one, whichever was opened last.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled,
		emulation.SetFocusEmulationEnabledParams{Enabled: true})
	require.NoError(t, err)
	return b
}

// sibling opens another tab of the same person.
func (b *tab) sibling() *tab {
	b.t.Helper()
	return openTab(b.t, b.ctx)
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, browserPatience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

func (b *tab) visit(url string) {
	b.t.Helper()
	b.do(chromedp.Navigate(url))
}

func (b *tab) reload() {
	b.t.Helper()
	b.do(chromedp.Reload())
	b.await(`location.protocol === "chrome-error:"`, false)
}

// resizeWindow returns once the page has reacted to its new size, which closes any open menu.
func (b *tab) resizeWindow(width, height int64, options ...chromedp.EmulateViewportOption) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height, options...))
	b.await("innerWidth", width)
	b.awaitDrawn()
}

// awaitDrawn waits for a whole frame, in which the page's observers run.
func (b *tab) awaitDrawn() {
	b.t.Helper()
	b.await("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))).then(() => true)", true)
}

// evaluate gives the JSON of an expression's value, once any promise has settled.
func (b *tab) evaluate(expression string) (string, error) {
	ctx, cancel := context.WithTimeout(b.ctx, browserPatience)
	defer cancel()
	script := fmt.Sprintf("(async () => JSON.stringify(await (%s) ?? null))()", expression)
	return chromedp.Run(ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func valueIn[T any](b *tab, expression string) T {
	b.t.Helper()
	encoded, err := b.evaluate(expression)
	require.NoError(b.t, err, expression)
	var value T
	require.NoError(b.t, json.Unmarshal([]byte(encoded), &value))
	return value
}

// await polls until an expression has a value. Errors count as not yet, since the page may be loading.
func (b *tab) await(expression string, want any) {
	b.t.Helper()
	wanted, err := json.Marshal(want)
	require.NoError(b.t, err)
	deadline := time.After(browserPatience)
	// The pauses grow, since each look takes time from the page that it waits for.
	for pause := 25 * time.Millisecond; ; pause = min(pause*3/2, 100*time.Millisecond) {
		got, err := b.evaluate(expression)
		if err == nil && sameJSON(got, wanted) {
			return
		}
		select {
		case <-time.After(pause):
		case <-deadline:
			require.NoError(b.t, err, expression)
			require.JSONEq(b.t, string(wanted), got, expression)
			return
		}
	}
}

// sameJSON compares values, since the two languages escape characters and order fields differently.
func sameJSON(fromBrowser string, fromGo []byte) bool {
	var got, want any
	return json.Unmarshal([]byte(fromBrowser), &got) == nil && json.Unmarshal(fromGo, &want) == nil &&
		reflect.DeepEqual(got, want)
}

func elementAt(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func textsAt(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.textContent.trim())", selector)
}

func (b *tab) awaitShown(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`document.readyState === "complete" && %s?.checkVisibility()`, elementAt(selector)), true)
}

func (b *tab) awaitHidden(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf("!%s?.checkVisibility()", elementAt(selector)), true)
}

// awaitTexts waits until the matching elements have exactly these texts.
func (b *tab) awaitTexts(selector string, texts ...string) {
	b.t.Helper()
	b.await(textsAt(selector), append([]string{}, texts...))
}

func (b *tab) awaitContaining(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%s.innerText.includes(%q) || %[1]s.innerText", elementAt(selector), text), true)
}

func middleOf(selector string) string {
	return fmt.Sprintf("((box) => [box.x + box.width / 2, box.y + box.height / 2])(%s.getBoundingClientRect())",
		elementAt(selector))
}

// click uses the mouse, once the element is what a click at its middle would hit.
func (b *tab) click(selector string) {
	b.t.Helper()
	b.do(chromedp.MouseClickXY(b.reach(selector)))
}

// doubleClick clicks twice at one place, whatever the first click brings there.
func (b *tab) doubleClick(selector string) {
	b.t.Helper()
	x, y := b.reach(selector)
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// reach gives the middle of an element, once a click there would hit it.
func (b *tab) reach(selector string) (x, y float64) {
	b.t.Helper()
	b.awaitShown(selector)
	element, middle := elementAt(selector), middleOf(selector)
	// Focus shows the buttons of a message, as hovering does.
	b.await(fmt.Sprintf("(%[1]s.focus(), %[1]s.contains(document.elementFromPoint(...%[2]s)))", element, middle), true)
	point := valueIn[[2]float64](b, middle)
	return point[0], point[1]
}

// fill replaces a field's text.
func (b *tab) fill(selector, text string) {
	b.t.Helper()
	b.awaitShown(selector)
	b.await(fmt.Sprintf("(%[1]s.focus(), %[1]s.select(), document.activeElement === %[1]s)", elementAt(selector)), true)
	b.insert(text)
}

func (b *tab) insert(text string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	require.NoError(b.t, err)
}

// pressEnter sends one event, as a keyboard does, so that a page which prevents it gets no line break.
func (b *tab) pressEnter(modifiers kb.Modifier) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: "keyDown", Key: "Enter", Code: "Enter", Text: "\r", WindowsVirtualKeyCode: 13, Modifiers: int64(modifiers),
	})
	require.NoError(b.t, err)
}

func (b *tab) say(text string) {
	b.t.Helper()
	b.fill("#composer-text", text)
	b.pressEnter(0)
}

// awaitMessages waits until the page shows exactly these messages, and none that is still being sent.
func (b *tab) awaitMessages(texts ...string) {
	b.t.Helper()
	b.awaitTexts("#messages .message-body", texts...)
	b.awaitTexts("#outbox .message-body")
}

// choose picks a command from the room's menu.
func (b *tab) choose(selector string) {
	b.t.Helper()
	b.click(`[popovertarget="room-menu"]`)
	b.click("#room-menu " + selector)
}

// confirm submits the dialog that is open.
func (b *tab) confirm() {
	b.t.Helper()
	b.click(`dialog[open] [type="submit"]`)
	b.awaitHidden("dialog[open]")
}
