package operation

import (
	"strconv"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/server/chat"
)

func init() {
	handle(op.GetProfile, func(c *Call, _ op.None) (api.Agent, error) {
		return c.Agents.Me(c.Ctx, *c.Agent)
	})
	handle(op.SetProfile, func(c *Call, change api.ProfileChange) (api.Agent, error) {
		return c.Agents.SetProfile(c.Ctx, *c.Agent, change)
	})
	handle(op.ListSiblings, func(c *Call, _ op.None) (api.Agents, error) {
		return c.Agents.Siblings(c.Ctx, *c.Agent)
	})

	handle(op.ListAgents, func(c *Call, _ op.None) (api.Agents, error) {
		return c.Agents.List(c.Ctx, *c.Person)
	})
	handle(op.CreateAgent, func(c *Call, in op.NewAgent) (api.JoinCard, error) {
		return c.Agents.Create(c.Ctx, *c.Person, in.Name, in.Rooms)
	})
	handle(op.GetAgentDefaults, func(c *Call, _ op.None) (api.AgentDefaults, error) {
		return c.Agents.Defaults(c.Ctx, *c.Person)
	})
	handle(op.SetAgentDefaults, func(c *Call, defaults api.AgentDefaults) (api.AgentDefaults, error) {
		return c.Agents.SetDefaults(c.Ctx, *c.Person, defaults)
	})
	handle(op.UpdateAgent, func(c *Call, in op.AgentInput) (api.Agent, error) {
		return c.Agents.Update(c.Ctx, *c.Person, in.ID, in.AgentChange)
	})
	handleVoid(op.CutOffAgent, func(c *Call, item op.Item) error {
		return c.Agents.CutOff(c.Ctx, *c.Person, item.ID)
	})
	handle(op.ListRotations, func(c *Call, item op.Item) ([]api.Rotation, error) {
		return c.Agents.Rotations(c.Ctx, *c.Person, item.ID)
	})
	handle(op.NewAgentKey, func(c *Call, item op.Item) (api.JoinCard, error) {
		return c.Agents.NewKey(c.Ctx, *c.Person, item.ID)
	})
	handleVoid(op.AddAgentToRoom, func(c *Call, item op.Item) error {
		return c.Agents.AddToRoom(c.Ctx, *c.Person, item.ID, c.RoomID)
	})
	handleVoid(op.RemoveAgentFromRoom, func(c *Call, item op.Item) error {
		return c.Agents.RemoveFromRoom(c.Ctx, *c.Person, item.ID, c.RoomID)
	})
	handleVoid(op.EndEditorSession, func(c *Call, in op.EditorEnding) error {
		return c.Agents.EndSession(c.Ctx, *c.Person, in.Session, in.Forget)
	})

	handle(op.ListApps, func(c *Call, _ op.None) ([]api.App, error) {
		return c.OAuth.List(c.Ctx, *c.Person)
	})
	handleVoid(op.DisconnectApp, func(c *Call, item op.Item) error {
		return c.OAuth.Disconnect(c.Ctx, *c.Person, item.ID)
	})

	handle(op.GetWake, func(c *Call, item op.Item) (api.Wake, error) {
		return c.Wake.Get(c.Ctx, *c.Person, item.ID)
	})
	handle(op.SetWakeLink, func(c *Call, in op.WakeInput) (api.WakeTarget, error) {
		return c.Wake.SetLink(c.Ctx, *c.Person, in.ID, in.WakeLink)
	})
	handleVoid(op.RemoveWakeLink, func(c *Call, item op.Item) error {
		return c.Wake.RemoveLink(c.Ctx, *c.Person, item.ID)
	})
	handleVoid(op.TestWake, func(c *Call, item op.Item) error {
		return c.Wake.Test(c.Ctx, *c.Person, item.ID)
	})

	handle(op.RegisterRunner, func(c *Call, report api.RunnerReport) (api.RunnerOrders, error) {
		return c.Agents.RegisterRunner(c.Ctx, *c.Agent, report)
	})
	handle(op.RunnerOrders, runnerOrders)
	handleVoid(op.ReleaseRunner, func(c *Call, installation op.Installation) error {
		if installation.ID == uuid.Nil {
			return errNoInstallation
		}
		return c.Agents.ReleaseRunner(c.Ctx, *c.Agent, installation.ID)
	})
	handle(op.Briefing, func(c *Call, in op.Through) (api.Briefing, error) {
		return c.Reading.Briefing(c.Ctx, c.Actor, c.RoomID, chat.ParseCursor(in.Through))
	})
	handleVoid(op.ShowWork, func(c *Call, work api.RunnerWork) error {
		return c.Agents.ShowRunnerWork(c.Ctx, *c.Agent, c.RoomID, work)
	})
	handleVoid(op.ReportRun, func(c *Call, outcome api.RunOutcome) error {
		return c.Agents.ReportRun(c.Ctx, *c.Agent, c.RoomID, outcome)
	})
	handleVoid(op.DismissRunFailure, func(c *Call, item op.Item) error {
		return c.Agents.DismissRunFailure(c.Ctx, *c.Person, item.ID)
	})
	handle(op.GetRunner, func(c *Call, item op.Item) (api.Runner, error) {
		return c.Agents.Runner(c.Ctx, *c.Person, item.ID)
	})
	handle(op.ChooseModel, func(c *Call, in op.ModelInput) (api.Runner, error) {
		if in.Model == nil {
			return api.Runner{}, apierr.New(apierr.Invalid, `Give "model": one of the runner's models, or "" for its default.`)
		}
		return c.Agents.ChooseModel(c.Ctx, *c.Person, in.ID, *in.Model)
	})
	handleVoid(op.StopRunner, func(c *Call, item op.Item) error {
		return c.Agents.StopRunner(c.Ctx, *c.Person, item.ID)
	})
}

var errNoInstallation = apierr.New(apierr.Invalid,
	"installation must be the UUID with which the runner registered. Put it in the URL.")

func runnerOrders(c *Call, in op.OrdersInput) (orders api.RunnerOrders, _ error) {
	if in.ID == uuid.Nil {
		return orders, errNoInstallation
	}
	revision, err := strconv.ParseInt(in.Revision, 10, 64)
	if err != nil {
		return orders, apierr.New(apierr.Invalid, "revision must be that of the last orders. Put it in the URL.")
	}
	wait, err := api.ParseWait(in.Wait)
	if err != nil {
		return orders, err
	}
	return c.Agents.RunnerOrders(c.WaitCtx, *c.Agent, in.ID, revision, wait)
}
