package billing

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/stripe/stripe-go/v79"
	"github.com/stripe/stripe-go/v79/client"

	"github.com/parley/parley/internal/rules/plan"
)

// Setup makes in Stripe whatever of the products, prices, portal configurations and webhook endpoint
// is missing, and gives the lines for .env. It is safe to run again.
func Setup(ctx context.Context, config Config, newWebhookSecret bool) (string, error) {
	if config.SecretKey == "" {
		return "", errors.New(
			"STRIPE_SECRET_KEY is missing: set it to a secret key from Stripe's dashboard, a test one at first")
	}
	s := &setup{Config: config, stripe: config.client(), params: stripe.Params{Context: ctx}}
	err := s.run(ctx, newWebhookSecret)
	if err != nil {
		err = errors.New(describe(err))
	}
	return s.settings.String(), err
}

type setup struct {
	Config
	stripe   *client.API
	params   stripe.Params
	settings strings.Builder
}

func (s *setup) run(ctx context.Context, newWebhookSecret bool) error {
	var products []*stripe.BillingPortalConfigurationFeaturesSubscriptionUpdateProductParams
	for _, sold := range plan.ForSale {
		price, err := s.price(ctx, sold)
		if err != nil {
			return err
		}
		fmt.Fprintf(&s.settings, "STRIPE_PRICE_%s=%s\n", strings.ToUpper(sold.Name), price.ID)
		products = append(products, &stripe.BillingPortalConfigurationFeaturesSubscriptionUpdateProductParams{
			Product: &price.Product.ID, Prices: []*string{&price.ID},
		})
	}
	if err := s.portal(ctx, forManaging, nil); err != nil {
		return err
	}
	// Without a proration behaviour, a change of plan would be free until the next renewal.
	changes := &stripe.BillingPortalConfigurationFeaturesSubscriptionUpdateParams{
		Enabled: new(true), DefaultAllowedUpdates: []*string{new("price")}, Products: products,
		ProrationBehavior: new("always_invoice"),
	}
	if err := s.portal(ctx, forChanging, changes); err != nil {
		return err
	}
	return s.webhook(ctx, newWebhookSecret)
}

func (s *setup) price(ctx context.Context, sold plan.Plan) (*stripe.Price, error) {
	// Subscribers are on the price that the settings name, so that one stays.
	if configured := s.Prices[sold]; configured != "" {
		price, err := s.stripe.Prices.Get(configured, &stripe.PriceParams{Params: s.params})
		if !missing(err) {
			return price, err
		}
	}
	productID, lookupKey := "parley_"+sold.Name, "parley_"+sold.Name+"_monthly"
	prices, err := collect[stripe.Price](s.stripe.Prices.List(&stripe.PriceListParams{
		ListParams: listing(ctx), Active: new(true), LookupKeys: []*string{&lookupKey},
	}))
	if err != nil {
		return nil, err
	}
	if len(prices) > 0 {
		return prices[0], nil
	}
	_, err = s.stripe.Products.Get(productID, &stripe.ProductParams{Params: s.params})
	if missing(err) {
		_, err = s.stripe.Products.New(&stripe.ProductParams{
			Params: s.params, ID: &productID, Name: new(s.AppName + " " + sold.Title),
		})
	}
	if err != nil {
		return nil, err
	}
	return s.stripe.Prices.New(&stripe.PriceParams{
		Params: s.params, Product: &productID, LookupKey: &lookupKey, TransferLookupKey: new(true),
		Currency: new(string(stripe.CurrencyUSD)), UnitAmount: new(int64(sold.Dollars) * 100),
		Recurring: &stripe.PriceRecurringParams{Interval: new(string(stripe.PriceRecurringIntervalMonth))},
	})
}

func (s *setup) portal(
	ctx context.Context, purpose string, changes *stripe.BillingPortalConfigurationFeaturesSubscriptionUpdateParams,
) error {
	on := new(true)
	params := &stripe.BillingPortalConfigurationParams{
		Params:   s.params,
		Metadata: map[string]string{purposeKey: purpose},
		BusinessProfile: &stripe.BillingPortalConfigurationBusinessProfileParams{
			Headline: new("Your " + s.AppName + " plan"),
		},
		DefaultReturnURL: new(s.BaseURL + "/billing"),
		Features: &stripe.BillingPortalConfigurationFeaturesParams{
			InvoiceHistory:      &stripe.BillingPortalConfigurationFeaturesInvoiceHistoryParams{Enabled: on},
			PaymentMethodUpdate: &stripe.BillingPortalConfigurationFeaturesPaymentMethodUpdateParams{Enabled: on},
			SubscriptionCancel: &stripe.BillingPortalConfigurationFeaturesSubscriptionCancelParams{
				Enabled: on, Mode: new("at_period_end"),
			},
			SubscriptionUpdate: changes,
			// A team's invoices must not go on reaching somebody who has left it.
			CustomerUpdate: &stripe.BillingPortalConfigurationFeaturesCustomerUpdateParams{
				Enabled: on, AllowedUpdates: []*string{new("email")},
			},
		},
	}
	existing, err := findPortalConfiguration(ctx, s.stripe, purpose)
	switch {
	case err != nil:
	case existing == nil:
		_, err = s.stripe.BillingPortalConfigurations.New(params)
	default:
		_, err = s.stripe.BillingPortalConfigurations.Update(existing.ID, params)
	}
	return err
}

func (s *setup) webhook(ctx context.Context, newSecret bool) error {
	address := s.BaseURL + "/webhooks/stripe"
	if !strings.HasPrefix(address, "https:") && s.APIBase == "" {
		fmt.Fprintf(&s.settings,
			"# Stripe cannot reach this machine. For STRIPE_WEBHOOK_SECRET, run: stripe listen --forward-to %s\n", address)
		return nil
	}
	endpoints, err := collect[stripe.WebhookEndpoint](
		s.stripe.WebhookEndpoints.List(&stripe.WebhookEndpointListParams{ListParams: listing(ctx)}))
	if err != nil {
		return err
	}
	endpoints = slices.DeleteFunc(endpoints, func(e *stripe.WebhookEndpoint) bool { return e.URL != address })
	params := &stripe.WebhookEndpointParams{Params: s.params, EnabledEvents: stripe.StringSlice(events)}

	if len(endpoints) > 0 && !newSecret {
		if s.WebhookSecret == "" {
			s.settings.WriteString("# The webhook endpoint exists, and Stripe gives its secret only once. " +
				"Copy STRIPE_WEBHOOK_SECRET\n" +
				"# from Stripe's dashboard, or run this again with --new-webhook-secret.\n")
		} else {
			fmt.Fprintf(&s.settings, "STRIPE_WEBHOOK_SECRET=%s\n", s.WebhookSecret)
		}
		params.Disabled = new(false)
		_, err := s.stripe.WebhookEndpoints.Update(endpoints[0].ID, params)
		return err
	}

	params.URL, params.APIVersion = &address, new(stripe.APIVersion)
	created, err := s.stripe.WebhookEndpoints.New(params)
	if err != nil {
		return err
	}
	fmt.Fprintf(&s.settings, "STRIPE_WEBHOOK_SECRET=%s\n", created.Secret)
	for _, replaced := range endpoints {
		if _, err := s.stripe.WebhookEndpoints.Del(replaced.ID, &stripe.WebhookEndpointParams{Params: s.params}); err != nil {
			return err
		}
	}
	return nil
}
