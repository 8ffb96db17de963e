package browser_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// chromium is one browser for all tests. Each person has a profile in it, which shares nothing with the others.
var chromium struct {
	once sync.Once
	ctx  context.Context
	stop func()
	err  error
}

// startChromium gives the shared browser, which the first call starts.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	path := findChromium(t)
	chromium.once.Do(func() {
		allocator, stop := chromedp.NewExecAllocator(context.Background(), chromiumOptions(path)...)
		chromium.ctx, _ = chromedp.NewContext(allocator) // it ends with the allocator
		chromium.stop, chromium.err = stop, chromedp.Do(chromium.ctx)
	})
	require.NoError(t, chromium.err)
	return chromium.ctx
}

func stopChromium() {
	if chromium.stop != nil {
		chromium.stop()
	}
}

func chromiumOptions(path string) []chromedp.ExecAllocatorOption {
	return append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(path),
		chromedp.WindowSize(1280, 800),
		chromedp.DisableGPU,
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		// Chromium would draw parts of its own window as pages, and keep a renderer spare, at more cost than most tests.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	)
}

func findChromium(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("-short leaves out the browser")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const missing = "browser tests need chromium or google-chrome on PATH"
	require.NotEqual(t, "true", os.Getenv("CI"), missing)
	t.Skip(missing)
	return ""
}
