package pages

import (
	"net/http"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/account"
)

type accountPage struct {
	shell
	Sessions    []api.Session
	Tokens      []api.Token
	HasPassword bool
	SoleWork    account.SoleWork
	// HasPassphrase is for sealed rooms.
	HasPassphrase bool
	// Saved says that the page was loaded again to show a change of profile.
	Saved bool
	// PasswordSaved is the same for the password.
	PasswordSaved bool
}

func (accountPage) template() string { return "account" }

func (p *Pages) account(r *http.Request, frame shell) (_ page, err error) {
	ctx, viewer, query := r.Context(), frame.Viewer, r.URL.Query()
	content := accountPage{shell: frame, Saved: query.Has("saved"), PasswordSaved: query.Has("password-saved")}
	if content.Sessions, err = p.cfg.Accounts.Sessions(ctx, viewer); err != nil {
		return nil, err
	}
	if content.Tokens, err = p.cfg.Accounts.Tokens(ctx, viewer); err != nil {
		return nil, err
	}
	if content.HasPassword, err = p.cfg.Accounts.HasPassword(ctx, viewer); err != nil {
		return nil, err
	}
	if content.SoleWork, err = p.cfg.Accounts.SoleWork(ctx, viewer); err != nil {
		return nil, err
	}
	_, err = p.cfg.Sealed.RecoveryKey(ctx, viewer)
	if apierr.Is(err, apierr.NotFound) {
		return content, nil
	}
	content.HasPassphrase = true
	return content, err
}
