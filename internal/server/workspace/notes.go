package workspace

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

type notes struct{ tx }

// load reads one note with its history or, with an empty slug, all the room's notes.
func (n notes) load(slug string, withBodies bool) (list []api.Note, history []api.NoteRevision, err error) {
	var (
		summaries []db.NoteListRow
		signed    []db.NoteListSignOffsRow
		texts     []db.NoteListBodiesRow
		revisions []db.NoteListRevisionsRow
	)
	steps := []postgres.Step{
		noteStep(n, slug, &summaries, (*db.Queries).NoteList), noteStep(n, slug, &signed, (*db.Queries).NoteListSignOffs),
	}
	if withBodies {
		steps = append(steps, noteStep(n, slug, &texts, (*db.Queries).NoteListBodies))
	}
	if slug != "" {
		steps = append(steps, noteStep(n, slug, &revisions, (*db.Queries).NoteListRevisions))
	}
	if err := n.read(steps...); err != nil {
		return nil, nil, err
	}

	type revisionKey struct {
		slug   string
		number int64
	}
	signOffs, bodies := map[revisionKey][]api.SignOff{}, map[string]string{}
	for _, row := range signed {
		key := revisionKey{row.Slug, row.Revision}
		signOffs[key] = append(signOffs[key], api.SignOff{
			Writer: writer(row.Name, row.Role, row.IsMember), SignedAt: api.At(row.SignedAt), Signer: row.Signer,
		})
	}
	for _, row := range texts {
		bodies[row.Slug] = row.Body
	}
	for _, row := range summaries {
		revision := api.NoteRevision{
			Revision: row.Revision, Base: row.Base, Title: row.Title, Size: row.Size, UpdatedAt: api.At(row.UpdatedAt),
			Author: writer(row.Author, row.Role, row.IsMember), SignOffs: signOffs[revisionKey{row.Slug, row.Revision}],
		}
		list = append(list, api.Note{
			Slug: row.Slug, Tags: row.Tags, Pinned: row.Pinned, Body: bodies[row.Slug], NoteRevision: revision,
		})
	}
	for _, row := range revisions {
		history = append(history, api.NoteRevision{
			Revision: row.Revision, Title: row.Title, Size: row.Size, UpdatedAt: api.At(row.WrittenAt),
			Author: writer(row.Author, row.Role, row.IsMember), SignOffs: signOffs[revisionKey{slug, row.Revision}],
		})
	}
	return list, history, nil
}

type noteQuery[Row any] func(q *db.Queries, ctx context.Context, room int64, slug string) ([]Row, error)

func noteStep[Row any](n notes, slug string, into *[]Row, query noteQuery[Row]) postgres.Step {
	return func(q *db.Queries) (err error) {
		*into, err = query(q, n.ctx, n.RoomPK, slug)
		return err
	}
}

// writer marks a person or an agent that has left. Its name is then its own to choose, and could be a member's.
func writer(name, role string, isMember bool) api.Writer {
	if !isMember && name != "" && api.Role(role) != api.RoleGuest {
		name += " (left)"
	}
	return api.Writer{Name: name, Role: api.Role(role)}
}

func (n notes) List(withBodies bool) ([]api.Note, error) {
	list, _, err := n.load("", withBodies)
	return list, err
}

func (n notes) Find(slug string) (*api.Note, []api.NoteRevision, error) {
	list, history, err := n.load(slug, true)
	return chat.First(list), history, err
}

// current reads back what a change has made of a note.
func (n notes) current(slug string) (api.NoteRevision, error) {
	note, _, err := n.Find(slug)
	return api.Value(note).NoteRevision, err
}

func (n notes) Body(slug string, revision int64) (string, error) {
	params := db.NoteGetRevisionBodyParams{RoomPK: n.RoomPK, Slug: slug, Revision: revision}
	body, err := postgres.Optional(n.q.NoteGetRevisionBody(n.ctx, params))
	return api.Value(body), err
}

func (n notes) Count() (all, pinned int64, err error) {
	count, err := n.q.NoteCount(n.ctx, n.RoomPK)
	return count.Notes, count.Pinned, err
}

func (n notes) AddRevision(note api.Note) (_ api.NoteRevision, err error) {
	last := note.Base
	if last == 0 {
		if last, err = n.q.NoteGetFloor(n.ctx, n.RoomPK, rules.NoteFloorBucket(note.Slug)); err != nil {
			return api.NoteRevision{}, err
		}
	}
	row := db.NotePutParams{
		RoomPK: n.RoomPK, Slug: note.Slug, Revision: last + 1, Base: note.Base, Title: note.Title, Body: note.Body,
		Role: string(n.Role),
	}
	row.AccountID, row.AgentID, row.Guest = n.author()
	if err := n.q.NotePut(n.ctx, row); err != nil {
		return api.NoteRevision{}, err
	}
	return n.current(note.Slug)
}

func (n notes) DropRevisions(slug string, revisions []api.NoteRevision) error {
	if len(revisions) == 0 {
		return nil
	}
	rows := db.NoteDeleteRevisionsParams{RoomPK: n.RoomPK, Slug: slug}
	for _, revision := range revisions {
		rows.Revisions = append(rows.Revisions, revision.Revision)
	}
	return n.q.NoteDeleteRevisions(n.ctx, rows)
}

func (n notes) Mark(note api.Note) error {
	return n.q.NoteMark(n.ctx, db.NoteMarkParams{RoomPK: n.RoomPK, Slug: note.Slug, Tags: note.Tags, Pinned: note.Pinned})
}

func (n notes) Signer() string {
	if n.Role == api.RoleGuest {
		return string(n.Role) + ":" + n.NameKey
	}
	return string(n.Role) + ":" + n.ID.String()
}

func (n notes) SetSignOff(note api.Note, signed bool) (_ []api.SignOff, err error) {
	if signed {
		row := db.NoteSignOffParams{
			RoomPK: n.RoomPK, Slug: note.Slug, Revision: note.Revision, Signer: n.Signer(), Role: string(n.Role),
		}
		row.AccountID, row.AgentID, row.Guest = n.author()
		err = n.q.NoteSignOff(n.ctx, row)
	} else {
		err = n.q.NoteWithdrawSignOff(n.ctx, db.NoteWithdrawSignOffParams{
			RoomPK: n.RoomPK, Slug: note.Slug, Revision: note.Revision, Signer: n.Signer(),
		})
	}
	if err != nil {
		return nil, err
	}
	revision, err := n.current(note.Slug)
	return revision.SignOffs, err
}

func (n notes) Delete(note api.Note, _ []api.NoteRevision) error {
	return n.q.NoteDelete(n.ctx,
		db.NoteDeleteParams{RoomPK: n.RoomPK, Slug: note.Slug, Bucket: rules.NoteFloorBucket(note.Slug)})
}
