package chat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/mention"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

// roster is who can be addressed in a room, by name key.
type roster map[string]*db.MemberListRosterRow

// addressee is a member that a message is meant for, and why. A wake-up gives the same reason.
type addressee struct {
	*db.MemberListRosterRow
	reason string
}

// The reasons why a message is addressed to a member.
const (
	byMention  = "mention"
	byDirect   = "direct_message"
	byReply    = "reply"
	byPerson   = "person"
	byDecision = "decision"
)

var spacedName = strings.NewReplacer("-", " ", "_", " ")

// named lets @build-bot mean Build Bot, where nobody has the very name.
func (r roster) named(key string) *db.MemberListRosterRow {
	return cmp.Or(r[key], r[spacedName.Replace(key)])
}

// mentionKeys gives, for each mention, the keys that it could mean, the longest first.
func mentionKeys(content string) [][]string {
	mentions := mention.Candidates(content, api.MaxName)
	for _, names := range mentions {
		for i, name := range names {
			names[i] = rules.NameKey(name)
		}
	}
	return mentions
}

// maxUnmatched is how many mentions of nobody a sender is told of.
const maxUnmatched = 5

// needsRoster is false for the usual post between guests, which then costs no query for it.
func (p *post) needsRoster() bool { return p.actor.IsPerson() || p.mayAddressPeople() }

// mayAddressPeople is false for the usual post from a person, which can only be meant for a room's one agent.
func (p *post) mayAddressPeople() bool {
	return len(p.mentions) > 0 || p.ReplyTo != nil || p.room.Direct || p.recipients.any() ||
		(p.actor.IsPerson() && p.details.Kind != "")
}

// address works out whom a message is meant for: those it mentions, the sender of what it answers, the
// other side of direct messages, and the room's only agent if a person wrote it.
func (b *batch) address(p *post, room *batchRoom) (addressed []addressee) {
	if !p.needsRoster() || p.forOwner {
		return nil
	}
	m, members := &p.message, room.roster
	added := map[string]bool{p.nameKey: true}
	add := func(member *db.MemberListRosterRow, reason string) {
		if member != nil && !added[member.NameKey] {
			added[member.NameKey], addressed = true, append(addressed, addressee{member, reason})
			m.Addressees = append(m.Addressees, member.NameKey)
		}
	}
	if p.actor.isHook() {
		p.addressRecipients(members, add)
		return addressed
	}
	if p.decidesFor != "" {
		add(members[p.decidesFor], byDecision)
	}
	if p.private {
		return addressed
	}

	for _, keys := range p.mentions {
		at := slices.IndexFunc(keys, func(key string) bool { return members.named(key) != nil || key == api.Everyone })
		if at < 0 {
			if shortest := keys[len(keys)-1]; len(p.unmatched) < maxUnmatched && !slices.Contains(p.unmatched, shortest) &&
				shortest != "" {
				p.unmatched = append(p.unmatched, shortest)
			}
			continue
		}
		name, member := api.Everyone, members.named(keys[at])
		add(member, byMention)
		if member != nil {
			name = member.Name
		}
		if !slices.Contains(m.Mentions, name) {
			m.Mentions = append(m.Mentions, name)
		}
	}
	var answered db.MessageListSendersRow
	if p.ReplyTo != nil {
		m.ReplyTo, answered = *p.ReplyTo, b.answered[messageKey{p.room.PK, *p.ReplyTo}]
	}
	everyone := slices.Contains(m.Mentions, api.Everyone) || m.Kind == api.KindNotice
	var agents []*db.MemberListRosterRow
	for _, member := range members {
		// Guests never leave, so only recent ones count as being there.
		present := member.ID != nil || member.Recent
		switch {
		case p.room.Direct:
			add(member, byDirect)
		case everyone && present:
			add(member, byMention)
		case sentBy(answered, member):
			add(member, byReply)
		}
		if present && api.Role(member.Role) != api.RolePerson {
			agents = append(agents, member)
		}
	}
	if p.actor.IsPerson() && len(agents) == 1 {
		add(agents[0], byPerson)
	}
	if everyone {
		m.Addressees = []string{api.Everyone}
	}
	return addressed
}

func sentBy(message db.MessageListSendersRow, member *db.MemberListRosterRow) bool {
	if message.AuthorID != nil {
		return member.ID != nil && *member.ID == *message.AuthorID
	}
	return member.ID == nil && message.Sender != "" && rules.NameKey(message.Sender) == member.NameKey
}

// notify tells the sender who is not listening, wakes the agents that can be woken, and notes the message for people.
func (b *batch) notify(p *post, addressed []addressee) {
	if p.forOwner {
		b.addMention(p, p.actor.id)
	}
	for _, to := range addressed {
		listening := to.ListeningElsewhere || b.presence.ListeningHere(live.MemberRef{Room: p.room.PK, NameKey: to.NameKey})
		if !listening && (to.reason == byMention || to.reason == byDirect) {
			p.notListening = append(p.notListening, to.Name)
		}
		switch {
		case to.Wakeable && !b.rooms[p.room.PK].locked.Paused:
			b.woken, b.wakeReasons = append(b.woken, *to.ID), append(b.wakeReasons, to.reason)
		case api.Role(to.Role) == api.RolePerson && (p.message.Kind == "" || p.actor.isHook()):
			b.addMention(p, *to.ID)
		}
	}
	slices.Sort(p.notListening)
}

func (b *batch) addMention(p *post, person uuid.UUID) {
	rows := &b.mentions
	rows.AccountIDs, rows.RoomPKs, rows.Cursors = append(rows.AccountIDs, person), append(rows.RoomPKs, p.room.PK),
		append(rows.Cursors, p.message.Cursor)
}

func AddressedTo(m *api.Message, nameKey string) bool {
	return slices.Contains(m.Addressees, nameKey) || slices.Contains(m.Addressees, api.Everyone)
}
