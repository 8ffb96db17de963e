package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/parley/parley/internal/rules/plan"
)

// readerLead lets a long-poll reach its wait before the post. Streams get the same pause, except
// beside pgbench, which has none, because a core that has gone to sleep answers more slowly.
const readerLead = 3 * time.Millisecond

// A method gives the median milliseconds from a post on one server to a reader on another, which may be the same.
type method func(ctx context.Context, from, to *server, room string, length time.Duration) (float64, error)

func runLatency(ctx context.Context, t *trial) error {
	near, db, err := t.newParley(ctx, "parley", nil)
	if err != nil {
		return err
	}
	far, err := t.startParley(ctx, db, secondServer)
	if err != nil {
		return err
	}
	between := func(name string, from, to *server, measure method) *series {
		return &series{name: name, measure: func() (float64, error) {
			rooms, err := db.seedRooms(ctx, plan.Free, 1)
			if err != nil {
				return 0, err
			}
			return measure(ctx, from, to, rooms[0], t.duration/2)
		}}
	}
	busy, paused := between("busy stream", near, near, streamLatency(0)), streamLatency(readerLead)
	stream, farStream := between("local stream", near, near, paused), between("stream across replicas", near, far, paused)
	poll, farPoll := between("local long-poll", near, near, pollLatency), between("long-poll across replicas", near,
		far, pollLatency)
	commit, err := t.pgbenchSeries(ctx, 1)
	if err != nil {
		return err
	}
	if err := t.interleave(busy, commit, stream, poll, farStream, farPoll); err != nil {
		return err
	}
	commit.name = "pgbench's one commit"
	for i, rate := range commit.values {
		commit.values[i] = 1000 / rate
	}
	t.report.compare("latency to a stream", "p50 ms", busy, commit, atMost(3))
	t.report.compare("latency to a stream, across replicas", "p50 ms", farStream, stream, atMost(1.5))
	t.report.compare("latency to a long-poll, across replicas", "p50 ms", farPoll, poll, atMost(1.5))
	return nil
}

func streamLatency(pause time.Duration) method {
	return func(ctx context.Context, from, to *server, room string, length time.Duration) (float64, error) {
		writer, err := dial(from.address)
		if err != nil {
			return 0, err
		}
		defer writer.Close()
		reader, err := to.follow(room, "reader")
		if err != nil {
			return 0, err
		}
		defer reader.Close()
		message := from.post(room, "writer", messageText)
		return medianTime(ctx, length, func() (time.Duration, error) {
			time.Sleep(pause)
			_, took, err := timeDelivery(writer, message, reader.expect)
			return took, err
		})
	}
}

func pollLatency(ctx context.Context, from, to *server, room string, length time.Duration) (float64, error) {
	writer, err := dial(from.address)
	if err != nil {
		return 0, err
	}
	defer writer.Close()
	reader, err := dial(to.address)
	if err != nil {
		return 0, err
	}
	defer reader.Close()
	message := from.post(room, "writer", messageText)
	var page struct{ NextCursor int64 }
	return medianTime(ctx, length, func() (time.Duration, error) {
		if err := reader.send(longPoll(room, "reader", page.NextCursor)); err != nil {
			return 0, err
		}
		time.Sleep(readerLead)
		body, took, err := timeDelivery(writer, message, reader.expectPage)
		if err != nil {
			return 0, err
		}
		return took, json.Unmarshal(body, &page)
	})
}

// timeDelivery times a post until receive has it. The post's own reply is checked afterwards.
func timeDelivery(
	writer *conn, message post, receive func(stamp []byte) ([]byte, error),
) ([]byte, time.Duration, error) {
	stamp := message.stamp()
	start := time.Now()
	if err := writer.send(message.request); err != nil {
		return nil, 0, err
	}
	received, missing := receive(stamp)
	took := time.Since(start)
	// A refusal is the better explanation of a message that never came.
	writer.allow(patience)
	if _, err := writer.receive(); err != nil {
		return nil, 0, err
	}
	return received, took, missing
}

// expectPage reads the answer to a long-poll, which must hold text.
func (c *conn) expectPage(text []byte) ([]byte, error) {
	c.allow(patience)
	body, err := c.receive()
	if err == nil && !bytes.Contains(body, text) {
		err = fmt.Errorf("a long-poll ended without its message: %s", tail(body))
	}
	return body, err
}
