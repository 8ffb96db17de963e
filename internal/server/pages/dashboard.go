package pages

import (
	"net/http"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
)

const dashboardPath = "/dashboard"

type dashboardPage struct {
	shell
	Totals api.Dashboard
	Chart  chart
	Work   []workColumn
	// OpenRows and ArchivedRows are the two tables of rooms.
	OpenRows, ArchivedRows []api.DashboardRoom
	// OverCount and OverSize count the viewer's own rooms that their plan has made read-only.
	OverCount, OverSize int64
	// Joinable are the teams that are open to the viewer's domain.
	Joinable []api.Team
}

func (dashboardPage) template() string { return "dashboard" }

func (p *Pages) dashboard(r *http.Request, frame shell) (page, error) {
	ctx, viewer := r.Context(), frame.Viewer
	zone := viewersZone(r, viewer)
	totals, err := p.cfg.Overview.Dashboard(ctx, viewer.Actor(), zone)
	if err != nil {
		return nil, err
	}
	content := dashboardPage{
		shell: frame, Totals: totals, Chart: chartOf(totals.Activity, zone), Work: workColumns(totals, frame.Needs),
	}
	for _, room := range totals.Rooms {
		content.add(room)
	}
	if viewer.Domain != "" {
		content.Joinable, err = p.cfg.Teams.Joinable(ctx, viewer.Actor())
	}
	return content, err
}

func (d *dashboardPage) add(room api.DashboardRoom) {
	if room.Archived {
		d.ArchivedRows = append(d.ArchivedRows, room)
		return
	}
	d.OpenRows = append(d.OpenRows, room)
	switch {
	case !countsAgainstViewer(room.Room):
	case room.ReadOnlyReason == api.OverCount:
		d.OverCount++
	case room.ReadOnlyReason == api.OverSize:
		d.OverSize++
	}
}

// viewersZone is the account's time zone, else the browser's from the cookie that lib/zone.js sets, else UTC.
func viewersZone(r *http.Request, viewer account.Account) *time.Location {
	var browsers string
	if cookie, err := r.Cookie("tz"); err == nil && viewer.TimeZone == "" {
		browsers = cookie.Value
	}
	zone, err := viewer.Location(browsers)
	if err != nil {
		return time.UTC
	}
	return zone
}
