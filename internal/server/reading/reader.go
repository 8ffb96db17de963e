package reading

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

var noMember db.Member

// reader is one actor reading one room, for the length of a request.
type reader struct {
	service *Service
	actor   chat.Actor
	room    chat.RoomRef
	cache   *live.RoomCache // nil unless the reader may wait
	// state is the room as it was when the reader was last admitted.
	state   live.State
	tenant  uuid.UUID
	nameKey string
	// paused is whether the reader may not post, and toldPaused what it last heard.
	paused, toldPaused, initialized bool
	// changes were read before a wait, when the cache was at changesAsOf.
	changes     []db.MemberListChangesRow
	changesAsOf [2]int64
	peek        bool
	// baselines is set for an agent or a guest that waits, and hasNews once there is news besides messages.
	baselines baselines
	hasNews   bool
	// unlisten is set while the reader shows as listening.
	unlisten func()
}

func (r *reader) memberRef() live.MemberRef {
	return live.MemberRef{Room: r.room.PK, NameKey: r.nameKey}
}

// load admits the reader, and reads the messages that a page needs. For agents, who read most, it uses shared queries.
func (r *reader) load(ctx context.Context, w chat.Window, after int64) (chat.Access, []api.Message, error) {
	if !r.actor.IsAgent() {
		var messages []api.Message
		a, err := r.service.chat.Snapshot(ctx, r.actor, r.room, chat.PreferIndexes(ctx),
			w.Oldest(ctx, r.room.PK, after, &messages))
		r.noteNews(a.Member, time.Time{})
		return a, messages, err
	}
	a, decidedAt, err := r.service.chat.AdmitAgent(ctx, r.actor, r.room)
	if err != nil {
		return a, nil, err
	}
	r.noteNews(a.Member, decidedAt)
	unread := stretch{r.room.PK, max(after, 0), a.Room.LastCursor}
	messages, err := r.service.oldest(ctx, w, unread)
	// An agent that waits is usually behind its own last post, and gets that again with the answer.
	if err == nil && r.cache != nil && len(messages) > 0 && unread.isShort() {
		r.cache.Seed(live.Update{State: chat.LiveState(a.Room), After: unread.after, Entries: entriesOf(messages)})
	}
	return a, messages, err
}

func (r *reader) noteNews(member *db.Member, decidedAt time.Time) {
	r.hasNews = r.baselines != nil && member != nil && r.baselines.hasNews(member, decidedAt, r.peek)
}

// fetch admits the reader and reads a page from the database.
func (r *reader) fetch(ctx context.Context, w chat.Window, after int64) (api.Page, error) {
	a, messages, err := r.load(ctx, w, after)
	if err != nil {
		return api.Page{}, err
	}
	if err := chat.CheckCursor("since_cursor", after, a.Room.LastCursor); err != nil {
		return api.Page{}, err
	}
	if err := r.beginReading(ctx, a, after); err != nil {
		return api.Page{}, err
	}
	return w.Forward(after, a.Room.LastCursor, messages), nil
}

// beginReading is noteAdmission for a read of the messages after a cursor. From a guest's first read, the gate requires
// it to read what people write.
func (r *reader) beginReading(ctx context.Context, a chat.Access, after int64) error {
	if err := r.noteAdmission(ctx, &a, after); err != nil || !r.actor.IsNamedGuest() || a.Member.HasRead {
		return err
	}
	if err := r.service.db.GuestRecordRead(ctx, r.room.PK, r.nameKey); err != nil {
		return err
	}
	r.service.presence.Announce(r.memberRef())
	return nil
}

// noteAdmission updates the reader from a successful access check. A guest with a new name becomes a member, starting
// at the cursor from.
func (r *reader) noteAdmission(ctx context.Context, a *chat.Access, from int64) error {
	if a.Member == nil && r.actor.IsNamedGuest() {
		if err := r.service.chat.AllowChange(r.room.ID); err != nil {
			return err
		}
		if err := r.service.chat.AddGuest(ctx, r.service.db.Queries, a, r.actor, from); err != nil {
			return err
		}
	}
	r.state, r.tenant = chat.LiveState(a.Room), chat.TenantOf(a.Room)
	r.paused = !r.actor.IsPerson() && a.Paused()
	if !r.initialized {
		r.initialized, r.toldPaused = true, a.Member != nil && a.Member.ToldPaused
		// Nothing is remembered of a peek or of a reader without a name, so only a change during its wait is news.
		if r.peek || r.actor == chat.Anonymous {
			r.toldPaused = r.paused
		}
	}
	if r.cache != nil {
		r.cache.Seed(live.Update{State: r.state, After: r.state.LastCursor})
	}
	if a.Member == nil || r.actor.IsDelegated() { // the person is not there
		return nil
	}
	renamed := r.nameKey != a.Member.NameKey
	r.nameKey = a.Member.NameKey
	if renamed && r.unlisten != nil {
		r.unlisten()
		r.unlisten = r.service.presence.Listen(r.memberRef())
	}
	return nil
}

// recordNow records a page before it is sent, for readers that could reply before a later record was stored. With heard
// set, the page also counts as read for the gate.
func (r *reader) recordNow(ctx context.Context, after int64, page api.Page, heard bool) error {
	if r.nameKey == "" || r.actor.IsPerson() {
		return nil
	}
	delivery := r.service.newDelivery(r.actor, false)
	delivery.given.Heard = heard
	delivery.give(r.memberRef(), after, page)
	if len(delivery.given.RoomPKs) == 0 {
		return nil
	}
	return onOwnGoroutine(func() error { return delivery.recordGiven(ctx) })
}

// touch shows the reader as active. How far a person has read is what they have seen, which their page reports.
func (r *reader) touch(fetched int64) {
	if r.actor.IsPerson() {
		fetched = 0
	}
	if r.nameKey != "" {
		r.service.presence.Touch(r.memberRef(), fetched)
	}
}

// listen counts the reader against the stream caps and shows it as listening.
func (r *reader) listen() (stop func(), err error) {
	closeStream, err := r.service.chat.CountStream(r.actor, r.tenant)
	if err != nil || r.nameKey == "" {
		return closeStream, err
	}
	r.unlisten = r.service.presence.Listen(r.memberRef())
	return func() {
		r.unlisten()
		r.unlisten = nil
		closeStream()
	}, nil
}

// covers reports whether the cache can be trusted for all after the cursor. Once the room has been
// revised the reader must be admitted again, and what the cache held may have been deleted.
func (r *reader) covers(view live.View, cursor int64) bool {
	return view.Revision == r.state.Revision && view.After <= cursor && view.LastCursor >= r.state.LastCursor
}

// caughtUp reports whether the reader is at the end of the room, as far as it or the cache knows.
func (r *reader) caughtUp(view live.View, cursor int64) bool {
	lags := view.Revision < r.state.Revision ||
		(view.Revision == r.state.Revision && view.LastCursor <= r.state.LastCursor)
	return lags && cursor == r.state.LastCursor
}

func (r *reader) endsWait(page api.Page, options ReadOptions) bool {
	return r.paused != r.toldPaused || r.hasNews || endsWait(r.actor, r.nameKey, page.Messages, page.Missed, options)
}

func endsWait(actor chat.Actor, nameKey string, messages []api.Message, missed int64, options ReadOptions) bool {
	if missed > 0 && !options.OnlyMentions {
		return true
	}
	return slices.ContainsFunc(messages, func(m api.Message) bool {
		// A person may be writing from another tab, so only an agent's own messages are no news.
		return (actor.IsPerson() || !actor.Wrote(&m)) && (!options.OnlyMentions || chat.AddressedTo(&m, nameKey))
	})
}

// wait blocks until something after the page ends the wait, and then replaces it with the page after the cursor after.
// It holds no database connection, and runs a query only when the cache cannot answer. Pages are large and it takes
// them by pointer, so that an idle wait's stack stays within 8 KiB.
func (r *reader) wait(ctx context.Context, w *chat.Window, after int64, page *api.Page, options *ReadOptions) error {
	timeout, deadline := time.NewTimer(options.Wait), time.Now().Add(options.Wait)
	defer timeout.Stop()
	for time.Now().Before(deadline) {
		view := r.cache.View(page.NextCursor)
		if !r.caughtUp(view, page.NextCursor) {
			if ended, err := r.scan(ctx, w, after, page, options); ended || err != nil {
				return err
			}
			continue
		}
		changed, err := r.service.chat.WaitForSignal(ctx, view.Changed, timeout)
		if err != nil {
			return err
		}
		if !changed {
			break
		}
	}
	*page = api.Page{NextCursor: after}
	return nil
}

// scan replaces the page with the next one. If that ends the wait, it goes back to the page after the cursor after.
func (r *reader) scan(
	ctx context.Context, w *chat.Window, after int64, page *api.Page, options *ReadOptions,
) (ended bool, err error) {
	scanned := page.NextCursor
	*page, err = r.pageAfter(ctx, *w, scanned)
	if err != nil || !r.endsWait(*page, *options) {
		return false, err
	}
	if scanned != after {
		*page, err = r.pageAfter(ctx, *w, after)
	}
	return true, err
}

func (r *reader) pageAfter(ctx context.Context, w chat.Window, after int64) (api.Page, error) {
	view := r.cache.View(after)
	if !r.covers(view, after) {
		return r.fetch(ctx, w, after)
	}
	r.state = view.State
	messages := make([]api.Message, min(len(view.Entries), w.Limit+1))
	for i := range messages {
		messages[i] = view.Entries[i].Message
	}
	return w.Forward(after, view.LastCursor, messages), nil
}

// onOwnGoroutine runs work on a goroutine of its own. A query needs a deep stack, and the goroutine
// of an idle reader would keep it for as long as it waits.
func onOwnGoroutine(work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		done <- work()
	}()
	return <-done
}
