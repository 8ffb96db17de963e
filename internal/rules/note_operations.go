package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
)

// NoteStore keeps a room's notes. Its changes are made in the name of the member who acts.
type NoteStore interface {
	// List gives the notes as they are now, pinned ones first. It may leave out bodies that were not asked for.
	List(withBodies bool) ([]api.Note, error)
	// Find gives a note, or nil, and its history, the newest first.
	Find(slug string) (*api.Note, []api.NoteRevision, error)
	// Body gives an earlier revision's body, or an empty text if that has gone.
	Body(slug string, revision int64) (string, error)
	Count() (notes, pinned int64, err error)
	// AddRevision stores a note's title, body and base under a number that the slug has never had.
	AddRevision(note api.Note) (api.NoteRevision, error)
	DropRevisions(slug string, revisions []api.NoteRevision) error
	// Mark stores a note's tags and pin.
	Mark(note api.Note) error
	// Signer is what SignOff.Signer is for the member who acts.
	Signer() string
	// SetSignOff signs a note's revision off, or withdraws that, and gives its sign-offs afterwards.
	SetSignOff(note api.Note, signed bool) ([]api.SignOff, error)
	Delete(note api.Note, history []api.NoteRevision) error
}

// foundNote is a note that exists, with its history.
type foundNote struct {
	api.Note
	history []api.NoteRevision
	store   NoteStore
	tx      Tx
}

// logNote records a change to a note. voided are the signers whose sign-offs it ended.
func logNote(tx Tx, action string, note api.Note, voided ...string) error {
	return tx.Log(api.WorkspaceChange{
		Kind: api.ChangeOfNote, Action: action, Subject: note.Slug, Revision: note.Revision, Concerns: voided,
	})
}

func signersOf(revision api.NoteRevision) (names []string) {
	for _, signOff := range revision.SignOffs {
		names = append(names, signOff.Name)
	}
	return names
}

// markNoteAs stores a note's tags and pin. before is the note as it was.
func markNoteAs(tx Tx, before, note api.Note) error {
	if err := tx.Notes().Mark(note); err != nil {
		return err
	}
	switch {
	case note.Pinned && !before.Pinned:
		return logNote(tx, "pinned", note)
	case !note.Pinned && before.Pinned:
		return logNote(tx, "unpinned", note)
	case !slices.Equal(note.Tags, before.Tags):
		return logNote(tx, "tagged", note)
	}
	return nil
}

// withNote runs some work on a note that must exist.
func withNote[Out any](w Workspace, access Access, slug op.Slug, work func(foundNote) (Out, error)) (Out, error) {
	return run(w, access, func(tx Tx) (out Out, err error) {
		clean, err := NoteSlug(slug.Name)
		if err != nil {
			return out, err
		}
		note, history, err := tx.Notes().Find(clean)
		if err != nil {
			return out, err
		}
		if note == nil {
			return out, apierr.New(apierr.NotFound, "This room has no note %q. List its notes to see their slugs.", clean)
		}
		return work(foundNote{*note, history, tx.Notes(), tx})
	})
}

// at gives the note at a revision as a caller wrote it. An empty text is the current one.
func (f foundNote) at(parameter, typed string) (api.Note, error) {
	number, err := revisionNumber(parameter, typed)
	if err != nil || number == 0 || number == f.Revision {
		return f.Note, err
	}
	note := f.Note
	// A number never names two texts, so the body can be read later than the rest.
	if note.Body, err = f.store.Body(f.Slug, number); err != nil {
		return note, err
	}
	i := slices.IndexFunc(f.history, func(r api.NoteRevision) bool { return r.Revision == number })
	if i < 0 || note.Body == "" {
		return note, apierr.New(apierr.NotFound,
			"The note %q keeps no revision %d. Its history lists those that it keeps.", f.Slug, number)
	}
	note.NoteRevision, note.SupersededBy = f.history[i], f.Revision
	return note, nil
}

// requireCurrent refuses a change that does not name the current revision.
func (f foundNote) requireCurrent(typed api.Loose, advice string) error {
	number, err := revisionNumber("revision", string(typed))
	if err != nil {
		return err
	}
	return requireRevision(f.Note, number, advice)
}

func listNotes(w Workspace, filter op.NoteFilter) (api.Notes, error) {
	access := Read
	if strings.TrimSpace(filter.Words) != "" {
		access = HeavyRead
	}
	return run(w, access, func(tx Tx) (api.Notes, error) {
		notes, err := tx.Notes().List(access == HeavyRead)
		if err != nil {
			return api.Notes{}, err
		}
		notes, err = FilterNotes(notes, filter.Words, filter.Tags...)
		for i := range notes {
			notes[i].Body = ""
		}
		return api.Notes{Notes: notes}, err
	})
}

// GetNote gives a note as it is, or as it was at a revision.
func GetNote(w Workspace, in op.NoteAt) (api.Note, error) {
	return withNote(w, Read, in.Slug, func(f foundNote) (api.Note, error) { return f.at("revision", string(in.Revision)) })
}

func noteHistory(w Workspace, slug op.Slug) (api.NoteHistory, error) {
	return withNote(w, Read, slug, func(f foundNote) (api.NoteHistory, error) {
		return api.NoteHistory{Slug: f.Slug, Revisions: f.history}, nil
	})
}

func noteDiff(w Workspace, in op.NoteRange) (api.NoteDiff, error) {
	return withNote(w, Read, in.Slug, func(f foundNote) (diff api.NoteDiff, err error) {
		first, err := revisionNumber("from", in.From)
		if err != nil {
			return diff, err
		}
		after, err := f.at("to", in.To)
		if err != nil {
			return diff, err
		}
		for _, earlier := range f.history {
			if first == 0 && earlier.Revision < after.Revision {
				first = earlier.Revision
			}
		}
		var before api.Note
		if first != 0 {
			before, err = f.at("from", strconv.FormatInt(first, 10))
		}
		return DiffNotes(before, after), err
	})
}

// writeNote makes a note, or a revision of one. A write that changes neither title nor body makes no revision.
func writeNote(w Workspace, in op.NoteInput) (api.SavedNote, error) {
	edit, err := newNoteEdit(in.Name, in.NoteDraft)
	if err != nil {
		return api.SavedNote{}, err
	}
	return run(w, Write, func(tx Tx) (saved api.SavedNote, err error) {
		store := tx.Notes()
		current, history, err := store.Find(edit.slug)
		if err != nil {
			return saved, err
		}
		if edit.repeats(current, tx.Self()) {
			saved.Note = *current
			if len(history) > 1 && history[1].Revision == current.Base {
				saved.Voided = signersOf(history[1])
			}
			return saved, nil
		}
		notes, pinned, err := store.Count()
		if err != nil {
			return saved, err
		}
		note, err := edit.apply(current, notes)
		if err != nil {
			return saved, err
		}
		revised := current == nil || note.Title != current.Title || note.Body != current.Body
		if revised {
			saved.Voided = signersOf(note.NoteRevision)
			note.Base = edit.base
			if note.NoteRevision, err = store.AddRevision(note); err != nil {
				return saved, err
			}
			if err := store.DropRevisions(note.Slug,
				expiredRevisions(slices.Insert(history, 0, note.NoteRevision))); err != nil {
				return saved, err
			}
		}
		if note, err = withMarks(note, edit.NoteMarks, pinned); err != nil {
			return saved, err
		}
		saved.Note, saved.New = note, current == nil
		if !revised {
			return saved, markNoteAs(tx, *current, note)
		}
		if err := store.Mark(note); err != nil {
			return saved, err
		}
		if saved.New {
			return saved, logNote(tx, "wrote", note)
		}
		return saved, logNote(tx, api.ChangeRevised, note, saved.Voided...)
	})
}

// markNote sets a note's tags or its pin, which leaves its revision and its sign-offs as they are.
func markNote(w Workspace, in op.NoteInput) (api.SavedNote, error) {
	if in.Title != nil || in.Body != nil || in.NoteMarks == (api.NoteMarks{}) {
		return api.SavedNote{}, apierr.New(apierr.Invalid, `PATCH sets "tags" and "pinned", and nothing was changed. `+
			"To change a title or a body, use PUT with the revision that you read.")
	}
	return withNote(w, Write, in.Slug, func(f foundNote) (saved api.SavedNote, err error) {
		_, pinned, err := f.store.Count()
		if err != nil {
			return saved, err
		}
		if saved.Note, err = withMarks(f.Note, in.NoteMarks, pinned); err != nil {
			return saved, err
		}
		return saved, markNoteAs(f.tx, f.Note, saved.Note)
	})
}

func signOff(w Workspace, in op.SignOffInput) (api.SavedNote, error) {
	return withNote(w, Write, in.Slug, func(f foundNote) (saved api.SavedNote, err error) {
		const advice = "No sign-off was changed. Read it, and if you agree, sign off that revision."
		if err := f.requireCurrent(in.Revision, advice); err != nil {
			return saved, err
		}
		saved.Note = f.Note
		signed := slices.ContainsFunc(f.SignOffs, func(s api.SignOff) bool { return s.Signer == f.store.Signer() })
		if signed != in.Withdraw {
			return saved, nil
		}
		if err := allowSignOff(f.Note, f.tx.Self().Role); err != nil && !in.Withdraw {
			return saved, err
		}
		if saved.SignOffs, err = f.store.SetSignOff(f.Note, !in.Withdraw); err != nil {
			return saved, err
		}
		if in.Withdraw {
			return saved, logNote(f.tx, "withdrew from", f.Note)
		}
		return saved, logNote(f.tx, "signed off", f.Note)
	})
}

func deleteNote(w Workspace, in op.NoteAt) (op.None, error) {
	return withNote(w, Delete, in.Slug, func(f foundNote) (none op.None, _ error) {
		if f.tx.Self().Role != api.RolePerson && slices.ContainsFunc(f.history, signedByPerson) {
			return none, apierr.New(apierr.Forbidden,
				"A person has signed off a revision of this note, so only a person can delete it. Ask one.")
		}
		const advice = "Nothing was deleted. Read it, and if it should still go, delete it with that revision."
		if err := f.requireCurrent(in.Revision, advice); err != nil {
			return none, err
		}
		if err := f.store.Delete(f.Note, f.history); err != nil {
			return none, err
		}
		return none, logNote(f.tx, "deleted", f.Note, signersOf(f.NoteRevision)...)
	})
}
