package pages

import (
	"net/http"
	"slices"
	"strings"
)

// allowOwnOrigin sets one directive of a reply's content security policy to 'self'.
func allowOwnOrigin(w http.ResponseWriter, directive string) { setPolicy(w, directive, "'self'") }

// setPolicy replaces one directive of a reply's content security policy, or with no sources removes it.
func setPolicy(w http.ResponseWriter, directive, sources string) {
	const header = "Content-Security-Policy"
	rules := slices.DeleteFunc(strings.Split(w.Header().Get(header), "; "), func(rule string) bool {
		return strings.HasPrefix(rule, directive+" ")
	})
	if sources != "" {
		rules = append(rules, directive+" "+sources)
	}
	w.Header().Set(header, strings.Join(rules, "; "))
}
