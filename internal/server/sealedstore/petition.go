package sealedstore

import (
	"context"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/e2ee"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres/db"
)

const maxPetitionBytes = 2 << 10

// Petition leaves a device's request for the room's people to answer. It replaces the sender's last.
func (s *Service) Petition(ctx context.Context, actor chat.Actor, roomID string, petition api.Petition) error {
	return s.chat.WithinOrKnocking(ctx, actor, roomID, func(q *db.Queries, who chat.Participant) error {
		if err := who.RequireSealed(); err != nil {
			return err
		}
		ledger, err := loadLedger(ctx, q, who.RoomPK)
		if err != nil {
			return err
		}
		endorsement := e2ee.Bytes{}
		if len(petition.Request)+len(petition.Endorsement) > maxPetitionBytes ||
			endorsement.UnmarshalText([]byte(petition.Endorsement)) != nil {
			return apierr.New(apierr.Invalid, "That is not a petition. Send request and endorsement as the format gives them.")
		}
		request, err := e2ee.ParseRequest(ledger.Mark, petition.Request)
		if err != nil {
			return apierr.New(apierr.Invalid, "Nothing was stored: %v. Ask a member for the room's ticket.", err)
		}
		row := db.PetitionSetParams{RoomPK: who.RoomPK, Request: petition.Request, Endorsement: endorsement}
		switch {
		case request.Member != who.ID || request.Role != who.Role:
			return forbid("a request is for a device of your own")
		case who.Role == api.RoleAgent:
			row.AgentID = &who.ID
		case !who.CanDecide:
			return forbid("a token of the scope agents asks only through an agent")
		default:
			row.AccountID = &who.ID
		}
		if err := s.chat.RequireSpaceIn(ctx, q, who.RoomPK, 0); err != nil {
			return err
		}
		return q.PetitionSet(ctx, row)
	})
}

func petitionOf(row db.PetitionListRow) api.Petition {
	return api.Petition{
		Request: row.Request, Endorsement: e2ee.Bytes(row.Endorsement).String(), MemberID: row.MemberID, Name: row.Name,
		Knock: api.Value(row.KnockID),
	}
}
