package main

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parley/parley/internal/rules/plan"
)

// releasedCommit is the version that the conversation is compared with.
const releasedCommit = "d81d4e6"

// buildReleased needs the checkout's history.
func (l *lab) buildReleased(ctx context.Context) (path, version string, err error) {
	path, version = filepath.Join(l.cache, "api-"+releasedCommit), "built from the repository's history"
	if _, err := os.Stat(path); err == nil {
		return path, version, nil
	}
	log.Print("building Parley at ", releasedCommit, ", once")
	root, err := output(ctx, "", "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return "", "", err
	}
	archive := filepath.Join(l.scratch, "released.tar")
	if _, err := output(ctx, root, "git", "archive", "--prefix=released/", "-o", archive, releasedCommit); err != nil {
		return "", "", err
	}
	if _, err := output(ctx, l.scratch, "tar", "-xf", archive); err != nil {
		return "", "", err
	}
	_, err = output(ctx, filepath.Join(l.scratch, "released"), "go", "build", "-buildvcs=false", "-o", path, "./cmd/api")
	return path, version, err
}

// A manner is how agents converse through one door.
type manner struct {
	name string
	say  func(member) post
	// wait gives the request for an agent's next messages, from the reply to its last such request.
	wait func(m member, last []byte) []byte
}

var manners = []manner{
	{"REST", keyedPost, func(m member, last []byte) []byte {
		cursor := []byte("0")
		if _, rest, found := bytes.Cut(last, []byte(`"nextCursor":`)); found {
			cursor = rest[:bytes.IndexAny(rest, ",}")]
		}
		return getRequest(fmt.Sprintf("/agent/rooms/%s/messages?since_cursor=%s&wait=50", m.room, cursor), m.secret)
	}},
	{"MCP", mcpDoor.post, func(m member, _ []byte) []byte {
		call := toolCall(m, "read_new_messages", object{})
		call.stamp()
		return call.request
	}},
}

func runConversation(ctx context.Context, t *trial) error {
	if err := requireFiles(2 * t.rooms); err != nil {
		return err
	}
	// Each measurement has a database and a process of its own, so that no room reaches its limit on unattended posts.
	databases := 0
	on := func(name, program string, how manner) *series {
		if program == "" {
			return &series{name: name}
		}
		return &series{name: name, measure: func() (float64, error) {
			databases++
			return t.turnRate(ctx, fmt.Sprint(databases), program, how)
		}}
	}
	var all []*series
	for _, how := range manners {
		all = append(all, on("on "+how.name, t.binary, how), on(releasedCommit, t.releasedPath(), how))
	}
	if err := t.interleave(all...); err != nil {
		return err
	}
	for pair := range slices.Chunk(all, 2) {
		title := fmt.Sprintf("conversation in %s rooms, %s", formatCount(t.rooms), pair[0].name)
		t.report.compare(title, "turns/s", pair[0], pair[1], atLeast(2))
	}
	return nil
}

func (t *trial) turnRate(ctx context.Context, label, program string, how manner) (rate float64, err error) {
	db, err := t.newDatabase(ctx, label)
	if err != nil {
		return 0, err
	}
	s, err := t.startProgram(ctx, program, db, settings{"RATE_LIMITS": "on"})
	if err != nil {
		return 0, err
	}
	defer s.stop()
	rooms, err := db.seedRooms(ctx, plan.Pro, t.rooms)
	if err != nil {
		return 0, err
	}
	agents, err := seedAgents(ctx, s, db, slices.Concat(rooms, rooms))
	if err != nil {
		return 0, err
	}
	if _, err := db.Exec(ctx, "ANALYZE accounts, agents, members, rooms, room_ids, room_texts"); err != nil {
		return 0, err
	}

	var speakers []*speaker
	defer closeAll(&speakers)
	for _, agent := range agents {
		c, err := dial(s.address)
		if err != nil {
			return 0, err
		}
		speakers = append(speakers, &speaker{member: agent, conn: c, manner: how, message: how.say(agent)})
	}
	talkers, listeners := speakers[:len(rooms)], speakers[len(rooms):]
	for _, listener := range listeners {
		if err := listener.listen(); err != nil {
			return 0, err
		}
	}
	// Rooms tend to move in step, so the clock runs from the start of a turn in all of them to the end of one.
	var turns atomic.Int64
	talk := func(end time.Time) error {
		var group errgroup.Group
		for i := range rooms {
			group.Go(func() (err error) {
				for first := true; err == nil && (first || time.Now().Before(end)); first = false {
					err = talkers[i].tell(listeners[i])
					talkers[i], listeners[i] = listeners[i], talkers[i]
					turns.Add(1)
				}
				return err
			})
		}
		return group.Wait()
	}
	if err := talk(time.Now()); err != nil { // to warm up
		return 0, err
	}
	turns.Store(0)
	defer t.watchCost(ctx, "conversation on "+how.name+" by "+filepath.Base(program), s, db, &turns)()
	start := time.Now()
	err = talk(start.Add(t.duration))
	return float64(turns.Load()) / time.Since(start).Seconds(), err
}

// A speaker is one of the two agents in a room.
type speaker struct {
	member
	*conn
	manner  manner
	message post
	read    []byte
}

func (s *speaker) listen() error { return s.send(s.manner.wait(s.member, s.read)) }

// tell is one turn: an agent posts and goes back to waiting, and the other, which was waiting, reads the message.
func (s *speaker) tell(other *speaker) error {
	stamp := s.message.stamp()
	if err := s.post(s.message); err != nil {
		return err
	}
	if err := s.listen(); err != nil {
		return err
	}
	return other.hear(stamp)
}

// hear waits again after a page that has only other news.
func (s *speaker) hear(stamp []byte) error {
	const attempts = 3
	for range attempts {
		body, err := s.receive()
		if err != nil {
			return err
		}
		s.read = append(s.read[:0], body...)
		if bytes.Contains(body, stamp) {
			return nil
		}
		if err := s.listen(); err != nil {
			return err
		}
	}
	return fmt.Errorf("a wait ended without its message: %s", tail(s.read))
}
