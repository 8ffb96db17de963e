package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/parley/parley/internal/server/live"
)

const (
	leastHeadroom = 64 << 20
	leastPercent  = 40
	mostPercent   = 800
)

// paceCollector lets garbage grow to 64 MiB or two fifths of what is live, whichever is more, unless GOGC is set.
// Go's default, as much again as is live, collects a busy server's small heap many times a second,
// and doubles the memory of one with many idle streams.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	current := 100
	live.Every(ctx, 100*time.Millisecond, func(context.Context) {
		metrics.Read(samples)
		inUse := max(samples[0].Value.Uint64()+samples[1].Value.Uint64(), 1)
		// In steps, because each change stops the world.
		if percent := min(max(int(100*leastHeadroom/inUse)/20*20, leastPercent), mostPercent); percent != current {
			current = percent
			debug.SetGCPercent(percent)
		}
	})
}
