package membership

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// maxDirect is how many rooms of direct messages an account and its agents can have started.
const maxDirect = 100

type contact db.DirectListContactsRow

func (c contact) actor() chat.Actor {
	if c.IsAgent {
		return chat.Agent(db.Agent{ID: c.KnownID, AccountID: c.AccountID, Name: c.Name})
	}
	return chat.Person(c.KnownID, c.Name)
}

// OpenDirect gives the room in which a person or an agent writes to another, named by ID or by name, and makes it
// if need be. They must share a room or an owner. No room ID opens it, and the owner of an agent in it can read it.
// Two members can have a sealed one beside their ordinary one.
func (s *Service) OpenDirect(ctx context.Context, actor chat.Actor, to string, sealed bool) (api.RoomBrief, error) {
	var room chat.RoomRef
	var brief api.RoomBrief
	err := s.db.Tx(ctx, func(q *db.Queries) error {
		self, other, err := findContact(ctx, q, actor, to)
		if err != nil {
			return err
		}
		pair := strings.Join(slices.Sorted(slices.Values([]string{self.KnownID.String(), other.KnownID.String()})), " ")
		if sealed {
			pair += " sealed"
		}
		if err := q.DirectLock(ctx, pair); err != nil {
			return err
		}
		existing, err := postgres.Optional(q.DirectGet(ctx, pair))
		if existing != nil && err == nil {
			room = chat.RoomRef{PK: existing.PK, ID: existing.ID, Sealed: sealed}
			return chat.FindBrief(ctx, room, &brief)(q)
		}
		if err == nil && actor.IsAgent() {
			err = chat.PassGateForNewRoom(ctx, q, actor, other.KnownID)
		}
		if err != nil {
			return err
		}
		if err := s.chat.RequireSpace(ctx, q, actor.Account(), chat.ChangeBytes); err != nil {
			return err
		}
		if room, err = createDirect(ctx, q, pair, sealed, self, other); err != nil {
			return err
		}
		return chat.FindBrief(ctx, room, &brief)(q)
	})
	return brief, s.chat.ExplainUnread(ctx, actor, err)
}

func findContact(ctx context.Context, q *db.Queries, actor chat.Actor, to string) (self, other contact, err error) {
	rows, err := q.DirectListContacts(ctx, actor.Account(), actor.ID())
	if err != nil {
		return self, other, err
	}
	key := rules.NameKey(strings.TrimPrefix(strings.TrimSpace(to), "@"))
	var found []string
	for _, row := range rows {
		switch {
		case row.KnownID == actor.ID():
			self = contact(row)
		case key != "" &&
			(key == row.KnownID.String() || key == rules.NameKey(row.Name) || slices.Contains(row.Aliases, key)):
			other, found = contact(row), append(found,
				fmt.Sprintf("%s (%s of %q)", row.KnownID, contact(row).actor().Role(), row.AccountName))
		}
	}
	switch {
	case len(found) > 1:
		err = apierr.New(apierr.Invalid,
			"Several go by that name. Give one of their IDs instead: %s", strings.Join(found, ", "))
	case len(found) == 0 || self.KnownID != actor.ID():
		err = apierr.New(apierr.NotFound, "No person or agent of that name shares a room or an owner with you. "+
			"Check the name. A guest has no direct messages: mention it in the room.")
	}
	return self, other, err
}

func createDirect(
	ctx context.Context, q *db.Queries, pair string, sealed bool, starter, other contact,
) (chat.RoomRef, error) {
	if sealed && starter.IsAgent {
		return chat.RoomRef{}, apierr.New(apierr.Forbidden, "Only a person can start sealed direct messages. Ask them to.")
	}
	limits, err := lockPlan(ctx, q, starter.AccountID)
	if err != nil {
		return chat.RoomRef{}, err
	}
	if err := makeDirectPlace(ctx, q, starter.AccountID); err != nil {
		return chat.RoomRef{}, err
	}

	// A person has the owner's authority only over their own agent.
	ranks := map[chat.Actor]api.Rank{}
	notice := fmt.Sprintf("Direct messages between %s and %s.", starter.Name, other.Name)
	for _, sides := range [][2]contact{{starter, other}, {other, starter}} {
		switch side, facing := sides[0], sides[1]; {
		case side.IsAgent:
			ranks[side.actor()] = ""
			if side.AccountID != facing.KnownID && !sealed {
				ranks[chat.Person(side.AccountID, side.AccountName)] = api.RankObserver
				notice += fmt.Sprintf(" %s, who owns %s, can read them.", side.AccountName, side.Name)
			}
		case facing.AccountID == side.KnownID:
			ranks[side.actor()] = api.RankOwner
		default:
			ranks[side.actor()] = api.RankMember
		}
	}

	room := chat.RoomRef{ID: uuid.New(), Sealed: sealed}
	room.PK, err = q.RoomCreate(ctx, db.RoomCreateParams{
		ID: room.ID, OwnerID: &starter.AccountID, SizeLimit: limits.RoomBytes, Pair: &pair, Sealed: sealed,
		Name: fmt.Sprintf("%.48s & %.48s", starter.Name, other.Name), Purpose: notice,
	})
	// The two sides first, so that an observer never takes one's name.
	for _, observers := range []bool{false, true} {
		for member, rank := range ranks {
			if err == nil && (rank == api.RankObserver) == observers {
				err = chat.AddMember(ctx, q, member, room.PK, rank, 0)
			}
		}
	}
	return room, err
}

// makeDirectPlace makes room for a new direct conversation at the limit by deleting an abandoned one. Editor sessions
// come and go often, and would otherwise use up the limit. The caller holds the account's lock.
func makeDirectPlace(ctx context.Context, q *db.Queries, owner uuid.UUID) error {
	if full, err := directsUsedUp(ctx, q, owner); err != nil || !full {
		return err
	}
	abandoned, err := q.DirectLockAbandoned(ctx, owner)
	if err != nil {
		return postgres.NoRowsAs(err, apierr.New(apierr.RoomLimit,
			"An account and its agents can start %d direct conversations, and on the smaller plans those whom it invited "+
				"share that number. "+
				"Delete one in the browser first, or write in a room.", maxDirect))
	}
	return chat.DeleteRooms(ctx, q, abandoned)
}

// directsUsedUp also counts those of the invited accounts that draw on one plan, which together get ten for each of its
// rooms.
func directsUsedUp(ctx context.Context, q *db.Queries, owner uuid.UUID) (bool, error) {
	if own, err := q.DirectCount(ctx, owner); err != nil || own >= maxDirect {
		return true, err
	}
	paid, err := q.DirectCountPaid(ctx, owner)
	if err != nil {
		return false, err
	}
	limits, err := plan.Parse(paid.Plan)
	return limits.Rooms > 0 && paid.Started >= max(maxDirect, 10*int64(limits.Rooms)), err
}
