// Package token makes secrets, and the hashes under which they are stored.
package token

import (
	"crypto/rand"
	"crypto/sha256"
	"regexp"
)

// New returns a random secret of at least 128 bits that is safe in a URL.
func New() string { return rand.Text() }

// The prefixes by which a personal token, an agent's key and a key to one room can be recognised wherever they are
// pasted.
const (
	PersonalPrefix = "parley_pt_"
	AgentPrefix    = "parley_ak_"
	RoomPrefix     = "parley_rk_"
	// HookPrefix starts the last part of a hook's URL.
	HookPrefix = "parley_hk_"
	// AccessPrefix and RefreshPrefix start the tokens of an app that has signed in.
	AccessPrefix  = "parley_at_"
	RefreshPrefix = "parley_rt_"
)

var credential = regexp.MustCompile(`parley_[a-z]{2}_[A-Z2-7]{26}`)

// HoldsCredential reports whether a text has one of Parley's own tokens or keys in it.
func HoldsCredential(text string) bool { return credential.MatchString(text) }

// Hash is what the database keeps of a secret. Secrets are random, so a fast hash is enough.
func Hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

// IsCredential reports whether a text is a token or key and nothing else.
func IsCredential(text string) bool { return text != "" && credential.FindString(text) == text }

// NewCode returns a short code for a person to compare or type, such as KDWP-BTXM. It has no vowels,
// so it spells nothing, and no digits to take for letters.
func NewCode() string {
	var letters []byte
	for len(letters) < 8 {
		letters = append(letters, notInCodes.ReplaceAllString(New(), "")...)
	}
	return string(letters[:4]) + "-" + string(letters[4:8])
}

var notInCodes = regexp.MustCompile(`[AEIOUY0-9]`)

// Find returns the first token or key in a text, or "".
func Find(text string) string { return credential.FindString(text) }

// Redact replaces the tokens and keys in a text.
func Redact(text string) string { return credential.ReplaceAllString(text, "KEY") }

var unfinished = regexp.MustCompile(`parley_[a-z]{2}_[A-Z2-7]+…?$`)

// RedactUnfinished replaces the beginning of a token or key at the end of a text that was cut short.
func RedactUnfinished(text string) string { return unfinished.ReplaceAllString(text, "KEY") }
