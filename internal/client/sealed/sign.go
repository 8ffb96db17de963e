package sealed

import (
	"cmp"
	"context"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
)

// maxServerCounter keeps a server from using up a device's counters for good.
const maxServerCounter = 1 << 50

// sealer seals as the credential's own device, in the current epoch.
type sealer struct {
	*e2ee.Keyring
	counter *int64
}

func (s sealer) seal(place e2ee.Place, head any, body string) (string, error) {
	*s.counter = e2ee.NextCounter(*s.counter)
	return s.Seal(place, *s.counter, head, body)
}

// withSealer runs send, and runs it again if the ledger has changed meanwhile. A device's processes take turns, so that
// its counters reach the server in order.
func (r *Room) withSealer(ctx context.Context, send func(sealer) error) error {
	for range maxAttempts {
		ring, said, err := r.prepareToSign(ctx)
		if err != nil {
			return err
		}
		var sent error
		err = fileOf[storedCounter]("counters", ring.Mark, ring.Self().ID()).Change(ctx, func(stored *storedCounter) {
			stored.Counter = max(stored.Counter, min(said.Counter, maxServerCounter))
			sent = send(sealer{ring, &stored.Counter}) // The counter is stored even if this fails, since it may have left.
		})
		if !apierr.Is(sent, apierr.StaleSeal) {
			return cmp.Or(sent, err)
		}
	}
	return errBusy
}

// prepareToSign gives the device's keys. It first starts a new epoch if one is due, and signs any new name that the
// member has chosen on this machine.
func (r *Room) prepareToSign(ctx context.Context) (ring *e2ee.Keyring, said api.LedgerPage, err error) {
	renaming := false
	_, err = r.amend(ctx, func(v *view) (_ string, err error) {
		if ring, err = r.own(ctx, v); err != nil {
			return "", err
		}
		if err := requireWorkingEpoch(ring); err != nil {
			return "", err
		}
		said = v.said
		open := ring.Ledger.Open() && said.Admission != api.AdmissionApproval
		gone := othersOf(ring, ring.DevicesOf(said.Gone...))
		if open != ring.Ledger.Open() || len(gone) > 0 {
			renaming = false
			return ring.Turn(open, gone...), nil
		}
		name, err := renameDue(ring, said.You.Name)
		renaming = !renaming && name != ""
		if renaming {
			return ring.Rename(name), nil
		}
		return "", err
	})
	if renaming && ring != nil && apierr.Is(err, apierr.LimitReached) {
		err = nil // the old name will do
	}
	return ring, said, err
}

func othersOf(ring *e2ee.Keyring, devices []e2ee.ID) []e2ee.ID {
	return slices.DeleteFunc(devices, func(id e2ee.ID) bool { return id == ring.Self().ID() })
}

// startEpoch starts an epoch without the devices that remove picks, and those of members who have gone, unless there is
// no need. admission, unless it is empty, is the person's own choice. The server's word never opens a room.
func (r *Room) startEpoch(ctx context.Context, admission string, remove func(e2ee.ID, e2ee.Device) bool) error {
	_, err := r.amend(ctx, func(v *view) (string, error) {
		ring, err := r.own(ctx, v)
		if err != nil {
			return "", err
		}
		var leaving []e2ee.ID
		for id, device := range ring.Present() {
			if slices.Contains(v.said.Gone, device.Member) || (remove != nil && remove(id, device)) {
				leaving = append(leaving, id)
			}
		}
		open := admission == api.AdmissionOpen ||
			(admission == "" && ring.Ledger.Open() && v.said.Admission != api.AdmissionApproval)
		leaving = othersOf(ring, leaving)
		if len(leaving) == 0 && open == ring.Ledger.Open() {
			return "", nil
		}
		return ring.Turn(open, leaving...), nil
	})
	return err
}
