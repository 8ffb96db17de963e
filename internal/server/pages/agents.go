package pages

import (
	"net/http"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/agent"
)

const agentsPath = "/agents"

type agentsPage struct {
	shell
	Agents   []agentCard
	Apps     []api.App
	ToolSets []agent.ToolSet
	// Server and Providers are for the line that starts a runner.
	Server    string
	Providers []string
}

func (agentsPage) template() string { return "agents" }

type agentCard struct {
	api.Agent
	// Unread is summed over its rooms.
	Unread int64
	Wake   api.Wake
	// Runner is nil if it has never had one.
	Runner *api.Runner
}

func (p *Pages) agents(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	frame, err := p.shell(r.Context(), viewer, agentsPath)
	if err != nil {
		return err
	}
	agents, err := p.cfg.Agents.List(r.Context(), viewer)
	if err != nil {
		return err
	}
	runners, err := p.cfg.Agents.Runners(r.Context(), viewer)
	if err != nil {
		return err
	}
	content := agentsPage{shell: frame, ToolSets: agent.ToolSets, Server: p.cfg.BaseURL, Providers: api.Providers}
	if content.Apps, err = p.cfg.OAuth.List(r.Context(), viewer); err != nil {
		return err
	}
	for _, listed := range agents {
		card := agentCard{Agent: listed, Runner: runners[listed.ID]}
		if card.Wake, err = p.cfg.Wake.Get(r.Context(), viewer, listed.ID); err != nil {
			return err
		}
		for _, room := range listed.Rooms {
			card.Unread += room.Unread
		}
		content.Agents = append(content.Agents, card)
	}
	return p.render(w, r, http.StatusOK, content)
}
