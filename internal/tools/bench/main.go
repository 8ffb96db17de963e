// Command bench runs Parley and its peers through the same workloads, and prints the ratios as Markdown.
// docs/contribute/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"
	"time"
)

type workload struct {
	name string
	run  func(context.Context, *trial) error
}

// longWorkloads is how many of the last workloads run only when they are named.
const longWorkloads = 2

// workloads run in this order.
var workloads = []workload{
	{"doors", runDoors},
	{"spread", runSpread},
	{"conversation", runConversation},
	{"latency", runLatency},
	{"fanout", runFanout},
	{"idle", runIdle},
	{"quiet", runQuiet},
	{"sweep", runSweep},
	{"scale", runScale},
	{"soak", runSoak},
}

func main() {
	log.SetFlags(log.Ltime)
	opts, err := parseOptions(os.Args[1:], os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err == nil {
		err = run(opts)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run prints what it has measured even if a workload fails or it is interrupted. A missed target is no error.
func run(opts options) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	lab, err := openLab(ctx, opts)
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, lab.close())
		lab.report.write(os.Stdout)
	}()

	for _, w := range opts.workloads {
		start := time.Now()
		failure := lab.runTrial(ctx, w)
		if ctx.Err() != nil {
			lab.report.note("Interrupted during %s.", w.name)
			return errors.Join(err, errors.New("interrupted"))
		}
		if failure != nil {
			lab.report.note("**%s failed**, and the error is on standard error.", w.name)
			log.Printf("%s failed: %v", w.name, failure)
			err = errors.Join(err, fmt.Errorf("%s failed", w.name))
		}
		log.Printf("%s took %s", w.name, time.Since(start).Round(time.Second))
	}
	return err
}
