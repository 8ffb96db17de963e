package runner

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
)

// listen reads one page of the inbox into the journal.
func (r *runner) listen(ctx context.Context) error {
	// Only this loop changes the cursor and caughtUp, so they need no lock. Without a cursor the read only peeks, or a
	// crash would lose the page.
	cursor := r.journal.Inbox
	options := client.ReadOptions{Peek: cursor == ""}
	if r.caughtUp && cursor != "" {
		options.Wait = longPoll
	}
	inbox, err := r.client.Inbox(ctx, cursor, options)
	if apierr.Is(err, apierr.InvalidCursor) { // the server has been restored from a backup
		return r.update(func() {
			r.journal.Inbox = ""
			for _, room := range r.journal.Rooms {
				room.Through, room.LastOwn, room.LastPerson, room.Session = 0, 0, 0, session{}
				room.Unopened, room.Addressed, room.LastChange, room.Assigned = 0, nil, 0, nil
			}
		})
	}
	if err != nil {
		return err
	}
	if len(inbox.Rooms) == 0 && options.Wait > 0 {
		client.Pause(ctx, idleGap)
		return nil
	}
	if err := r.recordInbox(ctx, inbox); err != nil || !options.Peek {
		return err
	}
	// The page is now in the journal. Read it again without peeking, to move the position that the server stores.
	if inbox, err = r.client.Inbox(ctx, "", client.ReadOptions{}); err != nil {
		return err
	}
	return r.recordOnlyChanges(ctx, inbox)
}

func (r *runner) recordInbox(ctx context.Context, inbox api.Inbox) error {
	keys := map[uuid.UUID]string{}
	for _, news := range inbox.Rooms {
		key, err := r.findRoom(ctx, news.ID.String())
		// The server had claimed that the room was not sealed.
		if err == nil && news.Sealed && !strings.HasPrefix(key, sealed.KeyPrefix) {
			err = r.forget(key)
			if err == nil {
				key, err = r.findRoom(ctx, news.ID.String())
			}
		}
		if err != nil && !apierr.Is(err, apierr.NotFound) {
			return err
		}
		keys[news.ID] = key
	}
	r.reload()
	return r.update(func() {
		for _, news := range inbox.Rooms {
			if key := keys[news.ID]; r.journal.Rooms[key] != nil {
				r.recordRoom(key, news)
			}
		}
		r.journal.Inbox, r.caughtUp = inbox.NextCursor, r.caughtUp || !inbox.HasMore
		for _, room := range r.journal.Rooms {
			// Only once all is read, since a card may have been decided while the runner was off.
			if !inbox.HasMore && room.Unopened == 0 {
				room.Cards = slices.DeleteFunc(room.Cards, card.hasLapsed)
			}
		}
	})
}

func (r *runner) recordRoom(key string, news api.InboxRoom) {
	room := r.journal.Rooms[key]
	room.Name, room.Through, room.retryAt = news.Name, news.NextCursor, time.Time{}
	room.news++
	if news.Paused {
		r.interrupt(key, errPaused)
	}
	r.recordChanges(room, news)
	if room.Unopened != 0 || (news.Sealed && slices.ContainsFunc(news.Messages, sealed.IsUnopened)) {
		r.deferMessages(room, news.Messages)
	} else {
		r.recordMessages(key, news.Sealed, news.Messages)
	}
}

func (r *runner) recordMessages(key string, isSealed bool, messages []api.Message) {
	room := r.journal.Rooms[key]
	for _, m := range messages {
		if isSealed && !r.isFirstSeen(key, m) {
			continue
		}
		if m.Role == api.RolePerson && m.Kind != api.KindNotice {
			room.LastPerson = m.Cursor
		}
		switch {
		case m.AuthorID == r.Profile.Agent:
			// Recognise a post that was stored just before a crash. This works even after its idempotency key has
			// expired.
			if next := room.Outbox; len(next) > 0 && m.Cursor > room.LastOwn && next[0].Content == m.Content &&
				next[0].ReplyTo == m.ReplyTo && next[0].Withdraw == uuid.Nil {
				room.delivered(next[0].Key, m)
			}
		case m.Kind == api.KindDecision && m.Approval != nil:
			r.handleDecision(room, m)
		case m.Kind == "", m.Kind == api.KindHook:
			r.handleMessage(key, m)
		}
	}
}

// isFirstSeen reports whether a sealed room's message has not been handled before. A notice there stands for a message
// that could not be opened, and is shown to the user.
func (r *runner) isFirstSeen(key string, m api.Message) bool {
	if m.Kind == api.KindNotice {
		r.Note("%s: %s", r.journal.Rooms[key].Name, m.Content)
		return false
	}
	if r.journal.Heard == nil {
		r.journal.Heard = map[string]int64{}
	}
	last := r.journal.Heard[key]
	r.journal.Heard[key] = max(last, m.Cursor)
	return m.Cursor > last
}

// handleMessage acts on another member's message, which may be a stop or a request.
func (r *runner) handleMessage(key string, m api.Message) {
	room := r.journal.Rooms[key]
	if stops, saysMore := saysStop(m); stops {
		r.cancelRequests(key, m.Timestamp.Time, notice("stop-"+m.ID.String(), "Stopped.", m.Cursor))
		if !saysMore || !r.mayStart(m) {
			return
		}
	}
	switch {
	case !m.ForYou, !m.Timestamp.After(r.journal.StoppedAt):
	case !r.mayStart(m):
		r.refuse(room, m)
	default:
		r.accept(room, request{ID: m.ID.String(), Message: &m}, m.Role == api.RolePerson)
	}
}
