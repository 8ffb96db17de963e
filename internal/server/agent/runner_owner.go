package agent

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errNoRunner = apierr.New(apierr.NotFound,
	"You have no such agent, or it has never had a runner. Start one with `parley run`.")

// Runners gives the runners of a person's agents, by agent.
func (s *Service) Runners(ctx context.Context, person account.Account) (map[uuid.UUID]*api.Runner, error) {
	rows, err := s.db.RunnerList(ctx, person.ID, nil)
	runners := make(map[uuid.UUID]*api.Runner, len(rows))
	for _, row := range rows {
		runners[row.Runner.AgentID] = new(runnerOf(row))
	}
	return runners, err
}

// Runner gives the runner of one of a person's agents.
func (s *Service) Runner(ctx context.Context, person account.Account, id uuid.UUID) (api.Runner, error) {
	rows, err := s.db.RunnerList(ctx, person.ID, &id)
	if len(rows) == 0 {
		return api.Runner{}, cmp.Or(err, error(errNoRunner))
	}
	return runnerOf(rows[0]), nil
}

func runnerOf(row db.RunnerListRow) api.Runner {
	r := row.Runner
	runner := api.Runner{
		Provider: r.Provider, Models: r.Models, DefaultModel: r.DefaultModel, Model: r.Model, Writes: r.Writes,
		Online: row.Online, Failure: r.Failure, FailedAt: api.AtOrZero(r.FailedAt),
	}
	if row.Online && row.Working {
		runner.Working, runner.Progress = true, r.Progress
	}
	return runner
}

// ChooseModel picks one of the models that a runner has reported for its next runs. Empty is the runner's default.
func (s *Service) ChooseModel(
	ctx context.Context, person account.Account, id uuid.UUID, model string,
) (api.Runner, error) {
	if _, err := s.Runner(ctx, person, id); err != nil {
		return api.Runner{}, err
	}
	notOffered := apierr.New(apierr.Invalid,
		"The runner does not offer the model %.64q. Choose one of its `models`, or start it with --model.", model)
	if rules.CheckField("model", &model, api.MaxRunnerText) != nil {
		return api.Runner{}, notOffered
	}
	err := s.order(ctx, person, id, notOffered, func(q *db.Queries) (int64, error) {
		return q.RunnerSetModel(ctx, model, id)
	})
	if err != nil {
		return api.Runner{}, err
	}
	return s.Runner(ctx, person, id)
}

// StopRunner ends the run under way, and calls off all that has been asked of the runner so far, even while it is
// offline.
func (s *Service) StopRunner(ctx context.Context, person account.Account, id uuid.UUID) error {
	// By the clock that stamps messages, with which the runner compares it.
	return s.order(ctx, person, id, errNoRunner, func(q *db.Queries) (int64, error) {
		return q.RunnerStop(ctx, time.Now(), id)
	})
}

func (s *Service) order(
	ctx context.Context, person account.Account, id uuid.UUID, ifUnchanged error, change func(*db.Queries) (int64, error),
) error {
	return s.WithOwned(ctx, person.ID, id, func(q *db.Queries, row db.Agent) error {
		changed, err := change(q)
		if err != nil {
			return err
		}
		if changed == 0 {
			return ifUnchanged
		}
		return announceRunner(ctx, q, row)
	})
}
