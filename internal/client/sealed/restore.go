package sealed

import (
	"bytes"
	"context"
	"slices"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
)

// errRolledBack is the refusal of a room that has lost history. That may be tampering, but an honest server shows the
// same after its database has been restored.
func errRolledBack(what string) error {
	return apierr.New(apierr.SealedRoom, "%v If its operator has restored the database, "+
		"a person can accept that with `parley devices ROOM --accept-restore`.", errTampered("%s", what))
}

// AcceptRestore makes this machine go on from the room as the server now shows it. It gives the devices that it had to
// remove again. A restore cannot be told from tampering, so accepting one takes a person and their passphrase.
func (r *Room) AcceptRestore(ctx context.Context) ([]Device, error) {
	if !r.api.IsPerson() {
		return nil, apierr.New(apierr.Forbidden, "Only a person can accept a restore. Tell your user.")
	}
	self, err := r.recoveryKey(ctx)
	if err != nil {
		return nil, err
	}
	remembered, err := readKnownRoom(r.ID)
	if err != nil || remembered.Mark == "" { // then the machine has seen nothing that could be lost
		return nil, err
	}
	var removed []Device
	err = ledgerFile(remembered.Mark).Update(ctx, func(known *storedLedger) error {
		restored, _, err := r.readLedger(ctx, storedLedger{})
		if err != nil {
			return err
		}
		if restored.Ledger.Mark != remembered.Mark {
			return errTampered("its ledger is not that of the room which this machine knows by that ID")
		}
		removed, err = r.removeAgain(ctx, self, known.Ledger, &restored)
		*known = restored
		return err
	})
	if err != nil {
		return nil, err
	}
	r.latest.Store(nil)
	err = orderFile(remembered.Mark).Change(ctx, func(stored *storedOrder) {
		*stored = storedOrder{Restores: stored.Restores + 1}
	})
	if err != nil {
		return nil, err
	}
	return removed, recordsFile(remembered.Mark).Change(ctx, func(stored *storedRecords) {
		*stored = storedRecords{Restores: stored.Restores + 1}
	})
}

// removeAgain starts an epoch if the restore has brought back a device or a key that had ended, before anything is
// sealed for them.
func (r *Room) removeAgain(
	ctx context.Context, self e2ee.Identity, known e2ee.Ledger, restored *storedLedger,
) (removed []Device, err error) {
	ledger := restored.Ledger
	var leaving []e2ee.ID
	for id, device := range ledger.Present() {
		if known.Devices[id].RemovedIn > 0 && id != self.ID() {
			leaving, removed = append(leaving, id), append(removed, deviceOf(id, device.Holder))
		}
	}
	current := ledger.Epochs[ledger.Epoch()-1]
	at := slices.IndexFunc(known.Epochs, func(e e2ee.Epoch) bool { return bytes.Equal(e.TicketKey, current.TicketKey) })
	ended := at >= 0 && at < known.Epoch()-1
	if len(leaving) == 0 && !ended {
		return nil, nil
	}
	if !ledger.Has(self.ID()) {
		return nil, apierr.New(apierr.SealedRoom, "The restored room needs a new key, and you have no device in it to make "+
			"one. Have its owner accept the restore first.")
	}
	ring, err := r.unlock(ctx, ledger, self)
	if err != nil {
		return nil, err
	}
	restored.Last = ring.Turn(ledger.Open() && known.Open(), leaving...)
	if restored.Ledger, _, err = ledger.With(restored.Last); err != nil {
		return nil, err
	}
	return removed, r.append(ctx, restored.Last)
}
