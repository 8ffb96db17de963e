package runner

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
)

// maxRounds is how often an answer is redone because people wrote meanwhile. It limits the cost that can be caused by
// somebody who may not start a run.
const maxRounds = 2

// post is a message that has yet to be stored.
type post struct {
	Key     string `json:"key"`
	Content string `json:"content"`
	ReplyTo int64  `json:"replyTo,omitzero"`
	// Files are paths in the folder, as the provider wrote them.
	Files []string `json:"files,omitzero"`
	// Answer is set for the provider's own words. The provider had seen the room up to the cursor Seen, and the request
	// was made at Asked.
	Answer bool      `json:"answer,omitzero"`
	Seen   int64     `json:"seen,omitzero"`
	Asked  time.Time `json:"asked,omitzero"`
	// An answer's first part carries the requests, to retry them if the post is held, and the wake-up that it promises.
	Requests []request `json:"requests,omitzero"`
	Wake     *request  `json:"wake,omitzero"`
	// Card makes the post a request for approval. With Withdraw it is no message, and withdraws that card.
	Card     *card     `json:"card,omitzero"`
	Withdraw uuid.UUID `json:"withdraw,omitzero"`
}

// notice returns a post in the runner's own words, as opposed to the provider's.
func notice(key, text string, replyTo int64) post {
	return post{Key: key, Content: text, ReplyTo: replyTo}
}

// send waits until there is a post in an outbox, and tries to send it.
func (r *runner) send(ctx context.Context) error {
	var inbox string
	var p post
	key, before, err := r.awaitRoom(ctx, func(room *room) bool {
		if len(room.Outbox) == 0 || r.onHold(room) {
			return false
		}
		inbox, p = r.journal.Inbox, room.Outbox[0]
		return true
	})
	if err != nil {
		return err
	}
	if p.Requests == nil {
		p.Seen = before.Through // This is safe: a stop among those messages would have removed the post.
	}
	posted, err := r.post(ctx, before.ID, p, client.Cursor(p.Seen))
	if apierr.Is(err, apierr.UnreadFromPerson) && inbox != "" && !r.personWroteAfter(ctx, before.ID, p.Seen) {
		// A person's message in another room holds this post. Only the inbox's cursor shows that the runner has read
		// that one.
		posted, err = r.post(ctx, before.ID, p, inbox)
	}
	switch {
	case err == nil:
		return r.updateRoom(key, func(room *room) {
			room.delivered(p.Key, posted.Message)
			if p.Card != nil && room.findCard(posted.ID) < 0 { // A stop came while the card was on its way.
				room.Outbox = append(room.Outbox, withdrawal(posted.ID))
			}
		})
	case apierr.Is(err, apierr.NotFound):
		return r.forget(key)
	case apierr.Is(err, apierr.UnreadFromPerson) && r.personWroteAfter(ctx, before.ID, p.Seen):
		return r.catchUp(ctx, key, p)
	case apierr.Is(err, apierr.Paused), apierr.Is(err, apierr.BudgetSpent), apierr.Is(err, apierr.UnreadFromPerson):
		return r.updateRoom(key, func(room *room) { r.rest(room, before.news) })
	case refusedPermanently(err):
		r.Note("%s: a post was refused: %v", before.Name, err)
		return r.updateRoom(key, func(room *room) { room.take(p.Key) })
	}
	return errors.Join(err, r.updateRoom(key, func(room *room) { r.rest(room, before.news) }))
}

func (r *runner) post(ctx context.Context, roomID string, p post, seen string) (api.Posted, error) {
	// Check membership first, since posting would rejoin a room that the agent has been removed from.
	briefing, err := r.client.Briefing(ctx, roomID, 1)
	if err != nil && !apierr.Is(err, apierr.InvalidCursor) { // the room may be empty
		return api.Posted{}, err
	}
	if p.Withdraw != uuid.Nil {
		return api.Posted{}, r.withdrawCard(ctx, roomID, p.Withdraw)
	}
	if briefing.Held && !briefing.ReadOnly {
		return api.Posted{}, apierr.New(apierr.BudgetSpent, "The room is held.")
	}
	if p.Card != nil {
		return r.postCard(ctx, roomID, p, seen)
	}
	draft := client.Draft{Content: p.Content, ReplyTo: p.ReplyTo, Seen: seen, IdempotencyKey: p.Key}
	if err := r.attach(ctx, roomID, p.Files, &draft); err != nil {
		return api.Posted{}, err
	}
	return r.client.Post(ctx, roomID, draft)
}

// personWroteAfter reports whether a person has written in this room after the cursor. It is false when a direct
// message is held because of what a person wrote in another room.
func (r *runner) personWroteAfter(ctx context.Context, roomID string, seen int64) bool {
	briefing, err := r.client.Briefing(ctx, roomID, 0)
	return err == nil && briefing.LastPerson > seen
}

// refusedPermanently reports whether trying again cannot help. That includes an idempotency key that has been used,
// which means that the request has its answer already.
func refusedPermanently(err error) bool {
	refusal, refused := errors.AsType[*apierr.Error](err)
	return refused && !client.Temporary(err) && refusal.Code != apierr.Internal && refusal.Code != apierr.Unauthenticated
}

// take removes a post from the head of the outbox, if it is still there.
func (room *room) take(key string) (p post, found bool) {
	if len(room.Outbox) == 0 || room.Outbox[0].Key != key {
		return p, false
	}
	p, room.Outbox = room.Outbox[0], room.Outbox[1:]
	return p, true
}

// delivered records that a post was stored. It may be called twice: for the server's reply, and for the inbox.
func (room *room) delivered(key string, stored api.Message) {
	room.LastOwn = max(room.LastOwn, stored.Cursor)
	p, found := room.take(key)
	if found && p.Answer {
		room.Rounds = 0
	}
	if found && p.Card != nil {
		asked := *p.Card
		asked.ID, asked.Expires = stored.ID, time.Now().Add(cardLifetime).Round(0)
		room.Cards = append(room.Cards, asked)
	}
	if found && p.Wake != nil {
		room.Wakes = append(room.Wakes, *p.Wake)
	}
}

// catchUp handles a post that was held because a person wrote. It waits to read that message, and then has the provider
// redo its answer.
func (r *runner) catchUp(ctx context.Context, key string, held post) error {
	if err := r.await(ctx, func() bool {
		return r.journal.Rooms[key] == nil || r.journal.Rooms[key].Through > held.Seen
	}); err != nil {
		return err
	}
	return r.updateRoom(key, func(room *room) {
		switch {
		case held.Requests == nil, len(room.Outbox) == 0, room.Outbox[0].Key != held.Key:
			return
		case room.LastPerson <= held.Seen: // the message has been deleted, or is yet to be read
			room.Outbox[0].Seen = room.Through
			return
		}
		room.Draft, room.Outbox = held.Content, slices.DeleteFunc(room.Outbox, func(p post) bool { return p.Answer })
		room.Rounds++
		if room.Rounds <= maxRounds {
			r.Note("%s: a person wrote meanwhile, so the answer is thought over again.", room.Name)
			room.Requests = slices.Concat(held.Requests, room.Requests)
			return
		}
		room.Rounds = 0
		room.Outbox = append(room.Outbox, notice("held-"+held.Key, "People kept writing while I worked, so I have held my "+
			"answer back. Ask me for it when you are ready.", held.ReplyTo))
	})
}
