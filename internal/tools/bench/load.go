package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// A load is connections that each send a post, check its reply, and send the next.
type load struct {
	address string
	clients int
	// Each time, a connection sends one of these at random.
	posts []post
	// interval is the time from one post of a connection to its next; 0 is as fast as it can.
	interval time.Duration
	// ready, if set, holds posts back while it is false.
	ready func() bool

	acknowledged atomic.Int64
}

// run ends after length, once every reply is in.
func (l *load) run(ctx context.Context, length time.Duration) error {
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	for i := range l.clients {
		first := start.Add(l.interval * time.Duration(i) / time.Duration(l.clients))
		group.Go(func() error { return l.runClient(ctx, first, start.Add(length)) })
	}
	return group.Wait()
}

func (l *load) runClient(ctx context.Context, due, end time.Time) error {
	c, err := dial(l.address)
	if err != nil {
		return err
	}
	defer c.Close()
	var next post
	for ctx.Err() == nil && due.Before(end) && time.Now().Before(end) {
		if l.ready != nil && !l.ready() {
			time.Sleep(time.Millisecond)
			continue
		}
		time.Sleep(time.Until(due))
		next.copyFrom(l.posts[rand.IntN(len(l.posts))])
		next.stamp()
		if err := c.post(next); err != nil {
			return err
		}
		l.acknowledged.Add(1)
		due = due.Add(l.interval)
	}
	return ctx.Err()
}

// sendEach sends every post once, so that no measurement has a room's or a sender's first.
func sendEach(address string, clients int, posts []post) error {
	var group errgroup.Group
	for share := range slices.Chunk(posts, len(posts)/clients+1) {
		group.Go(func() error {
			c, err := dial(address)
			if err != nil {
				return err
			}
			defer c.Close()
			for i := 0; err == nil && i < len(share); i++ {
				share[i].stamp()
				err = c.post(share[i])
			}
			return err
		})
	}
	return group.Wait()
}

// rate returns posts a second, leaving out the warm-up, in which connections open and pools fill.
func (l *load) rate(ctx context.Context, length time.Duration) (float64, error) {
	done := make(chan error)
	go func() { done <- l.run(ctx, warmUp(length)+length) }()
	_ = sleep(ctx, warmUp(length)) // run reports an interruption
	start, before := time.Now(), l.acknowledged.Load()
	if err := <-done; err != nil {
		return 0, err
	}
	posts := l.acknowledged.Load() - before
	if posts == 0 {
		return 0, errors.New("no post was answered in time: raise -duration")
	}
	return float64(posts) / time.Since(start).Seconds(), nil
}

func warmUp(length time.Duration) time.Duration { return min(length/6, time.Second) }

// timings repeats a step that times itself, and returns the milliseconds of each repeat after the warm-up. There is at
// least one.
func timings(ctx context.Context, length time.Duration, step func() (time.Duration, error)) ([]float64, error) {
	var times []float64
	warm := time.Now().Add(warmUp(length))
	for end := warm.Add(length); ctx.Err() == nil && (len(times) == 0 || time.Now().Before(end)); {
		counts := time.Now().After(warm)
		took, err := step()
		if err != nil {
			return nil, err
		}
		if counts {
			times = append(times, took.Seconds()*1000)
		}
	}
	return times, ctx.Err()
}

func medianTime(ctx context.Context, length time.Duration, step func() (time.Duration, error)) (float64, error) {
	times, err := timings(ctx, length, step)
	if err != nil {
		return 0, err
	}
	return median(times), nil
}
