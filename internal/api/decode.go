package api

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotUTF8 is the error of DecodeText.
var ErrNotUTF8 = errors.New("not valid UTF-8")

// DecodeText turns bytes into UTF-8, honouring a byte-order mark. It replaces nothing.
func DecodeText(raw []byte) ([]byte, error) {
	if utf8.Valid(raw) { // which the marks of UTF-16 are not
		return bytes.TrimPrefix(raw, []byte("\ufeff")), nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	// The UTF-16 decoder puts U+FFFD where its input is broken.
	if err != nil || !utf8.Valid(text) || bytes.ContainsRune(text, utf8.RuneError) {
		return nil, ErrNotUTF8
	}
	return text, nil
}
