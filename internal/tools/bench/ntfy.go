package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

var ntfyVersion = regexp.MustCompile(`(?m)^ntfy (?:version )?(v?\d\S*)`)

func (l *lab) findNtfy(ctx context.Context) (path, version string, err error) {
	prefix := filepath.Join(l.cache, "ntfy")
	if path, err = exec.LookPath("ntfy"); err != nil {
		path = filepath.Join(prefix, "bin", "ntfy")
	}
	if _, err := os.Stat(path); err != nil {
		log.Print("installing ntfy")
		if _, err := output(ctx, "", "micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--channel",
			"conda-forge", "ntfy"); err != nil {
			return "", "", err
		}
	}
	help, err := output(ctx, "", path, "serve", "--help")
	if err != nil {
		return "", "", err
	}
	if !strings.Contains(help, "--database-url") {
		return "", "", fmt.Errorf("%s is too old to use PostgreSQL", path)
	}
	// Releases differ in which of the two flags tells the version.
	for _, flag := range []string{"--version", "--help"} {
		text, _ := output(ctx, "", path, flag)
		if found := ntfyVersion.FindStringSubmatch(text); found != nil {
			return path, found[1] + ", on the same PostgreSQL", nil
		}
	}
	return path, "version unknown, on the same PostgreSQL", nil
}

// ntfySeries measures one ntfy process in every round, if ntfy can be had.
func (t *trial) ntfySeries(ctx context.Context, measure func(*server) (float64, error)) (*series, error) {
	ntfy := &series{name: "ntfy"}
	if t.ntfyPath() == "" {
		return ntfy, nil
	}
	db, err := t.newDatabase(ctx, "ntfy")
	if err != nil {
		return nil, err
	}
	s, err := t.startNtfy(ctx, db)
	ntfy.measure = func() (float64, error) { return measure(s) }
	return ntfy, err
}

func (t *trial) startNtfy(ctx context.Context, db *database) (*server, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	// A file of its own keeps ntfy from reading the machine's, which may forward messages elsewhere.
	config := filepath.Join(t.scratch, "ntfy.yml")
	err = os.WriteFile(config, fmt.Appendf(nil, `listen-http: "%[1]s:%[2]s"
database-url: %[3]q
web-root: disable
visitor-request-limit-exempt-hosts: %[1]q
visitor-request-limit-burst: 1000000000
visitor-subscription-limit: 1000000000
visitor-message-daily-limit: 1000000000
`, loopback, port, db.url), 0o600)
	if err != nil {
		return nil, err
	}
	p, err := t.startProcess(ctx, port, "/v1/health", nil, t.ntfyPath(), "serve", "--config", config)
	if err != nil {
		return nil, err
	}
	return &server{
		process:    p,
		post:       func(room, _, content string) post { return newPost("/"+room, "", []byte(content)) },
		streamPath: func(room, _ string) string { return "/" + room + "/sse" },
	}, nil
}
