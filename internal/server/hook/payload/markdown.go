package payload

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/token"
)

// These lengths are in characters.
const (
	maxTitle   = 120
	maxExcerpt = 300
	maxAddress = 2000
	// maxListed is how many commits or alerts a message lists.
	maxListed = 3
)

var (
	// markup matches a word that Markdown could act on. An underscore between letters is safe.
	markup = regexp.MustCompile(`[\\*\[\]<>~|\x60]|&[#\w]+;|(^|[^\pL\pN])_|_($|[^\pL\pN])`)
	// blockMarker matches a first word that would start a heading, a list or a rule.
	blockMarker = regexp.MustCompile(`^[#+=-]+$`)
	// inAddress escapes what would end a link's address early.
	inAddress = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C", ">", "%3E", `\`, "%5C")
)

// shorten gives a text as one line of at most so many characters, without Parley's keys.
func shorten(text string, most int) string {
	text = strings.Join(strings.FieldsFunc(token.Redact(text), func(r rune) bool {
		return unicode.IsSpace(r) || rules.BreaksLine(r)
	}), " ")
	return api.Cut(text, most)
}

// plain makes somebody's text safe to put in a line of Markdown. It sets words with markup in them as code, which
// reads better than escapes for agents, who get the source.
func plain(text string, most int) string {
	words := strings.Fields(shorten(text, most))
	for i, word := range words {
		if markup.MatchString(word) || (i == 0 && blockMarker.MatchString(word)) {
			words[i] = codeSpan(word)
		}
	}
	return strings.Join(words, " ")
}

// title is plain for a name or a heading.
func title(text string) string { return plain(text, maxTitle) }

func codeSpan(text string) string {
	text = strings.ReplaceAll(text, "`", "")
	if text == "" {
		return ""
	}
	return "`" + text + "`"
}

// code sets a branch or a tag apart.
func code(text string) string { return codeSpan(shorten(text, maxTitle)) }

// excerpt quotes the start of a comment, if there is one.
func excerpt(text string) string {
	if quoted := plain(text, maxExcerpt); quoted != "" {
		return "\n> " + quoted
	}
	return ""
}

// address gives a web address as a link needs it, or "" for anything else.
func address(raw string) string {
	parsed, err := url.Parse(token.Redact(strings.TrimSpace(raw)))
	if err != nil || (parsed.Scheme != "https" && parsed.Scheme != "http") || parsed.Host == "" || len(raw) > maxAddress {
		return ""
	}
	parsed.User = nil
	return inAddress.Replace(parsed.String())
}

// link links a label, which is Markdown already, to the first usable address. Without one it is only the label.
func link(label string, addresses ...string) string {
	for _, raw := range addresses {
		if target := address(raw); target != "" {
			return "[" + label + "](" + target + ")"
		}
	}
	return label
}
