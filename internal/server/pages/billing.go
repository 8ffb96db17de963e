package pages

import (
	"net/http"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/account"
)

const billingPath = "/billing"

// priceList is the plans that pages show where billing is on: the default one, which costs nothing, and those larger.
func priceList(defaultPlan plan.Plan) []plan.Plan {
	unpaid := defaultPlan
	unpaid.Dollars = 0
	list := []plan.Plan{unpaid}
	for _, sold := range plan.ForSale {
		if plan.Compare(sold, defaultPlan) > 0 {
			list = append(list, sold)
		}
	}
	return list
}

type billingPage struct {
	shell
	// From is "checkout" or "portal" for somebody whom Stripe has just sent back.
	From   string
	Use    planUse
	Offers []offer
}

func (billingPage) template() string { return "billing" }

// offer is a plan, and what choosing it would be for the viewer.
type offer struct {
	plan.Plan
	// Move is "current", "upgrade", "switch", "cancel", "pay", or empty if there is nothing to do.
	Move string
}

func (p *Pages) billing(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	ctx, query := r.Context(), r.URL.Query()
	tenant, err := p.cfg.Accounts.Tenant(ctx, viewer, query.Get("team"), api.RankMember)
	if err != nil {
		return err
	}
	rank, rooms := api.RankOwner, []api.TeamRoom(nil)
	if tenant.Team {
		team, err := p.cfg.Teams.Overview(ctx, viewer.Actor(), tenant.ID)
		if err != nil {
			return err
		}
		rank, rooms = team.Rank, team.Rooms
	}
	var content billingPage
	from, confirmed := query.Get("from"), true
	if p.cfg.Billing.Enabled() && (from == "checkout" || from == "portal") && rank == api.RankOwner {
		content.From = from
		if tenant, confirmed, err = p.cfg.Billing.Refresh(ctx, tenant); err != nil {
			return err
		}
	}
	if tenant.Team {
		content.shell, err = p.shell(ctx, viewer, teamPath(tenant.ID))
	} else {
		content.shell, err = p.shell(ctx, tenant, billingPath) // the tenant is the viewer, with any plan just bought
		rooms = ownRooms(content.Rooms)
	}
	if err != nil {
		return err
	}
	if content.Use, err = p.planUse(ctx, tenant, rank, rooms); err != nil {
		return err
	}
	content.Use.Unanswered = !confirmed
	for _, listed := range priceList(p.cfg.DefaultPlan) {
		content.Offers = append(content.Offers, offer{Plan: listed, Move: content.Use.moveTo(listed)})
	}
	return p.render(w, r, http.StatusOK, content)
}

func (u planUse) moveTo(listed plan.Plan) string {
	switch {
	case u.Tenant.Invited():
		return ""
	case listed.Name == u.Tenant.Plan.Name:
		return "current"
	case !u.MayPay:
		return ""
	case u.Subscription.Overdue() && listed == u.Subscription.Bought():
		return "pay"
	case u.Subscription.Overdue():
		return "" // What is owed comes before any change.
	case listed.Dollars > 0 && plan.Compare(listed, u.Tenant.Plan) > 0:
		return "upgrade"
	case !u.Subscription.Paid() || listed == u.Subscription.Bought():
		return ""
	case listed.Dollars > 0:
		return "switch"
	case u.Subscription.EndsAt.IsZero():
		return "cancel"
	}
	return ""
}
