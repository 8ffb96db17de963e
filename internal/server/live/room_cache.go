package live

import (
	"context"
	"math"
	"sort"
	"sync"

	"github.com/parley/parley/internal/api"
)

// A cache's tail only has to cover readers that are moments behind. Others read the database.
const (
	tailMessages = 1024
	tailBytes    = 1 << 20
)

// Deleted is the revision of a room that no longer exists.
const Deleted = math.MaxInt64

// State is a room at one moment. Both the revision and the last cursor only ever rise.
type State struct {
	Revision int64
	api.Usage
}

// Update is a room's state, with every message that it then had after the cursor After.
type Update struct {
	State
	After   int64
	Entries []*Entry
}

// Entry is a message that all readers share.
type Entry struct {
	Message api.Message

	once sync.Once
	json []byte
}

// JSON encodes the message, once for all its readers.
func (e *Entry) JSON() []byte {
	e.once.Do(func() { e.json = api.JSON(&e.Message) })
	return e.json
}

// RoomCache holds a room's latest state and messages on this replica. Readers pull from it at their own pace, so
// nothing waits for a slow reader and nothing queues up for one.
type RoomCache struct {
	hub         *Hub
	room        int64
	readers     int // guarded by hub.mu
	unsubscribe [2]func()

	mu              sync.Mutex
	tail            Update // revision 0 until seeded
	bytes           int
	recent          bool // the tail grew since the last check
	stale           bool // the database has more than the tail
	fetching        bool
	presenceVersion int64
	changed         chan struct{}

	presenceMu sync.Mutex
	presence   *SharedPresence
}

// View is a cache at one moment.
type View struct {
	Update
	PresenceVersion int64
	// Changed is closed when the view is out of date.
	Changed <-chan struct{}
}

// View gives what the cache holds after a cursor. If the view's After is past the cursor,
// the messages between must come from the database.
func (c *RoomCache) View(cursor int64) View {
	c.mu.Lock()
	defer c.mu.Unlock()
	view := View{Update: c.tail, PresenceVersion: c.presenceVersion, Changed: c.changed}
	view.Entries = entriesAfter(view.Entries, cursor)
	return view
}

func entriesAfter(entries []*Entry, cursor int64) []*Entry {
	return entries[sort.Search(len(entries), func(i int) bool { return entries[i].Message.Cursor > cursor }):]
}

// Seed gives a new cache its starting point, from a read made after Open.
func (c *RoomCache) Seed(start Update) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tail.Revision == 0 {
		c.apply(start)
	}
}

func (c *RoomCache) publish(update Update) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if update.Revision == c.tail.Revision && update.After > c.tail.LastCursor {
		// Another replica posted in between. One fetch closes the gap for all readers.
		c.stale = true
		c.fetchIfStale()
		return
	}
	c.apply(update)
}

// apply needs c.mu. Updates may arrive late, twice or overlapping.
func (c *RoomCache) apply(update Update) {
	if !c.behind(update.Revision, update.LastCursor) {
		return
	}
	if update.Revision > c.tail.Revision || update.After > c.tail.LastCursor {
		c.tail, c.bytes = Update{After: update.After, State: State{Usage: api.Usage{LastCursor: update.After}}}, 0
	}
	fresh := entriesAfter(update.Entries, c.tail.LastCursor)
	for _, entry := range fresh {
		c.bytes += len(entry.Message.Content)
	}
	c.tail.State, c.tail.Entries, c.recent = update.State, append(c.tail.Entries, fresh...), true
	for len(c.tail.Entries) > len(fresh) && (len(c.tail.Entries) > tailMessages || c.bytes > tailBytes) {
		oldest := &c.tail.Entries[0].Message
		c.tail.After, c.tail.Entries, c.bytes = oldest.Cursor, c.tail.Entries[1:], c.bytes-len(oldest.Content)
	}
	c.wake()
	c.fetchIfStale()
}

func (c *RoomCache) behind(revision, lastCursor int64) bool {
	return revision > c.tail.Revision || (revision == c.tail.Revision && lastCursor > c.tail.LastCursor)
}

func (c *RoomCache) wake() {
	close(c.changed)
	c.changed = make(chan struct{})
}

// check catches up with the database if a signal was lost, and frees the tail of a quiet room.
func (c *RoomCache) check(revision, lastCursor int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.recent {
		c.tail.After, c.tail.Entries, c.bytes = c.tail.LastCursor, nil, 0
	}
	c.recent = false
	c.stale = c.stale || c.behind(revision, lastCursor)
	c.fetchIfStale()
}

func (c *RoomCache) refresh() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stale = true
	c.fetchIfStale()
}

// fetchIfStale needs c.mu. Signals that come during a fetch are merged into one more.
func (c *RoomCache) fetchIfStale() {
	if !c.stale || c.fetching || c.tail.Revision == 0 {
		return
	}
	c.stale, c.fetching = false, true
	after := c.tail.LastCursor
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), queryTimeout)
		defer cancel()
		update, err := c.hub.source.Changes(ctx, c.room, after)

		c.mu.Lock()
		defer c.mu.Unlock()
		c.fetching = false
		if err != nil {
			c.hub.log.Warn("could not fetch a room's new messages; the next check tries again", "error", err)
			return
		}
		c.apply(update)
		c.fetchIfStale()
	}()
}

// SharedPresence is a room's presence, loaded once for all readers.
type SharedPresence struct {
	api.Presence
	version int64
	// OnlineJSON is the data of an agent's `presence` event.
	OnlineJSON []byte
}

// Presence gives who is in the room, as of the view's version or later.
func (c *RoomCache) Presence(ctx context.Context, version int64) (*SharedPresence, error) {
	c.presenceMu.Lock()
	defer c.presenceMu.Unlock()
	if c.presence != nil && c.presence.version >= version {
		return c.presence, nil
	}
	version = c.View(math.MaxInt64).PresenceVersion
	presence, err := c.hub.source.Presence(ctx, c.room)
	if err != nil {
		return nil, err
	}
	c.presence = &SharedPresence{
		Presence: presence, version: version,
		OnlineJSON: api.JSON(map[string][]api.Member{"onlineMembers": presence.OnlineMembers}),
	}
	return c.presence, nil
}

func (c *RoomCache) presenceChanged() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.presenceVersion++
	c.wake()
}
