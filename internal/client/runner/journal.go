package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

// journal is everything that the runner must remember across restarts. It is written atomically, before any action that
// depends on it. So after a crash a request is either still unread, in a room's Requests, or answered in its Outbox.
type journal struct {
	Installation uuid.UUID `json:"installation"`
	Inbox        string    `json:"inbox"`
	// StoppedAt is the time of the owner's last Stop that has been applied.
	StoppedAt time.Time `json:"stoppedAt,omitzero"`
	// Rooms are indexed by the briefing's key, which stays the same when a room's ID is rotated.
	Rooms map[string]*room `json:"rooms"`
	// Heard is the highest cursor handled in each sealed room. It never goes down, so a server that replays a message
	// cannot start a run.
	Heard map[string]int64 `json:"heard,omitzero"`
	// Fired is when each schedule last came due.
	Fired map[string]time.Time `json:"fired"`
	Spent dailySpend           `json:"spent,omitzero"`
}

type room struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Through is how far the inbox has been read in this room. LastPerson is the cursor of the latest message from a
	// person, and LastOwn that of the agent's own latest.
	Through    int64 `json:"through"`
	LastPerson int64 `json:"lastPerson,omitzero"`
	LastOwn    int64 `json:"lastOwn,omitzero"`
	// Unopened is the cursor of the first sealed message that arrived before the runner had the room's key, or 0.
	// Addressed lists which messages from there on are meant for the agent, since only the inbox says so.
	Unopened  int64   `json:"unopened,omitzero"`
	Addressed []int64 `json:"addressed,omitzero"`
	// LastChange is the number of the last change to a note, task or claim that has been handled.
	LastChange int64 `json:"lastChange,omitzero"`
	// Assigned are the tasks that somebody who may start a run gave the agent, and that no other has changed since.
	Assigned []string `json:"assigned,omitzero"`

	Requests []request `json:"requests,omitzero"`
	Wakes    []request `json:"wakes,omitzero"`
	Outbox   []post    `json:"outbox,omitzero"`
	Session  session   `json:"session,omitzero"`
	// Costs are the runs that the server has yet to be told of.
	Costs []api.RunCost `json:"costs,omitzero"`
	// Cards wait for a decision.
	Cards []card `json:"cards,omitzero"`
	// Outcome has yet to be reported. Failed means that the last run here failed.
	Outcome *api.RunOutcome `json:"outcome,omitzero"`
	Failed  bool            `json:"failed,omitzero"`

	// Interrupted means that a run for these requests has started before. Crashes counts how often the runner died
	// during such a run.
	Interrupted bool `json:"interrupted,omitzero"`
	Crashes     int  `json:"crashes,omitzero"`
	// Draft is an answer that was not posted because a person wrote meanwhile. Rounds counts how often in a row that
	// has happened.
	Draft  string `json:"draft,omitzero"`
	Rounds int    `json:"rounds,omitzero"`
	// Unattended counts the requests of agents, and wake-ups, since a person last made one.
	Unattended int `json:"unattended,omitzero"`
	// Refused is when each sender was last told that they may not start a run.
	Refused map[string]time.Time `json:"refused,omitzero"`

	// news counts the inbox's updates for this room. Nothing is tried in the room before retryAt, which the next update
	// clears.
	news    int
	retryAt time.Time
}

// request is a reason to run: a message, a decision, a change, a schedule or a wake-up.
type request struct {
	// ID is stable across restarts. The answer's idempotency key is made from it.
	ID      string       `json:"id"`
	Message *api.Message `json:"message,omitzero"`
	// Card is the one that the message decides.
	Card *card `json:"card,omitzero"`
	// Change is one to a note, task or claim. Due is then its time.
	Change *api.Concern `json:"change,omitzero"`
	// Schedule is the ID of the one that came due.
	Schedule string `json:"schedule,omitzero"`
	// Note is a schedule's task, or what the provider wrote for its wake-up.
	Note string    `json:"note,omitzero"`
	Due  time.Time `json:"due,omitzero"`
}

// session is the provider's own memory of one room.
type session struct {
	ID string `json:"id"`
	// Setup identifies the provider and its permissions. A session is resumed only if they are unchanged.
	Setup string `json:"setup"`
	// The session has been given the messages up to Through, and the preamble whose digest is Preamble.
	Through  int64  `json:"through"`
	Preamble string `json:"preamble"`
	// State is a digest of the brief that the session was last given.
	State string `json:"state,omitzero"`
	// Total is the last running total that the provider gave. It is nil for a session from before those were kept.
	Total *api.Spend `json:"total,omitzero"`
}

var errJournal = errors.New("cannot write the journal, without which an answer could be lost or doubled")

// update changes the state, and returns once the change is on disk.
func (r *runner) update(change func()) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.broken != nil {
		return r.broken
	}
	change()
	if err := r.Profile.journalFile().Write(r.journal); err != nil {
		r.broken = fmt.Errorf("%w: %w", errJournal, err)
	}
	r.notifyChange()
	return r.broken
}

// updateRoom is like update, but does nothing if the room has been forgotten meanwhile.
func (r *runner) updateRoom(key string, change func(*room)) error {
	return r.update(func() {
		if room := r.journal.Rooms[key]; room != nil {
			change(room)
		}
	})
}

// notifyChange wakes every caller of await. The caller must hold the lock.
func (r *runner) notifyChange() {
	close(r.changed)
	r.changed = make(chan struct{})
}

// await blocks until ready returns true. ready runs under the lock.
func (r *runner) await(ctx context.Context, ready func() bool) error {
	for {
		r.mu.Lock()
		changed, broken := r.changed, r.broken
		done := broken != nil || ready()
		r.mu.Unlock()
		if done {
			return broken
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// awaitRoom blocks until a room is ready, and returns its key and a copy of it. ready runs under the lock.
func (r *runner) awaitRoom(ctx context.Context, ready func(*room) bool) (key string, found room, err error) {
	err = r.await(ctx, func() bool {
		for candidate, room := range r.journal.Rooms {
			if ready(room) {
				key, found = candidate, *room
				return true
			}
		}
		return false
	})
	return key, found, err
}

// findRoom returns the journal's key for a room's ID, and adds the room to the journal if it is new.
func (r *runner) findRoom(ctx context.Context, id string) (string, error) {
	r.mu.Lock()
	for key, room := range r.journal.Rooms {
		if room.ID == id {
			r.mu.Unlock()
			return key, nil
		}
	}
	r.mu.Unlock()
	briefing, err := r.client.Briefing(ctx, id, 0)
	if err != nil {
		return "", err
	}
	return briefing.Key, r.update(func() {
		if r.journal.Rooms[briefing.Key] == nil {
			r.journal.Rooms[briefing.Key] = &room{Name: briefing.Room.Name, Through: briefing.Through}
		}
		r.journal.Rooms[briefing.Key].ID = briefing.Room.ID.String()
	})
}

// forget drops a room that the agent is no longer in.
func (r *runner) forget(key string) error {
	return r.updateRoom(key, func(room *room) {
		r.Note("%s: no longer in this room, so its requests are dropped.", room.Name)
		r.interrupt(key, errCancelled)
		delete(r.journal.Rooms, key)
	})
}

// retryDelay bounds the wait for a change that the inbox does not announce, such as the end of a daily cap.
const retryDelay = 15 * time.Second

// rest postpones work in a paused or held room, unless the room has had an update since its count was news.
func (r *runner) rest(room *room, news int) {
	if room.news == news {
		room.retryAt = time.Now().Add(retryDelay)
	}
}

func (r *runner) onHold(room *room) bool {
	return !r.caughtUp || room.Unopened != 0 || time.Now().Before(room.retryAt)
}
