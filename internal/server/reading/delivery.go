package reading

import (
	"context"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

// maxNews is how many changes of members one read tells, as in MemberListChanges. The next read goes on from there.
const maxNews = 30

// Delivery records what a read gives an agent or a named guest. Confirm stores it once the reply has been sent, so a
// reply that is never sent marks nothing as read.
type Delivery struct {
	service *Service
	actor   chat.Actor
	peek    bool
	// receipts has one for each room that was read.
	receipts []receipt
	// given lists the pages that contain a person's message. The gate and read receipts depend on them.
	given db.MemberRecordGivenParams
	// excuse is set when a member learned of a decision by reading its approval request, and so need not read the
	// message.
	excuse *db.MemberExcuseParams
}

func (s *Service) newDelivery(actor chat.Actor, peek bool) *Delivery {
	return &Delivery{service: s, actor: actor, peek: peek, given: db.MemberRecordGivenParams{Heard: true}}
}

func (d *Delivery) add(ref live.MemberRef, after int64, page api.Page, paused, toldPaused bool) {
	d.give(ref, after, page)
	d.receipts = append(d.receipts, receipt{
		MemberRef: ref, after: after, through: page.NextCursor, paused: paused,
		due: (d.actor.IsAgent() && page.NextCursor > after) || paused != toldPaused,
	})
}

func (d *Delivery) receiptFor(room int64) *receipt {
	return &d.receipts[slices.IndexFunc(d.receipts, func(r receipt) bool { return r.Room == room })]
}

func (d *Delivery) dueReceipts() []receipt {
	return slices.DeleteFunc(slices.Clone(d.receipts), func(r receipt) bool { return !r.due })
}

// give records the page after a cursor if it contains a person's message. Most do not, and so cost no write.
func (d *Delivery) give(ref live.MemberRef, after int64, page api.Page) {
	// A person's message that was deleted holds a member too, until it has read past the place.
	if page.Missed > 0 ||
		slices.ContainsFunc(page.Messages, func(m api.Message) bool { return m.Role == api.RolePerson }) {
		d.giveThrough(ref, after, page.NextCursor)
	}
}

func (d *Delivery) giveThrough(ref live.MemberRef, after, through int64) {
	rows := &d.given
	rows.RoomPKs, rows.NameKeys = append(rows.RoomPKs, ref.Room), append(rows.NameKeys, ref.NameKey)
	rows.Afters, rows.Throughs = append(rows.Afters, after), append(rows.Throughs, through)
}

// DeliverDecision records that the sender of an approval request has read the decision, which is also the message at
// cursor. after is the last earlier message that agents must read.
func (s *Service) DeliverDecision(actor chat.Actor, who chat.Participant, after, cursor int64) *Delivery {
	d := s.newDelivery(actor, false)
	d.giveThrough(live.MemberRef{Room: who.RoomPK, NameKey: who.NameKey}, cursor-1, cursor)
	d.excuse = &db.MemberExcuseParams{RoomPK: who.RoomPK, NameKey: who.NameKey, After: after, Through: cursor}
	return d
}

func pauseNews(paused, toldPaused bool) api.Pause {
	return api.Pause{Paused: paused, Resumed: toldPaused && !paused}
}

// findChanges gives who has come and gone, and what has changed, in each room since the reader was last told.
func (d *Delivery) findChanges(ctx context.Context) (map[int64]api.Changes, error) {
	rows, err := d.service.changes.Find(ctx, membersOf(d.receipts)...)
	if err != nil {
		return nil, err
	}
	return d.noteChanges(ctx, rows)
}

func (d *Delivery) noteChanges(ctx context.Context, rows []db.MemberListChangesRow) (map[int64]api.Changes, error) {
	changes := map[int64]api.Changes{}
	slices.SortStableFunc(rows, func(a, b db.MemberListChangesRow) int { return a.At.Compare(b.At) })
	for _, row := range rows[:min(len(rows), maxNews)] {
		change := changes[row.RoomPK]
		if row.What == "workspace" {
			if err := d.addWorkspaceChanges(ctx, row.RoomPK, &change); err != nil {
				return nil, err
			}
			if change.Workspace != nil {
				changes[row.RoomPK] = change
			}
			continue
		}
		names := map[string]*[]string{
			"joined": &change.Joined, "left": &change.Left, "knocking": &change.Knocking, "decided": &change.Decided,
		}[row.What]
		*names = append(*names, row.Name)
		changes[row.RoomPK] = change
		told := d.receiptFor(row.RoomPK)
		told.noticedAt, told.due = row.At, true
	}
	return changes, nil
}

// Pending reports whether Confirm will write what the reader's next request depends on.
func (d *Delivery) Pending() bool {
	return (!d.peek && (len(d.dueReceipts()) > 0 || len(d.given.RoomPKs) > 0)) || (d.actor.IsAgent() && !d.actor.HasRead())
}

// Confirm records that the reply has been sent.
func (d *Delivery) Confirm(ctx context.Context) error {
	// The client may hang up as soon as it has the reply.
	ctx = context.WithoutCancel(ctx)
	if d.excuse != nil { // reading an approval request is not a read of the room
		if err := d.service.db.MemberExcuse(ctx, *d.excuse); err != nil {
			return err
		}
		return d.recordGiven(ctx)
	}
	if err := d.service.noteRead(ctx, d.actor); err != nil || d.peek {
		return err
	}
	for _, r := range d.receipts {
		d.service.presence.Touch(r.MemberRef, r.through)
	}
	if err := d.service.record(ctx, d.dueReceipts()); err != nil {
		return err
	}
	return d.recordGiven(ctx)
}

func (d *Delivery) recordGiven(ctx context.Context) error {
	if len(d.given.RoomPKs) == 0 {
		return nil
	}
	if err := d.service.db.MemberRecordGiven(ctx, d.given); err != nil {
		return err
	}
	for i, room := range d.given.RoomPKs {
		d.service.presence.Announce(live.MemberRef{Room: room, NameKey: d.given.NameKeys[i]})
	}
	return nil
}

// noteRead records an agent's first read of any kind. From then on, the gate requires it to read what people write.
func (s *Service) noteRead(ctx context.Context, actor chat.Actor) error {
	if !actor.IsAgent() || actor.HasRead() {
		return nil
	}
	return s.db.AgentRecordRead(ctx, actor.ID())
}
