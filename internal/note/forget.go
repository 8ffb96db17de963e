package note

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/db"
)

// DeleteBySoleAuthor deletes the notes that only one account has written. The caller holds their rooms' locks.
func DeleteBySoleAuthor(ctx context.Context, q *db.Queries, accountID uuid.UUID) error {
	notes, err := q.SoleWorkListNotes(ctx, accountID)
	if err != nil {
		return err
	}
	for _, note := range notes {
		if err := q.NoteDelete(ctx, db.NoteDeleteParams{RoomPK: note.RoomPK, Slug: note.Slug, Bucket: floorBucket(note.Slug)}); err != nil {
			return err
		}
	}
	return nil
}
