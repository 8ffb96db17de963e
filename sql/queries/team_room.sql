-- A team's rooms, and whether a person is in each.
-- name: TeamRoomList :many
SELECT sqlc.embed(r), t.name, EXISTS (SELECT FROM members m WHERE m.room_pk = r.pk AND m.id = @viewer_id::uuid) AS has_viewer,
    coalesce((SELECT o.name FROM members o WHERE o.room_pk = r.pk AND o.id = room_owner(r.pk)), '')::text AS owner,
    (SELECT count(*) FROM project_rooms p WHERE p.room_pk = r.pk AND p.account_id = r.owner_id) AS projects
FROM rooms r JOIN room_texts t ON t.room_pk = r.pk
WHERE r.owner_id = @team_id::uuid ORDER BY r.last_active_at DESC, r.pk DESC;

-- The agents in those of a team's rooms that a person is in.
-- name: TeamAgentList :many
SELECT a.id, a.name, a.active_at, a.account_id, (SELECT o.name FROM accounts o WHERE o.id = a.account_id)::text AS owner, placed.rooms
FROM (
    SELECT m.agent_id, count(*) AS rooms FROM rooms r
    JOIN members viewer ON viewer.room_pk = r.pk AND viewer.id = @viewer_id::uuid
    JOIN members m ON m.room_pk = r.pk AND m.agent_id IS NOT NULL
    WHERE r.owner_id = @team_id::uuid GROUP BY m.agent_id
) AS placed JOIN agents a ON a.id = placed.agent_id
ORDER BY a.active_at DESC NULLS LAST LIMIT (SELECT 1000);

-- Adds people to each of some rooms in which their name is free, with nothing unread, and gives those who were added.
-- They join later than a room's maker in the same transaction, since room_owner goes by that.
-- name: TeamRoomAddPeople :many
WITH added AS (
    INSERT INTO members (room_pk, name_key, name, role, rank, account_id, read_cursor, position, first_position, joined_at)
    SELECT r.pk, p.name_key, p.name, 'person', p.rank, p.id, r.last_cursor, r.last_cursor, r.last_cursor, clock_timestamp()
    FROM rooms r, (SELECT unnest(@account_ids::uuid[]) AS id, unnest(@names::text[]) AS name, unnest(@name_keys::text[]) AS name_key, unnest(@ranks::text[]) AS rank) AS p
    WHERE r.pk = ANY(@room_pks::bigint[])
    ON CONFLICT DO NOTHING
    RETURNING members.room_pk, members.account_id
), back AS (
    DELETE FROM departures d USING added WHERE d.room_pk = ANY(@room_pks::bigint[]) AND d.room_pk = added.room_pk AND d.member_id = added.account_id
), answered AS (
    DELETE FROM knocks k USING added WHERE k.room_pk = ANY(@room_pks::bigint[]) AND k.room_pk = added.room_pk AND k.account_id = added.account_id
)
SELECT DISTINCT added.account_id::uuid FROM added;

-- Who of a team is not yet in which of some rooms.
-- name: TeamRoomListAbsent :many
SELECT r.pk, r.last_cursor, t.account_id, t.rank, a.name
FROM rooms r JOIN team_members t ON t.team_id = r.owner_id JOIN accounts a ON a.id = t.account_id
WHERE r.pk = ANY(@room_pks::bigint[]) AND NOT EXISTS (SELECT FROM members m WHERE m.room_pk = r.pk AND m.id = t.account_id)
ORDER BY r.pk, t.joined_at;

-- Gives a team's people at least their rank in the team, in some of its rooms.
-- name: TeamRoomRaiseRanks :exec
UPDATE members m SET rank = t.rank FROM team_members t
WHERE t.team_id = @team_id AND m.room_pk = ANY(@room_pks::bigint[]) AND m.id = t.account_id
  AND t.rank <> 'member' AND m.rank NOT IN (t.rank, 'owner');

-- name: TeamRoomLowerRank :many
UPDATE members SET rank = @new_rank WHERE room_pk = ANY(@room_pks::bigint[]) AND id = @account_id::uuid AND rank = @old_rank
RETURNING room_pk;

-- Those of a team who are in a room, the highest in its ranks first, and then the longest there.
-- name: TeamRoomListPeople :many
SELECT t.account_id FROM team_members t JOIN members m ON m.room_pk = @room_pk AND m.id = t.account_id
WHERE t.team_id = @team_id ORDER BY m.rank <> 'owner', m.rank <> 'admin', m.joined_at, t.joined_at;

-- Makes one person a room's owner, and any other owner an admin.
-- name: MemberSetOwner :exec
UPDATE members SET rank = CASE WHEN id = @account_id::uuid THEN 'owner' ELSE 'admin' END
WHERE room_pk = @room_pk AND role = 'person' AND (id = @account_id OR rank = 'owner');

-- Only an owner invites an admin.
-- name: InvitationDeleteOutranked :exec
DELETE FROM invitations i WHERE i.room_pk = @room_pk AND i.rank = 'admin'
  AND NOT EXISTS (SELECT FROM members m WHERE m.room_pk = i.room_pk AND m.id = i.inviter_id AND m.rank = 'owner');

-- The rooms of a team whose present IDs a person or their agents know. outsiders are the members who would outlast
-- a new ID, and for whom nobody in the team answers.
-- name: TeamRoomListKnown :many
WITH own AS (SELECT sqlc.arg(account_id)::uuid || ARRAY(SELECT id FROM agents WHERE agents.account_id = @account_id) AS ids)
SELECT r.pk, r.private, t.name, guests_by_room_id(r.pk)::text[] AS guests,
    ARRAY(SELECT o.name FROM members o WHERE o.room_pk = r.pk AND CASE o.role
        WHEN 'guest' THEN o.key_hash IS NOT NULL AND NOT o.key_from_join
        WHEN 'hook' THEN false
        ELSE NOT EXISTS (SELECT FROM team_members mate WHERE mate.team_id = r.owner_id
            AND mate.account_id = coalesce(o.account_id, (SELECT a.account_id FROM agents a WHERE a.id = o.agent_id)))
        END ORDER BY o.name_key LIMIT 200)::text[] AS outsiders,
    EXISTS (SELECT FROM members v WHERE v.room_pk = r.pk AND v.id = @viewer_id::uuid) AS has_viewer
FROM rooms r JOIN room_texts t ON t.room_pk = r.pk
WHERE r.owner_id = @team_id::uuid AND (NOT r.private
    OR EXISTS (SELECT FROM members m WHERE m.room_pk = r.pk AND m.id = ANY((SELECT ids FROM own)::uuid[]))
    OR EXISTS (SELECT FROM departures d WHERE d.room_pk = r.pk AND d.known_id = r.id AND d.member_id = ANY((SELECT ids FROM own)::uuid[]))
    OR EXISTS (SELECT FROM kept_seats k WHERE k.room_pk = r.pk AND k.known_id = r.id AND k.agent_id = ANY((SELECT ids FROM own)::uuid[]))
    OR EXISTS (SELECT FROM knocks k WHERE k.room_pk = r.pk AND coalesce(k.agent_id, k.account_id) = ANY((SELECT ids FROM own)::uuid[])))
ORDER BY r.pk;

-- name: KnockDeleteOfAccount :exec
DELETE FROM knocks k WHERE k.room_pk = ANY(@room_pks::bigint[])
  AND (k.account_id = @account_id::uuid OR k.agent_id IN (SELECT id FROM agents WHERE agents.account_id = @account_id));

-- name: RoomSetOwner :exec
UPDATE rooms SET owner_id = @owner_id::uuid, private = @private, over_count = over_count AND owner_id = @owner_id WHERE pk = @pk;

-- Not for a demo room, which has none.
-- name: RoomGetOwner :one
SELECT room_owner(@room_pk)::uuid;

-- name: GuestListByRoomID :one
SELECT guests_by_room_id(@room_pk)::text[];
