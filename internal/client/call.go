package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"time"

	"github.com/parley/parley/internal/api"
)

const (
	// replyTimeout is how long one attempt may take, beyond any wait that it asked for.
	replyTimeout = 30 * time.Second
	maxReply     = 64 << 20
)

// Request is one call of the API.
type Request struct {
	// Method is GET if it is empty.
	Method string
	// Path starts with a slash, and is already escaped.
	Path   string
	Query  url.Values
	Header http.Header
	// Body is sent as JSON, unless it is nil.
	Body any
	// Wait asks the server to hold the request, and allows for that.
	Wait time.Duration
	// A POST that may have arrived is sent again only if it has an IdempotencyKey, or is Repeatable by its nature.
	IdempotencyKey string
	Repeatable     bool
}

// Do makes a request, trying again for as long as the client's Patience lasts. It decodes the JSON reply
// into reply, which may be nil. A *[]byte gets the reply as it came.
func (c *Client) Do(ctx context.Context, request Request, reply any) error {
	return c.retry(ctx, request, func() error {
		ctx, cancel := context.WithTimeout(ctx, request.Wait+replyTimeout)
		defer cancel()
		response, err := c.send(ctx, request)
		if err != nil {
			return err
		}
		return c.read(response, reply)
	})
}

// Download is Do for a reply of any length, which the caller reads and closes. It is tried again only until it begins.
func (c *Client) Download(ctx context.Context, request Request) (body io.ReadCloser, err error) {
	err = c.retry(ctx, request, func() error {
		body, err = c.open(ctx, request)
		return err
	})
	return body, err
}

// read decodes a successful response, and closes it.
func (c *Client) read(response *http.Response, reply any) error {
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return c.unreachable(err)
	}
	status := response.StatusCode
	if pending := new(PendingError); status == http.StatusAccepted && json.Unmarshal(body, pending) == nil &&
		pending.Next != "" {
		return pending
	}
	if raw, ok := reply.(*[]byte); ok {
		*raw = body
		return nil
	}
	if reply == nil || status == http.StatusNoContent {
		return nil
	}
	if err := json.Unmarshal(body, reply); err != nil {
		return fmt.Errorf("%s did not answer as a Parley server does (%w); check the address", c.url, err)
	}
	return nil
}

// send makes one attempt, and gives a response only if it is a success.
func (c *Client) send(ctx context.Context, r Request) (*http.Response, error) {
	query := url.Values{}
	maps.Copy(query, r.Query)
	if r.Wait > 0 {
		query.Set("wait", Seconds(r.Wait))
	}
	address := c.url + r.Path
	if len(query) > 0 {
		address += "?" + query.Encode()
	}
	var body io.Reader
	if r.Body != nil {
		body = bytes.NewReader(api.JSON(r.Body))
	}
	request, err := http.NewRequestWithContext(ctx, cmp.Or(r.Method, http.MethodGet), address, body)
	if err != nil {
		return nil, withoutURL(err)
	}
	maps.Copy(request.Header, r.Header)
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if r.IdempotencyKey != "" {
		request.Header.Set("Idempotency-Key", r.IdempotencyKey)
	}
	return c.roundTrip(request)
}

func (c *Client) roundTrip(request *http.Request) (*http.Response, error) {
	response, err := c.HTTP().Do(request)
	if err != nil {
		return nil, c.unreachable(err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		return nil, c.refusal(response)
	}
	return response, nil
}
