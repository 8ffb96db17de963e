package main

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/parley/parley/internal/rules/plan"
)

const (
	manyRooms = 300
	// manyRoomsPercent is how much of a door's target for one room it must reach over many.
	manyRoomsPercent = 80
)

// A door is a way to post, with the share of pgbench's rate that it must reach in one room.
type door struct {
	name    string
	percent float64
	// seed puts a new sender into each of the rooms, which may repeat.
	seed func(context.Context, *server, *database, []string) ([]member, error)
	post func(member) post
}

var (
	guestDoor = door{"guest", 100, seedGuests, func(m member) post { return guestPost(m.room, m.name, messageText) }}
	keyDoor   = door{"agent's key and an idempotency key", 70, seedAgents, keyedPost}
	mcpDoor   = door{"MCP `post_message`", 25, seedAgents, func(m member) post {
		return toolCall(m, "post_message", object{"room": roomName, "content": messageText})
	}}
	doors = []door{
		guestDoor, keyDoor, {"person's token", 70, seedTokens, personPost},
		{"person's session", 70, seedSessions, personPost}, mcpDoor,
	}
)

func runDoors(ctx context.Context, t *trial) error {
	s, db, err := t.newParley(ctx, "parley", nil)
	if err != nil {
		return err
	}
	pgbench, err := t.pgbenchSeries(ctx, t.clients)
	if err != nil {
		return err
	}
	centrifugo, err := t.startCentrifugo(ctx)
	if err != nil {
		return err
	}
	all, rows := []*series{pgbench}, []func(){}
	for _, count := range []int{1, manyRooms} {
		where, percent := "one room", 100.0
		if count > 1 {
			where, percent = formatCount(count)+" rooms", manyRoomsPercent
		}
		peer := t.centrifugoSeries(ctx, centrifugo, count)
		all = append(all, peer)
		for _, d := range doors {
			rooms, err := db.seedRooms(ctx, plan.Pro, count)
			if err != nil {
				return err
			}
			parley, err := t.postingSeries(ctx, d.name+", "+where, s, db, d, rooms)
			if err != nil {
				return err
			}
			all, rows = append(all, parley), append(rows, func() {
				t.report.compare(parley.name, "posts/s", parley, pgbench, atLeast(d.percent*percent/1e4))
				if d.name == mcpDoor.name {
					t.report.compare(parley.name, "posts/s", parley, peer, atLeast(2*percent/100))
				}
			})
		}
	}
	if err := t.interleave(all...); err != nil {
		return err
	}
	for _, addRow := range rows {
		addRow()
	}
	return nil
}

// runSpread adds what the doors leave out: steady trimming, and measuring the footprints of Free accounts.
func runSpread(ctx context.Context, t *trial) error {
	s, db, err := t.newParley(ctx, "parley", nil)
	if err != nil {
		return err
	}
	rooms, err := db.seedFullRooms(ctx, t.rooms)
	if err != nil {
		return err
	}
	parley, err := t.postingSeries(ctx, "guest, "+formatCount(t.rooms)+" full Free rooms", s, db, guestDoor, rooms)
	if err != nil {
		return err
	}
	pgbench, err := t.pgbenchSeries(ctx, t.clients)
	if err != nil {
		return err
	}
	if err := t.interleave(parley, pgbench); err != nil {
		return err
	}
	t.report.compare(parley.name, "posts/s", parley, pgbench, atLeast(0.6))
	return nil
}

// postingSeries has a sender in each room, and at least one for each client.
func (t *trial) postingSeries(
	ctx context.Context, name string, s *server, db *database, d door, rooms []string,
) (*series, error) {
	places := make([]string, max(t.clients, len(rooms)))
	for i := range places {
		places[i] = rooms[i%len(rooms)]
	}
	senders, err := d.seed(ctx, s, db, places)
	if err != nil {
		return nil, fmt.Errorf("seeding %s: %w", name, err)
	}
	var posts []post
	for _, sender := range senders {
		posts = append(posts, d.post(sender))
	}
	if err := sendEach(s.address, t.clients, posts); err != nil {
		return nil, fmt.Errorf("warming up %s: %w", name, err)
	}
	return &series{name: name, measure: func() (rate float64, err error) {
		l := &load{address: s.address, clients: t.clients, posts: posts}
		defer t.watchCost(ctx, name, s, db, &l.acknowledged)()
		err = db.checkStored(ctx, &l.acknowledged, func() error {
			rate, err = l.rate(ctx, t.duration)
			return err
		})
		return rate, err
	}}, nil
}

// checkStored fails unless the rooms' cursors moved by just as many posts as were acknowledged during run.
func (d *database) checkStored(ctx context.Context, acknowledged *atomic.Int64, run func() error) error {
	const query = "SELECT sum(last_cursor)::bigint FROM rooms"
	before, err := d.number(ctx, query)
	if err != nil {
		return err
	}
	if err := run(); err != nil {
		return err
	}
	after, err := d.number(ctx, query)
	if err == nil && after-before != acknowledged.Load() {
		return fmt.Errorf("%d posts were acknowledged, and %d stored", acknowledged.Load(), after-before)
	}
	return err
}
