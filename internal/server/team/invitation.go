package team

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errNoInvitation = apierr.New(apierr.NotFound,
	"The team has no such invitation. It may have been used or withdrawn.")

// asRoomInvitation lets a team's invitations be described by the code for a room's.
func asRoomInvitation(row db.TeamInvitation) db.Invitation {
	return db.Invitation{ID: row.ID, Label: row.Label, Rank: row.Rank, CreatedAt: row.CreatedAt, ExpiresAt: row.ExpiresAt}
}

// Invitations lists a team's unused invitations, the newest first, without their links.
func (s *Service) Invitations(ctx context.Context, person chat.Actor, id uuid.UUID) ([]api.Invitation, error) {
	team, err := membership.FindTeam(ctx, s.db.Queries, person, id)
	if err := cmp.Or(err, team.Require(api.RankAdmin, "manage invitations")); err != nil {
		return nil, err
	}
	rows, err := s.db.TeamInvitationList(ctx, id)
	return postgres.Map(rows, func(row db.TeamInvitationListRow) api.Invitation {
		return membership.InvitationOf(asRoomInvitation(row.TeamInvitation), row.Inviter)
	}), err
}

// Invite makes a one-time link into a team, which is never given again.
func (s *Service) Invite(
	ctx context.Context, person chat.Actor, id uuid.UUID, request api.InvitationRequest,
) (issued api.Invitation, err error) {
	secret := token.New()
	err = s.change(ctx, person, id, func(q *db.Queries, team membership.TeamAccess) error {
		if err := membership.CleanInvitation(&request); err != nil {
			return err
		}
		if err := s.requireMayInvite(ctx, q, team, request.Rank); err != nil {
			return err
		}
		row, err := q.TeamInvitationCreate(ctx, db.TeamInvitationCreateParams{
			TeamID: id, InviterID: person.ID(), TokenHash: token.Hash(secret), Label: request.Label,
			Rank: string(request.Rank), ExpiresAt: time.Now().Add(membership.InvitationLifetime),
		})
		if err != nil {
			return err
		}
		issued = membership.InvitationOf(asRoomInvitation(row), person.Name().Text)
		issued.URL = s.config.BaseURL + membership.InvitationPath + secret
		return team.Record(ctx, q, "invited", membership.Invitee(asRoomInvitation(row)))
	})
	return issued, err
}

func (s *Service) requireMayInvite(
	ctx context.Context, q *db.Queries, team membership.TeamAccess, rank api.Rank,
) error {
	refusal := team.Require(api.RankAdmin, "manage invitations")
	if rank == api.RankAdmin {
		refusal = team.Require(api.RankOwner, "invite an admin")
	}
	held, err := q.TeamInvitationList(ctx, team.Team.ID)
	switch {
	case refusal != nil || err != nil:
		return cmp.Or(refusal, err)
	case len(held) >= membership.MaxInvitations:
		return apierr.New(apierr.Forbidden,
			"A team can have %d unused invitations, expired ones included. Withdraw one.", membership.MaxInvitations)
	}
	return s.chat.RequireSpace(ctx, q, team.Team.ID, plan.AccountBytes)
}

// WithdrawInvitation deletes an invitation. That gives nobody anything, so an admin may withdraw any.
func (s *Service) WithdrawInvitation(ctx context.Context, person chat.Actor, id, invitation uuid.UUID) error {
	return s.change(ctx, person, id, func(q *db.Queries, team membership.TeamAccess) error {
		if err := team.Require(api.RankAdmin, "manage invitations"); err != nil {
			return err
		}
		row, err := q.TeamInvitationDelete(ctx, id, invitation)
		if err != nil {
			return postgres.NoRowsAs(err, errNoInvitation)
		}
		return team.Record(ctx, q, "withdrew the invitation for", membership.Invitee(asRoomInvitation(row)))
	})
}

// findInvitation gives the invitation of a link that works, and the person's rank in its team if they have one.
func findInvitation(
	ctx context.Context, q *db.Queries, person uuid.UUID, secret string,
) (db.TeamInvitationGetByTokenRow, api.Rank, error) {
	found, err := q.TeamInvitationGetByToken(ctx, token.Hash(secret))
	if err != nil {
		return found, "", postgres.NoRowsAs(err, membership.ErrInvitationGone)
	}
	place, err := postgres.Optional(q.TeamGetForMember(ctx, found.TeamInvitation.TeamID, person))
	return found, api.Rank(api.Value(place).Rank), err
}

// PreviewInvitation is membership.PreviewInvitation for a link into a team.
func PreviewInvitation(
	ctx context.Context, q *db.Queries, viewer uuid.UUID, secret string,
) (membership.InvitationPreview, error) {
	found, rank, err := findInvitation(ctx, q, viewer, secret)
	offered := api.Rank(found.TeamInvitation.Rank)
	return membership.InvitationPreview{
		TeamName: found.TeamName, Inviter: found.Inviter, Rank: offered, Needless: rank.AtLeast(offered),
	}, err
}

// AcceptInvitation lets a person into a link's team, in the caller's transaction, and gives its ID. A link that would
// give them nothing stays unused, so that an inviter can try it.
func AcceptInvitation(ctx context.Context, q *db.Queries, person chat.Actor, secret string) (uuid.UUID, error) {
	found, _, err := findInvitation(ctx, q, person.ID(), secret)
	if err != nil {
		return uuid.Nil, err
	}
	team, err := q.AccountLock(ctx, found.TeamInvitation.TeamID)
	if err != nil {
		return uuid.Nil, postgres.NoRowsAs(err, membership.ErrInvitationGone)
	}
	// Invitations change only under their team's lock, so this second look is the one that counts.
	found, rank, err := findInvitation(ctx, q, person.ID(), secret)
	invitation := found.TeamInvitation
	if err != nil || rank.AtLeast(api.Rank(invitation.Rank)) {
		return team.ID, err
	}
	if _, err := q.TeamInvitationDelete(ctx, team.ID, invitation.ID); err != nil {
		return uuid.Nil, err
	}
	if err := setRank(ctx, q, team, person.ID(), rank, api.Rank(invitation.Rank)); err != nil {
		return uuid.Nil, err
	}
	return team.ID, membership.TeamAccess{Team: team, Actor: person}.RecordOn(ctx, q,
		"accepted an invitation as "+invitation.Rank+" from", invitation.InviterID)
}
