-- Stores what a batch of posts has made of its rooms, whose locks it holds. A tally of NULL stays as it is.
-- name: RoomAdvance :exec
UPDATE rooms
SET last_cursor = g.last_cursor, message_count = g.message_count, size_bytes = g.size_bytes, last_active_at = g.last_active_at,
    last_person_cursor = g.last_person_cursor, tally = coalesce(g.tally, rooms.tally), held = g.held,
    held_until = nullif(g.held_until, '0001-01-01 00:00Z'), revision = g.revision
FROM (
    SELECT unnest(@room_pks::bigint[]) AS pk, unnest(@last_cursors::bigint[]) AS last_cursor, unnest(@message_counts::bigint[]) AS message_count,
           unnest(@sizes::bigint[]) AS size_bytes, unnest(@last_active_ats::timestamptz[]) AS last_active_at,
           unnest(@last_person_cursors::bigint[]) AS last_person_cursor, unnest(@tallies::jsonb[]) AS tally,
           unnest(@helds::text[]) AS held, unnest(@held_untils::timestamptz[]) AS held_until, unnest(@revisions::bigint[]) AS revision
) AS g
WHERE rooms.pk = g.pk;

-- name: RoomSetOversight :exec
UPDATE rooms SET paused = @paused, admission = @admission, rules = @rules, tally = @tally, held = @held, held_until = @held_until WHERE pk = @pk;

-- name: RoomListLapsedHolds :many
SELECT id, room_owner(pk)::uuid AS owner_id FROM rooms WHERE held_until <= @now::timestamptz AND owner_id IS NOT NULL ORDER BY held_until;

-- name: RoomSetHold :exec
UPDATE rooms SET held = @held, held_until = nullif(@held_until::timestamptz, '0001-01-01 00:00Z') WHERE pk = @pk;

-- name: MessageListByPeople :many
SELECT * FROM messages WHERE room_pk = @room_pk AND cursor > @after AND cursor <= @through AND role = 'person' ORDER BY cursor DESC LIMIT (SELECT 20);

-- name: MemberSetOversight :exec
UPDATE members SET paused = @paused, arrived_paused = arrived_paused AND @paused, doorkeeper = @doorkeeper, rank = @rank WHERE room_pk = @room_pk AND name_key = @name_key;

-- name: MemberSetMuted :exec
UPDATE members SET muted = @muted WHERE room_pk = @room_pk AND name_key = @name_key;

-- name: MemberRemoveGuest :exec
DELETE FROM members WHERE room_pk = @room_pk AND name_key = @name_key AND role = 'guest';

-- name: MemberGetByKey :one
SELECT * FROM members WHERE key_hash = @key_hash;

-- name: MemberSetKey :exec
UPDATE members SET key_hash = @key_hash WHERE room_pk = @room_pk AND name_key = @name_key;

-- Resuming an agent also settles the pauses of its login's ended sessions, which no person can resume.
-- name: AgentSetPaused :exec
WITH copied AS (UPDATE members SET paused_by_owner = @paused WHERE agent_id = @id::uuid),
     settled AS (
         UPDATE agents ended SET pauses_newcomers = false FROM agents resumed
         WHERE NOT @paused AND resumed.id = @id AND ended.account_id = resumed.account_id AND ended.login_id = resumed.login_id
             AND ended.key_hash IS NULL AND ended.pauses_newcomers)
UPDATE agents SET paused = @paused, pauses_newcomers = @paused WHERE agents.id = @id;

-- name: AgentAddToolSet :exec
UPDATE agents SET tool_sets = ARRAY(SELECT DISTINCT unnest(tool_sets || @tool_set::text) ORDER BY 1) WHERE id = @id;

-- name: KnockCreate :one
INSERT INTO knocks (room_pk, name, account_id, agent_id, key_hash) VALUES (@room_pk, @name, @account_id, @agent_id, @key_hash) RETURNING *;

-- name: KnockGetByKey :one
SELECT * FROM knocks WHERE key_hash = @key_hash;

-- name: KnockGetByMember :one
SELECT * FROM knocks WHERE room_pk = @room_pk AND coalesce(agent_id, account_id) = @id::uuid;

-- Who is waiting at some rooms. email is a person's own, or an agent's owner's.
-- name: KnockList :many
SELECT sqlc.embed(k), coalesce(accounts.email, '')::text AS email
FROM knocks k
LEFT JOIN agents ON agents.id = k.agent_id
LEFT JOIN accounts ON accounts.id = coalesce(agents.account_id, k.account_id)
WHERE k.room_pk = ANY(@room_pks::bigint[]) AND NOT k.denied AND (k.agent_id IS NULL OR agents.key_hash IS NOT NULL)
ORDER BY k.knocked_at;

-- name: KnockDeny :exec
UPDATE knocks SET denied = true WHERE id = @id;

-- name: KnockDelete :exec
DELETE FROM knocks WHERE id = @id;

-- name: KnockDeleteByMember :exec
DELETE FROM knocks WHERE room_pk = @room_pk AND coalesce(agent_id, account_id) = @id::uuid;

-- name: KnockDeleteOld :exec
DELETE FROM knocks WHERE knocked_at < now() - CASE WHEN denied THEN interval '1 day' ELSE interval '7 days' END;

-- name: MemberListDoorkeepers :many
SELECT agent_id::uuid FROM members WHERE room_pk = @room_pk AND doorkeeper AND NOT member_paused(room_pk, id);

-- The agents, or the one with an ID, that no pause holds in at least one of some rooms.
-- name: MemberListUnpausedAgents :many
SELECT DISTINCT agent_id::uuid FROM members
WHERE room_pk = ANY(@room_pks::bigint[]) AND agent_id = coalesce(sqlc.narg(only_id)::uuid, agent_id) AND NOT member_paused(room_pk, id);

-- name: InvitationDeleteByInviter :exec
DELETE FROM invitations WHERE room_pk = ANY(@room_pks::bigint[]) AND inviter_id = @inviter_id;

-- name: MentionAdd :exec
INSERT INTO mentions (account_id, room_pk, cursor)
SELECT unnest(@account_ids::uuid[]), unnest(@room_pks::bigint[]), unnest(@cursors::bigint[]);

-- The most pressing of each room's latest 500.
-- name: MentionListUnread :many
SELECT messages.* FROM members m
CROSS JOIN LATERAL (
    SELECT cursor FROM mentions WHERE mentions.account_id = m.account_id AND mentions.room_pk = m.room_pk ORDER BY cursor DESC LIMIT (SELECT 500)
) AS latest
CROSS JOIN LATERAL (SELECT * FROM messages said WHERE said.room_pk = m.room_pk AND said.cursor = latest.cursor LIMIT 1) AS messages
WHERE m.account_id = @account_id::uuid AND NOT EXISTS (SELECT FROM unnest(m.muted) AS name WHERE lower(name) = lower(messages.sender))
ORDER BY CASE messages.details->>'priority' WHEN 'urgent' THEN 0 WHEN 'high' THEN 1 WHEN 'low' THEN 3 ELSE 2 END, messages.sent_at DESC LIMIT 50;

-- Settles a person's mentions in a room: all through a cursor, and those named.
-- name: MentionDelete :execrows
DELETE FROM mentions WHERE account_id = @account_id AND room_pk = @room_pk AND (cursor <= @through OR cursor = ANY(@cursors::bigint[]))
    AND cursor <= greatest(@through::bigint, (SELECT max(named) FROM unnest(@cursors::bigint[]) AS named));

-- name: MentionDeleteSettled :exec
DELETE FROM mentions WHERE NOT EXISTS (
    SELECT FROM members m JOIN messages USING (room_pk)
    WHERE m.account_id = mentions.account_id AND m.room_pk = mentions.room_pk AND messages.cursor = mentions.cursor);

-- name: AuditRecord :exec
INSERT INTO audit_entries (room_pk, actor_id, actor, via, action, subject_id, subject, detail)
SELECT unnest(@room_pks::bigint[]), @actor_id, @actor, @via, @action, sqlc.narg(subject_id), @subject, @detail;

-- name: AuditList :many
SELECT * FROM audit_entries WHERE room_pk = @room_pk ORDER BY number DESC LIMIT (SELECT @most::integer);

-- name: AuditDeleteOld :exec
DELETE FROM audit_entries USING (
    SELECT room_pk, (array_agg(number ORDER BY number DESC))[@keep::integer] AS oldest FROM audit_entries GROUP BY room_pk HAVING count(*) > @keep::integer
) AS kept
WHERE audit_entries.room_pk = kept.room_pk AND audit_entries.number < kept.oldest;

-- What others' rooms recorded of a deleted account stays, without its names and words.
-- name: OversightForget :exec
WITH decided AS (UPDATE approvals SET decider = '', comment = '', decider_id = NULL WHERE decider_id = ANY(@ids::uuid[])),
     mentioned AS (DELETE FROM mentions WHERE mentions.account_id = ANY(@ids::uuid[]) OR mentions.room_pk = ANY(@deleted_room_pks::bigint[]))
UPDATE audit_entries
SET actor = CASE WHEN actor_id = ANY(@ids::uuid[]) THEN '' ELSE actor END, subject = CASE WHEN subject_id = ANY(@ids::uuid[]) THEN '' ELSE subject END,
    via = CASE WHEN actor_id = ANY(@ids::uuid[]) THEN '' ELSE via END, detail = CASE WHEN subject_id = ANY(@ids::uuid[]) THEN '' ELSE detail END
WHERE actor_id = ANY(@ids::uuid[]) OR subject_id = ANY(@ids::uuid[]);

-- Calls agents at each of their targets. Targets are taken in order, so that two batches cannot deadlock.
-- name: WakeEnqueue :exec
INSERT INTO wake_deliveries (target_id, reason, count)
SELECT t.id, (array_agg(woken.reason))[count(*)], count(*)
FROM (SELECT unnest(@agent_ids::uuid[]) AS agent_id, unnest(@reasons::text[]) AS reason) AS woken
JOIN (SELECT id, agent_id FROM wake_targets WHERE agent_id = ANY(@agent_ids::uuid[]) AND (expires_at IS NULL OR expires_at > now())
      FOR KEY SHARE SKIP LOCKED) AS t USING (agent_id)
GROUP BY t.id ORDER BY t.id
ON CONFLICT (target_id) WHERE attempts = 0 DO UPDATE SET reason = excluded.reason, count = wake_deliveries.count + excluded.count;

-- name: MemberSetToldPaused :exec
UPDATE members SET told_paused = true WHERE room_pk = @room_pk AND name_key = @name_key AND NOT told_paused;

-- Held while an agent enters a room, so that its owner's pause or cut-off comes wholly before or after.
-- name: AgentShare :one
SELECT * FROM agents WHERE id = @id AND key_hash IS NOT NULL FOR SHARE;

-- name: ApprovalWithdrawOfFormerMembers :exec
UPDATE approvals a SET status = 'withdrawn', closed_at = now()
WHERE a.room_pk = ANY(@room_pks::bigint[]) AND a.status = 'open' AND NOT EXISTS (
    SELECT FROM members m WHERE m.room_pk = a.room_pk AND (m.agent_id = a.agent_id OR (a.agent_id IS NULL AND m.name_key = a.name_key)));

-- The ordinary rooms that each of some agents is in, or has left in the last day. With another member's ID
-- instead of the nil one, only those of which the same is true of that member.
-- name: AgentListPlaces :many
SELECT asked.agent_id::uuid, asked.other_id::uuid, sqlc.embed(r), (SELECT t.name FROM room_texts t WHERE t.room_pk = r.pk)::text AS room_name,
    own.gone::boolean, own.paused::boolean, own.position::bigint, own.first_position::bigint, own.heard_cursor::bigint, own.excused::int8multirange,
    coalesce(other.gone, false)::boolean AS other_gone, coalesce(other.paused, false)::boolean AS other_paused, coalesce(other.rank, '')::text AS other_rank
FROM (SELECT unnest(@agent_ids::uuid[]) AS agent_id, unnest(@other_ids::uuid[]) AS other_id) AS asked
CROSS JOIN LATERAL (
    SELECT m.room_pk, false AS gone, m.paused, m.position, m.first_position, m.heard_cursor, m.excused FROM members m WHERE m.id = asked.agent_id
    UNION ALL
    -- What it left unread holds it only if it can go back and read it.
    SELECT d.room_pk, true, d.paused, 0, 0, coalesce(CASE WHEN d.removed_by = '' AND d.known_id = c.id THEN d.unread_after END, c.last_cursor), '{}'
    FROM departures d JOIN rooms c ON c.pk = d.room_pk WHERE d.member_id = asked.agent_id AND d.left_at > now() - interval '1 day'
    OFFSET 0
) AS own
JOIN rooms r ON r.pk = own.room_pk AND r.pair IS NULL
LEFT JOIN LATERAL (
    SELECT false AS gone, m.paused, m.rank FROM members m WHERE m.id = asked.other_id AND m.room_pk = own.room_pk
    UNION ALL
    SELECT true, d.paused, '' FROM departures d WHERE d.room_pk = own.room_pk AND d.member_id = asked.other_id AND d.left_at > now() - interval '1 day'
    LIMIT 1
) AS other ON true
WHERE other.gone IS NOT NULL OR asked.other_id = '00000000-0000-0000-0000-000000000000'
ORDER BY r.pk;

-- name: MemberAnyPaused :one
SELECT EXISTS (SELECT FROM members WHERE room_pk = @room_pk AND paused);
