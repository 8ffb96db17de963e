-- Whose plan a room, or else an account, counts against. Both columns are NULL for a room that nobody owns.
-- name: FootprintGetPayer :one
SELECT a.id, a.plan
FROM (SELECT payer_of(coalesce((SELECT owner_id FROM rooms WHERE pk = @room_pk), @account_id::uuid)) AS id) AS payer
LEFT JOIN accounts a ON a.id = payer.id;

-- All the rooms that a plan lets its payer make. Those beyond, which a larger plan left behind, are read-only and do not count.
-- name: FootprintListRooms :many
SELECT pk FROM (
    SELECT pk, pair, row_number() OVER (PARTITION BY pair IS NULL ORDER BY archived OR over_count, last_active_at DESC) AS place
    FROM rooms WHERE pk = ANY(sqlc.arg(room_pk)::bigint || ARRAY(SELECT rooms_paid_by(@payer_id::uuid))) AND size_bytes <= size_limit
) AS ranked WHERE pair IS NOT NULL OR place <= @most::bigint;

-- What rooms take in the database, beyond what the allowances for files and kept things count. FootprintShed can free log_bytes.
-- A row costs its size and a quarter, for the gaps in pages, and a fixed sum for its indexes.
-- That sum also covers what the row can grow by, or turn into, without asking for space.
-- name: FootprintOfRooms :many
SELECT room.pk::bigint, (
    (SELECT coalesce(sum(340 + 1.25 * (pg_column_size(t.content) + pg_column_size(t.sender) + coalesce(pg_column_size(t.details) + 48, 0))::float8
        + coalesce(1.25 * pg_column_size(t.reactions) + 250 * jsonb_array_length(t.reactions), 0)), 0) FROM messages t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(160 + pg_column_size(t) * 5 / 4), 0) FROM idempotency_keys t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(240 + pg_column_size(t) * 5 / 4), 0) FROM audit_entries t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(300 + pg_column_size(t) * 5 / 4), 0) FROM approvals t WHERE t.room_pk = room.pk AND t.status <> 'open')
    + (SELECT coalesce(sum(200 + pg_column_size(t) * 5 / 4), 0) FROM workspace_changes t WHERE t.room_pk = room.pk)
    + (SELECT 220 * count(*) FROM mentions t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(420 + 4 * octet_length(t.guest)), 0) FROM costs t WHERE t.room_pk = room.pk)
    + (SELECT 160 * count(*) FROM activity_marks t WHERE t.room_pk = room.pk)
    + (SELECT 160 * count(*) FROM room_ids t WHERE t.room_pk = room.pk)
)::bigint AS log_bytes, (
    (SELECT 4096 + coalesce(sum(100 + pg_column_size(t) * 5 / 4), 0) FROM room_texts t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(300 + pg_column_size(t) * 5 / 4), 0) FROM approvals t WHERE t.room_pk = room.pk AND t.status = 'open')
    -- A person or an agent can take a longer name, and so can the holder of a claim.
    + (SELECT coalesce(sum(CASE WHEN t.id IS NULL THEN 2048 + 6 * octet_length(t.name_key) ELSE 6144 END + pg_column_size(t.muted) * 5 / 4), 0)
       FROM members t WHERE t.room_pk = room.pk)
    + (SELECT 6656 * count(*) FROM claims t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(1024 + pg_column_size(t) * 5 / 4), 0) FROM refused_paths t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(4096 + 3 * octet_length(t.name_key)), 0) FROM hooks t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(200 + pg_column_size(t) * 5 / 4), 0) FROM departures t WHERE t.room_pk = room.pk)
    + (SELECT 250 * count(*) FROM kept_seats t WHERE t.room_pk = room.pk)
    -- A knock becomes a member, an invitation an account, and a device the entry that removes it.
    + (SELECT coalesce(sum(CASE WHEN t.denied THEN 1024 ELSE 16384 END), 0) FROM knocks t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(CASE WHEN t.expires_at > now() THEN 8192 + sqlc.arg(account_bytes)::bigint ELSE 1024 END), 0) FROM invitations t WHERE t.room_pk = room.pk)
    + (SELECT 62000 * count(*) FROM devices t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(120 + pg_column_size(t.state) * 5 / 4), 0) FROM ledgers t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(160 + pg_column_size(t.entry) * 5 / 4), 0) FROM ledger_entries t WHERE t.room_pk = room.pk)
    + (SELECT 3072 * count(*) FROM petitions t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(600 + pg_column_size(t) * 5 / 4), 0) FROM files t WHERE t.room_pk = room.pk)
    + (SELECT 150 * count(*) FROM files f, LATERAL (SELECT FROM file_chunks t WHERE t.file_id = f.id OFFSET 0) AS t WHERE f.room_pk = room.pk)
    + (SELECT 200 * count(*) FROM search_segments t WHERE t.room_pk = room.pk)
    + (SELECT 2560 * count(*) FROM notes t WHERE t.room_pk = room.pk)
    + (SELECT 140 * count(*) FROM note_floors t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(200 + 4 * octet_length(t.slug || t.guest)), 0) FROM note_revisions t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(200 + 4 * octet_length(t.slug || t.signer)), 0) FROM note_signoffs t WHERE t.room_pk = room.pk)
    + (SELECT 1280 * count(*) FROM tasks t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(50 + 3 * octet_length(t.key)), 0) FROM graph_nodes t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(200 + 2 * octet_length(t.target_key || t.predicate)), 0) FROM graph_triples t WHERE t.room_pk = room.pk)
    + (SELECT coalesce(sum(100 + 4 * octet_length(t.id)), 0) FROM records t WHERE t.room_pk = room.pk)
)::bigint AS other_bytes
FROM unnest(@room_pks::bigint[]) AS room (pk);

-- The same for a payer and the accounts that it sponsors. account_bytes covers one's sessions, tokens, password and recovery key.
-- name: FootprintOfAccounts :one
WITH family AS (
    SELECT sqlc.arg(payer_id)::uuid || ARRAY(SELECT id FROM accounts WHERE sponsor_id = @payer_id AND signin_name IS NOT NULL) AS ids
)
SELECT (sqlc.arg(account_bytes)::bigint * (SELECT cardinality(ids) FROM family)
    -- A person's target comes with its latest deliveries, each of which names up to 50 needs.
    + (SELECT coalesce(sum(49152 + pg_column_size(t) * 5 / 4), 0) FROM wake_targets t WHERE t.account_id = ANY((SELECT ids FROM family)::uuid[]))
    + (SELECT coalesce(sum(512 + pg_column_size(t.memory) * 3 / 2), 0) FROM notification_watches t WHERE t.account_id = ANY((SELECT ids FROM family)::uuid[]))
    + (SELECT coalesce(sum(512 + 12 * cardinality(t.muted_room_pks)), 0) FROM notification_choices t WHERE t.account_id = ANY((SELECT ids FROM family)::uuid[]))
    + (SELECT 400 * count(*) FROM team_members t WHERE t.team_id = ANY((SELECT ids FROM family)::uuid[]))
    + (SELECT 300 * count(*) FROM team_removals t WHERE t.team_id = ANY((SELECT ids FROM family)::uuid[]))
    + (SELECT coalesce(sum(300 + pg_column_size(t) * 5 / 4), 0) FROM team_audit_entries t WHERE t.team_id = ANY((SELECT ids FROM family)::uuid[]))
    + (SELECT coalesce(sum(CASE WHEN t.expires_at > now() THEN 8192 + sqlc.arg(account_bytes)::bigint ELSE 1024 END), 0)
       FROM team_invitations t WHERE t.team_id = ANY((SELECT ids FROM family)::uuid[]))
    + coalesce(sum(
    CASE WHEN a.key_hash IS NULL THEN 600 + pg_column_size(a) * 5 / 4 ELSE 5120 END
    + coalesce((SELECT 2048 + pg_column_size(r) * 5 / 4 FROM runners r WHERE r.agent_id = a.id), 0)
    -- A connection comes with its latest tokens.
    + (SELECT coalesce(sum(16384 + pg_column_size(c) * 5 / 4), 0) FROM app_connections c WHERE c.agent_id = a.id)
    -- A target comes with its latest deliveries.
    + (SELECT coalesce(sum(16384 + pg_column_size(t) * 5 / 4), 0) FROM wake_targets t WHERE t.agent_id = a.id)), 0))::bigint
FROM agents a WHERE a.account_id = ANY((SELECT ids FROM family)::uuid[]);

-- Drops the oldest part of each of a locked room's logs.
-- name: FootprintShed :exec
WITH said AS (
    DELETE FROM messages m WHERE m.room_pk = @room_pk AND m.cursor < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.cursor) FROM messages o WHERE o.room_pk = @room_pk)
    RETURNING m.cursor, m.size
), mentioned AS (
    DELETE FROM mentions m WHERE m.room_pk = @room_pk AND m.cursor <= (SELECT greatest(max(said.cursor), (SELECT trimmed_through FROM rooms WHERE pk = @room_pk)) FROM said)
), keyed AS (
    DELETE FROM idempotency_keys k WHERE k.room_pk = @room_pk AND k.sent_at < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.sent_at) FROM idempotency_keys o WHERE o.room_pk = @room_pk)
), audited AS (
    DELETE FROM audit_entries e WHERE e.room_pk = @room_pk AND e.number < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.number) FROM audit_entries o WHERE o.room_pk = @room_pk)
), logged AS (
    DELETE FROM workspace_changes c WHERE c.room_pk = @room_pk AND c.number < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.number) FROM workspace_changes o WHERE o.room_pk = @room_pk)
), closed AS (
    DELETE FROM approvals a WHERE a.room_pk = @room_pk AND a.closed_at < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.closed_at) FROM approvals o WHERE o.room_pk = @room_pk)
), marked AS (
    DELETE FROM activity_marks a WHERE a.room_pk = @room_pk AND a.quarter < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.quarter) FROM activity_marks o WHERE o.room_pk = @room_pk)
), spent AS (
    DELETE FROM costs c WHERE c.room_pk = @room_pk AND c.day < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.day) FROM costs o WHERE o.room_pk = @room_pk)
), retired AS (
    -- IDs have no age, so any but the current one can go.
    DELETE FROM room_ids i WHERE i.room_pk = @room_pk AND i.id <> (SELECT r.id FROM rooms r WHERE r.pk = @room_pk) AND i.id < (
        SELECT percentile_disc(@part::float8) WITHIN GROUP (ORDER BY o.id) FROM room_ids o WHERE o.room_pk = @room_pk)
)
UPDATE rooms SET trimmed_through = greatest(trimmed_through, gone.cursor), message_count = message_count - gone.messages, size_bytes = size_bytes - gone.bytes
FROM (SELECT max(said.cursor) AS cursor, count(*) AS messages, coalesce(sum(said.size), 0) AS bytes FROM said) AS gone
WHERE rooms.pk = @room_pk;
