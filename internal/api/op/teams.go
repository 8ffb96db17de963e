package op

import (
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

// Teams. Somebody outside a team gets the same 404 as for one that does not exist.
var (
	ListTeams = declare[TeamFilter, []api.Team](Spec{
		Name: "listTeams", Route: "GET /teams", Callers: People,
		Summary: "List your teams.",
	})
	CreateTeam = declare[NewTeam, api.Team](Spec{
		Name: "createTeam", Route: "POST /teams", Callers: People, Flags: Strict | Creates,
		Summary: "Make a team, with you as its owner. You can own one that is unpaid.",
	})
	GetTeam = declare[InTeam, api.TeamOverview](Spec{
		Name: "getTeam", Route: "GET /teams/{team}", Callers: People,
		Summary: "Get a team, with its rooms and the agents in them.",
	})
	UpdateTeam = declare[TeamInput, api.Team](Spec{
		Name: "updateTeam", Route: "PATCH /teams/{team}", Callers: People, Flags: Strict,
		Summary: "Rename a team, or open it to your domain. For its owners.",
	})
	DeleteTeam = declare[TeamDeletion, None](Spec{
		Name: "deleteTeam", Route: "DELETE /teams/{team}", Callers: People, Flags: Strict,
		Summary: "End a team's subscription, then delete it and all its rooms. For its owners.",
	})
	ExportTeam = declare[InTeam, Raw](Spec{
		Name: "exportTeam", Route: "GET /teams/{team}/export", Callers: People, Media: []string{"application/zip"},
		Summary: "Download a team's data, without the private rooms that you are not in. For its owners.",
	})
	TeamAudit = declare[InTeam, []api.AuditEntry](Spec{
		Name: "teamAudit", Route: "GET /teams/{team}/audit", Callers: People,
		Summary: "Get a team's audit log, the newest first.",
	})
	JoinTeam = declare[InTeam, api.Team](Spec{
		Name: "joinTeam", Route: "POST /teams/{team}/join", Callers: People, Flags: Repeatable,
		Summary: "Join a team that is open to your Google Workspace domain.",
	})
	ListTeamMembers = declare[InTeam, []api.TeamMember](Spec{
		Name: "listTeamMembers", Route: "GET /teams/{team}/members", Callers: People,
		Summary: "List a team's people, in the order in which they joined.",
	})
	SetTeamRank = declare[TeamRank, api.TeamMember](Spec{
		Name: "setTeamRank", Route: "PATCH /teams/{team}/members/{account}", Callers: People, Flags: Strict,
		Summary: "Set a person's rank in a team and its open rooms. For its owners, of whom one must remain.",
	})
	PreviewTeamRemoval = declare[Teammate, []api.Rotation](Spec{
		Name: "previewTeamRemoval", Route: "GET /teams/{team}/members/{account}/rotations", Callers: People,
		Summary: "List the rooms that removing a person would give a new ID, with the guests who would need it.",
	})
	RemoveTeamMember = declare[Teammate, None](Spec{
		Name: "removeTeamMember", Route: "DELETE /teams/{team}/members/{account}", Callers: People,
		Summary: "Remove a person, or leave. " +
			"They and their agents lose all the team's rooms, and the IDs that they knew change.",
	})
	ListTeamInvitations = declare[InTeam, []api.Invitation](Spec{
		Name: "listTeamInvitations", Route: "GET /teams/{team}/invitations", Callers: People,
		Summary: "List the unused invitations, the newest first, without their links. For owners and admins.",
	})
	InviteToTeam = declare[TeamInvitation, api.Invitation](Spec{
		Name: "inviteToTeam", Route: "POST /teams/{team}/invitations", Callers: People, Flags: Strict | Creates,
		Summary: "Make a link that lets one person join within seven days. Only an owner invites an admin.",
	})
	WithdrawTeamInvitation = declare[TeamItem, None](Spec{
		Name: "withdrawTeamInvitation", Route: "DELETE /teams/{team}/invitations/{item}", Callers: People,
		Summary: "Withdraw an invitation.",
	})
)

// The repositories whose editor sessions meet in a room.
var (
	LinkProject = declare[ProjectLink, None](Spec{
		Name: "linkProject", Route: "PUT /rooms/{id}/projects", Callers: People, Flags: Strict,
		Summary: "Have a project's editor sessions meet in this room: yours, or in a team's room, all its people's.",
	})
	UnlinkProjects = declare[None, None](Spec{
		Name: "unlinkProjects", Route: "DELETE /rooms/{id}/projects", Callers: People, Sealed: Forwarded,
		Summary: "Send no more editor sessions to this room.",
	})
)

// InTeam names the team that an operation acts on.
type InTeam struct {
	Team uuid.UUID `json:"-" path:"team"`
}

// TeamFilter says which teams to list.
type TeamFilter struct {
	// Joinable lists instead the teams that are open to your domain, and that you are not in.
	Joinable bool `query:"joinable"`
}

// NewTeam is what a team is made from.
type NewTeam struct {
	Name string `json:"name" schema:"name"`
}

// TeamInput is a change to a team.
type TeamInput struct {
	InTeam
	api.TeamChange
}

// TeamDeletion confirms the deletion of a team.
type TeamDeletion struct {
	InTeam
	// Confirm is the team's name.
	Confirm string `json:"confirm"`
}

// Teammate names one of a team's people.
type Teammate struct {
	InTeam
	Account uuid.UUID `json:"-" path:"account"`
}

// TeamRank has a person's new rank.
type TeamRank struct {
	Teammate
	Rank api.Rank `json:"rank" schema:"enum: [owner, admin, member]"`
}

// TeamInvitation asks for a link into a team.
type TeamInvitation struct {
	InTeam
	api.InvitationRequest
}

// TeamItem names something of a team's.
type TeamItem struct {
	InTeam
	Item
}

// ProjectLink names a project.
type ProjectLink struct {
	// ID is the one that the project's editor sessions give.
	ID string `json:"id"`
}
