// Package operation ties each operation of the API to the service that carries it out. The REST and MCP doors both
// come through here. Operations that need HTTP itself, such as streams, are in package rest.
package operation

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/agent"
	"github.com/parley/parley/internal/server/approval"
	"github.com/parley/parley/internal/server/attachment"
	"github.com/parley/parley/internal/server/billing"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/cost"
	"github.com/parley/parley/internal/server/hook"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/notify"
	"github.com/parley/parley/internal/server/oauth"
	"github.com/parley/parley/internal/server/overview"
	"github.com/parley/parley/internal/server/reading"
	"github.com/parley/parley/internal/server/sealedstore"
	"github.com/parley/parley/internal/server/search"
	"github.com/parley/parley/internal/server/team"
	"github.com/parley/parley/internal/server/wake"
	"github.com/parley/parley/internal/server/workspace"
)

// Services are what the doors call.
type Services struct {
	Accounts   *account.Service
	Agents     *agent.Service
	Approvals  *approval.Service
	Billing    *billing.Service
	Chat       *chat.Service
	Costs      *cost.Service
	Files      *attachment.Service
	Hooks      *hook.Service
	Membership *membership.Service
	Notify     *notify.Service
	OAuth      *oauth.Service
	Overview   *overview.Service
	Reading    *reading.Service
	Sealed     *sealedstore.Service
	Search     *search.Service
	Teams      *team.Service
	Wake       *wake.Service
	Workspaces *workspace.Service
}

// Call is what a door knows of one request: who calls, in which room, and how the reply will be sent.
type Call struct {
	*Services
	Ctx context.Context
	// WaitCtx is for waits. It may end sooner, when the caller cancels or is signed out.
	WaitCtx context.Context

	Actor chat.Actor
	// Person or Agent is set if the actor is one.
	Person *account.Account
	Agent  *agent.Caller

	RoomID, IdempotencyKey string
	// Format is that of the reply, and Form says how many messages fit in it.
	Format string
	Form   api.Form
	// Deliver notes what to mark as read once the reply has left.
	Deliver func(*reading.Delivery)
}

var handlers = op.Handlers[*Call]{}

// Has reports whether Call can carry an operation out.
func Has(spec *op.Spec) bool { return handlers[spec] != nil || rules.Operations[spec] != nil }

// Call implements op.Caller.
func (c Call) Call(ctx context.Context, spec *op.Spec, in any) (any, error) {
	c.Ctx = ctx
	if handler := handlers[spec]; handler != nil {
		return handler(&c, in)
	}
	return rules.Operations[spec](c.Workspace(), in)
}

// Workspace gives the room's notes, tasks and graph.
func (c *Call) Workspace() rules.Workspace {
	return c.Workspaces.Open(c.Ctx, c.Actor, c.RoomID, c.IdempotencyKey)
}

func handle[In, Out any](o op.Op[In, Out], handler func(*Call, In) (Out, error)) {
	op.Handle(handlers, o, handler)
}

func handleVoid[In any](o op.Op[In, op.None], handler func(*Call, In) error) {
	op.HandleVoid(handlers, o, handler)
}
