package rules

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
)

// ProductName is the key of a name that no member gets.
const ProductName = "parley"

// Name is a member's name, and the key under which it is unique in a room.
type Name struct{ Text, Key string }

// CleanName returns a member's name without the spaces around it, or says why it cannot be one.
func CleanName(raw string) (string, error) {
	parsed, err := ParseName(raw)
	return parsed.Text, err
}

func ParseName(raw string) (Name, error) {
	text := strings.TrimSpace(raw)
	if !utf8.ValidString(text) {
		return Name{}, apierr.New(apierr.InvalidName,
			"The name is not valid UTF-8. Send it as UTF-8, percent-encoded in a URL.")
	}
	if length := utf8.RuneCountInString(text); length > api.MaxName {
		return Name{}, apierr.New(apierr.InvalidName,
			"The name has %d characters. Choose one of at most %d.", length, api.MaxName)
	}
	if strings.ContainsFunc(text, BreaksLine) {
		return Name{}, apierr.New(apierr.InvalidName, "The name has a control character or a line break. Choose one without.")
	}
	if err := CheckText("name", text); err != nil {
		return Name{}, err
	}
	switch key := NameKey(text); key {
	case "":
		return Name{}, apierr.New(apierr.InvalidName,
			"The name is empty. Choose one of 1 to %d visible characters.", api.MaxName)
	case api.Everyone:
		return Name{}, apierr.New(apierr.InvalidName, "The name everyone is reserved. Choose another.")
	default:
		return Name{text, key}, nil
	}
}

// NameOf pairs a name that has already been checked with its key.
func NameOf(text string) Name { return Name{text, NameKey(text)} }

// BreaksLine reports whether r could end a line, or reorder what stands beside it.
func BreaksLine(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// NameKey folds away what a reader cannot see or would overlook: case, width, invisible
// characters and runs of spaces.
func NameKey(text string) string {
	// Most names are one word of ASCII, which has only case to fold.
	if !strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return e2ee.FoldName(text)
}

// Numbered gives the nth holder's form of a name: claude, claude-2, claude-3.
func (n Name) Numbered(nth int) Name {
	if nth == 1 {
		return n
	}
	suffix, runes := "-"+strconv.Itoa(nth), []rune(n.Text)
	text := string(runes[:min(len(runes), api.MaxName-len(suffix))]) + suffix
	return NameOf(text)
}
