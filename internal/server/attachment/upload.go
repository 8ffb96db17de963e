package attachment

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// chunkBytes is all of a file that one upload or download has in memory.
const chunkBytes = 256 << 10

var errBroken = apierr.New(apierr.Invalid,
	"The file did not arrive whole, or stalled on its way, and nothing was stored. Send it again.")

// Content is a file on its way in.
type Content struct {
	Name string
	// Size is negative if the sender has not said.
	Size int64
	Body io.Reader
}

// Upload stores a file. The same bytes under the same name from the same sender give the file that is there already,
// so it is safe to repeat.
func (s *Service) Upload(
	ctx context.Context, actor chat.Actor, roomID string, content Content,
) (file api.File, err error) {
	if content.Name, err = rules.FileName(content.Name); err != nil {
		return file, err
	}
	u := &upload{Service: s, Content: content, id: uuid.New()}
	defer func() {
		if u.begun && file.ID != u.id {
			_ = s.db.FileAbandon(context.WithoutCancel(ctx), u.id) // failing that, it lapses and is swept
		}
	}()
	if err := s.chat.Ciphertext().
		Store(ctx, actor, roomID, func(tx *chat.Tx) error { return u.begin(ctx, tx) }); err != nil {
		return file, err
	}
	if err := u.receive(ctx); err != nil {
		return file, err
	}
	// Admitted again: the sender may have been paused or removed while the bytes came.
	var row db.File
	if err := s.chat.Ciphertext().Store(ctx, actor, roomID, func(tx *chat.Tx) (err error) {
		row, err = u.finish(ctx, tx)
		return err
	}); err != nil {
		return file, err
	}
	return fileOf(row), nil
}

type upload struct {
	*Service
	Content
	id    uuid.UUID
	room  int64
	begun bool
	// sealed is set in a sealed room.
	sealed bool
	// reserved is how much of the allowance has been set aside, and received how much has come.
	reserved, received int64
	// A file that finds no space may be a repeat of the one that took it. If so it is only hashed, and noSpace waits
	// for the result.
	mayRepeat bool
	noSpace   error

	fileType, sha256 string
}

// limit leaves a sealed file as much content as any other.
func (u *upload) limit() int64 {
	if u.sealed {
		return int64(rules.MaxFileBytes + e2ee.FileOverhead)
	}
	return rules.MaxFileBytes
}

func (u *upload) begin(ctx context.Context, tx *chat.Tx) error {
	u.sealed = tx.Sealed
	if u.sealed && u.Name != e2ee.FileName {
		return chat.ErrPlaintext
	}
	if u.Size > u.limit() {
		return rules.ErrFileTooLarge
	}
	namesakes, err := u.namesakes(ctx, tx)
	if err != nil {
		return err
	}
	if err := tx.RequireSpace(ctx, 0); err != nil {
		return err
	}
	u.room, u.reserved = tx.RoomPK, max(u.Size, 0)
	u.mayRepeat = slices.ContainsFunc(namesakes, func(f db.File) bool { return u.Size < 0 || f.Size == u.Size })
	if err := requireSpace(ctx, tx.Q, u.room, u.reserved, 1); err != nil {
		return u.unlessRepeat(err)
	}
	row := db.FileBeginParams{
		ID: u.id, RoomPK: u.room, Sender: tx.Name, SenderKey: tx.NameKey, Name: u.Name, Size: u.reserved,
	}
	switch tx.Role {
	case api.RolePerson:
		row.AccountID = &tx.ID
	case api.RoleAgent:
		row.AgentID = &tx.ID
	}
	u.begun = true
	return tx.Q.FileBegin(ctx, row)
}

func (u *upload) namesakes(ctx context.Context, tx *chat.Tx) ([]db.File, error) {
	rows, err := tx.Q.FileListByName(ctx, tx.RoomPK, u.Name)
	return slices.DeleteFunc(rows, func(f db.File) bool { return !sentBy(f, tx.Participant) }), err
}

func (u *upload) unlessRepeat(err error) error {
	if u.mayRepeat && apierr.Is(err, apierr.LimitReached) {
		u.noSpace = err
		return nil
	}
	return err
}

func (u *upload) receive(ctx context.Context) error {
	hash, chunk := sha256.New(), bytes.NewBuffer(make([]byte, 0, chunkBytes+bytes.MinRead))
	for ended := false; !ended; {
		chunk.Reset()
		// Unlike ReadFull, CopyN tells a body's end from its breaking off.
		size, err := io.CopyN(chunk, u.Body, chunkBytes)
		ended = errors.Is(err, io.EOF)
		if err != nil && !ended {
			return errBroken
		}
		if u.received+size > u.limit() {
			return rules.ErrFileTooLarge
		}
		if u.received == 0 && u.sealed && !e2ee.IsFile(chunk.Bytes()) {
			return chat.ErrPlaintext
		}
		if u.received == 0 {
			u.fileType = rules.FileType(u.Name, chunk.Bytes())
		}
		if err := u.store(ctx, chunk.Bytes()); err != nil {
			return err
		}
		hash.Write(chunk.Bytes())
		u.received += size
	}
	if u.received == 0 {
		return rules.ErrEmptyFile
	}
	u.sha256 = hex.EncodeToString(hash.Sum(nil))
	return nil
}

func (u *upload) store(ctx context.Context, chunk []byte) error {
	if end := u.received + int64(len(chunk)); end > u.reserved && u.noSpace == nil {
		if err := u.unlessRepeat(u.reserve(ctx, end)); err != nil {
			return err
		}
	}
	if len(chunk) == 0 || u.noSpace != nil {
		return nil //nolint:nilerr // finish gives noSpace, unless the file proves a repeat
	}
	stored, err := u.db.FileAddChunk(ctx, db.FileAddChunkParams{ID: u.id, Start: u.received, Data: chunk})
	if err == nil && stored == 0 {
		return errBroken
	}
	return err
}

// reserve sets more aside for a file whose size was not given.
func (u *upload) reserve(ctx context.Context, size int64) error {
	return u.db.Tx(ctx, func(q *db.Queries) error {
		if err := requireSpace(ctx, q, u.room, size-u.reserved, 0); err != nil {
			return err
		}
		u.reserved = size
		return q.FileGrow(ctx, size, u.id)
	})
}

func (u *upload) finish(ctx context.Context, tx *chat.Tx) (db.File, error) {
	namesakes, err := u.namesakes(ctx, tx)
	if at := slices.IndexFunc(namesakes, func(f db.File) bool { return f.Sha256 == u.sha256 }); at >= 0 {
		return namesakes[at], nil
	}
	if err := cmp.Or(err, u.noSpace); err != nil {
		return db.File{}, err
	}
	row, err := tx.Q.FileFinish(ctx, db.FileFinishParams{ID: u.id, Type: u.fileType, Sha256: u.sha256})
	return row, postgres.NoRowsAs(err, errBroken)
}
