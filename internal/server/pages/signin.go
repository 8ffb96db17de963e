package pages

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/session"
)

// signinWays says how somebody can sign in to this server.
type signinWays struct {
	Google    bool
	LocalMode bool
	// Next is the page that signing in returns the person to.
	Next string
}

func (p *Pages) signinWays(next string) signinWays {
	return signinWays{Google: p.cfg.Sessions.GoogleEnabled(), LocalMode: p.cfg.LocalMode, Next: next}
}

type signinPage struct {
	Ways signinWays
	// Problem is why the last attempt failed, if one did.
	Problem string
	// Handle is the name or address that it was made with.
	Handle   string
	SignedIn bool
}

func (signinPage) template() string { return "signin" }

type signinLinkPage struct {
	Handle string
}

func (signinLinkPage) template() string { return "signin-link" }

func (p *Pages) signin(w http.ResponseWriter, r *http.Request) error {
	next := session.LocalPath(r.URL.Query().Get("next"))
	if p.signedIn(r) {
		return redirect(w, r, next)
	}
	return p.render(w, r, http.StatusOK, signinPage{Ways: p.signinWays(next)})
}

func (p *Pages) signinWithPassword(w http.ResponseWriter, r *http.Request) error {
	next := session.LocalPath(r.URL.Query().Get("next"))
	form, err := readForm(w, r)
	if err == nil {
		err = p.cfg.Sessions.SignInWithPassword(r, form.Get("username"), form.Get("password"))
	}
	if err == nil {
		return redirect(w, r, next)
	}
	problem, status := p.explain(w, r, p.cfg.Failures.Count(r, err, apierr.Unauthenticated))
	return p.render(w, r, status, signinPage{Ways: p.signinWays(next), Problem: problem, Handle: form.Get("username")})
}

// signinLink only shows a button, because mail scanners and link previews fetch what they are sent.
func (p *Pages) signinLink(w http.ResponseWriter, r *http.Request) error {
	holder, err := p.cfg.Accounts.SigninLinkAccount(r.Context(), chi.URLParam(r, "token"))
	if err != nil {
		return p.refuseSignin(w, r, r.URL.Query().Get("next"), err)
	}
	return p.render(w, r, http.StatusOK, signinLinkPage{Handle: holder.Handle()})
}

func (p *Pages) redeemSigninLink(w http.ResponseWriter, r *http.Request) error {
	if err := p.cfg.Sessions.RedeemLink(r, chi.URLParam(r, "token")); err != nil {
		return p.refuseSignin(w, r, r.URL.Query().Get("next"), err)
	}
	return redirect(w, r, session.LocalPath(cmp.Or(r.URL.Query().Get("next"), takeAwaited(w, r))))
}

func (p *Pages) beginGoogle(w http.ResponseWriter, r *http.Request) error {
	if err := p.cfg.Sessions.BeginGoogle(w, r, r.URL.Query().Get("next")); err != nil {
		return p.refuseSignin(w, r, r.URL.Query().Get("next"), err)
	}
	return nil
}

func (p *Pages) finishGoogle(w http.ResponseWriter, r *http.Request) error {
	next, err := p.cfg.Sessions.FinishGoogle(w, r)
	// An invitation offers other ways in than Google, so somebody who gives Google up goes back to it.
	backToInvitation := errors.Is(err, session.ErrCancelled) && strings.HasPrefix(next, "/invite/")
	if err != nil && !backToInvitation {
		return p.refuseSignin(w, r, next, err)
	}
	return redirect(w, r, next)
}

// refuseSignin says what went wrong above the ways to try again, which still lead to the path next.
func (p *Pages) refuseSignin(w http.ResponseWriter, r *http.Request, next string, err error) error {
	problem, status := p.explain(w, r, err)
	ways := p.signinWays(session.LocalPath(next))
	return p.render(w, r, status, signinPage{Ways: ways, Problem: problem, SignedIn: p.signedIn(r)})
}
