package sealed

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
)

// storedRecords is what this machine has seen of a room's records.
type storedRecords struct {
	Revisions map[e2ee.ID]int64 `json:"revisions"`
	// Epoch is the room's at the last look.
	Epoch int `json:"epoch"`
	// About is as of the change Next. With it, a process that wants no other record need not fetch them all.
	About *api.Record `json:"about,omitzero"`
	Next  int64       `json:"next"`
	// Restores is as in storedOrder.
	Restores int `json:"restores,omitzero"`
}

func recordsFile(mark e2ee.ID) client.PrivateFile[storedRecords] {
	return fileOf[storedRecords]("records", mark)
}

func (s *storedRecords) note(id e2ee.ID, revision int64) {
	if s.Revisions == nil {
		s.Revisions = map[e2ee.ID]int64{}
	}
	s.Revisions[id] = max(s.Revisions[id], revision)
}

// recordStore caches the records up to the change next. If whole is set it has them all, and otherwise at least the
// record "about".
type recordStore struct {
	whole    bool
	next     int64
	held     map[e2ee.ID]heldRecord
	about    *api.Record
	restores int
}

type heldRecord struct {
	Record
	device  e2ee.ID
	deleted bool
}

// records syncs, and gives the records with the revisions of all, the deleted too.
func (r *Room) records(ctx context.Context, whole bool) (Records, map[e2ee.ID]int64, error) {
	o, err := r.opener(ctx)
	if err != nil {
		return nil, nil, err
	}
	r.storeMu.Lock()
	defer r.storeMu.Unlock()
	if err := o.syncRecords(ctx, whole); err != nil {
		r.store = recordStore{}
		return nil, nil, cmp.Or(o.failure, err)
	}
	current, revisions := Records{}, map[e2ee.ID]int64{}
	for id, held := range r.store.held {
		revisions[id] = held.Revision
		if !held.deleted {
			held.Author = o.ring.Devices[held.device].Holder
			current[held.Name] = held.Record
		}
	}
	return current, revisions, nil
}

func (o *opener) syncRecords(ctx context.Context, whole bool) error {
	file := recordsFile(o.ring.Mark)
	seen, err := file.Read()
	if err != nil {
		return err
	}
	store := &o.store
	if seen.Restores != store.restores {
		*store = recordStore{}
		o.refresh(ctx)
	}
	if o.failure != nil {
		return o.failure
	}
	// The epoch is read before the server is asked, as seen was, so nothing in an honest reply can be older.
	epoch := o.ring.Epoch()
	if store.held == nil || (whole && !store.whole) {
		*store = recordStore{whole: whole, held: map[e2ee.ID]heldRecord{}, restores: seen.Restores}
		if !whole {
			store.next = seen.Next
		}
		if !whole && seen.About != nil {
			err = o.takeAll(ctx, []api.Record{*seen.About}, seen)
		}
	}
	for more := err == nil; more; {
		var page api.RecordPage
		page, err = op.ReadRecords.Call(ctx, o.server(), op.After{After: client.Cursor(store.next)})
		if err == nil {
			err = o.takeAll(ctx, page.Records, seen)
		}
		more, store.next = err == nil && page.HasMore && page.NextChange > store.next, page.NextChange
	}
	if err != nil {
		return err
	}
	about, news := o.ring.RecordID(aboutName), epoch > seen.Epoch || store.next != seen.Next
	for id, revision := range seen.Revisions {
		if (store.whole || id == about) && store.held[id].Revision < revision {
			return errRolledBack("a record that this machine has seen is missing, or has been rolled back")
		}
	}
	for id, held := range store.held {
		news = news || held.Revision > seen.Revisions[id]
	}
	if !news {
		return nil
	}
	return file.Update(ctx, func(stored *storedRecords) error {
		if stored.Restores != seen.Restores {
			return nil
		}
		stored.Epoch, stored.About, stored.Next = max(stored.Epoch, epoch), store.about, store.next
		for id, held := range store.held {
			stored.note(id, held.Revision)
		}
		return nil
	})
}

// openedRecord is a record, and what came of opening it.
type openedRecord struct {
	given  api.Record
	head   recordHead
	opened e2ee.Opened
	err    error
}

func (r *openedRecord) place() e2ee.Place {
	return e2ee.RecordPlace(e2ee.ID(r.given.ID), r.given.Revision)
}

// takeAll opens records on every core, since a command spends most of its time in a large room on their signatures.
func (o *opener) takeAll(ctx context.Context, records []api.Record, seen storedRecords) error {
	all := make([]openedRecord, len(records))
	var opening sync.WaitGroup
	workers := min(runtime.GOMAXPROCS(0), len(all))
	for first := range workers {
		opening.Go(func() {
			for i := first; i < len(all); i += workers {
				r := &all[i]
				r.given = records[i]
				r.opened, r.err = o.ring.Open(r.place(), r.given.Envelope, &r.head)
			}
		})
	}
	opening.Wait()
	for _, r := range all {
		if errors.Is(r.err, e2ee.ErrLedgerBehind) {
			r.opened, r.err = o.open(ctx, r.place(), r.given.Envelope, &r.head)
		}
		if err := o.take(r, seen); err != nil {
			return err
		}
	}
	return nil
}

func (o *opener) take(r openedRecord, seen storedRecords) error {
	id, given, head, opened, err := e2ee.ID(r.given.ID), r.given, r.head, r.opened, r.err
	switch {
	case errors.Is(err, e2ee.ErrForged), errors.Is(err, e2ee.ErrNotSealed), errors.Is(err, e2ee.ErrLedgerBehind):
		return errTampered("a record is refused, because %v", err)
	case given.Revision < o.store.held[id].Revision:
		return errRolledBack("a record has been rolled back")
	case given.Revision > seen.Revisions[id] && epochOf(given.Envelope) < seen.Epoch:
		return errTampered("a record has been changed with a key that has ended")
	}
	// A record that is well signed but malformed counts as deleted, so that the next write can replace it.
	spoilt := err != nil || o.ring.RecordID(head.Name) != id
	record := Record{
		Name: head.Name, Revision: given.Revision, Value: head.Value, Body: opened.Body, At: time.UnixMilli(opened.Counter),
	}
	o.store.held[id] = heldRecord{record, opened.Device, spoilt || head.Deleted}
	if id == o.ring.RecordID(aboutName) {
		o.store.about = &given
	}
	return nil
}

func epochOf(text string) int {
	envelope, _ := e2ee.ParseEnvelope(text)
	return envelope.Epoch
}
