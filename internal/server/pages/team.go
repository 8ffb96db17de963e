package pages

import (
	"net/http"
	"slices"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

func teamPath(id uuid.UUID) string { return "/team/" + id.String() }

type teamPage struct {
	shell
	Team   api.TeamOverview
	People []api.TeamMember
	// Invitations are there only for owners and admins.
	Invitations []api.Invitation
	Use         planUse
}

func (teamPage) template() string { return "team" }

func (p *Pages) team(r *http.Request, frame shell) (page, error) {
	ctx, person := r.Context(), frame.Viewer.Actor()
	tenant, err := p.cfg.Accounts.Tenant(ctx, frame.Viewer, chi.URLParam(r, "team"), api.RankMember)
	if err != nil {
		return nil, err
	}
	frame.Path = teamPath(tenant.ID)
	content := teamPage{shell: frame}
	if content.Team, err = p.cfg.Teams.Overview(ctx, person, tenant.ID); err != nil {
		return nil, err
	}
	if content.People, err = p.cfg.Teams.Members(ctx, person, tenant.ID); err != nil {
		return nil, err
	}
	if content.Use, err = p.planUse(ctx, tenant, content.Team.Rank, content.Team.Rooms); err != nil {
		return nil, err
	}
	if content.Team.Rank.Manages() {
		content.Invitations, err = p.cfg.Teams.Invitations(ctx, person, tenant.ID)
	}
	return content, err
}

// Owns reports whether the viewer is one of the team's owners.
func (t teamPage) Owns() bool { return t.Team.Rank == api.RankOwner }

// IsLastOwner reports whether a person can neither leave nor give up their rank.
func (t teamPage) IsLastOwner(person api.TeamMember) bool {
	return !slices.ContainsFunc(t.People, func(other api.TeamMember) bool {
		return other.Rank == api.RankOwner && other.ID != person.ID
	})
}

// MayRemove reports whether the viewer may remove somebody else.
func (t teamPage) MayRemove(person api.TeamMember) bool {
	return t.Owns() || (t.Team.Rank.Manages() && !person.Rank.Manages())
}

// MayUnlink reports whether the viewer is the owner or an admin of a room.
func (t teamPage) MayUnlink(room api.TeamRoom) bool {
	return t.Team.Rank.Manages() || slices.ContainsFunc(t.Rooms, func(own api.Room) bool {
		return own.ID == room.ID && own.Rank.Manages()
	})
}
