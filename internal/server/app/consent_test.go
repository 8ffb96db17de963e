package app_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryWayOfSigningInReturnsToAnAppsConsentPage(t *testing.T) {
	w := setupGoogle(t)
	setPassword(w.Person("dana@example.com"), "", goodPassword).Is(http.StatusNoContent)
	app := w.Guest().RegisterApp("https://notes.example/done")
	page := app.Page("state", strings.Repeat("long;", 200))

	browser := w.Guest()
	callback := w.consent(browser, ada, browser.Get(page).Location().Query().Get("next"))
	require.Equal(t, page, browser.Get(callback.RequestURI()).Location().String())

	browser = w.Guest()
	form := url.Values{"username": {"dana@example.com"}, "password": {goodPassword}}
	require.Equal(t, page, browser.PostForm(browser.Get(page).Location().String(), form).Location().String())

	browser = w.Guest()
	browser.Get(page).Is(http.StatusSeeOther)
	link := strings.TrimPrefix(w.SigninLink("dana@example.com"), w.URL)
	require.Equal(t, page, browser.Post(link, nil).Location().String())

	page = app.Page("state", strings.Repeat("long", 600))
	require.Contains(t, w.Guest().Get(page).Is(http.StatusBadRequest).Body, "then open it again")
	browser.Get(page).Is(http.StatusOK)
}
