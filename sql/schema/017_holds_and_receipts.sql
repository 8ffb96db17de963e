-- +goose Up

ALTER TABLE members
    -- Set once a guest has read under its name. For an agent, see agents.has_read.
    ADD COLUMN has_read boolean NOT NULL DEFAULT false,
    -- The member has been given all that people wrote up to here. It replaces welcomed_cursor, which a later release drops.
    ADD COLUMN heard_cursor bigint NOT NULL DEFAULT 0,
    -- For receipts: stretches of cursors within which the member was given every message of a person's.
    ADD COLUMN given int8multirange NOT NULL DEFAULT '{}',
    -- Stretches in which all that people wrote is decisions that the member got from its own cards.
    ADD COLUMN excused int8multirange NOT NULL DEFAULT '{}',
    -- Set while the member has a pause that it took over from another as it arrived.
    ADD COLUMN arrived_paused boolean NOT NULL DEFAULT false,
    -- Hashes of the secrets that joins have given a guest. The first to be used becomes key_hash.
    ADD COLUMN offered_keys bytea[] NOT NULL DEFAULT '{}',
    -- Set if key_hash came from a join, so that it is worth no more than the room's ID.
    ADD COLUMN key_from_join boolean NOT NULL DEFAULT false;
CREATE INDEX members_paused ON members (room_pk) WHERE paused OR paused_by_owner;

UPDATE members SET heard_cursor = welcomed_cursor, given = int8multirange(int8range(first_position, greatest(position, welcomed_cursor), '(]'))
WHERE role = 'agent';
UPDATE members SET heard_cursor = coalesce(nullif(read_cursor, 0), rooms.last_cursor) FROM rooms WHERE rooms.pk = members.room_pk AND role = 'guest';

-- Keeps a set of stretches small, by forgetting the oldest.
CREATE FUNCTION latest_ranges(ranges int8multirange) RETURNS int8multirange LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(range_agg(r), '{}') FROM (SELECT r FROM unnest(ranges) r ORDER BY r DESC LIMIT 16) AS latest
$$;

-- Others' messages after a cursor, up to 100. A guest has no ID, and goes by its name. It looks only
-- at the last 1,000, so that a member who writes a long log alone does not make it slow.
CREATE FUNCTION unread_count(room bigint, after bigint, member uuid, name text) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT count(*) FROM (
        SELECT FROM (SELECT author_id, sender FROM messages WHERE room_pk = room AND cursor > after ORDER BY cursor DESC LIMIT 1000) AS latest
        WHERE CASE WHEN member IS NULL THEN author_id IS NOT NULL OR lower(sender) <> lower(name) ELSE author_id IS DISTINCT FROM member END
        LIMIT 100
    ) AS counted
$$;

ALTER TABLE departures
    -- Empty if the member left by itself, else 'person' or 'token'.
    ADD COLUMN removed_by text NOT NULL DEFAULT '',
    -- Set if an agent left with a person's message unread. It comes back at this position.
    ADD COLUMN unread_after bigint,
    -- Its pause passes to newcomers of the same login, until a person has let one of them speak.
    ADD COLUMN pauses_newcomers boolean NOT NULL DEFAULT false;
UPDATE departures SET pauses_newcomers = paused WHERE paused;

ALTER TABLE agents
    -- The token of the scope agents that made the agent, and that token's name. The name is empty
    -- if a person made it, and NULL if it is from before this was recorded.
    ADD COLUMN login_id uuid,
    ADD COLUMN login_name text,
    -- As in departures, for a pause in all rooms.
    ADD COLUMN pauses_newcomers boolean NOT NULL DEFAULT false;
UPDATE agents SET pauses_newcomers = paused WHERE paused;

ALTER TABLE approvals
    -- The decision's message, and the last before it that agents must read. 0 until there is such a message.
    ADD COLUMN decision_cursor bigint NOT NULL DEFAULT 0,
    ADD COLUMN decision_after bigint NOT NULL DEFAULT 0;

ALTER TABLE audit_entries
    -- The name of the token with which the actor did it, if any.
    ADD COLUMN via text NOT NULL DEFAULT '',
    ADD COLUMN detail text NOT NULL DEFAULT '';

-- Calls in a row that did not get through.
ALTER TABLE wake_targets ADD COLUMN failures integer NOT NULL DEFAULT 0;

-- Whether an agent has somewhere to be called, and calls there keep failing. NULL if it has nowhere.
CREATE FUNCTION wake_failing(agent uuid) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT bool_and(failures >= 3) FROM wake_targets WHERE agent_id = agent AND (expires_at IS NULL OR expires_at > now())
$$;

-- From here on a mention has a row for as long as it waits, however far its person has read.
DELETE FROM mentions USING members m
WHERE m.account_id = mentions.account_id AND m.room_pk = mentions.room_pk AND mentions.cursor <= m.read_cursor;
