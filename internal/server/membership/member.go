package membership

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/reading"
)

// FindMember finds a member of a locked room by its ID or its name.
func FindMember(ctx context.Context, q *db.Queries, room int64, idOrName string) (*db.Member, error) {
	var members []db.Member
	id, err := uuid.Parse(idOrName)
	// A guest could take another member's ID for its name, so the ID comes first.
	if err == nil {
		if members, err = q.MemberListByID(ctx, []int64{room}, []uuid.UUID{id}); err != nil {
			return nil, err
		}
	}
	if len(members) == 0 && utf8.ValidString(idOrName) && !strings.Contains(idOrName, "\x00") {
		if members, err = q.MemberListByName(ctx, []int64{room}, []string{rules.NameKey(idOrName)}); err != nil {
			return nil, err
		}
	}
	if len(members) == 0 || members[0].Role == chat.HookRole {
		return nil, apierr.New(apierr.NotFound, "The room has no such member. They may have left.")
	}
	return &members[0], nil
}

// UpdateMember pauses, promotes or mutes a member.
func (s *Service) UpdateMember(
	ctx context.Context, actor chat.Actor, roomID, idOrName string, change api.MemberChange,
) (api.Room, error) {
	var member *db.Member
	heirs, err := s.heirsOf(ctx, roomID, idOrName, change)
	if err != nil {
		return api.Room{}, err
	}
	room, err := s.reviseRoom(ctx, actor, roomID, func(q *db.Queries, a chat.Access) (err error) {
		if member, err = FindMember(ctx, q, a.Room.PK, idOrName); err != nil {
			return err
		}
		if change.Muted != nil {
			muted := slices.DeleteFunc(a.Member.Muted, func(name string) bool { return rules.NameKey(name) == member.NameKey })
			if *change.Muted {
				if err := s.chat.RequireSpaceIn(ctx, q, a.Room.PK, 0); err != nil {
					return err
				}
				muted = append(muted[max(0, len(muted)-reading.ListedMembers):], member.Name)
			}
			err = q.MemberSetMuted(ctx, db.MemberSetMutedParams{RoomPK: a.Room.PK, NameKey: a.Member.NameKey, Muted: muted})
			if err := cmp.Or(chat.RequireNotDelegated(actor), err); err != nil {
				return err
			}
		}
		if change.Paused == nil && change.Doorkeeper == nil && change.Rank == nil {
			return nil
		}
		if err := checkMemberChange(change, actor, a, member); err != nil {
			return err
		}
		if handsOn(change) {
			return s.handOn(ctx, q, actor, a, member)
		}
		if err := requireTeamRankKept(ctx, q, a.Room, member, change.Rank); err != nil {
			return err
		}
		return applyMemberChange(ctx, change, q, a, member)
	}, heirs...)
	if err == nil && change.Doorkeeper != nil && *change.Doorkeeper {
		// Afterwards, because an agent's lock may not be taken while a room's is held.
		err = s.db.AgentAddToolSet(ctx, api.ToolSetDoorkeeper, *member.ID)
	}
	return room, err
}

func handsOn(change api.MemberChange) bool {
	return change.Rank != nil && *change.Rank == api.RankOwner
}

// heirsOf gives the account, if any, to which a change would hand a room on, so that it can be locked before the room.
func (s *Service) heirsOf(ctx context.Context, roomID, idOrName string, change api.MemberChange) ([]uuid.UUID, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil || !handsOn(change) {
		return nil, err
	}
	// The caller has not been admitted yet, so must not learn from an error who is a member.
	member, _ := FindMember(ctx, s.db.Queries, room.PK, idOrName)
	if member == nil || member.AccountID == nil {
		return nil, nil
	}
	return []uuid.UUID{*member.AccountID}, nil
}

func requireTeamRankKept(ctx context.Context, q *db.Queries, room *db.Room, member *db.Member, rank *api.Rank) error {
	least, err := rankThroughTeam(ctx, q, room, member)
	if err != nil || rank == nil || rank.AtLeast(least) {
		return err
	}
	return apierr.New(apierr.Forbidden,
		"%s is an admin of the team, and so of all its open rooms. Change that on the team's page.", member.Name)
}

func checkMemberChange(c api.MemberChange, actor chat.Actor, a chat.Access, member *db.Member) error {
	role := api.Role(member.Role)
	err := cmp.Or(a.RequireNotDirect(), a.RequireManager("change its members"))
	if c.Doorkeeper != nil || c.Rank != nil || !*c.Paused {
		err = cmp.Or(err, chat.RequireNotDelegated(actor))
	}
	switch {
	case err != nil:
		return err
	case c.Paused != nil && role == api.RolePerson:
		return apierr.New(apierr.Invalid, "Only guests and agents can be paused. Mute or remove a person instead.")
	case c.Doorkeeper != nil && role != api.RoleAgent:
		return apierr.New(apierr.Invalid, "Only an agent with a key can be a doorkeeper. Make a person an admin instead.")
	case c.Rank == nil:
		return nil
	case role != api.RolePerson, !c.Rank.AtLeast(api.RankMember),
		api.Rank(member.Rank) == api.RankOwner && (!handsOn(c) || *member.ID == actor.ID()):
		return apierr.New(apierr.Invalid, "rank must be owner, admin or member, and is for a person other than the owner.")
	}
	return a.RequireOwner("change ranks")
}

func applyMemberChange(ctx context.Context, c api.MemberChange, q *db.Queries, a chat.Access, member *db.Member) error {
	params := db.MemberSetOversightParams{
		RoomPK: member.RoomPK, NameKey: member.NameKey, Paused: *cmp.Or(c.Paused, &member.Paused),
		Doorkeeper: *cmp.Or(c.Doorkeeper, &member.Doorkeeper), Rank: string(*cmp.Or(c.Rank, new(api.Rank(member.Rank)))),
	}
	steps := []postgres.Step{func(q *db.Queries) error { return q.MemberSetOversight(ctx, params) }}
	note := func(action string) {
		steps = append(steps, func(q *db.Queries) error { return a.RecordOn(ctx, q, action, member) })
	}
	if params.Paused != member.Paused {
		note(pauseAction(params.Paused))
	}
	if member.Paused && !params.Paused && member.AgentID != nil {
		steps = append(steps,
			func(q *db.Queries) error { return q.DepartureStopPausing(ctx, member.RoomPK, *member.AgentID) },
			func(q *db.Queries) error { return wakeResumed(ctx, q, member.AgentID, member.RoomPK) })
	}
	if params.Doorkeeper && !member.Doorkeeper {
		note("made a doorkeeper of")
	} else if member.Doorkeeper && !params.Doorkeeper {
		note("took the door from")
	}
	if params.Rank != member.Rank {
		note("gave the rank " + params.Rank + " to")
		steps = append(steps, func(q *db.Queries) error {
			return q.InvitationDeleteByInviter(ctx, []int64{member.RoomPK}, *member.ID)
		})
	}
	if err := chat.RunSteps(q, steps); err != nil {
		return err
	}
	return live.Signal(ctx, q, live.PresenceTopic(member.RoomPK))
}
