package pages

import (
	"encoding/base64"
	"net/http"
	"strings"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/session"
)

// returnCookie brings somebody back who signs in by a one-time link, which cannot know where they were going.
const returnCookie = "parley_return"

// awaited wraps a private page for whose answer a program is waiting, so that every way of signing in leads back to it.
func (p *Pages) awaited(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if !p.signedIn(r) {
			path := r.URL.RequestURI()
			if session.LocalPath(path) != path {
				p.fail(w, r, apierr.New(apierr.Invalid,
					"This address is too long to come back to. Sign in at %s/signin, and then open it again.", p.cfg.BaseURL))
				return
			}
			http.SetCookie(w, &http.Cookie{
				Name: returnCookie, Value: base64.RawURLEncoding.EncodeToString([]byte(path)), Path: "/signin", MaxAge: 600,
				HttpOnly: true, Secure: strings.HasPrefix(p.cfg.BaseURL, "https:"), SameSite: http.SameSiteLaxMode,
			})
		}
		page(w, r)
	}
}

// takeAwaited gives the path of the page that the browser left to sign in, if there is one.
func takeAwaited(w http.ResponseWriter, r *http.Request) string {
	cookie, err := r.Cookie(returnCookie)
	if err != nil {
		return ""
	}
	http.SetCookie(w, &http.Cookie{Name: returnCookie, Path: "/signin", MaxAge: -1})
	path, _ := base64.RawURLEncoding.DecodeString(cookie.Value)
	return string(path)
}
