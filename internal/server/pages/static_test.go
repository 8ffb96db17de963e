package pages_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/test/apptest"
)

func TestStaticFilesAreCachedByVersion(t *testing.T) {
	t.Parallel()
	browser := apptest.Start(t).Guest()
	stylesheet := regexp.MustCompile(`/static/\w+/app\.css`).FindString(browser.Get("/").Body)

	plain := browser.Get(stylesheet, "Accept-Encoding: gzip;q=0").Is(http.StatusOK)
	require.Contains(t, plain.Header.Get("Cache-Control"), "immutable")
	require.Contains(t, plain.Body, "--accent:")

	packed := browser.Get(stylesheet, "Accept-Encoding: br, gzip").Is(http.StatusOK)
	require.Equal(t, "gzip", packed.Header.Get("Content-Encoding"))
	require.Equal(t, "Accept-Encoding", packed.Header.Get("Vary"))
	unpacker, err := gzip.NewReader(strings.NewReader(packed.Body))
	require.NoError(t, err)
	unpacked, err := io.ReadAll(unpacker)
	require.NoError(t, err)
	require.Equal(t, plain.Body, string(unpacked))

	otherRelease := browser.Get("/static/000000000000/app.css").Is(http.StatusOK)
	require.Equal(t, "no-store", otherRelease.Header.Get("Cache-Control"))

	browser.Get(strings.Replace(stylesheet, "app.css", "js/", 1)).Is(http.StatusNotFound)
	require.Equal(t, "image/x-icon", browser.Get("/favicon.ico").Is(http.StatusOK).Header.Get("Content-Type"))
}

func TestARoomsScriptsComeInAFewFiles(t *testing.T) {
	t.Parallel()
	dana := apptest.Start(t).Person("dana@example.com")
	page := dana.Get("/room/" + dana.CreateRoom("Launch").ID).Is(http.StatusOK).Body
	urls := regexp.MustCompile(`/static/[\w/-]+\.js`).FindAllString(page, -1)
	require.NotEmpty(t, urls)
	require.LessOrEqual(t, len(urls), 15)

	imports := regexp.MustCompile(`(?:from|import)"\./([\w-]+\.js)"`)
	for _, url := range urls {
		script := dana.Get(url).Is(http.StatusOK)
		require.Contains(t, script.Header.Get("Cache-Control"), "immutable")
		for _, match := range imports.FindAllStringSubmatch(script.Body, -1) {
			require.Contains(t, urls, path.Join(path.Dir(url), match[1]), "the page names all that it needs at once")
		}
	}
	dana.Get(path.Dir(urls[0]) + "/missing.js").Is(http.StatusNotFound)
	dana.Get(strings.Replace(urls[0], "/room/", "/missing/", 1)).Is(http.StatusNotFound)
}

func TestPagesLeaveOutWhatTheBrowserHas(t *testing.T) {
	t.Parallel()
	dana := apptest.Start(t).Person("dana@example.com")
	room := dana.CreateRoom("Launch")
	tag := strings.TrimPrefix(dana.Get("/agents").Is(http.StatusOK).Header.Get("Server-Timing"), "tag;desc=")
	dana.Get("/agents", "If-None-Match: "+tag).Is(http.StatusNotModified)
	other := dana.CreateRoom("Other")
	dana.Get("/agents", "If-None-Match: "+tag).Is(http.StatusOK)

	require.Contains(t, dana.Get("/room/"+room.ID).Is(http.StatusOK).Body, other.ID)
	require.NotContains(t, dana.Get("/room/"+room.ID+"?pane=1").Is(http.StatusOK).Body, other.ID, "a pane has no sidebar")
}
