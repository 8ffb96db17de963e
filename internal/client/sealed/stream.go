package sealed

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

const maxEvent = 16 << 20

func (x *exchange) stream(since op.Since) error {
	if _, err := x.room.freshKeys(x.ctx); err != nil {
		return err
	}
	server, last := x.room.server(), x.request.Header.Get("Last-Event-ID")
	if err := refuseTicket(api.Value(since.SinceCursor) + api.Value(since.Cursor) + last); err != nil {
		return err
	}
	if last != "" {
		server.Header.Set("Last-Event-ID", last)
	}
	events, err := server.Open(x.ctx, op.Stream.Spec, since)
	if err != nil {
		return err
	}
	reader := &eventReader{
		exchange: x, Closer: events, lines: bufio.NewScanner(events), cursor: cursorIn(cmp.Or(last, since.After())),
	}
	reader.lines.Buffer(nil, maxEvent)
	x.response = x.respond(http.StatusOK, api.StreamType, reader)
	return nil
}

// eventReader writes each event afresh, so nothing of the server's reaches the reader unchecked.
type eventReader struct {
	*exchange
	io.Closer
	lines  *bufio.Scanner
	cursor int64
	ready  bytes.Buffer
}

func (e *eventReader) Read(into []byte) (int, error) {
	for e.ready.Len() == 0 {
		err := e.next()
		if unreachable, is := errors.AsType[*client.UnreachableError](err); is {
			return 0, unreachable.Cause
		}
		if err != nil {
			return 0, err
		}
	}
	return e.ready.Read(into)
}

func (e *eventReader) next() error {
	event, err := api.ReadEvent(e.lines)
	if err != nil {
		return err
	}
	name, id := event.Name, int64(api.NoID)
	if event.ID != "" {
		id = cursorIn(event.ID)
	}
	value, err := e.opened(name, event.Data)

	if refusal, refused := errors.AsType[*apierr.Error](err); refused && Keyless(err) {
		name, id, value, err = api.EventEnd, api.NoID, refusal, nil
	}
	switch {
	case err != nil:
	case value == nil:
		e.ready.WriteString(api.StillHere)
	default:
		if id != api.NoID {
			id = max(id, e.cursor) // or the next connection would take a replay for news
		}
		e.ready.Write(api.AppendEvent(nil, name, id, api.JSON(value)))
	}
	return err
}

// opened gives nil for a heartbeat, and for an event that it does not know.
func (e *eventReader) opened(name string, data []byte) (any, error) {
	switch name {
	case api.EventMessage:
		return decoded(data, func(m *api.Message) error {
			one := []api.Message{*m}
			err := e.room.openMessages(e.ctx, one, e.cursor)
			*m, e.cursor = one[0], max(e.cursor, m.Cursor)
			return err
		})
	case api.EventRoom:
		return decoded(data, func(room *api.Room) error { return e.room.openRoom(e.ctx, room) })
	case api.EventPresence:
		return decoded(data, func(p *api.Presence) error { return e.room.openMembers(e.ctx, p.Members, p.OnlineMembers) })
	case api.EventMissed:
		return decoded[api.Missed](data, nil)
	case api.EventPause:
		return decoded[api.Pause](data, nil)
	case api.EventUsage:
		return decoded[api.Usage](data, nil)
	case api.EventEnd:
		return decoded[apierr.Error](data, nil)
	}
	return nil, nil
}

func decoded[T any](data []byte, open func(*T) error) (any, error) {
	value := new(T)
	if err := json.Unmarshal(data, value); err != nil || open == nil {
		return value, err
	}
	return value, open(value)
}
