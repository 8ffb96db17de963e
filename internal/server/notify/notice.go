package notify

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// maxListed is how many of a merged notification's needs get a line.
	maxListed = 5
	// These are in characters. They keep a notification within the limit of every service.
	maxName = 64
	maxText = 200
)

// notice is one notification, before it is put in a service's format.
type notice struct {
	outbound.Delivery
	appName string
	// title and body are plain text in which members can neither ping nor link.
	title, body string
	link        string
	urgent      bool
	// items are the needs that still wait, and total also counts those that the delivery had no room to name.
	items []item
	total int
}

// prepare words a notification when it is sent. So it never tells of what has been dealt with or muted meanwhile, or of
// a room that the person has left.
func (s *Service) prepare(ctx context.Context, d outbound.Delivery, to outbound.Endpoint) (outbound.Call, error) {
	n := notice{Delivery: d, appName: s.config.AppName, link: s.config.BaseURL + "/needs"}
	if !d.Withdrawn && len(d.Needs) > 0 {
		items, quiet, err := s.stillWanted(ctx, d)
		switch {
		case err != nil:
			return outbound.Call{}, err
		case d.Reason == reasonTest:
		case len(items) == 0:
			return outbound.Call{Skipped: "Not sent: it had been dealt with or muted."}, nil
		case quiet > 0:
			err := s.db.NotificationPostpone(ctx, db.NotificationPostponeParams{
				ID: d.ID, WaitSeconds: quiet.Seconds(), Outcome: "Waits for the end of quiet hours.",
			})
			return outbound.Call{Skipped: "Put off: quiet hours had begun."}, err
		}
		n.items = items
	}
	n.compose()

	var call outbound.Call
	var err error
	if d.Kind == api.NotifierPush {
		call, err = s.push(ctx, n, to)
	} else {
		call, err = formats[d.Kind](n, to)
	}
	if len(n.items) == 0 { // A test or a withdrawal cannot be withdrawn.
		call.Receipt, call.ReceiptInAnswer = "", false
	}
	return call, err
}

// stillWanted gives those of a delivery's needs that wait and are not muted, and how long quiet hours keep them back.
func (s *Service) stillWanted(ctx context.Context, d outbound.Delivery) (items []item, quiet time.Duration, err error) {
	if err := s.preparing.Acquire(ctx, 1); err != nil {
		return nil, 0, err
	}
	defer s.preparing.Release(1)
	c, err := loadChoices(ctx, s.db.Queries, d.AccountID)
	if err != nil {
		return nil, 0, err
	}
	items, err = s.items(ctx, d.AccountID)
	items = slices.DeleteFunc(items, func(it item) bool { return !slices.Contains(d.Needs, it.ref) || c.mutes(it) })
	end := c.quietUntil(time.Now())
	if end.IsZero() || slices.ContainsFunc(items, func(it item) bool { return it.urgent }) {
		return items, 0, err
	}
	return items, time.Until(end), err
}

// record also asks for another look, since the needs may have been dealt with during the call.
func (s *Service) record(ctx context.Context, d outbound.Delivery, _ bool, write func(*db.Queries) error) error {
	if err := write(s.db.Queries); err != nil {
		return err
	}
	return s.db.WatchMarkStale(ctx, []uuid.UUID{d.AccountID}, nil)
}

func (n *notice) compose() {
	for i := range n.items {
		it := &n.items[i]
		if !n.IncludeText {
			it.text = ""
		}
		it.who, it.room, it.text = excerpt(it.who, maxName), excerpt(it.room, maxName), excerpt(it.text, maxText)
		n.urgent = n.urgent || it.urgent
	}
	if len(n.items) == 0 {
		n.title, n.body = "A test from "+n.appName, "This is where you will hear of what needs you."
		return
	}
	first := n.items[0]
	n.link += "?item=" + first.ref
	n.total = len(n.items) + int(n.Count) - len(n.Needs)
	if n.total == 1 {
		n.title, n.body = first.headline(), defuse(first.text)
		return
	}
	var lines []string
	for _, it := range n.items[:min(len(n.items), maxListed)] {
		line := it.headline()
		if it.text != "" {
			line += ": " + defuse(excerpt(it.text, maxText/3))
		}
		lines = append(lines, line)
	}
	if more := n.total - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	n.title, n.body = fmt.Sprintf("%d things need you", n.total), strings.Join(lines, "\n")
}

func (it item) headline() string {
	line := strings.TrimSpace(defuse(it.who) + " " + it.what)
	if it.room != "" {
		line += " · " + defuse(it.room)
	}
	if it.urgent {
		return "Urgent: " + line
	}
	return line
}

// secrets finds room IDs and Parley's keys, tickets and signing secrets, also where a text was cut in the middle of
// one.
var secrets = regexp.MustCompile(`(?i)[0-9a-f]{8}-[0-9a-f]{4}[0-9a-f-]*|(parley_[a-z]{2}|whsec)_[\w+/=-]*`)

// excerpt makes members' text one short line, without secrets or characters that reorder what follows.
func excerpt(text string, most int) string {
	text = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || (unicode.IsControl(r) && !unicode.IsSpace(r)) {
			return -1
		}
		return r
	}, text)
	return api.Cut(secrets.ReplaceAllString(strings.Join(strings.Fields(text), " "), "[hidden]"), most)
}

var (
	innerDot = regexp.MustCompile(`\.([^\s.])`)
	// Each of these looks like the character that it replaces.
	lookalikes = strings.NewReplacer(":/", "\u2236/", "@", "\uff20")
)

// defuse keeps apps from finding a link or a mention in a text. They look for both even in plain text.
func defuse(text string) string {
	return innerDot.ReplaceAllString(lookalikes.Replace(text), "\u2024$1")
}
