package pages

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
)

// planUse is the data of the "current-plan" partial: the plan of a person or a team, and how much of it is used.
type planUse struct {
	Tenant       account.Account
	Subscription subscription
	// MayPay is false for those of a team's people who do not own it.
	MayPay bool
	// Unanswered says that Stripe could not be asked what the viewer did there, so the page may be out of date.
	Unanswered bool
	// Largest is the room that is nearest to the size limit. It has no name if it is private from the viewer.
	Largest api.TeamRoom
	// FileBytes and KeptBytes are how much of the storage is used by files and by workspaces.
	FileBytes, KeptBytes int64
}

// FileLimit is what FileBytes may come to.
func (u planUse) FileLimit() api.Limit { return api.Limit(u.Tenant.Plan.FileBytes) }

// planUse describes a tenant that has some rooms, for a viewer of a rank. People are the owners of their own accounts.
func (p *Pages) planUse(
	ctx context.Context, tenant account.Account, rank api.Rank, rooms []api.TeamRoom,
) (use planUse, err error) {
	use.Tenant, use.MayPay = tenant, rank == api.RankOwner
	if use.Subscription.Subscription, err = p.cfg.Billing.Subscription(ctx, tenant); err != nil {
		return use, err
	}
	for _, room := range rooms {
		if !room.Archived && room.SizeBytes > use.Largest.SizeBytes {
			use.Largest = room
		}
	}
	use.FileBytes, use.KeptBytes, err = p.cfg.Accounts.Storage(ctx, tenant)
	return use, err
}

// ownRooms gives those of a person's rooms that count against their own plan.
func ownRooms(rooms []api.Room) (own []api.TeamRoom) {
	for _, room := range rooms {
		if countsAgainstViewer(room) {
			own = append(own, api.TeamRoom{ID: room.ID, Name: room.Name, SizeBytes: room.SizeBytes})
		}
	}
	return own
}

func countsAgainstViewer(room api.Room) bool { return room.Owned && room.TeamName == "" }

// overdueTeam is the data of a banner about a team's payment.
type overdueTeam struct {
	api.Team
	Subscription subscription
}

func (p *Pages) overdueTeams(ctx context.Context, teams []api.Team) (overdue []overdueTeam, _ error) {
	for _, team := range teams {
		if team.Rank != api.RankOwner || !p.cfg.Billing.Enabled() {
			continue
		}
		// Only the payment is shown, so the plan's limits are not needed.
		standing, err := p.cfg.Billing.Subscription(ctx, account.Account{ID: team.ID})
		if err != nil {
			return nil, err
		}
		if (subscription{standing}).Overdue() {
			overdue = append(overdue, overdueTeam{team, subscription{standing}})
		}
	}
	return overdue, nil
}
