package membership

import (
	"context"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ErrInvitationGone refuses a link that does not work.
var ErrInvitationGone = apierr.New(apierr.NotFound,
	"This invitation has been used, has expired or was replaced. Ask whoever sent it for a new link.")

// InvitationPreview is all that a link tells its holder before they accept. It has no room ID.
type InvitationPreview struct {
	// One of RoomName and TeamName is set.
	RoomName, TeamName string
	Inviter            string
	Rank               api.Rank
	// Needless says that the viewer has all that the invitation would give.
	Needless bool
}

// PreviewInvitation says where a link leads, without using it up. viewer is uuid.Nil for somebody signed out.
func PreviewInvitation(ctx context.Context, q *db.Queries, viewer uuid.UUID, secret string) (InvitationPreview, error) {
	found, member, err := findInvitation(ctx, q, viewer, secret)
	return InvitationPreview{
		RoomName: found.RoomName, Inviter: found.Inviter, Rank: api.Rank(found.Invitation.Rank),
		Needless: needless(found.Invitation, member),
	}, err
}

// findInvitation gives the invitation of a link that works, and the person's place in its room if they have one.
func findInvitation(
	ctx context.Context, q *db.Queries, person uuid.UUID, secret string,
) (db.InvitationGetByTokenRow, *db.Member, error) {
	found, err := q.InvitationGetByToken(ctx, token.Hash(secret))
	if err != nil {
		return found, nil, postgres.NoRowsAs(err, ErrInvitationGone)
	}
	members, err := q.MemberListByID(ctx, []int64{found.Invitation.RoomPK}, []uuid.UUID{person})
	return found, chat.First(members), err
}

func needless(invitation db.Invitation, member *db.Member) bool {
	return member != nil && (api.Rank(member.Rank).Manages() || member.Rank == invitation.Rank)
}

// AcceptInvitation lets a person in, whatever the room's admission, in the caller's transaction, and gives the room.
// A link that would give them nothing stays unused, so that an inviter can try it.
func AcceptInvitation(ctx context.Context, q *db.Queries, person chat.Actor, secret string) (*db.Room, error) {
	found, _, err := findInvitation(ctx, q, person.ID(), secret)
	if err != nil {
		return nil, err
	}
	rooms, err := q.RoomLock(ctx, []int64{found.Invitation.RoomPK})
	if err != nil {
		return nil, err
	}
	// Invitations change only under their room's lock, so this second look is the one that counts.
	found, member, err := findInvitation(ctx, q, person.ID(), secret)
	if err != nil {
		return nil, err
	}
	a := chat.Access{Room: chat.First(rooms), Member: member}
	if needless(found.Invitation, member) {
		return a.Room, nil
	}
	return a.Room, useInvitation(ctx, q, a, person, found)
}

func useInvitation(
	ctx context.Context, q *db.Queries, a chat.Access, person chat.Actor, found db.InvitationGetByTokenRow,
) error {
	invitation, room := found.Invitation, a.Room.PK
	return chat.RunSteps(q, []postgres.Step{
		func(q *db.Queries) error {
			_, err := q.InvitationDelete(ctx, room, invitation.ID)
			return err
		},
		func(q *db.Queries) error {
			if a.Member != nil {
				return q.MemberSetRank(ctx, db.MemberSetRankParams{RoomPK: room, NameKey: a.Member.NameKey, Rank: invitation.Rank})
			}
			return chat.AddMember(ctx, q, person, room, api.Rank(invitation.Rank), a.Room.LastCursor)
		},
		a.FindMember(ctx, person, chat.RoomRef{PK: room}),
		func(q *db.Queries) error {
			return a.RecordOn(ctx, q, "accepted an invitation as "+invitation.Rank+" from", &db.Member{
				ID: &invitation.InviterID, Name: found.Inviter,
			})
		},
		func(q *db.Queries) error { return chat.ReviseMembers(ctx, q, room) },
	})
}
