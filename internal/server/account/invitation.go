package account

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
	"github.com/parley/parley/internal/server/team"
)

// Invited reports whether an invitation made the account, and it has linked no identity since.
// It then has no address and owns no rooms.
func (a Account) Invited() bool { return a.SigninName != "" }

// Newcomer is what somebody without an account chooses as they accept an invitation.
type Newcomer struct{ Name, SigninName, Password string }

// PreviewInvitation says where a link leads, without using it up. viewer is the zero Account for somebody signed out.
func (s *Service) PreviewInvitation(
	ctx context.Context, viewer Account, secret string,
) (membership.InvitationPreview, error) {
	preview, err := membership.PreviewInvitation(ctx, s.db.Queries, viewer.ID, secret)
	if errors.Is(err, membership.ErrInvitationGone) {
		return team.PreviewInvitation(ctx, s.db.Queries, viewer.ID, secret)
	}
	return preview, err
}

// Joined is where an invitation has led: to a room or to a team.
type Joined struct {
	Room, Team uuid.UUID
	// tenant is the account that owns the room, or the team.
	tenant *uuid.UUID
}

func accept(ctx context.Context, q *db.Queries, person Account, secret string) (Joined, error) {
	room, err := membership.AcceptInvitation(ctx, q, person.Actor(), secret)
	if errors.Is(err, membership.ErrInvitationGone) {
		id, err := team.AcceptInvitation(ctx, q, person.Actor(), secret)
		return Joined{Team: id, tenant: &id}, err
	}
	if err != nil {
		return Joined{}, err
	}
	return Joined{Room: room.ID, tenant: room.OwnerID}, nil
}

// AcceptInvitation lets a person into a link's room or team.
func (s *Service) AcceptInvitation(ctx context.Context, person Account, secret string) (joined Joined, err error) {
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		joined, err = accept(ctx, q, person, secret)
		return err
	})
	return joined, err
}

// SignUpInvited makes an account and accepts an invitation with it, both or neither.
func (s *Service) SignUpInvited(
	ctx context.Context, newcomer Newcomer, secret string,
) (person Account, joined Joined, err error) {
	// Only the holder of a link that works may cost a hash, or learn that a name is taken.
	_, badLink := s.PreviewInvitation(ctx, Account{}, secret)
	name, badName := rules.CleanName(newcomer.Name)
	signinName, badSigninName := cleanSigninName(newcomer.SigninName)
	if err := cmp.Or(badLink, badName, badSigninName, checkNewPassword(newcomer.Password, signinName)); err != nil {
		return person, joined, err
	}
	hash, err := s.hasher.hash(ctx, newcomer.Password)
	if err != nil {
		return person, joined, err
	}
	err = s.db.Tx(ctx, func(q *db.Queries) error {
		person, err = accountOf(q.AccountCreateInvited(ctx, db.AccountCreateInvitedParams{
			SigninName: signinName, Name: name, Plan: invitedPlan.Name,
		}))
		if err != nil {
			return postgres.NoRowsAs(err, apierr.New(apierr.NameTaken,
				"The sign-in name “%s” is taken. Choose another, or sign in first if it is yours.", signinName))
		}
		if err := q.PasswordSet(ctx, person.ID, hash); err != nil {
			return err
		}
		if joined, err = accept(ctx, q, person, secret); err != nil {
			return err
		}
		return q.AccountSponsor(ctx, joined.tenant, person.ID)
	})
	return person, joined, err
}
