package app_test

import (
	"cmp"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/session"
	"github.com/parley/parley/internal/test/apptest"
)

// googler is somebody with an account at the mock provider.
type googler struct {
	sub, email, name, domain string
	unverified               bool
	// nonce, if set, replaces the one that the server asked for.
	nonce string
	// verifiedAs, if set, is email_verified as it is sent.
	verifiedAs any
}

func (g googler) ID() string                        { return g.sub }
func (g googler) Userinfo([]string) ([]byte, error) { return []byte("{}"), nil }

func (g googler) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	if g.nonce != "" {
		base.Nonce = g.nonce
	}
	return struct {
		*mockoidc.IDTokenClaims
		Email    string `json:"email"`
		Verified any    `json:"email_verified"`
		Name     string `json:"name"`
		Domain   string `json:"hd,omitempty"`
	}{base, g.email, cmp.Or[any](g.verifiedAs, !g.unverified), g.name, g.domain}, nil
}

type googleWorld struct {
	*apptest.Server
	t        *testing.T
	provider *mockoidc.MockOIDC
	// exchanges counts the requests for tokens.
	exchanges *atomic.Int64
}

func setupGoogle(t *testing.T, settings ...string) googleWorld {
	t.Parallel()
	provider, err := mockoidc.NewServer(nil)
	require.NoError(t, err)
	exchanges := new(atomic.Int64)
	require.NoError(t, provider.AddMiddleware(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == mockoidc.TokenEndpoint {
				exchanges.Add(1)
			}
			next.ServeHTTP(w, r)
		})
	}))
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, provider.Start(listener, nil))
	t.Cleanup(func() { require.NoError(t, provider.Server.Close()) })
	settings = append(settings, "OIDC_ISSUER="+provider.Issuer(), "GOOGLE_CLIENT_ID="+provider.ClientID,
		"GOOGLE_CLIENT_SECRET="+provider.ClientSecret)
	return googleWorld{apptest.Start(t, settings...), t, provider, exchanges}
}

// consent goes to the provider as a browser would, and gives the callback that it is sent back to.
func (w googleWorld) consent(browser *apptest.Client, person googler, next string) *url.URL {
	w.provider.QueueUser(person)
	authorize := browser.Get("/auth/google?next=" + url.QueryEscape(next)).Is(http.StatusFound).Header.Get("Location")
	require.Contains(w.t, authorize, "code_challenge_method=S256")
	response, err := browser.HTTP.Get(authorize)
	require.NoError(w.t, err)
	require.NoError(w.t, response.Body.Close())
	callback, err := response.Location()
	require.NoError(w.t, err)
	return callback
}

func (w googleWorld) signIn(browser *apptest.Client, person googler) apptest.Reply {
	return browser.Get(w.consent(browser, person, "").RequestURI())
}

type me struct {
	User struct{ ID, Name, Email string }
	Plan string
}

func whoIs(browser *apptest.Client) me {
	return apptest.Decode[me](browser.Get("/auth/me").Is(http.StatusOK))
}

// as signs in from a new browser.
func (w googleWorld) as(person googler) me {
	browser := w.Guest()
	w.signIn(browser, person).Is(http.StatusSeeOther)
	return whoIs(browser)
}

var ada = googler{sub: "1", email: "Ada@Example.com", name: "Ada Lovelace"}

func TestGoogleSignInReturnsToTheWantedPage(t *testing.T) {
	w := setupGoogle(t)
	browser := w.Guest()
	first, second := w.consent(browser, ada, "/room/x?a=1"), w.consent(browser, ada, "/guide")
	require.Equal(t, "/room/x?a=1", browser.Get(first.RequestURI()).Header.Get("Location"))
	require.Equal(t, "/guide", browser.Get(second.RequestURI()).Header.Get("Location"), "two tabs can sign in at once")

	person := whoIs(browser.On(w.Replica()))
	require.Equal(t, []string{"Ada Lovelace", "ada@example.com", "free"},
		[]string{person.User.Name, person.User.Email, person.Plan})

	for _, elsewhere := range []string{"https://evil.example", "//evil.example", `/\evil.example`, "/\t/evil.example"} {
		require.Equal(t, "/dashboard", browser.Get(w.consent(browser, ada, elsewhere).RequestURI()).Header.Get("Location"))
	}
}

func TestAccountsAreKeyedBySubject(t *testing.T) {
	w := setupGoogle(t)
	original := w.as(ada)
	heir := w.as(googler{sub: "2", email: ada.email, name: "everyone"})
	require.NotEqual(t, original.User.ID, heir.User.ID, "an address can pass to somebody else")
	require.Equal(t, "ada", heir.User.Name, "a name that no room would take")
	_, err := w.App.Accounts.Find(t.Context(), ada.email)
	require.ErrorContains(t, err, heir.User.ID)

	moved := w.as(googler{sub: "1", email: "countess@example.com"})
	require.Equal(t, []string{original.User.ID, "countess@example.com"}, []string{moved.User.ID, moved.User.Email})
}

func TestGoogleSignInRefusals(t *testing.T) {
	w := setupGoogle(t)
	browser := w.Guest()
	require.Contains(t, w.signIn(browser, googler{sub: "3", email: "x@example.com", unverified: true}).
		Is(http.StatusForbidden).Body, "verified")
	w.signIn(browser, googler{sub: "4", email: "y@example.com", nonce: "replayed"}).Is(http.StatusUnauthorized)
	require.Contains(t, browser.Get("/auth/google/callback?error=access_denied&state=x").Body, "cancelled")

	attackers := w.consent(w.Guest(), ada, "")
	browser.Get(attackers.RequestURI()).Is(http.StatusBadRequest)
	own := w.consent(browser, ada, "")
	injected := url.Values{"state": own.Query()["state"], "code": attackers.Query()["code"]}
	browser.Get(own.Path + "?" + injected.Encode()).Is(http.StatusUnauthorized)
	browser.Get(own.RequestURI()).Is(http.StatusBadRequest) // the state is spent

	browser.Get("/auth/me").Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	require.NotContains(t, w.Log.String(), w.provider.ClientSecret)
}

func TestAProvidersErrorIsLoggedAndNotCalledACancellation(t *testing.T) {
	w := setupGoogle(t)
	browser := w.Guest()
	browser.Get("/auth/google/callback?error=made_up&state=x").Is(http.StatusBadRequest)
	callback := w.consent(browser, ada, "")
	failed := url.Values{"state": callback.Query()["state"], "error": {"invalid_scope"}}
	require.Contains(t, browser.Get(callback.Path+"?"+failed.Encode()).Is(http.StatusUnauthorized).Body, "did not confirm")
	require.Contains(t, w.Log.String(), "reason=invalid_scope")
	require.NotContains(t, w.Log.String(), "made_up", "no sign-in had been started")
}

func TestEmailVerifiedMayBeAString(t *testing.T) {
	w := setupGoogle(t)
	require.Equal(t, "x@example.com", w.as(googler{sub: "1", email: "x@example.com", verifiedAs: "true"}).User.Email)
	w.signIn(w.Guest(), googler{sub: "2", email: "y@example.com", verifiedAs: "false"}).Is(http.StatusForbidden)
}

// The mock refuses the secret in a header, which oauth2 tries first.
func TestOnlyTheFirstSignInLearnsHowToSendTheSecret(t *testing.T) {
	w := setupGoogle(t)
	w.as(ada)
	learning := w.exchanges.Load()
	w.as(ada)
	require.Equal(t, learning+1, w.exchanges.Load())
}

func TestAllowedEmails(t *testing.T) {
	w := setupGoogle(t, "ALLOWED_EMAILS=Ada@example.com, @Corp.example")
	require.Equal(t, "selfhost", w.as(ada).Plan, "no stranger can sign up")
	w.as(googler{sub: "2", email: "bob@corp.example"})
	for _, email := range []string{"eve@example.com", "eve@notcorp.example", "eve@corp.example.evil.example"} {
		w.signIn(w.Guest(), googler{sub: email, email: email}).Is(http.StatusForbidden)
	}

	made := whoIs(w.Person("Eve@example.com"))
	w.signIn(w.Guest(), googler{sub: "5", email: "eve@example.com", unverified: true}).Is(http.StatusForbidden)
	linked := w.as(googler{sub: "6", email: "EVE@example.com", name: "Eve Ng"})
	require.Equal(t, []string{made.User.ID, "Eve Ng"}, []string{linked.User.ID, linked.User.Name},
		"the operator's account is linked")
}

func TestTheLocalOwnerLinksAGoogleIdentity(t *testing.T) {
	w := setupGoogle(t, "BASE_URL=")
	browser := w.Person("owner@localhost")
	owner := whoIs(browser)
	bob := googler{sub: "2", email: "bob@example.com"}
	w.as(bob)
	require.Contains(t, w.signIn(browser, bob).Is(http.StatusForbidden).Body, "cannot be linked")
	w.signIn(browser, ada).Is(http.StatusSeeOther)

	w.Restart("BASE_URL=" + w.URL)
	returned := w.as(ada)
	require.Equal(t, []string{owner.User.ID, "selfhost"}, []string{returned.User.ID, returned.Plan})
}

// The mock cannot have Google's issuer, so the identity is given as the session would read it.
func TestAnAddressThatGoogleDoesNotVouchForTakesOverNoAccount(t *testing.T) {
	w := setup(t)
	accounts, dana := w.App.Accounts, whoIs(w.dana)
	private := account.Identity{Issuer: session.GoogleIssuer, Subject: "1", Email: dana.User.Email, EmailVerified: true}
	_, err := accounts.SignInWith(t.Context(), private)
	require.ErrorContains(t, err, "choose Link Google")
	own, err := accounts.Find(t.Context(), dana.User.Email)
	require.NoError(t, err, "there is no second account")
	require.False(t, own.Linked)

	_, err = accounts.Link(t.Context(), own, private)
	require.NoError(t, err)
	returned, err := accounts.SignInWith(t.Context(), private)
	require.NoError(t, err)
	require.Equal(t, own.ID, returned.ID)
}

func TestLinkingGoogleLinksOrRefusesAndMakesNoAccount(t *testing.T) {
	w := setupGoogle(t)
	browser := w.Person("dana@example.com")
	dana := whoIs(browser)
	w.as(ada)
	w.Person("bob@example.com")
	for _, taken := range []googler{ada, {sub: "2", email: "bob@example.com"}} {
		require.Contains(t, w.signIn(browser, taken).Is(http.StatusForbidden).Body, "account of its own")
		require.Equal(t, dana, whoIs(browser))
	}

	other := googler{sub: "3", email: "scully@example.com"}
	lapsing := w.Person("dana@example.com")
	callback := w.consent(lapsing, other, "/account")
	lapsing.Post("/auth/logout", nil).Is(http.StatusNoContent)
	require.Contains(t, lapsing.Get(callback.RequestURI()).Is(http.StatusForbidden).Body, "Nothing was linked")
	_, err := w.App.Accounts.Find(t.Context(), other.email)
	require.True(t, apierr.Is(err, apierr.NotFound))

	second := w.consent(browser, googler{sub: "4", email: "late@example.com"}, "")
	w.signIn(browser, other).Is(http.StatusSeeOther)
	require.Contains(t, browser.Get(second.RequestURI()).Is(http.StatusForbidden).Body, "just been linked")
	linked := w.as(other)
	require.Equal(t, []string{dana.User.ID, other.email}, []string{linked.User.ID, linked.User.Email})
}

func TestASignInThatFailsKeepsTheWayToAnInvitation(t *testing.T) {
	w := setupGoogle(t)
	dana := w.Person("dana@example.com")
	made := dana.Post(dana.CreateRoom("Launch").API+"/invitations", object{"rank": api.RankMember}).Is(http.StatusCreated)
	invitation := strings.TrimPrefix(apptest.Decode[struct{ URL string }](made).URL, w.URL)
	browser := w.Guest()
	answer := func(next, problem string) apptest.Reply {
		callback := w.consent(browser, ada, next)
		return browser.Get(callback.Path + "?" + url.Values{"state": callback.Query()["state"], "error": {problem}}.Encode())
	}
	require.Equal(t, invitation, answer(invitation, "access_denied").Is(http.StatusSeeOther).Header.Get("Location"))
	require.Contains(t, browser.Get(invitation).Is(http.StatusOK).Body, "Launch")

	require.Contains(t, answer(invitation, "server_error").Body,
		"/auth/google?next="+strings.ReplaceAll(invitation, "/", "%2f"))
	require.Contains(t, answer("/guide", "access_denied").Is(http.StatusForbidden).Body, "/auth/google?next=%2fguide")
}

func TestASigninLinkWorksOnceAndOnlyByPost(t *testing.T) {
	w := setup(t)
	link := strings.TrimPrefix(w.SigninLink("bob@example.com"), w.URL)
	browser := w.Guest()
	require.Contains(t, browser.Get(link).Is(http.StatusOK).Body, "<button")
	browser.Get("/auth/me").Is(http.StatusUnauthorized)

	replies := together(5, func(int) apptest.Reply { return w.Guest().Post(link, nil) })
	require.Equal(t, map[int]int{http.StatusSeeOther: 1, http.StatusNotFound: 4}, statuses(replies))

	stale := strings.TrimPrefix(w.SigninLink("bob@example.com"), w.URL)
	w.Exec(`UPDATE signin_links SET expires_at = expires_at - interval '25 hours'`)
	browser.Post(stale, nil).Is(http.StatusNotFound)
}

func TestSigningOutEndsTheSessionAndItsStreams(t *testing.T) {
	w := setup(t)
	replica := w.Replica()
	phone := w.Person("dana@example.com")
	site, err := url.Parse(w.URL)
	require.NoError(t, err)
	cookie := "Cookie: " + w.dana.HTTP.Jar.Cookies(site)[0].String()
	ended, kept := w.dana.On(replica).Stream(w.room.API+"/stream"), phone.On(replica).Stream(w.room.API+"/stream")

	var expires time.Time
	var inClear bool
	require.NoError(t, w.Connect().QueryRow(t.Context(),
		`SELECT max(expires_at), bool_or(position(token_hash IN $1) > 0) FROM sessions`, cookie).Scan(&expires, &inClear))
	require.WithinDuration(t, time.Now().Add(30*24*time.Hour), expires, time.Minute)
	require.False(t, inClear)

	w.dana.Post("/auth/logout", nil).Is(http.StatusNoContent)
	require.Equal(t, apierr.Unauthenticated, apptest.Data[apierr.Error](ended, "end").Code)
	w.Guest().Get("/auth/me", cookie).Is(http.StatusUnauthorized)
	w.say(1)
	require.EqualValues(t, 1, kept.Message().Cursor)
}
