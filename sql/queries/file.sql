-- A room's newest files, or with no most, all of them.
-- name: FileList :many
SELECT * FROM files WHERE room_pk = @room_pk AND arriving_until IS NULL ORDER BY created_at DESC, id
LIMIT (SELECT nullif(sqlc.arg(most)::bigint, 0));

-- name: FileCount :one
SELECT count(*) FROM files WHERE room_pk = @room_pk AND arriving_until IS NULL;

-- name: FileListByID :many
SELECT * FROM files WHERE room_pk = @room_pk AND id = ANY(@ids::uuid[]) AND arriving_until IS NULL;

-- name: FileListByName :many
SELECT * FROM files WHERE room_pk = @room_pk AND name = @name AND arriving_until IS NULL;

-- The files in an account's rooms, and those that it and its agents sent to others'.
-- name: FileListForAccount :many
SELECT * FROM files
WHERE arriving_until IS NULL AND (
    room_pk = ANY(ARRAY(SELECT pk FROM rooms WHERE owner_id = @account_id::uuid)) OR files.account_id = @account_id
    OR agent_id = ANY(ARRAY(SELECT agents.id FROM agents WHERE agents.account_id = @account_id)))
ORDER BY room_pk, created_at;

-- Held while an allowance is counted and some of it is set aside. Take it after the room's lock.
-- name: FileLockAllowance :exec
SELECT pg_advisory_xact_lock(hashtextextended('files ' || coalesce(payer_of(owner_id)::text, pk::text), 0)) FROM rooms WHERE pk = @room_pk;

-- A room that nobody owns has no plan, and counts alone.
-- name: FileGetAllowance :one
SELECT a.id AS payer_id, a.plan,
    (SELECT coalesce(sum(size), 0) FROM files f
     WHERE f.room_pk = ANY(r.pk || ARRAY(SELECT rooms_paid_by(a.id)))
       AND coalesce(f.arriving_until > now(), true))::bigint AS used,
    (SELECT count(*) FROM files f WHERE f.room_pk = r.pk AND coalesce(f.arriving_until > now(), true)) AS files
FROM rooms r LEFT JOIN accounts a ON a.id = payer_of(r.owner_id) WHERE r.pk = @room_pk;

-- name: FileBegin :exec
INSERT INTO files (id, room_pk, account_id, agent_id, sender, sender_key, name, size, arriving_until)
VALUES (@id, @room_pk, @account_id, @agent_id, @sender, @sender_key, @name, @size, now() + interval '5 minutes');

-- name: FileGrow :exec
UPDATE files SET size = @size WHERE id = @id;

-- It stores nothing for an upload whose time has run out, since its share of the allowance may have gone to another.
-- name: FileAddChunk :execrows
WITH renewed AS (UPDATE files SET arriving_until = now() + interval '5 minutes' WHERE id = @id AND arriving_until > now() RETURNING id)
INSERT INTO file_chunks (file_id, start, data) SELECT id, @start, @data FROM renewed;

-- name: FileFinish :one
UPDATE files SET type = @type, sha256 = @sha256, created_at = clock_timestamp(), arriving_until = NULL
WHERE id = @id AND arriving_until > now() RETURNING *;

-- The chunk that holds a position.
-- name: FileGetChunk :one
SELECT start, data FROM file_chunks WHERE file_id = @file_id AND start <= @position ORDER BY start DESC LIMIT 1;

-- name: FileDelete :exec
DELETE FROM files WHERE id = @id;

-- name: FileAbandon :exec
DELETE FROM files WHERE id = @id AND arriving_until IS NOT NULL;

-- name: FileDeleteAbandoned :exec
DELETE FROM files WHERE arriving_until < now();
