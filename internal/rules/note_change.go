package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
)

// noteEdit is a checked write. An empty title or body leaves it as it is.
type noteEdit struct {
	slug, title, body string
	// base is the revision that the write is based on, and 0 for a new note.
	base int64
	api.NoteMarks
}

func newNoteEdit(slug string, draft api.NoteDraft) (edit noteEdit, err error) {
	edit.NoteMarks = draft.NoteMarks
	if edit.slug, err = NoteSlug(slug); err != nil {
		return edit, err
	}
	if edit.base, err = revisionNumber("revision", string(draft.Revision)); err != nil {
		return edit, err
	}
	if edit.title, err = cleanNoteTitle(api.Value(draft.Title)); err != nil {
		return edit, err
	}
	switch {
	case draft.Body != nil:
		edit.body, err = cleanNoteBody(*draft.Body)
	case edit.base == 0, edit.title == "" && draft.NoteMarks == api.NoteMarks{}:
		err = errEmptyNote
	}
	return edit, err
}

// repeats reports whether the edit is the one that made the current revision, sent again because its reply was lost.
func (e noteEdit) repeats(current *api.Note, by api.Writer) bool {
	if current == nil || current.Base != e.base || current.Author != by {
		return false
	}
	marked, err := withMarks(*current, e.NoteMarks, 0)
	return err == nil && marked.Pinned == current.Pinned && slices.Equal(marked.Tags, current.Tags) &&
		cmp.Or(e.title, current.Title) == current.Title && cmp.Or(e.body, current.Body) == current.Body
}

// apply gives the note with the edit's title and body. current is nil if there is no such note, and count is how many
// notes the room has.
func (e noteEdit) apply(current *api.Note, count int64) (note api.Note, err error) {
	switch {
	case current != nil:
		note = *current
		err = requireRevision(note, e.base,
			"Nothing was stored. Merge your change into it, and write again with that revision.")
	case e.base != 0:
		err = apierr.New(apierr.Conflict, "There is no note %q: it may have been deleted since you read it. "+
			"Nothing was stored. To make it anew, write again with no revision.", e.slug)
	case count >= MaxNotes:
		err = apierr.New(apierr.LimitReached,
			"A room keeps %d notes, and this one has that many. Delete one, or add to one.", MaxNotes)
	default:
		note.Slug, note.Tags = e.slug, []string{}
	}
	note.Title, note.Body = cmp.Or(e.title, note.Title, e.slug), cmp.Or(e.body, note.Body)
	return note, err
}

// requireRevision refuses a change that does not name the current revision, and gives the note with the refusal.
func requireRevision(current api.Note, named int64, advice string) error {
	if named == current.Revision {
		return nil
	}
	mistake := fmt.Sprint("not ", named)
	if named == 0 {
		mistake = "and you named no revision"
	}
	refusal := apierr.New(apierr.Conflict,
		"The note %q is at revision %d, %s. %s", current.Slug, current.Revision, mistake, advice)
	refusal.Note, refusal.MessagesText = current, current.Text()
	return refusal
}

// withMarks gives a note's tags and pin after a change. pinned is how many of the room's notes are.
func withMarks(note api.Note, marks api.NoteMarks, pinned int64) (_ api.Note, err error) {
	if marks.Pinned != nil {
		if *marks.Pinned && !note.Pinned && pinned >= MaxPinnedNotes {
			return note, apierr.New(apierr.LimitReached,
				"A room can have %d pinned notes, and this one has. Nothing was changed: unpin one first.", MaxPinnedNotes)
		}
		note.Pinned = *marks.Pinned
	}
	if marks.Tags != nil {
		note.Tags, err = NoteTags(*marks.Tags...)
	}
	return note, err
}

func signedByPerson(revision api.NoteRevision) bool {
	return slices.ContainsFunc(revision.SignOffs, func(signOff api.SignOff) bool { return signOff.Role == api.RolePerson })
}

// allowSignOff refuses one sign-off too many. People are always let through, so that guests cannot crowd them out.
func allowSignOff(note api.Note, role api.Role) error {
	if role != api.RolePerson && len(note.SignOffs) >= MaxNoteSignOffs {
		return apierr.New(apierr.LimitReached,
			"This revision has %d sign-offs, and takes more only from people. Say in the room that you agree.", MaxNoteSignOffs)
	}
	return nil
}
