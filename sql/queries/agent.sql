-- A login's new agent starts paused everywhere while another of that login's is.
-- name: AgentCreate :one
INSERT INTO agents (account_id, key_hash, name, login_id, login_name, paused, pauses_newcomers, tool_sets)
SELECT @account_id, @key_hash, @name, sqlc.narg(login_id), @login_name::text, held.paused, held.paused,
    coalesce((SELECT default_tool_sets FROM accounts WHERE accounts.id = @account_id), @usual_tool_sets::text[])
FROM (SELECT EXISTS (SELECT FROM agents a WHERE a.account_id = @account_id AND a.login_id = sqlc.narg(login_id) AND a.pauses_newcomers) AS paused) AS held
RETURNING *;

-- A login takes over the agents of an ended one of the same name, as after logging in again on one machine.
-- name: AgentHandOver :exec
UPDATE agents SET login_id = @login_id::uuid
WHERE agents.account_id = @account_id AND login_name = @login_name::text AND login_id IS NOT NULL
    AND NOT EXISTS (SELECT FROM personal_tokens t WHERE t.id = agents.login_id);

-- name: AgentSetLogin :exec
UPDATE agents SET login_id = @login_id::uuid, login_name = @login_name::text WHERE id = @id;

-- name: AgentGetAuthority :one
SELECT a.login_id, a.login_name, EXISTS (SELECT FROM personal_tokens t WHERE t.id = a.login_id) AS login_lives,
    EXISTS (SELECT FROM members m WHERE m.id = a.id AND m.doorkeeper) AS doorkeeper,
    (a.paused OR EXISTS (SELECT FROM members m WHERE m.id = a.id AND m.paused))::boolean AS paused
FROM agents a WHERE a.id = @id;

-- Those of some actors' key hashes that still hold. An actor that came with an app's token has its connection's.
-- name: AgentListLiveKeys :many
SELECT shown.key_hash::bytea FROM (SELECT unnest(@key_hashes::bytea[]) AS key_hash) AS shown
WHERE coalesce((SELECT true FROM agents a WHERE a.key_hash = shown.key_hash),
    (SELECT true FROM app_connections c WHERE c.key_hash = shown.key_hash));

-- name: AgentListByKey :many
SELECT * FROM agents WHERE key_hash = ANY(@key_hashes::bytea[]);

-- name: AgentLock :one
SELECT * FROM agents WHERE id = @id AND account_id = @account_id AND key_hash IS NOT NULL FOR NO KEY UPDATE;

-- name: AgentCount :one
SELECT count(*) FROM agents WHERE account_id = @account_id AND key_hash IS NOT NULL;

-- One agent of an account's, or all that have not been cut off.
-- name: AgentList :many
SELECT sqlc.embed(a), (p.listening IS NOT NULL)::boolean AS online,
    coalesce(p.listening, false)::boolean AS listening, coalesce(p.working, false)::boolean AS working,
    coalesce(NOT wake_failing(a.id) AND NOT agent_paused_throughout(a.id), false)::boolean AS wakeable,
    coalesce(wake_failing(a.id), false)::boolean AS wake_failing
FROM agents a
CROSS JOIN LATERAL (
    SELECT bool_or(listening) AS listening, bool_or(working) AS working
    FROM members m JOIN presence USING (room_pk, name_key) WHERE m.id = a.id
) AS p
WHERE a.account_id = @account_id AND a.key_hash IS NOT NULL AND a.id = coalesce(sqlc.narg(id), a.id)
ORDER BY a.created_at;

-- name: AgentListIDs :many
SELECT id FROM agents WHERE account_id = @account_id;

-- name: AgentUpdate :one
UPDATE agents
SET name = coalesce(sqlc.narg(name), name), role = coalesce(sqlc.narg(role), role),
    expertise = coalesce(sqlc.narg(expertise), expertise), status = coalesce(sqlc.narg(status), status),
    tool_sets = coalesce(sqlc.narg(tool_sets), tool_sets)
WHERE id = @id
RETURNING *;

-- An agent that is left without a key loses its apps too.
-- name: AgentSetKey :exec
WITH disconnected AS (DELETE FROM app_connections WHERE agent_id = @id AND @key_hash::bytea IS NULL)
UPDATE agents SET key_hash = @key_hash WHERE agents.id = @id;

-- A status that expired while the agent was quiet does not come back with it.
-- name: AgentRecordUse :exec
UPDATE agents
SET active_at = now(), status = CASE WHEN agents.active_at > @quiet_since::timestamptz OR EXISTS (
    SELECT FROM members m JOIN presence USING (room_pk, name_key) WHERE m.id = agents.id) THEN status ELSE '' END
WHERE agents.id = @id;

-- name: AgentRecordRead :exec
UPDATE agents SET has_read = true WHERE id = @id;

-- name: AgentAddBytesRead :exec
UPDATE agents SET bytes_read = bytes_read + counted.bytes
FROM (
    SELECT a.id, c.bytes FROM (SELECT unnest(@ids::uuid[]) AS id, unnest(@bytes::bigint[]) AS bytes) AS c
    JOIN agents a USING (id) ORDER BY a.id FOR NO KEY UPDATE OF a
) AS counted
WHERE agents.id = counted.id;

-- The rooms of some agents, without the rooms' context. Unread counts stop at 100.
-- name: AgentListRooms :many
SELECT sqlc.embed(r), sqlc.embed(m), t.name, t.purpose,
    (CASE WHEN @count_unread::boolean THEN unread_count(r.pk, m.position, m.id, m.name) ELSE 0 END)::bigint AS unread
FROM members m
JOIN rooms r ON r.pk = m.room_pk
JOIN room_texts t ON t.room_pk = r.pk
WHERE m.id = ANY(@agent_ids::uuid[]) AND (r.expires_at IS NULL OR r.expires_at > now())
ORDER BY r.pk;

-- The rooms whose current ID an agent knows, with the guests who have used it in the last day.
-- name: AgentListKnownRooms :many
SELECT r.pk, t.name,
    EXISTS (SELECT FROM members o WHERE o.room_pk = r.pk AND o.id = @account_id::uuid) AS owner_is_member,
    guests_by_room_id(r.pk)::text[] AS guests
FROM rooms r JOIN room_texts t ON t.room_pk = r.pk
WHERE r.pair IS NULL AND r.pk IN (
    SELECT room_pk FROM members WHERE members.id = @agent_id::uuid
    UNION SELECT room_pk FROM departures d JOIN rooms c ON c.pk = d.room_pk AND c.id = d.known_id WHERE d.member_id = @agent_id)
ORDER BY r.pk;

-- For each key and room, the membership of the agent whose key, or whose app's, it is now. The room 0 stands for all of its rooms.
-- decided_at is when the room last decided one of the agent's private cards.
-- name: AgentListMemberships :many
SELECT wanted.key_hash::bytea AS key_hash, wanted.room_pk::bigint AS asked, sqlc.embed(r), sqlc.embed(m), t.name, t.purpose,
    coalesce((SELECT max(c.closed_at) FROM approvals c WHERE c.agent_id = m.id AND c.room_pk = r.pk AND c.cursor = 0 AND c.status = 'decided'),
        '0001-01-01Z')::timestamptz AS decided_at
FROM (SELECT unnest(@key_hashes::bytea[]) AS key_hash, unnest(@room_pks::bigint[]) AS room_pk) AS wanted
JOIN members m ON m.id = coalesce((SELECT a.id FROM agents a WHERE a.key_hash = wanted.key_hash),
        (SELECT app.agent_id FROM app_connections app WHERE app.key_hash = wanted.key_hash))
    AND m.room_pk BETWEEN wanted.room_pk AND coalesce(nullif(wanted.room_pk, 0), 9223372036854775807)
JOIN rooms r ON r.pk = m.room_pk
JOIN room_texts t ON t.room_pk = r.pk
WHERE r.expires_at IS NULL OR r.expires_at > now();

-- name: AgentListRoomNames :many
SELECT m.id::uuid AS agent_id, r.id, t.name
FROM members m JOIN rooms r ON r.pk = m.room_pk JOIN room_texts t ON t.room_pk = r.pk
WHERE m.id = ANY(@agent_ids::uuid[]) AND (r.expires_at IS NULL OR r.expires_at > now())
ORDER BY m.id, m.room_pk;

-- An agent that is cut off keeps its row only for what refers to it.
-- name: AgentDeleteIfTraceless :exec
DELETE FROM agents a WHERE a.id = @id AND NOT a.paused
    AND NOT EXISTS (SELECT FROM editor_sessions WHERE agent_id = @id) AND NOT EXISTS (SELECT FROM departures WHERE member_id = @id)
    AND NOT EXISTS (SELECT FROM audit_entries WHERE actor_id = @id OR subject_id = @id)
    AND NOT EXISTS (SELECT FROM messages WHERE author_id = @id) AND NOT EXISTS (SELECT FROM approvals WHERE agent_id = @id)
    AND NOT EXISTS (SELECT FROM note_revisions WHERE agent_id = @id) AND NOT EXISTS (SELECT FROM note_signoffs WHERE agent_id = @id)
    AND NOT EXISTS (SELECT FROM tasks WHERE agent_id = @id) AND NOT EXISTS (SELECT FROM files WHERE agent_id = @id);

-- Whether a room that is in use has paused an agent that a login of this name made.
-- name: AgentAnyPausedOfLogin :one
SELECT EXISTS (
    SELECT FROM agents a JOIN members m ON m.agent_id = a.id JOIN rooms r ON r.pk = m.room_pk
    WHERE a.account_id = @account_id AND a.login_name = @login_name::text AND a.login_id IS NOT NULL AND (m.paused OR r.paused) AND NOT r.archived);

-- name: AgentGetDefaultToolSets :one
SELECT coalesce(default_tool_sets, @usual_tool_sets::text[])::text[] FROM accounts WHERE id = @account_id;

-- name: AgentSetDefaultToolSets :exec
UPDATE accounts SET default_tool_sets = @tool_sets::text[] WHERE id = @account_id;
