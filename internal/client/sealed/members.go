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
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules/mention"
)

const noKeyStatus = "has no key to this sealed room yet"

// openMembers gives members the names and roles that they have in the ledger, and marks those who are not in it.
func (r *Room) openMembers(ctx context.Context, lists ...[]api.Member) error {
	v, err := r.view(ctx)
	if err != nil {
		return err
	}
	holders, all := holdersOf(v.Ledger), slices.Concat(lists...)
	if slices.ContainsFunc(all, func(m api.Member) bool { return holders[m.ID].Name != m.Name }) {
		if v, err = r.sync(ctx); err != nil {
			return err
		}
		holders = holdersOf(v.Ledger)
	}
	for _, members := range lists {
		for i := range members {
			m := &members[i]
			holder, in := holders[m.ID]
			m.Progress, m.Profile.Status = "", ""
			if !in {
				holder, m.Profile.Status = e2ee.Holder{Member: m.ID, Name: v.NameFor(m.Name, m.ID), Role: m.Role}, noKeyStatus
			}
			m.Name, m.Role, m.Rank = holder.Name, holder.Role, rankOf(v.Ledger, holder, m.Rank)
		}
	}
	return nil
}

// mentionable gives the members, if a text may mention any. The ledger lacks an agent until something has woken it.
func (r *Room) mentionable(ctx context.Context, text string) (api.Members, error) {
	switch {
	case len(mention.Candidates(text, api.MaxName)) == 0:
		return nil, nil
	case r.api.IsPerson():
		return r.api.Members(ctx, r.ID.String())
	}
	return op.ListMembers.Call(ctx, r.server(), op.None{})
}

func holdersOf(ledger e2ee.Ledger) map[uuid.UUID]e2ee.Holder {
	holders := map[uuid.UUID]e2ee.Holder{}
	for _, device := range ledger.Present() {
		holders[device.Member] = device.Holder
	}
	return holders
}

func (x *exchange) members(op.None) (api.Members, error) {
	members, err := forward(x, op.ListMembers, op.None{})
	if err != nil {
		return nil, err
	}
	return members, x.room.openMembers(x.ctx, members)
}

// removeMember does not wait for the server to say that the member has gone.
func (x *exchange) removeMember(member op.Member) (api.Room, error) {
	room, err := forward(x, op.RemoveMember, member)
	if err != nil {
		return room, err
	}
	removed := func(_ e2ee.ID, device e2ee.Device) bool {
		return device.Member == api.ParseID(member.Name) || client.SameName(device.Name, member.Name)
	}
	epochErr := halfDone("The member has been removed", x.room.startEpoch(x.ctx, "", removed))
	room, err = x.openedRoom(room, nil) // which also notes the room's new ID
	return room, cmp.Or(epochErr, err)
}

// answerKnock gives the key with a person's approval, but only to a device that the current ticket endorses.
func (x *exchange) answerKnock(answer op.KnockInput) error {
	if answer.Decision != api.Approve || !x.api.IsPerson() {
		_, err := forward(x, op.AnswerKnock, answer)
		return err
	}
	v, err := x.room.sync(x.ctx)
	if err != nil {
		return err
	}
	knock := answer.ID
	vouched, err := x.room.vouchedBy(x.ctx, v, knock)
	if err == nil && len(vouched) > 0 {
		_, err = x.room.own(x.ctx, v)
	}
	if err == nil {
		_, err = forward(x, op.AnswerKnock, answer)
	}
	if _, followed := x.room.following.Load(knock); followed && apierr.Is(err, apierr.NotFound) {
		err = nil
	}
	if err != nil {
		return err
	}
	for _, w := range vouched {
		if w.knock != knock { // It is an agent of the person who has just been admitted.
			if err := x.room.approveKnock(x.ctx, w.knock); err != nil {
				return err
			}
		}
		if err := x.room.add(x.ctx, w); err != nil {
			return err
		}
	}
	return nil
}

// vouchedBy gives the devices that admitting a knock lets in: its own, and for a person those of their agents.
// Those agents could join behind their owner anyway, and would then have neither a knock nor the key.
func (r *Room) vouchedBy(ctx context.Context, v *view, knock uuid.UUID) (vouched []Waiting, err error) {
	knocks, err := op.ListKnocks.Call(ctx, r.server(), op.None{})
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(knocks, func(k api.Knock) bool { return k.ID == knock })
	if at < 0 {
		return nil, nil
	}
	for _, k := range knocks {
		follows := knocks[at].Role == api.RolePerson && k.Role == api.RoleAgent && k.Email != "" &&
			k.Email == knocks[at].Email
		if follows {
			r.following.Store(k.ID, true)
		}
		// A request in the name of one who is in the room, such as this person, would become a device of theirs.
		endorsed := slices.DeleteFunc(v.waiting(), func(w Waiting) bool {
			return w.knock != k.ID || w.Role != k.Role || !w.Endorsed || v.HasMember(w.Member)
		})
		if (k.ID == knock || follows) && len(endorsed) == 1 {
			vouched = append(vouched, endorsed[0])
		}
	}
	return vouched, nil
}
