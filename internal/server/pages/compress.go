package pages

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
)

// mostPadding is the most bytes that are added at random to a compressed page, to blur its size.
const mostPadding = 256

// gzipLevel is the lowest at which the library searches as zlib does, which takes a few percent more off a page.
const gzipLevel = 7

// newCompressor gives the middleware that compresses pages where that is safe.
func newCompressor(baseURL string) (func(http.Handler) http.HandlerFunc, error) {
	compress, err := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.CompressionLevel(gzipLevel),
		gzhttp.RandomJitter(mostPadding, -1, false))
	https := strings.HasPrefix(baseURL, "https:")
	return func(plain http.Handler) http.HandlerFunc {
		compressed := compress(plain)
		return func(w http.ResponseWriter, r *http.Request) {
			if safeToCompress(r, https) {
				compressed.ServeHTTP(w, r)
			} else {
				plain.ServeHTTP(w, r)
			}
		}
	}, err
}

// safeToCompress guards against BREACH. A page has rooms' IDs beside text that others wrote, so its compressed size
// tells an eavesdropper whether that text repeats part of an ID. Learning an ID that way takes thousands of loads.
// So a page is compressed only when the person goes to it: never when another site, a frame or a script asks for it.
func safeToCompress(r *http.Request, https bool) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	switch {
	case r.Header.Get("Cookie") == "":
		return true // The page has nothing of anybody's.
	case site == "":
		return !https // Browsers leave the header out over plain HTTP, which hides nothing anyway.
	default:
		return (site == "same-origin" || site == "none") && r.Header.Get("Sec-Fetch-Dest") == "document"
	}
}
