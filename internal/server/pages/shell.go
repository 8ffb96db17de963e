package pages

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
)

// shell is the data of the sidebar and the banner. Every page that uses the "app" layout embeds it.
type shell struct {
	Viewer       account.Account
	Subscription subscription
	// Rooms and Directs are those of the viewer's that are not archived, the most recently active first.
	Rooms, Directs []api.Room
	Needs          api.Needs
	Teams          []api.Team
	// OverdueTeams are those of the viewer's teams whose payment they must put right.
	OverdueTeams []overdueTeam
	// Path is the address of the page, which marks its link in the sidebar.
	Path string
	// Pane says that the page is one of several side by side, and leaves the sidebar to the page around it.
	Pane bool
}

func (p *Pages) shell(ctx context.Context, viewer account.Account, path string) (shell, error) {
	rooms, err := p.cfg.Overview.Rooms(ctx, viewer.Actor())
	if err != nil {
		return shell{}, err
	}
	standing, err := p.cfg.Billing.Subscription(ctx, viewer)
	if err != nil {
		return shell{}, err
	}
	needs, err := p.cfg.Approvals.Needs(ctx, viewer.Actor())
	if err != nil {
		return shell{}, err
	}
	frame := shell{Viewer: viewer, Subscription: subscription{standing}, Needs: needs, Path: path}
	if frame.Teams, err = p.cfg.Teams.List(ctx, viewer.Actor()); err != nil {
		return shell{}, err
	}
	if frame.OverdueTeams, err = p.overdueTeams(ctx, frame.Teams); err != nil {
		return shell{}, err
	}
	for _, room := range rooms {
		switch {
		case room.Archived:
		case room.Direct:
			frame.Directs = append(frame.Directs, room)
		default:
			frame.Rooms = append(frame.Rooms, room)
		}
	}
	return frame, nil
}

// MakesRooms is false for an invited account, unless it can make them in a team.
func (s shell) MakesRooms() bool { return !s.Viewer.Invited() || len(s.Teams) > 0 }

// paneShell leaves the sidebar empty, since a pane never shows it.
func (p *Pages) paneShell(ctx context.Context, viewer account.Account, path string) (shell, error) {
	standing, err := p.cfg.Billing.Subscription(ctx, viewer)
	return shell{Viewer: viewer, Subscription: subscription{standing}, Path: path, Pane: true}, err
}

func roomPath(id uuid.UUID) string { return "/room/" + id.String() }
