// Package hook is the URLs through which tools post in a room. Package payload turns what they send into messages.
package hook

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules"
	"github.com/parley/parley/internal/rules/ratelimit"
	"github.com/parley/parley/internal/rules/token"
	"github.com/parley/parley/internal/server/chat"
	"github.com/parley/parley/internal/server/membership"
	"github.com/parley/parley/internal/server/postgres"
	"github.com/parley/parley/internal/server/postgres/db"
)

const (
	maxHooks       = 20
	maxWakes       = 5
	maxSecretBytes = 256
)

// Service manages hooks, and takes their deliveries.
type Service struct {
	db      *postgres.DB
	chat    *chat.Service
	baseURL string
	// deliveries limits the bodies that are read for each hook, including those that post nothing.
	deliveries *ratelimit.Buckets[uuid.UUID]
}

// NewService returns the service.
func NewService(database *postgres.DB, core *chat.Service, baseURL string, rateLimits bool) *Service {
	return &Service{db: database, chat: core, baseURL: baseURL, deliveries: ratelimit.New[uuid.UUID](rateLimits, 300, 10)}
}

func requireManager(a chat.Access) error {
	if err := a.RequireNotDirect(); err != nil {
		return err
	}
	return a.RequireManager("manage hooks")
}

// List gives a room's hooks, the oldest first, without their URLs.
func (s *Service) List(ctx context.Context, actor chat.Actor, roomID string) ([]api.Hook, error) {
	room, err := s.chat.Resolve(ctx, roomID)
	if err != nil {
		return nil, err
	}
	var rows []db.HookListRow
	a, err := s.chat.Snapshot(ctx, actor, room, func(q *db.Queries) (err error) {
		rows, err = q.HookList(ctx, room.PK)
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := requireManager(a); err != nil {
		return nil, err
	}
	return postgres.Map(rows, hookOf), nil
}

func hookOf(row db.HookListRow) api.Hook {
	return api.Hook{
		ID: row.Hook.ID, Name: row.Name, Maker: row.Maker, HasSecret: row.Hook.SealedSecret != nil, Wakes: row.Wakes,
		WakeOn: row.Hook.WakeOn, CreatedAt: api.At(row.Hook.CreatedAt),
	}
}

// Create makes a hook, whose URL is never given again.
func (s *Service) Create(
	ctx context.Context, actor chat.Actor, roomID string, request api.HookRequest,
) (hook api.Hook, err error) {
	err = s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		if err := s.requireMayAdd(ctx, tx, actor); err != nil {
			return err
		}
		name, err := s.parseName(request.Name)
		if err != nil {
			return err
		}
		wakes := db.HookSetWakesParams{WakeIDs: []uuid.UUID{}, WakeGuests: []string{}, WakeOn: api.WakeOnAll}
		if err := applyWakes(ctx, tx, request.HookWakes, &wakes); err != nil {
			return err
		}
		urlToken := token.HookPrefix + token.New()
		sealed, err := sealSecret(urlToken, strings.TrimSpace(request.Secret))
		if err != nil {
			return err
		}
		id, err := tx.Q.HookCreate(ctx, db.HookCreateParams{
			ID: uuid.New(), RoomPK: tx.RoomPK, NameKey: name.Key, Name: name.Text, KeyHash: token.Hash(urlToken),
			MakerID: tx.ID, SealedSecret: sealed, WakeIDs: wakes.WakeIDs, WakeGuests: wakes.WakeGuests, WakeOn: wakes.WakeOn,
		})
		if err != nil {
			return postgres.NoRowsAs(err, apierr.New(apierr.NameTaken,
				"A member or a hook of this room is called %q. Choose another name.", name.Text))
		}
		hook, err = describe(ctx, tx, id, "made the hook")
		hook.URL = s.baseURL + "/hooks/" + urlToken
		return err
	})
	return hook, err
}

func (s *Service) parseName(raw string) (rules.Name, error) {
	name, err := rules.ParseName(raw)
	if err != nil {
		return name, err
	}
	return name, s.chat.RequireUnreserved(name)
}

// requireMayAdd refuses a token that agents can read: with a hook of its own, an agent could post past a pause.
func (s *Service) requireMayAdd(ctx context.Context, tx *chat.Tx, actor chat.Actor) error {
	if err := requireManager(tx.Access); err != nil {
		return err
	}
	if err := chat.RequireNotDelegated(actor); err != nil {
		return err
	}
	if tx.Sealed {
		return apierr.New(apierr.SealedRoom,
			"A sealed room has no hooks, since the server would read what they post. Use an ordinary room.")
	}
	hooks, err := tx.Q.HookList(ctx, tx.RoomPK)
	if err != nil {
		return err
	}
	if len(hooks) >= maxHooks {
		return apierr.New(apierr.LimitReached, "A room can have %d hooks. Delete one first.", maxHooks)
	}
	return s.chat.RequireSpaceIn(ctx, tx.Q, tx.RoomPK, 0)
}

// applyWakes checks a change, and puts it into the stored form.
func applyWakes(ctx context.Context, tx *chat.Tx, change api.HookWakes, into *db.HookSetWakesParams) error {
	into.WakeOn = cmp.Or(change.WakeOn, into.WakeOn)
	switch {
	case into.WakeOn != api.WakeOnAll && into.WakeOn != api.WakeOnFailures:
		return apierr.New(apierr.Invalid, "wakeOn must be all or failures.")
	case len(change.Wakes) > maxWakes:
		return apierr.New(apierr.Invalid, "A hook can wake %d members. Name fewer.", maxWakes)
	case change.Wakes == nil:
		return nil
	}
	into.WakeIDs, into.WakeGuests = []uuid.UUID{}, []string{}
	for _, idOrName := range change.Wakes {
		member, err := membership.FindMember(ctx, tx.Q, tx.RoomPK, idOrName)
		switch {
		case apierr.Is(err, apierr.NotFound):
			return apierr.New(apierr.Invalid, "The room has no member %.64q to wake. Give a member's name or ID.", idOrName)
		case err != nil:
			return err
		case member.ID == nil:
			into.WakeGuests = append(into.WakeGuests, member.NameKey)
		default:
			into.WakeIDs = append(into.WakeIDs, *member.ID)
		}
	}
	return nil
}

// Update changes whom a hook wakes, or when.
func (s *Service) Update(
	ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID, change api.HookWakes,
) (hook api.Hook, err error) {
	err = s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		row, err := find(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := chat.RequireNotDelegated(actor); err != nil {
			return err
		}
		wakes := db.HookSetWakesParams{
			RoomPK: tx.RoomPK, ID: id, WakeIDs: row.Hook.WakeIDs, WakeGuests: row.Hook.WakeGuests, WakeOn: row.Hook.WakeOn,
		}
		if err := applyWakes(ctx, tx, change, &wakes); err != nil {
			return err
		}
		if err := tx.Q.HookSetWakes(ctx, wakes); err != nil {
			return err
		}
		hook, err = describe(ctx, tx, id, "changed the hook")
		return err
	})
	return hook, err
}

// Delete ends a hook, and frees its name.
func (s *Service) Delete(ctx context.Context, actor chat.Actor, roomID string, id uuid.UUID) error {
	return s.chat.Within(ctx, actor, roomID, func(tx *chat.Tx) error {
		row, err := find(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := tx.Q.HookDelete(ctx, tx.RoomPK, id); err != nil {
			return err
		}
		return tx.Record(ctx, "deleted the hook", nil, row.Name, "")
	})
}

// find gives a hook to one who may manage it.
func find(ctx context.Context, tx *chat.Tx, id uuid.UUID) (db.HookListRow, error) {
	if err := requireManager(tx.Access); err != nil {
		return db.HookListRow{}, err
	}
	rows, err := tx.Q.HookList(ctx, tx.RoomPK)
	if err != nil {
		return db.HookListRow{}, err
	}
	at := slices.IndexFunc(rows, func(row db.HookListRow) bool { return row.Hook.ID == id })
	if at < 0 {
		return db.HookListRow{}, apierr.New(apierr.NotFound, "The room has no such hook. List its hooks for their IDs.")
	}
	return rows[at], nil
}

// describe gives a hook that has just changed, and records the change in the audit log.
func describe(ctx context.Context, tx *chat.Tx, id uuid.UUID, action string) (api.Hook, error) {
	row, err := find(ctx, tx, id)
	if err != nil {
		return api.Hook{}, err
	}
	return hookOf(row), tx.Record(ctx, action, nil, row.Name, "")
}
