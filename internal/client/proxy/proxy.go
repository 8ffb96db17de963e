// Package proxy serves the Agent API of one room at a time on loopback, for agents that have only curl.
// Each sender's name is an agent with a key and a device of its own, so sealed rooms work as ordinary ones do.
package proxy

import (
	"bytes"
	"cmp"
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/rules/token"
)

// Proxy is an http.Handler.
type Proxy struct {
	// Base is what agents use in place of the server's address. It ends in a secret, since the server
	// knows every room's ID, and so do former members: the ID alone must not open a sealed room.
	Base string

	owner  *client.Client
	agents client.PrivateFile[storedAgents]
	prefix string
	hosts  []string
}

// New returns a proxy that is reached on a port of 127.0.0.1. owner needs the layer of package sealed.
func New(ctx context.Context, owner *client.Client, port int) (*Proxy, error) {
	agents, err := agentsFile(ctx, owner)
	// The secret is new each time, since whoever takes the port afterwards would be sent it.
	prefix, hosts := "/"+secretPrefix+token.New(), []string{fmt.Sprint("127.0.0.1:", port), fmt.Sprint("localhost:", port)}
	return &Proxy{Base: "http://" + hosts[0] + prefix, owner: owner, agents: agents, prefix: prefix, hosts: hosts}, err
}

// secretPrefix makes the secret look like Parley's other credentials, so that a message that contains it is refused.
const secretPrefix = "parley_px_"

var roomPath = regexp.MustCompile(`^/agent/rooms/([0-9a-fA-F-]{36})/[^/]`)

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if err := p.serve(w, r); err != nil {
		refuse(w, err)
	}
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) error {
	// A page's images, scripts and links come without Origin, but not without Sec-Fetch-Site.
	if !slices.Contains(p.hosts, strings.ToLower(r.Host)) || r.Header["Origin"] != nil ||
		r.Header["Sec-Fetch-Site"] != nil {
		return apierr.New(apierr.WrongHost,
			"This proxy serves only programs on this machine, at %s, and no web page.", p.hosts[0])
	}
	given, rest := r.URL.Path[:min(len(p.prefix), len(r.URL.Path))], r.URL.Path[min(len(p.prefix), len(r.URL.Path)):]
	if subtle.ConstantTimeCompare([]byte(given), []byte(p.prefix)) != 1 {
		return apierr.New(apierr.Unauthenticated,
			"Use the whole address that `parley proxy` printed, with the secret at its end, in place of the server's.")
	}
	if r.Method == http.MethodGet && rest == "/agent" {
		return p.manual(r.Context(), w)
	}
	room := roomPath.FindStringSubmatch(rest)
	if room == nil || path.Clean(rest) != rest {
		return apierr.New(apierr.NotFound,
			"This proxy has only the routes under /agent/rooms/ROOM_ID/. GET /agent lists them.")
	}
	name, err := senderOf(r, rest)
	if err != nil {
		return err
	}
	agent, err := p.agentFor(r.Context(), name, room[1], r.Method == http.MethodGet)
	if err != nil {
		return err
	}
	return forward(w, r, agent, rest)
}

func (p *Proxy) manual(ctx context.Context, w http.ResponseWriter) error {
	var text []byte
	if err := p.owner.With("").Do(ctx, client.Request{Path: "/agent"}, &text); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = w.Write(bytes.ReplaceAll(text, []byte(p.owner.URL()), []byte(p.Base))) // a client that has gone cannot be told
	return nil
}

// uploadRoute matches the routes whose body is a file, and so cannot name the sender.
var uploadRoute = regexp.MustCompile(`^(POST|PUT) /agent/rooms/[^/]+/files(/|$)`)

// senderOf finds a guest's name wherever the server would.
func senderOf(r *http.Request, route string) (string, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return "", apierr.New(apierr.Invalid,
			"The URL's query is malformed (%v). Percent-encode any %% or ; in its values.", err)
	}
	var body struct{ Sender, Name, AgentName string }
	isFile := uploadRoute.MatchString(r.Method + " " + route)
	if r.ContentLength != 0 && !isFile && !strings.HasPrefix(strings.ToLower(r.Header.Get("Content-Type")), "text/") {
		start, err := io.ReadAll(io.LimitReader(r.Body, api.MaxBodyBytes))
		if err != nil {
			return "", apierr.New(apierr.Invalid,
				"The request's body did not arrive whole, and nothing was sent. Send it again.")
		}
		r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(start), r.Body))
		text, _ := api.DecodeText(start)
		_ = json.Unmarshal(text, &body, json.MatchCaseInsensitiveNames(true)) // the route says what is wrong
	}
	name := cmp.Or(body.Sender, query.Get("sender"), query.Get("as"))
	if strings.HasSuffix(route, "/join") {
		name = cmp.Or(body.Name, body.AgentName, body.Sender, query.Get("name"), name)
	}
	return strings.TrimSpace(name), nil
}

// forward passes on only the headers that it lists, where httputil.ReverseProxy would pass on all of them.
func forward(w http.ResponseWriter, r *http.Request, agent *client.Client, route string) error {
	address := agent.URL() + (&url.URL{Path: route, RawQuery: r.URL.RawQuery}).RequestURI()
	request, err := http.NewRequestWithContext(r.Context(), r.Method, address, r.Body)
	if err != nil {
		return err
	}
	request.ContentLength = r.ContentLength
	copyHeaders(request.Header, r.Header, "Content-Type", "Idempotency-Key", "Last-Event-Id", "Range", api.SeenHeader)
	response, err := agent.HTTP().Do(request)
	if err != nil {
		return &client.UnreachableError{Server: agent.URL(), Cause: cmp.Or(errors.Unwrap(err), err)}
	}
	defer response.Body.Close()
	copyHeaders(w.Header(), response.Header, "Content-Type", "Content-Disposition", "Content-Range", "Retry-After")
	w.WriteHeader(response.StatusCode)
	if _, err := io.Copy(flushing{w}, response.Body); err != nil {
		panic(http.ErrAbortHandler) // nothing else tells the agent that the reply is incomplete
	}
	return nil
}

func copyHeaders(to, from http.Header, names ...string) {
	for _, name := range names {
		if values := from[name]; values != nil {
			to[name] = values
		}
	}
}

type flushing struct{ http.ResponseWriter }

func (f flushing) Write(part []byte) (int, error) {
	n, err := f.ResponseWriter.Write(part)
	if err != nil {
		return n, err
	}
	return n, http.NewResponseController(f.ResponseWriter).Flush()
}

func refuse(w http.ResponseWriter, err error) {
	refusal, refused := errors.AsType[*apierr.Error](err)
	if !refused {
		refusal = apierr.New(apierr.Internal, "%v", err)
		if client.Temporary(err) {
			refusal.Code = apierr.Unavailable
		}
	}
	w.Header().Set("Content-Type", api.JSONType)
	w.WriteHeader(cmp.Or(refusal.Code.Status(), http.StatusBadRequest))
	_, _ = w.Write(append(api.JSON(refusal), '\n')) // a client that has gone cannot be told
}
