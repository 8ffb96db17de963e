-- name: GuestAdd :exec
INSERT INTO members (room_pk, name_key, name, role, heard_cursor, paused, arrived_paused)
SELECT g.room_pk, g.name_key, g.name, 'guest', g.heard_cursor, g.paused, g.paused
FROM (SELECT unnest(@room_pks::bigint[]) AS room_pk, unnest(@name_keys::text[]) AS name_key, unnest(@names::text[]) AS name,
             unnest(@heard_cursors::bigint[]) AS heard_cursor, unnest(@paused::boolean[]) AS paused) AS g
ON CONFLICT DO NOTHING;

-- Gives a name that nobody has, or whose last guest has gone, to a newcomer. Only a pause carries over.
-- name: GuestStart :exec
INSERT INTO members (room_pk, name_key, name, role, heard_cursor, paused, arrived_paused)
VALUES (@room_pk, @name_key, @name, 'guest', @heard_cursor, @paused, @paused)
ON CONFLICT (room_pk, name_key) DO UPDATE
SET name = excluded.name, active_at = now(), heard_cursor = excluded.heard_cursor, has_read = false, given = '{}', excused = '{}', offered_keys = '{}',
    paused = members.paused OR excluded.paused, arrived_paused = CASE WHEN members.paused THEN members.arrived_paused ELSE excluded.paused END;

-- name: GuestRecordRead :exec
UPDATE members SET has_read = true WHERE room_pk = @room_pk AND name_key = @name_key;

-- The names whose pause a new guest may inherit. An agent that was taken out, and still knows the room's ID, counts as paused.
-- name: GuestListPausedNames :many
SELECT m.room_pk, m.name, (m.role = 'guest' AND m.key_hash IS NULL)::boolean AS keyless
FROM members m WHERE m.room_pk = ANY(@room_pks::bigint[]) AND (m.paused OR m.paused_by_owner)
UNION ALL
SELECT d.room_pk, d.name, false FROM departures d
WHERE d.room_pk = ANY(@room_pks::bigint[]) AND d.known_id = (SELECT r.id FROM rooms r WHERE r.pk = d.room_pk)
    AND (d.paused OR d.removed_by <> '' OR (SELECT a.pauses_newcomers FROM agents a WHERE a.id = d.member_id));

-- A name keeps its last four offers, since a client may join again before it uses one.
-- name: GuestOfferKey :exec
UPDATE members SET offered_keys = (@key_hash::bytea || offered_keys)[1:4], name = @name, active_at = now()
WHERE room_pk = @room_pk AND name_key = @name_key;

-- name: GuestHasOffer :one
SELECT EXISTS (SELECT FROM members WHERE room_pk = @room_pk AND @key_hash::bytea = ANY(offered_keys));

-- name: GuestTakeKey :exec
UPDATE members SET key_hash = @key_hash::bytea, key_from_join = true, offered_keys = '{}'
WHERE room_pk = @room_pk AND @key_hash::bytea = ANY(offered_keys);

-- Ends the keys that only the room's ID has earned. Rows are locked in key order, as in MemberRecordActivity.
-- name: GuestEndJoinKeys :exec
UPDATE members SET key_hash = CASE WHEN key_from_join THEN NULL ELSE key_hash END, key_from_join = false, offered_keys = '{}'
WHERE members.room_pk = ANY(@room_pks::bigint[]) AND (members.room_pk, name_key) IN (
    SELECT g.room_pk, g.name_key FROM members g WHERE g.room_pk = ANY(@room_pks::bigint[]) AND (g.key_from_join OR g.offered_keys <> '{}')
    ORDER BY g.room_pk, g.name_key FOR UPDATE);
