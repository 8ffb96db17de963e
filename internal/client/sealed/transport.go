package sealed

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

// RoundTrip implements client.Layer. Every request of the client passes here, so none can go round the layer.
func (l *Layer) RoundTrip(bare *client.Client, request *http.Request) (*http.Response, error) {
	x := &exchange{
		session: session{l, bare}, ctx: request.Context(), request: request.Clone(request.Context()),
		idempotencyKey: request.Header.Get("Idempotency-Key"),
	}
	x.request.Body = cmp.Or(request.Body, io.ReadCloser(http.NoBody))
	response, err := x.serve()
	if request.Body != nil && (response == nil || response.Request == x.request) { // else the transport closes it
		request.Body.Close()
	}
	if pending, knocked := errors.AsType[*client.PendingError](err); knocked {
		return x.encode(http.StatusAccepted, pending.Pending), nil
	}
	if err != nil {
		return x.refuse(err)
	}
	return response, nil
}

var roomPath = regexp.MustCompile(`^(?:/api|/agent|/agent/runner)/rooms/([^/]+)(/|$)`)

// noteSeen makes every change that is sent for this request say how far its sender has read. It can set that on the
// client, since each request has its own copy.
func (x *exchange) noteSeen(seen string) error {
	x.api.Seen = cmp.Or(seen, x.api.Seen)
	return refuseTicket(x.api.Seen)
}

func (x *exchange) serve() (_ *http.Response, err error) {
	if err := x.noteSeen(cmp.Or(x.request.URL.Query().Get("seen"), x.request.Header.Get(api.SeenHeader))); err != nil {
		return nil, err
	}
	if x.request.Method == http.MethodPost && x.request.URL.Path == "/mcp" {
		return x.serveMCP()
	}
	spec := op.Match(x.request)
	inRoom := roomPath.FindStringSubmatch(x.request.URL.Path)
	if inRoom == nil || spec == op.JoinRoom.Spec {
		if spec == nil || spec.Sealed != op.Handled {
			return x.pass()
		}
		if spec.InRoom() { // the room's ID starts with an escaped slash
			return nil, errNotRoomID
		}
		return x.run(spec, 0)
	}
	staysOut := spec == op.Leave.Spec || strings.HasPrefix(x.request.URL.Path, "/agent/runner/")
	x.room, err = x.find(x.ctx, inRoom[1], staysOut)
	switch {
	case spec == op.Join.Spec && apierr.Is(err, apierr.AdmissionRequired): // a knock has no words
		return x.pass()
	case err != nil:
		return nil, err
	case x.room == nil && spec == op.Briefing.Spec:
		return x.run(spec, 0)
	case x.room == nil:
		return x.pass()
	case spec == nil, spec.Sealed == op.Refused:
		return nil, errNotInSealedRoom
	}
	return x.run(spec, op.Strict|op.StrictURL)
}

// run answers a request as the server would have.
func (x *exchange) run(spec *op.Spec, strictness op.Flags) (_ *http.Response, err error) {
	query := x.request.URL.Query()
	if !spec.Takes("name") {
		query.Del("name") // some agents put theirs in every URL
	}
	if x.format, err = api.Format(query, spec.Formats...); err != nil {
		return nil, err
	}
	in, signature, err := spec.Decode(x.request, query, strictness)
	if err != nil {
		return nil, err
	}
	if err := x.noteSeen(string(signature.Seen)); err != nil {
		return nil, err
	}
	reply, err := x.Call(x.ctx, spec, in)
	if err != nil {
		return nil, err
	}
	return x.encode(spec.Status(reply), reply), nil
}

func (x *exchange) encode(status int, reply any) *http.Response {
	note, isNote := reply.(api.Note)
	file, isFile := reply.(api.Download)
	contentType, body := api.JSONType, ""
	switch {
	case reply == op.Raw{}:
		return x.response
	case isFile && x.format == "raw":
		recorder := httptest.NewRecorder()
		recorder.Header().Set("Content-Type", api.TypeBinary)
		http.ServeContent(recorder, x.request, "", time.Time{}, file.Content)
		response := recorder.Result()
		response.Request = x.request
		return response
	case status == http.StatusNoContent:
	case isNote && x.format == "markdown":
		contentType, body = api.MarkdownType, note.File()
	case x.format == "text":
		contentType, body = "text/plain; charset=utf-8", reply.(api.Texter).Text()
	default:
		body = string(api.JSON(reply)) + "\n"
	}
	return x.respond(status, contentType, io.NopCloser(strings.NewReader(body)))
}

func (x *exchange) respond(status int, contentType string, body io.ReadCloser) *http.Response {
	header := http.Header{"Content-Type": {contentType}}
	return &http.Response{StatusCode: status, Header: header, Body: body, ContentLength: -1, Request: x.request}
}

// peekBody gives the request's body, and leaves it to be read again.
func (x *exchange) peekBody() ([]byte, error) {
	body, err := api.ReadBytes(x.request)
	x.request.Body.Close()
	x.request.Body, x.request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return body, err
}

// pass sends a request on as it came, unless it would show the server a ticket.
func (x *exchange) pass() (_ *http.Response, err error) {
	var body []byte
	if x.request.ContentLength > 0 && x.request.ContentLength <= api.MaxBodyBytes {
		if body, err = x.peekBody(); err != nil {
			return nil, err
		}
	}
	if ticketPattern.Match(body) || ticketPattern.MatchString(x.request.URL.RequestURI()) {
		return nil, errTicketInText
	}
	response, err := x.api.HTTP().Transport.RoundTrip(x.request)
	if err != nil {
		return nil, &client.UnreachableError{Server: x.api.URL(), Cause: err}
	}
	return response, nil
}

func (x *exchange) refuse(err error) (*http.Response, error) {
	if unreachable, is := errors.AsType[*client.UnreachableError](err); is {
		return nil, unreachable.Cause
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return nil, errors.Unwrap(err)
	}
	refusal := apierr.Error{Code: apierr.Internal, Message: err.Error()}
	if given, is := errors.AsType[*apierr.Error](err); is {
		refusal = *given
	}
	if unread := client.Unread(err); x.room != nil && unread != nil {
		if err := x.room.openMessages(x.ctx, unread, 0); err != nil {
			return x.refuse(err)
		}
	}
	x.format = "json"
	response := x.encode(cmp.Or(refusal.Code.Status(), http.StatusBadRequest), refusal)
	if refusal.RetryAfter > 0 {
		response.Header.Set("Retry-After", strconv.Itoa(int(refusal.RetryAfter.Seconds())))
	}
	return response, nil
}
