package bridge

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/terminal"
)

const (
	// filePollInterval is how often files are looked at, and retryPause how soon a failure in the background is tried
	// again.
	filePollInterval = 300 * time.Millisecond
	retryPause       = 5 * time.Second
	// seekInterval is how often a session that waits without a room looks for one.
	seekInterval = 2 * time.Second
	// idleLimit ends the conversations that Cursor and Codex keep open for ever. Their next call resumes them.
	idleLimit = 30 * time.Minute
)

// member is a session that this bridge keeps open.
type member struct {
	session
	dismiss context.CancelFunc
	// reading is shared by the model's reads, so that the channel can wait for them to end.
	reading  sync.RWMutex
	lastCall atomic.Int64
	// joined is set once this bridge has opened the session, and so knows that its file is true.
	joined atomic.Bool
	// project is set while the room is the project's, and not one that the user has set.
	project atomic.Pointer[api.Project]
}

// enter opens the session, and puts its agent in its room.
func (m *member) enter(ctx context.Context, options Options, why arrival) (state, error) {
	opening := m.opening(ctx, options, why)
	m.project.Store(opening.Project)
	return m.open(ctx, options, opening)
}

// memberOf gives a session's member, and starts it if need be. Where a client has one session at a time, any other
// ends.
func (b *bridge) memberOf(s session) *member {
	b.mu.Lock()
	defer b.mu.Unlock()
	if m := b.members[s.id]; m != nil {
		return m
	}
	for id, other := range b.members {
		if !b.sessionFinder.shared() {
			other.dismiss()
			delete(b.members, id)
		}
	}
	ctx, dismiss := context.WithCancel(b.ctx)
	m := &member{session: s, dismiss: dismiss}
	m.lastCall.Store(time.Now().Unix())
	b.members[s.id] = m
	b.running.Go(func() { b.attend(ctx, m) })
	return m
}

// follow keeps whichever session the client moves to.
func (b *bridge) follow() {
	for last := ""; client.Pause(b.ctx, filePollInterval); {
		if s, sure := b.sessionFinder.now(); sure && s.id != last {
			last = b.memberOf(s).id
		}
	}
}

// attend runs for as long as a member lives: it joins, renews its lease, and leaves.
func (b *bridge) attend(ctx context.Context, m *member) {
	var pushing sync.WaitGroup
	// Waiting for a client that drops every notification would only show the agent as listening when it is not.
	if b.options.Client == Claude && !refusesChannels(hostArguments()) {
		pushing.Go(func() { b.push(ctx, m) })
	}
	b.stay(ctx, m)
	m.dismiss()
	pushing.Wait()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
	defer cancel()
	if err := m.end(ctx); err != nil {
		b.note("could not say that the session has ended: %v", err)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.members[m.id] == m {
		delete(b.members, m.id)
	}
}

// stay renews a member's lease. After a failure it tries sooner at first, and says so once.
func (b *bridge) stay(ctx context.Context, m *member) {
	const interval = api.EditorLease / 4
	for failures, delay := 0, time.Duration(0); client.Pause(ctx, delay) && !b.isOver(m); {
		err := b.renew(ctx, m)
		if err == nil || ctx.Err() != nil {
			failures, delay = 0, interval
			continue
		}
		if failures++; failures == 1 {
			b.note("%v", err)
		}
		delay = min(time.Duration(failures)*retryPause, interval)
	}
}

// isOver reports whether the client has closed this conversation, or has not used it for too long.
func (b *bridge) isOver(m *member) bool {
	if !b.sessionFinder.shared() || !m.joined.Load() {
		return false
	}
	st, err := m.file().Read()
	return err == nil && (!st.isOpen() || time.Since(time.Unix(m.lastCall.Load(), 0)) > idleLimit)
}

// renew also finds the room that another session has made meanwhile, or that the project has been linked to.
func (b *bridge) renew(ctx context.Context, m *member) (err error) {
	if m.joined.Load() {
		if _, err = m.open(ctx, b.options, api.EditorOpening{Project: m.project.Load(), OnlyExisting: true}); err == nil {
			b.refreshTools(ctx, m)
		}
	}
	if err == nil && b.joinsAtStart(m.session) {
		_, err = b.join(ctx, m, toRead)
	}
	return err
}

// seekRoom looks for a member's room until ctx ends or there is one, so that a wait hears the first post.
func (b *bridge) seekRoom(ctx context.Context, m *member) {
	for client.Pause(ctx, seekInterval) {
		if st, err := b.join(ctx, m, toRead); err != nil || st.Agent.Room != nil {
			return // after a failure, the next renewal looks
		}
	}
}

// joinsAtStart is false for a folder that is no project, whose session has no agent until a tool is called.
func (b *bridge) joinsAtStart(s session) bool { return isProject(s.folder) || b.options.Room != "" }

// join gives the member's state, having first sought its room if it has none.
func (b *bridge) join(ctx context.Context, m *member, why arrival) (state, error) {
	st, err := m.file().Read()
	if err != nil || (m.joined.Load() && st.isOpen() && st.Agent.Room != nil) {
		return st, err
	}
	if st, err = m.enter(ctx, b.options, why); err != nil {
		return st, err
	}
	if first := !m.joined.Swap(true); first {
		b.running.Go(func() { b.refreshTools(b.ctx, m) })
		if st.Agent.Room == nil {
			b.note("%s", st.Agent.Notice)
		}
	}
	if b.options.Open && st.Agent.Room != nil {
		b.opened.Do(func() { go terminal.OpenBrowser(st.Agent.Room.URL) })
	}
	return st, nil
}
