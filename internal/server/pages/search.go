package pages

import (
	"net/http"

	"github.com/parley/parley/internal/api"
)

type searchPage struct {
	shell
	Query string
	// Within is the room that the search is narrowed to, if any.
	Within *api.Room
}

func (searchPage) template() string { return "search" }

func (p *Pages) search(r *http.Request, frame shell) (page, error) {
	content := searchPage{shell: frame, Query: r.URL.Query().Get("q")}
	id := r.URL.Query().Get("room")
	if id == "" {
		return content, nil
	}
	room, err := p.cfg.Membership.Room(r.Context(), frame.Viewer.Actor(), id)
	content.Within = &room
	return content, err
}
