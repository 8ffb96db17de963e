package oauth

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/go-chi/chi/v5"
	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/httpx"
)

const (
	// AuthorizePath is the consent page.
	AuthorizePath = "/oauth/authorize"
	tokenPath     = "/oauth/token"
	registerPath  = "/oauth/register"
	revokePath    = "/oauth/revoke"
	resourcePath  = "/.well-known/oauth-protected-resource"

	// scope is the only one, and every token has it, whatever its app asked for.
	scope = "mcp"
	// maxBody is generous for a form or a registration.
	maxBody = 16 << 10
)

var grantTypes = []string{"authorization_code", "refresh_token"}

// Routes adds the routes that apps call. None of them reads a cookie.
func (s *Service) Routes(r chi.Router, failures httpx.Failures) {
	resource := auth.ProtectedResourceMetadataHandler(&oauthex.ProtectedResourceMetadata{
		Resource: s.agents.MCPURL(), ResourceName: s.config.AppName, AuthorizationServers: []string{s.config.BaseURL},
		ScopesSupported: []string{scope}, BearerMethodsSupported: []string{"header"},
	})
	r.Get(resourcePath, resource.ServeHTTP)
	r.Get(resourcePath+"/mcp", resource.ServeHTTP)
	r.Get(resourcePath+"/mcp/{key}", refuseKeys)
	r.Get(resourcePath+"/mcp-events/{key}", refuseKeys)
	r.Get("/.well-known/oauth-authorization-server", s.serveMetadata)
	r.Post(registerPath, s.endpoint(failures, http.StatusCreated, s.register))
	r.Post(tokenPath, s.endpoint(failures, http.StatusOK, s.token))
	r.Post(revokePath, s.endpoint(failures, http.StatusOK, s.revoke))
}

// refuseKeys stops an app that looks for a sign-in at a link with a key. After a 404, or a document that names no
// authorization server, Codex goes on to the server's root and starts one.
func refuseKeys(w http.ResponseWriter, _ *http.Request) {
	httpx.WriteText(w, http.StatusNotImplemented, "A link with a key has no sign-in. Use it as it is.\n")
}

// Challenge tells an app that is refused with a 401 where to sign in.
func (s *Service) Challenge(w http.ResponseWriter, hadToken bool) {
	challenge := fmt.Sprintf("Bearer resource_metadata=%q, scope=%q", s.config.BaseURL+resourcePath+"/mcp", scope)
	if hadToken {
		challenge += `, error="invalid_token"`
	}
	w.Header().Set("WWW-Authenticate", challenge)
}

func (s *Service) serveMetadata(w http.ResponseWriter, _ *http.Request) {
	base, public := s.config.BaseURL, []string{"none"}
	httpx.WriteJSON(w, http.StatusOK, struct {
		oauthex.AuthServerMeta
		// This hides the SDK's field, which would be sent as an empty URL.
		JWKSURI string `json:"jwks_uri,omitzero"`
	}{AuthServerMeta: oauthex.AuthServerMeta{
		Issuer: base, AuthorizationEndpoint: base + AuthorizePath, TokenEndpoint: base + tokenPath,
		RegistrationEndpoint: base + registerPath, RevocationEndpoint: base + revokePath,
		ScopesSupported: []string{scope, "offline_access"}, ResponseTypesSupported: []string{"code"},
		GrantTypesSupported: grantTypes, CodeChallengeMethodsSupported: []string{"S256"},
		TokenEndpointAuthMethodsSupported: public, RevocationEndpointAuthMethodsSupported: public,
		ClientIDMetadataDocumentSupported: true, AuthorizationResponseIssParameterSupported: true,
	}})
}

// endpoint replies with what serve gives, or with an error in OAuth's form.
func (s *Service) endpoint(
	failures httpx.Failures, success int, serve func(*http.Request) (any, error),
) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		reply, err := serve(r)
		if err == nil {
			httpx.WriteJSON(w, success, reply)
			return
		}
		err = failures.Count(r, err, apierr.Invalid)
		code := "temporarily_unavailable"
		if refused, ok := errors.AsType[refusal](err); ok {
			code = refused.code
		}
		shown, status := httpx.Refusal(s.log, r, err)
		httpx.SetRetryAfter(w, shown)
		httpx.WriteJSON(w, status, map[string]string{"error": code, "error_description": shown.Message})
	}
}
