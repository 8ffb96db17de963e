package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
)

var pgbenchRate = regexp.MustCompile(`(?m)^tps = ([\d.]+)`)

func (l *lab) findPgbench(ctx context.Context) (path, version string, err error) {
	var binDir string
	if err := l.admin.QueryRow(ctx, "SELECT setting FROM pg_config WHERE name = 'BINDIR'").Scan(&binDir); err != nil {
		return "", "", err
	}
	if path, err = exec.LookPath(filepath.Join(binDir, "pgbench")); err != nil {
		path = "pgbench"
	}
	version, err = output(ctx, "", path, "--version")
	return path, version, err
}

// pgbenchSeries measures what the database can do with no server in front: a commit for each row.
func (t *trial) pgbenchSeries(ctx context.Context, clients int) (*series, error) {
	pgbench := &series{name: "pgbench"}
	if t.pgbenchPath() == "" {
		return pgbench, nil
	}
	db, err := t.newDatabase(ctx, "pgbench")
	if err != nil {
		return nil, err
	}
	if _, err := db.Exec(ctx,
		"CREATE TABLE posts (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, content text NOT NULL)"); err != nil {
		return nil, err
	}
	script := filepath.Join(t.scratch, "insert.sql")
	pgbench.measure = func() (float64, error) {
		text, err := output(ctx, "", t.pgbenchPath(), "--no-vacuum", "--protocol=prepared", "--file="+script,
			fmt.Sprint("--client=", clients), fmt.Sprint("--jobs=", min(clients, runtime.NumCPU())),
			fmt.Sprint("--time=", math.Ceil(t.duration.Seconds())), db.url)
		if err != nil {
			return 0, err
		}
		return parsePgbench(text)
	}
	return pgbench, os.WriteFile(script, []byte("INSERT INTO posts (content) VALUES ('"+seededText+"');\n"), 0o600)
}

func parsePgbench(text string) (float64, error) {
	found := pgbenchRate.FindStringSubmatch(text)
	if found == nil {
		return 0, fmt.Errorf("pgbench gave no rate:\n%s", text)
	}
	return strconv.ParseFloat(found[1], 64)
}
