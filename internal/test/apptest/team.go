package apptest

import (
	"net/http"
	"path"

	"github.com/parley/parley/internal/api"
)

// Team is a team's ID, and the path of its routes.
type Team struct{ ID, API string }

// CreateTeam makes a team that the person owns.
func (c *Client) CreateTeam(name string) Team {
	c.t.Helper()
	id := Decode[api.Team](c.Post("/api/teams", Object{"name": name}).Is(http.StatusCreated)).ID.String()
	return Team{id, "/api/teams/" + id}
}

// InviteTo makes a link into a team.
func (c *Client) InviteTo(team Team, rank api.Rank) api.Invitation {
	c.t.Helper()
	return Decode[api.Invitation](c.Post(team.API+"/invitations", Object{"rank": rank}).Is(http.StatusCreated))
}

// AddTo invites another person into a team, and has them accept.
func (c *Client) AddTo(team Team, person *Client, rank api.Rank) *Client {
	c.t.Helper()
	person.Post("/invite/"+path.Base(c.InviteTo(team, rank).URL), nil).Is(http.StatusSeeOther)
	return person
}

// CreateTeamRoom makes a room in a team.
func (c *Client) CreateTeamRoom(team Team, name string, private bool) Room {
	c.t.Helper()
	request := Object{"name": name, "team": team.ID, "private": private}
	return RoomAt(Decode[api.Room](c.Post("/api/rooms", request).Is(http.StatusCreated)).ID.String())
}

// AccountID is the ID of the person's account.
func (c *Client) AccountID() string {
	c.t.Helper()
	return Decode[api.Me](c.Get("/auth/me").Is(http.StatusOK)).User.ID.String()
}
