package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/hook/payload"
	"github.com/parley/parley/internal/server/postgres"
)

// maxBodyBytes is far above a message's limit, because a push can list thousands of commits.
const maxBodyBytes = 4 << 20

var errNoHook = apierr.New(apierr.NotFound,
	"No hook has this URL. It may have been deleted, or its maker may have left the room. Ask for a new one.")

// Deliver posts what a tool has sent, once however often it is sent. For an event that is not worth a message, it says
// why it was ignored.
func (s *Service) Deliver(
	ctx context.Context, urlToken string, header http.Header, reader io.Reader,
) (ignored string, err error) {
	row, err := s.db.HookGetByToken(ctx, token.Hash(urlToken))
	if err != nil {
		return "", postgres.NoRowsAs(err, errNoHook)
	}
	hook := row.Hook
	if !s.deliveries.Allow(hook.ID) {
		return "", apierr.Retry(apierr.RateLimited, time.Second,
			"Too many deliveries have come to this hook, and this one was not read. Send it again later.")
	}
	body, err := readBody(reader)
	if err != nil {
		return "", err
	}
	if err := checkSignature(urlToken, hook.SealedSecret, header, body); err != nil {
		return "", err
	}
	event, err := payload.Parse(header, body)
	if err != nil || event.Ignored != "" {
		return event.Ignored, err
	}

	draft := chat.Draft{Content: event.Text, Priority: event.Priority, IdempotencyKey: deliveryID(header)}
	if draft.IdempotencyKey == "" {
		draft.IdempotencyKey, err = s.keyFromBody(ctx, hook.ID, event, body)
		if err != nil {
			return "", err
		}
	}
	var to chat.Recipients
	if hook.WakeOn == api.WakeOnAll || event.Failed {
		to = chat.Recipients{IDs: hook.WakeIDs, Guests: hook.WakeGuests}
	}
	err = s.chat.PostAsHook(ctx, hook.ID, &row.Member, draft, to)
	if errors.Is(err, chat.ErrNoRoom) {
		return "", errNoHook
	}
	return "", err
}

// deliveryID gives the ID that a sender keeps when it sends something again, if it has one.
func deliveryID(header http.Header) string {
	github, usual, standard := header.Get("X-GitHub-Delivery"), header.Get("Idempotency-Key"), header.Get("Webhook-Id")
	return cmp.Or(github, usual, standard)
}

// keyFromBody recognises a repeat that has no ID. It gives "" for a format that may well say the same thing twice.
func (s *Service) keyFromBody(ctx context.Context, id uuid.UUID, event payload.Event, body []byte) (string, error) {
	hash := token.Hash(string(body))
	switch {
	case event.Unique:
		return string(hash), nil
	case !event.Alert:
		return "", nil
	}
	number, err := s.db.HookNumberAlert(ctx, hash, id)
	return fmt.Sprintf("%x %d", hash, number), postgres.NoRowsAs(err, errNoHook)
}

func readBody(reader io.Reader) ([]byte, error) {
	body, err := io.ReadAll(io.LimitReader(reader, maxBodyBytes+1))
	switch {
	case len(body) > maxBodyBytes:
		return nil, apierr.New(apierr.TooLarge, "A hook takes a body of up to 4 MiB. Send a summary with a link.")
	case err != nil:
		return nil, apierr.New(apierr.Invalid, "The body did not arrive whole, and nothing was stored. Send it again.")
	}
	return body, nil
}
