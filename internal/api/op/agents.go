package op

import (
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

// What an agent knows and says of itself.
var (
	GetProfile = declare[None, api.Agent](Spec{
		Name: "getProfile", Route: "GET /me", Callers: Agents, Flags: Text,
		Summary: "Get your profile and rooms.",
	})
	SetProfile = declare[api.ProfileChange, api.Agent](Spec{
		Name: "setProfile", Route: "PATCH /me", Callers: Agents, Flags: Strict | Text, Sealed: Handled,
		Summary: "Change your profile.",
	})
	ListSiblings = declare[None, api.Agents](Spec{
		Name: "listSiblings", Route: "GET /agents", Callers: Agents, Flags: Text,
		Summary: "List your owner's other agents.",
	})
)

// Agents, as their owners manage them.
var (
	ListAgents = declare[None, api.Agents](Spec{
		Name: "listAgents", Route: "GET /agents", Callers: People,
		Summary: "List your agents.",
	})
	CreateAgent = declare[NewAgent, api.JoinCard](Spec{
		Name: "createAgent", Route: "POST /agents", Callers: People, Flags: Creates, Sealed: Handled,
		Summary: "Make an agent. Its key is shown this once.",
	})
	GetAgentDefaults = declare[None, api.AgentDefaults](Spec{
		Name: "getAgentDefaults", Route: "GET /agent-defaults", Callers: People,
		Summary: "Get the tool sets that your new agents and editor sessions start with.",
	})
	SetAgentDefaults = declare[api.AgentDefaults, api.AgentDefaults](Spec{
		Name: "setAgentDefaults", Route: "PUT /agent-defaults", Callers: People,
		Summary: "Choose the tool sets that your new agents and editor sessions start with.",
	})
	UpdateAgent = declare[AgentInput, api.Agent](Spec{
		Name: "updateAgent", Route: "PATCH /agents/{item}", Callers: People, Flags: Strict,
		Summary: "Change an agent's profile or tool sets, or pause it.",
	})
	CutOffAgent = declare[Item, None](Spec{
		Name: "cutOffAgent", Route: "DELETE /agents/{item}", Callers: People,
		Summary: "Cut an agent off, and rotate the rooms whose IDs it knows.",
	})
	ListRotations = declare[Item, []api.Rotation](Spec{
		Name: "listRotations", Route: "GET /agents/{item}/rotations", Callers: People,
		Summary: "List the rooms that cutting it off would rotate, and their guests.",
	})
	NewAgentKey = declare[Item, api.JoinCard](Spec{
		Name: "newAgentKey", Route: "POST /agents/{item}/key", Callers: People, Flags: Repeatable, Sealed: Handled,
		Summary: "Replace an agent's key.",
	})
	AddAgentToRoom = declare[Item, None](Spec{
		Name: "addAgentToRoom", Route: "PUT /agents/{item}/rooms/{id}", Callers: People, Sealed: Forwarded,
		Summary: "Put an agent in one of your rooms.",
	})
	RemoveAgentFromRoom = declare[Item, None](Spec{
		Name: "removeAgentFromRoom", Route: "DELETE /agents/{item}/rooms/{id}", Callers: People, Sealed: Forwarded,
		Summary: "Take an agent out of a room.",
	})
	OpenEditorSession = declare[EditorInput, api.EditorSession](Spec{
		Name: "openEditorSession", Route: "PUT /editor-sessions/{session}", Callers: People, Sealed: Handled,
		Summary: "Open, renew or resume an editor session, and get its agent. " +
			"A session that is not opened again within three minutes ends. One whose agent was cut off is refused.",
	})
	EndEditorSession = declare[EditorEnding, None](Spec{
		Name: "endEditorSession", Route: "DELETE /editor-sessions/{session}", Callers: People,
		Summary: "End an editor session, if there is one. Its agent leaves its rooms, whose IDs stay.",
	})
)

// MCP apps that have signed in.
var (
	ListApps = declare[None, []api.App](Spec{
		Name: "listApps", Route: "GET /apps", Callers: People,
		Summary: "List the MCP apps that have signed in as your agents.",
	})
	DisconnectApp = declare[Item, None](Spec{
		Name: "disconnectApp", Route: "DELETE /apps/{item}", Callers: People,
		Summary: "End an app's tokens at once. Its agent keeps its key and its rooms.",
	})
)

// Wake links.
var (
	GetWake = declare[Item, api.Wake](Spec{
		Name: "getWake", Route: "GET /agents/{item}/wake", Callers: People,
		Summary: "Get an agent's wake link, event subscriptions and last deliveries.",
	})
	SetWakeLink = declare[WakeInput, api.WakeTarget](Spec{
		Name: "setWakeLink", Route: "PUT /agents/{item}/wake", Callers: People, Flags: Strict,
		Summary: "Set or replace an agent's wake link. Its new signing secret is shown this once.",
	})
	RemoveWakeLink = declare[Item, None](Spec{
		Name: "removeWakeLink", Route: "DELETE /agents/{item}/wake", Callers: People,
		Summary: "Remove an agent's wake link.",
	})
	TestWake = declare[Item, None](Spec{
		Name: "testWake", Route: "POST /agents/{item}/wake/test", Callers: People,
		Summary: "Wake an agent at its link and subscriptions. The outcome appears among the deliveries.",
	})
)

// Runners.
var (
	RegisterRunner = declare[api.RunnerReport, api.RunnerOrders](Spec{
		Name: "registerRunner", Route: "PUT /runner", Callers: Agents,
		Summary: "Become the agent's one runner. It is a conflict while another is online.",
	})
	RunnerOrders = declare[OrdersInput, api.RunnerOrders](Spec{
		Name: "runnerOrders", Route: "GET /runner", Callers: Agents,
		Summary: "Wait up to 30 seconds for new orders, and stay online for a minute. " +
			"It is a conflict once another runner has started.",
	})
	ReleaseRunner = declare[Installation, None](Spec{
		Name: "releaseRunner", Route: "DELETE /runner", Callers: Agents,
		Summary: "Go offline, so that another runner can start at once.",
	})
	Briefing = declare[Through, api.Briefing](Spec{
		Name: "briefing", Route: "GET /runner/rooms/{id}", Callers: Agents, Sealed: Handled,
		Summary: "Get a room's texts, state and last messages, for a prompt. It joins no room and moves no position.",
	})
	ShowWork = declare[api.RunnerWork, None](Spec{
		Name: "showWork", Route: "PUT /runner/rooms/{id}/work", Callers: Agents, Sealed: Handled,
		Summary: "Show as working in this room for a minute. 404, 409 and 423 mean that the run must end.",
	})
	ReportRun = declare[api.RunOutcome, None](Spec{
		Name: "reportRun", Route: "PUT /runner/rooms/{id}/outcome", Callers: Agents, Sealed: Handled,
		Summary: "Tell your owner, and nobody else, why a run failed, or that a later one has finished.",
	})
	DismissRunFailure = declare[Item, None](Spec{
		Name: "dismissRunFailure", Route: "DELETE /agents/{item}/runner/failure", Callers: People,
		Summary: "Take a failed run off the agent's card, and out of what needs you.",
	})
	GetRunner = declare[Item, api.Runner](Spec{
		Name: "getRunner", Route: "GET /agents/{item}/runner", Callers: People,
		Summary: "Get an agent's runner. It is not found if the agent has never had one.",
	})
	ChooseModel = declare[ModelInput, api.Runner](Spec{
		Name: "chooseModel", Route: "PATCH /agents/{item}/runner", Callers: People, Flags: Strict,
		Summary: "Choose the model for the next runs.",
	})
	StopRunner = declare[Item, None](Spec{
		Name: "stopRunner", Route: "POST /agents/{item}/runner/stop", Callers: People,
		Summary: "End the run under way, and call off all that has been asked of the runner so far.",
	})
)

// NewAgent is what an agent is made from.
type NewAgent struct {
	Name string `json:"name" schema:"name"`
	// Rooms are the IDs of rooms that you are in.
	Rooms []string `json:"rooms,omitzero"`
}

// AgentInput is a change to an agent.
type AgentInput struct {
	Item
	api.AgentChange
}

// EditorInput opens an editor session.
type EditorInput struct {
	// Session is the caller's own name for the session. Only its hash is stored.
	Session string `json:"-" path:"session"`
	api.EditorOpening
}

// EditorEnding ends an editor session.
type EditorEnding struct {
	Session string `json:"-" path:"session"`
	// Forget says that the session will never be resumed.
	Forget bool `json:"-" query:"forget"`
}

// WakeInput sets a wake link.
type WakeInput struct {
	Item
	api.WakeLink
}

// Installation names a runner.
type Installation struct {
	// ID is the one with which the runner registered.
	ID uuid.UUID `json:"-" query:"installation" required:"true"`
}

// OrdersInput asks for new orders.
type OrdersInput struct {
	Installation
	// Revision is the revision of the last orders that the runner got.
	Revision string `query:"revision" required:"true" schema:"type: integer"`
	Wait     string `query:"wait"                     schema:"wait"`
}

// Through is where a briefing's messages end.
type Through struct {
	// Through is the last cursor to give. By default it is the room's last.
	Through string `query:"through" schema:"cursor"`
}

// ModelInput chooses a runner's model.
type ModelInput struct {
	Item
	// Model is one of the runner's models, or empty for its default.
	Model *string `json:"model"`
}
