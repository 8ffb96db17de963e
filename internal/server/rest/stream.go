package rest

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/reading"
)

const heartbeat = 15 * time.Second

func stream(c *call, since op.Since) error {
	defer c.waitWhileSignedIn()()
	ctx := c.WaitCtx
	// A browser reconnects with its first URL, so the cursor in the header is newer than the one in the URL.
	after := cmp.Or(chat.ParseCursor(c.r.Header.Get("Last-Event-ID")), chat.ParseCursor(since.After()))
	stream, err := c.Reading.OpenStream(ctx, c.Actor, c.RoomID, after)
	if err != nil {
		return err
	}
	defer stream.Close()

	if !c.openEvents() {
		return nil
	}
	for nextBeat, opening := time.Now().Add(heartbeat), true; ; opening = false {
		news, err := stream.Next(ctx, nextBeat)
		if err != nil {
			c.endStream(err)
			return nil
		}
		events := c.events(ctx, news, opening)
		if now := time.Now(); !now.Before(nextBeat) {
			events, nextBeat = append(events, api.StillHere...), now.Add(heartbeat)
		}
		if !c.flush(events) {
			return nil
		}
	}
}

// changes tells a person's pages when to look again. It says nothing of what has changed.
func changes(c *call, _ op.None) error {
	defer c.waitWhileSignedIn()()
	opened := false
	err := c.Overview.Follow(c.WaitCtx, c.Actor, heartbeat, func(changed bool) bool {
		if !opened {
			opened = true
			if !c.openEvents() {
				return false
			}
		}
		if changed {
			return c.flush(api.AppendEvent(nil, api.EventChange, api.NoID, []byte("{}")))
		}
		return c.flush([]byte(api.StillHere))
	})
	if err != nil && opened {
		c.endStream(err)
		return nil
	}
	return err
}

// openEvents reports false if there is nobody to send events to.
func (c *call) openEvents() bool {
	c.w.Header().Set("Content-Type", api.StreamType)
	c.w.Header().Set("X-Accel-Buffering", "no")
	c.w.WriteHeader(http.StatusOK)
	return c.flush([]byte(": connected\n\n")) && c.r.Method != http.MethodHead
}

// flush reports false if the client has gone, or has read nothing for so long that it is dropped.
func (c *call) flush(part []byte) bool {
	httpx.AllowWriting(c.w, c.r, 0)
	_, err := c.w.Write(part)
	return err == nil && http.NewResponseController(c.w).Flush() == nil
}

// endStream says why, if reconnecting would be in vain.
func (c *call) endStream(err error) {
	if errors.Is(err, reading.ErrDraining) {
		return
	}
	if refusal, status := httpx.Refusal(c.config.Log, c.r, err); status < http.StatusInternalServerError {
		c.flush(api.AppendEvent(nil, api.EventEnd, api.NoID, api.JSON(refusal)))
	}
}

// events encodes all that is ready, for one write.
func (c *call) events(ctx context.Context, news reading.News, opening bool) []byte {
	size := 0
	for _, entry := range news.Entries {
		size += len(entry.Message.Content) + 256
	}
	events := make([]byte, 0, size)
	if news.Room != nil {
		events = api.AppendEvent(events, api.EventRoom, api.NoID, api.JSON(news.Room))
	}
	if news.Presence != nil {
		// The first event has an ID, so that a stream which drops before any message resumes from here.
		id := int64(api.NoID)
		if opening {
			id = news.After
		}
		events = api.AppendEvent(events, api.EventPresence, id, c.presenceFor(news.Presence))
	}

	if news.Pause != nil {
		events = api.AppendEvent(events, api.EventPause, api.NoID, api.JSON(news.Pause))
	}

	cursor := news.After
	skipTo := func(next int64) {
		if next > cursor {
			events = api.AppendEvent(events, api.EventMissed, next,
				api.JSON(api.Missed{Missed: next - cursor, NextCursor: next}))
		}
	}
	var withHTML api.Form
	if c.Person != nil {
		withHTML = httpx.HTMLForm(ctx, c.config.Markdown)
	}
	for _, entry := range news.Entries {
		skipTo(entry.Message.Cursor - 1)
		cursor = entry.Message.Cursor
		if c.Person == nil {
			events = api.AppendEvent(events, api.EventMessage, cursor, entry.JSON())
			continue
		}
		message := entry.Message
		withHTML.Prepare(&message)
		events = api.AppendEvent(events, api.EventMessage, cursor, api.JSON(&message))
	}
	skipTo(news.Through)

	if news.Usage != nil {
		events = api.AppendEvent(events, api.EventUsage, api.NoID, api.JSON(news.Usage))
	}
	return events
}
