package proxy

import (
	"cmp"
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/rules/token"
)

// storedAgents are the agents that the proxy has made for one account, by the plain form of the name that was asked
// for.
type storedAgents struct {
	Agents map[string]storedAgent `json:"agents"`
}

type storedAgent struct {
	ID  uuid.UUID `json:"id"`
	Key string    `json:"key"`
}

// readerName is the agent that reads for those who give no name.
const readerName = "proxy"

// agentFor returns a sender's agent, and creates it on first use. If the login is an agent's key, that agent is used
// for every sender.
func (p *Proxy) agentFor(ctx context.Context, name, roomID string, reads bool) (*client.Client, error) {
	if p.owner.IsAgent() {
		return p.owner, nil
	}
	if name == "" && !reads {
		return nil, apierr.New(apierr.InvalidName,
			`The sender is missing. Put ?sender=NAME in the URL, or "sender" in a JSON body that is not a file.`)
	}
	name = cmp.Or(name, readerName)
	plain := client.PlainName(name)
	stored, err := p.agents.Read()
	if agent, known := stored.Agents[plain]; known || err != nil {
		return p.owner.With(agent.Key), err
	}
	// This also keeps a mistyped ID from making an agent.
	members, err := p.owner.Members(ctx, roomID)
	if err != nil {
		return nil, err
	}
	// On joining, an agent may have been given its name with a number added, and now be using that.
	for _, member := range members {
		for _, agent := range stored.Agents {
			if agent.ID == member.ID && client.SameName(member.Name, name) {
				return p.owner.With(agent.Key), nil
			}
		}
	}
	isNew := func(stored storedAgents) bool { return stored.Agents[plain].Key == "" }
	stored, err = p.agents.ReadOrFill(ctx, isNew, func(stored *storedAgents) error {
		card, err := p.owner.CreateAgent(ctx, name, roomID)
		if stored.Agents == nil {
			stored.Agents = map[string]storedAgent{}
		}
		stored.Agents[plain] = storedAgent{card.ID, card.Key}
		return err
	})
	return p.owner.With(stored.Agents[plain].Key), err
}

func agentsFile(ctx context.Context, owner *client.Client) (file client.PrivateFile[storedAgents], err error) {
	if owner.IsAgent() {
		return file, nil
	}
	me, err := owner.Me(ctx)
	name := fmt.Sprintf("proxy/%.12x.json", token.Hash(owner.Origin()+me.User.ID.String()))
	return client.PrivateFile[storedAgents]{Name: name, Version: 1}, err
}
