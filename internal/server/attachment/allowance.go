package attachment

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/postgres/db"
)

// requireSpace checks that a room may take so many more bytes and files. The answer holds until the transaction ends.
func requireSpace(ctx context.Context, q *db.Queries, room, bytes, files int64) error {
	if err := q.FileLockAllowance(ctx, room); err != nil {
		return err
	}
	// What is still arriving counts too.
	a, err := q.FileGetAllowance(ctx, room)
	if err != nil {
		return err
	}
	limits, err := plan.OfPayer(a.Plan)
	switch most := limits.FileBytes; {
	case err != nil:
		return err
	case a.Files+files > rules.MaxRoomFiles:
		return apierr.New(apierr.LimitReached, "A room keeps %d files, and this one was not stored. Delete some first.",
			rules.MaxRoomFiles)
	case most == 0 || a.Used+bytes <= most:
		return nil
	case limits == plan.Demo:
		return apierr.New(apierr.LimitReached, "A demo room holds %s of files, and this one was not stored. "+
			"Delete some, or have a person claim the room.", api.Size(most))
	}
	return apierr.OverPlan(*a.PayerID, apierr.LimitReached,
		"The file was not stored: the %s plan of this room's owner holds %s of files in all their rooms, and it does not "+
			"fit. Delete files, or have the owner move to a larger plan.",
		limits.Title, api.Size(limits.FileBytes))
}
