package app

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/markdown"
	"github.com/parley/parley/internal/server/httpx"
	"github.com/parley/parley/internal/server/mcpserver"
	"github.com/parley/parley/internal/server/pages"
	"github.com/parley/parley/internal/server/rest"
	"github.com/parley/parley/internal/server/session"
)

func (a *App) routes() (chi.Router, error) {
	config := a.config
	renderer := markdown.NewRenderer()
	sessions := session.NewManager(session.Config{
		BaseURL: config.BaseURL, GoogleClientID: config.GoogleClientID, GoogleClientSecret: config.GoogleClientSecret,
		Issuer: config.OIDCIssuer,
	}, a.Accounts, a.bus, a.log)
	failures := httpx.NewFailures(bool(config.RateLimits))
	tools := mcpserver.New(mcpserver.Config{
		Services: &a.Services, AppName: config.AppName, Failures: failures, Log: a.log,
	})
	api := rest.New(rest.Config{
		Services: &a.Services, AppName: config.AppName, BaseURL: config.BaseURL,
		DemoRooms: bool(*config.DemoRooms), LocalMode: config.LocalMode,
		Downloads: config.downloads, DownloadsDir: config.DownloadsDir,
		Failures: failures, Sessions: sessions, Markdown: renderer, Log: a.log,
	})
	pages, err := pages.New(pages.Config{
		AppName: config.AppName, BaseURL: config.BaseURL, LocalMode: config.LocalMode, DefaultPlan: config.DefaultPlan,
		Failures: failures, OffersClient: config.downloads.Archives != nil,
		Services: &a.Services,
		Sessions: sessions, Markdown: renderer, Log: a.log,
	})
	if err != nil {
		return nil, err
	}

	router := chi.NewRouter()
	if a.metrics != nil || config.LogRequests {
		router.Use(httpx.Observe(a.record))
	}
	router.Use(httpx.SafeHeaders(config.baseURL.Scheme == "https"), middleware.GetHead)
	// Health checks come by whatever address the checker knows.
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { httpx.WriteText(w, http.StatusOK, "ok\n") })
	router.Get("/readyz", a.ready)
	router.Group(func(r chi.Router) {
		r.Use(httpx.CheckOrigin(config.baseURL, config.LocalMode, a.log))
		// The second finds no address where every hop is trusted, as for a direct request on loopback.
		r.Use(middleware.ClientIPFromRemoteAddr, middleware.ClientIPFromXFF(config.TrustedProxies...))
		notStatic := func(r *http.Request) bool { return !strings.HasPrefix(r.URL.Path, "/static/") }
		withSession := r.With(middleware.Maybe(sessions.Load, notStatic))
		api.Routes(r, withSession)
		tools.Routes(r)
		a.OAuth.Routes(r, failures)
		pages.Routes(withSession)
	})
	router.NotFound(func(w http.ResponseWriter, r *http.Request) {
		if rest.Serves(r.URL.Path) {
			api.NotFound(w, r)
		} else {
			pages.NotFound(w, r)
		}
	})
	router.MethodNotAllowed(func(w http.ResponseWriter, r *http.Request) {
		methods := []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}
		methods = slices.DeleteFunc(methods, func(method string) bool {
			return !router.Match(chi.NewRouteContext(), method, r.URL.Path)
		})
		w.Header().Set("Allow", strings.Join(methods, ", "))
		advice := "Use " + strings.Join(methods, " or ")
		if strings.HasPrefix(r.URL.Path, "/agent/") {
			advice += ", or GET " + api.BaseURL + "/agent for the route that you need"
		}
		httpx.WriteError(a.log, w, r,
			apierr.New(apierr.MethodNotAllowed, "This route does not take that method. %s.", advice))
	})
	return router, nil
}

func (a *App) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if a.draining.Load() || a.database.Ping(ctx) != nil {
		httpx.WriteError(a.log, w, r,
			apierr.Retry(apierr.Unavailable, time.Second, "This server is stopping or cannot reach its database. Use another."))
		return
	}
	httpx.WriteText(w, http.StatusOK, "ready\n")
}
