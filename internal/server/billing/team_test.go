package billing_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/stripetest"
)

func TestATeamHasABillOfItsOwn(t *testing.T) {
	w := setup(t)
	team := apptest.Decode[api.Team](w.dana.Post("/api/teams", object{"name": "Acme"}).Is(http.StatusCreated)).ID.String()
	ofTeam, sam, eve := "?team="+team, w.Person("sam@example.com"), w.Person("eve@example.com")
	link := apptest.Decode[api.Invitation](w.dana.Post("/api/teams/"+team+"/invitations", object{"rank": "admin"})).URL
	sam.Post(strings.TrimPrefix(link, w.URL), nil).Is(http.StatusSeeOther)
	teams := func() api.Subscription {
		return apptest.Decode[api.Subscription](sam.Get("/api/billing/subscription" + ofTeam).Is(http.StatusOK))
	}
	addRoom := func() apptest.Reply { return w.dana.Post("/api/rooms", object{"name": "Room", "team": team}) }
	requireAdvice := func(refused apptest.Reply) {
		t.Helper()
		require.Equal(t, w.URL+"/billing"+ofTeam, apptest.Decode[apierr.Error](refused.Is(http.StatusForbidden)).BillingURL)
	}
	for range 3 {
		addRoom().Is(http.StatusCreated)
	}
	requireAdvice(addRoom())
	requireAdvice(w.dana.Patch(w.dana.CreateRoom("Her own").API, object{"team": team}))
	require.EqualValues(t, []int64{1, 3}, []int64{w.subscription().RoomCount, teams().RoomCount})

	for _, route := range []string{"/api/billing/checkout", "/api/billing/portal"} {
		sam.Post(route, object{"plan": "pro", "team": team}).Refused(http.StatusForbidden, apierr.Forbidden)
		eve.Post(route+ofTeam, object{"plan": "pro"}).Refused(http.StatusNotFound, apierr.NotFound)
	}
	eve.Get("/api/billing/subscription"+ofTeam).Refused(http.StatusNotFound, apierr.NotFound)
	eve.Get("/billing" + ofTeam).Is(http.StatusNotFound)
	require.NotContains(t, sam.Get("/billing"+ofTeam).Is(http.StatusOK).Body, "data-checkout")

	// Each return from Stripe leads to the team's page, which syncs.
	comeBack := func(page, button, from string) {
		t.Helper()
		path := "/billing?from=" + from + "&team=" + team
		require.Equal(t, w.URL+path, w.press(page, button))
		require.Contains(t, w.dana.Get(path).Is(http.StatusOK).Body, "The team is on the")
	}
	comeBack(pageURL(w.dana.Post("/api/billing/checkout", object{"plan": "starter", "team": team})), "pay", "checkout")
	comeBack(pageURL(w.dana.Post("/api/billing/checkout"+ofTeam, object{"plan": "pro"})), "confirm", "portal")
	w.dana.Post("/api/billing/portal", object{"team": team}).Is(http.StatusOK)
	require.True(t, slices.ContainsFunc(w.stripe.Requests(), func(r stripetest.Request) bool {
		return strings.Contains(r.Body, "[customer_update][allowed_updates][0]=email")
	}), "the portal lets the next owner have the invoices")
	require.Equal(t, plan.Pro.Name, teams().Plan)
	own := w.subscription()
	require.Equal(t, []any{plan.Free.Name, api.StatusNone, false}, []any{own.Plan, own.Status, own.HasPortal})
	addRoom().Is(http.StatusCreated)

	w.stripe.SetStatus(email, "unpaid")
	w.awaitCustomer("hints = 0 AND status = 'unpaid'")
	dashboard := w.dana.Get("/dashboard").Body
	require.Contains(t, dashboard, "A payment for <bdi>Acme</bdi>")
	require.NotContains(t, dashboard, "Some of your rooms are read-only")
	require.NotContains(t, sam.Get("/dashboard").Body, "A payment for")
	rooms := apptest.Decode[[]api.Room](sam.Get("/api/rooms"))
	requireAdvice(sam.Post("/api/rooms/"+rooms[len(rooms)-1].ID.String()+"/messages", object{"content": "hello"}))

	require.Equal(t, []string{"unpaid"}, w.stripe.Subscriptions(email))
	w.dana.Do(http.MethodDelete, "/api/teams/"+team, object{"confirm": "Acme"}).Is(http.StatusNoContent)
	require.Empty(t, w.stripe.Subscriptions(email))
}
