// Package session turns a browser's cookie into an account, and signs people in and out.
package session

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/alexedwards/scs/v2"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/live"
)

const (
	lifetime     = 30 * 24 * time.Hour
	accountKey   = "account"
	idKey        = "id"
	userAgentKey = "userAgent"
)

// accountHeader names the account that a page was made for. Tabs share one cookie, so without it a tab
// left open would act for whoever signed in next.
const accountHeader = "Parley-Account"

var errOtherAccount = apierr.New(apierr.Unauthenticated,
	"This browser is now signed in to another account. Reload the page.")

// Config is what sessions need to know of the settings.
type Config struct {
	BaseURL string
	// GoogleClientID is empty where Google sign-in is off.
	GoogleClientID, GoogleClientSecret, Issuer string
}

// Manager keeps sessions in PostgreSQL.
type Manager struct {
	config   Config
	secure   bool
	sessions *scs.SessionManager
	accounts *account.Service
	bus      *live.Bus
	log      *slog.Logger
	google   atomic.Pointer[provider]
}

// NewManager returns a manager. Its methods work only on requests that have passed through Load.
func NewManager(config Config, accounts *account.Service, bus *live.Bus, log *slog.Logger) *Manager {
	m := &Manager{
		config: config, secure: strings.HasPrefix(config.BaseURL, "https:"), accounts: accounts, bus: bus, log: log,
	}
	// Not scs.New, whose in-memory store starts a goroutine that never ends.
	m.sessions = &scs.SessionManager{
		Lifetime:         lifetime,
		Store:            store{accounts},
		Codec:            newCodec(),
		HashTokenInStore: true,
		ErrorFunc:        func(w http.ResponseWriter, r *http.Request, err error) { httpx.WriteError(log, w, r, err) },
		Cookie: scs.SessionCookie{
			Name: m.cookieName("session"), Path: "/", HttpOnly: true, Secure: m.secure, SameSite: http.SameSiteLaxMode,
			Persist: true,
		},
	}
	return m
}

// cookieName adds the prefix that stops a sibling subdomain from setting the cookie, where browsers allow it.
func (m *Manager) cookieName(name string) string {
	if m.secure {
		return "__Host-parley_" + name
	}
	return "parley_" + name
}

// SignIn starts a new session, and ends the one that the browser had.
func (m *Manager) SignIn(r *http.Request, person account.Account) error {
	if err := m.sessions.RenewToken(r.Context()); err != nil {
		return err
	}
	m.sessions.Put(r.Context(), accountKey, person.ID.String())
	m.sessions.Put(r.Context(), idKey, uuid.NewString())
	m.sessions.Put(r.Context(), userAgentKey, fmt.Sprintf("%.300s", strings.ToValidUTF8(r.UserAgent(), "")))
	return nil
}

// RedeemLink signs in with a one-time link.
func (m *Manager) RedeemLink(r *http.Request, secret string) error {
	person, err := m.accounts.RedeemSigninLink(r.Context(), secret)
	if err != nil {
		return err
	}
	return m.SignIn(r, person)
}

// SignOut ends the request's session, if it has one.
func (m *Manager) SignOut(r *http.Request) error { return m.sessions.Destroy(r.Context()) }

// Caller gives the account whose personal token a request bears, or else its Viewer.
func (m *Manager) Caller(r *http.Request) (account.Account, error) {
	if secret, borne := httpx.Bearer(r); borne {
		return m.accounts.Authenticate(r.Context(), secret)
	}
	person, err := m.Viewer(r)
	if meant := r.Header.Get(accountHeader); err == nil && meant != "" && meant != person.ID.String() {
		return account.Account{}, errOtherAccount
	}
	return person, err
}

// WhileSignedIn gives a context for a stream or wait. It ends when the Caller's credential does, on whichever replica.
func (m *Manager) WhileSignedIn(r *http.Request, person account.Account) (context.Context, func()) {
	deadline, check, ended := m.credential(r, person)
	expiring, stopExpiring := r.Context(), func() {}
	if !deadline.IsZero() {
		expiring, stopExpiring = context.WithDeadlineCause(expiring, deadline, ended)
	}
	ctx, stop := m.bus.While(expiring, live.CredentialsTopic(person.ID), check)
	return ctx, func() {
		stop()
		stopExpiring()
	}
}

// credential says when the Caller's credential expires, how to check it until then, and what to say afterwards.
func (m *Manager) credential(
	r *http.Request, person account.Account,
) (deadline time.Time, check func(context.Context) error, ended error) {
	if secret, borne := httpx.Bearer(r); borne {
		return person.Via.ExpiresAt, func(ctx context.Context) error {
			_, err := m.accounts.Authenticate(ctx, secret)
			return err
		}, account.ErrBadToken
	}
	secret := m.sessions.Token(r.Context())
	return m.sessions.Deadline(r.Context()), func(ctx context.Context) error {
		loaded, err := m.sessions.Load(ctx, secret)
		if err == nil && !m.sessions.Exists(loaded, accountKey) {
			return account.ErrSignedOut
		}
		return err
	}, account.ErrSignedOut
}
