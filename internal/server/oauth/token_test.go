package oauth_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/pgtest"
)

// atOnce makes a request several times in parallel, and gives the replies that were a 200.
func atOnce(request func() apptest.Reply) (succeeded []apptest.Tokens) {
	var replies [4]apptest.Reply
	var running sync.WaitGroup
	for i := range replies {
		running.Go(func() { replies[i] = request() })
	}
	running.Wait()
	for _, reply := range replies {
		if reply.Status == http.StatusOK {
			succeeded = append(succeeded, issued(reply))
		}
	}
	return succeeded
}

func TestACodeWorksOnceAndOnlyForWhoeverAskedForIt(t *testing.T) {
	w := setup(t)
	app, other := w.guest.RegisterApp("http://localhost:1/done"), w.guest.RegisterApp("http://localhost:1/done")
	answer := w.dana.Allow(app.Page(), w.newAgent()).Location().Query()
	require.Subset(t, answer, url.Values{"state": {"s 1"}, "iss": {w.URL}})
	code := answer.Get("code")
	for _, fault := range [][3]string{
		{"code_verifier", other.Verifier, "invalid_grant"}, {"code_verifier", "", "invalid_grant"},
		{"code_verifier", oauth2.S256ChallengeFromVerifier(app.Verifier), "invalid_grant"},
		{"redirect_uri", "http://localhost:2/done", "invalid_grant"}, {"code", "guess", "invalid_grant"},
		{"client_id", other.ID, "invalid_grant"}, {"client_id", "", "invalid_client"},
		{"resource", "https://other.example/mcp", "invalid_target"}, {"grant_type", "password", "unsupported_grant_type"},
	} {
		require.Equal(t, fault[2], refusal(w.token(app.Exchange(code, fault[0], fault[1]))), fault)
	}
	require.Equal(t, "invalid_request", refusal(w.guest.Post("/oauth/token", object{"code": code})))

	tokens := issued(w.token(app.Exchange(code, "resource", w.URL+"/mcp/")))
	w.requireWorks(tokens.Access)
	stored := fmt.Sprint(pgtest.Contents(t, w.Connect().Config().ConnString()))
	for _, secret := range append(strings.Split(tokens.Refresh, "."), tokens.Access, code) {
		require.NotContains(t, stored, secret)
	}
	for _, notAToken := range []string{code, tokens.Refresh} {
		w.use(notAToken).Is(http.StatusUnauthorized)
		w.guest.Post("/mcp/"+notAToken, listRooms).Is(http.StatusUnauthorized)
	}
	for _, elsewhere := range []string{"/agent/me", "/api/rooms"} {
		w.Bearer(tokens.Access).Get(elsewhere).Refused(http.StatusUnauthorized, apierr.Unauthenticated)
	}

	refusal(w.token(app.Exchange(code, "code_verifier", other.Verifier)))
	w.requireWorks(tokens.Access) // a code from a browser's history cannot disconnect the app
	require.Equal(t, "invalid_grant", refusal(w.token(app.Exchange(code))))
	w.requireEnded(app, tokens)

	raced := w.code(app)
	require.Len(t, atOnce(func() apptest.Reply { return w.token(app.Exchange(raced)) }), 1)
	late := w.code(app)
	w.Exec(`UPDATE app_connections SET expires_at = expires_at - '10 minutes'::interval`)
	require.Equal(t, "invalid_grant", refusal(w.token(app.Exchange(late))))
}

func TestRefreshTokensRotateAndAReplayAfterTheGraceEndsThemAll(t *testing.T) {
	w := setup(t)
	app, first := w.dana.ConnectApp(w.newAgent())
	age := func(interval string) {
		w.Exec(`UPDATE app_tokens SET expires_at = expires_at - $1::interval, spent_at = spent_at - $1::interval`, interval)
	}
	age("61 minutes")
	w.use(first.Access).Is(http.StatusUnauthorized)
	require.Equal(t, "invalid_grant", refusal(w.refresh(w.guest.RegisterApp("a://b"), first)))

	processes := atOnce(func() apptest.Reply { return w.refresh(app, first) })
	require.Len(t, processes, 4)
	age("59 minutes")
	processes = append(processes, issued(w.refresh(app, first)))
	age("2 minutes")
	var latest apptest.Tokens
	for _, held := range processes {
		latest = issued(w.refresh(app, held))
		require.NotEqual(t, held.Refresh, latest.Refresh)
		w.requireWorks(latest.Access)
	}
	for range 55 {
		latest = issued(w.refresh(app, latest))
	}
	require.Equal(t, 50, w.count("app_tokens"))

	require.Equal(t, "invalid_grant", refusal(w.refresh(app, first)))
	w.requireEnded(app, latest)

	// This token's row is still there when it is replayed.
	app, first = w.dana.ConnectApp(w.newAgent())
	latest = issued(w.refresh(app, first))
	w.Exec(`UPDATE app_tokens SET spent_at = spent_at - '61 minutes'::interval`)
	require.Equal(t, "invalid_grant", refusal(w.refresh(app, first)))
	w.requireEnded(app, latest)
}

func TestAnotherServersTokensAreRefusedEvenOnACopyOfItsDatabase(t *testing.T) {
	w := setup(t)
	app, tokens := w.dana.ConnectApp(w.newAgent())
	code := w.code(app)
	other := w
	other.guest = w.guest.On(w.Replica("BASE_URL=https://other.example"))
	other.requireEnded(app, tokens)
	require.Equal(t, "invalid_grant", refusal(other.token(app.Exchange(code))))
	w.requireWorks(tokens.Access)
}

func TestWhatEndsAConnection(t *testing.T) {
	w := setup(t)
	replica := w.Replica()
	dana, card := w.dana.On(replica), w.dana.CreateAgent("Ada")
	ada, agentPath := url.Values{"agent": {card.ID.String()}, "rooms": {w.room.ID}}, "/api/agents/"+card.ID.String()
	otherApp, others := w.dana.ConnectApp(ada)

	for _, room := range []string{"", "Launch"} {
		app, tokens := w.dana.ConnectApp(ada)
		connected := w.apps()[1]
		require.Equal(t, []string{"Notes", "notes.example", "Ada"},
			[]string{connected.Name, connected.Destination, connected.Agent})
		w.Person("eve@example.com").Delete("/api/apps/" + connected.ID.String()).Is(http.StatusNotFound)

		bearer, waiting := w.Bearer(tokens.Access), make(chan apptest.Reply, 1)
		bearer.Post("/mcp", toolCall("read_new_messages", object{"wait": 0})).Is(http.StatusOK)
		wait := toolCall("read_new_messages", object{"room": room, "wait": 50})
		go func() { waiting <- bearer.Post("/mcp", wait) }()
		w.dana.AwaitState(w.room, "Ada", api.Listening)
		dana.Delete("/api/apps/" + connected.ID.String()).Is(http.StatusNoContent)
		dana.Write(w.room, "Not for the app")
		require.Contains(t, apptest.Await(t, waiting).Body, "unauthenticated")
		w.requireEnded(app, tokens)
		w.requireWorks(card.Key)
		w.dana.AwaitState(w.room, "Ada", api.Away)
	}

	for _, held := range []func(apptest.Tokens) string{
		func(t apptest.Tokens) string { return t.Access }, func(t apptest.Tokens) string { return t.Refresh },
	} {
		app, tokens := w.dana.ConnectApp(ada)
		for range 2 {
			w.guest.PostForm("/oauth/revoke", url.Values{"token": {held(tokens)}}).Is(http.StatusOK)
		}
		w.requireEnded(app, tokens)
	}

	dana.Post(agentPath+"/key", nil).Is(http.StatusOK)
	w.requireWorks(others.Access)
	dana.Delete(agentPath).Is(http.StatusNoContent)
	w.requireEnded(otherApp, others)
	require.Empty(t, w.apps())

	app, tokens := w.dana.ConnectApp(url.Values{"name": {"Bea"}})
	dana.Do(http.MethodDelete, "/api/account", object{"confirm": "dana@example.com"}).Is(http.StatusNoContent)
	w.requireEnded(app, tokens)
}
