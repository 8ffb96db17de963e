package billing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stripe/stripe-go/v79"
	"github.com/stripe/stripe-go/v79/client"

	"github.com/parley/parley/internal/buildinfo"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/account"
)

// Check compares Stripe with the settings. All that it leaves there is an expired Checkout page.
// Stripe cannot be asked about the webhook's secret.
func Check(ctx context.Context, config Config) (string, error) {
	if config.SecretKey == "" {
		return "off", nil
	}
	checks := []func(context.Context, *client.API) error{
		config.checkPrices, checkPortal, config.checkWebhook, config.checkCheckout,
	}
	for _, check := range checks {
		if err := check(ctx, config.client()); err != nil {
			return "", errors.New(describe(err))
		}
	}
	return "the key, prices, portal and Checkout are in order", nil
}

func (c Config) checkPrices(ctx context.Context, api *client.API) error {
	prices, err := collect[stripe.Price](
		api.Prices.List(&stripe.PriceListParams{ListParams: listing(ctx), Active: new(true)}))
	if err != nil {
		return err
	}
	for _, sold := range plan.ForSale {
		if !slices.ContainsFunc(prices, func(p *stripe.Price) bool {
			return p.ID == c.Prices[sold] && p.UnitAmount == int64(sold.Dollars)*100
		}) {
			return fmt.Errorf("STRIPE_PRICE_%s is not an active price of $%d in this Stripe account and mode: "+
				"unset it, and run `%s stripe-setup`",
				strings.ToUpper(sold.Name), sold.Dollars, buildinfo.Server)
		}
	}
	return nil
}

func checkPortal(ctx context.Context, api *client.API) error {
	for _, purpose := range []string{forManaging, forChanging} {
		configuration, err := findPortalConfiguration(ctx, api, purpose)
		if err != nil {
			return err
		}
		if configuration == nil {
			return fmt.Errorf("a portal configuration is missing: run `%s stripe-setup`", buildinfo.Server)
		}
	}
	return nil
}

func (c Config) checkWebhook(ctx context.Context, api *client.API) error {
	address := c.BaseURL + "/webhooks/stripe"
	if !strings.HasPrefix(address, "https:") {
		return nil // `stripe listen` forwards without an endpoint
	}
	endpoints, err := collect[stripe.WebhookEndpoint](
		api.WebhookEndpoints.List(&stripe.WebhookEndpointListParams{ListParams: listing(ctx)}))
	if err != nil {
		return err
	}
	at := slices.IndexFunc(endpoints, func(e *stripe.WebhookEndpoint) bool {
		return e.URL == address && e.Status != "disabled"
	})
	if at < 0 {
		return fmt.Errorf("no enabled webhook endpoint leads to %s: run `%s stripe-setup`", address, buildinfo.Server)
	}
	sent := endpoints[at].EnabledEvents
	for _, event := range events {
		if !slices.Contains(sent, event) && !slices.Contains(sent, "*") {
			return fmt.Errorf("the webhook endpoint is not sent %s: run `%s stripe-setup`", event, buildinfo.Server)
		}
	}
	return nil
}

// checkCheckout asks for the page that a buyer would get, since an account's own settings can refuse it.
func (c Config) checkCheckout(ctx context.Context, api *client.API) error {
	session, err := api.CheckoutSessions.New(c.checkoutParams(ctx, account.Account{}, plan.ForSale[0]))
	if err != nil {
		return fmt.Errorf("nobody can open Checkout: %s", describe(err))
	}
	_, err = api.CheckoutSessions.Expire(session.ID,
		&stripe.CheckoutSessionExpireParams{Params: stripe.Params{Context: ctx}})
	return err
}
