package session

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/account"
)

// GoogleIssuer is the OpenID provider unless the settings name another.
const GoogleIssuer = "https://accounts.google.com"

const attemptLifetime = 15 * time.Minute

// ErrCancelled is the end of a sign-in that the person gave up at the provider.
var ErrCancelled = apierr.New(apierr.Forbidden,
	"The sign-in was cancelled, and nothing was shared. Start it again whenever you like.")

var (
	providerClient = &http.Client{Timeout: 15 * time.Second}

	errGoogleOff = apierr.New(apierr.NotFound,
		"Google sign-in is not set up on this server. Ask its operator for a sign-in link.")
	errSigninExpired = apierr.New(apierr.Invalid,
		"This sign-in has expired, or was started in another browser. Start it again.")
	errLinkOutlived = apierr.New(apierr.Forbidden, "Nothing was linked, because the account that asked for it is no "+
		"longer signed in here. Sign in to it, and link again.")
	errSigninFailed = apierr.New(apierr.Unauthenticated, "Google did not confirm the sign-in. Start it again.")
)

// provider is discovered on first use, so that the server starts while it is away.
type provider struct {
	// client is kept because it remembers how the provider takes the secret, which can cost a refused request to learn.
	client   *oauth2.Config
	verifier *oidc.IDTokenVerifier
}

// GoogleEnabled reports whether people can sign in with Google.
func (m *Manager) GoogleEnabled() bool { return m.config.GoogleClientID != "" }

func (m *Manager) provider(ctx context.Context) (*provider, error) {
	if !m.GoogleEnabled() {
		return nil, errGoogleOff
	}
	if known := m.google.Load(); known != nil {
		return known, nil
	}
	discovered, err := oidc.NewProvider(oidc.ClientContext(ctx, providerClient), m.config.Issuer)
	if err != nil {
		m.log.Error("could not reach the sign-in provider; check OIDC_ISSUER", "error", err)
		return nil, apierr.Retry(apierr.Unavailable, 10*time.Second,
			"Google cannot be reached just now. Try again in a moment.")
	}
	found := &provider{
		client: &oauth2.Config{
			ClientID: m.config.GoogleClientID, ClientSecret: m.config.GoogleClientSecret, Endpoint: discovered.Endpoint(),
			RedirectURL: m.config.BaseURL + "/auth/google/callback", Scopes: []string{oidc.ScopeOpenID, "email", "profile"},
		},
		verifier: discovered.Verifier(&oidc.Config{ClientID: m.config.GoogleClientID}),
	}
	m.google.Store(found)
	return found, nil
}

// attemptCookie holds one attempt's secrets. With a cookie for each state, several tabs can sign
// in at once, and visitors who never finish cost the database nothing.
func (m *Manager) attemptCookie(state, value string, maxAge int) *http.Cookie {
	return &http.Cookie{
		Name: m.cookieName("signin_" + state), Value: value, MaxAge: maxAge,
		Path: "/", HttpOnly: true, Secure: m.secure, SameSite: http.SameSiteLaxMode,
	}
}

// BeginGoogle sends the browser to the provider. Afterwards it comes back to the path next.
// For somebody who is signed in and has no identity, the attempt links one to their account.
func (m *Manager) BeginGoogle(w http.ResponseWriter, r *http.Request, next string) error {
	google, err := m.provider(r.Context())
	if err != nil {
		return err
	}
	state, nonce, verifier := token.New(), token.New(), oauth2.GenerateVerifier()
	attempt := url.Values{"nonce": {nonce}, "verifier": {verifier}, "next": {LocalPath(next)}}
	if viewer, err := m.Viewer(r); err == nil && !viewer.Linked {
		attempt.Set("link", viewer.ID.String())
	}
	http.SetCookie(w, m.attemptCookie(state, attempt.Encode(), int(attemptLifetime.Seconds())))
	http.Redirect(w, r, google.client.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier),
		oauth2.SetAuthURLParam("prompt", "select_account")), http.StatusFound)
	return nil
}

// FinishGoogle signs in the person whom the provider sent back. It gives the path that they wanted, even if it fails.
func (m *Manager) FinishGoogle(w http.ResponseWriter, r *http.Request) (next string, err error) {
	attempt := m.takeAttempt(w, r)
	return LocalPath(attempt.Get("next")), m.finish(r, attempt)
}

// takeAttempt gives what BeginGoogle stored for the request's state, or nil, and spends it.
func (m *Manager) takeAttempt(w http.ResponseWriter, r *http.Request) url.Values {
	spent := m.attemptCookie(r.URL.Query().Get("state"), "", -1)
	cookie, err := r.Cookie(spent.Name)
	if err != nil {
		return nil
	}
	http.SetCookie(w, spent)
	attempt, err := url.ParseQuery(cookie.Value)
	if err != nil {
		return nil
	}
	return attempt
}

func (m *Manager) finish(r *http.Request, attempt url.Values) error {
	query := r.URL.Query()
	switch {
	case query.Get("error") == "access_denied":
		return ErrCancelled
	case attempt == nil:
		return errSigninExpired
	case query.Has("error"):
		m.log.Warn("the sign-in provider sent back an error", "reason", fmt.Sprintf("%.64s", query.Get("error")))
		return errSigninFailed
	}
	identity, err := m.identify(r.Context(), query.Get("code"), attempt)
	if err != nil {
		return err
	}
	var person account.Account
	if attempt.Has("link") {
		person, err = m.link(r, attempt.Get("link"), identity)
	} else {
		person, err = m.accounts.SignInWith(r.Context(), identity)
	}
	if err != nil {
		return err
	}
	return m.SignIn(r, person)
}

// link gives an identity to the account that asked for one, if the browser is still signed in to it.
func (m *Manager) link(r *http.Request, accountID string, identity account.Identity) (account.Account, error) {
	viewer, err := m.Viewer(r)
	if err != nil || viewer.ID.String() != accountID {
		return account.Account{}, errLinkOutlived
	}
	return m.accounts.Link(r.Context(), viewer, identity)
}

func (m *Manager) identify(ctx context.Context, code string, attempt url.Values) (account.Identity, error) {
	google, err := m.provider(ctx)
	if err != nil {
		return account.Identity{}, err
	}
	ctx = oidc.ClientContext(ctx, providerClient)
	tokens, err := google.client.Exchange(ctx, code, oauth2.VerifierOption(attempt.Get("verifier")))
	if err != nil {
		m.log.Warn("the sign-in provider refused a code; if this persists, check GOOGLE_CLIENT_SECRET", "reason",
			exchangeFailure(err))
		return account.Identity{}, errSigninFailed
	}
	rawIDToken, _ := tokens.Extra("id_token").(string)
	idToken, err := google.verifier.Verify(ctx, rawIDToken)
	if err != nil {
		m.log.Warn("the sign-in provider's ID token did not verify", "error", err)
		return account.Identity{}, errSigninFailed
	}
	var claims struct {
		Name         string `json:"name"`
		Email        string `json:"email"`
		HostedDomain string `json:"hd"`
		// Some providers send a string, which go-oidc allows for only in UserInfo.
		EmailVerified any `json:"email_verified"`
	}
	// Verify leaves the nonce to its caller.
	if idToken.Nonce == "" || idToken.Nonce != attempt.Get("nonce") || idToken.Subject == "" ||
		idToken.Claims(&claims) != nil {
		return account.Identity{}, errSigninFailed
	}
	return account.Identity{
		Issuer: m.config.Issuer, Subject: idToken.Subject, Name: claims.Name, Email: claims.Email,
		EmailVerified: claims.EmailVerified == true || claims.EmailVerified == "true",
		InDomain:      inDomain(m.config.Issuer, claims.Email, claims.HostedDomain), Domain: claims.HostedDomain,
	}, nil
}

// inDomain distrusts a private Google account with a company's address: it may have been
// verified long ago by somebody who has since left. Only managed accounts have a hosted domain.
func inDomain(issuer, email, hostedDomain string) bool {
	return issuer != GoogleIssuer || hostedDomain != "" || strings.HasSuffix(strings.ToLower(email), "@gmail.com")
}

// LocalPath gives next if it is a path on this server, and else the dashboard's.
func LocalPath(next string) string {
	// Browsers read a backslash as a slash, and skip tabs and line breaks.
	if !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) ||
		strings.ContainsFunc(next, unicode.IsControl) || len(next) > 2000 {
		return "/dashboard"
	}
	return next
}

// exchangeFailure leaves out the provider's description, which can quote the code or the client's secret.
func exchangeFailure(err error) string {
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return refusal.Response.Status + " " + refusal.ErrorCode
	}
	return err.Error()
}
