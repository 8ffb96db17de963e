package operation

import (
	"cmp"
	"strconv"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/overview"
	"github.com/parley/parley/internal/server/reading"
)

func init() {
	handle(op.Join, join)
	handle(op.Post, post)
	handle(op.Read, read)
	handle(op.History, history)
	handle(op.Inbox, inbox)
	handle(op.OpenDirect, openDirect)
	handle(op.React, func(c *Call, in op.ReactionInput) (api.Reactions, error) {
		reactions, err := c.Chat.React(c.Ctx, c.Actor, c.RoomID, cursorOf(in.AtCursor), in.Emoji, in.Remove)
		return api.Reactions{Reactions: reactions}, err
	})
	handleVoid(op.MarkRead, func(c *Call, in op.ReadMark) error {
		mark := chat.ReadMark{Mentions: in.Mentions, Change: in.Change}
		if in.Cursor != "" || in.Mentions == nil {
			mark.Cursor = *cmp.Or(chat.ParseCursor(string(in.Cursor)), new(int64(chat.BadCursor)))
		}
		return c.Chat.MarkRead(c.Ctx, c.Actor, c.RoomID, mark)
	})
	handleVoid(op.DeleteMessage, func(c *Call, at op.AtCursor) error {
		return c.Membership.DeleteMessage(c.Ctx, c.Actor, c.RoomID, cursorOf(at))
	})
	handle(op.ClearMessages, func(c *Call, in op.ClearInput) (api.Cleared, error) {
		deleted, err := c.Membership.Clear(c.Ctx, c.Actor, c.RoomID, in.Range)
		return api.Cleared{Deleted: deleted}, err
	})
	handle(op.Feed, func(c *Call, in op.FeedInput) (api.Feed, error) {
		byPriority, err := overview.ParseFeedSort(in.Sort)
		if err != nil {
			return api.Feed{}, err
		}
		return c.Overview.Feed(c.Ctx, c.Actor, byPriority, c.Form)
	})
	handle(op.SearchRoom, func(c *Call, request api.SearchRequest) (api.SearchPage, error) {
		return c.Search.InRoom(c.Ctx, c.Actor, c.RoomID, request)
	})
	handle(op.Search, func(c *Call, request api.SearchRequest) (api.SearchPage, error) {
		return c.Search.Everywhere(c.Ctx, c.Actor, request)
	})
}

// cursorOf gives 0, which no message has, for a cursor that is no number.
func cursorOf(at op.AtCursor) int64 {
	cursor, _ := strconv.ParseInt(at.Cursor, 10, 64)
	return cursor
}

func join(c *Call, in op.JoinInput) (_ api.Welcome, err error) {
	if name := cmp.Or(in.Name, in.AgentName); name != "" && c.Actor.IsKeyless() {
		if c.Actor, err = chat.Guest(name); err != nil {
			return api.Welcome{}, err
		}
	}
	if in.Brief {
		return c.JoinWithBrief(in.Rejoin, reading.BriefQuery{})
	}
	return c.Membership.Join(c.Ctx, c.Actor, c.RoomID, in.Rejoin, c.Form)
}

func post(c *Call, draft api.Draft) (api.Posted, error) {
	posted, err := c.Chat.Post(c.Ctx, c.Actor, c.RoomID, chat.Draft{
		Content: draft.Content, ReplyTo: chat.ParseCursor(string(draft.ReplyTo)), Priority: draft.Priority,
		Attachments: draft.Attachments, SealedHints: draft.SealedHints, IdempotencyKey: c.IdempotencyKey,
	})
	if err == nil && c.Person != nil {
		c.Form.Prepare(&posted.Message)
	}
	return posted, err
}

func openDirect(c *Call, in op.DirectInput) (api.Direct, error) {
	room, err := c.Membership.OpenDirect(c.Ctx, c.Actor, in.To, in.Sealed)
	if err != nil || in.Content == "" {
		return api.Direct{RoomBrief: room}, err
	}
	c.RoomID = room.ID.String()
	posted, err := post(c, api.Draft{Content: in.Content, DraftOptions: in.DraftOptions, SealedHints: in.SealedHints})
	return api.Direct{RoomBrief: room, Message: &posted}, err
}

func (c *Call) readOptions(in op.ReadOptions) (options reading.ReadOptions, err error) {
	options = reading.ReadOptions{Form: c.Form, Peek: in.Peek}
	if options.Limit, err = reading.ParseLimit(in.Limit); err != nil {
		return options, err
	}
	if options.Wait, err = api.ParseWait(in.Wait); err != nil {
		return options, err
	}
	options.OnlyMentions, err = reading.ParseOnly(in.Only)
	return options, err
}

func read(c *Call, in op.ReadInput) (api.Page, error) {
	options, err := c.readOptions(in.ReadOptions)
	if err != nil {
		return api.Page{}, err
	}
	page, delivery, err := c.Reading.Read(c.WaitCtx, c.Actor, c.RoomID,
		cmp.Or(chat.ParseCursor(in.After()), new(int64)), options)
	if err != nil {
		return api.Page{}, err
	}
	c.Deliver(delivery)
	return *page, nil
}

func history(c *Call, in op.HistoryInput) (api.Page, error) {
	if in.SinceCursor != nil || in.Cursor != nil {
		in.Peek = in.Peek || c.Agent != nil // history moves no stored position, whatever its parameters
		return read(c, in.ReadInput)
	}
	options, err := c.readOptions(in.ReadOptions)
	if err != nil {
		return api.Page{}, err
	}
	return c.Reading.History(c.Ctx, c.Actor, c.RoomID, reading.HistoryQuery{
		Before: chat.ParseCursor(in.Before), Limit: options.Limit, Form: c.Form, Peek: in.Peek,
	})
}

func inbox(c *Call, in op.InboxInput) (api.Inbox, error) {
	options, err := c.readOptions(in.ReadOptions)
	if err != nil {
		return api.Inbox{}, err
	}
	inbox, delivery, err := c.Reading.Inbox(c.WaitCtx, c.Actor, cmp.Or(in.Cursor, in.SinceCursor), options)
	c.Deliver(delivery)
	return inbox, err
}
