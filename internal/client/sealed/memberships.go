package sealed

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
)

// A membership records that this machine has seen a member in a sealed room. The server could leave that room out of
// its lists, so a membership ends only when the room is left or deleted from this machine.
type membership struct {
	Room   uuid.UUID `json:"room"`
	Member uuid.UUID `json:"member"`
}

type storedMemberships struct {
	Memberships []membership `json:"seats"`
}

func (s session) membershipsFile() client.PrivateFile[storedMemberships] {
	return fileOf[storedMemberships]("seats", s.api.Origin())
}

// member gives the ID of the credential's member. Memberships are stored by that ID, so that they outlast a change of
// the agent's key.
func (s session) member(ctx context.Context) (uuid.UUID, error) {
	known, err := s.memberFile().Read()
	if err != nil || known.Member != uuid.Nil {
		return known.Member, err
	}
	you, err := s.askWho(ctx)
	return you.ID, err
}

// askWho asks the server whose credential this is, and refuses another answer than its first.
func (s session) askWho(ctx context.Context) (you api.Reader, err error) {
	if s.api.IsPerson() {
		var me api.Me
		me, err = s.api.Me(ctx)
		you.ID, you.Name = me.User.ID, me.User.Name
	} else {
		var me api.Agent
		me, err = s.api.AgentMe(ctx)
		you.ID, you.Name = me.ID, me.Name
	}
	if err != nil {
		return you, err
	}
	return you, s.requireSameMember(ctx, you.ID)
}

// memberships gives an agent's own memberships. A person gets all those on this machine, since they read with its
// agents' keys.
func (s session) memberships(ctx context.Context) ([]membership, error) {
	if !hasSeenSealedRoom() {
		return nil, nil
	}
	stored, err := s.membershipsFile().Read()
	if err != nil || len(stored.Memberships) == 0 || !s.api.IsAgent() {
		return stored.Memberships, err
	}
	member, err := s.member(ctx)
	return slices.DeleteFunc(stored.Memberships, func(other membership) bool { return other.Member != member }), err
}

// rememberMembership records that the caller is in the room. For a person, call requireSameMember first.
func (r *Room) rememberMembership(ctx context.Context) error {
	member, err := r.member(ctx)
	if err != nil {
		return err
	}
	taken := membership{r.ID, member}
	_, err = r.membershipsFile().ReadOrFill(ctx,
		func(s storedMemberships) bool { return !slices.Contains(s.Memberships, taken) }, func(s *storedMemberships) error {
			s.Memberships = append(s.Memberships, taken)
			return nil
		})
	return err
}

// leave leaves or deletes a room. It forgets the caller's memberships under all the room's IDs, even if the server says
// that the room has already gone.
func (x *exchange) leave(how op.Op[op.None, op.None]) error {
	held, errMemberships := x.memberships(x.ctx)
	left, errKnown := readKnownRoom(x.room.ID)
	if err := cmp.Or(errMemberships, errKnown); err != nil {
		return err
	}
	_, refusal := forward(x, how, op.None{})
	if refusal != nil && !apierr.Is(refusal, apierr.NotFound) {
		return refusal
	}
	x.layer.mu.Lock()
	delete(x.layer.rooms, [2]string{x.api.Identity(), x.room.ID.String()})
	x.layer.mu.Unlock()
	held = slices.DeleteFunc(held, func(s membership) bool {
		other, _ := readKnownRoom(s.Room) // in doubt, the membership stays
		return s.Room != x.room.ID && (left.Mark == "" || other.Mark != left.Mark)
	})
	err := x.membershipsFile().Change(x.ctx, func(stored *storedMemberships) {
		stored.Memberships = slices.DeleteFunc(stored.Memberships, func(s membership) bool {
			return slices.Contains(held, s)
		})
	})
	return cmp.Or(refusal, err)
}

// noteDirect reports whether the room holds direct messages. Once the server has said so, this machine remembers it.
func (r *Room) noteDirect(ctx context.Context, said bool) (bool, error) {
	remembered, err := readKnownRoom(r.ID)
	if err != nil || remembered.Direct || !said {
		return remembered.Direct, err
	}
	return true, rememberSealed(ctx, r.ID, "", func(p *knownRoom) { p.Direct = true })
}
