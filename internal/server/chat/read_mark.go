package chat

import (
	"context"

	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ReadMark is how far a person has read, and which messages they have had on screen or dismissed.
type ReadMark struct {
	Cursor int64
	// Mentions are the cursors of those messages. Nil stands for all through Cursor.
	Mentions []int64
	// Change is the last change to the workspace that they have seen, or 0.
	Change int64
}

// MarkRead records a person's mark, which never moves back, and takes its mentions out of what needs them.
func (s *Service) MarkRead(ctx context.Context, actor Actor, roomID string, mark ReadMark) error {
	if err := RequireNotDelegated(actor); err != nil {
		return err
	}
	room, err := s.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	a, err := s.Snapshot(ctx, actor, room)
	if err != nil {
		return err
	}
	if err := CheckCursor("cursor", mark.Cursor, a.Room.LastCursor); err != nil {
		return err
	}
	return s.markRead(ctx, actor, room.PK, mark)
}

// markWritersRead moves people's marks to their own posts, since whoever writes has caught up.
func (b *batch) markWritersRead(ctx context.Context) []postgres.Step {
	latest := map[live.MemberRef]int64{}
	for _, p := range b.settled {
		if p.unmarked && p.err == nil {
			latest[p.sender()] = max(latest[p.sender()], p.message.Cursor)
		}
	}
	var marks db.MemberMarkReadIfFreeParams
	for person, cursor := range latest {
		marks.RoomPKs, marks.NameKeys = append(marks.RoomPKs, person.Room), append(marks.NameKeys, person.NameKey)
		marks.Cursors = append(marks.Cursors, cursor)
	}
	return when(len(latest), func(q *db.Queries) error {
		marked, err := q.MemberMarkReadIfFree(ctx, marks)
		for _, person := range marked {
			delete(latest, live.MemberRef{Room: person.RoomPK, NameKey: person.NameKey})
		}
		for _, p := range b.settled {
			p.unmarked = latest[p.sender()] > 0
		}
		return err
	})
}

// finishMarking does what the batch has left of a person's mark. They have also dealt with the message that they
// answer. The post stands even if this fails.
func (s *Service) finishMarking(ctx context.Context, p *post) {
	mark := ReadMark{Cursor: p.message.Cursor, Mentions: []int64{}}
	if p.ReplyTo != nil {
		mark.Mentions = append(mark.Mentions, *p.ReplyTo)
	}
	if p.unmarked || p.ReplyTo != nil {
		_ = s.markRead(ctx, p.actor, p.room.PK, mark)
	}
}

func (s *Service) markRead(ctx context.Context, person Actor, room int64, mark ReadMark) error {
	if err := s.db.MemberMarkRead(ctx,
		db.MemberMarkReadParams{RoomPK: room, AccountID: person.id, Cursor: mark.Cursor}); err != nil {
		return err
	}
	if mark.Change > 0 {
		seen := db.ProgressMarkSeenParams{RoomPK: room, AccountID: person.id, Number: mark.Change}
		if err := s.db.ProgressMarkSeen(ctx, seen); err != nil {
			return err
		}
	}
	settled := db.MentionDeleteParams{AccountID: person.id, RoomPK: room, Cursors: mark.Mentions}
	if mark.Mentions == nil {
		settled.Through = mark.Cursor
	} else if len(mark.Mentions) == 0 {
		return nil
	}
	deleted, err := s.db.MentionDelete(ctx, settled)
	if err != nil || deleted == 0 {
		return err
	}
	return s.bus.SignalNow(ctx, live.MembershipTopic(person.id))
}
