-- All of a room's tasks, or the one with a number.
-- name: TaskList :many
SELECT t.number, t.title, t.detail, t.status, t.note, t.request_hash, t.created_at, t.updated_at,
    coalesce(holder.name, '')::text AS holder, coalesce(author.name, agents.name, accounts.name, t.guest)::text AS changed_by
FROM tasks t
LEFT JOIN claims c ON c.room_pk = t.room_pk AND c.task = t.number
LEFT JOIN members holder ON holder.room_pk = c.room_pk AND holder.name_key = c.name_key
LEFT JOIN members author ON author.room_pk = t.room_pk AND author.id = coalesce(t.agent_id, t.account_id)
LEFT JOIN agents ON agents.id = t.agent_id
LEFT JOIN accounts ON accounts.id = t.account_id
WHERE t.room_pk = @room_pk AND (sqlc.narg(number)::bigint IS NULL OR t.number = sqlc.narg(number))
ORDER BY t.number;

-- name: TaskTakeNumber :one
UPDATE rooms SET last_task = last_task + 1 WHERE pk = @pk RETURNING last_task;

-- name: TaskStore :exec
INSERT INTO tasks (room_pk, number, title, detail, status, note, account_id, agent_id, guest, request_hash, sole_author_id)
VALUES (@room_pk, @number, @title, @detail, @status, @note, @account_id, @agent_id, @guest, @request_hash,
    coalesce(@account_id, (SELECT a.account_id FROM agents a WHERE a.id = @agent_id)))
ON CONFLICT (room_pk, number) DO UPDATE SET title = excluded.title, detail = excluded.detail, status = excluded.status, note = excluded.note,
    account_id = excluded.account_id, agent_id = excluded.agent_id, guest = excluded.guest, updated_at = now(),
    -- Claiming or finishing a task writes nothing in it, unless that adds a note.
    sole_author_id = CASE WHEN tasks.sole_author_id = excluded.sole_author_id
        OR (tasks.title = excluded.title AND tasks.detail = excluded.detail AND excluded.note IN ('', tasks.note)) THEN tasks.sole_author_id END;

-- name: TaskDelete :exec
DELETE FROM tasks WHERE room_pk = @room_pk AND number = @number;

-- name: ClaimTask :exec
INSERT INTO claims (room_pk, name_key, task) VALUES (@room_pk, @name_key, @task::bigint);

-- name: ClaimReleaseTask :exec
DELETE FROM claims WHERE room_pk = @room_pk AND task = @task::bigint;

-- name: ClaimListPaths :many
SELECT c.name_key, m.name AS holder, c.path, c.note, c.expires_at
FROM claims c JOIN members m USING (room_pk, name_key)
WHERE c.room_pk = @room_pk AND c.task IS NULL
ORDER BY c.name_key, c.path_key;

-- name: ClaimPaths :exec
INSERT INTO claims (room_pk, name_key, note, expires_at, path_key, path)
SELECT @room_pk::bigint, @name_key::text, @note::text, now() + make_interval(secs => @seconds::float8), unnest(@path_keys::text[]), unnest(@paths::text[])
ON CONFLICT (room_pk, name_key, path_key) DO UPDATE
SET path = excluded.path, note = coalesce(nullif(excluded.note, ''), claims.note), claimed_at = now(), expires_at = excluded.expires_at;

-- name: ClaimReleasePaths :exec
DELETE FROM claims USING (SELECT unnest(@name_keys::text[]) AS name_key, unnest(@paths::text[]) AS path) AS gone
WHERE claims.room_pk = @room_pk AND claims.name_key = gone.name_key AND claims.path = gone.path;

-- Deletes claims whose time is up, or whose holder no replica has seen for a while.
-- name: ClaimDeleteLapsed :exec
DELETE FROM claims c USING members m
WHERE c.room_pk = @room_pk AND m.room_pk = c.room_pk AND m.name_key = c.name_key AND (
    c.expires_at <= now()
    OR greatest(c.claimed_at, m.active_at) < now() - make_interval(secs => @away_seconds::float8)
        AND NOT EXISTS (SELECT FROM presence p WHERE p.room_pk = c.room_pk AND p.name_key = c.name_key));
