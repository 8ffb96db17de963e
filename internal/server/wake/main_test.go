package wake_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/test/apptest"
)

func TestMain(m *testing.M) { apptest.Main(m) }

type object = apptest.Object

const (
	dataKey = "DATA_KEY=a-key-for-tests-that-is-long-enough"
	// hidden is in every URL and header that must not be shown again.
	hidden = "hunter2"
)

// world is a server that may call loopback, with one room, its owner Dana, and her agent Ada.
type world struct {
	*apptest.Server
	t    *testing.T
	dana *apptest.Client
	room apptest.Room
	ada  api.JoinCard
	// accessToken, if set, makes rpc call as an app of Ada's.
	accessToken string
}

func setup(t *testing.T, settings ...string) world {
	t.Helper()
	t.Parallel()
	server := apptest.Start(t, append([]string{dataKey, "WAKE_ALLOW_CIDRS=127.0.0.1"}, settings...)...)
	t.Cleanup(func() { assert.NotRegexp(t, hidden+"|whsec_", server.Log.String()) })
	w := world{Server: server, t: t, dana: server.Person("dana@example.com")}
	w.room = w.dana.CreateRoom("Launch")
	w.ada = w.dana.CreateAgent("Ada", w.room)
	return w
}

func agentPath(agent api.JoinCard) string { return "/api/agents/" + agent.ID.String() }

func (w world) put(agent api.JoinCard, link object) apptest.Reply {
	return w.dana.Do(http.MethodPut, agentPath(agent)+"/wake", link)
}

// link gives an agent a wake link to a new receiver.
func (w world) link(agent api.JoinCard) *receiver {
	r := newReceiver(w.t)
	reply := w.put(agent, object{"url": r.url, "headerName": "Authorization", "headerValue": "Bearer " + hidden})
	r.secret = apptest.Decode[api.WakeTarget](reply.Is(http.StatusOK)).Secret
	return r
}

func (w world) test() apptest.Reply { return w.dana.Post(agentPath(w.ada)+"/wake/test", nil) }

func (w world) overview() api.Wake {
	reply := w.dana.Get(agentPath(w.ada) + "/wake").Is(http.StatusOK)
	assert.NotRegexp(w.t, hidden+"|whsec_", reply.Body)
	return apptest.Decode[api.Wake](reply)
}

// awaitLatest waits for the state of Ada's newest delivery, and gives all of them.
func (w world) awaitLatest(status api.DeliveryStatus, outcome string) (deliveries []api.WakeDelivery) {
	w.t.Helper()
	apptest.Eventually(w.t, func(t *assert.CollectT) {
		deliveries = w.overview().Deliveries
		require.NotEmpty(t, deliveries)
		assert.Equal(t, status, deliveries[0].Status)
		assert.Contains(t, deliveries[0].Outcome, outcome)
	})
	return deliveries
}

func (w world) count(table string) (rows int) {
	require.NoError(w.t, w.Connect().QueryRow(w.t.Context(), "SELECT count(*) FROM "+table).Scan(&rows))
	return rows
}

// receiver is an endpoint whose calls stay open until the test answers them.
type receiver struct {
	t           *testing.T
	url, secret string
	calls       chan received
}

type received struct {
	header  http.Header
	uri     string
	body    []byte
	at      time.Time
	answers chan http.HandlerFunc

	Type, Name, EventID, Challenge string
	Data                           struct {
		Reason string
		Count  int
	}
}

func newReceiver(t *testing.T) *receiver {
	r := &receiver{t: t, calls: make(chan received, 1000)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body) // a short one fails its verification
		c := received{
			header: request.Header, uri: request.RequestURI, body: body, at: time.Now(), answers: make(chan http.HandlerFunc, 1),
		}
		r.calls <- c
		select {
		case answer := <-c.answers:
			answer(w, request)
		case <-request.Context().Done():
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	r.url = server.URL + "/" + hidden + "?token=" + hidden
	return r
}

// next gives the next call, which must be signed.
func (r *receiver) next() received {
	r.t.Helper()
	c := apptest.Await(r.t, r.calls)
	verifier, err := standardwebhooks.NewWebhook(r.secret)
	require.NoError(r.t, err)
	require.NoError(r.t, verifier.Verify(c.body, c.header))
	require.NoError(r.t, json.Unmarshal(c.body, &c))
	return c
}

func (c received) id() string { return c.header.Get("webhook-id") }

// answer takes headers as names and values in turn.
func (c received) answer(status int, headers ...string) received {
	c.answers <- func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(status)
	}
	return c
}
