package membership

import (
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

// ErrNoTeam is the same for a team that does not exist and for one that the caller is not in.
var ErrNoTeam = apierr.New(apierr.NotFound, "You are in no team with this ID. GET /api/teams lists yours.")

// TeamAccess is a team's account, and the rank in it of the person who acts.
type TeamAccess struct {
	Team  db.Account
	Rank  api.Rank
	Actor chat.Actor
}

// FindTeam admits a person to a team.
func FindTeam(ctx context.Context, q *db.Queries, person chat.Actor, team uuid.UUID) (TeamAccess, error) {
	row, err := q.TeamGetForMember(ctx, team, person.ID())
	return TeamAccess{Team: row.Account, Rank: api.Rank(row.Rank), Actor: person}, postgres.NoRowsAs(err, ErrNoTeam)
}

// LockTeam is FindTeam for a change to the team, its people or its list of rooms. It locks any other accounts
// too.
func LockTeam(
	ctx context.Context, q *db.Queries, person chat.Actor, team uuid.UUID, others ...uuid.UUID,
) (TeamAccess, error) {
	if err := q.AccountLockAll(ctx, append(others, team), 0); err != nil {
		return TeamAccess{}, err
	}
	return FindTeam(ctx, q, person, team)
}

// ParseTeamID gives the nil UUID, which names no team, for a text that is no ID.
func ParseTeamID(text string) uuid.UUID { return api.ParseID(strings.TrimSpace(text)) }

// Require refuses a person below a rank, and for a rank above member, a token that may not decide for them.
func (t TeamAccess) Require(rank api.Rank, action string) error {
	switch {
	case rank == api.RankMember:
		return nil
	case t.Rank.AtLeast(rank):
		return chat.RequireNotDelegated(t.Actor)
	case rank == api.RankOwner:
		return apierr.New(apierr.Forbidden, "Only the team's owners can %s. Ask one of them.", action)
	}
	return apierr.New(apierr.Forbidden, "Only the team's owners and admins can %s. Ask one of them.", action)
}

// Record adds a line to the team's audit log, which reads "actor action subject".
func (t TeamAccess) Record(ctx context.Context, q *db.Queries, action, subject string) error {
	entry := t.auditEntry(action)
	entry.Subject = subject
	return q.TeamAuditRecord(ctx, entry)
}

// RecordOn is Record for a subject who is a person.
func (t TeamAccess) RecordOn(ctx context.Context, q *db.Queries, action string, person uuid.UUID) error {
	entry := t.auditEntry(action)
	entry.SubjectID = &person
	return q.TeamAuditRecord(ctx, entry)
}

func (t TeamAccess) auditEntry(action string) db.TeamAuditRecordParams {
	return db.TeamAuditRecordParams{TeamID: t.Team.ID, ActorID: t.Actor.ID(), Via: t.Actor.TokenName(), Action: action}
}

// teamOf gives a person's place in the team that owns a room. It is nil if no team does, or they are not in it.
func teamOf(ctx context.Context, q *db.Queries, person chat.Actor, room *db.Room) (*TeamAccess, error) {
	if room.OwnerID == nil {
		return nil, nil
	}
	team, err := FindTeam(ctx, q, person, *room.OwnerID)
	if errors.Is(err, ErrNoTeam) {
		return nil, nil
	}
	return &team, err
}

// recordForTeam adds what a person did with a room to the log of its team, if they are in one that owns it. All the
// team's people read that log, so it does not name a private room.
func recordForTeam(ctx context.Context, q *db.Queries, person chat.Actor, room *db.Room, action string) error {
	team, err := teamOf(ctx, q, person, room)
	if team == nil || err != nil {
		return err
	}
	if room.Private {
		return team.Record(ctx, q, action, "a private room")
	}
	texts, err := q.RoomTextsGet(ctx, room.PK)
	if err != nil {
		return err
	}
	return team.Record(ctx, q, action, "the room "+texts.Name)
}

// rankThroughTeam is the rank that a member has in a room because it is open to their team, or empty.
func rankThroughTeam(ctx context.Context, q *db.Queries, room *db.Room, member *db.Member) (api.Rank, error) {
	if room.Private || member.AccountID == nil {
		return "", nil
	}
	team, err := teamOf(ctx, q, chat.Person(*member.AccountID, ""), room)
	if team == nil {
		return "", err
	}
	return team.Rank, err
}

// requireNotThroughTeam refuses to take a person out of a room that is open to their team.
func requireNotThroughTeam(ctx context.Context, q *db.Queries, room *db.Room, member *db.Member) error {
	rank, err := rankThroughTeam(ctx, q, room, member)
	if err != nil || rank == "" {
		return err
	}
	return apierr.New(apierr.Forbidden,
		"This room is open to all of its team, so they stay in it until they leave the team or the room is made private.")
}
