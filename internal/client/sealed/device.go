package sealed

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/e2ee"
)

var (
	errNoLedger = apierr.New(apierr.SealedRoom, "This sealed room has no key yet. "+
		"Its owner must open it in a browser, or run `parley create --sealed` with its name again.")
	errNoKey = apierr.New(apierr.SealedRoom, "This room is sealed, and no device on this machine has its key. "+
		"Run `parley join TICKET` with a member's ticket, or `parley join ROOM` to use your passphrase.")
)

// device is the one that signs for a credential: an agent's own on this machine, or a person's recovery key.
func (r *Room) device(ctx context.Context, you api.Reader) (e2ee.Identity, e2ee.Holder, error) {
	if r.api.IsPerson() {
		identity, err := r.recoveryKey(ctx)
		return identity, e2ee.Holder{Member: you.ID, Name: you.Name, Role: api.RolePerson, Recovery: true}, err
	}
	stored, err := deviceFile(you.ID).ReadOrFill(ctx,
		func(d storedDevice) bool { return d.Seed == nil }, func(d *storedDevice) error {
			d.Seed = e2ee.NewSeed()
			return nil
		})
	return e2ee.IdentityOf(stored.Seed), e2ee.Holder{Member: you.ID, Name: you.Name, Role: api.RoleAgent}, err
}

func (r *Room) unlock(ctx context.Context, ledger e2ee.Ledger, identity e2ee.Identity) (*e2ee.Keyring, error) {
	last := r.unlocked.Load()
	if last != nil && slices.Equal(last.Head, ledger.Head) && last.Self().ID() == identity.ID() {
		return last, nil
	}
	ring, err := ledger.Unlock(identity)
	switch {
	case errors.Is(err, e2ee.ErrDamaged), err == nil && ring.HasGaps():
		ring, err = r.salvage(ctx, ledger, identity)
	case err != nil:
		err = errTampered("%v", err)
	}
	if err != nil {
		return nil, err
	}
	r.unlocked.Store(ring)
	return ring, nil
}

// local gives the keys of any device on this machine that is in the room, or nil.
func (r *Room) local(ctx context.Context, v *view) (*e2ee.Keyring, error) {
	if recovery := r.layer.recovery.Load(); recovery != nil && v.Has(recovery.ID()) {
		return r.unlock(ctx, v.Ledger, *recovery)
	}
	for _, id := range slices.Sorted(maps.Keys(v.Devices)) {
		device := v.Devices[id]
		if device.Role != api.RoleAgent || !v.Has(id) || slices.Contains(v.said.Gone, device.Member) {
			continue
		}
		stored, err := deviceFile(device.Member).Read()
		if err != nil {
			return nil, err
		}
		if stored.Seed == nil {
			continue
		}
		if identity := e2ee.IdentityOf(stored.Seed); identity.ID() == id {
			return r.unlock(ctx, v.Ledger, identity)
		}
	}
	return nil, nil
}

// reader gives keys to read with. A person needs no passphrase for that, where one of the machine's agents has them.
func (r *Room) reader(ctx context.Context, v *view) (*e2ee.Keyring, error) {
	if !r.api.IsPerson() {
		return r.own(ctx, v)
	}
	ring, err := r.local(ctx, v)
	if ring == nil && err == nil {
		ring, err = r.own(ctx, v)
	}
	if errors.Is(err, ErrLocked) {
		if v, err = r.sync(ctx); err == nil {
			ring, err = r.local(ctx, v)
		}
		if ring == nil && err == nil {
			err = errNoKey
		}
	}
	return ring, err
}

func (r *Room) keys(ctx context.Context) (*e2ee.Keyring, error) {
	v, err := r.view(ctx)
	if err != nil {
		return nil, err
	}
	return r.reader(ctx, v)
}

func (r *Room) freshKeys(ctx context.Context) (*e2ee.Keyring, error) {
	v, err := r.sync(ctx)
	if err != nil {
		return nil, err
	}
	return r.reader(ctx, v)
}

// own gives the keys of the credential's own device, which it first brings into the room if it can.
func (r *Room) own(ctx context.Context, v *view) (*e2ee.Keyring, error) {
	if v.Length == 0 {
		return nil, errNoLedger
	}
	identity, holder, err := r.device(ctx, v.said.You)
	if err == nil && !v.Has(identity.ID()) {
		v, err = r.amend(ctx, func(v *view) (string, error) { return r.entryFor(ctx, v, identity, holder) })
	}
	if err != nil {
		return nil, err
	}
	return r.unlock(ctx, v.Ledger, identity)
}

// entryFor gives the ledger entry that adds a device. Another device on this machine or a ticket must vouch for it. If
// neither can, it petitions the room's people.
func (r *Room) entryFor(
	ctx context.Context, v *view, identity e2ee.Identity, holder e2ee.Holder,
) (entry string, err error) {
	if v.Has(identity.ID()) {
		return "", nil
	}
	request := identity.Request(v.Mark, holder)
	voucher, errLocal := r.local(ctx, v)
	ticket, errTicket := r.storedTicket()
	if err := cmp.Or(errLocal, errTicket); err != nil {
		return "", err
	}
	err = e2ee.ErrMustBeLetIn
	if voucher != nil {
		if err := requireWorkingEpoch(voucher); err != nil {
			return "", err
		}
		ticket = new(voucher.Ticket(r.ID))
	}
	if voucher != nil && holder.Role == api.RoleAgent {
		entry, err = voucher.Add(request, holder.Name)
	} else if ticket != nil {
		entry, err = v.Enter(*ticket, request, holder.Name)
	}
	if err == nil {
		return entry, nil
	}
	if errors.Is(err, e2ee.ErrNotTheTickets) {
		return "", errTampered("%v", err)
	}
	if err := r.petition(ctx, request, ticket); err != nil {
		return "", err
	}
	return "", notLetIn(v, identity.ID(), holder, err)
}

func notLetIn(v *view, device e2ee.ID, holder e2ee.Holder, cause error) error {
	switch {
	case v.HasMember(holder.Member) && holder.Role == api.RoleAgent:
		return apierr.New(apierr.SealedRoom, "%s is in this sealed room from another machine. "+
			"The room's owner must remove that device first, with `parley devices ROOM --remove FINGERPRINT`.", holder.Name)
	case errors.Is(cause, e2ee.ErrStaleTicket):
		return apierr.New(apierr.SealedRoom, "This machine's ticket is no longer good, since the room has a new key. "+
			"Ask a member for a new one, and run `parley join TICKET`.")
	}
	return apierr.New(apierr.AdmissionRequired,
		"This room is sealed, and %s's device has asked for its key. The room's owner or an admin lets it in by its "+
			"fingerprint, %s; or run `parley join TICKET` on this machine.", holder.Name, device.Fingerprint())
}

func (r *Room) storedTicket() (*e2ee.Ticket, error) {
	remembered, err := readKnownRoom(r.ID)
	if err != nil || remembered.Ticket == "" {
		return nil, err
	}
	ticket, err := e2ee.ParseTicket(remembered.Ticket)
	return &ticket, err
}

// petition leaves a request for the room's people, once. The ticket may be nil.
func (r *Room) petition(ctx context.Context, request string, ticket *e2ee.Ticket) error {
	petition := api.Petition{Request: request}
	if ticket != nil {
		petition.Endorsement = ticket.Endorse(request).String()
	}
	v := r.latest.Load()
	answered := v != nil &&
		!slices.ContainsFunc(v.said.Petitions, func(p api.Petition) bool { return p.Request == request })
	if last := r.petitioned.Load(); last != nil && *last == petition && !answered {
		return nil
	}
	if err := op.Petition.Do(ctx, r.server(), petition); err != nil {
		return err
	}
	r.petitioned.Store(&petition)
	return nil
}

// Keyless reports whether an error says that the room cannot be opened, and not that the server is out of reach.
func Keyless(err error) bool {
	return apierr.Is(err, apierr.SealedRoom) || apierr.Is(err, apierr.AdmissionRequired) ||
		apierr.Is(err, apierr.NotFound) || apierr.Is(err, apierr.Forbidden)
}
