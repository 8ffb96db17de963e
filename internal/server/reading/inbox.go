package reading

import (
	"cmp"
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
)

// Inbox gives an agent what is new in all its rooms: after a cursor that an earlier inbox gave,
// or after its stored positions if the cursor is empty. The door confirms the delivery once it has sent it.
func (s *Service) Inbox(
	ctx context.Context, actor chat.Actor, cursor string, options ReadOptions,
) (api.Inbox, *Delivery, error) {
	from, err := chat.ParseInboxCursor(actor, cursor)
	if err != nil {
		return api.Inbox{}, nil, err
	}
	in := &inbox{
		service: s, actor: actor, options: options, changes: newRoomChanges(), watched: map[live.MemberRef]func(){},
		peeked: map[int64]bool{}, baselines: baselines{},
	}
	defer in.unwatch(nil)
	if options.Wait > 0 {
		closeStream, err := s.chat.CountStream(actor, actor.Account())
		if err != nil {
			return api.Inbox{}, nil, err
		}
		defer closeStream()
		defer s.bus.Subscribe(live.MembershipTopic(actor.ID()), in.changes.noteAll)()
	}
	page, err := in.read(ctx, from, nil)
	if err == nil && options.Wait > 0 && !page.endsWait {
		page, err = in.wait(ctx, from, page)
	}
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return api.Inbox{}, nil, err
	}
	in.unwatch(nil)
	return in.deliver(ctx, page)
}

// inbox is one agent reading all its rooms, for the length of a request.
type inbox struct {
	service *Service
	actor   chat.Actor
	options ReadOptions
	changes *roomChanges
	watched map[live.MemberRef]func()
	// peeked is whether each room was paused when a peek first looked, since nothing is remembered of a peek.
	peeked    map[int64]bool
	baselines baselines
}

// inboxPage has a part for every room, with or without messages.
type inboxPage struct {
	parts             []inboxPart
	hasMore, endsWait bool
}

type inboxPart struct {
	chat.Membership
	after int64
	page  api.Page
}

func (p inboxPart) memberRef() live.MemberRef {
	return live.MemberRef{Room: p.Room.PK, NameKey: p.Member.NameKey}
}

func (p inboxPart) paused() bool { return chat.Access{Room: &p.Room, Member: &p.Member}.Paused() }

func (p inboxPart) pending() int64 { return p.Room.LastCursor - p.after }

func (p inboxPage) positions() chat.Positions {
	next := chat.Positions{}
	for _, part := range p.parts {
		if part.page.NextCursor != part.Member.FirstPosition {
			next[part.Room.PK] = part.page.NextCursor
		}
	}
	return next
}

// start admits the agent, and gives an empty page at the positions: for the rooms that only names, or with nil for all.
func (in *inbox) start(ctx context.Context, from chat.Positions, only []int64) (inboxPage, error) {
	rooms, err := in.service.chat.Memberships(ctx, in.actor, only)
	if err != nil {
		return inboxPage{}, err
	}
	page := inboxPage{parts: make([]inboxPart, len(rooms))}
	for i, room := range rooms {
		after := from.In(room.Member)
		if after > room.Room.LastCursor {
			return inboxPage{}, chat.ErrInboxCursor
		}
		page.parts[i] = inboxPart{Membership: room, after: after, page: api.Page{NextCursor: after}}
		part := &page.parts[i]
		if in.options.Peek {
			if _, looked := in.peeked[room.Room.PK]; !looked {
				in.peeked[room.Room.PK] = part.paused()
			}
			part.Member.ToldPaused = in.peeked[room.Room.PK]
		}
		hasNews := in.baselines.hasNews(&part.Member, part.DecidedAt, in.options.Peek)
		page.endsWait = page.endsWait || hasNews || part.paused() != part.Member.ToldPaused
	}
	return page, nil
}

func (in *inbox) read(ctx context.Context, from chat.Positions, only []int64) (inboxPage, error) {
	page, err := in.start(ctx, from, only)
	if err != nil {
		return page, err
	}
	w := chat.NewWindow(in.actor, in.options.Limit, chat.MaxPageMessages, in.options.Form)
	if err := in.queue(ctx, page.parts, int64(w.Limit)); err != nil {
		return page, err
	}
	for i := range page.parts {
		part := &page.parts[i]
		if part.pending() == 0 || page.hasMore {
			continue
		}
		if w.Limit == 0 {
			page.hasMore = true
			break
		}
		messages, err := in.service.oldest(ctx, w, stretch{part.Room.PK, part.after, part.Room.LastCursor})
		if err != nil {
			return page, err
		}
		for i := range messages {
			m := &messages[i]
			m.RoomID, m.ForYou = part.Room.ID, chat.AddressedTo(m, part.Member.NameKey) && !in.actor.Wrote(m)
		}
		fitted, rest := w.Share(part.after, part.Room.LastCursor, messages)
		page.hasMore = fitted == nil || fitted.HasMore
		if fitted != nil {
			part.page, w = *fitted, rest
			page.endsWait = page.endsWait || endsWait(in.actor, part.Member.NameKey, fitted.Messages, fitted.Missed, in.options)
		}
	}
	return page, nil
}

func (in *inbox) deliver(ctx context.Context, page inboxPage) (api.Inbox, *Delivery, error) {
	delivery := in.service.newDelivery(in.actor, in.options.Peek)
	in.rank(page.parts)
	named := map[string]int{}
	for _, part := range page.parts {
		delivery.add(part.memberRef(), part.after, part.page, part.paused(), part.Member.ToldPaused)
		named[rules.NameKey(part.Name)]++
	}
	changes, err := delivery.findChanges(ctx)
	result := api.Inbox{NextCursor: page.positions().Cursor(in.actor), HasMore: page.hasMore}
	for _, part := range page.parts {
		change, changed := changes[part.Room.PK]
		change.Pause = pauseNews(part.paused(), part.Member.ToldPaused)
		change.Behind = behind(part.page, chat.LiveState(&part.Room).Usage)
		if part.page.NextCursor == part.after && !changed && part.paused() == part.Member.ToldPaused {
			continue
		}
		room := api.InboxRoom{
			ID: part.Room.ID, Name: part.Name, Ambiguous: named[rules.NameKey(part.Name)] > 1 || api.RoomIDIn(part.Name) != "",
			Sealed: part.Room.Sealed, NextCursor: part.page.NextCursor, Missed: part.page.Missed, Changes: change,
			Messages: part.page.Messages,
		}
		if part.Room.Pair != nil && part.after == 0 {
			room.Notice = part.Purpose
		}
		result.Rooms, result.Messages = append(result.Rooms, room), append(result.Messages, room.Messages...)
	}
	return result, delivery, err
}
