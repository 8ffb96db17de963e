// Package pages serves the pages that people see. It is a door: it parses a request, calls a
// service and fills a template. The pages' scripts do the rest through the People's API.
package pages

import (
	"fmt"
	"log/slog"
	"net/http"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/rules/markdown"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/oauth"
	"github.com/parley/parley/internal/server/operation"
	"github.com/parley/parley/internal/server/session"
	"github.com/parley/parley/web"
)

// Config is what the pages need.
type Config struct {
	*operation.Services
	AppName   string
	BaseURL   string
	LocalMode bool
	// OffersClient says that the server has the installers of the parley program.
	OffersClient bool
	// DefaultPlan is what an account has without paying.
	DefaultPlan plan.Plan
	Sessions    *session.Manager
	Markdown    *markdown.Renderer
	Failures    httpx.Failures
	Log         *slog.Logger
}

// Pages serves every page and static file.
type Pages struct {
	cfg       Config
	assets    *assets
	templates map[string]pageTemplate
	compress  func(http.Handler) http.HandlerFunc
}

// New prepares the static files and the templates.
func New(cfg Config) (*Pages, error) {
	static, err := embeddedAssets()
	if err != nil {
		return nil, fmt.Errorf("pages: load static files: %w", err)
	}
	templates, err := parseTemplates(web.Files,
		templateFuncs(static, cfg.Billing.Enabled(), cfg.Sessions.GoogleEnabled(), priceList(cfg.DefaultPlan)))
	if err != nil {
		return nil, fmt.Errorf("pages: parse templates: %w", err)
	}
	compress, err := newCompressor(cfg.BaseURL)
	if err != nil {
		return nil, fmt.Errorf("pages: prepare compression: %w", err)
	}
	return &Pages{cfg: cfg, assets: static, templates: templates, compress: compress}, nil
}

// Routes adds the pages to a router that has the session middleware.
func (p *Pages) Routes(r chi.Router) {
	r.Get("/report-frame", httpx.ServeReportFrame)
	r.Get("/", p.public(p.front))
	r.Get("/guide", p.public(p.guide))
	r.Get("/guide.html", p.public(p.guide))

	r.Get("/signin", p.public(p.signin))
	r.Post("/signin", p.public(p.signinWithPassword))
	r.Get("/signin/{token}", p.public(p.signinLink))
	r.Post("/signin/{token}", p.public(p.redeemSigninLink))
	r.Get("/invite/{token}", p.public(p.invite))
	r.Post("/invite/{token}", p.public(p.acceptInvite))
	r.Get("/device/{item}", p.awaited(p.private(p.device)))
	r.Post("/device/{item}", p.private(p.answerDevice))
	r.Get(oauth.AuthorizePath, p.awaited(p.private(p.consent)))
	r.Post(oauth.AuthorizePath, p.private(p.consent))
	r.Get("/auth/google", p.public(p.beginGoogle))
	r.Get("/auth/google/callback", p.public(p.finishGoogle))

	r.Get(dashboardPath, p.inShell(p.dashboard))
	r.Get("/needs", p.scripted("needs"))
	r.Get("/chats", p.scripted("chats"))
	r.Get("/pinned", p.scripted("pinned"))
	r.Get(costsPath, p.inShell(p.costs))
	r.Get("/notifications", p.inShell(p.notifications))
	r.Get("/search", p.inShell(p.search))
	r.Get("/agents", p.inShell(p.agents))
	r.Get("/billing", p.private(p.billing))
	r.Get("/team/{team}", p.inShell(p.team))
	r.Get("/account", p.inShell(p.account))
	r.Get("/room/{id}", p.private(p.room))
	r.Get("/rooms/{id}", redirectToRoom)

	r.Get("/manifest.webmanifest", p.public(p.manifest))
	r.Get("/favicon.ico", p.serveFavicon)
	r.Get("/service-worker.js", p.serveServiceWorker)
	r.Get("/static/*", p.serveStatic)
}
