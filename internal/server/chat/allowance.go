package chat

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
)

// workspaceAllowance is the plan's allowance for workspaces. used counts all the rooms under the plan, and usedHere
// this room.
type workspaceAllowance struct {
	// payer is nil under the demo plan.
	payer          *uuid.UUID
	plan           plan.Plan
	used, usedHere int64
}

func (tx *Tx) workspaceAllowance(ctx context.Context) (workspaceAllowance, error) {
	row, err := tx.Q.KeptGetAllowance(ctx, plan.Selfhost.Name, tx.RoomPK)
	if err != nil {
		return workspaceAllowance{}, err
	}
	limits, err := plan.OfPayer(row.Plan)
	return workspaceAllowance{payer: row.PayerID, plan: limits, used: row.Used, usedHere: row.UsedHere}, err
}

// RequireSpace refuses an addition of about so many bytes while the disk is nearly full, or the owner's footprint is.
func (tx *Tx) RequireSpace(ctx context.Context, bytes int) error {
	if err := tx.service.disk.requireSpace(); err != nil {
		return err
	}
	return tx.service.RequireSpaceIn(ctx, tx.Q, tx.RoomPK, bytes)
}

// PastAllowance reports whether the room's owner has no space for so many more bytes.
func (tx *Tx) PastAllowance(ctx context.Context, bytes int) (bool, error) {
	a, err := tx.workspaceAllowance(ctx)
	return a.plan.KeptBytes() > 0 && a.used+int64(bytes) > a.plan.KeptBytes(), err
}

// withinAllowance refuses work that adds more than fits. What adds nothing passes however full the account is.
// Changes to different rooms do not wait for each other, so together they can go over by what is under way.
func (tx *Tx) withinAllowance(ctx context.Context, work func(*Tx) error) error {
	a, err := tx.workspaceAllowance(ctx)
	if err != nil {
		return err
	}
	most := a.plan.KeptBytes()
	if err := work(tx); err != nil {
		return err
	}
	usedHere, err := tx.Q.KeptGetUsage(ctx, tx.RoomPK)
	switch added := usedHere - a.usedHere; {
	case err != nil || added <= 0:
		return err
	case most == 0 || a.used+added <= most:
		// The smallest rows take many times what the allowance counts.
		return tx.RequireSpace(ctx, 25*int(min(added, 16<<10))+2*int(added))
	case a.plan == plan.Demo:
		return apierr.New(apierr.LimitReached, "Not stored: a demo room holds %s of notes, tasks, facts and cards. "+
			"Delete some, or have a person claim the room.", api.Size(most))
	}
	return apierr.OverPlan(*a.payer, apierr.LimitReached,
		"Not stored: the %s plan of this room's owner holds %s of notes, tasks, facts and cards in all their rooms. "+
			"Delete some, or have the owner move to a larger plan.",
		a.plan.Title, api.Size(most))
}
