package pages

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/parley/parley/internal/server/session"
)

// page is the typed data of one file in templates/pages.
type page interface {
	// template is the file's name without its extension.
	template() string
}

// view is what a template gets.
type view struct {
	AppName string
	BaseURL string
	// Theme is light, dark, or empty to follow the system.
	Theme string
	// SessionEnded says that the browser was signed out from elsewhere, and so must erase what it keeps.
	SessionEnded bool
	Page         page
}

// pageTemplate gives a page's template, with the layouts and partials.
type pageTemplate func() (*template.Template, error)

// parseTemplates leaves each page until it is first shown, since copying the shared templates is most of a server's
// start.
func parseTemplates(files fs.FS, funcs template.FuncMap) (map[string]pageTemplate, error) {
	shared := sync.OnceValues(func() (*template.Template, error) {
		return template.New("").Funcs(funcs).ParseFS(files, "templates/layouts/*.html", "templates/partials/*.html")
	})
	names, err := fs.Glob(files, "templates/pages/*.html")
	templates := make(map[string]pageTemplate, len(names))
	for _, name := range names {
		templates[strings.TrimSuffix(path.Base(name), ".html")] = sync.OnceValues(func() (*template.Template, error) {
			base, err := shared()
			if err != nil {
				return nil, err
			}
			set, err := base.Clone()
			if err != nil {
				return nil, err
			}
			return set.ParseFS(files, name)
		})
	}
	return templates, err
}

// render writes nothing until the whole page is made, so that a failure can still be an error page.
func (p *Pages) render(w http.ResponseWriter, r *http.Request, status int, content page) error {
	parse, ok := p.templates[content.template()]
	if !ok {
		return fmt.Errorf("pages: no template %q", content.template())
	}
	set, err := parse()
	if err != nil {
		return fmt.Errorf("pages: parse %s: %w", content.template(), err)
	}
	var body bytes.Buffer
	data := view{
		AppName: p.cfg.AppName, BaseURL: p.cfg.BaseURL, Theme: chosenTheme(r), SessionEnded: session.WasEnded(r),
		Page: content,
	}
	if err := set.ExecuteTemplate(&body, "document", data); err != nil {
		return fmt.Errorf("pages: render %s: %w", content.template(), err)
	}
	allowOwnOrigin(w, "manifest-src")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if status == http.StatusOK && unchanged(w, r, body.Bytes()) {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	w.WriteHeader(status)
	_, _ = body.WriteTo(w) // It fails only when the browser has gone.
	return nil
}

// unchanged tags a page, and reports whether shell/live.js has that very page already. The tag is in Server-Timing,
// the only header of its own page that a script can read.
func unchanged(w http.ResponseWriter, r *http.Request, body []byte) bool {
	digest := sha256.Sum256(body)
	tag := fmt.Sprintf(`"%x"`, digest[:12])
	w.Header().Set("Server-Timing", "tag;desc="+tag)
	return r.Method == http.MethodGet && r.Header.Get("If-None-Match") == tag
}

// chosenTheme reads the cookie that ui/theme.js sets, so that the first paint has the right colours.
func chosenTheme(r *http.Request) string {
	cookie, err := r.Cookie("theme")
	if err != nil || (cookie.Value != "light" && cookie.Value != "dark") {
		return ""
	}
	return cookie.Value
}
