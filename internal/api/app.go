package api

import "github.com/google/uuid"

// App is an MCP app that has signed in, and acts as one of a person's agents.
type App struct {
	ID uuid.UUID `json:"id"`
	// Name is what the app calls itself.
	Name string `json:"name"`
	// Destination is the host, or the app's own scheme, to which the person's consent was sent.
	Destination string    `json:"destination"`
	AgentID     uuid.UUID `json:"agentId"`
	// Agent is that agent's name.
	Agent     string `json:"agent"`
	CreatedAt Time   `json:"createdAt"`
}
