package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// A trial is one workload's run. Its databases and processes end with it.
type trial struct {
	*lab
	name     string
	cleanups []func()
}

func (l *lab) runTrial(ctx context.Context, w workload) error {
	t := &trial{lab: l, name: w.name}
	defer func() {
		for _, cleanup := range slices.Backward(t.cleanups) {
			cleanup()
		}
	}()
	// Far more than any workload needs; it only keeps a hung server from holding the run for ever.
	ctx, cancel := context.WithTimeout(ctx, time.Hour+l.soak+time.Duration(l.rounds)*20*l.duration)
	defer cancel()
	return w.run(ctx, t)
}

func (t *trial) atEnd(cleanup func()) { t.cleanups = append(t.cleanups, cleanup) }

type database struct {
	*pgxpool.Pool
	name, url string
}

func (t *trial) newDatabase(ctx context.Context, label string) (*database, error) {
	name := t.name + "_" + label
	if _, err := t.admin.Exec(ctx, "CREATE DATABASE "+name); err != nil {
		return nil, err
	}
	// Left in place, it would be vacuumed during the next workload.
	t.atEnd(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
		defer cancel()
		if _, err := t.admin.Exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			log.Printf("cannot drop %s: %v", name, err)
		}
	})
	url := strings.Replace(t.postgres.URL(), "/postgres?", "/"+name+"?", 1)
	pool, err := pgxpool.New(ctx, url)
	if err != nil {
		return nil, err
	}
	t.atEnd(pool.Close)
	return &database{Pool: pool, name: name, url: url}, nil
}

func (d *database) number(ctx context.Context, query string) (n int64, err error) {
	err = d.QueryRow(ctx, query).Scan(&n)
	return n, err
}

// A series is one figure, measured once in each round. It stays empty if it was not run.
type series struct {
	name    string
	measure func() (float64, error)
	values  []float64
}

// interleave measures the series in rounds, and starts each round with a different one, so that a machine whose speed
// drifts favours none.
func (t *trial) interleave(all ...*series) error { return t.interleaveRounds(t.rounds, all...) }

func (t *trial) interleaveRounds(rounds int, all ...*series) error {
	all = slices.DeleteFunc(slices.Clone(all), func(s *series) bool { return s.measure == nil })
	for round := range rounds {
		for i := range all {
			s := all[(round+i)%len(all)]
			value, err := s.measure()
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			s.values = append(s.values, value)
			log.Printf("%s, round %d: %s: %s", t.name, round+1, s.name, formatNumber(value))
		}
	}
	return nil
}

// await polls until done says so.
func await(ctx context.Context, what string, done func() (bool, error)) error {
	for giveUp := time.Now().Add(patience); time.Now().Before(giveUp); {
		if ok, err := done(); ok || err != nil {
			return err
		}
		if err := sleep(ctx, 20*time.Millisecond); err != nil {
			return err
		}
	}
	return fmt.Errorf("waited %s for %s", patience, what)
}

func sleep(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
