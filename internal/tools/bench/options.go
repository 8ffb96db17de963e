package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

type options struct {
	workloads                []workload
	rounds                   int
	duration, idleTime, soak time.Duration
	clients, rooms           int
	streams, idle            int
	few, many                int
	soakRate                 int
	peers                    bool
	server, dir, profile     string
	serverSettings           settings
	postgresSettings         settings
}

func parseOptions(args []string, usage io.Writer) (options, error) {
	o := options{serverSettings: settings{}, postgresSettings: settings{}}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(usage)
	only := flags.String("only", strings.Join(workloadNames()[:len(workloads)-longWorkloads], ","),
		"the workloads to run, of "+strings.Join(workloadNames(), ", "))
	flags.IntVar(&o.rounds, "rounds", 3, "how often each figure is measured")
	flags.DurationVar(&o.duration, "duration", 3*time.Second, "the length of one measurement")
	flags.IntVar(&o.clients, "clients", 64, "posting connections in doors, spread and soak")
	flags.IntVar(&o.rooms, "rooms", 1000, "rooms in spread, conversation, idle, scale and soak")
	flags.IntVar(&o.streams, "streams", 1000, "streams in fanout")
	flags.IntVar(&o.idle, "idle", 10_000, "connections in idle")
	flags.DurationVar(&o.idleTime, "idle-time", 16*time.Second,
		"how long idle counts statements; the default spans a stream's heartbeat")
	flags.IntVar(&o.few, "few", 100_000, "messages in scale's small database")
	flags.IntVar(&o.many, "many", 10_000_000, "messages in scale's large database")
	flags.DurationVar(&o.soak, "soak", 10*time.Minute, "the length of soak")
	flags.IntVar(&o.soakRate, "soak-rate", 5000, "posts a second that soak aims at")
	flags.BoolVar(&o.peers, "peers", true, "run pgbench, Centrifugo, ntfy and "+releasedCommit+" too")
	flags.StringVar(&o.profile, "profile", "",
		"a `folder` for CPU profiles of doors, spread and conversation; also logs each post's CPU time and statements")
	flags.StringVar(&o.server, "server", "", "a Parley `binary` to run instead of building the checkout")
	flags.StringVar(&o.dir, "dir", "", "a `folder` on the disk to measure (default: in the user's cache)")
	flags.Var(o.serverSettings, "env", "a setting for Parley, as `NAME=value`; can be repeated")
	flags.Var(o.postgresSettings, "pg", "a setting for PostgreSQL, as `name=value`; can be repeated")
	if err := flags.Parse(args); err != nil {
		return o, err
	}

	switch {
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected %q: choose workloads with -only", flags.Arg(0))
	case min(o.rounds, o.clients, o.rooms, o.streams, o.idle, o.soakRate) < 1 ||
		min(o.duration, o.idleTime, o.soak) < 100*time.Millisecond:
		return o, errors.New("counts must be at least 1, and times at least 100ms")
	case o.idleTime > longestWait/2:
		return o, fmt.Errorf("-idle-time can be %s at most, or long-polls would run out", longestWait/2)
	case min(o.few, o.many) < pageSize:
		return o, fmt.Errorf("-few and -many must be at least %d", pageSize)
	}
	var err error
	o.workloads, err = chooseWorkloads(strings.Split(*only, ","))
	return o, err
}

func workloadNames() (names []string) {
	for _, w := range workloads {
		names = append(names, w.name)
	}
	return names
}

func chooseWorkloads(names []string) ([]workload, error) {
	for _, name := range names {
		if !slices.Contains(workloadNames(), name) {
			return nil, fmt.Errorf("there is no workload %q: choose from %s", name, strings.Join(workloadNames(), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(workloads), func(w workload) bool {
		return !slices.Contains(names, w.name)
	}), nil
}

// settings is a flag that can be repeated.
type settings map[string]string

func (s settings) Set(text string) error {
	name, value, found := strings.Cut(text, "=")
	if !found || name == "" {
		return errors.New("write it as NAME=value")
	}
	s[name] = value
	return nil
}

func (s settings) String() string { return strings.Join(s.pairs(), " ") }

func (s settings) pairs() (pairs []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		pairs = append(pairs, name+"="+s[name])
	}
	return pairs
}
