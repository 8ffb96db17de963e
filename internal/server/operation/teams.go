package operation

import (
	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
)

func init() {
	handle(op.ListTeams, func(c *Call, filter op.TeamFilter) ([]api.Team, error) {
		if filter.Joinable {
			return c.Teams.Joinable(c.Ctx, c.Actor)
		}
		return c.Teams.List(c.Ctx, c.Actor)
	})
	handle(op.CreateTeam, func(c *Call, in op.NewTeam) (api.Team, error) {
		return c.Teams.Create(c.Ctx, c.Actor, in.Name)
	})
	handle(op.GetTeam, func(c *Call, in op.InTeam) (api.TeamOverview, error) {
		return c.Teams.Overview(c.Ctx, c.Actor, in.Team)
	})
	handle(op.UpdateTeam, func(c *Call, in op.TeamInput) (api.Team, error) {
		return c.Teams.Update(c.Ctx, c.Actor, in.Team, in.TeamChange)
	})
	handleVoid(op.DeleteTeam, func(c *Call, in op.TeamDeletion) error {
		return c.Billing.DeleteTeam(c.Ctx, *c.Person, in.Team, in.Confirm)
	})
	handle(op.TeamAudit, func(c *Call, in op.InTeam) ([]api.AuditEntry, error) {
		return c.Teams.Audit(c.Ctx, c.Actor, in.Team)
	})
	handle(op.JoinTeam, func(c *Call, in op.InTeam) (api.Team, error) {
		return c.Teams.Join(c.Ctx, c.Actor, in.Team)
	})

	handle(op.ListTeamMembers, func(c *Call, in op.InTeam) ([]api.TeamMember, error) {
		return c.Teams.Members(c.Ctx, c.Actor, in.Team)
	})
	handle(op.SetTeamRank, func(c *Call, in op.TeamRank) (api.TeamMember, error) {
		return c.Teams.SetRank(c.Ctx, c.Actor, in.Team, in.Account, in.Rank)
	})
	handle(op.PreviewTeamRemoval, func(c *Call, in op.Teammate) ([]api.Rotation, error) {
		return c.Teams.PreviewRemoval(c.Ctx, c.Actor, in.Team, in.Account)
	})
	handleVoid(op.RemoveTeamMember, func(c *Call, in op.Teammate) error {
		return c.Teams.Remove(c.Ctx, c.Actor, in.Team, in.Account)
	})

	handle(op.ListTeamInvitations, func(c *Call, in op.InTeam) ([]api.Invitation, error) {
		return c.Teams.Invitations(c.Ctx, c.Actor, in.Team)
	})
	handle(op.InviteToTeam, func(c *Call, in op.TeamInvitation) (api.Invitation, error) {
		return c.Teams.Invite(c.Ctx, c.Actor, in.Team, in.InvitationRequest)
	})
	handleVoid(op.WithdrawTeamInvitation, func(c *Call, in op.TeamItem) error {
		return c.Teams.WithdrawInvitation(c.Ctx, c.Actor, in.Team, in.ID)
	})

	handleVoid(op.LinkProject, func(c *Call, in op.ProjectLink) error {
		return c.Membership.LinkProject(c.Ctx, c.Actor, c.RoomID, in.ID)
	})
	handleVoid(op.UnlinkProjects, func(c *Call, _ op.None) error {
		return c.Membership.UnlinkProjects(c.Ctx, c.Actor, c.RoomID)
	})
}
