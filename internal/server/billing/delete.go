package billing

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/postgres/db"
)

// DeleteAccount ends a person's subscription, and only then deletes their account.
// Somebody who has no subscription need not wait for Stripe: what it may still hold is ended later.
func (s *Service) DeleteAccount(ctx context.Context, person account.Account, deletion api.AccountDeletion) error {
	if err := person.ConfirmDeletion(deletion.Confirm); err != nil {
		return err
	}
	if err := s.teams.RequireMayLeaveAll(ctx, person.Actor()); err != nil {
		return err
	}
	return s.releaseAnd(ctx, person, func(ctx context.Context, q *db.Queries) error {
		if err := s.teams.LeaveAll(ctx, q, person.Actor()); err != nil {
			return err
		}
		return s.accounts.Delete(ctx, q, person, deletion.DeleteKept)
	})
}

// DeleteTeam is DeleteAccount for a team that a person owns. They confirm it with the team's name.
func (s *Service) DeleteTeam(ctx context.Context, person account.Account, id uuid.UUID, confirm string) error {
	team, err := s.accounts.Tenant(ctx, person, id.String(), api.RankOwner)
	if err != nil {
		return err
	}
	if rules.NameKey(confirm) != rules.NameKey(team.Name) {
		return apierr.New(apierr.Invalid, `Nothing was deleted. To delete the team, give its name as "confirm".`)
	}
	return s.releaseAnd(ctx, team, func(ctx context.Context, q *db.Queries) error {
		return s.accounts.Delete(ctx, q, team, false)
	})
}

// releaseAnd ends an account's charges, and then runs its deletion in the same transaction.
func (s *Service) releaseAnd(
	ctx context.Context, doomed account.Account, deletion func(context.Context, *db.Queries) error,
) error {
	// Once the subscription is cancelled, a browser that hangs up must not leave the job half done.
	ctx = context.WithoutCancel(ctx)
	return s.withCustomer(ctx, doomed.ID, func(ctx context.Context, q *db.Queries, customer *db.Customer) error {
		if err := s.release(ctx, q, customer); err != nil {
			return err
		}
		return deletion(ctx, q)
	})
}

// release sees to it that nothing charges a customer whose account is about to go.
func (s *Service) release(ctx context.Context, q *db.Queries, customer *db.Customer) error {
	if customer == nil || (!s.Enabled() && customer.Status == "") {
		return nil
	}
	_, err := s.endCharges(ctx, customer)
	switch {
	case err == nil:
		return nil
	case customer.Status == "":
		// A Checkout page may still be open, or have been paid without a sync since.
		return q.DepartedCustomerAdd(ctx, customer.StripeID)
	}
	s.log.Error("could not end a subscription, so its account was not deleted", "customer", customer.StripeID, "error",
		describe(err))
	return apierr.Retry(apierr.Unavailable,
		time.Minute, "Stripe has not confirmed the end of your subscription, so nothing was deleted. "+
			"Try again in a minute; if it goes on, tell the server's operator.")
}

// endNextDeparted ends the charges of one customer whose account went while Stripe did not answer.
func (s *Service) endNextDeparted(ctx context.Context) (found bool) {
	stripeID, err := s.db.DepartedCustomerTakeDue(ctx)
	if err != nil {
		return false // none is due, or the database is away, which the bus reports
	}
	cancelled, err := s.endCharges(ctx, &db.Customer{StripeID: stripeID})
	if cancelled > 0 {
		s.log.Error("cancelled a subscription that outlived its account; refund its payment in Stripe", "customer", stripeID)
	}
	if err == nil {
		err = s.db.DepartedCustomerDelete(ctx, stripeID)
	}
	if err != nil && ctx.Err() == nil {
		s.log.Error("could not sync with Stripe about a deleted account; it will be retried", "customer", stripeID, "error",
			describe(err))
	}
	return true
}

// endCharges closes a customer's Checkout pages, and cancels their subscriptions.
func (s *Service) endCharges(ctx context.Context, customer *db.Customer) (cancelled int, err error) {
	if !s.Enabled() {
		return 0, errOff
	}
	ctx, stop := context.WithTimeout(ctx, jobTimeout)
	defer stop()
	if err := s.expireCheckouts(ctx, customer); err != nil {
		return 0, err
	}
	subscriptions, err := s.subscriptions(ctx, customer)
	if err != nil {
		return 0, err
	}
	for i, subscription := range subscriptions {
		if err := s.cancel(ctx, subscription); err != nil {
			return i, err
		}
	}
	return len(subscriptions), nil
}
