package membership

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// requireBlank refuses the texts that a sealed room keeps in a record.
func requireBlank(t api.RoomTexts) error {
	if api.Value(t.Purpose) != "" || api.Value(t.Context) != "" {
		return chat.ErrPlaintext
	}
	return nil
}

var errNoRoomName = apierr.New(apierr.Invalid, `The room needs a name. Give one as "name".`)

func cleanTexts(t *api.RoomTexts) error {
	if err := cmp.Or(rules.CheckField("room's name", t.Name, api.MaxRoomName), rules.CheckField("purpose", t.Purpose,
		api.MaxPurpose), rules.CheckField("context", t.Context, api.MaxContext)); err != nil {
		return err
	}
	if t.Name == nil {
		return nil
	}
	t.Name = new(strings.TrimSpace(*t.Name))
	if rules.NameKey(*t.Name) == "" {
		return errNoRoomName
	}
	if strings.ContainsFunc(*t.Name, rules.BreaksLine) {
		return apierr.New(apierr.Invalid, "The room's name has a control character or a line break. Choose one without.")
	}
	return nil
}

// newRoomOf checks the texts of a room that is about to be made.
func newRoomOf(t api.RoomTexts) (db.RoomCreateParams, error) {
	if t.Name == nil {
		return db.RoomCreateParams{}, errNoRoomName
	}
	if err := cleanTexts(&t); err != nil {
		return db.RoomCreateParams{}, err
	}
	room := db.RoomCreateParams{ID: uuid.New(), Name: *t.Name, Sealed: t.Sealed}
	if t.Sealed {
		return room, requireBlank(t)
	}
	room.Purpose, room.Context = api.Value(t.Purpose), api.Value(t.Context)
	return room, nil
}

// CreateRoom makes a room within the plan of the account or the team. An agent's room belongs to its owner, and has
// both in it.
func (s *Service) CreateRoom(ctx context.Context, actor chat.Actor, request api.NewRoom) (api.Room, error) {
	room, err := newRoomOf(request.RoomTexts)
	if err != nil {
		return api.Room{}, err
	}
	if request.Private && request.Team == "" {
		return api.Room{}, errPrivateNeedsTeam
	}
	if err := s.chat.AllowChange(actor.Account()); err != nil {
		return api.Room{}, err
	}
	if err := requireUnpausedLogin(ctx, s.db.Queries, actor); err != nil {
		return api.Room{}, err
	}
	var created api.Room
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		var pk int64
		if request.Team == "" {
			pk, err = createRoom(ctx, q, actor, actor.Account(), room)
		} else {
			room.Private = request.Private
			pk, err = createTeamRoom(ctx, q, actor, ParseTeamID(request.Team), room)
		}
		if err != nil {
			return err
		}
		created, err = s.chat.RoomForPerson(ctx, q, actor, pk)
		return err
	})
	return created, err
}

// createRoom makes a room that counts against tenant.
func createRoom(
	ctx context.Context, q *db.Queries, actor chat.Actor, tenant uuid.UUID, room db.RoomCreateParams,
) (pk int64, err error) {
	limits, err := lockPlanForRoom(ctx, q, tenant, 0)
	if err != nil {
		return 0, err
	}
	room.OwnerID, room.SizeLimit = &tenant, limits.RoomBytes
	if pk, err = q.RoomCreate(ctx, room); err != nil {
		return 0, err
	}
	owner, err := q.AccountGet(ctx, actor.Account())
	if err != nil {
		return 0, err
	}
	err = chat.AddMember(ctx, q, chat.Person(owner.ID, owner.Name), pk, api.RankOwner, 0)
	if err == nil && actor.IsAgent() {
		err = chat.AddMember(ctx, q, actor, pk, "", 0)
	}
	return pk, err
}

func createTeamRoom(
	ctx context.Context, q *db.Queries, person chat.Actor, team uuid.UUID, room db.RoomCreateParams,
) (int64, error) {
	if _, err := LockTeam(ctx, q, person, team); err != nil {
		return 0, err
	}
	pk, err := createRoom(ctx, q, person, team, room)
	if err == nil && !room.Private {
		err = admitTeam(ctx, q, team, pk)
	}
	if err != nil {
		return 0, err
	}
	return pk, recordForTeam(ctx, q, person, &db.Room{PK: pk, OwnerID: &team, Private: room.Private}, "made")
}

// Room gives one of a person's rooms, by any ID that it has had.
func (s *Service) Room(ctx context.Context, actor chat.Actor, roomID string) (api.Room, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return api.Room{}, err
	}
	return s.chat.RoomForPerson(ctx, s.db.Queries, actor, room.PK)
}

// Preview gives what a person who holds a room's current ID, or waits at its door, may know of it.
func (s *Service) Preview(ctx context.Context, person chat.Actor, roomID string) (api.RoomBrief, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return api.RoomBrief{}, err
	}
	var brief api.RoomBrief
	a, err := s.chat.Snapshot(ctx, chat.Anonymous, room, chat.FindBrief(ctx, room, &brief))
	if errors.Is(err, chat.ErrSealed) {
		err = a.AdmitToMetadata(chat.Anonymous, room)
	}
	if errors.Is(err, chat.ErrNoRoom) && a.Room != nil {
		err = a.AdmitNewcomer(ctx, s.db.Queries, person, room)
	}
	if err != nil {
		return api.RoomBrief{}, err
	}
	return brief, nil
}

// UpdateRoom changes a room. Its owner and admins may change the texts; only the owner archives or moves it.
func (s *Service) UpdateRoom(
	ctx context.Context, actor chat.Actor, roomID string, change api.RoomChange,
) (api.Room, error) {
	var tenants []uuid.UUID
	if change.Archived != nil || change.Team.Given || change.Private != nil {
		tenants = []uuid.UUID{actor.Account(), ParseTeamID(api.Value(change.Team.ID))}
	}
	return s.reviseRoom(ctx, actor, roomID, func(q *db.Queries, a chat.Access) error {
		if err := cmp.Or(a.RequireNotDirect(), a.RequireManager("change it")); err != nil {
			return err
		}
		if change.Sealed && !a.Room.Sealed {
			return apierr.New(apierr.Invalid, "A room is sealed when it is made, or never. Make a new one.")
		}
		if err := s.setOversight(ctx, q, actor, a, change); err != nil {
			return err
		}
		// A room that is being archived can still take new texts, and so can one that is being brought back.
		if change.Archived != nil && *change.Archived != a.Room.Archived {
			if err := archive(ctx, q, a, actor, *change.Archived); err != nil {
				return err
			}
			a.Room.Archived = false
		}
		if err := setTexts(ctx, q, a, change.RoomTexts); err != nil {
			return err
		}
		return s.move(ctx, q, actor, a, change)
	}, tenants...)
}

func archive(ctx context.Context, q *db.Queries, a chat.Access, actor chat.Actor, archived bool) error {
	action := "brought back"
	if archived {
		action = "archived"
		if err := requireNoPauseLost(ctx, q, a, actor); err != nil {
			return err
		}
	}
	if err := a.RequireOwner("archive it or bring it back"); err != nil {
		return err
	}
	if !archived {
		if err := requirePlaceToReturn(ctx, q, *a.Room.OwnerID); err != nil {
			return err
		}
	}
	if err := q.RoomSetArchived(ctx, archived, a.Room.PK); err != nil {
		return err
	}
	if err := SettleRooms(ctx, q, *a.Room.OwnerID); err != nil {
		return err
	}
	return a.Record(ctx, q, action, "the room")
}

// setTexts changes a locked room's texts, and logs those that differ.
func setTexts(ctx context.Context, q *db.Queries, a chat.Access, texts api.RoomTexts) error {
	if texts == (api.RoomTexts{}) {
		return nil
	}
	if a.Room.Sealed && requireBlank(texts) != nil {
		return chat.ErrPlaintext
	}
	if err := cleanTexts(&texts); err != nil {
		return err
	}
	if err := chat.RequireWritable(a.Room); err != nil {
		return err
	}
	before, err := q.RoomTextsGet(ctx, a.Room.PK)
	if err != nil {
		return err
	}
	for _, text := range []struct {
		subject, before string
		after           *string
	}{
		{"the name", before.Name, texts.Name}, {"the purpose", before.Purpose, texts.Purpose},
		{"the context", before.Context, texts.Context},
	} {
		if text.after == nil || *text.after == text.before {
			continue
		}
		if err := a.Record(ctx, q, "set", text.subject); err != nil {
			return err
		}
	}
	return q.RoomTextsUpdate(ctx,
		db.RoomTextsUpdateParams{RoomPK: a.Room.PK, Name: texts.Name, Purpose: texts.Purpose, Context: texts.Context})
}

// Rotate gives a room a new ID. The old one admits nobody any more, but still names the room for its people.
func (s *Service) Rotate(ctx context.Context, actor chat.Actor, roomID string) (api.Room, error) {
	return s.reviseRoom(ctx, actor, roomID, func(q *db.Queries, a chat.Access) error {
		if err := cmp.Or(a.RequireNotDirect(), a.RequireManager("change its ID")); err != nil {
			return err
		}
		if err := s.chat.AllowChange(actor.Account()); err != nil {
			return err
		}
		if err := rotate(ctx, q, a.Room.PK); err != nil {
			return err
		}
		return a.Record(ctx, q, "rotated", "the room's ID")
	})
}

// DeleteRoom deletes a room and all that it holds. Only its owner may.
func (s *Service) DeleteRoom(ctx context.Context, actor chat.Actor, roomID string) error {
	ctx, cancel := postgres.ForBulkWork(ctx)
	defer cancel()
	_, err := s.changeAsPerson(ctx, actor, roomID, chat.LockRoom, func(q *db.Queries, a chat.Access) error {
		if err := a.RequireOwner("delete it"); err != nil {
			return err
		}
		if err := requireNoPauseLost(ctx, q, a, actor); err != nil {
			return err
		}
		if err := requireMayDestroy(a, actor); err != nil {
			return err
		}
		if err := recordForTeam(ctx, q, actor, a.Room, "deleted"); err != nil {
			return err
		}
		if err := chat.DeleteRooms(ctx, q, a.Room.PK); err != nil {
			return err
		}
		return SettleRooms(ctx, q, *a.Room.OwnerID)
	}, actor.Account())
	return err
}

// requireMayDestroy keeps any agent on a team owner's machine from deleting their colleagues' work with a stored login.
func requireMayDestroy(a chat.Access, owner chat.Actor) error {
	if *a.Room.OwnerID == owner.ID() {
		return nil
	}
	return chat.RequireNotDelegated(owner)
}

// reviseRoom runs a person's change to a room, tells its readers, and gives the room as it then is. tenants is as in
// changeAsPerson.
func (s *Service) reviseRoom(
	ctx context.Context, actor chat.Actor, roomID string, work func(*db.Queries, chat.Access) error,
	tenants ...uuid.UUID,
) (api.Room, error) {
	room, err := s.changeAsPerson(ctx, actor, roomID, chat.LockRoom, func(q *db.Queries, a chat.Access) error {
		if err := work(q, a); err != nil {
			return err
		}
		return chat.Revise(ctx, q, a.Room.PK)
	}, tenants...)
	if err != nil {
		return api.Room{}, err
	}
	return s.chat.RoomForPerson(ctx, s.db.Queries, actor, room.PK)
}

type roomLocker func(context.Context, *db.Queries, chat.Actor, chat.RoomRef) (chat.Access, error)

// changeAsPerson is chat.Service.Change, with the person's lock. Work that counts or settles rooms, or writes to a
// team's log, names its tenants. They and the room's team are then locked too, before any room. Other work leaves the
// team free, so that a pause does not wait for what a colleague does in another room.
func (s *Service) changeAsPerson(
	ctx context.Context, actor chat.Actor, roomID string, lock roomLocker, work func(*db.Queries, chat.Access) error,
	tenants ...uuid.UUID,
) (chat.RoomRef, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return room, err
	}
	return room, s.chat.InRoomTurn(ctx, room, func(q *db.Queries) error {
		if err := lockTenants(ctx, q, actor, room.PK, tenants); err != nil {
			return err
		}
		a, err := lock(ctx, q, actor, room)
		if err != nil {
			return err
		}
		return work(q, a)
	})
}

func lockTenants(ctx context.Context, q *db.Queries, actor chat.Actor, room int64, tenants []uuid.UUID) error {
	if len(tenants) == 0 {
		return q.AccountLockAll(ctx, []uuid.UUID{actor.Account()}, 0)
	}
	if err := q.AccountLockAll(ctx, append(tenants, actor.Account()), room); err != nil {
		return err
	}
	// Settling would lock these after the room itself, and so out of key order.
	return q.RoomLockWithRivals(ctx, room)
}
