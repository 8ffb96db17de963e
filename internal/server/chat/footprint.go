package chat

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/parley/parley/internal/api/apierr"
	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/server/postgres/db"
)

// A plan's allowances count what people can see, but a row takes far more space than a tiny message's text. The
// footprint is a second limit, on everything that one paying account makes the database store. A replica measures it,
// adds generous estimates for each later write, and measures again when the estimates exceed a credit. Most writes
// therefore need no query.

// How full a footprint may be, in percent, before additions and approval requests are refused. What people say and do
// is never refused.
const (
	shareForAdditions = 80
	shareForApprovals = 90
)

// Estimates, in bytes.
const (
	// ChangeBytes covers a member, or a change's entries in the audit log.
	ChangeBytes = 16 << 10
	// postBytes covers a message's row and its idempotency key, and detailBytes an addressee or an attachment.
	postBytes, detailBytes = 2 << 10, 3 << 9
	// unmeteredCredit is how much is written under a plan without a footprint before the plan is looked up again.
	unmeteredCredit = 16 << 20
)

// chargeKey names what a write is charged to: either a room or an account.
type chargeKey struct {
	room    int64
	account uuid.UUID
}

// meter is what a replica knows of one payer's footprint.
type meter struct {
	payer chargeKey

	mu   sync.Mutex
	plan plan.Plan
	// used was measured, and credit is how much more may be written before it is measured again.
	used, credit int64
	// staleAt is when a refusal is worth a new measurement, which might find that something has been deleted.
	staleAt time.Time
	// ceiling is the plan's footprint, or what the payer already had if that was more.
	ceiling int64
	// toTrim lists the rooms whose logs may be trimmed while used is above the ceiling.
	toTrim []db.FootprintOfRoomsRow
}

// take charges bytes, or refuses them if they do not fit in the given percentage of the footprint. A share of 0 refuses
// nothing. settled is false if the caller must measure and call again with fresh set.
func (m *meter) take(bytes, share int64, fresh bool) (settled bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	most := m.plan.FootprintBytes * share / 100
	if most > 0 && m.used+bytes > most {
		return fresh || time.Now().Before(m.staleAt), noSpace(m.payer.account, m.plan)
	}
	if bytes > m.credit && !fresh {
		return false, nil
	}
	m.credit -= bytes
	return true, nil
}

func noSpace(payer uuid.UUID, limits plan.Plan) error {
	if limits == plan.Demo {
		return apierr.New(apierr.LimitReached,
			"Not stored: this demo room takes all the space that one gets. Have a person claim it.")
	}
	return apierr.OverPlan(payer, apierr.LimitReached,
		"Not stored: this account's rooms, members and agents take all the space of the %s plan. "+
			"Its owner can delete rooms or direct messages, cut off agents, or move to a larger plan.", limits.Title)
}

// footprints has the meters. A payer's rooms and accounts all lead to the same one.
type footprints struct {
	meters    *lru.Cache[chargeKey, *meter]
	measuring turns[chargeKey]
}

// take is meter.take, with a measurement if one is due. In a transaction, q must be that transaction's.
func (f *footprints) take(ctx context.Context, q *db.Queries, h chargeKey, bytes, share int64) error {
	if m, known := f.meters.Get(h); known {
		if settled, err := m.take(bytes, share, false); settled {
			return err
		}
	}
	m, limits, err := f.lookUp(ctx, q, h)
	if err != nil {
		return err
	}
	if limits.FootprintBytes > 0 {
		done, err := f.measuring.take(ctx, m.payer)
		if err != nil {
			return err
		}
		defer done()
		// Another request may have measured meanwhile.
		if settled, err := m.take(bytes, share, false); settled {
			return err
		}
	}
	if err := m.measure(ctx, q, limits); err != nil {
		return err
	}
	_, err = m.take(bytes, share, true)
	return err
}

// charge counts bytes that have been written.
func (f *footprints) charge(h chargeKey, bytes int64) {
	if m, known := f.meters.Get(h); known {
		_, _ = m.take(bytes, 0, true) // without a share it refuses nothing
	}
}

func (f *footprints) lookUp(ctx context.Context, q *db.Queries, h chargeKey) (*meter, plan.Plan, error) {
	row, err := q.FootprintGetPayer(ctx, h.room, h.account)
	if err != nil {
		return nil, plan.Plan{}, err
	}
	m := &meter{payer: h}
	if row.ID != nil {
		m.payer = chargeKey{account: *row.ID}
	}
	if shared, found, _ := f.meters.PeekOrAdd(m.payer, m); found {
		m = shared
	}
	f.meters.Add(h, m)
	limits, err := plan.OfPayer(row.Plan)
	return m, limits, err
}

func (m *meter) measure(ctx context.Context, q *db.Queries, limits plan.Plan) error {
	began := time.Now()
	used, rooms, err := measure(ctx, q, m.payer, limits)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.plan != limits {
		m.plan, m.ceiling = limits, used
	}
	m.ceiling = max(limits.FootprintBytes, min(m.ceiling, used))
	m.used, m.credit, m.toTrim = used, cmp.Or(limits.FootprintCredit(), unmeteredCredit), nil
	// Refusals keep the database measuring for a tenth of the time at most.
	m.staleAt = time.Now().Add(9 * time.Since(began))
	if used > m.ceiling {
		m.toTrim = rooms
	}
	return nil
}

func measure(
	ctx context.Context, q *db.Queries, payer chargeKey, limits plan.Plan,
) (used int64, rooms []db.FootprintOfRoomsRow, err error) {
	if limits.FootprintBytes == 0 {
		return 0, nil, nil
	}
	pks, err := q.FootprintListRooms(ctx, db.FootprintListRoomsParams{
		RoomPK: payer.room, PayerID: payer.account, Most: max(1, 2*int64(limits.Rooms)),
	})
	if err != nil {
		return 0, nil, err
	}
	if rooms, err = q.FootprintOfRooms(ctx, plan.AccountBytes, pks); err != nil {
		return 0, nil, err
	}
	used, err = q.FootprintOfAccounts(ctx, plan.AccountBytes, payer.account)
	for _, room := range rooms {
		used += room.LogBytes + room.OtherBytes
	}
	return used, rooms, err
}

// takeExcess returns how many bytes must be trimmed and from which rooms. It returns the rooms once per measurement.
func (m *meter) takeExcess() (bytes int64, rooms []db.FootprintOfRoomsRow) {
	m.mu.Lock()
	defer m.mu.Unlock()
	rooms, m.toTrim = m.toTrim, nil
	return m.used - m.ceiling, rooms
}

// RequireSpace refuses an addition of about so many bytes to an account, such as an agent, if its footprint is full.
func (s *Service) RequireSpace(ctx context.Context, q *db.Queries, account uuid.UUID, bytes int) error {
	return s.footprints.take(ctx, q, chargeKey{account: account}, ChangeBytes+int64(bytes), shareForAdditions)
}

// RequireSpaceIn is RequireSpace for an addition to a room.
func (s *Service) RequireSpaceIn(ctx context.Context, q *db.Queries, room int64, bytes int) error {
	return s.footprints.take(ctx, q, chargeKey{room: room}, ChangeBytes+int64(bytes), shareForAdditions)
}

// RequireSpaceForRoom is RequireSpace for a room that an account is about to be given.
func (s *Service) RequireSpaceForRoom(ctx context.Context, q *db.Queries, account uuid.UUID, room int64) error {
	rows, err := q.FootprintOfRooms(ctx, plan.AccountBytes, []int64{room})
	if err != nil {
		return err
	}
	return s.RequireSpace(ctx, q, account, int(rows[0].LogBytes+rows[0].OtherBytes))
}

// MakeSpace is called before an account-wide action that must never be refused, such as pausing an agent.
func (s *Service) MakeSpace(ctx context.Context, account uuid.UUID) {
	s.makeSpace(ctx, chargeKey{account: account}, 16*ChangeBytes)
}

// makeSpace charges for a write that must never be refused. If the payer is then above the ceiling, it trims the oldest
// entries of their largest logs. It takes room locks, so no transaction may be open. After a failure, the next
// measurement finds the excess again.
func (s *Service) makeSpace(ctx context.Context, h chargeKey, bytes int64) {
	err := s.footprints.take(ctx, s.db.Queries, h, bytes, 0)
	m, known := s.footprints.meters.Get(h)
	if err != nil || !known {
		return
	}
	excess, rooms := m.takeExcess()
	slices.SortFunc(rooms, func(a, b db.FootprintOfRoomsRow) int { return cmp.Compare(b.LogBytes, a.LogBytes) })
	for _, room := range rooms {
		freed := min(excess, room.LogBytes/2)
		if freed <= 0 {
			return
		}
		excess -= freed
		if err := s.trimLog(ctx, room.RoomPK, float64(freed)/float64(room.LogBytes)); err != nil {
			s.writer.log.Warn("could not make space in an account that is full", "error", err)
			return
		}
	}
}

func (s *Service) trimLog(ctx context.Context, room int64, part float64) error {
	return s.db.Tx(ctx, func(q *db.Queries) error {
		if _, err := q.RoomLock(ctx, []int64{room}); err != nil {
			return err
		}
		if err := q.FootprintShed(ctx, room, part); err != nil {
			return err
		}
		return Revise(ctx, q, room)
	})
}

// guessBytes is what a post takes, before it is known whom it addresses.
func (p *post) guessBytes() int64 {
	return int64(postBytes + 2*len(p.Content) + detailBytes*len(p.details.Attachments))
}
