package bridge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/client/sealed"
	"github.com/parley/parley/internal/rules/token"
)

// These are short, since a client may be waiting to start, and a failure costs only a tool error.
const (
	openingPatience = 3 * time.Second
	openingTimeout  = 10 * time.Second
)

// session is one conversation of a client's.
type session struct {
	// id is a hash of the client's ID for it.
	id     string
	folder string
	// nameless sessions have no ID of the client's, so they cannot be resumed.
	nameless bool
}

func namedSession(name, folder string) session { return session{id: digest(name), folder: folder} }

func namelessSession(folder string) session {
	return session{id: digest(token.New()), folder: folder, nameless: true}
}

func (s session) file() client.PrivateFile[state] { return fileOf[state]("session", s.id) }

var errOnlyReading = errors.New("nothing to write")

// read waits for any change that is under way, such as the record of an answer that has just been sent.
func (s session) read(ctx context.Context) (st state, err error) {
	err = s.file().Update(ctx, func(current *state) error {
		st = *current
		return errOnlyReading
	})
	if errors.Is(err, errOnlyReading) {
		err = nil
	}
	return st, err
}

// arrival is why a session looks for its room. Only a write may create the room, so that neither opening an editor nor
// reading uses up a plan's rooms.
type arrival int

const (
	toRead arrival = iota
	toWrite
)

// opening asks for the room that the user has set, or else for the project's.
func (s session) opening(ctx context.Context, options Options, why arrival) api.EditorOpening {
	opening := api.EditorOpening{Room: options.Room, OnlyExisting: why == toRead}
	if opening.Room == "" {
		opening.Room = git(ctx, s.folder, "config", "--get", "parley.room")
	}
	if opening.Room == "" {
		opening.Project = projectOf(ctx, s.folder)
	}
	return opening
}

// open makes, renews or resumes the session's agent.
func (s session) open(ctx context.Context, options Options, opening api.EditorOpening) (state, error) {
	for deadline := time.Now().Add(openingPatience); ; {
		opened, err := s.tryOpening(ctx, options, opening)
		if !client.Temporary(err) || time.Now().After(deadline) || !client.Pause(ctx, 2*filePollInterval) {
			return opened, err
		}
	}
}

// tryOpening holds the file's lock, which keeps two processes from each asking for a key, for one attempt only.
func (s session) tryOpening(ctx context.Context, options Options, opening api.EditorOpening) (opened state, err error) {
	c, err := login()
	if err != nil {
		return opened, err
	}
	c.Patience = 0
	ctx, cancel := context.WithTimeout(ctx, openingTimeout)
	defer cancel()
	err = s.file().Update(ctx, func(st *state) error {
		opening.Client, opening.Name = strings.TrimSuffix(options.Client, "-desktop"), options.Name
		if st.Server == c.URL() {
			opening.Key = st.Agent.Key
		}
		// An opening that was cut short at once might leave an agent that nobody ends.
		lingering, stop := context.WithCancel(context.WithoutCancel(ctx))
		defer stop()
		defer context.AfterFunc(ctx, func() { time.AfterFunc(filePollInterval, stop) })()
		agent, err := op.OpenEditorSession.Call(lingering, c, op.EditorInput{Session: s.id, EditorOpening: opening})
		if err != nil {
			return err
		}
		asked := opening.Room
		if asked == "" && st.Server == c.URL() && st.Agent.Room != nil { // nor may a renewal lead out of a sealed room
			asked = st.Agent.Room.ID.String()
		}
		if agent.Room != nil && asked != "" {
			if err := sealed.Expect(ctx, c.With(agent.Key), asked, agent.Room.ID); err != nil {
				return err
			}
		}
		if agent.AgentID != st.Agent.AgentID {
			*st = state{Seen: []string{agent.Cursor}}
		}
		if agent.Room == nil && agent.Notice == "" {
			agent.Notice = st.Agent.Notice
		}
		st.Agent, st.Server = agent, c.URL()
		opened = *st
		return nil
	})
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		err = &client.UnreachableError{Server: c.URL(), Cause: errors.New("it does not answer")}
	}
	return opened, err
}

// use runs work as the session's agent. If the key is refused, as after a laptop's sleep, it resumes the session and
// runs it again.
func (s session) use(ctx context.Context, options Options, work func(*client.Client, state) error) error {
	st, err := s.read(ctx)
	for resumed := false; err == nil; resumed = true {
		if st.isOpen() {
			var c *client.Client
			if c, err = st.client(); err == nil {
				err = work(c, st)
			}
			if resumed || !apierr.Is(err, apierr.Unauthenticated) {
				return err
			}
		}
		st, err = s.open(ctx, options, api.EditorOpening{})
	}
	return err
}

// end makes the agent leave. If the server cannot be told, the session's lease runs out.
func (s session) end(ctx context.Context) error {
	st, err := s.file().Read()
	if err != nil || !st.isOpen() {
		return errors.Join(err, s.forget())
	}
	c, err := login()
	if err == nil {
		c.Patience = 0
		err = op.EndEditorSession.Do(ctx, c, op.EditorEnding{Session: s.id, Forget: s.nameless})
	}
	return errors.Join(err, s.file().Change(ctx, func(st *state) {
		st.Agent.Key = ""
		*st = state{Agent: st.Agent, Server: st.Server, Seen: st.Seen, Chatting: st.Chatting}
	}), s.forget())
}

func (s session) forget() error {
	path, err := s.file().Path()
	if err != nil || !s.nameless {
		return err
	}
	_ = os.Remove(path + ".lock") // there is none if it was never opened
	return s.file().Remove()
}

// greeting tells the model who and where it is.
func (s state) greeting() string {
	if s.Agent.Room == nil && s.Agent.Notice == api.NoRoomYet {
		return fmt.Sprintf("You are %q. %s\n", s.Agent.Name, api.NoRoomYet)
	}
	if s.Agent.Room == nil {
		return fmt.Sprintf("You are %q, and not in this project's room. Tell your user: "+
			"%s `git config parley.room NAME` chooses a room that they already have.\n",
			s.Agent.Name, s.Agent.Notice)
	}
	return fmt.Sprintf("You are %q in this project's room, %q.\n", s.Agent.Name, s.Agent.Room.Name)
}
