//go:build unix

package e2e_test

import (
	"bufio"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/test/apptest"
)

const publicHost = "chat.example.com"

// front is Caddy with one of the shipped Caddyfiles. Its client finds it on loopback, under the public name.
type front struct {
	site
	process
}

func startFront(t *testing.T, caddyfile string, upstreams ...string) front {
	t.Helper()
	_, err := exec.LookPath("caddy")
	skipUnlessInstalled(t, err, "this test needs caddy on PATH")

	port := apptest.FreePort(t)
	caddy := exec.Command("caddy", "run", "--adapter", "caddyfile", "--config", checkout+"/deploy/caddy/"+caddyfile)
	caddy.Env = []string{
		"HOME=" + t.TempDir(), "PARLEY_SITE=http://" + publicHost + ":" + port,
		"PARLEY_UPSTREAMS=" + strings.Join(upstreams, " "),
		"PARLEY_CADDY_OPTIONS=admin off\nauto_https off\ndefault_bind 127.0.0.1",
	}
	p := (&machine{t: t}).start(caddy)
	p.awaitOutput(t, "serving initial configuration")

	transport := &http.Transport{MaxIdleConnsPerHost: 16,
		DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, "127.0.0.1:"+port)
		}}
	t.Cleanup(transport.CloseIdleConnections)
	client := &http.Client{
		Transport: transport, Timeout: 2 * apptest.Patience,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return front{site{client, "http://" + publicHost}, p}
}

func TestTheShippedCaddyfiles(t *testing.T) {
	t.Parallel()
	for _, caddyfile := range []string{"Caddyfile", "Caddyfile.replicas"} {
		t.Run(caddyfile, func(t *testing.T) {
			t.Parallel()
			server := apptest.Start(t, "BASE_URL=http://localhost")
			dana := server.Person("dana@example.com")
			room := dana.CreateRoom("Launch")
			key := dana.CreateAgent("Ada", room).Key
			link, err := url.Parse(server.SigninLink("dana@example.com"))
			require.NoError(t, err)
			server.Restart("BASE_URL=https://" + publicHost)
			proxy := startFront(t, caddyfile, strings.TrimPrefix(server.URL, "http://"))

			page, err := proxy.client.Get(proxy.url + "/guide")
			require.NoError(t, err)
			require.NoError(t, page.Body.Close())
			require.True(t, page.Uncompressed, "pages are compressed")

			stream, err := proxy.client.Get(proxy.url + room.Agent + "/stream?as=watcher")
			require.NoError(t, err)
			require.False(t, stream.Uncompressed, "streams are not")
			events := bufio.NewScanner(stream.Body)
			for _, content := range []string{"first", "second"} {
				server.Guest().Say(room, "bot", content)
				for !strings.Contains(events.Text(), content) {
					require.True(t, events.Scan(), "each message arrives before the next is sent: %v", events.Err())
				}
			}
			require.NoError(t, stream.Body.Close())

			transport := &mcp.StreamableClientTransport{Endpoint: proxy.url + "/mcp/" + key, HTTPClient: proxy.client}
			session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).
				Connect(t.Context(), transport, nil)
			require.NoError(t, err)
			result, err := session.CallTool(t.Context(), &mcp.CallToolParams{
				Name: "read_new_messages", Arguments: apptest.Object{"wait": 0},
			})
			require.NoError(t, err)
			require.Contains(t, result.Content[0].(*mcp.TextContent).Text, "  second\n")
			require.NoError(t, session.Close())

			secret := token.New()
			headers := []string{
				"Referer: https://" + publicHost + "/room/" + room.ID, "Cookie: a=" + secret, "Authorization: Bearer " + key,
				"X-Api-Key: " + key,
			}
			paths := []string{
				link.Path, "/invite/" + secret, "/mcp/" + key, "/rooms/" + room.ID, "/room/" + strings.ToUpper(room.ID),
				room.Agent + "/messages",
				"/auth/google/callback?code=brief", "/signin?next=%2Froom%2F" + room.ID,
			}
			for _, path := range paths {
				proxy.ask(http.MethodGet, path, "", headers...)
			}
			signedIn, err := proxy.client.Post(proxy.url+link.Path, "", nil)
			require.NoError(t, err)
			require.NoError(t, signedIn.Body.Close())
			for path, compressed := range map[string]bool{"/api/rooms": false, "/needs": false, room.API + "/status": true} {
				request, err := http.NewRequest(http.MethodGet, proxy.url+path, nil)
				require.NoError(t, err)
				request.AddCookie(signedIn.Cookies()[0])
				reply, err := proxy.client.Do(request)
				require.NoError(t, err)
				require.NoError(t, reply.Body.Close())
				require.Equal(t, http.StatusOK, reply.StatusCode, path)
				require.Equal(t, compressed, reply.Uncompressed, "%s: what spans a person's rooms is not compressed", path)
			}

			// An upstream that is well, but hangs up on every request, gives a 502 with no wait for retries.
			broken := startFront(t, caddyfile, startHangingUp(t))
			for _, path := range paths {
				status, _ := broken.ask(http.MethodPost, path, "", headers...)
				require.Equal(t, http.StatusBadGateway, status)
			}

			apptest.Eventually(t, func(t *assert.CollectT) {
				assert.Contains(t, proxy.output.String(), signedIn.Header.Get("X-Request-Id"))
				assert.Equal(t, len(paths), strings.Count(broken.output.String(), `"logger":"http.log.error`))
			})
			logs := strings.ToLower(proxy.output.String() + broken.output.String())
			require.Contains(t, logs, `"uri":"/agent/rooms/*/messages"`)
			for _, hidden := range []string{
				room.ID, key, secret, strings.TrimPrefix(link.Path, "/signin/"), "brief", signedIn.Cookies()[0].Value,
			} {
				require.NotContains(t, logs, strings.ToLower(hidden))
			}
		})
	}
}

func startHangingUp(t *testing.T) (address string) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/readyz" {
			panic(http.ErrAbortHandler)
		}
	}))
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}
