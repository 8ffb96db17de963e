package chat

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Participant describes an actor that has been admitted to a room, for the packages that store things in rooms.
type Participant struct {
	RoomPK int64
	Role   api.Role
	Rank   api.Rank
	// ID is the person or the agent, and AccountID that person or the agent's owner. A guest has neither.
	ID, AccountID uuid.UUID
	Name, NameKey string
	// CanDecide is false for agents, and for tokens that agents can read.
	CanDecide bool
	// Paused is set for a guest or an agent that must not post.
	Paused bool
	// Owns is as in Access.
	Owns, Sealed bool
	Admission    string
	// LastPersonCursor is the last thing that a person wrote in the room.
	LastPersonCursor int64

	tenant uuid.UUID
}

func (a Access) Participant(actor Actor) Participant {
	s := Participant{
		RoomPK: a.Room.PK, Role: actor.role, ID: actor.id, AccountID: actor.accountID, Name: actor.name.Text,
		NameKey:   actor.name.Key,
		CanDecide: actor.IsPerson() && !actor.delegated, Paused: !actor.IsPerson() && a.Paused(),
		LastPersonCursor: a.Room.LastPersonCursor,
		Owns:             a.Owns(), Sealed: a.Room.Sealed,
		Admission: a.Room.Admission, tenant: TenantOf(a.Room),
	}
	if a.Member != nil {
		s.Rank, s.Name, s.NameKey = a.Rank(), a.Member.Name, a.Member.NameKey
	}
	return s
}

// Tx is a transaction that holds a room's lock, on behalf of an admitted actor.
type Tx struct {
	Participant
	Q *db.Queries

	service *Service
	actor   Actor
	room    RoomRef
	Access  Access
	refusal error
}

func (s *Service) NewTx(q *db.Queries, actor Actor, room RoomRef, a Access) *Tx {
	return &Tx{Participant: a.Participant(actor), Q: q, service: s, actor: actor, room: room, Access: a}
}

// Within admits an actor, runs work under the room's lock, and then makes the room's readers read it again. It does not
// apply the gate: WithinGate does. If work returns a refusal from Post, the transaction still commits, because the
// refusal may have put the room on hold.
func (s *Service) Within(ctx context.Context, actor Actor, roomID string, work func(*Tx) error) error {
	room, err := s.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	var refusal error
	err = s.WithAutoJoin(ctx, actor, room, func() error {
		return s.Change(ctx, actor, room, func(q *db.Queries, a Access) error {
			tx := s.NewTx(q, actor, room, a)
			if err := work(tx); err != nil && !errors.Is(err, tx.refusal) {
				return err
			}
			refusal = tx.refusal
			if refusedByGate(refusal) {
				return nil // nothing has changed that readers could see
			}
			return Revise(ctx, q, room.PK)
		})
	})
	return s.ExplainUnread(ctx, actor, cmp.Or(err, refusal))
}

// SpecialPost is a post that the server or a feature makes, such as a notice, an approval request or a decision.
type SpecialPost struct {
	Draft
	Details api.Details
	// Private passes every rule, and counts against the budget, but puts no message in the room.
	Private bool
	// ButtonOnly marks a person's press of a button with no words, which agents need not read before they post.
	ButtonOnly bool
	// DecidesFor is the name key of the member whose approval request a decision answers.
	DecidesFor string
	// LiftsDailyCap restarts the day's count of posts. System makes the server the sender.
	LiftsDailyCap, System bool
	// ForOwner lists a notice among the things that need the room's owner, who must be the actor. It wakes no agent.
	ForOwner bool
}

// Post sends a message down the one posting path, as a batch of its own. Call it before any other change.
func (tx *Tx) Post(ctx context.Context, special SpecialPost) (api.Message, error) {
	s := tx.service
	if err := checkDraft(tx.actor, special.Draft); err != nil {
		return api.Message{}, err
	}
	p, err := s.prepare(ctx, tx.actor, tx.room, special)
	if err != nil {
		return api.Message{}, err
	}
	// An approval request's text is stored twice. People's changes have made space before the transaction.
	room := chargeKey{room: tx.RoomPK}
	if tx.actor.IsPerson() {
		s.footprints.charge(room, 2*p.guessBytes())
	} else {
		p.noSpace = s.footprints.take(ctx, tx.Q, room, 2*p.guessBytes(), shareForApprovals)
	}
	b := s.writer.newBatch([]*post{p}, true)
	if err := RunSteps(tx.Q, b.reads(ctx)); err != nil {
		return api.Message{}, err
	}
	writes, err := b.writes(ctx, tx.Q)
	if err == nil {
		err = RunSteps(tx.Q, writes)
	}
	if err != nil {
		return api.Message{}, err
	}
	s.footprints.charge(room, p.moreBytes)
	// The batch has signalled only the other replicas.
	if len(b.woken) > 0 {
		if err := live.Signal(ctx, tx.Q, live.WakeTopic); err != nil {
			return api.Message{}, err
		}
	}
	if p.paused {
		if err := tx.Q.MemberSetToldPaused(ctx, tx.RoomPK, p.nameKey); err != nil {
			return api.Message{}, err
		}
	}
	tx.refusal = p.err
	if p.err == nil && !p.system {
		s.presence.Touch(p.sender(), 0)
	}
	return p.message, p.err
}

func RunSteps(q *db.Queries, steps []postgres.Step) error {
	for _, step := range steps {
		if err := step(q); err != nil {
			return err
		}
	}
	return nil
}

// AllowChange counts a change that is no post against the rate limit.
func (tx *Tx) AllowChange() error { return tx.service.limits.allowPost(tx.actor, tx.room) }

// Record adds a line to the room's audit log. detail says more about it, and may be empty.
func (tx *Tx) Record(ctx context.Context, action string, subjectID *uuid.UUID, subject, detail string) error {
	entry := tx.Access.auditEntry(action, subject)
	entry.SubjectID, entry.Detail = subjectID, detail
	return tx.Q.AuditRecord(ctx, entry)
}
