package main

import (
	"context"
	"fmt"
	"time"

	"github.com/parley/parley/internal/rules/plan"
)

const (
	// Connections are opened in waves, so that the figure measures idle connections rather than queued ones.
	idleWave   = 500
	idleSettle = time.Second
	// A query for each connection would give a ratio of 1 or more; a server's own timers give next to 0.
	mostStatementsPerConnection = 0.01
)

// An idler is an open stream or long-poll.
type idler struct {
	*conn
	expect func(text []byte) ([]byte, error)
}

type openIdler func(s *server, room, reader string) (idler, error)

func idleStream(s *server, room, reader string) (idler, error) {
	events, err := s.follow(room, reader)
	if err != nil {
		return idler{}, err
	}
	return idler{events.conn, events.expect}, nil
}

func idlePoll(s *server, room, reader string) (idler, error) {
	c, err := dial(s.address)
	if err != nil {
		return idler{}, err
	}
	if err := c.send(longPoll(room, reader, 0)); err != nil {
		c.Close()
		return idler{}, err
	}
	return idler{c, c.expectPage}, nil
}

func runIdle(ctx context.Context, t *trial) error {
	if err := requireFiles(t.idle); err != nil {
		return err
	}
	// Each measurement has a database and a process of its own, because a heap that has grown hides new growth.
	databases := 0
	label := func() string { databases++; return fmt.Sprint(databases) }
	parley := func(name string, open openIdler) (memory, statements *series) {
		statements = &series{}
		return &series{
			name: name, measure: func() (float64, error) { return t.idleParley(ctx, label(), open, statements) },
		}, statements
	}
	streams, streamStatements := parley("streams", idleStream)
	polls, pollStatements := parley("long-polls", idlePoll)
	ntfy := &series{name: "ntfy's streams"}
	if t.ntfyPath() != "" {
		ntfy.measure = func() (float64, error) { return t.idleNtfy(ctx, label()) }
	}
	// One round will do, since memory does not drift with the machine's speed.
	if err := t.interleaveRounds(1, streams, ntfy, polls); err != nil {
		return err
	}
	title := "idle, " + formatCount(t.idle) + " "
	t.report.compare(title+streams.name, "KiB each", streams, ntfy, atMost(0.75))
	t.report.compare(title+polls.name, "KiB each", polls, ntfy, atMost(0.75))
	connections := &series{name: "connections", values: []float64{float64(t.idle)}}
	unit := fmt.Sprint("statements in ", t.idleTime)
	t.report.compare(title+streams.name, unit, streamStatements, connections, atMost(mostStatementsPerConnection))
	t.report.compare(title+polls.name, unit, pollStatements, connections, atMost(mostStatementsPerConnection))
	return nil
}

// idleParley also counts statements.
func (t *trial) idleParley(ctx context.Context, label string, open openIdler, statements *series) (float64, error) {
	db, err := t.newDatabase(ctx, label)
	if err != nil {
		return 0, err
	}
	counting := t.countsStatements
	if counting {
		if _, err := t.admin.Exec(ctx, "ALTER DATABASE "+db.name+
			" SET pg_stat_statements.track = 'top'"); err != nil {
			return 0, err
		}
	}
	s, err := t.startParley(ctx, db, nil)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	rooms, err := db.seedRooms(ctx, plan.Free, min(t.rooms, t.idle))
	if err != nil {
		return 0, err
	}
	if err := db.seedReaders(ctx, rooms, t.idle); err != nil {
		return 0, err
	}

	// A long-poll sends nothing to say that it is waiting, but presence shows it.
	listening := func(want int) error {
		return await(ctx, fmt.Sprint(want, " readers to be listening"), func() (bool, error) {
			have, err := db.number(ctx, "SELECT count(*) FROM presence WHERE listening")
			return have >= int64(want), err
		})
	}
	crowd := &crowd{server: s, rooms: rooms}
	defer closeAll(&crowd.idlers)
	each, err := crowd.gather(ctx, t.idle, open, listening)
	if err != nil {
		return 0, err
	}
	if counting {
		count, err := t.countStatements(ctx, db)
		if err != nil {
			return 0, err
		}
		statements.values = []float64{float64(count)}
	}
	return each, crowd.wake()
}

func (t *trial) idleNtfy(ctx context.Context, label string) (float64, error) {
	db, err := t.newDatabase(ctx, label)
	if err != nil {
		return 0, err
	}
	s, err := t.startNtfy(ctx, db)
	if err != nil {
		return 0, err
	}
	defer s.stop()
	crowd := &crowd{server: s}
	defer closeAll(&crowd.idlers)
	for i := range min(t.rooms, t.idle) {
		crowd.rooms = append(crowd.rooms, fmt.Sprint("room-", i))
	}
	// ntfy has subscribed a stream by the time that it answers.
	each, err := crowd.gather(ctx, t.idle, idleStream, func(int) error { return nil })
	if err != nil {
		return 0, err
	}
	return each, crowd.wake()
}

// countStatements asks through another database, so that it does not count itself.
func (t *trial) countStatements(ctx context.Context, db *database) (int64, error) {
	const query = "SELECT sum(calls)::bigint FROM pg_stat_statements JOIN pg_database d ON d.oid = dbid WHERE datname = $1"
	var before, after int64
	if err := t.admin.QueryRow(ctx, query, db.name).Scan(&before); err != nil {
		return 0, err
	}
	if err := sleep(ctx, t.idleTime); err != nil {
		return 0, err
	}
	err := t.admin.QueryRow(ctx, query, db.name).Scan(&after)
	return after - before, err
}

// A crowd is idle readers, spread evenly over rooms.
type crowd struct {
	server *server
	rooms  []string
	idlers []idler
}

// gather opens count connections, and returns how much the server's resident memory grew for each.
func (c *crowd) gather(
	ctx context.Context, count int, open openIdler, admitted func(count int) error,
) (float64, error) {
	before, err := c.server.residentKiB(ctx)
	if err != nil {
		return 0, err
	}
	for i := range count {
		reader, err := open(c.server, c.rooms[i%len(c.rooms)], fmt.Sprint(readerPrefix, i))
		if err != nil {
			return 0, err
		}
		c.idlers = append(c.idlers, reader)
		if len(c.idlers)%idleWave == 0 || len(c.idlers) == count {
			if err := admitted(len(c.idlers)); err != nil {
				return 0, err
			}
		}
	}
	if err := sleep(ctx, idleSettle); err != nil {
		return 0, err
	}
	after, err := c.server.residentKiB(ctx)
	return (after - before) / float64(count), err
}

// wake proves that every connection was still open and would have got a message.
func (c *crowd) wake() error {
	writer, err := dial(c.server.address)
	if err != nil {
		return err
	}
	defer writer.Close()
	for room, message := range c.server.postsTo(c.rooms) {
		stamp := message.stamp()
		if _, err := writer.call(message.request); err != nil {
			return err
		}
		for i := room; i < len(c.idlers); i += len(c.rooms) {
			if _, err := c.idlers[i].expect(stamp); err != nil {
				return err
			}
		}
	}
	return nil
}
