package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const loopback = "127.0.0.1"

// A process is a server that listens on loopback.
type process struct {
	address string
	pid     int
	stop    func()
}

func (p *process) url() string { return "http://" + p.address }

func freePort() (string, error) {
	listener, err := net.Listen("tcp", loopback+":0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// startProcess returns once readyPath answers 200. The program gets no settings but env:
// it runs in the scratch folder, away from any .env, and inherits no environment.
func (t *trial) startProcess(
	ctx context.Context, port, readyPath string, env settings, program string, args ...string,
) (*process, error) {
	logFile, err := os.CreateTemp(t.scratch, "server-*.log")
	if err != nil {
		return nil, err
	}
	defer logFile.Close()
	ctx, kill := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.scratch, logFile, logFile
	cmd.Env = append(env.pairs(), "PATH="+os.Getenv("PATH"))
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it ends by being killed, and an earlier end fails the next request
		kill()
		close(exited)
	}()
	p := &process{address: net.JoinHostPort(loopback, port), pid: cmd.Process.Pid, stop: func() { kill(); <-exited }}
	t.atEnd(p.stop)

	if err := await(ctx, readyPath, func() (bool, error) { return p.answers(readyPath), nil }); err != nil {
		text, _ := os.ReadFile(logFile.Name())
		return nil, fmt.Errorf("%s did not start (%w):\n%s", program, err, tail(text))
	}
	return p, nil
}

func (p *process) answers(path string) bool {
	c, err := dial(p.address)
	if err != nil {
		return false
	}
	defer c.Close()
	_, err = c.call(getRequest(path, ""))
	return err == nil
}

func (p *process) residentKiB(ctx context.Context) (float64, error) {
	if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid)); err == nil {
		return strconv.ParseFloat(strings.TrimSuffix(field(string(status), "VmRSS"), " kB"), 64)
	}
	text, err := output(ctx, "", "ps", "-o", "rss=", "-p", strconv.Itoa(p.pid))
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(text, 64)
}

// output runs a program to its end. The time limit leaves room for building a peer.
func output(ctx context.Context, dir, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", program, err, tail(text))
	}
	return strings.TrimSpace(string(text)), nil
}

func tail(text []byte) []byte { return text[max(0, len(text)-1000):] }

// field finds a value among lines of the form "name: value".
func field(text, name string) string {
	for line := range strings.Lines(text) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
