-- Both page queries stop at the first row that takes them past max_bytes, and include it.
-- Here and in every query that pages along an index, the limit is a subquery. A planner that sees the number, and takes
-- the room for smaller than that, reads all of the room and sorts it. One that cannot see it prefers the plan that starts soonest.

-- name: MessageListOldest :many
SELECT room_pk, cursor, sent_at, id, author_id, size, sender, role, rank, content, details, reactions FROM (
    SELECT *, sum(size) OVER (ORDER BY cursor ROWS UNBOUNDED PRECEDING) - size AS bytes_before
    FROM messages m WHERE m.room_pk = @room_pk AND m.cursor > @after
    ORDER BY cursor LIMIT (SELECT @most::integer)
) AS messages WHERE bytes_before <= @max_bytes::bigint ORDER BY cursor;

-- name: MessageListNewest :many
SELECT room_pk, cursor, sent_at, id, author_id, size, sender, role, rank, content, details, reactions FROM (
    SELECT *, sum(size) OVER (ORDER BY cursor DESC ROWS UNBOUNDED PRECEDING) - size AS bytes_before
    FROM messages m WHERE m.room_pk = @room_pk AND m.cursor > @after AND m.cursor < @before
    ORDER BY cursor DESC LIMIT (SELECT @most::integer)
) AS messages WHERE bytes_before <= @max_bytes::bigint ORDER BY cursor DESC;

-- name: MessageListStretches :many
SELECT sqlc.embed(m), wanted.after::bigint AS after, wanted.through::bigint AS through
FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@afters::bigint[]) AS after, unnest(@throughs::bigint[]) AS through) AS wanted
JOIN messages m ON m.room_pk = wanted.room_pk AND m.cursor > wanted.after AND m.cursor <= wanted.through;

-- name: MessageGet :one
SELECT * FROM messages WHERE room_pk = @room_pk AND cursor = @cursor;

-- name: MessageListSenders :many
SELECT m.room_pk, m.cursor, m.author_id, m.sender
FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@cursors::bigint[]) AS cursor) AS wanted
JOIN messages m USING (room_pk, cursor);

-- name: MessageSetReactions :exec
UPDATE messages SET reactions = @reactions WHERE room_pk = @room_pk AND cursor = @cursor;

-- name: MessageDeleteReactionsBy :exec
UPDATE messages SET reactions = (SELECT jsonb_agg(r) FROM jsonb_array_elements(reactions) r WHERE r->>'by' <> ALL(@ids::text[]))
WHERE reactions IS NOT NULL AND reactions @> ANY(ARRAY(SELECT jsonb_build_array(jsonb_build_object('by', id)) FROM unnest(@ids::text[]) id));

-- The caller holds the rooms' locks, has given out the cursors, and moves the rooms on with RoomAdvance.
-- name: MessageAppend :exec
INSERT INTO messages (room_pk, cursor, sent_at, id, author_id, size, sender, role, rank, content, details)
SELECT unnest(@room_pks::bigint[]), unnest(@cursors::bigint[]), unnest(@sent_ats::timestamptz[]), unnest(@ids::uuid[]),
       nullif(unnest(@author_ids::uuid[]), '00000000-0000-0000-0000-000000000000'), unnest(@sizes::integer[]),
       unnest(@senders::text[]), unnest(@roles::text[]), unnest(@ranks::text[]), unnest(@contents::text[]), unnest(@details::jsonb[]);

-- Brings rooms that are over their limit down to 90% of it. It reads only the messages that it removes.
-- name: MessageTrim :many
WITH cut AS (
    SELECT r.pk, r.trimmed_through AS after, edge.cursor, edge.bytes, edge.messages
    FROM rooms r, LATERAL (
        SELECT cursor, bytes, messages FROM (
            SELECT m.cursor, sum(m.size) OVER oldest AS bytes, count(*) OVER oldest AS messages
            FROM messages m WHERE m.room_pk = r.pk AND m.cursor > r.trimmed_through
            WINDOW oldest AS (ORDER BY m.cursor ROWS UNBOUNDED PRECEDING)
        ) AS running
        WHERE bytes >= r.size_bytes - r.size_limit * 9 / 10
        ORDER BY cursor LIMIT 1
    ) AS edge
    WHERE r.pk = ANY(@room_pks::bigint[]) AND r.size_limit > 0 AND r.size_bytes > r.size_limit
), removed AS (
    DELETE FROM messages USING cut WHERE messages.room_pk = cut.pk AND messages.cursor > cut.after AND messages.cursor <= cut.cursor
)
UPDATE rooms SET trimmed_through = cut.cursor, size_bytes = size_bytes - cut.bytes, message_count = message_count - cut.messages
FROM cut WHERE rooms.pk = cut.pk
RETURNING rooms.*;

-- name: MessageDelete :one
WITH removed AS (
    DELETE FROM messages
    WHERE room_pk = @room_pk AND cursor BETWEEN @first_cursor::bigint AND @last_cursor::bigint
      AND sent_at >= coalesce(sqlc.narg(sent_from)::timestamptz, '-infinity')
      AND sent_at < coalesce(sqlc.narg(sent_before)::timestamptz, 'infinity')
    RETURNING cursor, size
), total AS (
    SELECT count(*) AS messages, coalesce(sum(size), 0) AS bytes, min(cursor) AS oldest, max(cursor) AS newest FROM removed
), unindexed AS (
    DELETE FROM search_segments s USING total WHERE s.room_pk = @room_pk AND NOT s.of_notes AND s.after < total.newest AND s.through >= total.oldest
)
UPDATE rooms SET message_count = message_count - total.messages, size_bytes = size_bytes - total.bytes
FROM total WHERE rooms.pk = @room_pk
RETURNING total.messages;

-- name: MessageDeleteByAuthors :exec
WITH removed AS (DELETE FROM messages WHERE messages.author_id = ANY(@author_ids::uuid[]) RETURNING room_pk, cursor, size),
     total AS (SELECT room_pk, count(*) AS messages, sum(size) AS bytes, min(cursor) AS oldest, max(cursor) AS newest FROM removed GROUP BY room_pk),
     unindexed AS (
         DELETE FROM search_segments s USING total WHERE s.room_pk = total.room_pk AND NOT s.of_notes AND s.after < total.newest AND s.through >= total.oldest
     ),
     keyed AS (DELETE FROM idempotency_keys WHERE idempotency_keys.author_id = ANY(@author_ids::uuid[]))
UPDATE rooms SET message_count = message_count - total.messages, size_bytes = size_bytes - total.bytes
FROM total WHERE rooms.pk = total.room_pk;

-- name: IdempotencyKeyList :many
SELECT idempotency_keys.* FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@key_hashes::bytea[]) AS key_hash) AS wanted
JOIN idempotency_keys USING (room_pk, key_hash)
WHERE sent_at > @sent_after;

-- A conflict is a key that has expired and not yet been swept.
-- name: IdempotencyKeyRecord :exec
INSERT INTO idempotency_keys (room_pk, key_hash, content_hash, message_id, cursor, sent_at, sender, rank, author_id, details)
SELECT unnest(@room_pks::bigint[]), unnest(@key_hashes::bytea[]), unnest(@content_hashes::bytea[]), unnest(@message_ids::uuid[]),
       unnest(@cursors::bigint[]), unnest(@sent_ats::timestamptz[]), unnest(@senders::text[]), unnest(@ranks::text[]),
       nullif(unnest(@author_ids::uuid[]), '00000000-0000-0000-0000-000000000000'), unnest(@details::jsonb[])
ON CONFLICT (room_pk, key_hash) DO UPDATE
SET content_hash = excluded.content_hash, message_id = excluded.message_id, cursor = excluded.cursor,
    sent_at = excluded.sent_at, sender = excluded.sender, rank = excluded.rank, details = excluded.details;

-- name: IdempotencyKeyDeleteExpired :exec
DELETE FROM idempotency_keys WHERE sent_at < @sent_before;
