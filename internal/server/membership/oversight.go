package membership

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/server/budget"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/live"
	"github.com/parley/parley/internal/server/postgres/db"
)

// setOversight applies the part of a change that is about pausing, limits and admission.
func (s *Service) setOversight(
	ctx context.Context, q *db.Queries, actor chat.Actor, a chat.Access, change api.RoomChange,
) error {
	changesSettings := change.Mode != nil || change.Limits != nil || change.TimeZone != nil
	if changesSettings || change.Admission != nil || (change.Paused != nil && !*change.Paused) {
		if err := chat.RequireNotDelegated(actor); err != nil {
			return err
		}
	} else if change.Paused == nil {
		return nil
	}
	room := a.Room
	params := db.RoomSetOversightParams{
		PK: room.PK, Paused: *cmp.Or(change.Paused, &room.Paused), Admission: *cmp.Or(change.Admission, &room.Admission),
		Rules: room.Rules, Tally: room.Tally, Held: room.Held, HeldUntil: room.HeldUntil,
	}
	if params.Admission != api.AdmissionOpen && params.Admission != api.AdmissionApproval {
		return apierr.New(apierr.Invalid, "admission must be open or approval. Nothing was changed.")
	}
	var actions [][2]string
	if changesSettings {
		settings := budget.DecodeSettings(room.Rules)
		if err := settings.Apply(change); err != nil {
			return err
		}
		params.Rules = api.JSON(settings)
		if !reflect.DeepEqual(settings, budget.DecodeSettings(room.Rules)) {
			params.Held, params.HeldUntil = budget.HoldUnder(params.Rules, room, s.config.RateLimits)
			actions = append(actions, [2]string{"changed the limits", ""})
		}
	}
	if params.Paused != room.Paused {
		actions = append(actions, [2]string{pauseAction(params.Paused), "the room"})
	}
	if params.Admission != room.Admission {
		actions = append(actions, [2]string{"set admission to", params.Admission})
	}
	for _, action := range actions {
		if err := a.Record(ctx, q, action[0], action[1]); err != nil {
			return err
		}
	}
	if err := q.RoomSetOversight(ctx, params); err != nil {
		return err
	}
	if params.Paused != room.Paused { // which changes who shows as wakeable
		if err := live.Signal(ctx, q, live.PresenceTopic(room.PK)); err != nil {
			return err
		}
	}
	if room.Paused && !params.Paused {
		if err := wakeResumed(ctx, q, nil, room.PK); err != nil {
			return err
		}
	}
	if params.Admission != room.Admission && params.Admission == api.AdmissionOpen {
		if err := letAllIn(ctx, q, room); err != nil {
			return err
		}
	}
	// Nobody has approved the guests whose keys came with the room's ID.
	if params.Admission != room.Admission && params.Admission == api.AdmissionApproval {
		if err := q.GuestEndJoinKeys(ctx, []int64{room.PK}); err != nil {
			return err
		}
	}
	return s.announceRelease(ctx, q, actor, a, params)
}

// announceRelease wakes the agents that a hold had told to wait, if the new limits let them post.
func (s *Service) announceRelease(
	ctx context.Context, q *db.Queries, actor chat.Actor, a chat.Access, params db.RoomSetOversightParams,
) error {
	after := *a.Room
	after.Rules, after.Held, after.HeldUntil = params.Rules, params.Held, params.HeldUntil
	waiting := a.Room.Held != "" || a.Room.HeldUntil != nil
	if !waiting || after.Held != "" || after.HeldUntil != nil || chat.ReadOnlyReason(&after) != "" ||
		budget.New(&after, s.config.RateLimits, time.Now()).BlockedBy(false) != "" {
		return nil
	}
	tx := s.chat.NewTx(q, actor, chat.RoomRef{PK: after.PK, ID: after.ID}, a)
	_, err := tx.Post(ctx, chat.SpecialPost{
		Draft:   chat.Draft{Content: "The limits have changed, and agents may post again."},
		Details: api.Details{Kind: api.KindNotice}, System: true,
	})
	return err
}

// Continue lets the agents of a held room go on, as a person's message would. Only while the daily cap holds the room
// does it lift that, for an owner or admin. reason, if given, is the hold that the person saw.
func (s *Service) Continue(ctx context.Context, actor chat.Actor, roomID, reason string) (api.Room, error) {
	err := s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := chat.RequireNotDelegated(actor); err != nil {
			return err
		}
		held := budget.New(tx.Access.Room, s.config.RateLimits, time.Now()).Held
		if held == budget.DailyCap {
			if reason != "" && reason != held {
				return apierr.New(apierr.Conflict, "The room has since reached its daily cap. Continue again to lift that.")
			}
			if err := tx.Access.RequireManager("lift the daily cap"); err != nil {
				return err
			}
		}
		// Only a room that was held has agents to wake.
		notice := chat.SpecialPost{
			Draft: chat.Draft{Content: "Continue."}, Details: api.Details{Kind: api.KindNotice}, ButtonOnly: true,
			Private: held == "", LiftsDailyCap: held == budget.DailyCap,
		}
		if _, err := tx.Post(ctx, notice); err != nil {
			return err
		}
		return tx.Record(ctx, "continued", nil, "", "")
	})
	if err != nil {
		return api.Room{}, err
	}
	return s.Room(ctx, actor, roomID)
}
