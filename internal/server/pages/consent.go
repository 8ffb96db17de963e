package pages

import (
	"html/template"
	"net/http"
	"slices"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/oauth"
)

// consentPage asks a person whether an MCP app may act as one of their agents.
type consentPage struct {
	Request *oauth.Request
	Viewer  account.Account
	Agents  api.Agents
	Rooms   []api.Room
	Choice  oauth.Choice
	Problem string
	// Back is set if the request cannot be approved, and takes the reason to the app. Anybody can register an app, so
	// the browser goes there only when the person says so.
	Back template.URL
}

func (consentPage) template() string { return "consent" }

func (c consentPage) Chose(room api.Room) bool {
	return slices.Contains(c.Choice.Rooms, room.ID.String())
}

func (p *Pages) consent(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	request, err := p.cfg.OAuth.Check(r.Context(), viewer, r.URL.Query())
	if request == nil {
		return err
	}
	content := consentPage{Request: request, Viewer: viewer, Choice: oauth.Choice{Name: request.AppName()}}
	status := http.StatusOK
	if err != nil {
		content.Back = template.URL(request.Refusal(err)) //nolint:gosec // Check has refused the schemes that run scripts.
		content.Problem, status = p.explain(w, r, err)
		return p.render(w, r, status, content)
	}
	if r.Method == http.MethodPost {
		answer, err := p.answerConsent(w, r, &content)
		if err == nil {
			return redirect(w, r, answer)
		}
		content.Problem, status = p.explain(w, r, err)
	}
	if content.Agents, err = p.cfg.OAuth.Agents(r.Context(), viewer); err != nil {
		return err
	}
	rooms, err := p.cfg.Overview.Rooms(r.Context(), viewer.Actor())
	if err != nil {
		return err
	}
	content.Rooms = slices.DeleteFunc(rooms, func(room api.Room) bool {
		return room.Direct || room.Archived || room.Sealed
	})
	// Browsers hold the form's redirect to this rule, and also every redirect with which the app follows it.
	setPolicy(w, "form-action", "")
	return p.render(w, r, status, content)
}

// answerConsent gives the address that takes the form's answer to the app, and notes what was chosen.
func (p *Pages) answerConsent(w http.ResponseWriter, r *http.Request, content *consentPage) (string, error) {
	form, err := readForm(w, r)
	switch {
	case err != nil:
		return "", err
	case form.Get("answer") != "allow":
		return content.Request.Refusal(nil), nil
	case form.Get("account") != content.Viewer.ID.String():
		return "", apierr.New(apierr.Conflict,
			"This browser is now signed in to another account. Check it, and choose again.")
	}
	content.Choice = oauth.Choice{Name: form.Get("name"), Rooms: form["rooms"]}
	if chosen := form.Get("agent"); chosen != "" {
		if content.Choice.Agent, err = uuid.Parse(chosen); err != nil {
			return "", apierr.New(apierr.Invalid, "Choose an agent from the list.")
		}
	}
	return p.cfg.OAuth.Approve(r.Context(), content.Viewer, content.Request, content.Choice)
}
