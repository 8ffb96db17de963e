package chat

import (
	"context"
	"encoding/hex"
	"strconv"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

func (s *Service) RoomForPerson(ctx context.Context, q *db.Queries, actor Actor, pk int64) (api.Room, error) {
	rows, err := q.RoomListForPerson(ctx, actor.accountID, &pk)
	if err != nil {
		return api.Room{}, err
	}
	if len(rows) == 0 {
		return api.Room{}, ErrNoRoom
	}
	room := s.RoomOf(rows[0])
	if room.Direct {
		ties, err := q.DirectListTies(ctx, []int64{pk})
		if err != nil {
			return api.Room{}, err
		}
		if requireDirectOpen(Access{Room: &rows[0].Room}, First(ties)) != nil {
			room.ReadOnly, room.ReadOnlyReason = true, api.Closed
		}
	}
	return room, nil
}

func (s *Service) RoomOf(row db.RoomListForPersonRow) api.Room {
	reason := ReadOnlyReason(&row.Room)
	room := api.Room{
		ID: row.Room.ID, Key: StableKey(*row.Member.ID, row.Room.PK), Name: row.RoomText.Name, Purpose: row.RoomText.Purpose,
		Context: row.RoomText.Context,
		Usage:   LiveState(&row.Room).Usage, SizeLimit: api.Limit(row.Room.SizeLimit), Revision: row.Room.Revision,
		KeptChanges: row.Room.KeptChanges,
		Direct:      row.Room.Pair != nil, Sealed: row.Room.Sealed, Archived: row.Room.Archived, ReadOnly: reason != "",
		ReadOnlyReason: reason,
		CreatedAt:      api.At(row.Room.CreatedAt), LastActiveAt: api.At(row.Room.LastActiveAt),
		ExpiresAt: api.AtOrZero(row.Room.ExpiresAt),
		Oversight: budget.Describe(&row.Room, s.config.RateLimits), Muted: row.Member.Muted,
		Owned:      Access{Room: &row.Room, Member: &row.Member}.Owns(),
		MemberName: row.Member.Name, Rank: api.Rank(row.Member.Rank), ReadCursor: row.Member.ReadCursor, Unread: row.Unread,
	}
	if row.TeamName != "" {
		room.Team, room.TeamName, room.Private = *row.Room.OwnerID, row.TeamName, row.Room.Private
	}
	return room
}

// StableKey names a room for one member, whatever its ID becomes.
func StableKey(member uuid.UUID, room int64) string {
	return hex.EncodeToString(Digest(member.String(), strconv.FormatInt(room, 10)))
}

func FindBrief(ctx context.Context, room RoomRef, into *api.RoomBrief) postgres.Step {
	return func(q *db.Queries) error {
		texts, err := q.RoomTextsGet(ctx, room.PK)
		if postgres.NoRows(err) {
			return ErrNoRoom
		}
		*into = api.RoomBrief{
			ID: room.ID, Name: texts.Name, Purpose: texts.Purpose, Context: texts.Context, Sealed: room.Sealed,
		}
		return err
	}
}

// DeleteRooms needs the rooms' locks, so that no post lands after their messages have gone.
func DeleteRooms(ctx context.Context, q *db.Queries, rooms ...int64) error {
	if err := q.RoomDelete(ctx, rooms); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.Topics(live.RoomTopic, rooms)...)
}
