package rules

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/parley/parley/internal/api"
)

// A note's history is its newest revisions, as far as they fit both limits.
const (
	MaxNoteRevisions    = 50
	MaxNoteHistoryBytes = 512 << 10
)

// expiredRevisions picks from a history, newest first, those that no longer fit.
// It spares the last that was signed off, and the last that a person signed off.
func expiredRevisions(history []api.NoteRevision) (expired []api.NoteRevision) {
	agreed := slices.IndexFunc(history, func(revision api.NoteRevision) bool { return len(revision.SignOffs) > 0 })
	agreedByPerson := slices.IndexFunc(history, signedByPerson)
	var size int64
	for i, revision := range history {
		size += revision.Size
		if (i >= MaxNoteRevisions || size > MaxNoteHistoryBytes) && i != agreed && i != agreedByPerson {
			expired = append(expired, revision)
		}
	}
	return expired
}

// DiffNotes compares two revisions by lines. The library bounds its search: past about a hundred
// changed lines the differences are still right, but may not be the fewest.
func DiffNotes(from, to api.Note) api.NoteDiff {
	label := func(note api.Note) string { return fmt.Sprintf("%s@%d", to.Slug, note.Revision) }
	return api.NoteDiff{
		Slug: to.Slug, From: from.Revision, To: to.Revision, FromTitle: from.Title, ToTitle: to.Title,
		Diff: udiff.Unified(label(from), label(to), endNoteLine(from.Body), endNoteLine(to.Body)),
	}
}

// endNoteLine keeps a last line from showing as changed only because another now follows it.
func endNoteLine(body string) string {
	if body == "" || strings.HasSuffix(body, "\n") {
		return body
	}
	return body + "\n"
}

// NoteFloorBucket gives the bucket that remembers a deleted note's last revision number. Changing the hash would let a
// new note of the same slug reuse old numbers.
func NoteFloorBucket(slug string) int32 { return int32(crc32.ChecksumIEEE([]byte(slug)) % 4096) }
