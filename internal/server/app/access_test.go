package app_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/test/apptest"
)

// outcome is the status that a route gives a stranger, who has not signed in, and another tenant.
type outcome struct{ stranger, tenant int }

var (
	public     = outcome{200, 200}
	off        = outcome{404, 404}
	ownPage    = outcome{303, 200}
	members    = outcome{401, 404}
	idHolders  = outcome{404, 404} // tried with a retired ID, since the current one is the credential
	keyOnly    = outcome{401, 401}
	signInPage = outcome{303, 404}
)

// otherRoutes are those that are no operation: pages, health checks and MCP.
var otherRoutes = map[string]outcome{
	"GET /healthz": public, "GET /readyz": public,
	"POST /mcp": keyOnly, "POST /mcp/{key}": keyOnly, "POST /mcp-events/{key}": keyOnly,

	"GET /.well-known/oauth-protected-resource": public, "GET /.well-known/oauth-protected-resource/mcp": public,
	"GET /.well-known/oauth-authorization-server":                public,
	"GET /.well-known/oauth-protected-resource/mcp/{key}":        {501, 501},
	"GET /.well-known/oauth-protected-resource/mcp-events/{key}": {501, 501},

	"GET /oauth/authorize": {303, 400}, "POST /oauth/authorize": {303, 400},
	"POST /oauth/register": {400, 400}, "POST /oauth/token": {400, 400}, "POST /oauth/revoke": {400, 400},

	"GET /guide": public, "GET /guide.html": public, "GET /favicon.ico": public, "GET /static/*": {404, 404},
	"GET /manifest.webmanifest": public, "GET /report-frame": public, "GET /service-worker.js": public,
	"GET /notifications": ownPage,
	"GET /":              {200, 303}, "GET /signin": {200, 303}, "POST /signin": {400, 400},
	"GET /signin/{token}": {404, 404}, "POST /signin/{token}": {404, 404},
	"GET /invite/{token}": {404, 404}, "POST /invite/{token}": {404, 404},
	"GET /auth/google": {404, 404}, "GET /auth/google/callback": {400, 400},
	"GET /device/{item}": signInPage, "POST /device/{item}": signInPage,
	"GET /dashboard": ownPage, "GET /needs": ownPage, "GET /agents": ownPage, "GET /billing": ownPage,
	"GET /account": ownPage, "GET /search": ownPage, "GET /chats": ownPage, "GET /pinned": ownPage,
	"GET /room/{id}": signInPage, "GET /rooms/{id}": {301, 301}, "GET /costs": ownPage,
	"GET /team/{team}": signInPage,
}

// unusualOutcomes are those of the operations that outcomeOf cannot tell from their declarations.
var unusualOutcomes = map[*op.Spec]outcome{
	// These name something of Dana's in their bodies, or something that Eve does not have.
	op.JoinRoom.Spec: members, op.GetRecoveryKey.Spec: members,
	// These need more than the request has.
	op.DeleteAccount.Spec: {401, 400}, op.SetPassword.Spec: {401, 400}, op.SetRecoveryKey.Spec: {401, 400},
	op.OwnToken.Spec: {401, 401}, op.RevokeOwnToken.Spec: {401, 401},
	// This needs the token in its URL.
	op.DeliverToHook.Spec: idHolders,
	// These are off on this server.
	op.CreateNotifier.Spec: {401, 403}, op.SubscribeToPush.Spec: {401, 403},
	op.Checkout.Spec: {401, 404}, op.Portal.Spec: {401, 404}, op.StripeWebhook.Spec: off, op.CreateDemoRoom.Spec: off,
	op.ListDownloads.Spec: off, op.DownloadArchive.Spec: off, op.ShellInstaller.Spec: off,
	op.PowerShellInstaller.Spec: off,
}

func outcomeOf(spec *op.Spec, callers op.Callers) outcome {
	success := spec.Status(reflect.Zero(spec.Out).Interface())
	unusual, isUnusual := unusualOutcomes[spec]
	switch {
	case isUnusual:
		return unusual
	case callers == op.Anyone:
		return outcome{success, success}
	case callers == op.Agents:
		return keyOnly
	case callers == op.Guests:
		return idHolders
	case spec.InRoom(), strings.Contains(spec.Route, "{item}"), strings.Contains(spec.Route, "{team}"),
		spec == op.OpenDirect.Spec:
		return members
	}
	return outcome{http.StatusUnauthorized, success}
}

// requestFor gives a query and a body that get an operation as far as its check of access.
func requestFor(spec *op.Spec, roomID string) (query string, body any) {
	samples := object{
		"name": "eve", "content": "hello", "roomId": roomID, "cursor": 1, "emoji": "👍", "to": "dana", "label": "Eve",
		"purpose": "Eve's now", "action": "take over", "muted": true, "model": "", "client": "claude", "pinned": true,
		"url": "https://eve.example/wake", "revision": 1, "paths": []string{"src"}, "source": "a", "predicate": "b",
		"target": "c", "toolSets": []string{}, "id": "shop",
	}
	if spec != op.MarkNote.Spec {
		samples["title"], samples["body"] = "Eve's", "Eve's"
	}
	fields, parameters := object{}, url.Values{}
	if spec.Is(op.Signed | op.Named) {
		parameters.Set("sender", "eve")
	}
	for _, f := range spec.Fields {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); samples[name] != nil {
			fields[name] = samples[name]
		}
		if f.Query == "name" || f.Query == "q" {
			parameters.Set(f.Query, "launch")
		}
	}
	if spec.Method != http.MethodGet && spec != op.ClearMessages.Spec {
		body = fields
	}
	return "?" + parameters.Encode(), body
}

// fillIn gives a route's path for a room or a team, and for a thing or a person in it.
func fillIn(pattern, id, item string) string {
	return strings.NewReplacer("{slug}", "plan", "{task}", "1", "{action}", "claim", "{file}", item, "{account}", item,
		"{member}", "dana", "{session}", "one", "{id}", id, "{team}", id, "{item}", item, "{cursor}", "1",
		"{token}", "guess", "*", "none").Replace(pattern)
}

func routesOf(t *testing.T, server *apptest.Server) []string {
	var routes []string
	require.NoError(t, chi.Walk(
		server.App.Router, func(method, pattern string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
			routes = append(routes, method+" "+pattern)
			return nil
		}))
	return routes
}

func TestEveryRouteKeepsStrangersAndOtherTenantsOut(t *testing.T) {
	w := setup(t, "RATE_LIMITS=off")
	routeAccess, operations := maps.Clone(otherRoutes), map[string]*op.Spec{}
	for _, spec := range op.All {
		for callers, path := range spec.Paths() {
			routeAccess[spec.Method+" "+path], operations[spec.Method+" "+path] = outcomeOf(spec, callers), spec
		}
	}
	require.ElementsMatch(t, routesOf(t, w.Server), slices.Collect(maps.Keys(routeAccess)),
		"give each page a row in otherRoutes")

	const secret = "the launch codes"
	w.dana.Patch(w.room.API, object{"name": secret, "purpose": secret, "context": secret}).Is(http.StatusOK)
	w.dana.Write(w.room, secret)
	invitation := invite(w.dana, w.room, api.RankMember)
	before := apptest.Decode[api.Room](w.dana.Post(w.room.API+"/rotate", nil).Is(http.StatusOK))

	danas := map[string]string{
		"agents": w.dana.CreateAgent("Unplaced").ID.String(), "sessions": sessions(w.dana)[0].ID.String(),
		"tokens":      createToken(w.dana, api.ScopeFull).ID.String(),
		"invitations": invitation.ID.String(),
	}

	for route, want := range routeAccess {
		method, pattern, _ := strings.Cut(route, " ")
		ids := []string{w.room.ID}
		if strings.HasPrefix(pattern, "/api/rooms/{id}") {
			ids = append(ids, before.ID.String())
		}
		item := cmp.Or(danas[path.Base(strings.Split(pattern, "/{item}")[0])], uuid.NewString())
		try := func(client *apptest.Client, id string) apptest.Reply {
			query, body := "", any(nil)
			if spec := operations[route]; spec != nil {
				query, body = requestFor(spec, id)
			} else if method == http.MethodPost {
				body = object{"name": "eve"}
			}
			if route == "GET /api/changes" {
				method = http.MethodHead // it would never end
			}
			return client.Do(method, fillIn(pattern, id, item)+query, body)
		}
		for _, id := range ids {
			eve := w.Person("eve@example.com")
			expected := map[*apptest.Client]int{w.Guest(): want.stranger, eve: want.tenant}
			if strings.HasPrefix(pattern, "/agent/rooms/{id}") {
				expected[w.Bearer(eve.CreateAgent("Spy").Key)] = http.StatusNotFound
			}
			for client, status := range expected {
				reply := try(client, id)
				require.Equal(t, status, reply.Status, route)
				require.NotContains(t, reply.Body, secret, route)
				require.NotContains(t, reply.Body+reply.Header.Get("Location"), before.ID.String(), route)
				if status == http.StatusNotFound {
					require.Equal(t, try(client, uuid.NewString()).Body, reply.Body, "%s tells a closed room from none", route)
				}
			}
		}
	}
	status := w.dana.Status(w.room)
	require.Equal(t, before, status.Room)
	require.Len(t, status.Members, 1)
}

func TestEveryRouteKeepsOtherTeamsPrivateRoomsAndFormerMembersOut(t *testing.T) {
	c := setupCrew(t, "RATE_LIMITS=off")
	const secret = "the launch codes"
	eve, fred := c.Person("eve@example.com"), c.dana.AddTo(c.team, c.Person("fred@example.com"), api.RankAdmin)
	eve.CreateTeam("Rivals")
	c.mia.Patch(c.room.API, object{"name": secret}).Is(http.StatusOK)
	private := c.mia.CreateTeamRoom(c.team, secret, true)
	fred.Join(private)
	fredsAgent, mias := c.keyed(fred, "Fredbot", c.room, private), c.mia.AccountID()
	c.dana.Delete(c.pathOf(fred)).Is(http.StatusNoContent)
	open, closed := c.mia.Status(c.room), c.mia.Status(private)

	// Agents hold only the IDs from before the removal, since a room's present one is a credential.
	outsiders := []struct {
		who           string
		person, agent *apptest.Client
		rooms         []apptest.Room
	}{
		{"member of another team", eve, c.keyed(eve, "Spy"), []apptest.Room{c.room, private}},
		{"member outside a private room", c.dana, c.keyed(c.dana, "Danabot"), []apptest.Room{private}},
		{"former member", fred, fredsAgent, []apptest.Room{c.room, private}},
	}
	for _, spec := range op.All {
		for callers, pattern := range spec.Paths() {
			for _, outsider := range outsiders {
				caller, ids := outsider.agent, []string{}
				if callers == op.People {
					caller = outsider.person
				}
				for _, room := range outsider.rooms {
					if strings.HasPrefix(spec.Route, spec.Method+" /rooms/{id}") {
						ids = append(ids, room.ID)
					}
					if spec.InRoom() && callers == op.People {
						ids = append(ids, moved(c.mia, room).ID)
					}
				}
				if strings.Contains(pattern, "{team}") && caller != c.dana {
					ids = append(ids, c.team.ID)
				}
				for _, id := range ids {
					query, body := requestFor(spec, id)
					reply := caller.Do(spec.Method, fillIn(pattern, id, mias)+query, body)
					require.Equal(t, http.StatusNotFound, reply.Status, "%s: %s", outsider.who, spec.Route)
					require.NotContains(t, reply.Body, secret)
				}
			}
		}
	}
	require.Equal(t, []api.Room{open.Room, closed.Room}, []api.Room{c.mia.Status(c.room).Room, c.mia.Status(private).Room})
}

func TestOpenAPICoversEveryRouteButThePages(t *testing.T) {
	w := setup(t)
	spec, err := apptest.Spec()
	require.NoError(t, err)
	var described []string
	for path, item := range spec.Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	notPage := regexp.MustCompile(`^\w+ /(healthz|readyz|mcp)`)
	served := slices.DeleteFunc(routesOf(t, w.Server), func(route string) bool {
		_, other := otherRoutes[route]
		return other && !notPage.MatchString(route)
	})
	require.ElementsMatch(t, served, described)
}

func TestWrongRoutesAndMethodsGetAnError(t *testing.T) {
	w := setup(t)
	require.Contains(t, w.agent.Get(w.room.Agent+"/message").Refused(http.StatusNotFound, apierr.NotFound), "/agent")
	reply := w.agent.Get(w.room.Agent + "/join")
	require.Contains(t, reply.Refused(http.StatusMethodNotAllowed, apierr.MethodNotAllowed), "POST")
	require.Equal(t, "POST", reply.Header.Get("Allow"))
	require.Contains(t, w.agent.Get(w.room.Agent).Refused(http.StatusMethodNotAllowed, apierr.MethodNotAllowed),
		"GET "+w.URL+"/agent ")
	require.Contains(t, w.agent.Get("/room/"+w.room.ID).Is(http.StatusSeeOther).Body, w.URL+"/agent;")
}

func TestAGuestMayAlsoSendTheRoomsIDAsItsBearer(t *testing.T) {
	w := setup(t)
	posted := w.agent.Post(w.room.Agent+"/messages", object{"sender": "bot", "content": "hello"},
		"Authorization: Bearer "+w.room.ID).Message()
	require.Equal(t, api.RoleGuest, posted.Role)
	w.agent.Get(w.room.Agent+"/messages", "Authorization: Bearer "+uuid.NewString()).
		Refused(http.StatusUnauthorized, apierr.Unauthenticated)
}

func TestHostAndOriginAreChecked(t *testing.T) {
	w := setup(t)
	w.Restart("BASE_URL=https://parley.example.com")
	w.agent.Get(w.room.Agent+"/messages", "Host: Parley.example.com").Is(http.StatusOK)
	w.agent.Get(w.room.Agent+"/messages", "Host: rebound.example").Refused(http.StatusForbidden, apierr.WrongHost)
	w.agent.Get("/readyz", "Host: 10.0.0.5:3001").Is(http.StatusOK)
	for _, header := range []string{
		"Origin: https://evil.example", "Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site",
	} {
		w.dana.Post("/api/rooms", object{"name": "Forged"}, header).Refused(http.StatusForbidden, apierr.Forbidden)
		w.agent.Post(w.room.Agent+"/messages?sender=a", "forged", plainText, header).
			Refused(http.StatusForbidden, apierr.Forbidden)
	}

	link := strings.TrimPrefix(w.SigninLink("dana@example.com"), "https://parley.example.com")
	require.Regexp(t,
		`^__Host-parley_session=.*; HttpOnly; Secure; SameSite=Lax$`, w.Guest().Post(link, nil).Header.Get("Set-Cookie"))
}

func TestLocalModeRefusesProxies(t *testing.T) {
	w := setup(t, "BASE_URL=")
	for _, header := range []string{"X-Forwarded-For: 192.0.2.1", "Forwarded: for=192.0.2.1", "Host: parley.example.com"} {
		require.Contains(t, w.agent.Post("/agent/demo/room", nil, header).Refused(http.StatusForbidden, apierr.WrongHost),
			"set BASE_URL")
	}
}

func TestEveryReplyHasTheSafeHeaders(t *testing.T) {
	w := setup(t)
	for _, path := range []string{
		"/dashboard", "/room/" + w.room.ID, "/nowhere", w.room.API + "/export", w.room.Agent + "/messages",
	} {
		header := w.dana.Get(path).Header
		require.Contains(t, header.Get("Content-Security-Policy"), "default-src 'none'")
		require.NotContains(t, header.Get("Content-Security-Policy"), "unsafe")
		require.Equal(t, []string{"no-referrer", "nosniff", "no-store"},
			[]string{header.Get("Referrer-Policy"), header.Get("X-Content-Type-Options"), header.Get("Cache-Control")}, path)
	}
}

func TestFailuresAreLoggedWithoutSecrets(t *testing.T) {
	w := setup(t)
	w.Exec(`ALTER TABLE messages ADD CHECK (content = '')`)
	w.agent.Post(w.room.Agent+"/messages?sender=bot", "private words", plainText).Is(http.StatusServiceUnavailable)
	w.Exec(`ALTER TABLE messages RENAME TO broken`)
	w.agent.Get(w.room.Agent+"/messages?as=bot").Refused(http.StatusInternalServerError, apierr.Internal)

	require.Contains(t, w.Log.String(), "route=/agent/rooms/{id}/messages")
	require.NotContains(t, w.Log.String(), w.room.ID)
	require.NotContains(t, w.Log.String(), "private words")
}

func TestAFloodBlocksNobodyElse(t *testing.T) {
	w := setup(t)
	flood := func(int) apptest.Reply {
		return w.agent.Post(w.room.Agent+"/messages?sender=flood", "again", plainText)
	}
	retry := func() apptest.Reply {
		return w.agent.Post(w.room.Agent+"/messages?sender=flood", "first", plainText, "Idempotency-Key: k")
	}
	retry().Is(http.StatusCreated)
	require.Equal(t, map[int]int{http.StatusCreated: 199}, statuses(together(199, flood)))
	for round := 0; statuses(together(100, flood))[http.StatusTooManyRequests] == 0; round++ {
		require.Less(t, round, 50, "the flood was never limited")
	}

	replies := together(50, func(i int) apptest.Reply {
		switch i {
		case 40:
			return w.dana.Post(w.room.API+"/messages", object{"content": "stop"})
		case 42:
			return retry()
		case 41:
			return w.agent.Post(w.room.Agent+"/messages?sender=quiet", "once", plainText)
		}
		return flood(i)
	})
	replies[40].Is(http.StatusCreated)
	replies[41].Is(http.StatusCreated)
	require.EqualValues(t, 1, replies[42].Message().Cursor)
}

func TestGuessingIsLimitedButBlocksNoValidID(t *testing.T) {
	w := setup(t)
	guess := func(address string) func(int) apptest.Reply {
		return func(i int) apptest.Reply {
			return w.agent.Get("/agent/rooms/"+uuid.NewString()+"/messages", "X-Forwarded-For: "+address,
				fmt.Sprint("X-Real-IP: 192.0.2.", i))
		}
	}
	require.Positive(t, statuses(together(160, guess("192.0.2.1")))[http.StatusTooManyRequests])
	w.agent.Get(w.room.Agent+"/messages", "X-Forwarded-For: 192.0.2.1").Is(http.StatusOK)
	guess("192.0.2.2")(0).Is(http.StatusNotFound)
}
