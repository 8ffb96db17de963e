package client

import (
	"context"
	"fmt"
	"net/http"

	"github.com/parley/parley/internal/rules/token"
)

// Layer sits between a client and its server, and encrypts and decrypts for sealed rooms. Package sealed implements it.
// Its methods get the client without the layer, so that they can reach the server.
type Layer interface {
	RoundTrip(bare *Client, request *http.Request) (*http.Response, error)
	// TakeTicket keeps the ticket that a text holds, and gives its room's ID.
	TakeTicket(ctx context.Context, text string) (roomID string, err error)
	// CheckName refuses a room that the server gives the name of another, sealed one.
	CheckName(ctx context.Context, bare *Client, name, roomID string) error
}

// Bare is the client without its layer.
func (c *Client) Bare() *Client {
	bare := *c
	bare.Layer = nil
	return &bare
}

// Identity is a hash of the credential, which can be stored or compared without giving the secret away.
func (c *Client) Identity() string { return fmt.Sprintf("%x", token.Hash("identity "+c.secret)) }

// Origin is the server's address, with 127.0.0.1 spelled as localhost so that both count as one server.
func (c *Client) Origin() string { return byOneName.Replace(c.url + "/") }
