package sealed

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/e2ee"
)

// aboutName is the record that has the room's purpose, and its context as the body.
const aboutName = "about"

type aboutValue struct {
	Purpose string `json:"purpose"`
}

func aboutOf(record Record) (purpose, context string) {
	var value aboutValue
	_ = json.Unmarshal(record.Value, &value) // a room may have none
	return value.Purpose, record.Body
}

// about gives the room's purpose and context. If they cannot be opened, the purpose says why.
func (r *Room) about(ctx context.Context, direct bool) (purpose, context string, err error) {
	if direct {
		return directPurpose, "", nil
	}
	current, _, err := r.records(ctx, false)
	if Keyless(err) {
		return "(Not shown. " + err.Error() + ")", "", nil
	}
	purpose, context = aboutOf(current[aboutName])
	return purpose, context, err
}

// lastAbout gives the purpose and context as this machine last saw them. Lists use it, to avoid a request for each
// room.
func (r *Room) lastAbout(ctx context.Context, direct bool) (purpose, _ string) {
	if direct {
		return directPurpose, ""
	}
	// Errors are ignored here, because they come up again and are reported when the room is opened.
	remembered, _ := readKnownRoom(r.ID)
	known, _ := ledgerFile(remembered.Mark).Read()
	seen, _ := recordsFile(remembered.Mark).Read()
	ring, _ := r.local(ctx, &view{Ledger: known.Ledger})
	if ring == nil || seen.About == nil {
		return "", ""
	}
	var head recordHead
	opened, _ := ring.Open(e2ee.RecordPlace(ring.RecordID(aboutName), seen.About.Revision), seen.About.Envelope, &head)
	return aboutOf(Record{Value: head.Value, Body: opened.Body})
}

func checkAbout(purpose, context *string) error {
	return cmp.Or(checkText("purpose", api.Value(purpose), api.MaxPurpose),
		checkText("context", api.Value(context), api.MaxContext))
}

// setAbout leaves a text that is nil as it is.
func (r *Room) setAbout(ctx context.Context, purpose, context *string) error {
	return r.write(ctx, false, func(current Records) ([]Change, error) {
		oldPurpose, oldContext := aboutOf(current[aboutName])
		newPurpose, newContext := *cmp.Or(purpose, &oldPurpose), *cmp.Or(context, &oldContext)
		if newPurpose == oldPurpose && newContext == oldContext {
			return nil, nil
		}
		return []Change{{Name: aboutName, Value: aboutValue{newPurpose}, Body: newContext}}, nil
	})
}

func (r *Room) openRoom(ctx context.Context, room *api.Room) (err error) {
	room.Sealed = true
	if room.Purpose, room.Context, err = r.about(ctx, room.Direct); err != nil {
		return err
	}
	return r.alias(ctx, room.ID)
}

func (r *Room) openBrief(ctx context.Context, room *api.RoomBrief, direct bool) (err error) {
	room.Sealed = true
	if room.Purpose, room.Context, err = r.about(ctx, direct); err != nil {
		return err
	}
	return r.alias(ctx, room.ID)
}
