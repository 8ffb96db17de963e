package chat

import (
	"cmp"
	"context"
	"crypto/sha256"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	// minMessageSize is what the shortest message counts for against its room's limit.
	minMessageSize    = 64
	idempotencyWindow = 24 * time.Hour
)

// Draft is a message that somebody wants to post.
type Draft struct {
	Content string
	// ReplyTo is the cursor of the message that it answers, if any.
	ReplyTo *int64
	// Priority is low, normal, high or urgent, if the sender says.
	Priority string
	// Attachments are the IDs of files that the room keeps.
	Attachments []string
	api.SealedHints
	// IdempotencyKey, if set, makes the post safe to repeat.
	IdempotencyKey string
}

var ErrNoSender = apierr.New(apierr.InvalidName,
	`The sender is missing. Put ?sender=NAME in the URL, or "sender" in a JSON body; `+
		`a body whose Content-Type is text/* is the message itself, not JSON.`)

// Post appends a message to a room. When it returns without error, the message is on disk.
func (s *Service) Post(ctx context.Context, actor Actor, roomID string, draft Draft) (api.Posted, error) {
	// Before the room is looked up, so that the answer does not tell a closed room from none.
	if err := checkDraft(actor, draft); err != nil {
		return api.Posted{}, err
	}
	room, err := s.Resolve(ctx, roomID)
	if err != nil {
		return api.Posted{}, err
	}
	p, err := s.prepare(ctx, actor, room, SpecialPost{Draft: draft})
	if err == nil {
		if actor.IsPerson() {
			p.unmarked = true
			s.makeSpace(ctx, chargeKey{room: room.PK}, p.guessBytes())
		} else {
			p.noSpace = s.footprints.take(ctx, s.db.Queries, chargeKey{room: room.PK}, p.guessBytes(), shareForAdditions)
		}
		err = s.WithAutoJoin(ctx, actor, room, func() error { return s.writer.submit(p) })
		s.footprints.charge(chargeKey{room: room.PK}, p.moreBytes)
		s.afterRefusal(ctx, p, err)
	}
	// A sender that the gate refused still shows as active, so that people see that it is trying.
	if err == nil || refusedByGate(err) {
		s.presence.Touch(p.sender(), 0)
	}
	if err != nil {
		return api.Posted{}, s.ExplainUnread(ctx, actor, err)
	}
	if actor.IsPerson() {
		s.finishMarking(ctx, p)
	}
	return api.Posted{Message: p.message, NotListening: p.notListening, Unmatched: p.unmatched}, nil
}

func (s *Service) afterRefusal(ctx context.Context, p *post, err error) {
	switch {
	case err == nil:
	case p.nameKey == "": // it was never admitted
		s.limits.refundPost(p.actor, p.room)
	case p.paused:
		// Having been told of the pause, it must be told of its end. If this fails, it finds out by posting.
		_ = s.db.MemberSetToldPaused(ctx, p.room.PK, p.nameKey)
	}
}

// prepare does all that a post needs which takes no lock.
func (s *Service) prepare(ctx context.Context, actor Actor, room RoomRef, special SpecialPost) (p *post, err error) {
	p = &post{
		Draft: special.Draft, actor: actor, room: room, mentions: mentionKeys(special.Content),
		details: special.Details, private: special.Private, buttonOnly: special.ButtonOnly,
		liftsDailyCap: special.LiftsDailyCap, system: special.System,
		forOwner: special.ForOwner, decidesFor: special.DecidesFor,
	}
	if p.seen, err = actor.parseSeen(); err != nil {
		return nil, err
	}
	// checkDraft has passed both.
	p.details.Priority, _ = rules.ParsePriority(p.Priority)
	files, _ := rules.AttachmentIDs(p.Attachments)
	// The same words about other files are another message.
	said := p.Content + strings.Join(uuid.UUIDs(files).Strings(), " ")
	// A notice has only the server's own words.
	if room.Sealed && p.details.Kind != api.KindNotice {
		err, said = p.readSealed(), cmp.Or(p.Gist, said)
	} else if len(p.Content) > api.MaxContentBytes {
		err = rules.MessageTooLarge(p.Content)
	}
	if err != nil {
		return nil, err
	}
	if s.config.RateLimits && !actor.IsPerson() {
		p.fingerprint = fingerprintOf(actor.Identity(), said)
	}
	if p.IdempotencyKey != "" {
		p.keyHash = Digest(string(actor.role), actor.Identity(), p.IdempotencyKey)
		p.contentHash = Digest(said)
		if p.ReplyTo != nil || p.details.Kind != "" || p.details.Priority != "" {
			p.contentHash = Digest(said, string(api.JSON([]any{p.ReplyTo, p.details, p.private})))
		}
		if p.envelope != nil {
			p.contentHash = Digest() // a retry may be sealed afresh
		}
	}
	if len(files) > 0 {
		if err := s.attach(ctx, p, files); err != nil {
			return nil, err
		}
	}
	if p.system {
		return p, nil
	}
	limited := s.disk.requireSpaceToPost(actor)
	if limited == nil {
		limited = s.limits.allowPost(actor, room)
	}
	if limited != nil {
		// A possible retry is let through. If it were told that its message was not stored, the sender would post it
		// twice.
		if repeat, err := s.isRepeat(ctx, p); !repeat && err == nil {
			return nil, limited
		}
	}
	return p, nil
}

func (s *Service) isRepeat(ctx context.Context, p *post) (bool, error) {
	if p.keyHash == nil {
		return false, nil
	}
	used, err := s.db.IdempotencyKeyList(ctx, db.IdempotencyKeyListParams{
		RoomPKs: []int64{p.room.PK}, KeyHashes: [][]byte{p.keyHash}, SentAfter: time.Now().Add(-idempotencyWindow),
	})
	return len(used) > 0, err
}

func Digest(parts ...string) []byte {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return sum[:16]
}

func checkDraft(actor Actor, draft Draft) error {
	if actor == Anonymous {
		return ErrNoSender
	}
	content := draft.Content
	if len(content) > api.MaxContentBytes &&
		(len(content) > maxEnvelopeBytes || !strings.HasPrefix(content, e2ee.Prefix)) {
		return rules.MessageTooLarge(content)
	}
	_, badPriority := rules.ParsePriority(draft.Priority)
	_, badFiles := rules.AttachmentIDs(draft.Attachments)
	if err := cmp.Or(badPriority, badFiles); err != nil {
		return err
	}
	if strings.TrimSpace(content) == "" && len(draft.Attachments) == 0 {
		return rules.ErrEmptyMessage
	}
	return rules.CheckText("message", content)
}
