package sealed

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
)

func (x *exchange) inbox(in op.InboxInput) (api.Inbox, error) {
	inbox, err := forward(x, op.Inbox, in)
	if err != nil {
		return inbox, err
	}
	return x.openInbox(inbox, x.format == "text")
}

func (x *exchange) openInbox(inbox api.Inbox, forText bool) (api.Inbox, error) {
	byRoom := map[uuid.UUID][]api.Message{}
	for _, m := range inbox.Messages {
		byRoom[m.RoomID] = append(byRoom[m.RoomID], m)
	}
	inbox.Messages = nil
	for i := range inbox.Rooms {
		part := &inbox.Rooms[i]
		part.Messages = byRoom[part.ID]
		delete(byRoom, part.ID)
		room, err := x.roomIfSealed(x.ctx, part.ID, part.Sealed)
		if room != nil {
			part.Sealed, part.Changes, err = true, fixedChanges(part.Changes), room.openOrExplain(x.ctx, part.Messages)
		}
		if err != nil {
			return api.Inbox{}, err
		}
		inbox.Messages = append(inbox.Messages, part.Messages...)
	}
	if !forText || len(inbox.Rooms) == 0 {
		return inbox, nil
	}
	// The text form needs two things that the JSON lacks: which messages are the agent's own, and which room names are
	// ambiguous.
	me, err := x.api.AgentMe(x.ctx)
	for i, part := range inbox.Rooms {
		for j, m := range part.Messages {
			part.Messages[j].Own = m.AuthorID == me.ID
		}
		namesake := func(other api.AgentRoom) bool { return other.ID != part.ID && client.SameName(other.Name, part.Name) }
		inbox.Rooms[i].Name = x.trustedName(part.Name, part.ID)
		inbox.Rooms[i].Ambiguous = inbox.Rooms[i].Name != part.Name || slices.ContainsFunc(me.Rooms, namesake) ||
			api.RoomIDIn(part.Name) != ""
	}
	return inbox, err
}

func (x *exchange) needs(op.None) (api.Needs, error) {
	needs, err := forward(x, op.Needs, op.None{})
	if err != nil {
		return needs, err
	}
	for _, need := range needs.Items {
		if need.Approval == nil && need.Mention == nil {
			continue
		}
		isSealed := api.Value(need.Approval).Sealed || api.Value(need.Mention).Sealed
		room, err := x.roomIfSealed(x.ctx, need.RoomID, isSealed)
		if room != nil && need.Approval != nil {
			err = room.openCardOrExplain(x.ctx, need.Approval)
		}
		if err == nil && room != nil && need.Mention != nil {
			one := []api.Message{*need.Mention}
			err = room.openOrExplain(x.ctx, one)
			*need.Mention = one[0]
			need.Mention.Content, need.Mention.HTML = fmt.Sprintf("%.300s", one[0].Content), ""
		}
		if err != nil {
			return api.Needs{}, err
		}
	}
	return needs, nil
}

func (x *exchange) listRooms(filter op.RoomFilter) ([]api.Room, error) {
	rooms, err := forward(x, op.ListRooms, filter)
	if err != nil {
		return nil, err
	}
	for i := range rooms {
		listed := &rooms[i]
		room, err := x.roomIfSealed(x.ctx, listed.ID, listed.Sealed)
		if err != nil {
			return nil, err
		}
		if room != nil {
			listed.Sealed = true
			listed.Purpose, listed.Context = room.lastAbout(x.ctx, listed.Direct)
		}
	}
	return rooms, nil
}

func (s session) agentRooms(ctx context.Context) (api.AgentRooms, error) {
	rooms, err := s.api.AgentRooms(ctx)
	if err != nil {
		return nil, err
	}
	for i := range rooms {
		listed := &rooms[i]
		room, err := s.roomIfSealed(ctx, listed.ID, listed.Sealed)
		if err != nil {
			return nil, err
		}
		if room != nil {
			listed.Sealed = true
			if listed.Direct, err = room.noteDirect(ctx, listed.Direct); err != nil {
				return nil, err
			}
			if err := room.rememberMembership(ctx); err != nil {
				return nil, err
			}
			listed.Purpose, _ = room.lastAbout(ctx, listed.Direct)
		}
	}
	return rooms, nil
}

func (x *exchange) joinAsPerson(link op.RoomLink) (api.Room, error) {
	joined, err := forward(x, op.JoinRoom, link)
	if err != nil {
		return joined, err
	}
	room, err := x.roomIfSealed(x.ctx, api.ParseID(api.RoomIDIn(link.RoomID)), joined.Sealed)
	if room != nil {
		err = room.openRoom(x.ctx, &joined)
	}
	return joined, err
}

// unsealedOnly forwards an operation unless it asks for a sealed room. Only Create and OpenDirect make those, since
// they also make the keys.
func unsealedOnly[In, Out any](o op.Op[In, Out], isSealed func(In) bool) func(*exchange, In) (Out, error) {
	return func(x *exchange, in In) (out Out, _ error) {
		if isSealed(in) {
			return out, apierr.New(apierr.SealedRoom,
				"Nothing was sent. A person makes a sealed room with `parley create --sealed`, or in a browser.")
		}
		return forward(x, o, in)
	}
}

var errStatus = apierr.New(apierr.SealedRoom,
	"A status is not encrypted, and you are in a sealed room, so nothing was sent. Say it in the room.")

func (x *exchange) setProfile(change api.ProfileChange) (api.Agent, error) {
	if err := x.noteRename(x.ctx, api.Value(change.Name)); err != nil {
		return api.Agent{}, err
	}
	if api.Value(change.Status) != "" {
		rooms, err := x.agentRooms(x.ctx)
		if err != nil {
			return api.Agent{}, err
		}
		if x.inSealedRoom(rooms) {
			return api.Agent{}, errStatus
		}
	}
	return forward(x, op.SetProfile, change)
}

// openEditorSession stores the ticket from a room's link on this machine, and sends the server only the room's ID.
func (x *exchange) openEditorSession(in op.EditorInput) (_ api.EditorSession, err error) {
	if strings.Contains(in.Room, e2ee.TicketPrefix) {
		if in.Room, err = x.layer.TakeTicket(x.ctx, in.Room); err != nil {
			return api.EditorSession{}, err
		}
	}
	return forward(x, op.OpenEditorSession, in)
}
