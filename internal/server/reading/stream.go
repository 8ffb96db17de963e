package reading

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
)

// ErrDraining ends a stream because the server is stopping. The client resumes elsewhere.
var ErrDraining = errors.New("the server is stopping")

// Stream follows a room for one reader.
type Stream struct {
	reader
	cursor int64
	stop   func()
	idle   *time.Timer

	presenceVersion int64
	online          []api.Member
	roomRevision    int64
	// showsBudget says that the room shows what agents have left, which changes with each post.
	showsBudget bool
}

// News is all that a stream has ready. It is empty if nothing happened in time.
type News struct {
	// Room is set for a person, at the start and after each revision.
	Room     *api.Room
	Presence *live.SharedPresence
	// Pause is set for an agent when it is paused or resumed.
	Pause *api.Pause
	// Entries are the messages after the cursor After, up to Through. Any others between are gone.
	After, Through int64
	Entries        []*live.Entry
	// Usage is set for a person, with new messages.
	Usage *api.Usage
}

// ofPeople gives the news as a page with only people's messages.
func (n News) ofPeople() api.Page {
	page := api.Page{NextCursor: n.Through, Missed: n.Through - n.After - int64(len(n.Entries))}
	for _, entry := range n.Entries {
		if entry.Message.Role == api.RolePerson {
			page.Messages = append(page.Messages, entry.Message)
		}
	}
	return page
}

// OpenStream follows a room from a cursor, or from now if after is nil.
func (s *Service) OpenStream(ctx context.Context, actor chat.Actor, roomID string, after *int64) (*Stream, error) {
	stream := &Stream{reader: reader{service: s, actor: actor}}
	if err := onOwnGoroutine(func() error { return stream.start(ctx, roomID, after) }); err != nil {
		stream.close()
		return nil, err
	}
	return stream, nil
}

func (s *Stream) start(ctx context.Context, roomID string, after *int64) error {
	if _, err := s.open(ctx, roomID, new(int64), true); err != nil {
		return err
	}
	a, err := s.service.chat.SnapshotOrJoin(ctx, s.actor, s.room)
	if err != nil {
		return err
	}
	s.cursor = *cmp.Or(after, &a.Room.LastCursor)
	if err := chat.CheckCursor("since_cursor or Last-Event-ID", s.cursor, a.Room.LastCursor); err != nil {
		return err
	}
	if err := s.beginReading(ctx, a, s.cursor); err != nil {
		return err
	}
	if err := s.service.noteRead(ctx, s.actor); err != nil {
		return err
	}
	s.toldPaused = false // each stream tells of a pause itself
	s.idle = time.NewTimer(time.Hour)
	s.stop, err = s.listen()
	return err
}

// Close ends the stream.
func (s *Stream) Close() {
	s.idle.Stop()
	s.stop()
	s.close()
}

// Next waits until there is news or the time is up. An error ends the stream.
func (s *Stream) Next(ctx context.Context, until time.Time) (News, error) {
	s.idle.Reset(time.Until(until))
	for {
		if ctx.Err() != nil {
			return News{}, context.Cause(ctx)
		}
		view := s.cache.View(s.cursor)
		news := News{After: s.cursor, Through: s.cursor}
		err := s.collect(ctx, &view, &news)
		if ctx.Err() != nil {
			continue // a query that was cut short does not say why
		}
		if err != nil || news.Through > news.After || news.Room != nil || news.Presence != nil || news.Pause != nil {
			return news, err
		}
		select {
		case <-view.Changed:
		case <-ctx.Done():
		case <-s.idle.C:
			return news, nil
		case <-s.service.chat.Draining():
			return News{}, ErrDraining
		}
	}
}

// collect works in steps, whose frames together would double the stack that an idle stream keeps.
func (s *Stream) collect(ctx context.Context, view *live.View, news *News) error {
	if !s.caughtUp(*view, s.cursor) {
		if err := s.collectMessages(ctx, view, news); err != nil {
			return err
		}
	}
	if view.PresenceVersion > s.presenceVersion {
		if err := s.collectPresence(ctx, view.PresenceVersion, news); err != nil {
			return err
		}
	}
	if !s.actor.IsPerson() {
		if s.paused != s.toldPaused {
			news.Pause, s.toldPaused = new(pauseNews(s.paused, s.toldPaused)), s.paused
		}
		return nil
	}
	return s.collectRoom(ctx, news)
}

func (s *Stream) collectMessages(ctx context.Context, view *live.View, news *News) error {
	if s.covers(*view, s.cursor) {
		s.state, news.Entries, news.Through = view.State, view.Entries, view.LastCursor
	} else {
		page, err := s.fetch(ctx, bulk, s.cursor)
		if err != nil {
			return err
		}
		news.Entries, news.Through = entriesOf(page.Messages), page.NextCursor
	}
	s.cursor = news.Through
	if news.Through == news.After {
		return nil
	}
	s.touch(s.cursor)
	// As with history, an agent's stream does not stand in for its stored position.
	return s.recordNow(ctx, news.After, news.ofPeople(), s.actor.IsGuest())
}

func (s *Stream) collectPresence(ctx context.Context, version int64, news *News) error {
	var presence *live.SharedPresence
	if err := onOwnGoroutine(func() (err error) {
		presence, err = s.cache.Presence(ctx, version)
		return err
	}); err != nil {
		return err
	}
	// An agent pays for what it reads, so it hears only of arrivals and departures.
	sameNames := slices.EqualFunc(s.online, presence.OnlineMembers, func(a, b api.Member) bool {
		return a.Name == b.Name
	})
	if s.actor.IsPerson() || s.presenceVersion == 0 || !sameNames {
		news.Presence = presence
	}
	s.presenceVersion, s.online = version, presence.OnlineMembers
	return nil
}

// collectRoom adds what only a person's page shows.
func (s *Stream) collectRoom(ctx context.Context, news *News) error {
	if news.Through > news.After {
		usage := s.state.Usage
		news.Usage = &usage
	}
	if s.state.Revision > s.roomRevision || (s.showsBudget && news.Usage != nil) {
		room, err := s.service.chat.RoomForPerson(ctx, s.service.db.Queries, s.actor, s.room.PK)
		if err != nil {
			return err
		}
		// The messages in this news are as of s.state. A page told of a later revision now
		// would not look again for those deleted since.
		room.Revision = s.state.Revision
		news.Room, s.roomRevision = &room, s.state.Revision
		s.showsBudget = room.Remaining != api.Remaining{}
	}
	return nil
}
