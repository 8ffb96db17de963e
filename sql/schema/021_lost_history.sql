-- +goose Up

-- One row, which says in which copy of the database the data last lived, and until when at least.
CREATE TABLE lineage (
    single   boolean PRIMARY KEY DEFAULT true CHECK (single),
    identity text NOT NULL,
    alive_at timestamptz NOT NULL DEFAULT now()
);

-- Changes when a standby is promoted or an archive is recovered (the timeline), and when a dump is restored (the cluster or the table).
CREATE FUNCTION database_identity() RETURNS text LANGUAGE sql AS $$
    SELECT concat_ws(' ', (pg_control_system()).system_identifier, left(pg_walfile_name(pg_current_wal_lsn()), 8), 'lineage'::regclass::oid)
$$;

-- If the data has moved to another copy, that copy may lack what was written last, and clients may hold cursors from then.
-- So every counter skips all that could have been given out, at 100,000 a second, and every room is told.
-- The skip goes by the clock so that a second restore of one backup also passes all that came after the first.
-- +goose StatementBegin
CREATE FUNCTION skip_lost_history() RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
    here text := database_identity();
    last_alive timestamptz;
    skip bigint;
BEGIN
    IF EXISTS (SELECT FROM lineage WHERE identity = here) THEN
        RETURN false;
    END IF;
    INSERT INTO lineage (identity) VALUES (here) ON CONFLICT DO NOTHING;
    SELECT alive_at INTO last_alive FROM lineage WHERE identity <> here FOR UPDATE;
    IF NOT FOUND THEN
        RETURN false;
    END IF;
    UPDATE lineage SET identity = here, alive_at = now();

    -- Ten seconds more allow for clocks that differ.
    last_alive := least(now(), greatest(last_alive, (SELECT max(last_active_at) FROM rooms)));
    skip := (extract(epoch FROM now() - last_alive) + 10) * 100000;
    -- An inbox's cursor names rooms by their keys.
    PERFORM setval('rooms_pk_seq', nextval('rooms_pk_seq') + skip / 100);
    UPDATE activity_marks SET cursor_before = cursor_before + skip;
    -- The notice has no size, so that it puts no full room over its limit.
    WITH moved AS (
        UPDATE rooms SET last_cursor = last_cursor + skip, revision = revision + skip, message_count = message_count + 1
        RETURNING pk, last_cursor
    )
    INSERT INTO messages (room_pk, cursor, sent_at, id, size, sender, role, rank, content, details)
    SELECT pk, last_cursor, date_trunc('milliseconds', now()), gen_random_uuid(), 0, 'Parley', 'system', '',
        format('The server''s database was restored, or failed over. Whatever came after message %s may be lost, a stop or a pause too, and cursors skip ahead. '
            'If a person had told you to stop, that still holds.', last_cursor - skip),
        '{"kind": "notice", "addressees": ["everyone"]}'
    FROM moved;
    RETURN true;
END
$$;
-- +goose StatementEnd
