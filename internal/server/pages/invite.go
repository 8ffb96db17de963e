package pages

import (
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/membership"
)

type invitePage struct {
	Invitation membership.InvitationPreview
	// Gone says that the link no longer works.
	Gone bool
	// Viewer is zero unless SignedIn.
	Viewer   account.Account
	SignedIn bool
	// Path is the page's own, to come back to after signing in.
	Path string
	// Name and SigninName are as they were typed, and Problem is why they were refused.
	Name, SigninName, Problem string
}

func (invitePage) template() string { return "invite" }

// invite uses nothing up, because mail scanners and link previews fetch what they are sent.
func (p *Pages) invite(w http.ResponseWriter, r *http.Request) error {
	content, err := p.newInvitePage(r)
	if err != nil {
		return err
	}
	return p.showInvite(w, r, http.StatusOK, content)
}

func (p *Pages) acceptInvite(w http.ResponseWriter, r *http.Request) error {
	content, err := p.newInvitePage(r)
	if err != nil {
		return err
	}
	var joined account.Joined
	if content.SignedIn {
		joined, err = p.cfg.Accounts.AcceptInvitation(r.Context(), content.Viewer, chi.URLParam(r, "token"))
	} else {
		joined, err = p.signUpInvited(w, r)
	}
	if err == nil && joined.Team != uuid.Nil {
		return redirect(w, r, teamPath(joined.Team))
	}
	if err == nil {
		return redirect(w, r, roomPath(joined.Room))
	}
	problem, status := p.explain(w, r, err)
	content.Name, content.SigninName, content.Problem = r.PostForm.Get("name"), r.PostForm.Get("username"), problem
	return p.showInvite(w, r, status, content)
}

func (p *Pages) signUpInvited(w http.ResponseWriter, r *http.Request) (account.Joined, error) {
	form, err := readForm(w, r)
	if err != nil {
		return account.Joined{}, err
	}
	newcomer := account.Newcomer{Name: form.Get("name"), SigninName: form.Get("username"), Password: form.Get("password")}
	person, joined, err := p.cfg.Accounts.SignUpInvited(r.Context(), newcomer, chi.URLParam(r, "token"))
	if err != nil {
		return account.Joined{}, err
	}
	return joined, p.cfg.Sessions.SignIn(r, person)
}

func (p *Pages) newInvitePage(r *http.Request) (invitePage, error) {
	viewer, err := p.cfg.Sessions.Viewer(r)
	if apierr.Is(err, apierr.Unauthenticated) {
		return invitePage{Path: r.URL.Path}, nil
	}
	return invitePage{Viewer: viewer, SignedIn: true}, err
}

func (p *Pages) showInvite(w http.ResponseWriter, r *http.Request, status int, content invitePage) (err error) {
	content.Invitation, err = p.cfg.Accounts.PreviewInvitation(r.Context(), content.Viewer, chi.URLParam(r, "token"))
	content.Gone = apierr.Is(err, apierr.NotFound)
	if content.Gone {
		content.Problem, status = p.explain(w, r, p.cfg.Failures.Count(r, err, apierr.NotFound))
	} else if err != nil {
		return err
	}
	return p.render(w, r, status, content)
}
