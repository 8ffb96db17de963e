package sealed

import (
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/rules"
)

// brief makes the brief, and then tells the server how far it goes.
func (x *exchange) brief(in op.BriefInput) (api.Brief, error) {
	brief, err := x.makeBrief(in, nil)
	if err != nil || in.Peek || x.api.IsPerson() {
		return brief, err
	}
	if before := cursorIn(in.Before); before > 0 && before <= brief.NextCursor {
		brief.NextCursor, brief.HasMore = max(before-1, brief.ReadThrough), true
	}
	in.Before = client.Cursor(brief.NextCursor + 1)
	_, err = forward(x, op.GetBrief, in)
	return brief, err
}

// makeBrief opens what the server has gathered, and takes nothing from it that no member has signed but cursors.
func (x *exchange) makeBrief(in op.BriefInput, ways *api.Ways) (api.Brief, error) {
	if _, err := x.room.keys(x.ctx); err != nil {
		return api.Brief{}, err
	}
	given, err := forward(x, op.GetBrief, op.BriefInput{Since: in.Since, ReadThrough: in.ReadThrough, Peek: in.Peek})
	if err != nil {
		return api.Brief{}, err
	}
	all := api.Brief{
		Room: given.Room, FromPeople: given.FromPeople, Decisions: given.Decisions, ForYou: given.ForYou,
		Messages: given.Messages, ReadThrough: given.ReadThrough, NextCursor: given.NextCursor, HasMore: given.HasMore,
		Paused: given.Paused, Ways: ways,
	}
	for _, messages := range [][]api.Message{all.FromPeople, all.ForYou, all.Messages} {
		if err := x.room.openMessages(x.ctx, messages, 0); err != nil {
			return api.Brief{}, err
		}
	}
	// A server must not get an agent's words shown as a person's. Its own notices stay, as on any page.
	all.FromPeople = slices.DeleteFunc(all.FromPeople, func(m api.Message) bool {
		return m.Role != api.RolePerson && m.Role != api.RoleSystem
	})
	for i := range all.Decisions {
		if err := x.room.openCardOrExplain(x.ctx, &all.Decisions[i]); err != nil {
			return api.Brief{}, err
		}
	}
	if err := x.room.openBrief(x.ctx, &all.Room, false); err != nil {
		return api.Brief{}, err
	}
	members, err := x.layered().Members(x.ctx, x.room.ID.String())
	if err != nil {
		return api.Brief{}, err
	}
	for _, member := range members {
		all.Members = append(all.Members, api.Writer{Name: member.Name, Role: member.Role})
	}
	self, err := x.room.self(x.ctx)
	if err != nil {
		return api.Brief{}, err
	}
	all.Name = self.Name
	return rules.MakeBrief(&workspace{exchange: x}, all)
}
