package oauth_test

import (
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

func TestAnAppFindsTheSignInFromA401(t *testing.T) {
	w := setup(t)
	// Many tenants share a hosted app's address, and each begins with a 401.
	var challenge string
	for range 110 {
		challenge = w.guest.Post("/mcp", listRooms).Is(http.StatusUnauthorized).Header.Get("WWW-Authenticate")
	}
	const path = "/.well-known/oauth-protected-resource"
	require.Equal(t, `Bearer resource_metadata="`+w.URL+path+`/mcp", scope="mcp"`, challenge)
	require.Equal(t, w.guest.Get(path).Body, w.guest.Get(path+"/mcp").Body)
	require.Subset(t, apptest.Decode[object](w.guest.Get(path)),
		object{"resource": w.URL + "/mcp", "authorization_servers": []any{w.URL}, "scopes_supported": []any{"mcp"}})
	metadata := apptest.Decode[object](w.guest.Get("/.well-known/oauth-authorization-server"))
	require.Subset(t, metadata, object{
		"issuer": w.URL, "authorization_endpoint": w.URL + "/oauth/authorize", "token_endpoint": w.URL + "/oauth/token",
		"code_challenge_methods_supported": []any{"S256"}, "token_endpoint_auth_methods_supported": []any{"none"},
		"scopes_supported": []any{"mcp", "offline_access"}, "client_id_metadata_document_supported": true,
		"authorization_response_iss_parameter_supported": true,
	})
	require.NotContains(t, metadata, "jwks_uri")

	for _, keyed := range []apptest.Reply{w.guest.Post("/mcp/parley_ak_OLD", listRooms), w.use("parley_ak_OLD")} {
		require.Empty(t, keyed.Is(http.StatusUnauthorized).Header.Get("WWW-Authenticate"), "a key starts no sign-in")
	}
	w.guest.Get(path + "/mcp/parley_ak_ANY").Is(http.StatusNotImplemented)
}

func TestOnlyAnAppsOwnRedirectsGetAnAnswer(t *testing.T) {
	w := setup(t)
	for registered, others := range map[string][]string{
		"https://notes.example/done": {
			"https://notes.example/done/", "https://notes.example/done?a=1", "https://notes.example:8443/done",
			"https://notes.example.other.example/done", "https://notes.example@other.example/done",
			"http://notes.example/done", "https://notes.example/done#a", "https://notes.example/a/../done",
		},
		"http://localhost/done": {
			"http://localhost:1/other", "http://127.0.0.1:1/done", "http://localhost.example:1/done",
			"http://localhost:1@other.example/done", "https://localhost:1/done",
		},
	} {
		app := w.guest.RegisterApp(registered)
		for _, other := range others {
			page := app.Page("redirect_uri", other)
			require.Contains(t, w.dana.Get(page).Is(http.StatusBadRequest).Body, "not the app&#39;s", other)
			w.dana.PostForm(page, url.Values{"answer": {"deny"}}).Is(http.StatusBadRequest)
		}
	}
	for _, own := range []struct{ registered, asked, shown string }{
		{"https://notes.example/done?a=1", "https://notes.example/done?a=1", "notes.example"},
		{"http://localhost/done", "http://localhost:4711/done", "localhost"},
		{"http://127.0.0.1:33418/", "http://127.0.0.1:5/", "127.0.0.1"},
		{"http://[::1]/done", "http://[::1]:5/done", "::1"},
		{"notes://trusted.example/done", "notes://trusted.example/done", "notes://"},
	} {
		page := w.guest.RegisterApp(own.registered).Page("redirect_uri", own.asked)
		require.Contains(t, w.dana.Get(page).Is(http.StatusOK).Body, "<strong>"+own.shown+"</strong>")
		denied := w.dana.PostForm(page, url.Values{"answer": {"deny"}}).Location()
		require.True(t, strings.HasPrefix(denied.String(), own.asked), denied)
		require.Subset(t, denied.Query(), url.Values{"error": {"access_denied"}, "state": {"s 1"}, "iss": {w.URL}})
	}
	for _, unsafe := range []string{
		"http://notes.example/", "JavaScript:alert(1)", "data:text/html,a", "/done", "https:done", "https://a.example/#b",
		"https://a@b.example/", `https://a.example\.b.example/`, "https://аpple.example/", "https://%D0%B0.example/",
		"https://a.example/" + strings.Repeat("a", 500),
	} {
		reply := w.guest.Post("/oauth/register", object{"redirect_uris": []string{unsafe}})
		require.Equal(t, "invalid_redirect_uri", refusal(reply), unsafe)
	}

	app := w.guest.RegisterApp("https://notes.example/done")
	require.Contains(t, w.dana.Get(app.Page("client_id", "none")).Is(http.StatusBadRequest).Body, "add it again")
	for _, fault := range [][3]string{
		{"response_type", "token", "unsupported_response_type"}, {"code_challenge", "", "invalid_request"},
		{"code_challenge_method", "plain", "invalid_request"}, {"resource", "https://other.example/mcp", "invalid_target"},
		{"resource", "", "invalid_target"},
	} {
		page := app.Page(fault[0], fault[1])
		link := regexp.MustCompile(`id="back".* href="(.+?)"`).FindStringSubmatch(w.dana.Get(page).Body)
		back, err := url.Parse(html.UnescapeString(link[1]))
		require.NoError(t, err)
		require.Subset(t, back.Query(), url.Values{"error": {fault[2]}, "state": {"s 1"}, "iss": {w.URL}})
		w.dana.PostForm(page, url.Values{"answer": {"allow"}}).Is(http.StatusBadRequest)
	}
	require.Empty(t, w.agents())
}

func TestConsentIsThePersonsOwnAndForTheirOwn(t *testing.T) {
	w := setup(t)
	app := w.guest.RegisterApp("https://notes.example/done")
	require.Contains(t, w.dana.Get(app.Page()).Header.Get("Content-Security-Policy"), "frame-ancestors 'none'")
	for _, from := range []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: https://a.example"} {
		w.dana.Allow(app.Page(), w.newAgent(), from).Is(http.StatusForbidden)
	}
	full := apptest.Decode[struct{ Token string }](w.dana.Post("/api/tokens", object{"name": "Script"})).Token
	require.Equal(t, "/signin", w.Bearer(full).PostForm(app.Page(), url.Values{"answer": {"allow"}}).Location().Path)
	w.dana.Allow(app.Page(), url.Values{"account": {"another tab's"}, "name": {"Ada"}}).Is(http.StatusConflict)
	again := w.dana.Allow(app.Page(), url.Values{"name": {"everyone"}, "rooms": {w.room.ID}}).Is(http.StatusBadRequest)
	require.Regexp(t, `(?s)" checked>.*is reserved`, again.Body, "the form keeps what was chosen")
	require.Empty(t, w.agents())

	w.code(app)
	w.code(app)
	require.Len(t, w.agents(), 1, "a form that is sent twice makes one agent")
	require.Empty(t, w.apps(), "an app is connected once it has exchanged its code")

	eve := w.Person("eve@example.com")
	eve.Allow(app.Page(), w.newAgent()).Is(http.StatusNotFound)
	eve.Allow(app.Page(), url.Values{"agent": {w.agents()[0].ID.String()}}).Is(http.StatusNotFound)
	require.Empty(t, apptest.Decode[api.Agents](eve.Get("/api/agents")))

	w.dana.Do(http.MethodPut, "/api/editor-sessions/one",
		object{"client": "claude", "project": api.Project{ID: "shop", Name: "shop"}}).Is(http.StatusOK)
	require.Equal(t, 2, strings.Count(w.dana.Get(app.Page()).Body, "<option"), "an editor's agent is not offered")

	ada := url.Values{"agent": {w.agents()[0].ID.String()}}
	for range 18 {
		w.dana.Allow(app.Page(), ada).Location()
	}
	require.Contains(t, w.dana.Allow(app.Page(), ada).Is(http.StatusForbidden).Body, "20 connected apps")
}

func TestAMetadataDocumentIsFetchedThroughTheGuard(t *testing.T) {
	w := setup(t, "WAKE_ALLOW_CIDRS=127.0.0.1/32")
	var fetches atomic.Int64
	site := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		fetches.Add(1)
		described := object{
			"client_id": "http://" + r.Host + r.URL.Path, "client_name": "<b>Notes", "redirect_uris": []string{
				"http://localhost/done", "javascript:alert(1)",
			},
			"token_endpoint_auth_method": "private_key_jwt", "grant_types": []string{"urn:device", "authorization_code"},
		}
		switch r.URL.Path {
		case "/moved":
			http.Redirect(rw, r, "/app", http.StatusFound)
		case "/copied":
			described["client_id"] = "http://" + r.Host + "/app"
		case "/huge":
			described["logo_uri"] = strings.Repeat("a", 1<<16)
		}
		_, _ = rw.Write(api.JSON(described))
	}))
	defer site.Close()
	app := apptest.MCPApp{
		ID: site.URL + "/app", Redirect: "http://localhost:7/done", Verifier: oauth2.GenerateVerifier(),
		Resource: w.URL + "/mcp",
	}

	require.Equal(t, "/signin", w.guest.Get(app.Page()).Location().Path)
	closed := w.dana.On(w.Replica("WAKE_ALLOW_CIDRS=")).Get(app.Page()).Is(http.StatusBadRequest)
	require.Contains(t, closed.Body, "not public")
	require.Zero(t, fetches.Load())

	require.Contains(t, w.dana.Get(app.Page()).Body, "&lt;b&gt;Notes</bdi>, described by "+site.Listener.Addr().String())
	tokens := issued(w.token(app.Exchange(w.code(app))))
	w.requireWorks(issued(w.refresh(app, tokens)).Access)
	require.EqualValues(t, 1, fetches.Load())

	w.dana.Get(app.Page("redirect_uri", "javascript:alert(1)")).Is(http.StatusBadRequest)
	for path, why := range map[string]string{
		"/moved": "Redirects are not followed", "/copied": "its own address", "/huge": "not JSON",
		"": "not the address", "/a/../app": "not the address",
	} {
		require.Contains(t, w.dana.Get(app.Page("client_id", site.URL+path)).Is(http.StatusBadRequest).Body, why)
	}
}

func TestRegistrationsAreCappedAndCleanedUp(t *testing.T) {
	w := setup(t)
	approved, _ := w.dana.ConnectApp(w.newAgent())
	oldest := w.guest.RegisterApp("https://notes.example/done")
	w.Exec(`INSERT INTO app_registrations (name, redirect_uris, expires_at)
		SELECT '', '{}', now() + '24 hours' FROM generate_series(1, 9999)`)
	newest := w.guest.RegisterApp("https://notes.example/done")
	require.Equal(t, 10_001, w.count("app_registrations"), "the approved one is counted apart")
	w.dana.Get(oldest.Page()).Is(http.StatusBadRequest)
	w.dana.Get(newest.Page()).Is(http.StatusOK)

	w.code(newest)
	w.Exec(`UPDATE app_registrations SET expires_at = expires_at - '25 hours'::interval`)
	w.Exec(`UPDATE app_connections SET expires_at = expires_at - '25 hours'::interval`)
	require.NoError(t, w.App.OAuth.Sweep(t.Context()))
	require.Equal(t, []int{1, 1}, []int{w.count("app_registrations"), w.count("app_connections")})
	w.dana.Get(approved.Page()).Is(http.StatusOK)
	require.Equal(t, "invalid_client", refusal(w.refresh(newest, apptest.Tokens{Refresh: "old"})))

	require.Equal(t, "invalid_client_metadata", refusal(w.guest.Post("/oauth/register", object{"client_name": "A"})))
	var last apptest.Reply
	for range 80 {
		last = w.guest.Post("/oauth/register", object{"redirect_uris": []string{"https://a.example"}})
	}
	last.Is(http.StatusTooManyRequests)
}
