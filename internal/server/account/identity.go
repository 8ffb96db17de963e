package account

import (
	"context"
	"slices"
	"strings"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// Identity is what an OpenID provider says of somebody who has just signed in with it.
type Identity struct {
	Issuer, Subject string
	Name, Email     string
	EmailVerified   bool
	// InDomain says that the provider vouches that the address is the person's now, and not only that it once was.
	InDomain bool
	// Domain is the Google Workspace that manages the account, if one does.
	Domain string
}

// SignInWith gives the account of an identity. A new identity gets the account that the operator made
// for its address, if the provider vouches for that address, and else a new one.
func (s *Service) SignInWith(ctx context.Context, identity Identity) (Account, error) {
	return s.withIdentity(ctx, identity, func(q *db.Queries, email string, known *db.Account) (Account, error) {
		switch {
		case known == nil:
		case known.Subject == nil && !identity.InDomain:
			return Account{}, apierr.New(
				apierr.Forbidden, "%s has an account here, but Google cannot tell whether that address is still yours. "+
					"Sign in with your password or a sign-in link, and then choose Link Google on the account page.", email)
		default:
			return link(ctx, q, *known, identity, email)
		}
		if err := s.requireSignUp(email, identity.InDomain); err != nil {
			return Account{}, err
		}
		return accountOf(q.AccountCreate(ctx, db.AccountCreateParams{
			Email: email, Name: displayName(identity.Name, email), Issuer: &identity.Issuer, Subject: &identity.Subject,
			Plan: s.config.DefaultPlan.Name,
		}))
	})
}

// Link gives the account of somebody who is signed in an identity, whatever its address. It never makes an account.
func (s *Service) Link(ctx context.Context, person Account, identity Identity) (Account, error) {
	return s.withIdentity(ctx, identity, func(q *db.Queries, email string, known *db.Account) (Account, error) {
		if known != nil && known.ID != person.ID {
			return Account{}, apierr.New(apierr.Forbidden,
				"%s has an account of its own here, so it cannot be linked to this one. "+
					"Link another Google account, or sign out to use that one.", email)
		}
		// Linking makes an invited account a full one, so the identity must be one that could sign up.
		if person.Invited() {
			if err := s.requireSignUp(email, identity.InDomain); err != nil {
				return Account{}, err
			}
		}
		row, err := q.AccountLock(ctx, person.ID)
		if err != nil {
			return Account{}, err
		}
		if row.Subject != nil && (known == nil || known.Subject == nil) {
			return Account{}, apierr.New(apierr.Forbidden,
				"This account has just been linked to another Google account. Sign in with that one.")
		}
		if _, err := link(ctx, q, row, identity, email); err != nil {
			return Account{}, err
		}
		if err := s.applyPlan(ctx, q, row.ID); err != nil {
			return Account{}, err
		}
		return accountOf(q.AccountGet(ctx, row.ID))
	})
}

// identityWork is given an identity's address, and the account that accountFor found.
type identityWork func(q *db.Queries, email string, known *db.Account) (Account, error)

// withIdentity runs work in a transaction, while nothing else makes or links an account with the identity's address.
func (s *Service) withIdentity(ctx context.Context, identity Identity, work identityWork) (account Account, err error) {
	email, err := cleanEmail(identity.Email)
	if err != nil || !identity.EmailVerified {
		return Account{}, apierr.New(apierr.Forbidden,
			"That account has no verified email address. Verify it with its provider, or sign in with another.")
	}
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		if err := q.AccountLockEmail(ctx, email); err != nil {
			return err
		}
		known, err := accountFor(ctx, q, identity, email)
		if err != nil {
			return err
		}
		if account, err = work(q, email, known); err != nil {
			return err
		}
		return q.AccountSetDomain(ctx, strings.ToLower(identity.Domain), account.ID)
	})
	return account, err
}

// accountFor gives the account that has an identity, else the one that the operator made for its address, else nil.
// It never gives one that has another identity: an address can pass to somebody else, a subject cannot.
func accountFor(ctx context.Context, q *db.Queries, identity Identity, email string) (*db.Account, error) {
	known, err := postgres.Optional(q.AccountGetByIdentity(ctx, identity.Issuer, identity.Subject))
	if known != nil || err != nil {
		return known, err
	}
	rows, err := q.AccountListByEmail(ctx, email)
	if at := slices.IndexFunc(rows, func(row db.Account) bool {
		return row.Subject == nil && row.Email != LocalOwnerEmail
	}); at >= 0 {
		return &rows[at], nil
	}
	return nil, err
}

// link gives an account an identity and removes its password, which would otherwise keep working after the provider has
// disabled the person.
func link(ctx context.Context, q *db.Queries, row db.Account, identity Identity, email string) (Account, error) {
	name := row.Name
	if row.Subject == nil && row.Email != "" && name == displayName("", row.Email) {
		name = displayName(identity.Name, email)
	}
	if row.Email == LocalOwnerEmail {
		email = row.Email // local mode finds its owner by this address
	}
	linked, err := accountOf(q.AccountSetIdentity(ctx, db.AccountSetIdentityParams{
		ID: row.ID, Issuer: identity.Issuer, Subject: identity.Subject, Email: email, Name: name,
	}))
	if err != nil {
		return Account{}, err
	}
	return linked, q.PasswordDelete(ctx, row.ID)
}

func (s *Service) requireSignUp(email string, inDomain bool) error {
	allowed := s.config.AllowedEmails
	domain := email[strings.LastIndex(email, "@"):]
	if len(allowed) == 0 || slices.Contains(allowed, email) || (inDomain && slices.Contains(allowed, domain)) {
		return nil
	}
	return apierr.New(apierr.Forbidden,
		"%s may not sign up on this server. Sign in with another account, or ask its operator to allow the address.", email)
}
