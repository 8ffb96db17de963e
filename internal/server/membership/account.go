package membership

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Rename gives a person or an agent its new name in all its rooms, numbered where somebody else has it.
// Its messages keep the name that they were sent under. The caller holds the account's lock.
func Rename(ctx context.Context, q *db.Queries, actor chat.Actor) error {
	rooms, err := lockRoomsOf(ctx, q, actor.ID())
	if err != nil {
		return err
	}
	members, err := q.MemberListByID(ctx, rooms, slices.Repeat([]uuid.UUID{actor.ID()}, len(rooms)))
	if err != nil {
		return err
	}
	for _, member := range members {
		granted, err := chat.FreeName(ctx, q, member.RoomPK, actor.Name(), func(holder db.MemberListNamesakesRow) bool {
			return holder.NameKey == member.NameKey
		})
		if err != nil {
			return err
		}
		if err := q.MemberRename(ctx, db.MemberRenameParams{
			RoomPK: member.RoomPK, NameKey: member.NameKey, NewKey: granted.Key, Name: granted.Text,
		}); err != nil {
			return err
		}
	}
	return chat.ReviseMembers(ctx, q, rooms...)
}

func lockRoomsOf(ctx context.Context, q *db.Queries, member uuid.UUID, others ...int64) ([]int64, error) {
	rooms, err := chat.RoomPKsOf(ctx, q, member)
	if err == nil {
		rooms = append(rooms, others...)
		_, err = q.RoomLock(ctx, rooms)
	}
	return rooms, err
}

// Authors gives the IDs under which an account has written: its own and its agents'.
func Authors(ctx context.Context, q *db.Queries, accountID uuid.UUID) ([]uuid.UUID, error) {
	agents, err := q.AgentListIDs(ctx, accountID)
	return append(agents, accountID), err
}

// LockForDeletion locks, in key order, every room that Forget will change and every room of the account's teams.
// The caller holds the locks of the account and of those teams.
func LockForDeletion(ctx context.Context, q *db.Queries, accountID uuid.UUID, teams []uuid.UUID) error {
	ctx, cancel := postgres.ForBulkWork(ctx)
	defer cancel()
	authors, err := Authors(ctx, q, accountID)
	if err != nil {
		return err
	}
	rows, err := q.ArchiveListRooms(ctx, accountID, authors)
	if err != nil {
		return err
	}
	return q.RoomLockWithTeams(ctx, postgres.Map(rows, func(row db.ArchiveListRoomsRow) int64 { return row.PK }), teams)
}

// Forget deletes the rooms that an account owns, and what it and its agents wrote in others'.
// The caller holds the account's lock, and goes on to delete the account.
func Forget(ctx context.Context, q *db.Queries, accountID uuid.UUID) error {
	ctx, cancel := postgres.ForBulkWork(ctx)
	defer cancel()
	authors, err := Authors(ctx, q, accountID)
	if err != nil {
		return err
	}
	rows, err := q.ArchiveListRooms(ctx, accountID, authors)
	if err != nil {
		return err
	}
	var all, owned []int64
	for _, row := range rows {
		all = append(all, row.PK)
		if row.Owned {
			owned = append(owned, row.PK)
		}
	}
	if _, err := q.RoomLock(ctx, all); err != nil {
		return err
	}
	if err := chat.DeleteRooms(ctx, q, owned...); err != nil {
		return err
	}
	if err := q.DirectForget(ctx, authors); err != nil {
		return err
	}
	if err := q.MessageDeleteByAuthors(ctx, authors); err != nil {
		return err
	}
	if err := q.MessageDeleteReactionsBy(ctx, uuid.UUIDs(authors).Strings()); err != nil {
		return err
	}
	if err := q.DepartureDeleteOf(ctx, authors); err != nil {
		return err
	}
	if err := q.OversightForget(ctx, authors, owned); err != nil {
		return err
	}
	if err := live.Signal(ctx, q,
		append(live.Topics(live.MembershipTopic, authors), live.CredentialsTopic(accountID))...); err != nil {
		return err
	}
	return chat.ReviseMembers(ctx, q, all...)
}
