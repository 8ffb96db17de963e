package rules

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
)

// CheckText refuses what PostgreSQL cannot store as text, and what others in a room must not see.
func CheckText(what, text string) error {
	if !utf8.ValidString(text) {
		return apierr.New(apierr.InvalidEncoding, "The %s is not valid UTF-8. Convert it to UTF-8 and send it again.", what)
	}
	if strings.Contains(text, "\x00") {
		return apierr.New(apierr.InvalidEncoding,
			"The %s has a NUL character, which text cannot hold. Remove it, or convert the text to UTF-8 if it is UTF-16.", what)
	}
	if token.HoldsCredential(text) {
		return apierr.New(apierr.SecretInMessage, "The %s has a key or token of this service in it, which everyone in the "+
			"room could use. Nothing was stored: take it out and send the rest.", what)
	}
	return nil
}

// CheckField checks a text of at most so many characters that members will see. Nil passes.
func CheckField(what string, text *string, most int) error {
	if text == nil {
		return nil
	}
	return cmp.Or(CheckLength(what, *text, most), CheckText(what, *text))
}

// CheckLength refuses a text of more than so many characters.
func CheckLength(what, text string, most int) error {
	if length := utf8.RuneCountInString(text); length > most {
		return apierr.New(apierr.Invalid, "The %s has %d characters. Shorten it to %d or fewer.", what, length, most)
	}
	return nil
}

// RequireStorable refuses a text that no room may keep.
func RequireStorable(what, text string) error {
	switch {
	case !utf8.ValidString(text), strings.Contains(text, "\x00"):
		return apierr.New(apierr.InvalidEncoding,
			"The %s is not valid UTF-8, or has a NUL character. Send it as UTF-8 text.", what)
	case token.HoldsCredential(text):
		return apierr.New(apierr.SecretInMessage, "The %s has a key or token of this service in it, "+
			"which everyone in the room could use. Nothing was stored: take it out.", what)
	}
	return nil
}

// tidyBlock gives text without the space around it and with plain line ends, or says why a room cannot keep it.
func tidyBlock(what, text string, most int) (string, error) {
	text = strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"))
	if length := utf8.RuneCountInString(text); length > most {
		return "", apierr.New(apierr.TooLarge,
			"The %s has %d characters and the limit is %d. Shorten it.", what, length, most)
	}
	return text, RequireStorable(what, text)
}

// tidyLine is tidyBlock for one line, in which any run of white space is one space.
func tidyLine(what, text string, most int) (string, error) {
	text, err := tidyBlock(what, norm.NFC.String(strings.Join(strings.Fields(text), " ")), most)
	if strings.ContainsFunc(text, unicode.IsControl) {
		return "", apierr.New(apierr.Invalid, "The %s has a control character in it. Take it out.", what)
	}
	return text, err
}

// Caseless gives the form in which two spellings of a tidy title, path or node are equal.
func Caseless(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(cases.Fold().String(text))
}
