package billing

import (
	"context"
	"slices"

	"github.com/stripe/stripe-go/v79"
	"github.com/stripe/stripe-go/v79/client"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/buildinfo"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/postgres/db"
)

// The portal has two configurations, known by their purpose under this key of their metadata. Only the
// confirmation page can change a plan, since Stripe credits a downgrade even for a month that is unpaid.
const (
	purposeKey  = "parley"
	forManaging = "portal"
	forChanging = "change"
)

func findPortalConfiguration(
	ctx context.Context, api *client.API, purpose string,
) (*stripe.BillingPortalConfiguration, error) {
	all, err := collect[stripe.BillingPortalConfiguration](api.BillingPortalConfigurations.List(
		&stripe.BillingPortalConfigurationListParams{ListParams: listing(ctx), Active: new(true)}))
	if at := slices.IndexFunc(all, func(c *stripe.BillingPortalConfiguration) bool {
		return c.Metadata[purposeKey] == purpose
	}); at >= 0 {
		return all[at], nil
	}
	return nil, err
}

// Portal gives Stripe's page on which a person changes their card, reads invoices and cancels.
func (s *Service) Portal(ctx context.Context, person account.Account) (url string, err error) {
	if err := s.admit(person); err != nil {
		return "", err
	}
	err = s.forPerson(ctx, person, func(ctx context.Context, q *db.Queries, customer *db.Customer) error {
		if customer == nil {
			return apierr.New(apierr.Invalid,
				"There has never been a subscription, so there is nothing to manage. Choose a plan first.")
		}
		if url, err = s.portalPage(ctx, person, customer, nil); err != nil {
			return err
		}
		return q.CustomerRecordVisit(ctx, person.ID)
	})
	return url, err
}

func (s *Service) portalPage(
	ctx context.Context, tenant account.Account, customer *db.Customer, flow *stripe.BillingPortalSessionFlowDataParams,
) (string, error) {
	params := &stripe.BillingPortalSessionParams{
		Params: stripe.Params{Context: ctx}, Customer: &customer.StripeID, FlowData: flow,
		ReturnURL: s.config.pageURL(tenant, "portal"),
	}
	purpose := forManaging
	if flow != nil {
		purpose = forChanging
	}
	// A configuration made through the API is never the account's default, which applies without one.
	// A restricted key may not list them, and can still use the default.
	switch configuration, err := findPortalConfiguration(ctx, s.stripe, purpose); {
	case configuration != nil:
		params.Configuration = &configuration.ID
	case err == nil || forbidden(err):
		s.log.Warn("found no portal configuration of `" + buildinfo.Server + " stripe-setup`; " +
			"using Stripe's default one, which may allow changes of plan that are not paid for")
	default:
		return "", err
	}
	session, err := s.stripe.BillingPortalSessions.New(params)
	return api.Value(session).URL, err
}

// changeFlow leads straight to the page that shows what the change costs, and asks to confirm it.
func (s *Service) changeFlow(
	tenant account.Account, current *standing, wanted plan.Plan,
) *stripe.BillingPortalSessionFlowDataParams {
	return &stripe.BillingPortalSessionFlowDataParams{
		Type: new(string(stripe.BillingPortalSessionFlowTypeSubscriptionUpdateConfirm)),
		SubscriptionUpdateConfirm: &stripe.BillingPortalSessionFlowDataSubscriptionUpdateConfirmParams{
			Subscription: &current.subscription.ID,
			Items: []*stripe.BillingPortalSessionFlowDataSubscriptionUpdateConfirmItemParams{
				{ID: &current.item.ID, Price: new(s.config.Prices[wanted]), Quantity: new(int64(1))},
			},
		},
		AfterCompletion: &stripe.BillingPortalSessionFlowDataAfterCompletionParams{
			Type: new(string(stripe.BillingPortalSessionFlowAfterCompletionTypeRedirect)),
			Redirect: &stripe.BillingPortalSessionFlowDataAfterCompletionRedirectParams{
				ReturnURL: s.config.pageURL(tenant, "portal"),
			},
		},
	}
}
