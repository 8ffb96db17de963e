package pages

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyPagesThatAPersonGoesToAreCompressed(t *testing.T) {
	t.Parallel()
	ask := func(baseURL, cookie, site, destination string) *httptest.ResponseRecorder {
		compress, err := newCompressor(baseURL)
		require.NoError(t, err)
		r, w := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		r.Header = http.Header{
			"Accept-Encoding": {"gzip, zstd"}, "Cookie": {cookie}, "Sec-Fetch-Site": {site}, "Sec-Fetch-Dest": {destination},
		}
		compress(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write([]byte(strings.Repeat("<p>A page.</p>", 500)))
		}))(w, r)
		return w
	}
	for _, c := range []struct{ baseURL, cookie, site, destination, encoding string }{
		{"https://a.example", "a=b", "same-origin", "document", "gzip"},
		{"https://a.example", "a=b", "none", "document", "gzip"},
		{"https://a.example", "", "cross-site", "document", "gzip"},
		{"http://a.example", "a=b", "", "", "gzip"},
		{"https://a.example", "a=b", "", "", ""},
		{"https://a.example", "a=b", "cross-site", "document", ""},
		{"https://a.example", "a=b", "same-site", "document", ""},
		{"https://a.example", "a=b", "same-origin", "iframe", ""},
		{"https://a.example", "a=b", "same-origin", "empty", ""},
	} {
		require.Equal(t, c.encoding, ask(c.baseURL, c.cookie, c.site, c.destination).Header().Get("Content-Encoding"), c)
	}

	sizes := map[int]bool{}
	for range 10 {
		sizes[ask("https://a.example", "a=b", "none", "document").Body.Len()] = true
	}
	require.Greater(t, len(sizes), 1, "the size is blurred")
}
