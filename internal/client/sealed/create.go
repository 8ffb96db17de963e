package sealed

import (
	"cmp"
	"context"
	"math"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
)

// Create makes a sealed room with the person's recovery key, which must be unlocked, and this machine's agent in it.
// It finishes one of that name that an earlier call left half made.
func Create(ctx context.Context, c *client.Client, texts client.NewRoom) (api.RoomBrief, error) {
	s := sessionOf(c)
	if err := CheckTexts(texts); err != nil {
		return api.RoomBrief{}, err
	}
	id, err := s.unfinished(ctx, texts)
	if err == nil && id == uuid.Nil {
		var made api.Room
		made, err = op.CreateRoom.Call(ctx, s.server(),
			api.NewRoom{
				RoomTexts: api.RoomTexts{Name: &texts.Name, Sealed: true}, Team: texts.Team, Private: texts.Private,
			})
		id = made.ID
	}
	if err != nil {
		return api.RoomBrief{}, err
	}
	room := s.room(id)
	if err := room.start(ctx, true); err != nil {
		return api.RoomBrief{}, err
	}
	machine, err := room.asMachine(ctx)
	if err == nil {
		_, _, err = machine.prepareToSign(ctx)
	}
	if err == nil {
		err = machine.setAbout(ctx, &texts.Purpose, &texts.Context)
	}
	if err != nil {
		return api.RoomBrief{}, err
	}
	return room.finish(ctx)
}

// CheckTexts checks a new room's purpose and context, and that its name, which the server sees, holds no secret.
func CheckTexts(texts client.NewRoom) error {
	return cmp.Or(checkText("room's name", texts.Name, math.MaxInt), checkAbout(&texts.Purpose, &texts.Context))
}

func (s session) unfinished(ctx context.Context, wanted client.NewRoom) (uuid.UUID, error) {
	rooms, err := s.api.Rooms(ctx)
	if err != nil {
		return uuid.Nil, err
	}
	for _, room := range rooms {
		if !room.Sealed || !room.Owned || room.LastCursor > 0 || !client.SameName(room.Name, wanted.Name) ||
			room.Team != api.ParseID(wanted.Team) || room.Private != wanted.Private {
			continue
		}
		remembered, err := readKnownRoom(room.ID)
		if err != nil || remembered.Start != "" || (remembered.Mark == "" && room.KeptChanges == 0) {
			return room.ID, err
		}
	}
	return uuid.Nil, nil
}

// start begins the ledger. Where it must be new, one that the server says is there already is not taken for it.
func (r *Room) start(ctx context.Context, mustBeNew bool) error {
	remembered, err := readKnownRoom(r.ID)
	if err != nil {
		return err
	}
	if remembered.Start == "" {
		page, err := r.ledgerPage(ctx, r.ID, 0)
		if err != nil {
			return err
		}
		if !mustBeNew && (len(page.Entries) > 0 || remembered.Mark != "") {
			return rememberSealed(ctx, r.ID, "", nil)
		}
		identity, holder, err := r.device(ctx, page.You)
		if err != nil {
			return err
		}
		remembered.Start = e2ee.Create(identity, holder, page.Admission == api.AdmissionOpen)
		ledger, _, err := e2ee.Ledger{}.With(remembered.Start)
		if err == nil {
			err = rememberSealed(ctx, r.ID, ledger.Mark, func(p *knownRoom) { p.Start = remembered.Start })
		}
		if err != nil {
			return err
		}
	}
	if err := r.append(ctx, remembered.Start); !apierr.Is(err, apierr.StaleSeal) { // else it is there already
		return err
	}
	return nil
}

func (r *Room) finish(ctx context.Context) (api.RoomBrief, error) {
	brief, err := r.brief(ctx)
	if err != nil {
		return brief, err
	}
	return brief, rememberSealed(ctx, r.ID, "", func(p *knownRoom) { p.Start = "" })
}

// OpenDirect gives a person's sealed direct messages with a member, and makes them if need be. Their recovery key must
// be unlocked.
func OpenDirect(ctx context.Context, c *client.Client, to string) (api.RoomBrief, error) {
	s := sessionOf(c)
	if _, err := s.recoveryKey(ctx); err != nil {
		return api.RoomBrief{}, err
	}
	direct, err := op.OpenDirect.Call(ctx, s.server(), op.DirectInput{To: to, Sealed: true})
	opened := direct.RoomBrief
	if err != nil {
		return opened, err
	}
	room := s.room(opened.ID)
	if err := room.start(ctx, false); err != nil {
		return opened, err
	}
	if err := room.shareWithMachine(ctx); err != nil {
		return opened, err
	}
	if _, err := room.noteDirect(ctx, true); err != nil {
		return opened, err
	}
	return room.finish(ctx)
}

// shareWithMachine leaves the ticket of direct messages for the agent in them, if that runs on this machine.
func (r *Room) shareWithMachine(ctx context.Context) error {
	ring, err := r.freshKeys(ctx)
	if err != nil {
		return err
	}
	if err := requireWorkingEpoch(ring); err != nil {
		return err
	}
	// The server names the room, and must not pass off one with others in it as a conversation of two.
	if len(holdersOf(ring.Ledger)) > 2 {
		return errTampered("these direct messages have more than two members")
	}
	return storeTicket(ctx, ring.Ticket(r.ID))
}
