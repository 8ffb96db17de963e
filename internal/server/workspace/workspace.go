// Package workspace keeps the notes, tasks, claims and graphs of ordinary rooms in tables. Their logic is in package
// rules.
package workspace

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Service has the workspaces of all rooms.
type Service struct {
	db   *postgres.DB
	chat *chat.Service
}

// NewService returns the service.
func NewService(database *postgres.DB, rooms *chat.Service) *Service {
	return &Service{db: database, chat: rooms}
}

// Open gives a room's workspace for one request. The actor is admitted when it is used.
func (s *Service) Open(ctx context.Context, actor chat.Actor, roomID, idempotencyKey string) rules.Workspace {
	return request{s, ctx, actor, roomID, idempotencyKey}
}

type request struct {
	*Service
	ctx                    context.Context
	actor                  chat.Actor
	roomID, idempotencyKey string
}

// Run holds the room's lock during a change, so that one claimant wins on any number of replicas.
func (r request) Run(access rules.Access, work func(rules.Tx) error) error {
	change := func(locked *chat.Tx) error { return work(tx{r, locked.Participant, locked.Q, true}) }
	switch access {
	case rules.Write:
		return r.chat.Store(r.ctx, r.actor, r.roomID, change)
	case rules.Delete:
		return r.chat.DeleteStored(r.ctx, r.actor, r.roomID, change)
	}
	who, err := r.chat.AdmitReader(r.ctx, r.actor, r.roomID)
	if err != nil {
		return err
	}
	read := func() error { return work(tx{r, who, r.db.Queries, false}) }
	if access == rules.HeavyRead {
		return r.chat.HeavyRead(r.ctx, who, read)
	}
	return read()
}

type tx struct {
	request
	chat.Participant
	q      *db.Queries
	locked bool
}

func (t tx) Self() api.Writer        { return api.Writer{Name: t.Name, Role: t.Role} }
func (t tx) Notes() rules.NoteStore  { return notes{t} }
func (t tx) Graph() rules.GraphStore { return graph{t} }

// Tasks deletes lapsed claims rather than hiding them, so that one shown as free does not come back with its holder.
func (t tx) Tasks() (rules.TaskStore, error) {
	return tasks{t}, t.q.ClaimDeleteLapsed(t.ctx, t.RoomPK, rules.ClaimsLapseAfter.Seconds())
}

// read runs queries that must agree with each other.
func (t tx) read(steps ...postgres.Step) error {
	if !t.locked {
		return t.db.Snapshot(t.ctx, steps...)
	}
	return chat.RunSteps(t.q, steps)
}

// author is the member as the tables store it: only a guest by its name.
func (t tx) author() (account, agent *uuid.UUID, guest string) {
	switch t.Role {
	case api.RolePerson:
		return &t.ID, nil, ""
	case api.RoleAgent:
		return nil, &t.ID, ""
	}
	return nil, nil, t.Name
}
