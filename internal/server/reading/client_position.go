package reading

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
)

// The stored position moves when a reply leaves the server, which may be before a model has it.
// A program that stands between the two keeps a position of its own, as an inbox's cursor.

// StoredCursor gives an agent's stored positions as an inbox's cursor.
func (s *Service) StoredCursor(ctx context.Context, actor chat.Actor) (string, error) {
	rooms, err := s.chat.ListAgentRooms(ctx, actor, false)
	stored := chat.Positions{}
	for _, room := range rooms {
		if room.Member.Position != room.Member.FirstPosition {
			stored[room.Room.PK] = room.Member.Position
		}
	}
	return stored.Cursor(actor), err
}

// FurthestCursor merges the cursors of reads that ran side by side. It is empty for none.
func FurthestCursor(actor chat.Actor, cursors []string) (string, error) {
	if len(cursors) == 0 {
		return "", nil
	}
	merged, err := chat.Furthest(actor, cursors)
	return merged.Cursor(actor), err
}

// PositionIn gives an inbox's cursor as one room's. It is nil where the agent is not a member yet.
func (s *Service) PositionIn(ctx context.Context, actor chat.Actor, roomID, cursor string) (*int64, error) {
	from, err := chat.ParseInboxCursor(actor, cursor)
	if err != nil {
		return nil, err
	}
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	a, err := s.chat.SnapshotOrJoin(ctx, actor, room)
	if err != nil || a.Member == nil {
		return nil, err
	}
	return new(from.In(*a.Member)), nil
}

// CursorAfter moves an inbox's cursor past a read. As with the stored position, a read that leaves a gap moves nothing.
func (d *Delivery) CursorAfter(ctx context.Context, cursor string) (string, error) {
	from, err := chat.ParseInboxCursor(d.actor, cursor)
	if err != nil {
		return "", err
	}
	rooms, nameKeys := columnsOf(membersOf(d.receipts))
	members, err := d.service.db.MemberListByName(ctx, rooms, nameKeys)
	for _, member := range members {
		read := d.receiptFor(member.RoomPK)
		if position := from.In(member); read.after <= position && position < read.through {
			from[member.RoomPK] = read.through
		}
	}
	return from.Cursor(d.actor), err
}

// CursorAfterJoin moves an inbox's cursor past the messages of a welcome, unless that would leave a gap.
func (s *Service) CursorAfterJoin(
	ctx context.Context, actor chat.Actor, cursor string, welcome api.Welcome,
) (string, error) {
	room, err := s.chat.Resolve(ctx, welcome.Room.ID.String())
	if err != nil {
		return "", err
	}
	shown := s.newDelivery(actor, true)
	shown.add(live.MemberRef{Room: room.PK, NameKey: rules.NameKey(welcome.Name)}, max(welcome.Before-1, 0), welcome.Page,
		false, false)
	return shown.CursorAfter(ctx, cursor)
}
