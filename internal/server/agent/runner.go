package agent

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// maxOrdersWait leaves a runner time to ask again within the minute for which it counts as online.
const maxOrdersWait = 30 * time.Second

var errReplaced = apierr.New(apierr.Conflict,
	"This is no longer the agent's runner: another has started since. Stop one of them.")

// RegisterRunner makes a runner the agent's one, unless another is online.
func (s *Service) RegisterRunner(
	ctx context.Context, caller Caller, report api.RunnerReport,
) (orders api.RunnerOrders, err error) {
	if err := checkReport(report); err != nil {
		return orders, err
	}
	if err := s.chat.AllowChange(caller.ID()); err != nil {
		return orders, err
	}
	err = s.WithCaller(ctx, caller, func(q *db.Queries, row db.Agent) error {
		earlier, err := q.RunnerList(ctx, row.AccountID, &row.ID)
		if err != nil {
			return err
		}
		tookOver := len(earlier) > 0 && earlier[0].Runner.Installation != report.Installation
		if tookOver && earlier[0].Online {
			return apierr.New(apierr.Conflict, "This agent has a runner in another folder or on another machine. "+
				"Stop that one first; if it is gone, try again in a minute.")
		}
		if err := s.RequireSpace(ctx, q, row.AccountID, 2*len(api.JSON(report))); err != nil {
			return err
		}
		runner, err := q.RunnerRegister(ctx, db.RunnerRegisterParams{
			AgentID: row.ID, Installation: report.Installation, KeyHash: row.KeyHash,
			Provider: report.Provider, Models: append([]string{}, report.Models...), DefaultModel: report.DefaultModel,
			Writes: report.Writes,
		})
		if err != nil {
			return err
		}
		orders = ordersOf(runner)
		orders.TookOver = tookOver
		return announceRunner(ctx, q, row)
	})
	return orders, err
}

func checkReport(report api.RunnerReport) error {
	if report.Installation == uuid.Nil || report.Provider == "" {
		return apierr.New(apierr.Invalid, `A runner must give its "installation", a UUID of its own, and its "provider".`)
	}
	if len(report.Models) > api.MaxRunnerModels {
		return apierr.New(apierr.Invalid,
			"The runner offers %d models. Offer %d or fewer.", len(report.Models), api.MaxRunnerModels)
	}
	for _, name := range append([]string{report.Provider, report.DefaultModel}, report.Models...) {
		if err := rules.CheckField("name of a provider or model", &name, api.MaxRunnerText); err != nil {
			return err
		}
	}
	return nil
}

// RunnerOrders waits for orders other than those of a revision, and keeps the runner online.
func (s *Service) RunnerOrders(
	ctx context.Context, caller Caller, installation uuid.UUID, revision int64, wait time.Duration,
) (orders api.RunnerOrders, err error) {
	renewed := false
	err = s.reading.AwaitAgent(ctx, caller.Actor(), min(wait, maxOrdersWait), func() (bool, error) {
		// Only once, or a wait that its runner has left would undo the runner's release.
		look := s.currentRunner
		if !renewed {
			renewed, look = true, s.renewRunner
		}
		runner, err := look(ctx, caller, installation)
		orders = ordersOf(runner)
		return orders.Revision != revision, err
	})
	return orders, err
}

func (s *Service) renewRunner(ctx context.Context, caller Caller, installation uuid.UUID) (db.Runner, error) {
	runner, err := s.db.RunnerRenew(ctx, caller.ID(), installation)
	return runner, postgres.NoRowsAs(err, errReplaced)
}

func (s *Service) currentRunner(ctx context.Context, caller Caller, installation uuid.UUID) (db.Runner, error) {
	rows, err := s.db.RunnerList(ctx, caller.OwnerID(), new(caller.ID()))
	if err != nil || len(rows) == 0 || rows[0].Runner.Installation != installation {
		return db.Runner{}, cmp.Or[error](err, errReplaced)
	}
	return rows[0].Runner, nil
}

// ShowRunnerWork is the heartbeat of a run in a room. A refusal tells the runner to end it.
func (s *Service) ShowRunnerWork(ctx context.Context, caller Caller, roomID string, work api.RunnerWork) error {
	if err := rules.CheckField("progress", &work.Progress, api.MaxRunnerText); err != nil {
		return err
	}
	if err := s.chat.AllowChange(caller.ID()); err != nil {
		return err
	}
	if _, err := s.currentRunner(ctx, caller, work.Installation); err != nil {
		return err
	}
	return s.reading.ShowWork(ctx, caller.Actor(), roomID, work)
}

// ReleaseRunner shows a runner as offline, so that another can start at once.
func (s *Service) ReleaseRunner(ctx context.Context, caller Caller, installation uuid.UUID) error {
	return s.WithCaller(ctx, caller, func(q *db.Queries, row db.Agent) error {
		if err := q.RunnerRelease(ctx, row.ID, installation); err != nil {
			return err
		}
		return announceRunner(ctx, q, row)
	})
}

// announceRunner wakes the runner's wait for orders, and its owner's pages.
func announceRunner(ctx context.Context, q *db.Queries, row db.Agent) error {
	return live.Signal(ctx, q, live.MembershipTopic(row.ID), live.MembershipTopic(row.AccountID))
}

func ordersOf(runner db.Runner) api.RunnerOrders {
	return api.RunnerOrders{Revision: runner.Revision, Model: runner.Model, StoppedAt: api.AtOrZero(runner.StoppedAt)}
}
