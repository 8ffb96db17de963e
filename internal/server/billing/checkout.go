package billing

import (
	"context"
	"slices"

	"github.com/stripe/stripe-go/v79"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Checkout gives the page on which a person or a team buys a plan. A subscriber gets the portal's page for
// changing the subscription that they have, so nobody ends up with two.
func (s *Service) Checkout(ctx context.Context, person account.Account, planName string) (url string, err error) {
	if err := s.admit(person); err != nil {
		return "", err
	}
	if person.Invited() {
		return "", membership.ErrOwnsNoRooms
	}
	wanted, err := plan.Parse(planName)
	if err != nil || !slices.Contains(plan.ForSale, wanted) {
		return "", apierr.New(apierr.Invalid,
			`Give "plan" as one of %v. To go back to a free plan, cancel in the billing portal.`, plan.ForSale)
	}

	// The customer is committed first, so that a later failure cannot lead to a second one.
	err = s.forPerson(ctx, person,
		s.becomeCustomer(person), func(ctx context.Context, q *db.Queries, customer *db.Customer) error {
			if customer == nil {
				return account.ErrSignedOut // deleted in between
			}
			if url, err = s.pageFor(ctx, q, person, customer, wanted); err != nil {
				return err
			}
			return q.CustomerRecordVisit(ctx, person.ID)
		})
	return url, err
}

func (s *Service) pageFor(
	ctx context.Context, q *db.Queries, tenant account.Account, customer *db.Customer, wanted plan.Plan,
) (url string, err error) {
	// In this order: once no Checkout page is open, no subscription can appear after the list is read.
	if err := s.expireCheckouts(ctx, customer); err != nil {
		return "", err
	}
	subscriptions, err := s.subscriptions(ctx, customer)
	if err != nil {
		return "", err
	}
	if subscriptions, err = s.cancelIncomplete(ctx, subscriptions); err != nil {
		return "", err
	}
	current, err := s.decide(ctx, customer, subscriptions)
	switch {
	case err != nil:
	case current == nil:
		url, err = s.checkoutPage(ctx, tenant, customer, wanted)
	case current.plan == wanted || !current.grants || current.owes:
		url, err = s.portalPage(ctx, tenant, customer, nil)
	default:
		url, err = s.portalPage(ctx, tenant, customer, s.changeFlow(tenant, current, wanted))
	}
	if err != nil {
		return "", err
	}
	return url, s.record(ctx, q, customer, current)
}

// cancelIncomplete ends the subscriptions that were never paid for but still could be, and gives the others.
func (s *Service) cancelIncomplete(
	ctx context.Context, subscriptions []*stripe.Subscription,
) (others []*stripe.Subscription, err error) {
	for _, subscription := range subscriptions {
		if subscription.Status != stripe.SubscriptionStatusIncomplete {
			others = append(others, subscription)
		} else if err := s.cancel(ctx, subscription); err != nil {
			return nil, err
		}
	}
	return others, nil
}

// checkoutParams describes a Checkout page for a plan.
func (c Config) checkoutParams(
	ctx context.Context, tenant account.Account, wanted plan.Plan,
) *stripe.CheckoutSessionParams {
	params := &stripe.CheckoutSessionParams{
		Params:     stripe.Params{Context: ctx},
		Mode:       new(string(stripe.CheckoutSessionModeSubscription)),
		LineItems:  []*stripe.CheckoutSessionLineItemParams{{Price: new(c.Prices[wanted]), Quantity: new(int64(1))}},
		SuccessURL: c.pageURL(tenant, "checkout"),
		CancelURL:  c.pageURL(tenant, ""),
		// A bank debit makes a subscription active at once, and leaves it so if the money never comes.
		PaymentMethodTypes: []*string{new("card")},
	}
	// Some Stripe accounts have Managed Payments on for every session that does not opt out. It refuses
	// both this API version and a choice of payment methods. The library has no field for it.
	params.AddExtra("managed_payments[enabled]", "false")
	return params
}

func (s *Service) checkoutPage(
	ctx context.Context, tenant account.Account, customer *db.Customer, wanted plan.Plan,
) (string, error) {
	params := s.config.checkoutParams(ctx, tenant, wanted)
	params.Customer = &customer.StripeID
	session, err := s.stripe.CheckoutSessions.New(params)
	return api.Value(session).URL, err
}

func (s *Service) expireCheckouts(ctx context.Context, customer *db.Customer) error {
	open, err := collect[stripe.CheckoutSession](s.stripe.CheckoutSessions.List(&stripe.CheckoutSessionListParams{
		ListParams: listing(ctx), Customer: &customer.StripeID, Status: new(string(stripe.CheckoutSessionStatusOpen)),
	}))
	if err != nil {
		return s.unlessDeleted(ctx, customer, err)
	}
	params := stripe.Params{Context: ctx}
	for _, session := range open {
		if _, err := s.stripe.CheckoutSessions.Expire(session.ID,
			&stripe.CheckoutSessionExpireParams{Params: params}); err != nil {
			// It may have been paid this very moment, which is as good.
			now, getErr := s.stripe.CheckoutSessions.Get(session.ID, &stripe.CheckoutSessionParams{Params: params})
			if getErr != nil || now.Status == stripe.CheckoutSessionStatusOpen {
				return err
			}
		}
	}
	return nil
}

func (s *Service) cancel(ctx context.Context, subscription *stripe.Subscription) error {
	_, err := s.stripe.Subscriptions.Cancel(subscription.ID,
		&stripe.SubscriptionCancelParams{Params: stripe.Params{Context: ctx}})
	return err
}
