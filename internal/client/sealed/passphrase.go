package sealed

import (
	"context"
	"strings"

	"github.com/sethvargo/go-diceware/diceware"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/api/op"
	"github.com/parley/parley/internal/client"
	"github.com/parley/parley/internal/e2ee"
)

// ErrLocked is the error of what needs the person's recovery key, while there is no passphrase.
var ErrLocked = apierr.New(apierr.SealedRoom, "To act as you in a sealed room, parley needs your passphrase. "+
	"Run the command in a terminal and type it there, or set "+PassphraseVariable+".")

func (s session) recoveryKey(ctx context.Context) (_ e2ee.Identity, err error) {
	switch {
	case s.layer.recovery.Load() != nil:
	case s.layer.passphrase == "":
		err = ErrLocked
	default:
		err = s.unlockWith(ctx, s.layer.passphrase)
	}
	if apierr.Is(err, apierr.NotFound) {
		err = apierr.New(apierr.SealedRoom,
			"You have set no passphrase yet. `parley join TICKET` and `parley create --sealed NAME` set one.")
	}
	return api.Value(s.layer.recovery.Load()), err
}

// IsUnlocked reports whether the process has the person's recovery key.
func IsUnlocked(c *client.Client) bool {
	return c.Layer != nil && sessionOf(c).layer.recovery.Load() != nil
}

// HasPassphrase reports whether the person has set one.
func HasPassphrase(ctx context.Context, c *client.Client) (bool, error) {
	err := op.GetRecoveryKey.Do(ctx, c, op.None{})
	if apierr.Is(err, apierr.NotFound) {
		return false, nil
	}
	return err == nil, err
}

// Unlock opens the person's recovery key, for as long as the process lasts.
func Unlock(ctx context.Context, c *client.Client, passphrase string) error {
	return sessionOf(c).unlockWith(ctx, passphrase)
}

func (s session) unlockWith(ctx context.Context, passphrase string) error {
	locked, err := op.GetRecoveryKey.Call(ctx, s.server(), op.None{})
	if err != nil {
		return err
	}
	seed, err := locked.Unlock(passphrase)
	if err != nil {
		return apierr.New(apierr.SealedRoom, "Your keys stay locked: %v.", err)
	}
	s.layer.recovery.Store(new(e2ee.IdentityOf(seed)))
	return nil
}

// SuggestPassphrase gives six words from the Electronic Frontier Foundation's list of 7,776, which makes 77 bits.
func SuggestPassphrase() string { return strings.Join(diceware.MustGenerate(6), " ") }

// SetPassphrase makes the person's first recovery key, and leaves it unlocked.
func SetPassphrase(ctx context.Context, c *client.Client, passphrase string) error {
	seed := e2ee.NewSeed()
	locked, err := e2ee.Lock(seed, passphrase)
	if err != nil {
		return apierr.New(apierr.Invalid,
			"Nothing was set: %v. Six random words make a good one, such as: %s", err, SuggestPassphrase())
	}
	err = op.SetRecoveryKey.Do(ctx, c, op.RecoveryInput{Recovery: locked})
	if apierr.Is(err, apierr.Conflict) { // another command was first, perhaps with the same passphrase
		return Unlock(ctx, c, passphrase)
	}
	if err == nil {
		sessionOf(c).layer.recovery.Store(new(e2ee.IdentityOf(seed)))
	}
	return err
}
