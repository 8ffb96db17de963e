// Package client is the only way in which the parley program talks to a server. It uses the public API alone. A refusal
// is an *apierr.Error, and a server that does not answer gives an *UnreachableError.
package client

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules/token"
)

const (
	// DefaultPatience is a new client's Patience.
	DefaultPatience = 20 * time.Second
	// Forever is the Patience of a client that gives up only when its context ends.
	Forever = time.Duration(1<<63 - 1)
)

// Client is one credential on one server. It is safe for concurrent use, and a copy can be given other settings.
type Client struct {
	// Patience is how long a call goes on trying again. Zero tries once. Streams reconnect for ever.
	Patience time.Duration
	// OnRetry, if set, is told of each failure that a call will try again after.
	OnRetry func(err error, delay time.Duration)
	// Layer, if set, stands between the client and its server.
	Layer Layer
	// Seen, if set, says with every change how far the agent has read: a Cursor of the room's, or an inbox's.
	Seen string

	url, secret string
}

// New returns a client for a server's address. The secret is a personal token, an agent's key, or empty.
func New(server, secret string) (*Client, error) {
	url, err := ParseServer(server)
	if err != nil {
		return nil, err
	}
	return &Client{Patience: DefaultPatience, url: url, secret: secret}, nil
}

// With returns a client like this one, with another credential.
func (c *Client) With(secret string) *Client {
	other := *c
	other.secret = secret
	return &other
}

// HavingSeen returns a client like this one, with another Seen.
func (c *Client) HavingSeen(seen string) *Client {
	other := *c
	other.Seen = seen
	return &other
}

// URL is the server's address, without a final slash.
func (c *Client) URL() string { return c.url }

// IsPerson reports whether the credential is a personal token, of either scope.
func (c *Client) IsPerson() bool { return strings.HasPrefix(c.secret, token.PersonalPrefix) }

// IsAgent reports whether the credential is an agent's key.
func (c *Client) IsAgent() bool { return strings.HasPrefix(c.secret, token.AgentPrefix) }

// HTTP is for libraries that make their own requests, as MCP's does. It adds the credential, follows
// no redirect, refuses every other server, and does not try again.
func (c *Client) HTTP() *http.Client {
	return &http.Client{
		Transport:     transport{c},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

var errOtherServer = errors.New("a credential goes only to its own server")

// transport hands a request to the client's layer if it has one, and otherwise sends it with the credential.
type transport struct{ *Client }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme+"://"+request.URL.Host != t.url {
		if request.Body != nil {
			request.Body.Close()
		}
		return nil, errOtherServer
	}
	if t.Layer != nil {
		bare := t.Bare()
		bare.Patience = 0 // the caller tries the whole request again
		return t.Layer.RoundTrip(bare, request)
	}
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "parley")
	if t.secret != "" {
		request.Header.Set("Authorization", "Bearer "+t.secret)
	}
	if t.Seen != "" && request.Method != http.MethodGet && request.Header.Get(api.SeenHeader) == "" {
		request.Header.Set(api.SeenHeader, t.Seen)
	}
	return http.DefaultTransport.RoundTrip(request)
}
