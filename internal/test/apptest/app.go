package apptest

import (
	"maps"
	"net/http"
	"net/url"
	"regexp"

	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
)

// PostForm posts as a browser's form does.
func (c *Client) PostForm(path string, form url.Values, headers ...string) Reply {
	c.t.Helper()
	return c.Post(path, form.Encode(), append(headers, "Content-Type: application/x-www-form-urlencoded")...)
}

var accountField = regexp.MustCompile(`name="account" value="(.+?)"`)

// Allow opens a consent page as the person signed in, presses Allow with some choices, and gives the reply.
func (c *Client) Allow(address string, choices url.Values, headers ...string) Reply {
	c.t.Helper()
	page, err := url.Parse(address)
	require.NoError(c.t, err)
	account := accountField.FindStringSubmatch(c.Get(page.RequestURI()).Is(http.StatusOK).Body)
	require.NotNil(c.t, account)
	form := url.Values{"answer": {"allow"}, "account": {account[1]}}
	maps.Copy(form, choices)
	return c.PostForm(page.RequestURI(), form, headers...)
}

// Location requires a redirect, and gives its address.
func (r Reply) Location() *url.URL {
	r.t.Helper()
	address, err := url.Parse(r.Is(http.StatusSeeOther).Header.Get("Location"))
	require.NoError(r.t, err)
	return address
}

// MCPApp is an app that signs in.
type MCPApp struct {
	ID, Redirect, Verifier, Resource string
}

// Tokens are what an app gets for a code or a refresh token.
type Tokens struct {
	Access  string `json:"access_token"`
	Refresh string `json:"refresh_token"`
}

// RegisterApp registers an app called Notes.
func (c *Client) RegisterApp(redirect string) MCPApp {
	c.t.Helper()
	reply := c.Post("/oauth/register", Object{"client_name": "Notes", "redirect_uris": []string{redirect}})
	id := Decode[Object](reply.Is(http.StatusCreated))["client_id"].(string)
	return MCPApp{ID: id, Redirect: redirect, Verifier: oauth2.GenerateVerifier(), Resource: c.server.App.Agents.MCPURL()}
}

// Page is the path of the app's consent page. Each pair of changes is a parameter and its value.
func (a MCPApp) Page(changes ...string) string {
	return "/oauth/authorize?" + changed(url.Values{
		"client_id": {a.ID}, "redirect_uri": {a.Redirect}, "response_type": {"code"}, "state": {"s 1"},
		"code_challenge": {oauth2.S256ChallengeFromVerifier(a.Verifier)}, "code_challenge_method": {"S256"},
		"resource": {a.Resource},
	}, changes).Encode()
}

// Exchange is the form that exchanges a code, with changes as for Page.
func (a MCPApp) Exchange(code string, changes ...string) url.Values {
	return changed(url.Values{
		"grant_type": {"authorization_code"}, "code": {code}, "client_id": {a.ID}, "redirect_uri": {a.Redirect},
		"code_verifier": {a.Verifier},
	}, changes)
}

func changed(values url.Values, changes []string) url.Values {
	for i := 0; i < len(changes); i += 2 {
		values.Set(changes[i], changes[i+1])
	}
	return values
}

// ConnectApp signs a new app in, with the choices of the person signed in.
func (c *Client) ConnectApp(choices url.Values) (MCPApp, Tokens) {
	c.t.Helper()
	app := c.RegisterApp("https://notes.example/done")
	code := c.Allow(app.Page(), choices).Location().Query().Get("code")
	return app, Decode[Tokens](c.PostForm("/oauth/token", app.Exchange(code)).Is(http.StatusOK))
}
