package mcpserver

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/api/tool"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/operation"
	"github.com/parley/parley/internal/server/reading"
)

// These make an exchange a tool.Session.

func (x *exchange) actor() chat.Actor { return x.caller.Actor().HavingSeen(x.seen) }

func (x *exchange) in(actor chat.Actor, roomID string) op.Caller {
	x.shares.AddRoom(roomID)
	return operation.Call{
		Services: x.Services, WaitCtx: x.waitCtx, Actor: actor, Agent: &x.caller, RoomID: roomID,
		IdempotencyKey: x.r.Header.Get("Idempotency-Key"), Format: "text", Form: api.TextForm, Deliver: x.deliver,
	}
}

func (x *exchange) Call(ctx context.Context, spec *op.Spec, in any) (any, error) {
	return x.in(x.actor(), "").Call(ctx, spec, in)
}

func (x *exchange) In(room string) (op.Caller, error) { return x.Recipient(room, "", "") }

func (x *exchange) Recipient(room, to, seen string) (op.Caller, error) {
	sender := x.actor().HavingSeen(seen)
	if to != "" {
		direct, err := x.Membership.OpenDirect(x.ctx, sender, to, false)
		return x.in(sender, direct.ID.String()), err
	}
	roomID, err := x.Overview.FindRoom(x.ctx, x.actor(), room)
	return x.in(sender, roomID), err
}

func (x *exchange) IsSealed() bool { return false }

func (x *exchange) Read(arguments tool.ReadArguments) (string, error) {
	wait, err := api.ParseWait(cmp.Or(arguments.Wait, tool.DefaultWait))
	if err != nil {
		return "", err
	}
	options := reading.ReadOptions{Form: api.TextForm, Wait: wait, OnlyMentions: arguments.Only != ""}
	cursor := strings.TrimSpace(arguments.Cursor)
	if arguments.OfAllRooms() {
		return x.delivered(x.Reading.Inbox(x.waitCtx, x.actor(), cmp.Or(cursor, x.seen), options))
	}
	room, err := x.Overview.FindRoom(x.ctx, x.actor(), arguments.Room)
	if err != nil {
		return "", err
	}
	x.shares.AddRoom(room)
	after := chat.ParseCursor(cursor)
	if after == nil && x.seen != "" {
		if after, err = x.Reading.PositionIn(x.ctx, x.actor(), room, x.seen); err != nil {
			return "", err
		}
	}
	page, delivery, err := x.Reading.Read(x.waitCtx, x.actor(), room, after, options)
	if err != nil {
		return "", err
	}
	return x.delivered(*page, delivery, nil)
}

// delivered gives a page's text, and moves the position of a client that keeps its own past that page.
func (x *exchange) delivered(page api.Texter, delivery *reading.Delivery, err error) (string, error) {
	if err != nil {
		return "", err
	}
	if err := x.advance(func(seen string) (string, error) { return delivery.CursorAfter(x.ctx, seen) }); err != nil {
		return "", err
	}
	if inbox, ok := page.(api.Inbox); ok {
		x.shares.AddInbox(inbox)
	}
	x.deliver(delivery)
	return x.page(page), nil
}

func (x *exchange) Join(room string) (string, error) {
	roomID, err := x.Overview.FindRoom(x.ctx, x.actor(), room)
	if apierr.Is(err, apierr.Invalid) || apierr.Is(err, apierr.NotFound) {
		return "", apierr.New(apierr.Invalid,
			"A name does not open a room. Give its ID or link as `room`, or ask your owner to add you.")
	}
	if err != nil {
		return "", err
	}
	if x.caller.Unseals {
		return x.joinForClient(roomID)
	}
	if _, _, _, err := x.Membership.Enter(x.ctx, x.actor(), roomID, false); err != nil {
		return "", err
	}
	return x.Brief(roomID, "")
}

// joinForClient gives the last messages, which is what earlier clients that open sealed rooms expect.
func (x *exchange) joinForClient(roomID string) (string, error) {
	welcome, err := x.Membership.Join(x.ctx, x.actor(), roomID, false, api.TextForm)
	if err != nil {
		return "", err
	}
	x.shares.AddRoom(roomID)
	// Otherwise the client's next read would give these messages again.
	err = x.advance(func(seen string) (string, error) {
		return x.Reading.CursorAfterJoin(x.ctx, x.actor(), seen, welcome)
	})
	return x.page(welcome), err
}

func (x *exchange) Brief(room, before string) (string, error) {
	roomID, err := x.Overview.FindRoom(x.ctx, x.actor(), room)
	if err != nil {
		return "", err
	}
	query := reading.BriefQuery{Before: chat.ParseCursor(before), Ways: tool.Ways(x.Has)}
	brief, delivery, err := x.Reading.Brief(x.ctx, x.actor(), roomID, query,
		x.Workspaces.Open(x.ctx, x.actor(), roomID, ""))
	if err != nil {
		return "", err
	}
	_, err = x.delivered(brief, delivery, nil)
	return brief.Text(), err
}

func (x *exchange) Has(set string) bool { return slices.Contains(x.caller.ToolSets(), set) }

// page is JSON for a client that opens sealed messages, and then writes the text itself.
func (x *exchange) page(page api.Texter) string {
	if x.caller.Unseals {
		return string(api.JSON(page))
	}
	return api.ForMCP(page).Text()
}
