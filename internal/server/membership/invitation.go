package membership

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// These hold for a team's invitations too.
const (
	InvitationLifetime = 7 * 24 * time.Hour
	MaxInvitations     = 50
	InvitationPath     = "/invite/"
	maxInvitationLabel = 100
)

var errNoInvitation = apierr.New(apierr.NotFound,
	"The room has no such invitation. It may have been used or withdrawn: make a new one.")

// CleanInvitation checks a request for a link into a room or a team, and fills in its rank.
func CleanInvitation(r *api.InvitationRequest) error {
	r.Label, r.Rank = strings.TrimSpace(r.Label), cmp.Or(r.Rank, api.RankMember)
	switch {
	case r.Rank != api.RankMember && r.Rank != api.RankAdmin:
		return apierr.New(apierr.Invalid, "rank must be member or admin.")
	case strings.ContainsFunc(r.Label, rules.BreaksLine):
		return apierr.New(apierr.Invalid, "The label has a control character or a line break. Write it on one line.")
	}
	return rules.CheckField("label", &r.Label, maxInvitationLabel)
}

// requireInviter checks that the actor may make or see an invitation that grants a rank.
func requireInviter(a chat.Access, actor chat.Actor, rank api.Rank) error {
	err := cmp.Or(a.RequireNotDirect(), a.RequireManager("manage invitations"), chat.RequireNotDelegated(actor))
	if err == nil && rank == api.RankAdmin {
		return a.RequireOwner("invite an admin")
	}
	return err
}

// Invitations lists a room's unused invitations, the newest first, without their links.
func (s *Service) Invitations(ctx context.Context, actor chat.Actor, roomID string) ([]api.Invitation, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	var rows []db.InvitationListRow
	a, err := s.chat.Snapshot(ctx, actor, room, func(q *db.Queries) (err error) {
		rows, err = q.InvitationList(ctx, room.PK)
		return err
	})
	if err == nil {
		err = requireInviter(a, actor, api.RankMember)
	}
	if err != nil {
		return nil, err
	}
	return postgres.Map(rows, func(row db.InvitationListRow) api.Invitation {
		return InvitationOf(row.Invitation, row.Inviter)
	}), nil
}

// InvitationOf describes an invitation, without its link.
func InvitationOf(row db.Invitation, inviter string) api.Invitation {
	return api.Invitation{
		ID: row.ID, Label: row.Label, Rank: api.Rank(row.Rank), Inviter: inviter,
		CreatedAt: api.At(row.CreatedAt), ExpiresAt: api.At(row.ExpiresAt), Expired: !row.ExpiresAt.After(time.Now()),
	}
}

// Invite makes a one-time link into a room, which is never given again.
func (s *Service) Invite(
	ctx context.Context, actor chat.Actor, roomID string, request api.InvitationRequest,
) (api.Invitation, error) {
	return s.issueLink(ctx, actor, roomID,
		"invited", func(tx *chat.Tx, held []db.InvitationListRow, hash []byte) (db.Invitation, error) {
			if err := CleanInvitation(&request); err != nil {
				return db.Invitation{}, err
			}
			if err := requireInviter(tx.Access, actor, request.Rank); err != nil {
				return db.Invitation{}, err
			}
			if len(held) >= MaxInvitations {
				return db.Invitation{}, apierr.New(apierr.Forbidden,
					"A room can have %d unused invitations, expired ones included. Withdraw or replace one.", MaxInvitations)
			}
			return tx.Q.InvitationCreate(ctx, db.InvitationCreateParams{
				RoomPK: tx.RoomPK, InviterID: tx.ID, TokenHash: hash, Label: request.Label, Rank: string(request.Rank),
				ExpiresAt: time.Now().Add(InvitationLifetime),
			})
		})
}

// ReplaceInvitation ends an invitation's link and gives a new one. Whoever replaces it has seen
// the link, so it becomes theirs, and ends if they are removed.
func (s *Service) ReplaceInvitation(
	ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID,
) (api.Invitation, error) {
	return s.issueLink(ctx, actor, roomID,
		"replaced the invitation for", func(tx *chat.Tx, held []db.InvitationListRow, hash []byte) (db.Invitation, error) {
			at := slices.IndexFunc(held, func(row db.InvitationListRow) bool { return row.Invitation.ID == id })
			if at < 0 {
				return db.Invitation{}, errNoInvitation
			}
			if err := requireInviter(tx.Access, actor, api.Rank(held[at].Invitation.Rank)); err != nil {
				return db.Invitation{}, err
			}
			return tx.Q.InvitationReplace(ctx, db.InvitationReplaceParams{
				RoomPK: tx.RoomPK, ID: id, InviterID: tx.ID, TokenHash: hash, ExpiresAt: time.Now().Add(InvitationLifetime),
			})
		})
}

// issueLink makes a new invitation link. It calls store with the room's invitations and the hash of the link's secret.
func (s *Service) issueLink(
	ctx context.Context, actor chat.Actor, roomID, action string,
	store func(*chat.Tx, []db.InvitationListRow, []byte) (db.Invitation, error),
) (issued api.Invitation, err error) {
	secret := token.New()
	err = s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := requireInviter(tx.Access, actor, api.RankMember); err != nil {
			return err
		}
		held, err := tx.Q.InvitationList(ctx, tx.RoomPK)
		if err != nil {
			return err
		}
		if err := s.chat.RequireSpaceIn(ctx, tx.Q, tx.RoomPK, plan.AccountBytes); err != nil {
			return err
		}
		row, err := store(tx, held, token.Hash(secret))
		if err != nil {
			return err
		}
		issued = InvitationOf(row, tx.Name)
		issued.URL = s.config.BaseURL + InvitationPath + secret
		return tx.Record(ctx, action, nil, Invitee(row), "")
	})
	return issued, err
}

// WithdrawInvitation deletes an invitation. That gives nobody anything, so an admin may withdraw any.
func (s *Service) WithdrawInvitation(ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID) error {
	return s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := requireInviter(tx.Access, actor, api.RankMember); err != nil {
			return err
		}
		row, err := tx.Q.InvitationDelete(ctx, tx.RoomPK, id)
		if err != nil {
			return postgres.NoRowsAs(err, errNoInvitation)
		}
		return tx.Record(ctx, "withdrew the invitation for", nil, Invitee(row), "")
	})
}

// Invitee is how the audit log names whom an invitation is for.
func Invitee(row db.Invitation) string { return cmp.Or(row.Label, "somebody") + " as " + row.Rank }
