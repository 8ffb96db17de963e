package chat

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ErrNoRoom is the same for a room that does not exist and for one that is somebody else's.
var ErrNoRoom = apierr.New(apierr.NotFound,
	"No room has this ID, or it is closed to you. Check the ID; "+
		"if the room was deleted or its ID changed, ask whoever invited you for a new invitation.")

// errNotJoined is ErrNoRoom for an agent that holds the room's ID, and so may join.
var errNotJoined = new(*ErrNoRoom)

// RoomRef identifies a room. ID is the one that the caller used, which may be an earlier ID of the room.
type RoomRef struct {
	PK             int64
	ID             uuid.UUID
	Direct, Sealed bool
	// pair is the two members of direct messages.
	pair [2]uuid.UUID
}

// otherThan gives the member of direct messages to whom an actor writes.
func (r RoomRef) otherThan(actor Actor) uuid.UUID {
	if r.pair[0] == actor.id {
		return r.pair[1]
	}
	return r.pair[0]
}

func (s *Service) Resolve(ctx context.Context, roomID string) (RoomRef, error) {
	id, err := uuid.Parse(roomID)
	if err != nil {
		return RoomRef{}, ErrNoRoom
	}
	return s.ResolveWith(ctx, s.db.Queries, id)
}

func (s *Service) ResolveWith(ctx context.Context, q *db.Queries, id uuid.UUID) (RoomRef, error) {
	if room, ok := s.refs.Get(id); ok {
		return room, nil
	}
	row, err := q.RoomResolve(ctx, id)
	if postgres.NoRows(err) {
		return RoomRef{}, ErrNoRoom
	}
	if err != nil {
		return RoomRef{}, err
	}
	room := RoomRef{PK: row.PK, ID: id, Direct: row.Pair != nil, Sealed: row.Sealed}
	if room.Direct {
		sides := strings.Fields(*row.Pair)
		room.pair = [2]uuid.UUID{uuid.MustParse(sides[0]), uuid.MustParse(sides[1])}
	}
	s.refs.Add(id, room)
	return room, nil
}

// Access is a room's row and the actor's member row in it. Room is nil if the room is gone, and Member is nil if the
// actor is not a member.
type Access struct {
	Room   *db.Room
	Member *db.Member
	// via is as in Actor, for the audit log.
	via string
}

// admit is the one rule for who gets into a room.
func (a Access) admit(actor Actor, room RoomRef) error {
	err := a.AdmitToMetadata(actor, room)
	if !errors.Is(err, ErrNoRoom) && a.Room.Sealed && !actor.IsPerson() && !actor.unseals {
		return ErrSealed
	}
	return err
}

// AdmitToMetadata is admit without the check for sealed rooms. Use it only where nothing that members wrote is shown.
func (a Access) AdmitToMetadata(actor Actor, room RoomRef) error {
	switch {
	case a.Room == nil, a.Room.ExpiresAt != nil && a.Room.ExpiresAt.Before(time.Now()):
		return ErrNoRoom
	case !actor.IsGuest() && a.Member != nil:
	case actor.IsGuest() && actor.keyHash != "":
		if a.Member == nil || string(a.Member.KeyHash) != actor.keyHash {
			return ErrNoRoom
		}
	case actor.IsPerson(), a.Room.ID != room.ID, a.IsDirect():
		return ErrNoRoom
	case actor.IsAgent():
		return errNotJoined
	case a.Room.Admission == api.AdmissionApproval:
		return ErrMustKnock
	case a.Member != nil && (api.Role(a.Member.Role) != api.RoleGuest || a.Member.KeyHash != nil):
		return nameTaken(a.Member.Name)
	}
	return nil
}

func nameTaken(name string) error {
	return apierr.New(apierr.NameTaken,
		"The name %q belongs to a member of this room who has signed in or has a key. Choose another name.", name)
}

func (a Access) IsDirect() bool { return a.Room.Pair != nil }

func (a Access) Rank() api.Rank { return api.Rank(a.Member.Rank) }

func (a Access) RequireManager(action string) error {
	if !a.Rank().Manages() {
		return apierr.New(apierr.Forbidden, "Only the room's owner and admins can %s. Ask one of them.", action)
	}
	return nil
}

// Owns reports whether the actor is a person who may delete the room. Direct messages belong to whoever started them,
// whatever their rank there.
func (a Access) Owns() bool {
	if a.Member == nil || a.Member.AccountID == nil || a.Room.OwnerID == nil {
		return false
	}
	return a.Rank() == api.RankOwner || *a.Room.OwnerID == *a.Member.AccountID
}

func (a Access) RequireOwner(action string) error {
	if !a.Owns() {
		return apierr.New(apierr.Forbidden, "Only the room's owner can %s. Ask them.", action)
	}
	return nil
}

var ErrDirect = apierr.New(apierr.Forbidden,
	"These are direct messages, which have no settings and always the same two members. Do this in a room.")

// RequireNotDirect refuses an action that only applies to ordinary rooms.
func (a Access) RequireNotDirect() error {
	if a.IsDirect() {
		return ErrDirect
	}
	return nil
}

// requireMayWrite refuses those who may read a room but not speak in it.
func (a Access) requireMayWrite(actor Actor) error {
	switch {
	case actor.delegated:
		return apierr.New(apierr.Forbidden,
			"This token cannot speak as you. Post as an agent under /agent, or use a token with the scope full.")
	case a.Member != nil && a.Rank() == api.RankObserver:
		return apierr.New(apierr.Forbidden,
			"You can read your agent's direct messages, but not write in them. Write to either side directly.")
	}
	return nil
}

// PreferIndexes is a step that makes the later steps of a transaction use indexes. They look up a few rows by key, and
// the planner's statistics could otherwise choose a scan.
func PreferIndexes(ctx context.Context) postgres.Step {
	return func(q *db.Queries) error { return q.ConnectionPreferIndexes(ctx) }
}

func FindRoom(ctx context.Context, pk int64, into **db.Room) postgres.Step {
	return func(q *db.Queries) (err error) {
		*into, err = postgres.Optional(q.RoomGet(ctx, pk))
		return err
	}
}

// FindMember is the step that fills a.member.
func (a *Access) FindMember(ctx context.Context, actor Actor, room RoomRef) postgres.Step {
	return func(q *db.Queries) (err error) {
		var members []db.Member
		if !actor.IsGuest() {
			members, err = q.MemberListByID(ctx, []int64{room.PK}, []uuid.UUID{actor.id})
		} else {
			members, err = q.MemberListByName(ctx, []int64{room.PK}, []string{actor.name.Key})
		}
		a.Member, a.via = First(members), actor.via
		return err
	}
}

func First[T any](rows []T) *T {
	if len(rows) == 0 {
		return nil
	}
	return &rows[0]
}

// Snapshot checks that an actor may read a room, and runs further steps on the same database snapshot in the same round
// trip. The caller must discard what they read if it returns an error.
func (s *Service) Snapshot(ctx context.Context, actor Actor, room RoomRef, more ...postgres.Step) (Access, error) {
	var a Access
	steps := []postgres.Step{FindRoom(ctx, room.PK, &a.Room)}
	if actor != Anonymous {
		steps = append(steps, a.FindMember(ctx, actor, room))
	}
	if actor.IsAgent() {
		steps = append(steps, CheckKey(ctx, actor))
	}
	if err := s.db.Snapshot(ctx, append(steps, more...)...); err != nil {
		return a, err
	}
	return a, a.admit(actor, room)
}

// WithAutoJoin calls start. If that fails because an agent has the room's ID but is not a member, it joins the agent to
// the room and calls start again.
func (s *Service) WithAutoJoin(ctx context.Context, actor Actor, room RoomRef, start func() error) error {
	err := start()
	if !errors.Is(err, errNotJoined) {
		return err
	}
	if err := s.JoinRoom(ctx, actor, room, HistoryMessages); err != nil {
		return err
	}
	return start()
}

// SnapshotOrJoin is Snapshot, but first joins an agent that has the room's ID and is not yet a member.
func (s *Service) SnapshotOrJoin(
	ctx context.Context, actor Actor, room RoomRef, more ...postgres.Step,
) (a Access, err error) {
	err = s.WithAutoJoin(ctx, actor, room, func() (err error) {
		a, err = s.Snapshot(ctx, actor, room, more...)
		return err
	})
	return a, err
}

// Change admits an actor and runs work in a transaction that holds the room's lock.
func (s *Service) Change(ctx context.Context, actor Actor, room RoomRef, work func(*db.Queries, Access) error) error {
	return s.InRoomTurn(ctx, room, func(q *db.Queries) error {
		a, err := LockRoom(ctx, q, actor, room)
		if err != nil {
			return err
		}
		return work(q, a)
	})
}

// InRoomTurn runs a transaction that will lock the room. Requests for one room queue in this process first, so a room
// that stays locked ties up one connection and not the whole pool.
func (s *Service) InRoomTurn(ctx context.Context, room RoomRef, work func(*db.Queries) error) error {
	s.makeSpace(ctx, chargeKey{room: room.PK}, ChangeBytes)
	done, err := s.turns.take(ctx, room.PK)
	if err != nil {
		return err
	}
	defer done()
	return s.db.Tx(ctx, work)
}

func LockRoom(ctx context.Context, q *db.Queries, actor Actor, room RoomRef) (Access, error) {
	rooms, err := q.RoomLock(ctx, []int64{room.PK})
	if err != nil {
		return Access{}, err
	}
	a := Access{Room: First(rooms)}
	if err := a.FindMember(ctx, actor, room)(q); err != nil {
		return a, err
	}
	return a, a.admit(actor, room)
}

// Revise raises the rooms' revisions, which makes their readers on every replica check their access and read again.
func Revise(ctx context.Context, q *db.Queries, rooms ...int64) error {
	if err := q.RoomRevise(ctx, rooms); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.Topics(live.RoomTopic, rooms)...)
}

// ErrMustKnock refuses a newcomer to a room that admits by approval.
var ErrMustKnock = apierr.New(apierr.AdmissionRequired,
	"This room lets in only those whom its people approve. Join it with your name to knock, and follow the reply.")

// ReviseMembers is Revise for a change to who is in the rooms.
func ReviseMembers(ctx context.Context, q *db.Queries, rooms ...int64) error {
	if err := live.Signal(ctx, q, live.Topics(live.PresenceTopic, rooms)...); err != nil {
		return err
	}
	return Revise(ctx, q, rooms...)
}
