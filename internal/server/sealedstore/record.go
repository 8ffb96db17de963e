package sealedstore

import (
	"context"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxRecords     = 20_000
	maxRoomBytes   = 32 << 20
	maxRecordBytes = 192 << 10
	pageBytes      = 768 << 10
)

// Records gives those that were written after a change.
func (s *Service) Records(ctx context.Context, actor chat.Actor, roomID string, after int64) (api.RecordPage, error) {
	page := api.RecordPage{NextChange: after}
	who, err := s.look(ctx, actor, roomID)
	if err != nil {
		return page, err
	}
	var rows []db.RecordListRow
	var last int64
	err = s.db.Snapshot(ctx, func(q *db.Queries) (err error) {
		rows, err = q.RecordList(ctx, db.RecordListParams{RoomPK: who.RoomPK, After: after, MaxBytes: pageBytes})
		return err
	}, func(q *db.Queries) (err error) {
		last, err = q.RecordLastChange(ctx, who.RoomPK)
		return err
	})
	for _, row := range rows {
		page.Records, page.NextChange = append(page.Records,
			api.Record{ID: row.ID, Revision: row.Revision, Envelope: row.Envelope}), row.Change
	}
	page.HasMore = page.NextChange < last
	return page, err
}

// Write stores all the records or none. Each must be the next revision of the one that is stored.
func (s *Service) Write(ctx context.Context, actor chat.Actor, roomID string, records []api.Record) error {
	return s.chat.Ciphertext().Store(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := tx.RequireSealed(); err != nil {
			return err
		}
		rows, err := rowsOf(ctx, tx, records)
		if err != nil {
			return err
		}
		if err := tx.RequireSealedNow(ctx, rows.Envelopes...); err != nil {
			return err
		}
		if err := requireNext(ctx, tx, records, rows.IDs); err != nil {
			return err
		}
		return writeWithinLimits(ctx, tx, rows)
	})
}

func rowsOf(ctx context.Context, tx *chat.Tx, records []api.Record) (db.RecordWriteParams, error) {
	rows := db.RecordWriteParams{RoomPK: tx.RoomPK}
	change, err := tx.Q.RecordLastChange(ctx, tx.RoomPK)
	// It keeps up with the clock, so that after a restore it is still past every change that a client has seen.
	change = max(change, time.Now().UnixMicro())
	named := map[string]bool{}
	for _, record := range records {
		if !e2ee.ID(record.ID).Valid() || named[record.ID] {
			return rows, apierr.New(apierr.Invalid, "Give each record once, with an id of 16 bytes in base64url.")
		}
		if len(record.Envelope) > maxRecordBytes {
			return rows, apierr.New(apierr.TooLarge, "A sealed record holds %d KiB. Split it.", maxRecordBytes>>10)
		}
		named[record.ID], change = true, change+1
		rows.IDs, rows.Revisions = append(rows.IDs, record.ID), append(rows.Revisions, record.Revision)
		rows.Changes, rows.Envelopes = append(rows.Changes, change), append(rows.Envelopes, record.Envelope)
	}
	return rows, err
}

func requireNext(ctx context.Context, tx *chat.Tx, records []api.Record, ids []string) error {
	stored, err := tx.Q.RecordListRevisions(ctx, ids, tx.RoomPK)
	if err != nil {
		return err
	}
	revisions := map[string]int64{}
	for _, row := range stored {
		revisions[row.ID] = row.Revision
	}
	for _, record := range records {
		if record.Revision != revisions[record.ID]+1 {
			return apierr.New(apierr.Conflict,
				"Nothing was stored: a record has been written since you read it. Read the records, and try again.")
		}
	}
	return nil
}

// writeWithinLimits lets a full room take what makes it no fuller, which is how things are deleted.
func writeWithinLimits(ctx context.Context, tx *chat.Tx, rows db.RecordWriteParams) error {
	before, err := tx.Q.RecordUsage(ctx, tx.RoomPK)
	if err == nil {
		err = tx.Q.RecordWrite(ctx, rows)
	}
	if err != nil {
		return err
	}
	after, err := tx.Q.RecordUsage(ctx, tx.RoomPK)
	switch {
	case err != nil:
		return err
	case after.Records > maxRecords:
		return apierr.New(apierr.LimitReached, "This sealed room has used its %d records, and deleting frees none. "+
			"Its messages and existing tasks go on working. "+
			"For more notes, tasks, facts or files, export it and make a new room.", maxRecords)
	case after.Bytes > max(maxRoomBytes, before.Bytes):
		return apierr.New(apierr.LimitReached,
			"A sealed room keeps %d MiB of records. Delete notes to free space.", maxRoomBytes>>20)
	}
	return nil
}
