package outbound

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
)

// KeyChanged explains a target that the vault cannot open.
const KeyChanged = "Its secrets were stored under another DATA_KEY. Restore that key, or set it up again."

// Vault encrypts secrets. Each is bound to its row's ID, so it cannot be copied to another row.
type Vault struct {
	// ID is the same wherever DATA_KEY is, and does not give it away.
	ID   uuid.UUID
	aead cipher.AEAD
}

func newVault(dataKey string) (*Vault, error) {
	id, err := hkdf.Key(sha256.New, []byte(dataKey), nil, "parley vault id", 16)
	if err != nil {
		return nil, err
	}
	aead, err := DeriveCipher(dataKey, "parley wake targets")
	return &Vault{ID: uuid.UUID(id), aead: aead}, err
}

// DeriveCipher gives AES-GCM with random nonces, under a key that is derived from a secret for one purpose.
func DeriveCipher(secret, purpose string) (cipher.AEAD, error) {
	key, err := hkdf.Key(sha256.New, []byte(secret), nil, purpose, 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Seal encrypts a value's JSON.
func (v *Vault) Seal(row uuid.UUID, value any) []byte {
	return v.aead.Seal(nil, nil, api.JSON(value), row[:])
}

// Open decrypts into a value, and reports whether it could.
func (v *Vault) Open(row uuid.UUID, sealed []byte, value any) bool {
	plain, err := v.aead.Open(nil, nil, sealed, row[:])
	return err == nil && json.Unmarshal(plain, value) == nil
}
