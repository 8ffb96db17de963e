package oauth

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/parley/parley/internal/server/httpx"
)

const maxURL = 500

// plainText has no space, backslash or # and nothing beyond ASCII, so that a browser reads a URL as the consent page
// shows it.
var plainText = regexp.MustCompile(`^[!"$-\[\]-~]*$`)

// browserSchemes are those, besides https, that a browser handles itself instead of opening an app.
var browserSchemes = strings.Fields("about blob data file filesystem ftp http javascript vbscript view-source ws wss")

func parsePlainURL(raw string) (*url.URL, bool) {
	u, err := url.Parse(raw)
	return u, err == nil && len(raw) <= maxURL && plainText.MatchString(raw+u.Host) && u.Scheme != "" && u.User == nil
}

// parseRedirect takes an https address, an http one on the person's own machine, or an app's own scheme.
func parseRedirect(raw string) (*url.URL, error) {
	u, ok := parsePlainURL(raw)
	if !ok || u.Scheme == "https" && u.Hostname() == "" || slices.Contains(browserSchemes, u.Scheme) && !isLocal(u) {
		return nil, refuse("invalid_redirect_uri", "A redirect URI must be https, http on localhost, or a scheme of the "+
			"app's own, in at most %d characters of ASCII, with no password or fragment.", maxURL)
	}
	return u, nil
}

func isLocal(u *url.URL) bool { return u.Scheme == "http" && httpx.IsLoopback(u.Hostname()) }

// matchesRedirect compares exactly, but for the port of a local address: an app listens on any that is free.
func matchesRedirect(registered, asked string) bool {
	withoutLocalPort := func(raw string) string {
		if u, err := url.Parse(raw); err == nil && isLocal(u) {
			return strings.Replace(raw, u.Host, strings.TrimSuffix(u.Host, ":"+u.Port()), 1)
		}
		return raw
	}
	return withoutLocalPort(registered) == withoutLocalPort(asked)
}

// destinationOf says who gets what is sent to a redirect URI. In an app's own scheme the host proves nothing.
func destinationOf(redirect *url.URL) string {
	switch {
	case redirect.Scheme == "https":
		return redirect.Host
	case isLocal(redirect):
		return redirect.Hostname()
	}
	return redirect.Scheme + "://"
}
