package browser_test

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// browser is shared by all tests. Each person has a profile in it, which shares nothing with the others.
type browser struct {
	// programs are those that will do, the best first.
	programs []string
	once     sync.Once
	ctx      context.Context
	cancel   func()
	err      error
}

var (
	fullChromium = &browser{
		programs: []string{
			"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		},
	}
	// The headless shell is Chromium's engine without its window. It takes a third less time, but cannot install an app.
	chromium = &browser{programs: append([]string{"chromium-headless-shell"}, fullChromium.programs...)}
)

// start gives the running browser, which the first call starts.
func (b *browser) start(t testing.TB) context.Context {
	t.Helper()
	path := b.find(t)
	b.once.Do(func() {
		allocator, cancel := chromedp.NewExecAllocator(context.Background(), chromiumOptions(path)...)
		b.ctx, _ = chromedp.NewContext(allocator) // it ends with the allocator
		b.cancel, b.err = cancel, chromedp.Do(b.ctx)
	})
	require.NoError(t, b.err)
	return b.ctx
}

func (b *browser) stop() {
	if b.cancel != nil {
		b.cancel()
	}
}

func chromiumOptions(path string) []chromedp.ExecAllocatorOption {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path),
		chromedp.WindowSize(1280, 800),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Chromium would draw parts of its own window as pages, and keep a renderer spare, at more cost than most tests.
		chromedp.Flag("disable-features",
			"Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,"+
				"PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
		// A request then passes through one process fewer.
		chromedp.Flag("enable-features", "NetworkServiceInProcess2"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
	if flag.Lookup("test.bench").Value.String() != "" {
		return options
	}
	// Frames are drawn without a graphics card, so tests ask for few. Benchmarks draw all that a user would see.
	return append(options,
		chromedp.Flag("force-prefers-reduced-motion", true),
		chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("in-process-gpu", true),
	)
}

func (b *browser) find(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the browser")
	}
	for _, name := range b.programs {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "browser tests need chromium or google-chrome on PATH"
	require.NotEqual(t, "true", os.Getenv("CI"), missing)
	t.Skip(missing)
	return ""
}
