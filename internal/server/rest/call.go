package rest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/cost"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/operation"
	"github.com/parley/parley/internal/server/reading"
)

// call is one request.
type call struct {
	operation.Call
	config *Config
	spec   *op.Spec
	w      http.ResponseWriter
	r      *http.Request
	query  url.Values
	// delivery is what to mark as read once the reply has left.
	delivery *reading.Delivery
	shares   cost.Shares
	// toldMembers are those that a page's stream has been told of.
	toldMembers []api.Member
}

func (a *API) newCall(spec *op.Spec, w http.ResponseWriter, r *http.Request) (*call, error) {
	// r.URL.Query would drop a malformed parameter without a word.
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, apierr.New(apierr.Invalid,
			"The URL's query is malformed (%v). Percent-encode any %% or ; in its values.", err)
	}
	for _, f := range spec.Fields {
		if f.Path != "" && r.URL.RawPath != "" { // which is when chi leaves the values escaped
			value, _ := url.PathUnescape(r.PathValue(f.Path)) // net/http has refused a malformed path
			r.SetPathValue(f.Path, value)
		}
	}
	c := &call{config: &a.Config, spec: spec, w: w, r: r, query: query}
	c.Call = operation.Call{
		Services: a.Services, Actor: chat.Anonymous, Ctx: r.Context(), WaitCtx: r.Context(),
		RoomID: r.PathValue("id"), IdempotencyKey: r.Header.Get("Idempotency-Key"),
		Deliver: func(delivery *reading.Delivery) { c.delivery = delivery },
	}
	return c, nil
}

func (c *call) serve() error {
	if err := c.chooseFormat(); err != nil {
		return err
	}
	c.catchGuessedCursor()
	in, signature, err := c.spec.Decode(c.r, c.query, 0)
	if err != nil {
		return err
	}
	if err := c.sign(signature); err != nil {
		return err
	}
	if c.query.Has("wait") && c.spec.Takes("wait") {
		wait, _ := api.ParseWait(c.query.Get("wait")) // the operation refuses a wrong one
		httpx.AllowWriting(c.w, c.r, wait)
		defer c.waitWhileSignedIn()()
	}
	c.countReply()
	var reply any
	if handler := handlers[c.spec]; handler != nil {
		reply, err = handler(c, in)
	} else {
		reply, err = c.Call.Call(c.Ctx, c.spec, in)
	}
	if err == nil && reply != (op.Raw{}) {
		c.attributeReply(reply)
		c.send(c.spec.Status(reply), reply)
	}
	return err
}

func (c *call) chooseFormat() (err error) {
	c.Format, err = api.Format(c.query, c.spec.Formats...)
	switch {
	case c.Format == "text", c.query.Get("fit") == "text":
		c.Form = api.TextForm
	case c.Person != nil:
		c.Form = httpx.HTMLForm(c.Ctx, c.config.Markdown)
	default:
		c.Form = api.JSONForm
	}
	return err
}

var guessedCursors = []string{"sinceCursor", "since-cursor", "since", "after", "nextCursor", "next_cursor"}

// catchGuessedCursor makes a read fail if its cursor is under a wrong but likely name. If that name were ignored, the
// caller would read from the start every time.
func (c *call) catchGuessedCursor() {
	if slices.ContainsFunc(guessedCursors, c.query.Has) && !c.query.Has("since_cursor") && !c.query.Has("cursor") &&
		c.spec.InRoom() && c.spec.Takes("since_cursor") {
		c.query.Set("since_cursor", strconv.Itoa(chat.BadCursor))
	}
}

// sign completes the actor with what the request says of its sender: a guest's name, and how far it has read.
func (c *call) sign(body api.Signature) (err error) {
	sender := cmp.Or(body.Sender, c.query.Get("sender"))
	if c.Person != nil {
		// A program that gives a name means to speak under it, and must not end up speaking as the person.
		if c.spec.Is(op.Signed) && c.Person.Via.Scope == api.ScopeFull && sender != "" &&
			rules.NameKey(sender) != rules.NameKey(c.Person.Name) {
			return apierr.New(apierr.Invalid, "Nothing was stored: under /api a token speaks as its person, so leave "+
				"sender out. To speak as %.64q, use /agent/rooms/ID without the token, or with an agent's key.", sender)
		}
		return nil
	}
	switch {
	case !c.Actor.IsKeyless():
	case c.spec.Is(op.Signed | op.Named):
		c.Actor, err = chat.Guest(cmp.Or(sender, c.query.Get("as")))
	case c.spec.Is(op.Reader):
		c.Actor, err = chat.Guest(c.query.Get("as"))
	}
	c.Actor = c.Actor.HavingSeen(cmp.Or(c.query.Get("seen"), c.r.Header.Get(api.SeenHeader))).HavingSeen(string(body.Seen))
	return err
}

// waitWhileSignedIn ends WaitCtx when a person's credential ends. The services check other callers again by themselves.
func (c *call) waitWhileSignedIn() (done func()) {
	if c.Person == nil {
		return func() {}
	}
	c.WaitCtx, done = c.config.Sessions.WhileSignedIn(c.r, *c.Person)
	return done
}

// send writes a reply, and only then marks the messages in it as read.
func (c *call) send(status int, reply any) {
	if c.delivery != nil {
		if c.delivery.Pending() {
			c.w.Header().Set("Transfer-Encoding", "chunked")
		}
		defer httpx.Confirm(c.config.Log, c.w, c.r, c.delivery)
	}
	switch {
	case status == http.StatusNoContent:
		c.w.WriteHeader(status)
	case c.Format == "text":
		httpx.WriteText(c.w, status, reply.(api.Texter).Text())
	case c.Format == "json", status == http.StatusAccepted:
		httpx.WriteJSON(c.w, status, reply)
	default:
		c.sendFile(reply)
	}
}

// sendPending tells a caller that it has knocked, in the text form if it has asked for that of any route.
func (c *call) sendPending(pending api.Pending) {
	c.delivery, c.Format = nil, strings.ToLower(c.query.Get("format"))
	c.send(http.StatusAccepted, pending)
}
