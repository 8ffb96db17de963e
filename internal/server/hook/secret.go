package hook

import (
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/outbound"
)

var errBadSignature = apierr.New(apierr.Unauthenticated, "This hook has a secret, and the delivery does not prove it. "+
	"Sign the body as GitHub or Standard Webhooks do, or send the secret as X-Gitlab-Token or Authorization: Bearer.")

// cipherFor derives a key from a hook's token. The database has only that token's hash, so it cannot give the secret
// away, and each delivery brings the key with it.
func cipherFor(urlToken string) (cipher.AEAD, error) {
	return outbound.DeriveCipher(urlToken, "parley hook secret")
}

// sealSecret gives nil for no secret.
func sealSecret(urlToken, secret string) ([]byte, error) {
	if secret == "" {
		return nil, nil
	}
	if len(secret) > maxSecretBytes {
		return nil, apierr.New(apierr.Invalid, "The secret has %d bytes. Choose one of at most %d.", len(secret),
			maxSecretBytes)
	}
	aead, err := cipherFor(urlToken)
	if err != nil {
		return nil, err
	}
	return aead.Seal(nil, nil, []byte(secret), nil), nil
}

// checkSignature passes anything for a hook without a secret.
func checkSignature(urlToken string, sealed []byte, header http.Header, body []byte) error {
	if sealed == nil {
		return nil
	}
	aead, err := cipherFor(urlToken)
	if err != nil {
		return err
	}
	secret, err := aead.Open(nil, nil, sealed, nil)
	if err != nil {
		return fmt.Errorf("open a hook's secret: %w", err)
	}
	if !proves(string(secret), header, body) {
		return errBadSignature
	}
	return nil
}

// proves checks a signature if there is one, so that a body which was changed on the way is refused whatever else came
// with it.
func proves(secret string, header http.Header, body []byte) bool {
	if signature := header.Get("X-Hub-Signature-256"); signature != "" {
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write(body)
		return same(signature, "sha256="+hex.EncodeToString(mac.Sum(nil)))
	}
	if header.Get(standardwebhooks.HeaderWebhookSignature) != "" {
		verifier, err := standardwebhooks.NewWebhookRaw([]byte(secret))
		if strings.HasPrefix(secret, "whsec_") {
			verifier, err = standardwebhooks.NewWebhook(secret)
		}
		return err == nil && verifier.Verify(body, header) == nil
	}
	return same(header.Get("X-Gitlab-Token"), secret) || same(header.Get("Authorization"), "Bearer "+secret)
}

// same compares hashes, so that its time tells nothing of the secret, not even its length.
func same(given, wanted string) bool { return hmac.Equal(token.Hash(given), token.Hash(wanted)) }
