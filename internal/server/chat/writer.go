package chat

import (
	"context"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxBatch  = 200
	maxQueued = 4096
	// A post of more than largeBytes takes milliseconds to store, so it queues apart from ordinary chat.
	largeBytes     = 8 << 10
	maxLargeQueued = 1024
	// laneConnections is how many locked rooms can be waited for at once.
	laneConnections = 3
	// maxLaneQueued keeps one locked room from filling the memory that all rooms share.
	maxLaneQueued = 512
	// A lane without a slot tries its room after a pause that doubles from the first to the longest.
	firstLanePause   = 20 * time.Millisecond
	longestLanePause = time.Second
	commitTimeout    = 10 * time.Second
)

var errQueueFull = apierr.Retry(apierr.Unavailable, time.Second,
	"The server is overloaded and the message was not stored. Send it again in a second.")

// post is a draft on its way through the writer, and then its outcome.
type post struct {
	Draft
	actor Actor
	room  RoomRef
	seen  seen
	// mentions has, for each @, the keys of the names that it could be, the longest first.
	mentions             [][]string
	keyHash, contentHash []byte
	// recipients are set for a hook.
	recipients Recipients
	// These are set in a sealed room.
	envelope   *e2ee.Header
	envelopeID uuid.UUID
	sealer     *db.DeviceListRow
	// fingerprint is what the limit on repeated posts compares.
	fingerprint budget.Fingerprint
	// noSpace is the refusal that awaits the post if it is new and passes the gate.
	noSpace error

	// These are as in SpecialPost.
	details                                              api.Details
	private, buttonOnly, liftsDailyCap, system, forOwner bool
	decidesFor                                           string

	deadline     time.Time
	done         chan struct{}
	message      api.Message
	notListening []string
	unmatched    []string
	// moreBytes is what it took beyond guessBytes.
	moreBytes int64
	// unmarked says that a person's read mark has yet to move to the post.
	unmarked bool
	paused   bool
	nameKey  string
	err      error
}

func (p *post) sender() live.MemberRef { return live.MemberRef{Room: p.room.PK, NameKey: p.nameKey} }

func (p *post) fail(err error) {
	p.err = err
	close(p.done)
}

// writer commits posts in groups. Cursors without holes keep a room's row locked through the
// commit, so a transaction for each post would make every post wait for its own disk sync.
//
// For each queue, one goroutine commits whatever has gathered, and never waits for a lock: the posts of a room
// that is locked, as by another replica, move to a lane of their own until it has emptied.
type writer struct {
	config   Config
	db       *postgres.DB
	bus      *live.Bus
	hub      *live.Hub
	presence *live.Presence
	log      *slog.Logger

	queue, largeQueue chan *post

	running   sync.WaitGroup
	laneSlots chan struct{}
	// looking lets lanes without a slot borrow only one of the queues' connections.
	looking sync.Mutex
	mu      sync.Mutex
	lanes   map[int64][]*post
	stopped bool
}

func newWriter(
	ctx context.Context, config Config, database *postgres.DB, bus *live.Bus, hub *live.Hub, presence *live.Presence,
	log *slog.Logger,
) (*writer, error) {
	reserved, err := database.Reserve(ctx, 2+laneConnections)
	if err != nil {
		return nil, err
	}
	return &writer{
		config: config, db: reserved, bus: bus, hub: hub, presence: presence, log: log,
		queue: make(chan *post, maxQueued), largeQueue: make(chan *post, maxLargeQueued),
		laneSlots: make(chan struct{}, laneConnections), lanes: map[int64][]*post{},
	}, nil
}

// submit returns once the post has been committed or refused.
func (w *writer) submit(p *post) error {
	p.deadline, p.done = time.Now().Add(w.config.BusyLimit), make(chan struct{})
	queue := w.queue
	// An agent's direct message must pass the gate of every room that the two sides share, which can be hundreds.
	if len(p.Content) > largeBytes || (p.room.Direct && p.actor.IsAgent()) {
		queue = w.largeQueue
	}
	w.mu.Lock()
	_, inLane := w.lanes[p.room.PK]
	switch {
	case w.stopped, len(queue) == cap(queue):
		p.fail(errQueueFull)
	case inLane:
		w.addToLane(p)
	default:
		queue <- p
	}
	w.mu.Unlock()
	<-p.done
	return p.err
}

func (w *writer) run(ctx context.Context) {
	context.AfterFunc(ctx, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.stopped = true
		close(w.queue)
		close(w.largeQueue)
	})
	w.running.Go(func() { w.drain(w.largeQueue) })
	w.drain(w.queue)
	w.running.Wait()
	w.db.Close()
}

func (w *writer) drain(queue <-chan *post) {
	for next := range queue {
		runtime.Gosched() // so that the requests that are ready to run can join
		posts := []*post{next}
		for len(posts) < maxBatch && len(queue) > 0 {
			posts = append(posts, <-queue)
		}
		locked := w.commit(posts, false)
		w.mu.Lock()
		for _, p := range locked {
			w.addToLane(p)
		}
		w.mu.Unlock()
	}
}

// addToLane needs w.mu.
func (w *writer) addToLane(p *post) {
	waiting, open := w.lanes[p.room.PK]
	if len(waiting) >= maxLaneQueued {
		p.fail(errRoomBusy)
		return
	}
	w.lanes[p.room.PK] = append(waiting, p)
	if !open {
		w.running.Go(func() { w.runLane(p.room.PK) })
	}
}

func (w *writer) runLane(room int64) {
	var posts []*post
	for open, pause := true, firstLanePause; open; {
		mayWait, done := w.laneTurn(pause)
		posts, open = w.fillFromLane(room, posts)
		posts = w.commit(posts, mayWait)
		done()
		if len(posts) == 0 {
			pause = firstLanePause
		} else if !mayWait {
			pause = min(2*pause, longestLanePause)
		}
	}
}

// laneTurn lets a lane wait for its room's lock if it gets a slot. While rooms that stay locked have them all, it may
// only look after a pause whether its own is free, since most are locked only for a moment.
func (w *writer) laneTurn(pause time.Duration) (mayWait bool, done func()) {
	select {
	case w.laneSlots <- struct{}{}:
		return true, func() { <-w.laneSlots }
	case <-time.After(pause):
		w.looking.Lock()
		return false, w.looking.Unlock
	}
}

// fillFromLane adds the lane's next posts to a batch, and closes the lane if that leaves the batch empty.
func (w *writer) fillFromLane(room int64, posts []*post) (batch []*post, open bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	waiting := w.lanes[room]
	taken := min(len(waiting), maxBatch-len(posts))
	posts, w.lanes[room] = append(posts, waiting[:taken]...), waiting[taken:]
	if len(posts) == 0 {
		delete(w.lanes, room)
	}
	return posts, len(posts) > 0
}

// commit settles every post but those that must go to their room's lane, which it returns.
func (w *writer) commit(posts []*post, mayWait bool) (locked []*post) {
	now := time.Now()
	posts = slices.DeleteFunc(posts, func(p *post) bool {
		late := now.After(p.deadline)
		if late {
			p.fail(errRoomBusy)
		}
		return late
	})
	if len(posts) == 0 {
		return nil
	}

	// No request's context: one client that hangs up must not undo the posts of the others.
	ctx, cancel := context.WithTimeout(context.Background(), commitTimeout)
	defer cancel()
	b := w.newBatch(posts, mayWait)
	err := w.db.ReadThenWrite(ctx, append([]postgres.Step{PreferIndexes(ctx)}, b.reads(ctx)...),
		func(q *db.Queries) ([]postgres.Step, error) { return b.writes(ctx, q) })
	if postgres.LockTimedOut(err) {
		return posts
	}
	if err != nil {
		w.log.Error("could not commit posts", "posts", len(posts), "error", err)
		for _, p := range posts {
			p.fail(apierr.Retry(apierr.Unavailable, time.Second,
				"The database did not confirm the message, so it may or may not be stored. "+
					"Send it again with the same Idempotency-Key, or read the room first to see whether it arrived."))
		}
		return nil
	}

	for pk, room := range b.rooms {
		if room.moved() {
			w.hub.Publish(pk, room.update())
		}
	}
	if len(b.woken) > 0 {
		w.bus.Fire(live.WakeTopic)
	}
	for _, p := range b.settled {
		close(p.done)
	}
	return b.locked
}
