package membership

import (
	"cmp"
	"context"
	"strings"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const maxProjects = 100

// LinkProject has a project's editor sessions meet in a room: its owner's, or those of all the people of its team.
func (s *Service) LinkProject(ctx context.Context, actor chat.Actor, roomID, project string) error {
	if strings.TrimSpace(project) == "" {
		return apierr.New(apierr.Invalid, `Give the project's "id", or run `+"`parley link`"+` in its folder.`)
	}
	return s.changeLinks(ctx, actor, roomID, func(q *db.Queries, a chat.Access, ofTeam bool) error {
		linked, err := q.ProjectRoomCount(ctx, a.Room.PK)
		switch {
		case err != nil:
			return err
		case a.Room.Private, a.Room.Sealed:
			return apierr.New(apierr.Invalid, "A private or sealed room cannot be linked. Set PARLEY_ROOM to it instead.")
		case linked >= maxProjects:
			return apierr.New(apierr.LimitReached, "A room can be linked to %d projects. Unlink it first.", maxProjects)
		}
		// A team's link stays, so that nobody can quietly send their colleagues' sessions elsewhere.
		pk, err := q.ProjectRoomSave(ctx, db.ProjectRoomSaveParams{
			AccountID: *a.Room.OwnerID, ProjectHash: chat.Digest(project), RoomPK: a.Room.PK, Replace: !ofTeam,
		})
		if err == nil && pk != a.Room.PK {
			return apierr.New(apierr.Conflict,
				"The team has another room for this project. Have that room's owner or an admin unlink it first.")
		}
		if err != nil {
			return err
		}
		return recordForTeam(ctx, q, actor, a.Room, "linked a project to")
	})
}

// UnlinkProjects sends no more editor sessions to a room. Those that are in it stay.
func (s *Service) UnlinkProjects(ctx context.Context, actor chat.Actor, roomID string) error {
	return s.changeLinks(ctx, actor, roomID, func(q *db.Queries, a chat.Access, _ bool) error {
		if err := q.ProjectRoomDelete(ctx, a.Room.PK, nil); err != nil {
			return err
		}
		return recordForTeam(ctx, q, actor, a.Room, "unlinked the projects of")
	})
}

// changeLinks admits a room's owner, and those of its admins who are in its team.
func (s *Service) changeLinks(
	ctx context.Context, actor chat.Actor, roomID string, work func(q *db.Queries, a chat.Access, ofTeam bool) error,
) error {
	_, err := s.changeAsPerson(ctx, actor, roomID, chat.LockRoom, func(q *db.Queries, a chat.Access) error {
		team, err := teamOf(ctx, q, actor, a.Room)
		refusal := a.RequireOwner("link it to projects")
		if team != nil {
			refusal = a.RequireManager("link it to projects")
		}
		if err := cmp.Or(a.RequireNotDirect(), refusal, err); err != nil {
			return err
		}
		return work(q, a, team != nil)
	}, actor.Account())
	return err
}
