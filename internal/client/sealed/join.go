package sealed

import (
	"context"
	"errors"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
)

const (
	joinPoll = time.Second
	// knockEvery is in polls. Only a knock learns that it has been turned away, and knocks are rationed.
	knockEvery = 10
)

// Join brings this machine into the room: the credential's member, and for a person the machine's agent. It waits for
// as long as a member has yet to let them in, and tells waiting of each device that waits.
func (r *Room) Join(ctx context.Context, waiting func(Device)) (api.RoomBrief, error) {
	reported := map[e2ee.ID]bool{}
	for poll := 0; ; poll++ {
		devices, in, err := r.tryJoin(ctx, poll%knockEvery == 0)
		if err != nil {
			return api.RoomBrief{}, err
		}
		if in {
			return r.brief(ctx)
		}
		for _, device := range devices {
			if !reported[device.id] {
				reported[device.id] = true
				waiting(device)
			}
		}
		if !client.Pause(ctx, joinPoll) {
			return api.RoomBrief{}, ctx.Err()
		}
	}
}

// HasTicketOrKey reports whether this machine has a way into the room without the person's passphrase.
func (r *Room) HasTicketOrKey(ctx context.Context) (bool, error) {
	ticket, err := r.storedTicket()
	if err != nil {
		return false, err
	}
	v, err := r.sync(ctx)
	if err != nil {
		return ticket != nil, nil //nolint:nilerr // not a member yet, or else Join says what is wrong
	}
	ring, err := r.local(ctx, v)
	return ring != nil || (ticket != nil && v.Endorsed("", ticket.Endorse(""))), err
}

func (r *Room) tryJoin(ctx context.Context, knock bool) (waiting []Device, in bool, err error) {
	if !r.api.IsPerson() {
		return r.enter(ctx, knock, true)
	}
	acts, err := r.api.ActsAsPerson(ctx)
	if err == nil {
		waiting, in, err = r.enter(ctx, knock, acts)
	}
	if err != nil {
		return nil, false, err
	}
	if in {
		room, err := r.api.Room(ctx, r.ID.String())
		if err != nil {
			return nil, true, err
		}
		if room.Direct {
			return nil, true, r.joinDirect(ctx)
		}
	}
	machine, err := r.asMachine(ctx)
	if err != nil {
		return nil, false, err
	}
	more, machineIn, err := machine.enter(ctx, knock, true)
	return append(waiting, more...), in && machineIn, err
}

// joinDirect has no agent to bring, since only two can be there. One of them may run here, and needs a good ticket.
func (r *Room) joinDirect(ctx context.Context) error {
	if r.layer.recovery.Load() != nil {
		return r.shareWithMachine(ctx)
	}
	has, err := r.HasTicketOrKey(ctx)
	if err == nil && !has {
		err = errNoKey
	}
	return err
}

// enter makes the credential a member, or knocks; and then, if it is to have a device, gets that the key.
func (r *Room) enter(ctx context.Context, knock, withDevice bool) (waiting []Device, in bool, err error) {
	if knock {
		// An agent that may enter joins just by reading the ledger. Unlike a join, that marks no messages as read.
		if _, err = r.sync(ctx); err != nil {
			err = r.knock(ctx)
		}
		if _, pending := errors.AsType[*client.PendingError](err); pending && withDevice {
			return r.petitionAtDoor(ctx)
		} else if pending {
			return nil, false, nil
		} else if err != nil {
			return nil, false, err
		}
	}
	v, err := r.sync(ctx)
	if !knock && (apierr.Is(err, apierr.NotFound) || apierr.Is(err, apierr.AdmissionRequired)) {
		return nil, false, nil
	}
	if err != nil || !withDevice {
		return nil, err == nil, err
	}
	_, err = r.own(ctx, v)
	if !apierr.Is(err, apierr.AdmissionRequired) {
		return nil, err == nil, err
	}
	identity, holder, err := r.device(ctx, v.said.You)
	return []Device{deviceOf(identity.ID(), holder)}, false, err
}

func (r *Room) knock(ctx context.Context) error {
	if r.api.IsPerson() {
		return op.JoinRoom.Do(ctx, r.server(), op.RoomLink{RoomID: r.ID.String()})
	}
	return op.Join.Do(ctx, r.server(), op.JoinInput{})
}

// petitionAtDoor petitions for somebody who has knocked. They cannot read the ledger yet, so the room's mark comes from
// their ticket.
func (r *Room) petitionAtDoor(ctx context.Context) ([]Device, bool, error) {
	ticket, err := r.storedTicket()
	if ticket == nil || err != nil {
		return nil, false, err
	}
	you, err := r.askWho(ctx)
	if err != nil {
		return nil, false, err
	}
	identity, holder, err := r.device(ctx, you)
	if err != nil {
		return nil, false, err
	}
	return []Device{deviceOf(identity.ID(), holder)}, false, r.petition(ctx, identity.Request(ticket.Mark, holder), ticket)
}
