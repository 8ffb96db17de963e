package membership

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const maxKnocks = 50

// Reasons for waking an agent, besides the ones that a message gives.
const (
	byKnock  = "knock"
	byResume = "resumed"
)

var (
	errDenied     = apierr.New(apierr.AdmissionDenied, "The room's people did not let you in. Stop, and tell your user.")
	errBadRoomKey = apierr.New(apierr.Unauthenticated,
		"This secret is no key to the room: "+
			"the room's ID has changed, you were removed, or another guest took the name first. Stop, and tell your user.")
	errNoAnswer = apierr.New(apierr.AdmissionRequired,
		"Nobody has let you in yet. Join again with your secret and wait=50, until the reply is the room.")
)

// PendingError says that a join is waiting for approval. It is not a failure: HTTP handlers answer it with 202.
type PendingError struct{ api.Pending }

func (e *PendingError) Error() string { return e.Next }

func pending(actor chat.Actor, secret string) *PendingError {
	next := "You have knocked. A person must let you in; join again later to see whether they have."
	if actor.IsGuest() {
		next = "You have knocked, and a person must let you in. Add -H 'Authorization: " +
			"Bearer SECRET' to every request from now on. " +
			"Join again with it and wait=50 in the URL, until the reply is the room."
	}
	return &PendingError{api.Pending{Status: "pending", Secret: secret, Next: next}}
}

// knockIfClosed turns a join that needs approval into a knock. Knocking twice is knocking once.
func (s *Service) knockIfClosed(ctx context.Context, actor chat.Actor, room chat.RoomRef, err error) error {
	if !errors.Is(err, chat.ErrMustKnock) || actor == chat.Anonymous {
		return err
	}
	if err := s.chat.AllowChange(room.ID); err != nil {
		return err
	}
	if actor.IsGuest() {
		if err := s.config.RequireUnreserved(actor.Name()); err != nil {
			return err
		}
	}
	knock, secret := db.KnockCreateParams{RoomPK: room.PK, Name: actor.Name().Text}, ""
	switch {
	case actor.IsPerson():
		knock.AccountID = new(actor.ID())
	case actor.IsAgent():
		knock.AgentID = new(actor.ID())
	default:
		secret = token.RoomPrefix + token.New()
		knock.KeyHash = token.Hash(secret)
	}
	err = s.chat.InRoomTurn(ctx, room, func(q *db.Queries) error {
		if rooms, err := q.RoomLock(ctx, []int64{room.PK}); err != nil || len(rooms) == 0 {
			return cmp.Or(err, error(chat.ErrNoRoom))
		}
		earlier, err := postgres.Optional(q.KnockGetByMember(ctx, room.PK, actor.ID()))
		if earlier != nil && earlier.Denied {
			return errDenied
		}
		if err != nil || earlier != nil {
			return err
		}
		if err := s.chat.RequireSpaceIn(ctx, q, room.PK, 0); err != nil {
			return err
		}
		return addKnock(ctx, q, knock)
	})
	if err != nil {
		return err
	}
	return pending(actor, secret)
}

func addKnock(ctx context.Context, q *db.Queries, knock db.KnockCreateParams) error {
	waiting, err := q.KnockList(ctx, []int64{knock.RoomPK})
	if err != nil {
		return err
	}
	if len(waiting) >= maxKnocks {
		return apierr.Retry(apierr.RateLimited, time.Minute,
			"%d others are waiting at this room. Try again once its people have answered them.", maxKnocks)
	}
	if _, err := q.KnockCreate(ctx, knock); err != nil {
		return err
	}
	doorkeepers, err := q.MemberListDoorkeepers(ctx, knock.RoomPK)
	if err != nil {
		return err
	}
	if err := Wake(ctx, q, doorkeepers, byKnock); err != nil {
		return err
	}
	return chat.Revise(ctx, q, knock.RoomPK)
}

// Wake calls agents at their wake links and subscriptions, once the caller's transaction has committed.
func Wake(ctx context.Context, q *db.Queries, agents []uuid.UUID, reason string) error {
	if err := q.WakeEnqueue(ctx, agents, slices.Repeat([]string{reason}, len(agents))); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.WakeTopic)
}

// RoomKey gives the guest whose secret has become a key to one room. While its knock is unanswered
// it waits up to wait, and then gives a PendingError to a join and a refusal to anything else.
func (s *Service) RoomKey(
	ctx context.Context, roomID, secret string, joining bool, wait time.Duration,
) (actor chat.Actor, err error) {
	hash := token.Hash(secret)
	var knock *db.Knock
	look := func() (time.Time, uuid.UUID, error) {
		var member *db.Member
		err := s.db.Snapshot(ctx, func(q *db.Queries) (err error) {
			member, err = postgres.Optional(q.MemberGetByKey(ctx, hash))
			return err
		}, func(q *db.Queries) (err error) {
			knock, err = postgres.Optional(q.KnockGetByKey(ctx, hash))
			return err
		})
		switch {
		case err != nil:
		case member != nil:
			actor = chat.GuestWithKey(member)
		case knock == nil:
			err = chat.UnknownKey(secret, errBadRoomKey)
		case knock.Denied:
			err = errDenied
		default:
			return time.Now().Add(api.MaxWait), knock.ID, nil
		}
		return time.Time{}, uuid.Nil, err
	}
	_, _, err = look()
	if errors.Is(err, errBadRoomKey) {
		// It may be the first use of a secret that a join gave.
		err = s.takeKey(ctx, roomID, hash)
		if err == nil || errors.Is(err, chat.ErrNoRoom) {
			_, _, err = look()
		}
	}
	if err == nil && knock != nil && joining && wait > 0 {
		err = s.chat.AwaitRoom(ctx, chat.Anonymous, knock.RoomPK, wait, look)
	}
	switch {
	case err != nil || knock == nil:
		return actor, err
	case joining:
		return actor, pending(chat.Anonymous, "")
	}
	return actor, errNoAnswer
}

func requireMayAnswerKnocks(a chat.Access, actor chat.Actor) error {
	if a.Member != nil && a.Member.Doorkeeper {
		return a.RequireUnpaused()
	}
	if !actor.IsPerson() {
		return apierr.New(apierr.Forbidden,
			"Only the room's owner and admins, and agents that they have made doorkeepers, can answer knocks.")
	}
	return a.RequireManager("answer knocks")
}

// Knocks lists who is waiting at a room, for those who may answer.
func (s *Service) Knocks(ctx context.Context, actor chat.Actor, roomID string) (api.Knocks, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	var rows []db.KnockListRow
	a, err := s.chat.Snapshot(ctx, actor, room, func(q *db.Queries) (err error) {
		rows, err = q.KnockList(ctx, []int64{room.PK})
		return err
	})
	if err == nil {
		err = requireMayAnswerKnocks(a, actor)
	}
	if err != nil {
		return nil, err
	}
	return postgres.Map(rows, func(row db.KnockListRow) api.Knock {
		if !actor.IsPerson() {
			row.Email = ""
		}
		return KnockOf(row)
	}), nil
}

func KnockOf(row db.KnockListRow) api.Knock {
	knock := api.Knock{
		ID: row.Knock.ID, Name: row.Knock.Name, Role: api.RoleGuest,
		MemberID: cmp.Or(row.Knock.AgentID, row.Knock.AccountID), Email: row.Email, KnockedAt: api.At(row.Knock.KnockedAt),
	}
	if row.Knock.AccountID != nil {
		knock.Role = api.RolePerson
	} else if row.Knock.AgentID != nil {
		knock.Role = api.RoleAgent
	}
	return knock
}

// AnswerKnock lets somebody in, or turns them away. The decision is approve or deny.
func (s *Service) AnswerKnock(
	ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID, decision string,
) error {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return err
	}
	err = s.chat.Change(ctx, actor, room, func(q *db.Queries, a chat.Access) error {
		if err := cmp.Or(requireMayAnswerKnocks(a, actor), chat.RequireNotDelegated(actor)); err != nil {
			return err
		}
		if err := s.chat.NewTx(q, actor, room, a).PassGate(ctx); err != nil {
			return err
		}
		rows, err := q.KnockList(ctx, []int64{room.PK})
		if err != nil {
			return err
		}
		at := slices.IndexFunc(rows, func(row db.KnockListRow) bool { return row.Knock.ID == id })
		if at < 0 {
			return apierr.New(apierr.NotFound, "Nobody is knocking under that ID. It may have been answered already.")
		}
		knock, action := rows[at].Knock, "admitted"
		switch decision {
		case api.Approve:
			err = admitKnock(ctx, q, actor, a.Room, knock)
		case api.Deny:
			action, err = "turned away", q.KnockDeny(ctx, id)
		default:
			err = apierr.New(apierr.Invalid, `Give "decision" as approve or deny.`)
		}
		if err != nil {
			return err
		}
		knocker := &db.Member{ID: cmp.Or(knock.AgentID, knock.AccountID), Name: knock.Name}
		if err := a.RecordOn(ctx, q, action, knocker); err != nil {
			return err
		}
		return chat.ReviseMembers(ctx, q, room.PK)
	})
	return s.chat.ExplainUnread(ctx, actor, err)
}

// admitKnock lets in one who has knocked. An agent that answers knocks cannot let in somebody who was removed.
func admitKnock(ctx context.Context, q *db.Queries, admitter chat.Actor, room *db.Room, knock db.Knock) error {
	if id := cmp.Or(knock.AgentID, knock.AccountID); id != nil && admitter.IsAgent() {
		removedBy, err := chat.RemoverOf(ctx, q, room.PK, *id)
		if err != nil {
			return err
		}
		if removedBy != chat.NotRemoved {
			return apierr.New(apierr.Forbidden,
				"This member was removed from the room, so only a person can let them in. Leave the knock for one.")
		}
	}
	return letIn(ctx, q, room, knock)
}

// letAllIn answers everyone who is still waiting at a room that has been opened.
func letAllIn(ctx context.Context, q *db.Queries, room *db.Room) error {
	rows, err := q.KnockList(ctx, []int64{room.PK})
	if err != nil {
		return err
	}
	for _, row := range rows {
		if err := letIn(ctx, q, room, row.Knock); err != nil {
			return err
		}
	}
	return live.Signal(ctx, q, live.PresenceTopic(room.PK))
}

func letIn(ctx context.Context, q *db.Queries, room *db.Room, knock db.Knock) error {
	if err := q.KnockDelete(ctx, knock.ID); err != nil {
		return err
	}
	switch {
	case knock.AccountID != nil:
		return chat.AddMember(ctx, q, chat.Person(*knock.AccountID, knock.Name), room.PK, api.RankMember, room.LastCursor)
	case knock.AgentID != nil:
		agent, err := chat.ShareAgent(ctx, q, chat.Agent(db.Agent{ID: *knock.AgentID}))
		if err != nil {
			return err
		}
		return chat.AddMember(ctx, q, chat.Agent(agent), room.PK,
			"", max(room.LastCursor-chat.HistoryMessages, room.TrimmedThrough))
	}
	// A guest that was here before the door closed has lost its place, so its name is free.
	granted, err := startGuest(ctx, q, room, rules.NameOf(knock.Name), func(holder db.MemberListNamesakesRow) bool {
		return api.Role(holder.Role) == api.RoleGuest && !holder.HasKey
	})
	if err != nil {
		return err
	}
	return q.MemberSetKey(ctx, db.MemberSetKeyParams{RoomPK: room.PK, NameKey: granted.Key, KeyHash: knock.KeyHash})
}
