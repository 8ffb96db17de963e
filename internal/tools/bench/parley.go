package main

import (
	"context"
	"fmt"
	"maps"
	"time"
)

const longestWait = 300 * time.Second

// secondServer has the settings for a server that runs beside another, whose address it must not take.
var secondServer = settings{"METRICS_ADDR": ""}

func (t *trial) startParley(ctx context.Context, db *database, own settings) (*server, error) {
	return t.startProgram(ctx, t.binary, db, own)
}

// startProgram migrates db if it is new. The workload's own settings win over those of -env.
func (t *trial) startProgram(ctx context.Context, program string, db *database, own settings) (*server, error) {
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	env := settings{"RATE_LIMITS": "off"}
	if t.profile != "" {
		metricsPort, err := freePort()
		if err != nil {
			return nil, err
		}
		env["METRICS_ADDR"] = loopback + ":" + metricsPort
	}
	maps.Copy(env, t.serverSettings)
	maps.Copy(env, own)
	maps.Copy(env, settings{"HOST": loopback, "PORT": port, "DATABASE_URL": db.url, "DATA_DIR": t.scratch})
	p, err := t.startProcess(ctx, port, "/readyz", env, program)
	if err != nil {
		return nil, err
	}
	return &server{process: p, metrics: env["METRICS_ADDR"], post: guestPost, streamPath: guestStream}, nil
}

func (t *trial) newParley(ctx context.Context, label string, own settings) (*server, *database, error) {
	db, err := t.newDatabase(ctx, label)
	if err != nil {
		return nil, nil, err
	}
	s, err := t.startParley(ctx, db, own)
	return s, db, err
}

func guestStream(room, reader string) string {
	if reader == "" {
		return "/agent/rooms/" + room + "/stream"
	}
	return "/agent/rooms/" + room + "/stream?as=" + reader
}

func longPoll(room, reader string, cursor int64) []byte {
	return getRequest(fmt.Sprintf("/agent/rooms/%s/messages?since_cursor=%d&wait=%.0f&as=%s", room, cursor,
		longestWait.Seconds(), reader), "")
}

// followAsOwner opens the stream that a browser has, whose messages are rendered.
func followAsOwner(s *server, owner tenant, room string) (*stream, error) {
	return openStream(s.address, getRequest("/api/rooms/"+room+"/stream", owner.token))
}
