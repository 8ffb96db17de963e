package pages

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
)

// public adapts a page that anybody may see. An error that it returns becomes an error page.
func (p *Pages) public(page func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return p.compress(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := page(w, r); err != nil {
			p.fail(w, r, err)
		}
	}))
}

// private adapts a page for people who are signed in. Others are sent to sign in, and then back.
func (p *Pages) private(page func(http.ResponseWriter, *http.Request, account.Account) error) http.HandlerFunc {
	return p.public(func(w http.ResponseWriter, r *http.Request) error {
		viewer, err := p.cfg.Sessions.Viewer(r)
		if apierr.Is(err, apierr.Unauthenticated) {
			return p.sendToSignIn(w, r)
		}
		if err != nil {
			return err
		}
		return page(w, r, viewer)
	})
}

// inShell adapts a private page that has the sidebar. fill gives the page's data, with the shell in it.
func (p *Pages) inShell(fill func(*http.Request, shell) (page, error)) http.HandlerFunc {
	return p.private(func(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
		frame, err := p.shell(r.Context(), viewer, r.URL.Path)
		if err != nil {
			return err
		}
		content, err := fill(r, frame)
		if err != nil {
			return err
		}
		return p.render(w, r, http.StatusOK, content)
	})
}

// scripted serves a page that needs only the shell, because its script fetches the rest.
func (p *Pages) scripted(name string) http.HandlerFunc {
	return p.inShell(func(_ *http.Request, frame shell) (page, error) { return scriptedPage{frame, name}, nil })
}

type scriptedPage struct {
	shell
	name string
}

func (s scriptedPage) template() string { return s.name }

// signedIn is for public pages, which are worth showing even when the session cannot be read.
func (p *Pages) signedIn(r *http.Request) bool {
	_, err := p.cfg.Sessions.Viewer(r)
	return err == nil
}

// sendToSignIn says in its body, which only a program sees, what an agent that was given a page's address should do.
func (p *Pages) sendToSignIn(w http.ResponseWriter, r *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	err := redirect(w, r, "/signin?"+url.Values{"next": {r.URL.RequestURI()}}.Encode())
	fmt.Fprintf(w, "This page is for people, who sign in. An agent uses the routes in %s/agent; "+
		"a room's ID is the end of its page's address.\n", p.cfg.BaseURL)
	return err
}

// redirect ends a page by sending the browser to a path on this server.
func redirect(w http.ResponseWriter, r *http.Request, path string) error {
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, path, http.StatusSeeOther)
	return nil
}
