package account

import (
	"cmp"
	"context"
	"unicode/utf8"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// The lengths of a password, in characters.
const (
	minPassword = 12
	maxPassword = 256
)

var (
	// errWrongSignin is the same whether or not the account exists or has a password.
	errWrongSignin  = apierr.New(apierr.Unauthenticated, "That name and password do not match. Check both and try again.")
	errWrongCurrent = apierr.New(apierr.Forbidden, "That is not your current password, and nothing was changed. "+
		"If you have forgotten it, ask the server's operator to reset it.")
	errUsesGoogle = apierr.New(apierr.Forbidden,
		"This account has no password, because it signs in with Google. Sign in there instead.")
)

func checkNewPassword(password, handle string) error {
	switch length := utf8.RuneCountInString(norm.NFC.String(password)); {
	case !utf8.ValidString(password):
		return apierr.New(apierr.InvalidEncoding, "The password is not valid UTF-8. Send it as UTF-8.")
	case length < minPassword:
		return apierr.New(apierr.Invalid,
			"The password is too short. Choose one of at least %d characters; a few words will do.", minPassword)
	case length > maxPassword:
		return apierr.New(apierr.Invalid, "The password is too long. Choose one of at most %d characters.", maxPassword)
	case foldHandle(password) == handle:
		return apierr.New(apierr.Invalid, "The password is the name that you sign in with. Choose another.")
	}
	return nil
}

// CheckPassword gives the account of a sign-in name or address and its password. address is the caller's on the
// network.
func (s *Service) CheckPassword(ctx context.Context, typedHandle, password, address string) (Account, error) {
	handle := foldHandle(typedHandle)
	if handle == "" || password == "" {
		return Account{}, apierr.New(apierr.Invalid, "Give both your sign-in name or email address, and your password.")
	}
	leave, err := s.hasher.takeTurn(ctx, address)
	if err != nil {
		return Account{}, err
	}
	defer leave()
	stored, err := s.db.PasswordGetByHandle(ctx, handle)
	if err != nil && !postgres.NoRows(err) {
		return Account{}, err
	}
	right, err := s.attempt(ctx, handle, signinAllowances(address), password, cmp.Or(stored.Hash, decoyHash))
	if !right {
		return Account{}, cmp.Or(err, error(errWrongSignin))
	}
	// The password may have been changed while it was being checked.
	if hash, err := passwordHash(ctx, s.db.Queries, stored.AccountID); hash != stored.Hash {
		return Account{}, cmp.Or(err, error(errWrongSignin))
	}
	return s.Get(ctx, stored.AccountID)
}

// passwordHash is empty for an account without a password.
func passwordHash(ctx context.Context, q *db.Queries, id uuid.UUID) (string, error) {
	hash, err := postgres.Optional(q.PasswordGet(ctx, id))
	return api.Value(hash), err
}

// HasPassword reports whether a person has set a password.
func (s *Service) HasPassword(ctx context.Context, person Account) (bool, error) {
	hash, err := passwordHash(ctx, s.db.Queries, person.ID)
	return hash != "", err
}

// SetPassword gives an account without Google a password. Changing one needs the current one, and ends the other
// sessions.
func (s *Service) SetPassword(ctx context.Context, person Account, current, password string) error {
	if person.Via.Scope != "" {
		return apierr.New(apierr.Forbidden, "A token cannot set a password. Set it on the account page in a browser.")
	}
	if err := checkNewPassword(password, person.Handle()); err != nil {
		return err
	}
	old, err := passwordHash(ctx, s.db.Queries, person.ID)
	if err != nil {
		return err
	}
	if old != "" {
		if right, err := s.attempt(ctx, person.Handle(), changeAllowances, current, old); !right {
			return cmp.Or(err, error(errWrongCurrent))
		}
	}
	hash, err := s.hasher.hash(ctx, password)
	if err != nil {
		return err
	}
	return s.changePassword(ctx, person.ID, func(q *db.Queries) error {
		if latest, err := passwordHash(ctx, q, person.ID); err != nil || latest != old {
			return cmp.Or(err, error(errWrongCurrent))
		}
		if err := q.PasswordSet(ctx, person.ID, hash); err != nil || old == "" {
			return err
		}
		return q.SessionDeleteOthers(ctx, person.ID, person.Via.ID)
	})
}

// ResetPassword is the operator's: it ends an account's password, sessions and sign-in links, and
// gives a new link to the page where the person chooses another. So the operator never knows it.
func (s *Service) ResetPassword(ctx context.Context, person Account) (link string, err error) {
	err = s.changePassword(ctx, person.ID, func(q *db.Queries) error {
		if _, err := q.SessionDeleteOwn(ctx, person.ID, nil); err != nil {
			return err
		}
		if err := q.PasswordDelete(ctx, person.ID); err != nil {
			return err
		}
		if err := q.SigninLinkDeleteOwn(ctx, person.ID); err != nil {
			return err
		}
		return q.PasswordAttemptDelete(ctx, token.Hash(person.Handle()))
	})
	if err != nil {
		return "", err
	}
	link, err = s.NewSigninLink(ctx, person.ID)
	return link + "?next=/account", err
}

// changePassword runs work under the account's lock, and then makes every replica check its open streams.
func (s *Service) changePassword(ctx context.Context, id uuid.UUID, work func(*db.Queries) error) error {
	return s.db.Tx(ctx, func(q *db.Queries) error {
		row, err := q.AccountLock(ctx, id)
		if err != nil {
			return err
		}
		if row.Subject != nil {
			return errUsesGoogle
		}
		if err := work(q); err != nil {
			return err
		}
		return live.Signal(ctx, q, live.CredentialsTopic(id))
	})
}
