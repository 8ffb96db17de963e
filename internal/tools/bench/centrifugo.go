package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/parley/parley/internal/api"
)

const centrifugoVersion = "v6.9.1"

func (l *lab) findCentrifugo(ctx context.Context) (path, version string, err error) {
	dir := filepath.Join(l.cache, "centrifugo-"+centrifugoVersion)
	path = filepath.Join(dir, "centrifugo")
	if _, err = os.Stat(path); err != nil {
		log.Print("building Centrifugo, which takes minutes, once")
		_, err = output(ctx, "", "env", "GOBIN="+dir, "go", "install",
			"github.com/centrifugal/centrifugo/v6@"+centrifugoVersion)
	}
	return path, centrifugoVersion + ", with its PostgreSQL broker on the same PostgreSQL", err
}

// startCentrifugo gives nil if Centrifugo cannot be had.
func (t *trial) startCentrifugo(ctx context.Context) (*process, error) {
	if t.centrifugoPath() == "" {
		return nil, nil
	}
	db, err := t.newDatabase(ctx, "centrifugo")
	if err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	config := filepath.Join(t.scratch, "centrifugo.json")
	err = os.WriteFile(config, api.JSON(object{
		"http_server": object{"address": loopback, "port": port}, "http_api": object{"key": "bench"},
		"health": object{"enabled": true}, "usage_stats": object{"disabled": true}, "log": object{"level": "error"},
		"broker":  object{"enabled": true, "type": "postgres", "postgres": object{"dsn": db.url}},
		"channel": object{"without_namespace": object{"history_size": 10_000, "history_ttl": "24h"}},
	}), 0o600)
	if err != nil {
		return nil, err
	}
	return t.startProcess(ctx, port, "/health", nil, t.centrifugoPath(), "--config", config)
}

func (t *trial) centrifugoSeries(ctx context.Context, p *process, channels int) *series {
	centrifugo := &series{name: "Centrifugo"}
	if p == nil {
		return centrifugo
	}
	var posts []post
	for i := range channels {
		posts = append(posts, newPost("/api/publish", jsonType+"X-API-Key: bench\r\n",
			api.JSON(object{"channel": fmt.Sprint("room-", i), "data": object{"content": messageText}})))
	}
	centrifugo.measure = func() (float64, error) {
		return (&load{address: p.address, clients: t.clients, posts: posts}).rate(ctx, t.duration)
	}
	return centrifugo
}
