package billing

import (
	"context"
	"errors"
	"net/url"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
)

// pageURL is the billing page of a person or a team. It calls Refresh if from says where in Stripe they have been.
func (c Config) pageURL(tenant account.Account, from string) *string {
	query := url.Values{}
	if tenant.Team {
		query.Set("team", tenant.ID.String())
	}
	if from != "" {
		query.Set("from", from)
	}
	return new(c.BaseURL + (&url.URL{Path: "/billing", RawQuery: query.Encode()}).String())
}

// Advise points a refusal that a larger plan would lift at the page where that plan is sold.
func (s *Service) Advise(ctx context.Context, err error) error {
	refusal, ok := errors.AsType[*apierr.Error](err)
	if !ok || refusal.Payer == nil || !s.Enabled() {
		return err
	}
	payer, failed := s.accounts.Get(ctx, *refusal.Payer)
	if failed != nil {
		return err // the refusal matters more than the advice
	}
	advised := *refusal
	advised.BillingURL = *s.config.pageURL(payer, "")
	return &advised
}
