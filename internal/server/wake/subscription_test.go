package wake_test

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

const acceptBoth = "Accept: application/json, text/event-stream"

type rpcReply struct {
	Result object
	Error  struct {
		Code    int
		Message string
		Data    struct{ Reason string }
	}
}

// rpc calls as Ada, in the protocol that ChatGPT uses.
func (w world) rpc(client *apptest.Client, method string, params object) apptest.Reply {
	params["_meta"] = object{
		"io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": object{},
		"io.modelcontextprotocol/clientInfo": object{"name": "test", "version": "1"},
	}
	path := "/mcp-events/" + w.ada.Key
	if w.accessToken != "" {
		path = "/mcp"
	}
	return client.Post(path, object{"jsonrpc": "2.0", "id": 1, "method": method, "params": params},
		acceptBoth, "Mcp-Protocol-Version: 2026-07-28", "Mcp-Method: "+method, "Authorization: Bearer "+w.accessToken)
}

func (w world) call(method string, params object) rpcReply {
	return apptest.Decode[rpcReply](w.rpc(w.Guest(), method, params))
}

func newSubscriber(t *testing.T) *receiver {
	r := newReceiver(t)
	r.secret = "whsec_" + base64.StdEncoding.EncodeToString([]byte("twenty-four bytes or more"))
	return r
}

func (r *receiver) params() object {
	return object{
		"name": "agent.wake", "arguments": object{}, "cursor": nil,
		"delivery": object{"mode": "webhook", "url": r.url, "secret": r.secret},
	}
}

// beginSubscribing returns with the verification open. finish answers it with a challenge.
func (w world) beginSubscribing(r *receiver, params object) (challenge string, finish func(echo string) rpcReply) {
	replied, guest := make(chan apptest.Reply, 1), w.Guest()
	go func() { replied <- w.rpc(guest, "events/subscribe", params) }()
	call := r.next()
	require.Equal(w.t, "verification", call.Type)
	return call.Challenge, func(echo string) rpcReply {
		call.answers <- func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(api.JSON(object{"challenge": echo})) }
		return apptest.Decode[rpcReply](<-replied)
	}
}

func (w world) subscribe(r *receiver, params object) rpcReply {
	challenge, finish := w.beginSubscribing(r, params)
	return finish(challenge)
}

func TestAnAppsSubscriptionsEndWithItsConnection(t *testing.T) {
	w := setup(t)
	own, apps := newSubscriber(t), newSubscriber(t)
	require.Zero(t, w.subscribe(own, own.params()).Error)
	_, tokens := w.dana.ConnectApp(url.Values{"agent": {w.ada.ID.String()}})
	asApp := w
	asApp.accessToken = tokens.Access
	require.Zero(t, asApp.subscribe(apps, apps.params()).Error)
	subscriptions := func() []api.WakeTarget {
		return apptest.Decode[api.Wake](w.dana.Get("/api/agents/" + w.ada.ID.String() + "/wake")).Subscriptions
	}
	before := subscriptions()
	require.Len(t, before, 2)
	w.Guest().PostForm("/oauth/revoke", url.Values{"token": {tokens.Access}}).Is(http.StatusOK)
	require.Equal(t, before[:1], subscriptions())
}

func TestEventsAreAdvertisedAtEveryMCPAddress(t *testing.T) {
	w := setup(t)
	capabilities := object{"events": object{}, "tools": object{}}
	for _, path := range []string{"/mcp", "/mcp/" + w.ada.Key, "/mcp-events/" + w.ada.Key} {
		send := func(message object) rpcReply {
			message["jsonrpc"], message["id"] = "2.0", 1
			return apptest.Decode[rpcReply](w.Bearer(w.ada.Key).Post(path, message, acceptBoth).Is(http.StatusOK))
		}
		hello := object{
			"protocolVersion": "2025-11-25", "capabilities": object{}, "clientInfo": object{"name": "test", "version": "1"},
		}
		require.Equal(t, capabilities, send(object{"method": "initialize", "params": hello}).Result["capabilities"])
		require.Len(t, send(object{"method": "events/list"}).Result["events"], 1)
	}
	discovered := w.call("server/discover", object{}).Result
	require.Equal(t, []any{capabilities, "complete"}, []any{discovered["capabilities"], discovered["resultType"]})
	listed := w.call("events/list", object{}).Result
	require.Equal(t, "complete", listed["resultType"])
	require.Contains(t, string(api.JSON(listed)), `"required":["agentId"`)
}

func TestASubscriptionIsVerifiedCalledRenewedAndEnded(t *testing.T) {
	w := setup(t)
	subscriber := newSubscriber(t)
	made := w.subscribe(subscriber, subscriber.params()).Result
	require.Subset(t, made, object{"cursor": nil, "truncated": false})
	w.dana.AwaitState(w.room, "Ada", api.Wakeable)

	w.dana.Write(w.room, "@Ada")
	event := subscriber.next().answer(http.StatusOK)
	require.Equal(t, []any{"agent.wake", event.id(), "mention", made["id"]},
		[]any{event.Name, event.EventID, event.Data.Reason, event.header.Get("X-MCP-Subscription-Id")})

	params := subscriber.params()
	params["ttlMs"] = 600_000
	require.Equal(t, made["id"], w.subscribe(subscriber, params).Result["id"])
	subscriptions := w.overview().Subscriptions
	require.Len(t, subscriptions, 1)
	require.WithinRange(t, subscriptions[0].ExpiresAt.Time, time.Now(), time.Now().Add(10*time.Minute))

	for range 2 {
		require.Zero(t, w.call("events/unsubscribe", subscriber.params()).Error)
	}
	require.Empty(t, w.overview().Subscriptions)
}

func TestABadSubscriptionIsRefused(t *testing.T) {
	w := setup(t)
	subscriber := newSubscriber(t)
	_, finish := w.beginSubscribing(subscriber, subscriber.params())
	failed := finish("something else").Error
	require.Equal(t, []any{-32015, "challenge_failed"}, []any{failed.Code, failed.Data.Reason})

	for field, value := range map[string]any{
		"name": "other", "arguments": object{"room": "Launch"}, "ttlMs": -1,
		"delivery": object{"url": subscriber.url, "secret": "whsec_c2hvcnQ="},
	} {
		params := subscriber.params()
		params[field] = value
		require.Equal(t, -32602, w.call("events/subscribe", params).Error.Code, field)
	}
	require.Empty(t, w.overview().Subscriptions)
}

func TestSubscriptionsAreCappedAndExpire(t *testing.T) {
	w := setup(t)
	for range 5 {
		subscriber := newSubscriber(t)
		require.Zero(t, w.subscribe(subscriber, subscriber.params()).Error)
	}
	sixth := newSubscriber(t)
	require.Contains(t, w.subscribe(sixth, sixth.params()).Error.Message, "can have 5 subscriptions")

	w.Exec(`UPDATE wake_targets SET expires_at = now()`)
	w.dana.Write(w.room, "@Ada")
	require.Empty(t, w.overview().Deliveries)
	require.Zero(t, w.subscribe(sixth, sixth.params()).Error)
}

func TestANewKeyEndsSubscriptionsAndACutOffEndsEverything(t *testing.T) {
	w := setup(t)
	w.link(w.ada)
	early, late := newSubscriber(t), newSubscriber(t)
	require.Zero(t, w.subscribe(early, early.params()).Error)
	challenge, finish := w.beginSubscribing(late, late.params())

	w.dana.Post(agentPath(w.ada)+"/key", nil).Is(http.StatusOK)
	require.Equal(t, "unauthenticated", finish(challenge).Error.Data.Reason)
	require.Empty(t, w.overview().Subscriptions)
	require.NotNil(t, w.overview().Link)

	w.dana.Delete(agentPath(w.ada)).Is(http.StatusNoContent)
	require.Zero(t, w.count("wake_targets"))
}
