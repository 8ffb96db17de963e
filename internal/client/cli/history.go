package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
)

const (
	defaultHistory = 50
	defaultUnread  = 1000
)

type historyOptions struct {
	count         int
	before, since int64
	unread        bool
	wait          time.Duration
}

func historyCommand(e *env) *cobra.Command {
	var o historyOptions
	command := &cobra.Command{
		Use:     "history ROOM",
		Short:   "Print a room's latest messages, or those that are new",
		Example: "  parley history launch -n 20\n  parley history launch --unread --wait 50s",
		Args:    arguments(1, 1),

		SuggestFor: []string{"read", "messages", "log"},
	}
	command.Flags().IntVarP(&o.count, "limit", "n", 0,
		"the most messages to print (default 50, or 1000 with --unread or --since)")
	command.Flags().Int64Var(&o.before, "before", 0, "print what came before this `cursor`")
	command.Flags().Int64Var(&o.since, "since", client.FromNow, "print what came after this `cursor`")
	command.Flags().Lookup("since").DefValue = "0" // so that the help shows no default
	command.Flags().BoolVar(&o.unread, "unread", false, "print what has not been shown on this machine")
	command.Flags().DurationVar(&o.wait, "wait", 0, "with --unread or --since, wait this long for a message (5m at most)")
	command.MarkFlagsMutuallyExclusive("before", "since", "unread")
	return e.inRoom(command, func(ctx context.Context, c *client.Client, roomID string, _ []string) error {
		switch given := command.Flags().Changed; {
		case (given("limit") && o.count < 1) || (given("before") && o.before < 1):
			return apierr.New(apierr.Invalid, "--limit and --before must be at least 1.")
		case (given("since") && o.since < 0) || o.wait < 0:
			return apierr.New(apierr.Invalid, "--since and --wait cannot be negative.")
		case o.wait > 0 && !o.unread && !given("since"):
			return apierr.New(apierr.Invalid, "--wait needs --unread or --since, to say what to wait after.")
		}
		return e.history(ctx, c, roomID, o)
	})
}

func (e *env) history(ctx context.Context, c *client.Client, roomID string, o historyOptions) error {
	position, err := c.Position(ctx, roomID)
	if err != nil {
		return err
	}
	page, from, err := o.read(ctx, c, position.RoomID, position.Cursor)
	if err != nil {
		return err
	}
	if err := e.print(page, historyText(page)); err != nil {
		return err
	}
	// Record the read even if the position does not move. Once a room has been read on this machine, a person's unread
	// message holds every change made from here.
	reached := position.Cursor
	if o.moves(position.Cursor, from, page) {
		reached = page.NextCursor
	}
	if err := position.Move(reached); err != nil {
		e.note("parley: could not note how far you have read, so give `send` --seen %d: %v", page.NextCursor, err)
	}
	return nil
}

// moves reports whether the stored position may advance to the end of a page without skipping a message.
func (o historyOptions) moves(position, from int64, page api.Page) bool {
	// The first read need not go back to the room's beginning, just as for an agent that joins.
	firstLook := position == 0 && o.since == client.FromNow && len(page.Messages) >= defaultHistory
	// A position past the room's end is from before the server was restored from a backup.
	pastEnd := page.NextCursor < position && (o.since == client.FromNow || !page.HasMore)
	return o.before == 0 && (from <= position || firstLook) && (page.NextCursor > position || pastEnd)
}

// read fetches the page. from is the cursor after which the page has every message.
func (o historyOptions) read(
	ctx context.Context, c *client.Client, roomID string, position int64,
) (page api.Page, from int64, err error) {
	if o.unread && position == 0 {
		if page, err = c.History(ctx, roomID, 0, defaultHistory); err != nil {
			return page, 0, err
		}
		o.since = max(0, page.Before-1)
	} else if o.unread {
		o.since = position
	}
	if o.since == client.FromNow {
		page, err = c.Latest(ctx, roomID, o.before, cmp.Or(o.count, defaultHistory))
		return page, max(0, page.Before-1), err
	}
	page, err = c.Since(ctx, roomID, o.since, cmp.Or(o.count, defaultUnread), o.wait)
	if o.unread {
		return page, position, err
	}
	return page, o.since, err
}

// historyText is the compact form, in which nothing that a member wrote can pass for a header.
func historyText(page api.Page) string {
	before := page.Before
	page.Before = 0
	text := page.Body()
	switch {
	case before > 0:
		return fmt.Sprintf("older messages: add --before %d\n%s", before, text)
	case page.HasMore:
		return fmt.Sprintf("%sthere is more: use --unread or --since %d\n", text, page.NextCursor)
	}
	return cmp.Or(text, "no messages\n")
}
