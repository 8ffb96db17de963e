-- +goose Up

-- The account on whose allowances an invited one draws, for as long as it has a sign-in name.
ALTER TABLE accounts ADD COLUMN sponsor_id uuid REFERENCES accounts ON DELETE SET NULL;
CREATE INDEX accounts_sponsor ON accounts (sponsor_id) WHERE sponsor_id IS NOT NULL;
UPDATE accounts SET sponsor_id = (
    SELECT r.owner_id FROM members m JOIN rooms r ON r.pk = m.room_pk AND r.pair IS NULL WHERE m.account_id = accounts.id ORDER BY r.pk LIMIT 1)
WHERE signin_name IS NOT NULL;

CREATE FUNCTION payer_of(account uuid) RETURNS uuid LANGUAGE sql STABLE AS $$
    SELECT coalesce(CASE WHEN signin_name IS NOT NULL THEN sponsor_id END, id) FROM accounts WHERE id = account
$$;

-- The rooms that count against an account's allowances: its own, and the direct messages of those whom it sponsors.
CREATE FUNCTION rooms_paid_by(payer uuid) RETURNS SETOF bigint LANGUAGE sql STABLE ROWS 10 AS $$
    SELECT pk FROM rooms WHERE owner_id = ANY(payer || ARRAY(SELECT id FROM accounts WHERE sponsor_id = payer AND signin_name IS NOT NULL))
$$;

-- Set on a card that was asked past the allowance. A room keeps only a few of those.
ALTER TABLE approvals ADD COLUMN past_allowance boolean NOT NULL DEFAULT false;
CREATE INDEX approvals_past_allowance ON approvals (room_pk, created_at) WHERE past_allowance;

CREATE INDEX graph_triples_place ON graph_triples (room_pk, place);

-- What each room keeps besides messages and files. It is apart from rooms so that a sweep locks none.
CREATE TABLE kept_usage (
    room_pk bigint PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    bytes   bigint NOT NULL
);

-- Keeps kept_usage in step with a table. Its argument is the size of a row.
-- +goose StatementBegin
CREATE FUNCTION count_kept() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    added text := format('SELECT room_pk, %s AS bytes FROM new_rows', TG_ARGV[0]);
    removed text := format('SELECT room_pk, -(%s) AS bytes FROM old_rows', TG_ARGV[0]);
BEGIN
    EXECUTE format(
        'INSERT INTO kept_usage AS u SELECT room_pk, sum(bytes) FROM (%s) AS changed GROUP BY room_pk
         HAVING sum(bytes) <> 0 AND (SELECT true FROM rooms WHERE pk = room_pk) ORDER BY room_pk
         ON CONFLICT (room_pk) DO UPDATE SET bytes = u.bytes + excluded.bytes',
        CASE TG_OP WHEN 'INSERT' THEN added WHEN 'DELETE' THEN removed ELSE added || ' UNION ALL ' || removed END);
    RETURN NULL;
END
$$;
-- +goose StatementEnd

-- A row counts as its texts, and 200 bytes for the rest of it and its indexes.
-- +goose StatementBegin
DO $$
DECLARE
    kept record;
BEGIN
    FOR kept IN SELECT name, '200 + ' || texts AS size FROM (VALUES
        ('notes', 'octet_length(title) + octet_length(body)'),
        ('note_revisions', 'octet_length(title) + octet_length(body)'),
        ('note_signoffs', 'octet_length(guest)'),
        ('tasks', 'octet_length(title) + octet_length(detail) + octet_length(note)'),
        ('claims', '3 * octet_length(path) + octet_length(note)'),
        ('graph_nodes', '3 * octet_length(name) + octet_length(type) + octet_length(label)'),
        ('graph_triples', '3 * octet_length(source_key || predicate_key || target_key) + octet_length(label) + octet_length(properties)'),
        ('approvals', 'octet_length(action) + octet_length(options::text) + octet_length(comment)'),
        ('records', 'octet_length(envelope)')
    ) AS tables (name, texts) LOOP
        EXECUTE format('CREATE TRIGGER count_inserts AFTER INSERT ON %I REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION count_kept(%L)', kept.name, kept.size);
        EXECUTE format('CREATE TRIGGER count_deletes AFTER DELETE ON %I REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION count_kept(%L)', kept.name, kept.size);
        EXECUTE format('CREATE TRIGGER count_updates AFTER UPDATE ON %I REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION count_kept(%L)',
            kept.name, kept.size);
        EXECUTE format('INSERT INTO kept_usage AS u SELECT room_pk, sum(%s) FROM %I GROUP BY room_pk ON CONFLICT (room_pk) DO UPDATE SET bytes = u.bytes + excluded.bytes',
            kept.size, kept.name);
    END LOOP;
END
$$;
-- +goose StatementEnd
