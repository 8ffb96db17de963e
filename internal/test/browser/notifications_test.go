package browser_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
	"github.com/parley/parley/internal/test/notifytest"
)

const shownNotifications = `navigator.serviceWorker.getRegistration().then((worker) => worker.getNotifications())
	.then((shown) => shown.map(({ title }) => title))`

// deliverPush passes the server's next push to the service worker, as the browser's push service would.
func (b *tab) deliverPush(origin string, device *notifytest.Device) {
	b.t.Helper()
	b.push(origin, device.Decrypt(device.Next()))
}

// showPush is deliverPush for a push that must show a notification with this title. Chromium can forget one that is
// listed at the moment when it is shown, so the push is repeated if nothing appears. The same tag replaces the first.
func (b *tab) showPush(origin string, device *notifytest.Device, title string) {
	b.t.Helper()
	data, want := device.Decrypt(device.Next()), api.JSON([]string{title})
	var sent time.Time
	apptest.Eventually(b.t, func(t *assert.CollectT) {
		if time.Since(sent) > 5*time.Second {
			b.push(origin, data)
			sent = time.Now()
		}
		shown, err := b.evaluate(shownNotifications)
		require.NoError(t, err)
		require.JSONEq(t, string(want), shown)
	})
}

func (b *tab) push(origin, data string) {
	b.t.Helper()
	// A profile's first registration has the ID 0.
	require.NoError(b.t, chromedp.FromContext(b.ctx).Target.Call(b.ctx, "ServiceWorker.deliverPushMessage",
		apptest.Object{"origin": origin, "registrationId": "0", "data": data}, nil))
}

// tapNotification gives the address that the service worker opens. Only a real tap would let it open a window.
func (b *tab) tapNotification(origin string) string {
	b.t.Helper()
	targets, err := chromedp.Targets(b.ctx)
	require.NoError(b.t, err)
	for _, target := range targets {
		if target.URL != origin+"/service-worker.js" {
			continue
		}
		ctx, detach := chromedp.NewContext(b.ctx, chromedp.WithTargetID(target.TargetID))
		b.t.Cleanup(detach)
		return valueIn[string](&tab{t: b.t, ctx: ctx}, `new Promise(async (opened) => {
			clients.openWindow = opened;
			const [notification] = await registration.getNotifications();
			dispatchEvent(Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} }));
		})`)
	}
	require.Fail(b.t, "the service worker is not running")
	return ""
}

func TestGoesFromACardToANotificationToTheDecision(t *testing.T) {
	s := newScene(t, notifytest.Settings...)
	s.server.Retime(notifytest.Hurry)
	s.browser = fullChromium.start(t) // The headless shell shows no notifications.
	origin, device := s.proxy.URL, notifytest.NewDevice(t)
	s.ask("Old news")
	dana := s.signedIn(danasEmail)
	profile := chromedp.FromContext(dana.ctx)
	require.NoError(t, profile.Browser.Call(dana.ctx, "Browser.grantPermissions",
		apptest.Object{
			"permissions": []string{"notifications"}, "origin": origin, "browserContextId": profile.BrowserContextID,
		}, nil))
	require.NoError(t, profile.Target.Call(dana.ctx, "ServiceWorker.enable", nil, nil))

	dana.visit(origin + "/notifications")
	// The real subscribe would call the browser maker's push service.
	dana.await(fmt.Sprintf(`void (PushManager.prototype.subscribe = async () => ({ toJSON: () => (%s) }))`,
		api.JSON(device.Subscription)), nil)
	dana.click("#subscribe")
	dana.awaitContaining("#notifiers", "This browser")
	dana.click(`[name="kind"][value="knock"]`)
	dana.click(`#choices [type="submit"]`)
	dana.awaitTexts("#toast", "Saved")
	require.Equal(t, []string{"knock"},
		apptest.Decode[api.NotificationSettings](s.owner.Get("/api/notifications")).MutedKinds)

	// The card is kept back while a page is in view, and sent as soon as Dana leaves.
	conn := s.server.Connect()
	awaitWatch := func(condition string) {
		apptest.Eventually(t, func(c *assert.CollectT) {
			assert.NoError(c, conn.QueryRow(t.Context(), `SELECT FROM notification_watches WHERE `+condition).Scan())
		})
	}
	awaitWatch(`in_view_until > now()`)
	asked := s.ask("Run the migration")
	awaitWatch(`memory->'waiting' <> '{}'`)
	dana.visit(origin + "/guide")
	dana.showPush(origin, device, "scout asks for approval · Launch")

	dana.visit(origin + dana.tapNotification(origin))
	dana.awaitTexts("[data-wanted] .need-text", "Run the migration")
	dana.awaitShown(`#notify[aria-pressed="true"]`)
	dana.click(`[data-wanted] [data-decision="approve"]`)
	dana.awaitTexts(".need-text", "Old news")
	require.Equal(t, api.Approve, s.card(asked).Decision)
	dana.deliverPush(origin, device)

	// A card that is decided elsewhere leaves the screen.
	dana.visit(origin + "/guide")
	asked = s.ask("Roll back")
	dana.showPush(origin, device, "scout asks for approval · Launch")
	s.owner.Post(s.room.API+"/approvals/"+asked.ID.String(), apptest.Object{"decision": "deny"}).Is(http.StatusOK)
	dana.deliverPush(origin, device)
	dana.await(shownNotifications, []string{})
	dana.await("caches.keys()", []string{})

	dana.visit(origin + "/notifications")
	hook := notifytest.NewReceiver(t)
	dana.click(`[data-opens="new-notifier-dialog"]`)
	dana.click(`[name="kind"][value="webhook"]`)
	dana.fill(`[name="url"]`, hook.URL)
	dana.pressEnter(0)
	dana.await(elementAt("#notifier-secret input")+`.value.startsWith("whsec_")`, true)
	dana.click("#test-notifier")
	dana.awaitTexts(`#notifier-deliveries [data-slot="status"]`, "Delivered")
	dana.click("#notifier-dialog .dialog-close")

	dana.requestsMayFail.Store(true) // The page learns of its own sign-out.
	dana.await(elementAt("#sign-out")+".click()", nil)
	dana.await("location.pathname", "/")
	dana.await("navigator.serviceWorker.getRegistrations()", []string{})
	left := apptest.Decode[[]api.Notifier](s.owner.Get("/api/notifiers"))
	require.Len(t, left, 1)
	require.Equal(t, api.NotifierWebhook, left[0].Kind)
}
