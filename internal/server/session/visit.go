package session

import (
	"context"
	"net/http"

	"github.com/parley/parley/internal/server/account"
)

// A visit is what the store learned of a request's cookie as it loaded the session. scs passes on only the session's
// data, and asking for the account afterwards would take a second query.
type visit struct {
	person *account.Account
	// ended is set if the cookie names no session. A browser drops the cookie when it expires or signs out, so such a
	// session was ended from elsewhere.
	ended bool
}

type visitKey struct{}

// visitOf gives an empty visit outside Load.
func visitOf(ctx context.Context) *visit {
	if v, ok := ctx.Value(visitKey{}).(*visit); ok {
		return v
	}
	return &visit{}
}

// Load is the middleware that reads and writes the session cookie.
func (m *Manager) Load(next http.Handler) http.Handler {
	load := m.sessions.LoadAndSave(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		load.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitKey{}, &visit{})))
	})
}

// Viewer gives the account that was signed in when the request began, or account.ErrSignedOut.
func (m *Manager) Viewer(r *http.Request) (account.Account, error) {
	if person := visitOf(r.Context()).person; person != nil {
		return *person, nil
	}
	return account.Account{}, account.ErrSignedOut
}

// WasEnded reports whether a request comes from a browser that has been signed out from elsewhere.
func WasEnded(r *http.Request) bool { return visitOf(r.Context()).ended }
