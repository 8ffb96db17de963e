package billing

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/stripe/stripe-go/v79/webhook"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/postgres/db"
)

// events are those after which a customer's subscriptions may have changed, or a payment is lost.
var events = []string{
	"checkout.session.completed",
	"customer.subscription.created", "customer.subscription.updated", "customer.subscription.deleted",
	"customer.subscription.paused", "customer.subscription.resumed",
	"customer.subscription.pending_update_applied", "customer.subscription.pending_update_expired",
	"invoice.paid", "invoice.payment_failed", "invoice.voided", "invoice.marked_uncollectible",
	"charge.dispute.created", "charge.failed", "charge.refunded",
}

// event is the part of a webhook that is the same in every version of Stripe's API.
type event struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	Data struct {
		Object struct {
			ID       string `json:"id"`
			Customer any    `json:"customer"`
			// Refunded says that all of a charge has been given back.
			Refunded bool `json:"refunded"`
			Method   struct {
				Type string `json:"type"`
			} `json:"payment_method_details"`
		} `json:"object"`
	} `json:"data"`
}

// lostPayment says how money that was counted on has gone, if it has. Stripe leaves the subscription active then.
func (e event) lostPayment() string {
	method := e.Data.Object.Method.Type
	switch {
	case e.Type == "charge.dispute.created":
		return "a payment is disputed"
	case e.Type == "charge.refunded" && e.Data.Object.Refunded:
		return "a payment was refunded"
	case e.Type == "charge.failed" && (method == "us_bank_account" || strings.HasSuffix(method, "_debit")):
		return "a bank debit failed"
	}
	return ""
}

// Receive records a webhook, and makes its customer due a sync. No plan depends on anything else
// in the event, so neither order, repeats nor the event's API version matter.
func (s *Service) Receive(ctx context.Context, payload []byte, signature string) error {
	if !s.Enabled() {
		return errOff
	}
	if err := webhook.ValidatePayload(payload, signature, s.config.WebhookSecret); err != nil {
		return apierr.New(apierr.Invalid, "The signature is not Stripe's (%v). "+
			"If this came from Stripe, check STRIPE_WEBHOOK_SECRET and the server's clock.", err)
	}
	var received event
	if err := json.Unmarshal(payload, &received); err != nil || received.ID == "" {
		return apierr.New(apierr.InvalidJSON, "The body is not a Stripe event.")
	}
	customer, _ := received.Data.Object.Customer.(string)
	added, err := s.db.StripeEventRecord(ctx,
		db.StripeEventRecordParams{ID: received.ID, Type: received.Type, StripeID: customer})
	if err != nil {
		return err
	}
	if loss := received.lostPayment(); loss != "" && added > 0 {
		s.log.Error(
			loss+", which does not end its subscription; look it up in Stripe, and cancel the subscription if it should end",
			"id", received.Data.Object.ID, "customer", customer)
	}
	s.kick.Send()
	return nil
}
