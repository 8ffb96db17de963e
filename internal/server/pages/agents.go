package pages

import (
	"net/http"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/server/agent"
)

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

func (p *Pages) agents(r *http.Request, frame shell) (page, error) {
	ctx, viewer := r.Context(), frame.Viewer
	agents, err := p.cfg.Agents.List(ctx, viewer)
	if err != nil {
		return nil, err
	}
	runners, err := p.cfg.Agents.Runners(ctx, viewer)
	if err != nil {
		return nil, err
	}
	content := agentsPage{shell: frame, ToolSets: agent.ToolSets, Server: p.cfg.BaseURL, Providers: api.Providers}
	for _, listed := range agents {
		card := agentCard{Agent: listed, Runner: runners[listed.ID]}
		if card.Wake, err = p.cfg.Wake.Get(ctx, viewer, listed.ID); err != nil {
			return nil, err
		}
		for _, room := range listed.Rooms {
			card.Unread += room.Unread
		}
		content.Agents = append(content.Agents, card)
	}
	content.Apps, err = p.cfg.OAuth.List(ctx, viewer)
	return content, err
}
