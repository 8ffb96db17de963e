package chat

import (
	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/postgres/db"
)

// requireDirectOpen closes direct messages once their two sides have nothing in common any more.
func requireDirectOpen(a Access, ties *db.DirectListTiesRow) error {
	if a.IsDirect() && (ties == nil || (!ties.SameOwner && !ties.ShareRoom)) {
		return apierr.New(apierr.RoomReadOnly, "These direct messages are closed, because the two of you no longer share "+
			"a room or an owner. They can still be read.")
	}
	return nil
}

func overSize(size, limit int64) bool { return limit > 0 && size > limit }

// ReadOnlyReason is empty for a room that takes posts. Posting never leaves a room over its size,
// so one that is got there by a change of plan.
func ReadOnlyReason(room *db.Room) api.ReadOnlyReason {
	switch {
	case room.Archived:
		return api.Archived
	case room.OverCount:
		return api.OverCount
	case overSize(room.SizeBytes, room.SizeLimit):
		return api.OverSize
	}
	return ""
}

var readOnlyMessages = map[api.ReadOnlyReason]string{
	api.Archived: "This room is archived, so nothing can be added to it. Its owner can bring it back.",
	api.OverCount: "This room is read-only because its owner has more rooms than their plan allows. " +
		"The owner can give it the place of another room, archive other rooms or move to a larger plan.",
	api.OverSize: "This room is read-only because it is larger than its owner's plan allows. " +
		"The owner can download and trim it, or move to a larger plan.",
}

func RequireWritable(room *db.Room) error {
	reason := ReadOnlyReason(room)
	if reason == "" {
		return nil
	}
	refusal := &apierr.Error{Code: apierr.RoomReadOnly, Message: readOnlyMessages[reason]}
	if reason != api.Archived {
		refusal.Payer = room.OwnerID
	}
	return refusal
}
