package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	soakSamples = 60
	// These are the most growth that still counts as level. Memory may grow more, since a heap's peak depends on when
	// it was collected.
	mostTableGrowth  = 1.01
	mostMemoryGrowth = 1.05
)

func runSoak(ctx context.Context, t *trial) error {
	s, db, err := t.newParley(ctx, "parley", nil)
	if err != nil {
		return err
	}
	rooms, err := db.seedFullRooms(ctx, t.rooms)
	if err != nil {
		return err
	}
	l := &load{
		address: s.address, clients: t.clients, posts: s.postsTo(rooms),
		interval: time.Second * time.Duration(t.clients) / time.Duration(t.soakRate),
	}
	var table, memory []float64
	err = db.checkStored(ctx, &l.acknowledged, func() error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error { return l.run(ctx, t.soak) })
		group.Go(func() (err error) {
			table, memory, err = t.sampleMiB(ctx, s, db)
			return err
		})
		return group.Wait()
	})
	if err != nil {
		return err
	}
	trimmed, err := db.number(ctx, "SELECT sum(trimmed_through)::bigint FROM rooms")
	if err != nil {
		return err
	}
	if trimmed == 0 {
		return errors.New("nothing was trimmed: raise -soak or -soak-rate")
	}

	t.reportLevel("table size", table, atMost(mostTableGrowth))
	t.reportLevel("server memory", memory, atMost(mostMemoryGrowth))
	t.report.note("The soak made %s posts a second, of %s aimed at, and trimmed %s messages.",
		formatNumber(float64(l.acknowledged.Load())/t.soak.Seconds()), formatCount(t.soakRate), formatCount(int(trimmed)))
	return nil
}

// sampleMiB measures at the start, and then soakSamples times.
func (t *trial) sampleMiB(ctx context.Context, s *server, db *database) (table, memory []float64, err error) {
	start := time.Now()
	for i := range soakSamples + 1 {
		if err := sleep(ctx, time.Until(start.Add(t.soak*time.Duration(i)/soakSamples))); err != nil {
			return nil, nil, err
		}
		size, err := db.number(ctx, "SELECT pg_total_relation_size('messages') + pg_total_relation_size('rooms') + "+
			"pg_total_relation_size('search_segments')")
		if err != nil {
			return nil, nil, err
		}
		kib, err := s.residentKiB(ctx)
		if err != nil {
			return nil, nil, err
		}
		table, memory = append(table, float64(size)/(1<<20)), append(memory, kib/1024)
		if i%(soakSamples/10) == 0 {
			log.Printf("soak, %d%%: tables %s MiB, server %s MiB", 100*i/soakSamples, formatNumber(table[i]),
				formatNumber(memory[i]))
		}
	}
	return table, memory, nil
}

func (t *trial) reportLevel(what string, samples []float64, goal target) {
	third, last := latePeaks(samples)
	t.report.compare(fmt.Sprintf("%s of trimming, %s", t.soak, what), "peak MiB, last quarter",
		&series{values: []float64{last}}, &series{name: "third quarter", values: []float64{third}}, goal)
	var tenths []string
	for i := 0; i < len(samples); i += soakSamples / 10 {
		tenths = append(tenths, formatNumber(samples[i]))
	}
	t.report.note("The soak's %s in MiB, at the start and after each tenth: %s.", what, strings.Join(tenths, "; "))
}
