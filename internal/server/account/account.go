// Package account is the people who can sign in, their credentials and their plans.
package account

import (
	"cmp"
	"context"
	"errors"
	"net/mail"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/buildinfo"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/keylock"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// LocalOwnerEmail is the address of the account that local mode makes.
const LocalOwnerEmail = "owner@localhost"

// Account is a person who can sign in, or a team.
type Account struct {
	ID   uuid.UUID
	Name string
	Team bool
	// An account has an address or, while it is Invited, a sign-in name.
	Email, SigninName string
	Plan              plan.Plan
	// Linked says that the account has a Google identity.
	Linked bool
	// Domain is the Google Workspace that manages a person's account, or whose people may join a team.
	Domain string
	// TimeZone is an IANA name, or empty to follow the browser.
	TimeZone string
	// Notified says that the account has a notifier or a push subscription.
	Notified bool
	// Via is the credential that the request came with.
	Via Credential
}

// Credential is a browser's session or a personal token.
type Credential struct {
	ID uuid.UUID
	// Name and Scope are empty for a session.
	Name  string
	Scope api.Scope
	// ExpiresAt is set for a token that does not last.
	ExpiresAt time.Time
}

// RequireFull refuses a token that may only manage rooms and agents.
func (a Account) RequireFull() error {
	if a.Via.Scope == api.ScopeAgents {
		return apierr.New(apierr.Forbidden,
			"This token may only manage rooms and agents. Do this in the browser, or with a token whose scope is full.")
	}
	return nil
}

// Actor is the account as rooms know it.
func (a Account) Actor() chat.Actor {
	if a.Via.Scope != "" {
		return chat.Person(a.ID, a.Name).WithToken(a.Via.Name, a.Via.Scope)
	}
	return chat.Person(a.ID, a.Name)
}

func accountOf(row db.Account, err error) (Account, error) {
	if err != nil {
		return Account{}, err
	}
	current, err := plan.Parse(row.Plan)
	return Account{
		ID: row.ID, Name: row.Name, Team: row.Team, Email: row.Email, SigninName: api.Value(row.SigninName),
		Plan: current, Linked: row.Subject != nil, TimeZone: row.TimeZone, Notified: row.Notified, Domain: row.Domain,
	}, err
}

// Config is what the service needs to know of the settings.
type Config struct {
	BaseURL     string
	DefaultPlan plan.Plan
	// AllowedEmails are the lower-case addresses and @domains that may sign up; none means anyone.
	AllowedEmails []string
}

// Service is the one way to read and change accounts.
type Service struct {
	config  Config
	db      *postgres.DB
	hasher  hasher
	exports keylock.Locks[uuid.UUID]
	lookups lookups
}

// NewService returns the service.
func NewService(config Config, database *postgres.DB) *Service {
	return &Service{config: config, db: database, hasher: newHasher(), lookups: newLookups(database)}
}

// Get gives an account, or ErrSignedOut if it is gone.
func (s *Service) Get(ctx context.Context, id uuid.UUID) (Account, error) {
	account, err := accountOf(s.db.AccountGet(ctx, id))
	return account, postgres.NoRowsAs(err, ErrSignedOut)
}

// WithLock runs work in a transaction that holds an account's lock. It gives ErrSignedOut if the account is gone.
func WithLock(ctx context.Context, database *postgres.DB, id uuid.UUID, work func(*db.Queries) error) error {
	return database.Tx(ctx, func(q *db.Queries) error {
		if _, err := q.AccountLock(ctx, id); err != nil {
			return postgres.NoRowsAs(err, ErrSignedOut)
		}
		return work(q)
	})
}

// Tenant gives the account that a request about a plan or its data means: a team in which the person has at least a
// rank, or with no teamID, the person. A team comes with their address and credential.
func (s *Service) Tenant(ctx context.Context, person Account, teamID string, need api.Rank) (Account, error) {
	if teamID == "" {
		return person, nil
	}
	access, err := membership.FindTeam(ctx, s.db.Queries, person.Actor(), membership.ParseTeamID(teamID))
	team, err := accountOf(access.Team, cmp.Or(err, access.Require(need, "pay for it, download it or delete it")))
	team.Email, team.Via = person.Email, person.Via
	return team, err
}

// Find gives the account that an operator names by its address, sign-in name or ID.
func (s *Service) Find(ctx context.Context, handleOrID string) (Account, error) {
	return find(ctx, s.db.Queries, handleOrID)
}

// FindPerson is Find for the commands that sign somebody in.
func (s *Service) FindPerson(ctx context.Context, handleOrID string) (Account, error) {
	found, err := s.Find(ctx, handleOrID)
	if found.Team {
		return Account{}, apierr.New(apierr.Invalid,
			"%s is a team, which nobody signs in to. Name one of its people.", found.ID)
	}
	return found, err
}

// FindOrCreate is FindPerson, but makes the account if no account has the address.
// The operator vouches for it, so ALLOWED_EMAILS does not apply.
func (s *Service) FindOrCreate(ctx context.Context, handleOrID string) (account Account, err error) {
	email, err := cleanEmail(handleOrID)
	if err != nil {
		return s.FindPerson(ctx, handleOrID)
	}
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		if err := q.AccountLockEmail(ctx, email); err != nil {
			return err
		}
		account, err = find(ctx, q, email)
		if apierr.Is(err, apierr.NotFound) {
			account, err = accountOf(q.AccountCreate(ctx, db.AccountCreateParams{
				Email: email, Name: displayName("", email), Plan: s.config.DefaultPlan.Name,
			}))
		}
		return err
	})
	return account, err
}

func find(ctx context.Context, q *db.Queries, handleOrID string) (Account, error) {
	if id, err := uuid.Parse(handleOrID); err == nil {
		account, err := accountOf(q.AccountGet(ctx, id))
		return account, postgres.NoRowsAs(err, apierr.New(apierr.NotFound, "No account has the ID %s.", id))
	}
	if !strings.Contains(handleOrID, "@") {
		account, err := accountOf(q.AccountGetBySigninName(ctx, foldHandle(handleOrID)))
		return account, postgres.NoRowsAs(err, apierr.New(apierr.NotFound,
			"%q is not an email address, and no account has it as its sign-in name. "+
				"Check it, or write an address as name@example.com.", handleOrID))
	}
	email, err := cleanEmail(handleOrID)
	if err != nil {
		return Account{}, err
	}
	rows, err := q.AccountListByEmail(ctx, email)
	switch {
	case err != nil:
		return Account{}, err
	case len(rows) == 0:
		return Account{}, apierr.New(apierr.NotFound,
			"No account has the address %s. Check it, or make the account with: %s signin-link %[1]s", email, buildinfo.Server)
	case len(rows) == 1:
		return accountOf(rows[0], nil)
	}
	var choices []string
	for _, row := range rows {
		choices = append(choices, row.ID.String()+" (made "+row.CreatedAt.Format("2006-01-02")+")")
	}
	return Account{}, apierr.New(apierr.Invalid,
		"Several accounts have the address %s. Name one by its ID instead: %s", email, strings.Join(choices, ", "))
}

func cleanEmail(raw string) (string, error) {
	address, err := mail.ParseAddress(raw)
	if err != nil {
		return "", apierr.New(apierr.Invalid, "%q is not an email address. Write it as name@example.com.", raw)
	}
	return strings.ToLower(address.Address), nil
}

// displayName is the first of a provider's name and the address's local part that can be a member's name.
func displayName(given, email string) string {
	local, _, _ := strings.Cut(email, "@")
	for _, candidate := range []string{given, local} {
		if name, err := rules.CleanName(candidate); err == nil {
			return name
		}
	}
	return "Person"
}

// Sweep deletes the credentials and counts of attempts that have expired.
func (s *Service) Sweep(ctx context.Context) error {
	return errors.Join(s.db.SigninLinkDeleteExpired(ctx), s.db.PasswordAttemptDeleteExpired(ctx),
		s.db.SessionDeleteExpired(ctx),
		s.db.LoginDeleteExpired(ctx), s.db.TokenDeleteExpired(ctx))
}
