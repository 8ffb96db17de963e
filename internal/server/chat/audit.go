package chat

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/postgres/db"
)

const maxAuditEntries = 1000

// auditEntry makes a line for the room's audit log, which reads "actor action subject".
func (a Access) auditEntry(action, subject string) db.AuditRecordParams {
	return db.AuditRecordParams{
		RoomPKs: []int64{a.Room.PK}, ActorID: *a.Member.ID, Actor: a.Member.Name, Via: a.via, Action: action,
		Subject: subject,
	}
}

// Record adds a line to the audit log. Call it in the transaction that makes the change.
func (a Access) Record(ctx context.Context, q *db.Queries, action, subject string) error {
	return q.AuditRecord(ctx, a.auditEntry(action, subject))
}

func (a Access) RecordOn(ctx context.Context, q *db.Queries, action string, subject *db.Member) error {
	entry := a.auditEntry(action, subject.Name)
	entry.SubjectID = subject.ID
	return q.AuditRecord(ctx, entry)
}

// Audit gives a room's audit log, the newest first. All its people may read it.
func (s *Service) Audit(ctx context.Context, actor Actor, roomID string) ([]api.AuditEntry, error) {
	room, err := s.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	var rows []db.AuditEntry
	if _, err := s.Snapshot(ctx, actor, room, func(q *db.Queries) (err error) {
		rows, err = q.AuditList(ctx, room.PK, maxAuditEntries)
		return err
	}); err != nil {
		return nil, err
	}
	entries := make([]api.AuditEntry, len(rows))
	for i, row := range rows {
		entries[i] = api.AuditEntry{
			At: api.At(row.At), Actor: row.Actor, Via: row.Via, Action: row.Action, Subject: row.Subject, Detail: row.Detail,
		}
	}
	return entries, nil
}
