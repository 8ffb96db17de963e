package sealed

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
)

type noteHead struct {
	Revision int64    `json:"revision"`
	Tags     []string `json:"tags"`
	Pinned   bool     `json:"pinned"`
	Removed  bool     `json:"removed,omitzero"`
}

type revisionValue struct {
	Title string   `json:"title"`
	Base  int64    `json:"base"`
	At    api.Time `json:"at"`
}

type signOffValue struct {
	At api.Time `json:"at"`
}

func headName(slug string) string { return "note/" + slug }

func revisionName(slug string, number int64) string { return fmt.Sprintf("note/%s/%d", slug, number) }

func signOffPrefix(slug string, number int64) string {
	return fmt.Sprintf("signoff/%s/%d/", slug, number)
}

func writerOf(holder e2ee.Holder) api.Writer {
	return api.Writer{Name: holder.Name, Role: holder.Role}
}

// notebook is a room's notes by slug, each with its revisions, the newest first.
type notebook map[string][]api.Note

func notebookOf(all Records) notebook {
	signOffs := map[string][]api.SignOff{}
	for name, record := range all.under("signoff/") {
		signer := record.Author.Member.String()
		revision, own := strings.CutSuffix(name, "/"+signer)
		if value, ok := valueOf[signOffValue](record); ok && own && !value.At.IsZero() {
			signOffs[revision] = append(signOffs[revision],
				api.SignOff{Writer: writerOf(record.Author), SignedAt: value.At, Signer: signer})
		}
	}
	book := notebook{}
	for name, record := range all.under("note/") {
		slug, rest, _ := strings.Cut(name, "/")
		head, _ := valueOf[noteHead](all[headName(slug)])
		value, ok := valueOf[revisionValue](record)
		clean, _ := rules.NoteSlug(slug)
		number := numberIn(rest)
		if !ok || value.At.IsZero() || record.Revision != 1 {
			continue
		}
		if number == 0 || number > head.Revision || head.Removed || clean != slug || slug == "" {
			continue
		}
		tags, _ := rules.NoteTags(head.Tags...)
		slices.SortFunc(signOffs[name], func(a, b api.SignOff) int {
			return cmp.Or(a.SignedAt.Compare(b.SignedAt.Time), cmp.Compare(a.Signer, b.Signer))
		})
		note := api.Note{Slug: slug, Tags: tags, Pinned: head.Pinned, Body: record.Body, NoteRevision: api.NoteRevision{
			Revision: number, Base: value.Base, Title: value.Title, Size: int64(len(record.Body)),
			Author: writerOf(record.Author), UpdatedAt: value.At, SignOffs: signOffs[name],
		}}
		if number < head.Revision {
			note.SupersededBy = head.Revision
		}
		book[slug] = append(book[slug], note)
	}
	for slug, revisions := range book {
		slices.SortFunc(revisions, func(a, b api.Note) int { return cmp.Compare(b.Revision, a.Revision) })
		if revisions[0].SupersededBy != 0 {
			delete(book, slug)
		}
	}
	return book
}

// list gives the notes as they are now, pinned ones first.
func (b notebook) list() []api.Note {
	var pinned, others []api.Note
	for _, slug := range slices.Sorted(maps.Keys(b)) {
		if note := b[slug][0]; note.Pinned {
			pinned = append(pinned, note)
		} else {
			others = append(others, note)
		}
	}
	return append(pinned, others...)
}

func (b notebook) pinned() (slugs []string) {
	for _, note := range b.list() {
		if note.Pinned {
			slugs = append(slugs, note.Slug)
		}
	}
	return slugs
}

func headOf(note api.Note) Change {
	return Change{
		Name: headName(note.Slug), Value: noteHead{Revision: note.Revision, Tags: note.Tags, Pinned: note.Pinned},
	}
}

// pinnedNotes gives the slugs of the pinned notes. It ignores errors, which the operations on notes report.
func (r *Room) pinnedNotes(ctx context.Context) []string {
	all, _ := r.Records(ctx)
	return notebookOf(all).pinned()
}

// getNote adds the HTML for a person.
func (x *exchange) getNote(in op.NoteAt) (api.Note, error) {
	note, err := rules.GetNote(&workspace{exchange: x}, in)
	if err == nil && x.format == "json" {
		note.HTML = x.room.rendered(x.ctx, api.Message{Content: note.Body}).HTML
	}
	return note, err
}

// noteStore implements rules.NoteStore.
type noteStore struct {
	*tx
	book notebook
}

func (s noteStore) List(bool) ([]api.Note, error) { return s.book.list(), nil }

func (s noteStore) Find(slug string) (_ *api.Note, history []api.NoteRevision, _ error) {
	if s.book[slug] == nil {
		return nil, nil, nil
	}
	for _, note := range s.book[slug] {
		history = append(history, note.NoteRevision)
	}
	return &s.book[slug][0], history, nil
}

func (s noteStore) Body(slug string, revision int64) (string, error) {
	return s.all[revisionName(slug, revision)].Body, nil
}

func (s noteStore) Count() (notes, pinned int64, _ error) {
	return int64(len(s.book)), int64(len(s.book.pinned())), nil
}

func (s noteStore) AddRevision(note api.Note) (api.NoteRevision, error) {
	head, _ := valueOf[noteHead](s.all[headName(note.Slug)])
	note.NoteRevision = api.NoteRevision{
		Revision: max(head.Revision, s.room.highest(headName(note.Slug)+"/")) + 1,
		Base:     note.Base, Title: note.Title, Size: int64(len(note.Body)), Author: s.Self(), UpdatedAt: now(),
	}
	value := revisionValue{note.Title, note.Base, note.UpdatedAt}
	s.put(Change{Name: revisionName(note.Slug, note.Revision), Value: value, Body: note.Body}, headOf(note))
	return note.NoteRevision, nil
}

// DropRevisions deletes their sign-offs too.
func (s noteStore) DropRevisions(slug string, revisions []api.NoteRevision) error {
	for _, revision := range revisions {
		s.put(Change{Name: revisionName(slug, revision.Revision), Delete: true})
		for _, signOff := range revision.SignOffs {
			s.put(Change{Name: signOffPrefix(slug, revision.Revision) + signOff.Signer, Delete: true})
		}
	}
	return nil
}

func (s noteStore) Mark(note api.Note) error {
	s.put(headOf(note))
	return nil
}

func (s noteStore) Signer() string { return s.self.Member.String() }

// SetSignOff writes the head too, so that a sign-off cannot cross a write or a deletion.
func (s noteStore) SetSignOff(note api.Note, signed bool) ([]api.SignOff, error) {
	own := api.SignOff{Writer: s.Self(), SignedAt: now(), Signer: s.Signer()}
	name := signOffPrefix(note.Slug, note.Revision) + own.Signer
	s.put(Change{Name: name, Value: signOffValue{own.SignedAt}, Delete: !signed}, headOf(note))
	if signed {
		return append(note.SignOffs, own), nil
	}
	return slices.DeleteFunc(note.SignOffs, func(other api.SignOff) bool { return other.Signer == own.Signer }), nil
}

func (s noteStore) Delete(note api.Note, history []api.NoteRevision) error {
	s.put(Change{Name: headName(note.Slug), Value: noteHead{Revision: note.Revision, Removed: true}})
	return s.DropRevisions(note.Slug, history)
}
