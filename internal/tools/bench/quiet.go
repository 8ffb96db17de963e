package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/parley/parley/internal/rules/plan"
)

const (
	// Together these keep each of the quiet tenant's rooms at half its rate limit or less.
	quietRooms = 20
	quietPause = 5 * time.Millisecond
)

var htmlField = []byte(`"html":`)

func runQuiet(ctx context.Context, t *trial) error {
	s, db, err := t.newParley(ctx, "parley", settings{"RATE_LIMITS": "on"})
	if err != nil {
		return err
	}
	large, err := db.seedLargeTenant(ctx, s)
	if err != nil {
		return err
	}
	direct, err := large.directMessages(s)
	if err != nil {
		return err
	}
	slowest, cost := slowestMarkdown(ctx)
	var floods []*flood
	// A rendered delivery and the post's reply are timed in the same run.
	replies := map[string]*[]float64{}
	quiet := func(name string, during func(work func() error) error) *series {
		replies[name] = new([]float64)
		return &series{name: name, measure: func() (p99 float64, err error) {
			err = during(func() (err error) {
				p99, err = t.quietP99(ctx, s, db, replies[name])
				return err
			})
			return p99, err
		}}
	}
	rates := map[string][]float64{}
	busy := func(name string, loads []*load) *series {
		return quiet(name, func(work func() error) error {
			rate, err := beside(ctx, loads, work)
			rates[name] = append(rates[name], rate)
			return err
		})
	}
	alone := quiet("alone", func(work func() error) error { return work() })
	neighbours := []*series{
		quiet("a flood", func(work func() error) error {
			f, err := startFlood(ctx, s, db, slowest.source, 2*t.duration+patience)
			if err != nil {
				return err
			}
			floods = append(floods, f)
			return errors.Join(work(), f.stop(ctx))
		}),
		busy("direct messages", direct), busy("heavy reads", large.heavyReads(s)),
	}
	if err := t.interleave(append(neighbours, alone)...); err != nil {
		return err
	}

	for _, other := range neighbours {
		title := "quiet tenant beside " + other.name
		t.report.compare(title+", post", "p99 ms", &series{values: *replies[other.name]},
			&series{name: alone.name, values: *replies[alone.name]}, atMost(3))
		t.report.compare(title+", rendered delivery", "p99 ms", other, alone, atMost(3))
		if rates[other.name] != nil {
			t.report.note("There were %s %s a second.", formatNumber(median(rates[other.name])), other.name)
		}
	}
	var posted, rendered []float64
	for _, f := range floods {
		posted, rendered = append(posted, f.postRate), append(rendered, f.renderRate)
	}
	t.report.note(
		"The flood was %s, which takes %s to render. Each second, %s were posted and %s reached the flooder's own streams.",
		slowest.name, cost.Round(time.Millisecond), formatNumber(median(posted)), formatNumber(median(rendered)))
	return nil
}

// quietP99 gives the p99 from an agent's post to its owner's stream, and adds that of the post's reply to replies.
func (t *trial) quietP99(ctx context.Context, s *server, db *database, replies *[]float64) (float64, error) {
	owner, err := db.seedTenant(ctx, plan.Pro, quietRooms)
	if err != nil {
		return 0, err
	}
	writer, err := dial(s.address)
	if err != nil {
		return 0, err
	}
	defer writer.Close()
	var streams []*stream
	defer closeAll(&streams)
	for _, room := range owner.rooms {
		reader, err := followAsOwner(s, owner, room)
		if err != nil {
			return 0, err
		}
		streams = append(streams, reader)
	}

	posts := s.postsTo(owner.rooms)
	var answered []float64
	delivered, err := timings(ctx, t.duration*3/2, func() (time.Duration, error) {
		time.Sleep(quietPause)
		room := len(answered) % quietRooms
		stamp, start := posts[room].stamp(), time.Now()
		if _, err := writer.call(posts[room].request); err != nil {
			return 0, err
		}
		answered = append(answered, time.Since(start).Seconds()*1000)
		event, err := streams[room].expect(stamp)
		if err == nil && !bytes.Contains(event, htmlField) {
			err = fmt.Errorf("a person got a message that was not rendered: %s", event)
		}
		return time.Since(start), err
	})
	if err != nil {
		return 0, err
	}
	afterWarmUp := answered[len(answered)-len(delivered):]
	*replies = append(*replies, percentile(afterWarmUp, 99))
	return percentile(delivered, 99), nil
}
