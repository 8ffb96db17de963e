package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/server/agent"
	"github.com/parley/parley/internal/server/approval"
	"github.com/parley/parley/internal/server/attachment"
	"github.com/parley/parley/internal/server/billing"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/cost"
	"github.com/parley/parley/internal/server/hook"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/metrics"
	"github.com/parley/parley/internal/server/notify"
	"github.com/parley/parley/internal/server/oauth"
	"github.com/parley/parley/internal/server/operation"
	"github.com/parley/parley/internal/server/outbound"
	"github.com/parley/parley/internal/server/overview"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/localpg"
	"github.com/parley/parley/internal/server/reading"
	"github.com/parley/parley/internal/server/sealedstore"
	"github.com/parley/parley/internal/server/search"
	"github.com/parley/parley/internal/server/team"
	"github.com/parley/parley/internal/server/wake"
	"github.com/parley/parley/internal/server/workspace"
)

const (
	sweepInterval     = 5 * time.Minute
	freePathsInterval = 30 * time.Second
)

// App is a server that is ready for requests.
type App struct {
	operation.Services
	Outbound *outbound.Service
	Router   chi.Router

	config   Config
	log      *slog.Logger
	database database
	bus      *live.Bus
	metrics  *metrics.Metrics
	draining atomic.Bool
	diskFree atomic.Int64

	background     context.Context
	stopBackground context.CancelFunc
	running        sync.WaitGroup
}

// New opens and migrates the database, and starts the services. Close stops them.
func New(ctx context.Context, config Config, log *slog.Logger) (*App, error) {
	d, err := openDatabase(ctx, config, localpg.Start, log)
	if err != nil {
		return nil, err
	}
	a := &App{config: config, log: log, database: d}
	a.Accounts = newAccounts(config, d)
	a.background, a.stopBackground = context.WithCancel(context.WithoutCancel(ctx))
	if err := a.start(ctx); err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) start(ctx context.Context) (err error) {
	if err := a.Accounts.ApplyDefaultPlan(ctx); err != nil {
		return err
	}

	if a.bus, err = live.NewBus(ctx, a.database.DB, a.log); err != nil {
		return err
	}
	a.run(a.bus.Run)
	common := chat.Config{
		BaseURL: a.config.BaseURL, AppName: a.config.AppName, RateLimits: bool(a.config.RateLimits),
		MaxStreams: int(a.config.MaxStreams), BusyLimit: a.config.Timing.BusyRoom, MidnightInterval: a.config.Timing.Midnight,
	}
	if err := a.startRooms(ctx, common); err != nil {
		return err
	}
	a.watchDisk()
	silence := a.config.Timing.Silence
	a.every(silence/4, func(ctx context.Context) { a.database.EndSilentSessions(ctx, silence, a.log) })
	a.Agents = agent.NewService(common, a.database.DB, a.Chat, a.Membership, a.Reading, a.Overview, a.log)
	a.run(a.Agents.Run)
	a.Sealed = sealedstore.NewService(a.database.DB, a.Chat)
	a.Approvals = approval.NewService(a.database.DB, a.Chat, a.Reading, a.Overview)
	a.Hooks = hook.NewService(a.database.DB, a.Chat, a.config.BaseURL, bool(a.config.RateLimits))
	if err := a.startOutbound(); err != nil {
		return err
	}
	a.OAuth = oauth.NewService(common, a.database.DB, a.Agents, a.Outbound, a.log)
	a.Workspaces = workspace.NewService(a.database.DB, a.Chat)
	a.Costs = cost.NewService(a.database.DB, a.Chat, a.log)
	a.run(a.Costs.Run)
	a.Files = attachment.NewService(a.database.DB, a.Chat)
	a.Search = search.NewService(a.database.DB, a.Chat, a.Overview, bool(a.config.RateLimits), a.log)
	a.run(func(ctx context.Context) { a.Search.Run(ctx, a.config.Timing.IndexRound) })
	a.Teams = team.NewService(team.Config{BaseURL: a.config.BaseURL, DefaultPlan: a.config.DefaultPlan},
		a.database.DB, a.Chat)
	a.Billing, err = billing.NewService(ctx, a.config.Billing(), a.database.DB, a.Accounts, a.Teams, a.log)
	if err != nil {
		return err
	}
	a.run(a.Billing.Run)
	a.every(sweepInterval, a.sweep)
	a.every(freePathsInterval, a.announceFreePaths)

	if err := a.startMetrics(); err != nil {
		return err
	}
	a.Router, err = a.routes()
	return err
}

// startRooms starts chat, and the services that are built directly on it.
func (a *App) startRooms(ctx context.Context, config chat.Config) error {
	hub := live.NewHub(a.bus, reading.NewSource(a.database.DB), a.log)
	presence, err := live.NewPresence(ctx, a.bus, a.log)
	if err != nil {
		return err
	}
	a.Chat, err = chat.NewService(ctx, config, a.database.DB, a.bus, hub, presence, a.log)
	if err != nil {
		return err
	}
	a.Reading = reading.NewService(config, a.database.DB, a.Chat, a.bus, hub, presence)
	a.Membership = membership.NewService(config, a.database.DB, a.Chat, a.Reading)
	a.Overview = overview.NewService(a.database.DB, a.Chat, a.bus, hub)
	a.run(hub.Run)
	a.run(presence.Run)
	a.run(a.Chat.Run)
	return nil
}

// startOutbound starts the services that call agents and people.
func (a *App) startOutbound() (err error) {
	key := a.config.DataKey
	if key == "" && a.database.private != nil {
		if key, err = storedDataKey(a.database.dataDir); err != nil {
			return err
		}
	}
	config := outbound.Config{
		DataKey: string(key), OpenRanges: a.config.WakeAllowCIDRs.prefixes(),
		RateLimits: bool(a.config.RateLimits), CallTimeout: a.config.Timing.WakeCall,
	}
	if a.Outbound, err = outbound.NewService(config, a.database.DB, a.bus, a.log); err != nil {
		return err
	}
	a.Wake = wake.NewService(a.config.AppName, a.database.DB, a.Agents, a.Outbound)
	a.Notify = notify.NewService(notify.Config{
		AppName: a.config.AppName, BaseURL: a.config.BaseURL,
		Round: a.config.Timing.NotifyRound, Patience: a.config.Timing.NotifyPatience,
	}, a.database.DB, a.bus, a.Chat, a.Approvals, a.Outbound, a.log)
	a.run(a.Outbound.Run)
	a.run(a.Notify.Run)
	return nil
}

func (a *App) run(work func(context.Context)) { a.running.Go(func() { work(a.background) }) }

func (a *App) every(interval time.Duration, work func(context.Context)) {
	a.run(func(ctx context.Context) { live.Every(ctx, interval, work) })
}

func (a *App) sweep(ctx context.Context) {
	ctx, cancel := postgres.ForBulkWork(ctx)
	defer cancel()
	if err := errors.Join(
		a.database.LineageMarkAlive(ctx), a.Chat.Sweep(ctx), a.Accounts.Sweep(ctx), a.Billing.Sweep(ctx),
		a.Approvals.Sweep(ctx), a.Outbound.Sweep(ctx), a.Files.Sweep(ctx), a.Sealed.Sweep(ctx), a.Costs.Sweep(ctx),
		a.OAuth.Sweep(ctx),
	); err != nil && ctx.Err() == nil {
		a.log.Warn("could not delete expired data", "error", err)
	}
}

func (a *App) announceFreePaths(ctx context.Context) {
	if err := a.Workspaces.AnnounceFreePaths(ctx); err != nil && ctx.Err() == nil {
		a.log.Warn("could not tell members of free paths", "error", err)
	}
}

// Close stops the services and the private database.
func (a *App) Close() error {
	a.stopBackground()
	a.running.Wait()
	return a.database.close()
}
