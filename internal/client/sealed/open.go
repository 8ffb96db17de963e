package sealed

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/markdown"
)

// messageHead is the head of a message's envelope, a card's or a decision's.
type messageHead struct {
	ReplyTo     int64        `json:"replyTo,omitzero"`
	Attachments []uuid.UUID  `json:"attachments,omitzero"`
	Priority    api.Priority `json:"priority,omitzero"`
	Options     []string     `json:"options,omitzero"`
	Private     bool         `json:"private,omitzero"`
	Decision    string       `json:"decision,omitzero"`
	Post        string       `json:"post,omitzero"`
}

// noticeSender signs what no member wrote.
const noticeSender = "Parley"

var renderer = sync.OnceValue(markdown.NewRenderer)

// opener opens the envelopes of one reply. It reads the ledger again at most once.
type opener struct {
	*Room
	ring  *e2ee.Keyring
	fresh bool
	// failure is an error from reaching the server meanwhile. It says nothing about whether an envelope is valid.
	failure error
}

func (r *Room) opener(ctx context.Context) (*opener, error) {
	ring, err := r.keys(ctx)
	return &opener{Room: r, ring: ring}, err
}

func (o *opener) refresh(ctx context.Context) {
	if o.fresh {
		return
	}
	o.fresh = true
	if ring, err := o.freshKeys(ctx); err != nil {
		o.failure = err
	} else {
		o.ring = ring
	}
}

func (o *opener) open(ctx context.Context, place e2ee.Place, envelope string, head any) (e2ee.Opened, error) {
	opened, err := o.ring.Open(place, envelope, head)
	if errors.Is(err, e2ee.ErrLedgerBehind) {
		o.refresh(ctx)
		opened, err = o.ring.Open(place, envelope, head)
	}
	return opened, err
}

// openMessages replaces each message with what its sender sealed, or with a notice. Their cursors must rise from after.
func (r *Room) openMessages(ctx context.Context, messages []api.Message, after int64) error {
	o, err := r.opener(ctx)
	if err != nil || len(messages) == 0 {
		return err
	}
	owner, err := r.owner(ctx, o.ring)
	if err != nil {
		return err
	}
	r.orderMu.Lock()
	defer r.orderMu.Unlock()
	file := orderFile(o.ring.Mark)
	stored, err := file.Read()
	if err != nil {
		return err
	}
	if stored.Restores != r.orderRestores {
		r.order, r.orderRestores = e2ee.Order{}, stored.Restores
		o.refresh(ctx)
	}
	r.recall(stored)
	opened := make([]api.Message, len(messages))
	for i, given := range messages {
		m, err := api.Message{}, e2ee.ErrOutOfOrder
		if given.Cursor > after {
			m, err = o.message(ctx, given)
		}
		if err != nil {
			m = notice(given, fmt.Sprintf("A message here is not shown, because %v.", err))
		}
		m.FromOwner, m.Own = owner != uuid.Nil && m.AuthorID == owner, r.api.IsAgent() && m.AuthorID == o.ring.Self().Member
		opened[i], after = r.rendered(ctx, m), max(after, given.Cursor)
	}
	if o.failure != nil {
		return o.failure
	}
	copy(messages, opened)
	if !slices.ContainsFunc(r.order.Latest(), func(s e2ee.Sighting) bool { return !slices.Contains(stored.Latest, s) }) {
		return nil
	}
	return file.Change(ctx, func(stored *storedOrder) {
		if stored.Restores == r.orderRestores {
			r.recall(*stored)
			stored.Latest = r.order.Latest()
		}
	})
}

// openOrExplain is openMessages for a reply that must not fail for the sake of one room.
func (r *Room) openOrExplain(ctx context.Context, messages []api.Message) error {
	err := r.openMessages(ctx, messages, 0)
	if !Keyless(err) {
		return err
	}
	for i, given := range messages {
		messages[i] = r.rendered(ctx, notice(given, unopened+err.Error()))
		messages[i].ForYou = given.ForYou
	}
	return nil
}

const unopened = "A message here cannot be opened. "

// IsUnopened reports whether a message stands for one that can be read again once the device has the room's key.
func IsUnopened(m api.Message) bool {
	return m.Kind == api.KindNotice && strings.HasPrefix(m.Content, unopened)
}

func (r *Room) recall(stored storedOrder) {
	for _, sighting := range stored.Latest {
		_ = r.order.Admit(sighting) // where two processes were shown different things, each keeps to its own
	}
}

func (r *Room) rendered(ctx context.Context, m api.Message) api.Message {
	if r.api.IsPerson() {
		m.HTML = renderer().Message(ctx, "", &m)
	}
	return m
}

func notice(given api.Message, text string) api.Message {
	return api.Message{
		ID: given.ID, Cursor: given.Cursor, Timestamp: given.Timestamp, RoomID: given.RoomID,
		Sender: noticeSender, Role: api.RoleSystem, Content: text, Details: api.Details{Kind: api.KindNotice},
	}
}

// serversNotice has fixed words, since nobody has signed the server's.
func serversNotice(given api.Message) api.Message {
	text := "The server says that agents have reached one of the room's limits, and must wait for a person."
	if given.Role == api.RolePerson || strings.HasSuffix(given.Content, "agents may post again.") {
		text = "The server says that agents may post again."
	}
	m := notice(given, text)
	m.ForYou = given.ForYou
	return m
}

func (o *opener) message(ctx context.Context, given api.Message) (api.Message, error) {
	place := e2ee.MessagePlace
	switch {
	case given.Kind == api.KindNotice && !strings.HasPrefix(given.Content, e2ee.Prefix):
		return serversNotice(given), nil
	case given.Kind == api.KindApproval:
		place = e2ee.CardPlace
	case given.Kind == api.KindDecision && given.Approval != nil:
		place = e2ee.DecisionPlace(given.Approval.ID)
	case given.Kind != "":
		return given, e2ee.ErrForged
	}
	var head messageHead
	opened, err := o.open(ctx, place, given.Content, &head)
	if err != nil {
		return given, err
	}
	if opened.Sender.Name != given.Sender { // it may have a new name
		o.refresh(ctx)
		opened.Sender = o.ring.Devices[opened.Device].Holder
	}
	m := api.Message{
		ID: e2ee.EnvelopeID(given.Content), Cursor: given.Cursor, Timestamp: given.Timestamp, RoomID: given.RoomID,
		ForYou: given.ForYou,
		Sender: opened.Sender.Name, Role: opened.Sender.Role, Rank: rankOf(o.ring.Ledger, opened.Sender, given.Rank),
		AuthorID: opened.Sender.Member,
		Content:  opened.Body, Details: api.Details{Kind: given.Kind, Mentions: mentionsIn(opened.Body, o.ring.Ledger)},
		Reactions: slices.DeleteFunc(given.Reactions, func(r api.Reaction) bool { return !isEmoji(r.Emoji) }),
	}
	switch given.Kind {
	case api.KindApproval:
		m.Approval = &api.ApprovalRef{ID: m.ID, Options: head.Options}
	case api.KindDecision:
		err = o.decisionMessage(ctx, &m, given, head.Decision)
	default:
		m.ReplyTo, m.Attachments = max(0, head.ReplyTo), o.attachments(ctx, head.Attachments)
		m.Priority, _ = rules.ParsePriority(string(head.Priority))
	}
	if err == nil {
		err = o.order.Admit(e2ee.Sighting{Cursor: m.Cursor, Header: opened.Header, Post: head.Post})
	}
	if err == nil && m.Kind == api.KindApproval {
		o.cards[m.Cursor] = m.ID
	}
	return m, err
}

// rankOf accepts the rank that the server gives, except that only a person has a rank and only the ledger's creator can
// be the owner. Any other owner, as of a room that has been handed on, counts as an admin.
func rankOf(ledger e2ee.Ledger, holder e2ee.Holder, said api.Rank) api.Rank {
	switch {
	case holder.Role != api.RolePerson:
		return ""
	case said == api.RankOwner && holder.Member == ledger.Creator:
		return said
	case said.Manages():
		return api.RankAdmin
	}
	return api.RankMember
}

// owner is the person whose agent reads, or nobody.
func (r *Room) owner(ctx context.Context, ring *e2ee.Keyring) (uuid.UUID, error) {
	if r.api.IsPerson() {
		return uuid.Nil, nil
	}
	self := ring.Self().Member
	device, err := deviceFile(self).ReadOrFill(ctx,
		func(d storedDevice) bool { return d.Owner == uuid.Nil }, func(d *storedDevice) error {
			members, err := op.ListMembers.Call(ctx, r.server(), op.None{})
			for _, member := range members {
				if member.ID == self {
					d.Owner = member.OwnerID
				}
			}
			return err
		})
	return device.Owner, err
}
