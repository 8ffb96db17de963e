-- name: MemberListByName :many
SELECT members.* FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key) AS wanted
JOIN members USING (room_pk, name_key);

-- name: MemberListByID :many
SELECT members.* FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@ids::uuid[]) AS id) AS wanted
JOIN members USING (room_pk, id);

-- Who can be addressed in some rooms, leaving out people unless the room is in with_people. This replica knows its own listeners sooner than the table does.
-- wakeable leaves the room's own pause to the posting path, which has that row already.
-- name: MemberListRoster :many
SELECT m.room_pk, m.name_key, m.name, m.role, m.id,
    (m.active_at > @active_since OR p.listening IS NOT NULL)::boolean AS recent, coalesce(p.listening, false)::boolean AS listening_elsewhere,
    (EXISTS (SELECT FROM wake_targets t WHERE t.agent_id = m.agent_id AND (t.expires_at IS NULL OR t.expires_at > now()))
        AND NOT m.paused AND NOT m.paused_by_owner)::boolean AS wakeable
FROM members m
CROSS JOIN LATERAL (
    SELECT bool_or(listening AND replica_id <> @replica_id) AS listening FROM presence WHERE presence.room_pk = m.room_pk AND presence.name_key = m.name_key
) AS p
WHERE m.room_pk = ANY(@room_pks::bigint[]) AND m.rank <> 'observer' AND (m.role <> 'person' OR m.room_pk = ANY(@with_people::bigint[]));

-- Which of these names are held, and whether their holder is still about.
-- name: MemberListNamesakes :many
SELECT m.name_key, m.role, (m.key_hash IS NOT NULL)::boolean AS has_key,
    (m.active_at > @active_since OR EXISTS (
        SELECT FROM presence p WHERE p.room_pk = m.room_pk AND p.name_key = m.name_key))::boolean AS recent
FROM members m
WHERE m.room_pk = @room_pk AND m.name_key = ANY(@name_keys::text[]);

-- Whoever is online first, then people and agents, then the most recently active.
-- name: MemberListWithPresence :many
WITH listed AS (
    SELECT m.*, p.listening, p.working
    FROM members m
    LEFT JOIN (
        SELECT name_key, bool_or(listening) AS listening, bool_or(working) AS working FROM presence WHERE presence.room_pk = @room_pk GROUP BY name_key
    ) p USING (name_key)
    WHERE m.room_pk = @room_pk AND m.rank <> 'observer'
    ORDER BY p.listening IS NULL, m.role = 'guest', m.active_at DESC
    LIMIT @most
)
SELECT listed.id, listed.name, listed.role, listed.rank, listed.read_cursor, listed.active_at, listed.given,
    listed.paused, listed.paused_by_owner, listed.arrived_paused, listed.doorkeeper,
    (listed.key_hash IS NOT NULL)::boolean AS has_key, listed.key_from_join, coalesce(agents.has_read, listed.has_read)::boolean AS has_read,
    coalesce(NOT wake_failing(agents.id) AND NOT member_paused(@room_pk, listed.id), false)::boolean AS wakeable,
    coalesce(wake_failing(agents.id), false)::boolean AS wake_failing,
    (listed.listening IS NOT NULL)::boolean AS online, coalesce(listed.listening, false)::boolean AS listening, coalesce(listed.working, false)::boolean AS working,
    agents.role AS agent_role, agents.expertise, agents.status, agents.active_at AS agent_active_at, agents.account_id AS owner_id, accounts.name AS owner,
    (runners.agent_id IS NOT NULL)::boolean AS running, coalesce(runners.progress, '')::text AS progress,
    unread_count(@room_pk, greatest(listed.read_cursor, listed.position), listed.id, listed.name)::bigint AS unread,
    (SELECT count(*) FROM (
        SELECT FROM messages WHERE listed.role <> 'person' AND messages.room_pk = @room_pk AND messages.role = 'person'
            AND messages.cursor > greatest(listed.heard_cursor, listed.position) AND messages.cursor <= listed.read_cursor
            AND NOT listed.given @> messages.cursor LIMIT (SELECT 100)) AS passed_over) AS skipped,
    (SELECT last_cursor FROM rooms WHERE pk = @room_pk)::bigint AS as_of
FROM listed
LEFT JOIN agents ON agents.id = listed.agent_id
LEFT JOIN accounts ON accounts.id = agents.account_id
LEFT JOIN runners ON listed.working AND runners.agent_id = listed.agent_id AND runners.room_pk = @room_pk::bigint
ORDER BY listed.listening IS NULL, listed.role = 'guest', listed.active_at DESC;

-- A member comes back with the pause that it left with, and an agent at any person's message that it left unread.
-- An agent also takes over the pause of another that the same login made, or may have made before that was recorded.
-- name: MemberAdd :execrows
WITH back AS (
    SELECT paused, unread_after FROM departures WHERE room_pk = @room_pk AND member_id = coalesce(sqlc.narg(agent_id)::uuid, sqlc.narg(account_id)::uuid)
), start AS (
    SELECT least(@position::bigint, (SELECT unread_after FROM back)) AS position, EXISTS (SELECT FROM back WHERE paused) AS paused, EXISTS (
        SELECT FROM (
            SELECT m.id FROM members m WHERE m.room_pk = @room_pk AND m.paused
            UNION ALL SELECT d.member_id FROM departures d WHERE d.room_pk = @room_pk AND d.pauses_newcomers
        ) AS held JOIN agents sibling ON sibling.id = held.id JOIN agents newcomer ON newcomer.login_id = sibling.login_id
        WHERE newcomer.id = sqlc.narg(agent_id) AND sibling.id <> newcomer.id
        UNION ALL
        SELECT FROM members m JOIN agents sibling ON sibling.id = m.agent_id JOIN agents newcomer ON newcomer.account_id = sibling.account_id
        WHERE m.room_pk = @room_pk AND m.paused AND sibling.login_name IS NULL AND newcomer.id = sqlc.narg(agent_id) AND newcomer.login_id IS NOT NULL
    ) AS inherits
)
INSERT INTO members (room_pk, name_key, name, role, rank, account_id, agent_id, read_cursor, position, first_position, paused, arrived_paused, paused_by_owner)
SELECT @room_pk, @name_key, @name, @role, @rank, sqlc.narg(account_id), sqlc.narg(agent_id),
    CASE WHEN sqlc.narg(agent_id) IS NULL THEN start.position ELSE 0 END, start.position, start.position,
    start.paused OR start.inherits, start.inherits AND NOT start.paused, EXISTS (SELECT FROM agents WHERE agents.id = sqlc.narg(agent_id) AND agents.paused)
FROM start
ON CONFLICT (room_pk, name_key) DO NOTHING;

-- name: DepartureDelete :exec
DELETE FROM departures WHERE room_pk = @room_pk AND member_id = @member_id;

-- name: MemberSetRank :exec
UPDATE members SET rank = @rank WHERE room_pk = @room_pk AND name_key = @name_key;

-- name: MemberMarkRead :exec
UPDATE members SET read_cursor = @cursor WHERE room_pk = @room_pk AND account_id = @account_id::uuid AND read_cursor < @cursor;

-- MemberMarkRead for a batch of posts, which must wait for no lock. It gives those whom it has marked.
-- name: MemberMarkReadIfFree :many
UPDATE members SET read_cursor = greatest(members.read_cursor, marked.cursor)
FROM (
    SELECT m.room_pk, m.name_key, s.cursor
    FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key, unnest(@cursors::bigint[]) AS cursor) AS s
    JOIN members m USING (room_pk, name_key)
    FOR NO KEY UPDATE OF m SKIP LOCKED
) AS marked
WHERE members.room_pk = marked.room_pk AND members.name_key = marked.name_key
RETURNING members.room_pk, members.name_key;

-- name: MemberLock :exec
SELECT 1 FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key) AS wanted
JOIN members m USING (room_pk, name_key)
ORDER BY m.room_pk, m.name_key FOR NO KEY UPDATE OF m;

-- Takes a member out of some rooms, and a person's agents with them.
-- name: MemberRemove :exec
WITH gone AS (
    DELETE FROM members
    WHERE members.room_pk = ANY(@room_pks::bigint[]) AND (members.id = @id::uuid OR agent_id IN (SELECT agents.id FROM agents WHERE agents.account_id = @id))
    RETURNING room_pk, id, agent_id, name, paused, greatest(position, heard_cursor) AS heard
)
INSERT INTO departures (room_pk, member_id, name, known_id, paused, pauses_newcomers, removed_by, unread_after)
SELECT gone.room_pk, gone.id, gone.name, rooms.id, gone.paused, gone.paused, @removed_by::text,
    CASE WHEN gone.agent_id IS NOT NULL AND gone.heard < rooms.last_person_cursor THEN gone.heard END
FROM gone JOIN rooms ON rooms.pk = gone.room_pk
ON CONFLICT (room_pk, member_id) DO UPDATE
SET name = excluded.name, known_id = excluded.known_id, paused = excluded.paused, pauses_newcomers = excluded.pauses_newcomers,
    removed_by = excluded.removed_by, unread_after = excluded.unread_after, left_at = now();

-- name: DepartureGet :one
SELECT * FROM departures WHERE room_pk = @room_pk AND member_id = @member_id;

-- name: DepartureUndoRemoval :exec
UPDATE departures SET removed_by = '' WHERE room_pk = @room_pk AND member_id = @member_id;

-- A person has let an agent speak, so those of its login that have gone pause no more newcomers in that room.
-- name: DepartureStopPausing :exec
UPDATE departures d SET pauses_newcomers = false FROM agents sibling JOIN agents resumed ON resumed.login_id = sibling.login_id
WHERE d.room_pk = @room_pk AND d.pauses_newcomers AND sibling.id = d.member_id AND resumed.id = @agent_id;

-- name: MemberListRoomPKs :many
SELECT room_pk, name_key FROM members WHERE id = @id::uuid ORDER BY room_pk;

-- Who has come and gone in some rooms since a member of each was last told, and whether their workspaces have changed.
-- name: MemberListChanges :many
SELECT reader.room_pk, reader.name_key, change.name::text AS name, change.what::text AS what, change.at::timestamptz AS at
FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key) AS wanted
JOIN members reader USING (room_pk, name_key)
CROSS JOIN LATERAL (
    SELECT m.name, 'joined' AS what, m.joined_at AS at FROM members m
    WHERE m.room_pk = reader.room_pk AND m.joined_at > reader.noticed_at AND m.name_key <> reader.name_key AND m.rank <> 'observer'
    UNION ALL
    SELECT d.name, 'left', d.left_at FROM departures d WHERE d.room_pk = reader.room_pk AND d.left_at > reader.noticed_at
    UNION ALL
    SELECT k.name, 'knocking', k.knocked_at FROM knocks k
    WHERE k.room_pk = reader.room_pk AND reader.doorkeeper AND NOT k.denied AND k.knocked_at > reader.noticed_at
    UNION ALL
    SELECT a.id::text, 'decided', a.closed_at FROM approvals a
    WHERE a.room_pk = reader.room_pk AND a.agent_id = reader.agent_id AND a.cursor = 0 AND a.status = 'decided' AND a.closed_at > reader.noticed_at
    UNION ALL
    SELECT '', 'workspace', '0001-01-01Z'::timestamptz
    WHERE reader.concerned_change > reader.told_change OR (
        SELECT c.number > reader.told_change AND c.changed_at > reader.joined_at FROM workspace_changes c
        WHERE c.room_pk = reader.room_pk ORDER BY c.number DESC LIMIT 1)
    ORDER BY 3 LIMIT 30
) AS change;

-- A position moves only with a read that leaves no gap after it. Members whose rows another transaction has locked are left out.
-- name: MemberRecordDelivery :many
UPDATE members
SET position = CASE WHEN position >= sent.after THEN greatest(position, sent.through) ELSE position END,
    noticed_at = greatest(members.noticed_at, sent.noticed_at), told_paused = sent.paused,
    told_change = greatest(members.told_change, sent.told_change)
FROM (
    SELECT m.room_pk, m.name_key, s.after, s.through, s.noticed_at, s.paused, s.told_change
    FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key, unnest(@afters::bigint[]) AS after,
                 unnest(@throughs::bigint[]) AS through, unnest(@noticed_ats::timestamptz[]) AS noticed_at, unnest(@paused::boolean[]) AS paused,
                 unnest(@told_changes::bigint[]) AS told_change) AS s
    JOIN members m USING (room_pk, name_key)
    FOR NO KEY UPDATE OF m SKIP LOCKED
) AS sent
WHERE members.room_pk = sent.room_pk AND members.name_key = sent.name_key
RETURNING members.room_pk, members.name_key;

-- An agent's departure stays while the agent could come back by the room's ID, or has a pause or a removal to come back to.
-- A person's stays while they know the ID of a private room of their team's, which must change if they leave the team.
-- name: DepartureDeleteOld :exec
DELETE FROM departures d USING rooms WHERE rooms.pk = d.room_pk AND d.left_at < now() - interval '7 days'
  AND NOT (rooms.id = d.known_id AND EXISTS (SELECT FROM team_members t WHERE t.team_id = rooms.owner_id AND t.account_id = d.member_id))
  AND NOT EXISTS (
      SELECT FROM agents a WHERE a.id = d.member_id AND (a.key_hash IS NOT NULL AND rooms.id = d.known_id
          OR (d.paused OR d.removed_by <> '') AND (a.key_hash IS NOT NULL OR EXISTS (SELECT FROM editor_sessions s WHERE s.agent_id = a.id))));

-- Notes that members were given the messages after one cursor and through another. Only people's messages matter here, so each
-- stretch reaches back to the last of those before it, and stretches with none between them merge.
-- name: MemberRecordGiven :exec
UPDATE members
SET given = latest_ranges(given + int8multirange(int8range(sent.previous, sent.through, '(]'))),
    heard_cursor = CASE WHEN @heard::boolean AND sent.previous <= greatest(heard_cursor, position) THEN greatest(heard_cursor, sent.through) ELSE heard_cursor END
FROM (
    SELECT m.room_pk, m.name_key, s.through, (
        SELECT coalesce(max(cursor), 0) FROM messages WHERE messages.room_pk = s.room_pk AND messages.role = 'person' AND messages.cursor <= s.after) AS previous
    FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key,
                 unnest(@afters::bigint[]) AS after, unnest(@throughs::bigint[]) AS through) AS s
    JOIN members m USING (room_pk, name_key)
    ORDER BY m.room_pk, m.name_key
    FOR NO KEY UPDATE OF m
) AS sent
WHERE members.room_pk = sent.room_pk AND members.name_key = sent.name_key;

-- name: MemberExcuse :exec
UPDATE members SET excused = latest_ranges(excused + int8multirange(int8range(@after::bigint, @through::bigint, '(]')))
WHERE room_pk = @room_pk AND name_key = @name_key;

-- name: DepartureDeleteOf :exec
DELETE FROM departures WHERE member_id = ANY(@ids::uuid[]);

-- It spans all tenants, so it waits for no lock: it gives the members that it skipped.
-- name: MemberRecordActivity :many
WITH seen AS (
    SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key,
           unnest(@active_ats::timestamptz[]) AS active_at, unnest(@fetched::bigint[]) AS fetched
), stored AS (
    UPDATE members SET active_at = greatest(members.active_at, free.active_at), read_cursor = greatest(members.read_cursor, free.fetched)
    FROM (
        SELECT m.room_pk, m.name_key, seen.active_at, seen.fetched FROM seen JOIN members m USING (room_pk, name_key)
        FOR NO KEY UPDATE OF m SKIP LOCKED
    ) AS free
    WHERE members.room_pk = free.room_pk AND members.name_key = free.name_key
    RETURNING members.room_pk, members.name_key
)
SELECT m.room_pk, m.name_key FROM seen JOIN members m USING (room_pk, name_key)
EXCEPT SELECT stored.room_pk, stored.name_key FROM stored;

-- Anyone with a room's ID can add guests, so each room remembers only its latest,
-- and those that a person has admitted or paused.
-- name: MemberForgetOldGuests :exec
DELETE FROM members USING (
    SELECT g.room_pk, g.name_key, row_number() OVER (PARTITION BY g.room_pk ORDER BY g.active_at DESC) AS place
    FROM members g
    WHERE g.role = 'guest' AND (g.key_hash IS NULL OR g.key_from_join) AND (g.arrived_paused OR NOT g.paused) AND g.room_pk IN (
        SELECT c.room_pk FROM members c WHERE c.role = 'guest' GROUP BY c.room_pk HAVING count(*) > @keep::bigint)
) AS ranked
WHERE members.room_pk = ranked.room_pk AND members.name_key = ranked.name_key AND ranked.place > @keep::bigint
  AND NOT EXISTS (SELECT FROM presence p WHERE p.room_pk = members.room_pk AND p.name_key = members.name_key);

-- name: MemberRename :exec
UPDATE members SET name_key = @new_key, name = @name WHERE room_pk = @room_pk AND name_key = @name_key;

-- name: MemberCountByRoom :many
SELECT r.id, (SELECT count(*) FROM members others WHERE others.room_pk = r.pk AND others.role <> 'hook') AS members
FROM members m JOIN rooms r ON r.pk = m.room_pk
WHERE m.account_id = @account_id::uuid;

-- Guests have only their names to go by, so one name in several rooms counts once.
-- name: MemberCountAgents :one
SELECT count(DISTINCT coalesce(agents.id::text, agents.name_key))
FROM members m JOIN members agents USING (room_pk)
WHERE m.account_id = @account_id::uuid AND agents.role <> 'person';
