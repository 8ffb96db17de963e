package sealed

import (
	"context"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/e2ee"
)

// Record is something that a sealed room keeps, as a member's device signed it.
type Record struct {
	Name     string
	Revision int64
	Value    jsontext.Value
	Body     string
	// Author wrote this revision, At by their own clock.
	Author e2ee.Holder
	At     time.Time
}

// Records are a room's, by name, without those that have been deleted.
type Records map[string]Record

// Change is the next revision of a record. Value must encode as JSON.
type Change struct {
	Name   string
	Value  any
	Body   string
	Delete bool
}

type recordHead struct {
	Name    string         `json:"name"`
	Value   jsontext.Value `json:"value,omitzero"`
	Deleted bool           `json:"deleted,omitzero"`
}

// Records gives all the room's records as they are now. It fails if the server has forged, rolled back or dropped one.
func (r *Room) Records(ctx context.Context) (Records, error) {
	current, _, err := r.records(ctx, true)
	return current, err
}

// Write stores all the changes that build gives, or none. If somebody else was first to one of those records, it calls
// build again.
func (r *Room) Write(ctx context.Context, build func(Records) ([]Change, error)) error {
	return r.write(ctx, true, build)
}

func (r *Room) write(ctx context.Context, whole bool, build func(Records) ([]Change, error)) error {
	for range maxAttempts {
		current, revisions, err := r.records(ctx, whole)
		if err != nil {
			return err
		}
		changes, err := build(current)
		if err != nil || len(changes) == 0 {
			return err
		}
		var written []api.Record
		err = r.withSealer(ctx, func(s sealer) (err error) {
			if written, err = s.sealChanges(changes, revisions); err != nil {
				return err
			}
			return op.WriteRecords.Do(ctx, r.server(), op.Records{Records: written})
		})
		if err == nil {
			return r.noteWritten(ctx, written)
		}
		if !apierr.Is(err, apierr.Conflict) {
			return err
		}
	}
	return errBusy
}

func (s sealer) sealChanges(changes []Change, revisions map[e2ee.ID]int64) (records []api.Record, err error) {
	for _, change := range changes {
		head, id := recordHead{Name: change.Name, Deleted: change.Delete}, s.RecordID(change.Name)
		if change.Delete {
			change.Body = ""
		} else {
			head.Value = api.JSON(change.Value)
		}
		record := api.Record{ID: string(id), Revision: revisions[id] + 1}
		if record.Envelope, err = s.seal(e2ee.RecordPlace(id, record.Revision), head, change.Body); err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}

// noteWritten remembers the revisions that the server has acknowledged, so that a later rollback is noticed.
func (r *Room) noteWritten(ctx context.Context, written []api.Record) error {
	remembered, err := readKnownRoom(r.ID)
	if err != nil {
		return err
	}
	return recordsFile(remembered.Mark).Change(ctx, func(stored *storedRecords) {
		for _, record := range written {
			stored.note(e2ee.ID(record.ID), record.Revision)
		}
	})
}
