package agent

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/account"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

var errSessionCutOff = apierr.New(apierr.Forbidden,
	"This session's agent was cut off by its owner. Stop. Only a new session can take part again.")

// Opened is an open editor session. It stands even where it could not have its room, and Roomless then says why.
type Opened struct {
	api.EditorSession
	Roomless error
}

// OpenSession gives the agent of an editor session: a new one, or the one that the session had. It is safe to repeat,
// and must be repeated within api.EditorLease.
func (s *Service) OpenSession(
	ctx context.Context, person account.Account, session string, opening api.EditorOpening,
) (opened Opened, err error) {
	if opening.Project != nil && strings.TrimSpace(opening.Project.ID) == "" {
		return opened, apierr.New(apierr.Invalid, `The project needs an "id" that is the same for all its sessions.`)
	}
	var row db.Agent
	err = s.withSession(ctx, person.ID,
		token.Hash(session), func(q *db.Queries, known *db.EditorSessionGetRow) (err error) {
			if row, opened.Key, err = s.admitSession(ctx, q, person, known, opening); err != nil {
				return err
			}
			return q.EditorSessionRenew(ctx, db.EditorSessionRenewParams{
				AccountID: person.ID, SessionHash: token.Hash(session), AgentID: row.ID,
			})
		})
	if err != nil {
		return opened, err
	}
	opened.AgentID, opened.Name, opened.CreatedAt, opened.ToolSets = row.ID, row.Name, api.At(row.CreatedAt), row.ToolSets

	opening.Room = strings.TrimSpace(opening.Room)
	wantsRoom := opening.Room != "" || opening.Project != nil
	if wantsRoom {
		opened.Roomless = s.placeSession(ctx, person.ID, session, opening)
		if _, refused := errors.AsType[*apierr.Error](opened.Roomless); opened.Roomless != nil && !refused {
			return opened, opened.Roomless
		}
	}
	room, err := postgres.Optional(s.db.EditorSessionGetRoom(ctx, row.ID))
	if err != nil {
		return opened, err
	}
	if room != nil {
		opened.Name, opened.Room = room.MemberName, &api.EditorRoom{
			ID: room.ID, Name: room.Name, URL: s.chat.RoomURL(room.ID),
		}
	} else if wantsRoom && opened.Roomless == nil {
		opened.Roomless = apierr.New(apierr.Forbidden,
			"This agent left the room or was removed from it. Its owner can add it again on the Agents page.")
	}
	opened.Cursor, err = s.reading.StoredCursor(ctx, chat.Agent(row))
	return opened, err
}

// withSession runs work under the account's lock and then the agent's. known is nil for a session that is new.
func (s *Service) withSession(
	ctx context.Context, owner uuid.UUID, hash []byte, work func(q *db.Queries, known *db.EditorSessionGetRow) error,
) error {
	return account.WithLock(ctx, s.db, owner, func(q *db.Queries) error {
		known, err := postgres.Optional(q.EditorSessionGet(ctx, owner, hash))
		if err != nil {
			return err
		}
		return work(q, known)
	})
}

func (s *Service) admitSession(
	ctx context.Context, q *db.Queries, person account.Account, known *db.EditorSessionGetRow, opening api.EditorOpening,
) (row db.Agent, key string, err error) {
	if known != nil && bytes.Equal(known.Agent.KeyHash, token.Hash(opening.Key)) {
		if isLogin(person) && known.Agent.LoginName == nil {
			err = adopt(ctx, q, person, known.Agent)
		}
		return known.Agent, opening.Key, err
	}
	owner := person.ID
	if err := s.chat.AllowChange(owner); err != nil {
		return row, "", err
	}
	key = token.AgentPrefix + token.New()
	if known == nil {
		name, err := nameSession(ctx, q, owner, opening)
		if err != nil {
			return row, "", err
		}
		row, err = s.create(ctx, q, person, name, key)
		return row, key, err
	}
	if err := requireMaker(ctx, q, person, known.Agent, true); err != nil {
		return row, "", err
	}

	comeBack := membership.Readmit
	if known.EditorSession.EndedAt != nil {
		comeBack, err = s.membership.Resume, s.requirePlace(ctx, q, owner)
	} else if known.Agent.KeyHash == nil {
		err = errSessionCutOff
	}
	if err != nil {
		return row, "", err
	}
	row = known.Agent
	row.KeyHash = token.Hash(key)
	if err := q.AgentSetKey(ctx, row.KeyHash, row.ID); err != nil {
		return row, "", err
	}
	return row, key, comeBack(ctx, q, chat.Agent(row))
}

func (s *Service) placeSession(ctx context.Context, owner uuid.UUID, session string, opening api.EditorOpening) error {
	return s.withSession(ctx, owner, token.Hash(session), func(q *db.Queries, known *db.EditorSessionGetRow) error {
		if known == nil || known.Agent.KeyHash == nil {
			return chat.ErrBadKey
		}
		room, err := s.membership.PlaceInProject(ctx, q, chat.Agent(known.Agent), opening, known.EditorSession.RoomPK)
		if err != nil {
			return err
		}
		return q.EditorSessionSetRoom(ctx, &room, known.Agent.ID)
	})
}
