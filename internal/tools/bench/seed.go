package main

import (
	"context"
	"fmt"
	"log"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/parley/parley/internal/rules/plan"
	"github.com/parley/parley/internal/rules/token"
)

// roomName is every seeded room's.
const roomName = "Launch"

// A tenant is an account, with a personal token and the IDs of its rooms.
type tenant struct {
	token string
	rooms []string
}

func (d *database) seedTenant(ctx context.Context, p plan.Plan, rooms int) (tenant, error) {
	owner := tenant{token: token.PersonalPrefix + token.New()}
	err := d.QueryRow(ctx, `
		WITH account AS (
			INSERT INTO accounts (email, name, plan, granted_plan) VALUES (gen_random_uuid() || '@bench.test', 'Owner', $1, $1) RETURNING id
		), room AS (
			INSERT INTO rooms (id, owner_id, size_limit) SELECT gen_random_uuid(), id, $2 FROM account, generate_series(1, $3::int)
			RETURNING pk, id, owner_id
		), texts AS (
			INSERT INTO room_texts (room_pk, name, purpose, context) SELECT pk, $5::text, '', '' FROM room
		), ids AS (
			INSERT INTO room_ids (id, room_pk) SELECT id, pk FROM room
		), owners AS (
			INSERT INTO members (room_pk, name_key, name, role, rank, account_id) SELECT pk, 'owner', 'Owner', 'person', 'owner', owner_id FROM room
		), tokens AS (
			INSERT INTO personal_tokens (account_id, token_hash, name, scope) SELECT id, $4, 'bench', 'full' FROM account
		)
		SELECT array_agg(id::text ORDER BY pk) FROM room`,
		p.Name, p.RoomBytes, rooms, token.Hash(owner.token), roomName).Scan(&owner.rooms)
	if err != nil {
		return owner, fmt.Errorf("seeding a tenant: %w", err)
	}
	return owner, nil
}

// seedRooms makes empty rooms, with as many owners as the plan requires.
func (d *database) seedRooms(ctx context.Context, p plan.Plan, count int) (rooms []string, err error) {
	for len(rooms) < count {
		next := count - len(rooms)
		if p.Rooms > 0 {
			next = min(next, p.Rooms)
		}
		owner, err := d.seedTenant(ctx, p, next)
		if err != nil {
			return nil, err
		}
		rooms = append(rooms, owner.rooms...)
	}
	return rooms, nil
}

const readerPrefix = "reader-"

// seedReaders adds numbered guests to the rooms in advance. Otherwise each reader's first request would cost a commit.
func (d *database) seedReaders(ctx context.Context, rooms []string, count int) error {
	_, err := d.Exec(ctx, `
		INSERT INTO members (room_pk, name_key, name, role)
		SELECT pk, $3::text || n, $3::text || n, 'guest'
		FROM generate_series(0, $2::int - 1) AS n
		JOIN unnest($1::text[]) WITH ORDINALITY AS dealt (id, place) ON place = n % cardinality($1::text[]) + 1
		JOIN rooms ON rooms.id = dealt.id::uuid`, rooms, count, readerPrefix)
	return err
}

// seedFullRooms makes Free rooms that are at their size limit.
func (d *database) seedFullRooms(ctx context.Context, count int) ([]string, error) {
	rooms, err := d.seedRooms(ctx, plan.Free, count)
	if err != nil {
		return nil, err
	}
	return rooms, d.seedMessages(ctx, rooms, staggeredCounts(count, plan.Free.RoomBytes))
}

// staggeredCounts fills rooms evenly from 90% to 100% of the limit, as trimming leaves
// them in the long run. Rooms of one size would all be trimmed at the same moment.
func staggeredCounts(rooms int, limit int64) []int64 {
	most := limit / messageBytes
	counts := make([]int64, rooms)
	for i := range counts {
		counts[i] = most - most/10*int64(i)/int64(rooms)
	}
	return counts
}

// seedMessages writes the rooms' messages in turns, as real traffic does. Room by room,
// a page of them would lie together on disk, and reading and trimming would look too cheap.
func (d *database) seedMessages(ctx context.Context, rooms []string, counts []int64) error {
	const rowsPerStatement, writers = 250_000, 2
	log.Printf("seeding %s", d.name)
	_, err := d.Exec(ctx, `
		UPDATE rooms SET last_cursor = n, message_count = n, size_bytes = n * $3
		FROM unnest($1::text[], $2::bigint[]) AS seeded (id, n) WHERE rooms.id = seeded.id::uuid`, rooms, counts,
		messageBytes)
	if err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	step := int64(max(1, rowsPerStatement/len(rooms)))
	for first, last := int64(1), slices.Max(counts); first <= last; first += step {
		group.Go(func() error {
			// A random UUID would cost more than the rest of the row, and nothing indexes it.
			_, err := d.Exec(groupCtx, `
				INSERT INTO messages (room_pk, cursor, sent_at, id, size, sender, role, rank, content)
				SELECT pk, n, now(), encode(int8send(pk) || int8send(n), 'hex')::uuid, $3, 'writer', 'guest', '', $4
				FROM (SELECT pk, n FROM generate_series($1::bigint, $2::bigint) AS n JOIN rooms ON n <= last_cursor ORDER BY n, pk) AS turns`,
				first, min(last, first+step-1), messageBytes, seededText)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return fmt.Errorf("seeding messages: %w", err)
	}
	// Otherwise PostgreSQL would do both in the middle of a measurement.
	for _, statement := range []string{"VACUUM (ANALYZE)", "CHECKPOINT"} {
		if _, err := d.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
