package sealedstore

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	entriesPerPage = 100
	// maxEntryBytes holds an epoch for a full room.
	maxEntryBytes = 48 << 10
)

// Ledger gives a room's entries after the first so many.
func (s *Service) Ledger(
	ctx context.Context, actor chat.Actor, roomID string, after int64,
) (page api.LedgerPage, err error) {
	who, err := s.look(ctx, actor, roomID)
	if err != nil {
		return page, err
	}
	var devices []db.DeviceListRow
	err = s.db.Snapshot(ctx, func(q *db.Queries) (err error) {
		page.Entries, err = q.LedgerListEntries(ctx, db.LedgerListEntriesParams{
			RoomPK: who.RoomPK, After: int32(min(after, e2ee.MaxEntries)), Most: entriesPerPage,
		})
		return err
	}, func(q *db.Queries) (err error) {
		devices, err = q.DeviceList(ctx, []int64{who.RoomPK})
		return err
	}, func(q *db.Queries) error {
		petitions, err := q.PetitionList(ctx, who.RoomPK)
		page.Petitions = postgres.Map(petitions, petitionOf)
		return err
	})

	page.HasMore, page.Admission, page.You = len(page.Entries) == entriesPerPage, who.Admission, api.Reader{
		ID: who.ID, Name: who.Name, Role: who.Role,
	}
	for _, device := range devices {
		if device.Gone && !slices.Contains(page.Gone, device.MemberID) {
			page.Gone = append(page.Gone, device.MemberID)
		}
		if device.MemberID == who.ID {
			page.Counter = max(page.Counter, device.Counter)
		}
	}
	return page, err
}

var errOutdated = apierr.New(
	apierr.SealedRoom, "This sealed room needs a newer version of the format, so this client must be updated. "+
		"Run `parley update`, or build it again from the source. In a browser, reload the page.")

// LedgerOfVersion1 is Ledger for a client that reads no later version of the format. It refuses a room that has moved
// on.
func (s *Service) LedgerOfVersion1(
	ctx context.Context, actor chat.Actor, roomID string, after int64,
) (api.LedgerPage, error) {
	who, err := s.look(ctx, actor, roomID)
	if err != nil {
		return api.LedgerPage{}, err
	}
	ledger, err := loadLedger(ctx, s.db.Queries, who.RoomPK)
	if err != nil {
		return api.LedgerPage{}, err
	}
	if ledger.Version() > 1 {
		return api.LedgerPage{}, errOutdated
	}
	return s.Ledger(ctx, actor, roomID, after)
}

func loadLedger(ctx context.Context, q *db.Queries, room int64) (ledger e2ee.Ledger, err error) {
	state, err := q.LedgerGet(ctx, room)
	if err == nil {
		err = json.Unmarshal(state, &ledger)
	}
	if postgres.NoRows(err) {
		err = nil
	}
	return ledger, err
}

// Append adds an entry to a room's ledger. That works while the room is paused or read-only, since taking a key away
// must.
func (s *Service) Append(ctx context.Context, actor chat.Actor, roomID, entry string) error {
	return s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := tx.RequireSealed(); err != nil {
			return err
		}
		if err := tx.AllowChange(); err != nil {
			return err
		}
		if len(entry) > maxEntryBytes {
			return apierr.New(apierr.TooLarge, "An entry holds %d bytes. Send it as the format gives it.", maxEntryBytes)
		}
		before, err := loadLedger(ctx, tx.Q, tx.RoomPK)
		if err != nil {
			return err
		}
		after, change, err := before.With(entry)
		if errors.Is(err, e2ee.ErrNotNext) {
			return apierr.New(apierr.StaleSeal,
				"The ledger has moved on. Read it, and sign the entry again if it is still needed.")
		}
		if err != nil {
			return apierr.New(apierr.Invalid, "Nothing was stored: %v.", err)
		}
		if err := (amendment{tx, before, after, change}).check(ctx); err != nil {
			return err
		}
		// Space for a device's removal is set aside as it is added.
		if len(change.Removed) == 0 {
			if err := s.chat.RequireSpaceIn(ctx, tx.Q, tx.RoomPK, 3*maxEntryBytes); err != nil {
				return err
			}
		}
		if before.Length > 0 && after.Epoch() > before.Epoch() {
			// An invitation's link has the ticket, which has just ended.
			if err := tx.Q.LedgerEndInvitations(ctx, tx.RoomPK); err != nil {
				return err
			}
		}
		return store(ctx, tx, entry, after, change)
	})
}

func store(ctx context.Context, tx *chat.Tx, entry string, ledger e2ee.Ledger, change e2ee.Change) error {
	err := tx.Q.LedgerAppend(ctx, db.LedgerAppendParams{
		RoomPK: tx.RoomPK, Epoch: int32(ledger.Epoch()), State: api.JSON(ledger), Number: int32(ledger.Length), Entry: entry,
	})
	if added := change.Added; added != nil && err == nil {
		err = tx.Q.DeviceAdd(ctx, db.DeviceAddParams{RoomPK: tx.RoomPK, ID: string(added.ID()), MemberID: added.Member})
	}
	var removed []string
	for _, device := range change.Removed {
		removed = append(removed, string(device.ID()))
	}
	if err != nil {
		return err
	}
	if err := tx.Q.DeviceRemove(ctx, tx.RoomPK, removed); err != nil {
		return err
	}
	return tx.Q.RoomCountKept(ctx, tx.RoomPK)
}

// amendment is an entry that is well signed. It must also agree with who is in the room, and with what its sender may
// do there.
type amendment struct {
	tx            *chat.Tx
	before, after e2ee.Ledger
	e2ee.Change
}

func forbid(rule string) error { return apierr.New(apierr.Forbidden, "Nothing was stored: %s.", rule) }

func (a amendment) manages() bool { return a.tx.CanDecide && (a.tx.Rank.Manages() || a.tx.Owns) }

func (a amendment) check(ctx context.Context) error {
	switch {
	case a.before.Length == 0:
		if !a.tx.Owns || a.Added.Member != a.tx.ID {
			return forbid("only the room's owner starts its ledger")
		}
		return a.checkName(ctx, a.Added.Holder)
	case a.tx.Role == api.RolePerson && !a.tx.CanDecide:
		return forbid("a token of the scope agents changes the ledger only through an agent")
	case len(a.Removed) == 0 && a.after.Length > e2ee.MaxEntries-e2ee.MaxDevices:
		return apierr.New(apierr.LimitReached, "The room's ledger is full, and takes only removals now. Make a new room.")
	case a.Added != nil:
		return a.checkAdded(ctx)
	case a.Renamed != nil:
		return a.checkName(ctx, *a.Renamed)
	}
	return a.checkEpoch(ctx)
}

func (a amendment) member(ctx context.Context, id uuid.UUID) (*db.Member, error) {
	members, err := a.tx.Q.MemberListByID(ctx, []int64{a.tx.RoomPK}, []uuid.UUID{id})
	return chat.First(members), err
}

func (a amendment) checkName(ctx context.Context, holder e2ee.Holder) error {
	member, err := a.member(ctx, holder.Member)
	if err != nil {
		return err
	}
	if member == nil || api.Role(member.Role) != holder.Role {
		return forbid("a device is that of a member of the room, in the member's role")
	}
	further := a.Added != nil && a.before.HasMember(holder.Member)
	if !further && holder.Name != a.before.NameFor(member.Name, holder.Member) {
		return apierr.New(apierr.StaleSeal, "The member has another name now. Read the ledger, and sign the entry again.")
	}
	return nil
}

func (a amendment) checkAdded(ctx context.Context) error {
	petitioned, err := a.tx.Q.PetitionTake(ctx, a.tx.RoomPK, a.Request)
	if err != nil {
		return err
	}
	if a.Added.Member != a.tx.ID && (petitioned == 0 || !a.manages()) {
		return forbid("only the room's owner and admins add another member's device, and only one that has asked")
	}
	return a.checkName(ctx, a.Added.Holder)
}

func (a amendment) checkEpoch(ctx context.Context) error {
	if a.after.Version() < e2ee.Version {
		return errOutdated
	}
	if a.manages() {
		return nil
	}
	closes := a.before.Open() && !a.after.Open() && a.tx.Admission == api.AdmissionApproval
	if !closes && (a.before.Open() != a.after.Open() || len(a.Removed) == 0) {
		return forbid("only the room's owner and admins change its ticket or its admission")
	}
	for _, device := range a.Removed {
		member, err := a.member(ctx, device.Member)
		if err != nil || (member != nil && device.Member != a.tx.ID) {
			return cmp.Or(err, forbid("only the room's owner and admins remove another member's device"))
		}
	}
	return nil
}
