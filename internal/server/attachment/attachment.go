// Package attachment keeps a room's files, in chunks in PostgreSQL. No lock or connection is held while a client sends
// or reads.
package attachment

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Service is the one way to store and fetch files.
type Service struct {
	db   *postgres.DB
	chat *chat.Service
}

// NewService returns the service.
func NewService(database *postgres.DB, rooms *chat.Service) *Service {
	return &Service{db: database, chat: rooms}
}

// List gives a room's newest files that have part in their name, up to a limit unless that is 0.
func (s *Service) List(ctx context.Context, actor chat.Actor, roomID, part string, limit int) (api.Files, error) {
	who, err := s.chat.Ciphertext().AdmitReader(ctx, actor, roomID)
	if err != nil {
		return api.Files{}, err
	}
	list, err := s.list(ctx, who.RoomPK, part, limit)
	if err != nil || who.Role != api.RolePerson {
		return list, err
	}
	a, err := s.db.FileGetAllowance(ctx, who.RoomPK)
	if err != nil {
		return list, err
	}
	limits, err := plan.OfPayer(a.Plan)
	list.Allowance = &api.FileAllowance{UsedBytes: a.Used, LimitBytes: api.Limit(limits.FileBytes)}
	return list, err
}

// list reads all of a room's files only to match their names, whose case PostgreSQL would fold in another way.
func (s *Service) list(ctx context.Context, room int64, part string, limit int) (api.Files, error) {
	var most int64
	if strings.TrimSpace(part) == "" {
		most = int64(limit)
	}
	rows, err := s.db.FileList(ctx, room, most)
	list := rules.ListFiles(postgres.Map(rows, fileOf), part, limit)
	if err != nil || most == 0 || len(rows) < limit {
		return list, err
	}
	count, err := s.db.FileCount(ctx, room)
	list.Omitted = max(int(count)-limit, 0)
	return list, err
}

// Delete removes a file. Its sender and the room's people may. Messages go on naming it.
func (s *Service) Delete(ctx context.Context, actor chat.Actor, roomID, fileID string) error {
	return s.chat.Ciphertext().DeleteStored(ctx, actor, roomID, func(tx *chat.Tx) error {
		row, err := find(ctx, tx.Q, tx.RoomPK, fileID)
		if err != nil {
			return err
		}
		if tx.Role != api.RolePerson && !sentBy(row, tx.Participant) {
			return rules.ErrNotOwnFile
		}
		return tx.Q.FileDelete(ctx, row.ID)
	})
}

// Sweep deletes what is left of uploads whose server stopped.
func (s *Service) Sweep(ctx context.Context) error { return s.db.FileDeleteAbandoned(ctx) }

func find(ctx context.Context, q *db.Queries, room int64, fileID string) (db.File, error) {
	id, err := uuid.Parse(strings.TrimSpace(fileID))
	if err != nil {
		return db.File{}, rules.ErrNoFile
	}
	rows, err := q.FileListByID(ctx, room, []uuid.UUID{id})
	if len(rows) == 0 {
		return db.File{}, cmp.Or(err, error(rules.ErrNoFile))
	}
	return rows[0], err
}

func fileOf(row db.File) api.File {
	file := api.File{
		Attachment: api.Attachment{ID: row.ID, Name: row.Name, Type: row.Type, Size: row.Size},
		SHA256:     row.Sha256, Sender: row.Sender, Role: api.RoleGuest, CreatedAt: api.At(row.CreatedAt),
	}
	switch {
	case row.AccountID != nil:
		file.Role, file.SenderID = api.RolePerson, *row.AccountID
	case row.AgentID != nil:
		file.Role, file.SenderID = api.RoleAgent, *row.AgentID
	}
	return file
}

func sentBy(row db.File, member chat.Participant) bool {
	return fileOf(row).SenderID == member.ID && (member.Role != api.RoleGuest || row.SenderKey == member.NameKey)
}

// Open admits an actor to one file, whose bytes are fetched as they are read.
func (s *Service) Open(
	ctx context.Context, actor chat.Actor, roomID, fileID string,
) (api.File, *io.SectionReader, error) {
	who, err := s.chat.Ciphertext().AdmitReader(ctx, actor, roomID)
	if err != nil {
		return api.File{}, nil, err
	}
	row, err := find(ctx, s.db.Queries, who.RoomPK, fileID)
	return fileOf(row), s.db.ReadFile(ctx, row.ID, row.Size), err
}
