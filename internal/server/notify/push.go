package notify

import (
	"context"
	"crypto/ecdh"
	"encoding/base64"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/SherClockHolmes/webpush-go"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// pushRecord is the size to which each push is padded. Firefox on Android has refused the library's 4,096.
	pushRecord     = 2048
	maxPushPayload = 1945
	maxPushedRefs  = 20
	pushLifetime   = 24 * time.Hour
	// declarativePush marks the shape of payload that Safari can show without a service worker.
	declarativePush = 8030
	authSecretBytes = 16
)

// strictPushServices end a subscription after too many pushes that show nothing, so they are sent no withdrawals.
var strictPushServices = []string{".push.apple.com", ".push.services.mozilla.com"}

// pushKeys identify this server to push services. Browsers' subscriptions are bound to the public one.
type pushKeys struct {
	Public  string `json:"public"`
	Private string `json:"private"`
}

// pushKeys gives the server's keys, making them on first use.
func (s *Service) pushKeys(ctx context.Context) (keys pushKeys, err error) {
	if known := s.keys.Load(); known != nil {
		return *known, nil
	}
	if keys.Private, keys.Public, err = webpush.GenerateVAPIDKeys(); err != nil {
		return pushKeys{}, err
	}
	vault := s.outbound.Vault
	sealed, err := s.db.PushKeysKeep(ctx, vault.ID, vault.Seal(vault.ID, keys))
	if err != nil {
		return pushKeys{}, err
	}
	if !vault.Open(vault.ID, sealed, &keys) {
		return pushKeys{}, errors.New("notify: the row in push_keys is damaged")
	}
	s.keys.Store(&keys)
	return keys, nil
}

// Subscribe has the person's browser notified for as long as its session lasts.
func (s *Service) Subscribe(
	ctx context.Context, person account.Account, in api.PushSubscription,
) (api.Notifier, error) {
	if err := s.requireAvailable(person); err != nil {
		return api.Notifier{}, err
	}
	if person.Via.Scope != "" {
		return api.Notifier{}, apierr.New(apierr.Forbidden,
			"Only a browser can subscribe to pushes. Make a notifier instead.")
	}
	host, err := s.outbound.CheckURL(in.Endpoint)
	if err != nil {
		return api.Notifier{}, err
	}
	public, auth := decodeKey(in.Keys.P256dh), decodeKey(in.Keys.Auth)
	if _, err := ecdh.P256().NewPublicKey(public); err != nil || len(auth) != authSecretBytes {
		return api.Notifier{}, apierr.New(apierr.Invalid,
			"keys must have a P-256 point as p256dh and %d bytes as auth, in base64url.", authSecretBytes)
	}
	encode := base64.RawURLEncoding.EncodeToString
	// The ID follows from the endpoint, so a browser is subscribed only for whoever signed in there last.
	return s.add(ctx, person, outbound.Endpoint{URL: in.Endpoint, PublicKey: encode(public), Secret: encode(auth)},
		db.NotifierCreateParams{
			ID: uuid.NewSHA1(uuid.NameSpaceURL, []byte(in.Endpoint)), Kind: api.NotifierPush, Host: host,
			SessionID: &person.Via.ID,
		})
}

// decodeKey gives nil for what is not base64url.
func decodeKey(text string) []byte {
	key, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil
	}
	return key
}

// pushPayload is what web/static/js/service-worker.js reads.
func pushPayload(n notice) []byte {
	if n.Withdrawn {
		return api.JSON(object{"withdraw": n.ID})
	}
	// A page closes a notification once these needs have gone, so a list that is too long to send is left out.
	var refs []string
	if n.total <= maxPushedRefs {
		refs = refsOf(n.items)
	}
	for {
		payload := api.JSON(object{"web_push": declarativePush, "notification": object{
			"title": n.title, "body": n.body, "navigate": n.link, "tag": n.ID,
			"data": object{"needs": refs},
		}})
		if len(payload) <= maxPushPayload || len(n.body) < 20 {
			return payload
		}
		n.body = api.Shorten(n.body, len(n.body)*3/4)
	}
}

// keptRequest takes the request from the library, which would otherwise send it without the address guard.
type keptRequest struct{ request *http.Request }

func (k *keptRequest) Do(request *http.Request) (*http.Response, error) {
	k.request = request
	return &http.Response{Body: http.NoBody}, nil
}

func (s *Service) push(ctx context.Context, n notice, to outbound.Endpoint) (outbound.Call, error) {
	keys, err := s.pushKeys(ctx)
	if err != nil {
		return outbound.Call{}, err
	}
	var kept keptRequest
	options := webpush.Options{
		HTTPClient: &kept, RecordSize: pushRecord, TTL: int(pushLifetime.Seconds()), Urgency: webpush.UrgencyHigh,
		VAPIDPublicKey: keys.Public, VAPIDPrivateKey: keys.Private, Subscriber: s.config.BaseURL,
		// A retry or a withdrawal replaces a push of the same topic that the device has not fetched yet.
		Topic: base64.RawURLEncoding.EncodeToString(n.ID[:]),
	}
	if !strings.HasPrefix(s.config.BaseURL, "https:") {
		options.Subscriber = account.LocalOwnerEmail
	}
	if n.Withdrawn {
		options.Urgency = webpush.UrgencyNormal
	}
	subscription := webpush.Subscription{Endpoint: to.URL, Keys: webpush.Keys{P256dh: to.PublicKey, Auth: to.Secret}}
	response, err := webpush.SendNotificationWithContext(ctx, pushPayload(n), &subscription, &options)
	if err != nil {
		return outbound.Call{}, err
	}
	defer response.Body.Close()
	call := outbound.Call{Request: kept.request, Ends: gone}
	if !slices.ContainsFunc(strictPushServices, func(suffix string) bool { return strings.HasSuffix(n.Host, suffix) }) {
		call.Receipt = n.ID.String()
	}
	return call, nil
}
