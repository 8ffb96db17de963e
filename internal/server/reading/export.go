package reading

import (
	"context"
	"iter"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/chat"
)

// Export gives a room's messages up to a cursor, a page at a time, so that neither memory nor a
// database connection is held for the length of a download. It stops at the first error.
func (s *Service) Export(
	ctx context.Context, actor chat.Actor, roomID string, through int64,
) iter.Seq2[api.Message, error] {
	return func(yield func(api.Message, error) bool) {
		room, err := s.chat.Resolve(ctx, roomID)
		r := &reader{service: s, actor: actor, room: room}
		for page := (api.Page{}); err == nil && page.NextCursor < through; {
			page, err = r.fetchInTurn(ctx, page.NextCursor)
			for _, message := range page.Messages {
				if message.Cursor > through || !yield(message, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(api.Message{}, err)
		}
	}
}

// fetchInTurn takes a turn for each page, so that a slow download holds up nothing.
func (r *reader) fetchInTurn(ctx context.Context, after int64) (api.Page, error) {
	done, err := r.service.chat.HeavyTurn(ctx, r.actor)
	if err != nil {
		return api.Page{}, err
	}
	defer done()
	return r.fetch(ctx, bulk, after)
}
