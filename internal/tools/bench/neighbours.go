package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules/plan"
)

const (
	directPairs = 3
	busyHistory = 200
)

// A largeTenant has as many rooms as any plan gives, and agents that are in all of them.
type largeTenant struct {
	tenant
	agents []member
}

// seedLargeTenant must come before any post.
func (d *database) seedLargeTenant(ctx context.Context, s *server) (large largeTenant, err error) {
	if large.tenant, err = d.seedTenant(ctx, plan.Unlimited, plan.Unlimited.Rooms); err != nil {
		return large, err
	}
	if large.agents, err = seedAgents(ctx, s, d, slices.Repeat(large.rooms[:1], 2*directPairs)); err != nil {
		return large, err
	}
	_, err = d.Exec(ctx, `
		INSERT INTO members (room_pk, name_key, name, role, agent_id)
		SELECT pk, name, name, 'agent', agents.id FROM agents JOIN rooms ON owner_id = account_id ON CONFLICT DO NOTHING`)
	if err != nil {
		return large, err
	}
	return large, d.seedMessages(ctx, large.rooms, slices.Repeat([]int64{busyHistory}, len(large.rooms)))
}

// directMessages are at the rate limit. Each must pass the gates of all the rooms that its two sides share.
func (large largeTenant) directMessages(s *server) (loads []*load, err error) {
	c, err := dial(s.address)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	for pair := range slices.Chunk(large.agents, 2) {
		var direct struct{ ID string }
		open := newRequest("POST", "/agent/direct", pair[0].header, api.JSON(object{"to": pair[1].name}))
		if err := decodeInto(&direct)(c.call(open)); err != nil {
			return nil, err
		}
		sender := member{room: direct.ID, header: pair[0].header}
		loads = append(loads, &load{
			address: s.address, clients: 1, posts: []post{keyedPost(sender)}, interval: time.Second / roomPostsPerSecond,
		})
	}
	return loads, nil
}

// heavyReads ask for each large view again as soon as they have it.
func (large largeTenant) heavyReads(s *server) (loads []*load) {
	for _, path := range []string{"dashboard", "feed", "search?q=change", "rooms/" + large.rooms[0] + "/export"} {
		read := newStamped(newRequest("GET", "/api/"+path, bearer(large.token)+"X-Stamp: "+blankStamp+"\r\n", nil))
		loads = append(loads, &load{address: s.address, clients: 1, posts: []post{read}})
	}
	return loads
}

// beside runs loads for as long as work takes, and gives how many of their requests were answered each second.
func beside(ctx context.Context, loads []*load, work func() error) (rate float64, err error) {
	ctx, stop := context.WithCancel(ctx)
	ended, start := make(chan error), time.Now()
	for _, l := range loads {
		l.acknowledged.Store(0)
		go func() { ended <- l.run(ctx, time.Hour) }()
	}
	err = work()
	stop()
	for range loads {
		if failure := <-ended; !errors.Is(failure, context.Canceled) {
			err = errors.Join(err, fmt.Errorf("the neighbour: %w", failure))
		}
	}
	for _, l := range loads {
		rate += float64(l.acknowledged.Load()) / time.Since(start).Seconds()
	}
	return rate, err
}
