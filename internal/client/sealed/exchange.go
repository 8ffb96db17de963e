package sealed

import (
	"cmp"
	"context"
	"encoding/hex"
	"net/http"
	"net/url"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
)

// exchange is one request or tool call that the layer serves. It implements op.Caller.
type exchange struct {
	session
	ctx context.Context
	// room is set in a sealed room.
	room                   *Room
	format, idempotencyKey string

	request *http.Request
	// response is the reply of an operation whose output is op.Raw.
	response *http.Response
}

var errNotInSealedRoom = apierr.New(apierr.SealedRoom, "This room is sealed, and this parley cannot do that in a "+
	"sealed room, so nothing was sent. Use the room's page in a browser.")

// Call does what the operation's declaration says for sealed rooms.
func (x *exchange) Call(_ context.Context, spec *op.Spec, in any) (any, error) {
	switch {
	case spec.Sealed == op.Handled && handlers[spec] != nil:
		return handlers[spec](x, in)
	case spec.Sealed == op.Handled:
		return rules.Operations[spec](&workspace{exchange: x}, in)
	case spec.Sealed == op.Forwarded:
		reply, err := x.forward(spec, in)
		if room, isRoom := reply.(api.Room); isRoom {
			return x.openedRoom(room, err)
		}
		return reply, err
	}
	return nil, errNotInSealedRoom
}

// forward makes a call of the server for the exchange's sender, unless it would show the server a ticket.
func (x *exchange) forward(spec *op.Spec, in any) (any, error) {
	server := x.server()
	if x.room != nil {
		server = x.room.server()
	}
	if x.format == "text" && spec.Is(op.Paged) {
		server.Query = url.Values{"fit": {"text"}}
	}
	if x.idempotencyKey != "" { // its sender may have made it of words
		server.IdempotencyKey = hex.EncodeToString(token.Hash(x.api.Origin() + x.idempotencyKey))
	}
	request, err := server.Request(spec, in)
	if err != nil {
		return nil, err
	}
	if ticketPattern.MatchString(request.Path+"?"+request.Query.Encode()) || ticketPattern.Match(api.JSON(request.Body)) {
		return nil, errTicketInText
	}
	return server.Call(x.ctx, spec, in)
}

// forward is exchange.forward with the operation's types.
func forward[In, Out any](x *exchange, o op.Op[In, Out], in In) (Out, error) {
	reply, err := x.forward(o.Spec, in)
	out, _ := reply.(Out) // there may be none beside an error
	return out, err
}

// handlers has the operations that are declared as op.Handled, besides most of those that package rules has.
var handlers = op.Handlers[*exchange]{}

func init() {
	op.Handle(handlers, op.Join, (*exchange).join)
	op.Handle(handlers, op.Post, (*exchange).post)
	op.Handle(handlers, op.Read, (*exchange).read)
	op.Handle(handlers, op.History, (*exchange).history)
	op.Handle(handlers, op.GetBrief, (*exchange).brief)
	op.HandleVoid(handlers, op.Stream, (*exchange).stream)
	op.Handle(handlers, op.React, (*exchange).react)
	op.Handle(handlers, op.SearchRoom, (*exchange).searchRoom)

	op.Handle(handlers, op.GetRoom, (*exchange).getRoom)
	op.Handle(handlers, op.RoomStatus, (*exchange).status)
	op.Handle(handlers, op.UpdateRoom, (*exchange).updateRoom)
	op.Handle(handlers, op.SetPurpose, (*exchange).setPurpose)
	op.HandleVoid(handlers, op.DeleteRoom, func(x *exchange, _ op.None) error { return x.leave(op.DeleteRoom) })
	op.HandleVoid(handlers, op.Leave, func(x *exchange, _ op.None) error { return x.leave(op.Leave) })
	op.Handle(handlers, op.Prompts, (*exchange).prompts)
	op.HandleVoid(handlers, op.ExportRoom, (*exchange).export)
	op.Handle(handlers, op.ListMembers, (*exchange).members)
	op.Handle(handlers, op.RemoveMember, (*exchange).removeMember)
	op.HandleVoid(handlers, op.AnswerKnock, (*exchange).answerKnock)
	op.Handle(handlers, op.Briefing, (*exchange).briefing)
	op.Handle(handlers, op.ShowWork, (*exchange).showWork)
	op.Handle(handlers, op.ReportRun, (*exchange).reportRun)

	op.Handle(handlers, op.RequestApproval, (*exchange).requestApproval)
	op.Handle(handlers, op.GetApproval, (*exchange).getCard)
	op.Handle(handlers, op.WithdrawApproval, (*exchange).withdrawCard)
	op.Handle(handlers, op.ListApprovals, (*exchange).listCards)
	op.Handle(handlers, op.ListDecisions, (*exchange).listDecisions)
	op.Handle(handlers, op.Decide, (*exchange).decide)

	op.Handle(handlers, op.GetNote, (*exchange).getNote)
	op.Handle(handlers, op.AssertTriples, (*exchange).assert)
	op.Handle(handlers, op.RetractTriples, (*exchange).retract)
	op.Handle(handlers, op.ListFiles, (*exchange).listFiles)
	op.Handle(handlers, op.UploadFile, (*exchange).upload)
	op.Handle(handlers, op.PutFile, func(x *exchange, in op.PutInput) (api.Uploaded, error) {
		in.Name = cmp.Or(in.Name, in.PathName)
		return x.upload(in.UploadInput)
	})
	op.Handle(handlers, op.DownloadFile, (*exchange).download)
	op.HandleVoid(handlers, op.DeleteFile, (*exchange).deleteFile)

	// These are in no room, but may carry something of a sealed one.
	op.Handle(handlers, op.Inbox, (*exchange).inbox)
	op.Handle(handlers, op.Needs, (*exchange).needs)
	op.Handle(handlers, op.Search, (*exchange).searchEverywhere)
	op.Handle(handlers, op.ListRooms, (*exchange).listRooms)
	op.Handle(handlers, op.ListAgentRooms, func(x *exchange, _ op.None) (api.AgentRooms, error) {
		return x.agentRooms(x.ctx)
	})
	op.Handle(handlers, op.JoinRoom, (*exchange).joinAsPerson)
	op.Handle(handlers, op.CreateRoom, unsealedOnly(op.CreateRoom, func(t api.NewRoom) bool { return t.Sealed }))
	op.Handle(handlers, op.CreateAgentRoom,
		unsealedOnly(op.CreateAgentRoom, func(t api.RoomTexts) bool { return t.Sealed }))
	op.Handle(handlers, op.OpenDirect, unsealedOnly(op.OpenDirect, func(d op.DirectInput) bool { return d.Sealed }))
	op.Handle(handlers, op.SetProfile, (*exchange).setProfile)
	op.Handle(handlers, op.UpdateAccount, (*exchange).renamePerson)
	op.Handle(handlers, op.CreateAgent, (*exchange).newAgent)
	op.Handle(handlers, op.NewAgentKey, (*exchange).newAgentKey)
	op.Handle(handlers, op.OpenEditorSession, (*exchange).openEditorSession)
}
