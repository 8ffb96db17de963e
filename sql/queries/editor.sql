-- name: EditorSessionGet :one
SELECT sqlc.embed(s), sqlc.embed(a) FROM editor_sessions s JOIN agents a ON a.id = s.agent_id
WHERE s.account_id = @account_id AND s.session_hash = @session_hash
FOR NO KEY UPDATE;

-- name: EditorSessionRenew :exec
INSERT INTO editor_sessions (account_id, session_hash, agent_id) VALUES (@account_id, @session_hash, @agent_id)
ON CONFLICT (account_id, session_hash) DO UPDATE SET renewed_at = now(), ended_at = NULL;

-- name: EditorSessionSetRoom :exec
UPDATE editor_sessions SET room_pk = @room_pk WHERE agent_id = @agent_id;

-- name: EditorSessionEnd :exec
UPDATE editor_sessions SET ended_at = now() WHERE agent_id = @agent_id;

-- The room that a session was put in, while its agent is there.
-- name: EditorSessionGetRoom :one
SELECT r.id, t.name, m.name AS member_name
FROM editor_sessions s
JOIN members m ON m.room_pk = s.room_pk AND m.id = s.agent_id
JOIN rooms r ON r.pk = s.room_pk
JOIN room_texts t ON t.room_pk = r.pk
WHERE s.agent_id = @agent_id;

-- name: EditorSessionListLapsed :many
SELECT s.account_id, s.session_hash FROM editor_sessions s JOIN agents a ON a.id = s.agent_id
WHERE s.ended_at IS NULL AND s.renewed_at < @before AND a.key_hash IS NOT NULL
LIMIT 1000;

-- The names of an account's agents, and of those that may come back.
-- name: EditorSessionListNames :many
SELECT a.name FROM agents a
WHERE a.account_id = @account_id AND (a.key_hash IS NOT NULL OR EXISTS (SELECT FROM editor_sessions s WHERE s.agent_id = a.id));

-- Forgets the sessions of some agents, if they are over. An agent that was never in a room goes too.
-- One with direct messages is remembered while they last, since its seat is what marks them as abandoned.
-- name: EditorSessionForget :exec
WITH forgotten AS (
    DELETE FROM editor_sessions s USING agents a
    WHERE a.id = s.agent_id AND a.key_hash IS NULL AND s.agent_id = ANY(@agent_ids::uuid[])
        AND NOT EXISTS (SELECT FROM kept_seats k JOIN rooms r ON r.pk = k.room_pk WHERE k.agent_id = s.agent_id AND r.pair IS NOT NULL)
    RETURNING s.agent_id
), seats AS (
    DELETE FROM kept_seats WHERE kept_seats.agent_id IN (SELECT agent_id FROM forgotten)
)
DELETE FROM agents WHERE agents.id IN (SELECT agent_id FROM forgotten)
    AND NOT EXISTS (SELECT FROM departures WHERE member_id = agents.id) AND NOT EXISTS (SELECT FROM messages WHERE author_id = agents.id)
    AND NOT EXISTS (SELECT FROM files WHERE files.agent_id = agents.id)
    AND NOT EXISTS (SELECT FROM editor_sessions placed WHERE placed.agent_id = agents.id AND placed.room_pk IS NOT NULL);

-- The room of a project for a person who is in it. A team's comes before their own.
-- name: ProjectRoomGet :one
SELECT r.pk, r.id FROM project_rooms p JOIN rooms r ON r.pk = p.room_pk
WHERE p.project_hash = @project_hash
  AND p.account_id = ANY(sqlc.arg(account_id)::uuid || ARRAY(SELECT team_id FROM team_members t WHERE t.account_id = @account_id AND NOT @local::boolean))
  AND EXISTS (SELECT FROM members m WHERE m.room_pk = r.pk AND m.id = @account_id)
ORDER BY p.account_id = @account_id, r.pk LIMIT 1;

-- Gives the room that the project has afterwards.
-- name: ProjectRoomSave :one
INSERT INTO project_rooms AS p (account_id, project_hash, room_pk) VALUES (@account_id, @project_hash, @room_pk)
ON CONFLICT (account_id, project_hash) DO UPDATE SET room_pk = CASE WHEN @replace::boolean THEN excluded.room_pk ELSE p.room_pk END
RETURNING room_pk;

-- name: ProjectRoomCount :one
SELECT count(*) FROM project_rooms WHERE room_pk = @room_pk;

-- Links a room for a team to the projects that it had for a person, where the team has no room for them yet.
-- name: ProjectRoomShare :exec
INSERT INTO project_rooms (account_id, project_hash, room_pk)
SELECT @team_id, p.project_hash, p.room_pk FROM project_rooms p WHERE p.room_pk = @room_pk AND p.account_id = @account_id
ON CONFLICT DO NOTHING;

-- One account's links to a room, or everybody's.
-- name: ProjectRoomDelete :exec
DELETE FROM project_rooms WHERE room_pk = @room_pk AND account_id = coalesce(sqlc.narg(account_id), account_id);

-- name: SeatKeep :exec
INSERT INTO kept_seats (agent_id, room_pk, known_id, position, first_position, paused)
SELECT m.id, m.room_pk, r.id, m.position, m.first_position, m.paused FROM members m JOIN rooms r ON r.pk = m.room_pk WHERE m.id = @agent_id::uuid;

-- name: SeatTakeAll :many
DELETE FROM kept_seats WHERE agent_id = @agent_id RETURNING *;

-- name: SeatRestore :exec
UPDATE members SET position = @position, first_position = @first_position, paused = @paused, arrived_paused = false,
    read_cursor = CASE WHEN @position::bigint > @first_position::bigint THEN @position ELSE 0 END, given = int8multirange(int8range(@first_position, @position, '(]'))
WHERE room_pk = @room_pk AND id = @agent_id::uuid;

-- name: EditorSessionListOld :many
SELECT agent_id FROM editor_sessions WHERE renewed_at < @before;
