-- name: RoomResolve :one
SELECT rooms.pk, rooms.pair, rooms.sealed FROM room_ids JOIN rooms ON rooms.pk = room_ids.room_pk WHERE room_ids.id = @id;

-- name: RoomGet :one
SELECT * FROM rooms WHERE pk = @pk;

-- name: RoomTextsGet :one
SELECT * FROM room_texts WHERE room_pk = @room_pk;

-- name: RoomLock :many
SELECT * FROM rooms WHERE pk = ANY(@pks::bigint[]) ORDER BY pk FOR NO KEY UPDATE;

-- name: RoomLockIfFree :many
SELECT * FROM rooms WHERE pk = ANY(@pks::bigint[]) FOR NO KEY UPDATE SKIP LOCKED;

-- name: RoomLockOwned :many
SELECT * FROM rooms WHERE owner_id = @owner_id::uuid ORDER BY pk FOR NO KEY UPDATE;

-- name: RoomLockWithTeams :exec
SELECT FROM rooms
WHERE pk = ANY(sqlc.arg(pks)::bigint[] || ARRAY(SELECT r.pk FROM rooms r WHERE r.owner_id = ANY(@team_ids::uuid[])))
ORDER BY pk FOR NO KEY UPDATE;

-- name: RoomListOwned :many
SELECT * FROM rooms WHERE owner_id = @owner_id::uuid;

-- A room, and those of its owner's whose place in the plan a change to it can take or give.
-- name: RoomLockWithRivals :exec
SELECT FROM rooms r JOIN rooms changed ON changed.owner_id = r.owner_id
WHERE changed.pk = @pk AND (r.pk = changed.pk OR r.over_count OR changed.over_count) ORDER BY r.pk FOR NO KEY UPDATE OF r;

-- name: RoomHeads :many
SELECT pk, revision, last_cursor FROM rooms WHERE pk = ANY(@pks::bigint[]);

-- One room of a person's, or all of them. Unread messages are counted only where deletes
-- have left holes or a member is muted, and then only up to 100, so the cost does not grow with history.
-- For the same reason, only the last 1,000 are searched for those that are not muted.
-- name: RoomListForPerson :many
SELECT sqlc.embed(r), sqlc.embed(t), sqlc.embed(m),
    (CASE WHEN r.message_count = r.last_cursor - r.trimmed_through AND cardinality(m.muted) = 0
        THEN r.last_cursor - greatest(m.read_cursor, r.trimmed_through)
        ELSE (SELECT count(*) FROM (
            SELECT 1 FROM messages
            WHERE messages.room_pk = r.pk AND messages.cursor > greatest(m.read_cursor,
                CASE WHEN cardinality(m.muted) > 0 THEN r.last_cursor - 1000 END)
              AND (messages.details->>'kind' IS NOT NULL
                OR NOT EXISTS (SELECT FROM unnest(m.muted) AS name WHERE lower(name) = lower(messages.sender)))
            LIMIT (SELECT 100)) AS counted)
    END)::bigint AS unread,
    coalesce((SELECT team.name FROM accounts team WHERE team.id = r.owner_id AND team.team), '')::text AS team_name
FROM members m
JOIN rooms r ON r.pk = m.room_pk
JOIN room_texts t ON t.room_pk = r.pk
WHERE m.account_id = @account_id::uuid
  AND m.room_pk BETWEEN coalesce(sqlc.narg(room_pk)::bigint, 0) AND coalesce(sqlc.narg(room_pk)::bigint, 9223372036854775807)
  AND (r.expires_at IS NULL OR r.expires_at > now())
ORDER BY r.last_active_at DESC, r.pk DESC;

-- name: RoomCountOwned :one
SELECT count(*) AS held, count(*) FILTER (WHERE NOT archived) AS active
FROM rooms WHERE owner_id = @owner_id::uuid AND pair IS NULL AND pk <> @except_pk;

-- name: RoomCreate :one
WITH room AS (
    INSERT INTO rooms (id, owner_id, size_limit, expires_at, demo_address, pair, sealed, private)
    VALUES (@id, @owner_id, @size_limit, @expires_at, @demo_address, @pair, @sealed, @private)
    RETURNING pk, id
), texts AS (
    INSERT INTO room_texts (room_pk, name, purpose, context) SELECT pk, @name::text, @purpose::text, @context::text FROM room
)
INSERT INTO room_ids (id, room_pk) SELECT room.id, room.pk FROM room RETURNING room_pk;

-- name: RoomTextsUpdate :exec
UPDATE room_texts
SET name = coalesce(sqlc.narg(name), name),
    purpose = coalesce(sqlc.narg(purpose), purpose),
    context = coalesce(sqlc.narg(context), context)
WHERE room_pk = @room_pk;

-- name: RoomSetArchived :exec
UPDATE rooms SET archived = @archived, over_count = false WHERE pk = @pk;

-- gen_random_uuid draws on the system's strong random source.
-- name: RoomRotate :exec
WITH rotated AS (UPDATE rooms SET id = gen_random_uuid() WHERE pk = ANY(@pks::bigint[]) RETURNING rooms.id, pk)
INSERT INTO room_ids (id, room_pk) SELECT rotated.id, rotated.pk FROM rotated;

-- name: RoomClaim :exec
UPDATE rooms SET owner_id = @owner_id::uuid, expires_at = NULL, demo_address = NULL WHERE pk = @pk;

-- Locks only the rooms that change, in key order.
-- name: RoomSettle :many
UPDATE rooms SET size_limit = @size_limit, over_count = (rooms.pk = ANY(@over_count_pks::bigint[]))
WHERE rooms.pk = ANY(ARRAY(
    SELECT r.pk FROM rooms r WHERE r.owner_id = @owner_id::uuid
        AND (r.size_limit <> @size_limit OR r.over_count <> (r.pk = ANY(@over_count_pks::bigint[])))
    ORDER BY r.pk FOR NO KEY UPDATE))
RETURNING pk;

-- name: RoomRevise :exec
UPDATE rooms SET revision = revision + 1 WHERE pk = ANY(@pks::bigint[]);

-- name: RoomCountKept :exec
UPDATE rooms SET kept_changes = kept_changes + 1 WHERE pk = @pk;

-- name: RoomDelete :exec
WITH said AS (DELETE FROM messages WHERE messages.room_pk = ANY(@pks::bigint[])),
     keyed AS (DELETE FROM idempotency_keys WHERE idempotency_keys.room_pk = ANY(@pks::bigint[]))
DELETE FROM rooms WHERE pk = ANY(@pks::bigint[]);

-- Held while demo rooms are counted and one is made.
-- name: RoomLockDemos :exec
SELECT pg_advisory_xact_lock(hashtextextended('demo rooms', 0));

-- name: RoomCountDemos :one
SELECT count(*) AS total, count(*) FILTER (WHERE demo_address = @address::text) AS by_address
FROM rooms WHERE expires_at > now();

-- name: RoomLockExpired :many
SELECT pk FROM rooms WHERE expires_at <= now() FOR UPDATE SKIP LOCKED;
