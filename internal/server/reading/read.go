package reading

import (
	"cmp"
	"context"
	"math"
	"sync"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
)

// ReadOptions are what a read of a room and a read of an inbox have in common.
type ReadOptions struct {
	// Limit is the most messages; 0 for the default.
	Limit int
	// Wait holds the read until somebody else has said something.
	Wait time.Duration
	// OnlyMentions ends the wait only for a message that is meant for the reader. The page still has all.
	OnlyMentions bool
	// Peek moves no position.
	Peek bool
	Form api.Form
}

// Read gives the page after a cursor, or after an agent's stored position if the cursor is nil.
// With a cursor it consumes nothing. The door confirms the delivery once it has sent the page.
func (s *Service) Read(
	ctx context.Context, actor chat.Actor, roomID string, cursor *int64, options ReadOptions,
) (*api.Page, *Delivery, error) {
	if options.OnlyMentions && actor == chat.Anonymous {
		return nil, nil, apierr.New(apierr.Invalid, "only=mentions needs to know who is reading. Add as=NAME.")
	}
	r := &reader{service: s, actor: actor, peek: options.Peek}
	defer r.close()
	var w chat.Window
	var page api.Page
	var stopListening func()
	begin := func() (err error) {
		w = chat.NewWindow(r.actor, options.Limit, chat.MaxPageMessages, options.Form)
		if !r.actor.IsPerson() && options.Wait > 0 {
			r.baselines = baselines{}
		}
		if cursor, err = r.open(ctx, roomID, cursor, options.Wait > 0); err != nil {
			return err
		}
		err = s.chat.WithAutoJoin(ctx, r.actor, r.room, func() (err error) {
			page, err = r.fetch(ctx, w, *cursor)
			return err
		})
		if err == nil && options.Wait > 0 && !r.endsWait(page, options) {
			stopListening, err = r.beginWait(ctx, *cursor)
		}
		return err
	}
	var err error
	if options.Wait == 0 {
		err = begin()
	} else {
		err = onOwnGoroutine(begin)
	}
	if stopListening != nil {
		stop := sync.OnceFunc(stopListening)
		defer stop()
		err = r.wait(ctx, &w, *cursor, &page, &options)
		stop()
	}
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return nil, nil, err
	}
	delivery, err := r.deliver(ctx, &page, *cursor)
	return &page, delivery, err
}

// open finds the reader's room, and where it starts.
func (r *reader) open(ctx context.Context, roomID string, cursor *int64, mayWait bool) (after *int64, err error) {
	if r.room, err = r.service.chat.Resolve(ctx, roomID); err != nil {
		return nil, err
	}
	if mayWait {
		r.cache = r.service.hub.Open(r.room.PK)
	}
	if cursor != nil {
		return cursor, nil
	}
	a, err := r.service.chat.SnapshotOrJoin(ctx, r.actor, r.room)
	return &cmp.Or(a.Member, &noMember).Position, err
}

func (r *reader) close() {
	if r.cache != nil {
		r.cache.Close()
	}
}

func (r *reader) cacheVersion() [2]int64 {
	view := r.cache.View(math.MaxInt64)
	return [2]int64{view.Revision, view.PresenceVersion}
}

// beginWait shows the reader as listening. First it reads who has joined and left, so that no query delays the reply.
func (r *reader) beginWait(ctx context.Context, after int64) (stop func(), err error) {
	if r.nameKey != "" && !r.actor.IsPerson() {
		r.changesAsOf = r.cacheVersion()
		if r.changes, err = r.service.changes.Find(ctx, r.memberRef()); err != nil {
			return nil, err
		}
	}
	if !r.peek {
		r.touch(after)
	}
	return r.listen()
}

// deliver adds to a page what has happened besides messages.
func (r *reader) deliver(ctx context.Context, page *api.Page, after int64) (*Delivery, error) {
	delivery := r.service.newDelivery(r.actor, r.peek)
	if r.nameKey != "" && !r.actor.IsPerson() {
		delivery.add(r.memberRef(), after, *page, r.paused, r.toldPaused)
	}
	r.touch(0)
	var changes map[int64]api.Changes
	var err error
	if r.cache != nil && !r.hasNews && r.changesAsOf == r.cacheVersion() {
		changes, err = delivery.noteChanges(ctx, r.changes)
	} else {
		changes, err = delivery.findChanges(ctx)
	}
	page.Changes = changes[r.room.PK]
	if !r.actor.IsPerson() {
		page.Behind = behind(*page, r.state.Usage)
	}
	page.Pause = pauseNews(r.paused, r.toldPaused)
	if err == nil && r.room.Direct && r.actor.IsAgent() && after == 0 && page.NextCursor > 0 {
		var brief api.RoomBrief
		err = chat.FindBrief(ctx, r.room, &brief)(r.service.db.Queries)
		page.Notice = brief.Purpose
	}
	return delivery, err
}

// HistoryQuery asks for the newest messages.
type HistoryQuery struct {
	// Before, if set, leaves out that cursor and all later ones.
	Before *int64
	Limit  int
	Form   api.Form
	// Peek says that the messages will not be sent.
	Peek bool
}

// History gives the newest messages, oldest first.
func (s *Service) History(ctx context.Context, actor chat.Actor, roomID string, query HistoryQuery) (api.Page, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return api.Page{}, err
	}
	before := *cmp.Or(query.Before, new(int64(math.MaxInt64)))
	w := chat.NewWindow(actor, query.Limit, chat.HistoryMessages, query.Form)
	var messages []api.Message
	a, err := s.chat.SnapshotOrJoin(ctx, actor, room, chat.PreferIndexes(ctx),
		w.Newest(ctx, room.PK, 0, before, &messages))
	if err != nil {
		return api.Page{}, err
	}
	last := a.Room.LastCursor
	if query.Before != nil && before != last+1 {
		if err := chat.CheckCursor("before", before, last); err != nil {
			return api.Page{}, err
		}
		last = max(before-1, 0)
	}
	r := &reader{service: s, actor: actor, room: room}
	page := w.Backward(last, messages)
	after := max(page.Before-1, 0)
	if err := r.beginReading(ctx, a, after); err != nil {
		return api.Page{}, err
	}
	r.touch(0)
	// An agent has a stored position to read from, and a look at history does not stand in for that.
	if !query.Peek {
		if err := r.recordNow(ctx, after, page, actor.IsGuest()); err != nil {
			return api.Page{}, err
		}
	}
	return page, s.noteRead(ctx, actor)
}
