package operation

import (
	"slices"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/server/reading"
)

func init() {
	handle(op.ListRooms, func(c *Call, filter op.RoomFilter) ([]api.Room, error) {
		rooms, err := c.Overview.Rooms(c.Ctx, c.Actor)
		return slices.DeleteFunc(rooms, func(room api.Room) bool { return room.Direct && !filter.Direct }), err
	})
	handle(op.CreateRoom, func(c *Call, request api.NewRoom) (api.Room, error) {
		return c.Membership.CreateRoom(c.Ctx, c.Actor, request)
	})
	handle(op.JoinRoom, func(c *Call, link op.RoomLink) (api.Room, error) {
		return c.Membership.JoinAsPerson(c.Ctx, c.Actor, link.RoomID)
	})
	handle(op.GetRoom, func(c *Call, _ op.None) (api.RoomWithPage, error) {
		room, err := c.Membership.Room(c.Ctx, c.Actor, c.RoomID)
		if err != nil {
			return api.RoomWithPage{}, err
		}
		page, err := c.Reading.History(c.Ctx, c.Actor, c.RoomID, reading.HistoryQuery{Form: c.Form})
		return api.RoomWithPage{Room: room, Page: page}, err
	})
	handle(op.RoomStatus, func(c *Call, _ op.None) (api.Status, error) {
		return c.Reading.Status(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.UpdateRoom, func(c *Call, change api.RoomChange) (api.Room, error) {
		return c.Membership.UpdateRoom(c.Ctx, c.Actor, c.RoomID, change)
	})
	handleVoid(op.DeleteRoom, func(c *Call, _ op.None) error {
		return c.Membership.DeleteRoom(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.RotateRoom, func(c *Call, _ op.None) (api.Room, error) {
		return c.Membership.Rotate(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.PlaceRoom, func(c *Call, in op.PlaceInput) (api.Room, error) {
		return c.Membership.GivePlace(c.Ctx, c.Actor, c.RoomID, in.From)
	})
	handle(op.TrimRoom, func(c *Call, _ op.None) (api.Room, error) {
		return c.Membership.Trim(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.ClaimRoom, func(c *Call, _ op.None) (api.Room, error) {
		return c.Membership.ClaimDemoRoom(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.Prompts, func(c *Call, _ op.None) (api.Prompts, error) {
		return c.Membership.Prompts(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.Dashboard, func(c *Call, in op.TimeZone) (api.Dashboard, error) {
		zone, err := c.Person.Location(in.Zone)
		if err != nil {
			return api.Dashboard{}, err
		}
		return c.Overview.Dashboard(c.Ctx, c.Actor, zone)
	})

	handle(op.ListAgentRooms, func(c *Call, _ op.None) (api.AgentRooms, error) {
		return c.Overview.AgentRooms(c.Ctx, c.Actor)
	})
	handle(op.CreateAgentRoom, func(c *Call, texts api.RoomTexts) (api.RoomBrief, error) {
		return c.Membership.CreateRoomAsAgent(c.Ctx, c.Actor, texts)
	})
	handle(op.SetPurpose, func(c *Call, in op.PurposeInput) (api.RoomBrief, error) {
		return c.Membership.SetPurpose(c.Ctx, c.Actor, c.RoomID, in.Purpose)
	})
	handleVoid(op.Leave, func(c *Call, _ op.None) error {
		return c.Membership.Leave(c.Ctx, c.Actor, c.RoomID)
	})

	handle(op.ListMembers, func(c *Call, _ op.None) (api.Members, error) {
		return c.Reading.Members(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.UpdateMember, func(c *Call, in op.MemberInput) (api.Room, error) {
		return c.Membership.UpdateMember(c.Ctx, c.Actor, c.RoomID, in.Name, in.MemberChange)
	})
	handle(op.RemoveMember, func(c *Call, member op.Member) (api.Room, error) {
		return c.Membership.RemoveMember(c.Ctx, c.Actor, c.RoomID, member.Name)
	})
	handleVoid(op.Heartbeat, func(c *Call, in op.Working) error {
		return c.Reading.Heartbeat(c.Ctx, c.Actor, c.RoomID, in.IsWorking())
	})
	handleVoid(op.HeartbeatEverywhere, func(c *Call, in op.Working) error {
		return c.Reading.HeartbeatEverywhere(c.Ctx, c.Actor, in.IsWorking())
	})
	handle(op.ListInvitations, func(c *Call, _ op.None) ([]api.Invitation, error) {
		return c.Membership.Invitations(c.Ctx, c.Actor, c.RoomID)
	})
	handle(op.Invite, func(c *Call, request api.InvitationRequest) (api.Invitation, error) {
		return c.Membership.Invite(c.Ctx, c.Actor, c.RoomID, request)
	})
	handle(op.ReplaceInvitation, func(c *Call, item op.Item) (api.Invitation, error) {
		return c.Membership.ReplaceInvitation(c.Ctx, c.Actor, c.RoomID, item.ID)
	})
	handleVoid(op.WithdrawInvitation, func(c *Call, item op.Item) error {
		return c.Membership.WithdrawInvitation(c.Ctx, c.Actor, c.RoomID, item.ID)
	})
}
