package pages

import (
	"math"
	"net/http"
	"net/netip"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/httpx"
)

// devicePage asks a person to confirm a program's login.
type devicePage struct {
	Login  account.LoginPreview
	Viewer account.Account
	// Outcome is confirmed, denied or gone; empty while the question is open.
	Outcome string
	Problem string
}

func (devicePage) template() string { return "device" }

// Lasts is the token's lifetime in words, rounded up.
func (d devicePage) Lasts() string {
	if d.Login.Lifetime > time.Hour {
		return count(int64(math.Ceil(d.Login.Lifetime.Hours())), "hour")
	}
	return count(int64(math.Ceil(d.Login.Lifetime.Minutes())), "minute")
}

// Address is empty for a request from the server's own machine or its proxies, which has none.
func (d devicePage) Address() string {
	if d.Login.Address == (netip.Addr{}).String() {
		return ""
	}
	return d.Login.Address
}

func (p *Pages) device(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	return p.askDevice(w, r, http.StatusOK, devicePage{Viewer: viewer})
}

func (p *Pages) answerDevice(w http.ResponseWriter, r *http.Request, viewer account.Account) error {
	form, err := readForm(w, r)
	if err != nil {
		return err
	}
	content := devicePage{Viewer: viewer, Outcome: "denied"}
	if form.Get("answer") == "confirm" {
		content.Outcome, err = "confirmed", p.cfg.Accounts.ConfirmLogin(r.Context(), viewer, loginID(r), form.Get("code"))
	} else {
		err = p.cfg.Accounts.DenyLogin(r.Context(), loginID(r))
	}
	if err == nil {
		return p.render(w, r, http.StatusOK, content)
	}
	problem, status := p.explain(w, r, err)
	return p.askDevice(w, r, status, devicePage{Viewer: viewer, Problem: problem})
}

func (p *Pages) askDevice(w http.ResponseWriter, r *http.Request, status int, content devicePage) (err error) {
	content.Login, err = p.cfg.Accounts.PreviewLogin(r.Context(), loginID(r), httpx.ClientAddress(r))
	if apierr.Is(err, apierr.NotFound) {
		content.Outcome = "gone"
		content.Problem, status = p.explain(w, r, err)
	} else if err != nil {
		return err
	}
	return p.render(w, r, status, content)
}

func loginID(r *http.Request) uuid.UUID { return api.ParseID(chi.URLParam(r, "item")) }
