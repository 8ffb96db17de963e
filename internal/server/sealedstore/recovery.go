package sealedstore

import (
	"context"

	"github.com/go-json-experiment/json"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// RecoveryKey gives a person's, locked.
func (s *Service) RecoveryKey(ctx context.Context, person account.Account) (key e2ee.Recovery, err error) {
	stored, err := s.db.RecoveryKeyGet(ctx, person.ID)
	if err != nil {
		return key, postgres.NoRowsAs(err,
			apierr.New(apierr.NotFound, "You have set no passphrase yet. Create or join a sealed room to set one."))
	}
	return key, json.Unmarshal(stored, &key)
}

// SetRecoveryKey stores a person's first, or replaces the one whose device is named. So of two first ones, neither is
// lost unnoticed.
func (s *Service) SetRecoveryKey(
	ctx context.Context, person account.Account, key e2ee.Recovery, replaces e2ee.ID,
) error {
	if !key.Valid() {
		return apierr.New(apierr.Invalid,
			"That is not a locked recovery key. Send version, device, salt and seed as the format gives them.")
	}
	if replaces != "" {
		if err := person.RequireFull(); err != nil {
			return err
		}
	}
	if !replaces.Valid() {
		replaces = ""
	}
	stored, err := s.db.RecoveryKeySet(ctx,
		db.RecoveryKeySetParams{AccountID: person.ID, Locked: api.JSON(key), Replaces: string(replaces)})
	if err == nil && stored == 0 {
		err = apierr.New(apierr.Conflict, "You have set a passphrase already. Unlock your keys with it.")
	}
	return err
}
