-- Everything that is stored about an account but secrets and what ArchiveListKept pages, as rows of JSON by table.
-- closed_pks are rooms to leave out. An array, unlike IN, can use an index on each side of an OR.
-- name: ArchiveListRows :many
WITH owned AS (SELECT pk FROM rooms WHERE owner_id = @account_id::uuid AND pk <> ALL(@closed_pks::bigint[])),
     own AS (SELECT id FROM agents WHERE account_id = @account_id UNION SELECT @account_id)
SELECT 'accounts'::text AS source, to_jsonb(t)::text AS data FROM accounts t WHERE t.id = @account_id
UNION ALL SELECT 'sessions', (to_jsonb(t) - 'token_hash' - 'data')::text FROM sessions t WHERE t.account_id = @account_id
UNION ALL SELECT 'passwords', (to_jsonb(t) - 'hash')::text FROM passwords t WHERE t.account_id = @account_id
UNION ALL SELECT 'signin_links', (to_jsonb(t) - 'token_hash')::text FROM signin_links t WHERE t.account_id = @account_id
UNION ALL SELECT 'personal_tokens', (to_jsonb(t) - 'token_hash')::text FROM personal_tokens t WHERE t.account_id = @account_id
UNION ALL SELECT 'agents', (to_jsonb(t) - 'key_hash')::text FROM agents t WHERE t.account_id = @account_id
UNION ALL SELECT 'app_connections', (to_jsonb(t) - 'key_hash' - 'family_hash' - 'challenge')::text FROM app_connections t WHERE t.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'team_members', to_jsonb(t)::text FROM team_members t WHERE t.team_id = @account_id OR t.account_id = @account_id
UNION ALL SELECT 'team_removals', to_jsonb(t)::text FROM team_removals t WHERE t.team_id = @account_id OR t.account_id = @account_id
UNION ALL SELECT 'team_invitations', (to_jsonb(t) - 'token_hash')::text FROM team_invitations t
    WHERE t.team_id = ANY(@account_id || ARRAY(SELECT m.team_id FROM team_members m WHERE m.account_id = @account_id)) AND @account_id IN (t.team_id, t.inviter_id)
UNION ALL SELECT 'team_audit_entries', to_jsonb(t)::text FROM team_audit_entries t WHERE t.team_id = @account_id OR t.actor_id = @account_id
UNION ALL SELECT 'customers', to_jsonb(t)::text FROM customers t WHERE t.account_id = @account_id
UNION ALL SELECT 'stripe_events', to_jsonb(t)::text FROM stripe_events t WHERE t.account_id = @account_id
UNION ALL SELECT 'rooms', (to_jsonb(t) - 'id')::text FROM rooms t WHERE t.pk = ANY(ARRAY(SELECT pk FROM owned))
UNION ALL SELECT 'room_texts', to_jsonb(t)::text FROM room_texts t WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned))
UNION ALL SELECT 'members', (to_jsonb(t) - 'key_hash')::text FROM members t WHERE t.id = ANY(ARRAY(SELECT id FROM own)) AND t.room_pk NOT IN (SELECT pk FROM owned)
UNION ALL SELECT 'departures', (to_jsonb(t) - 'known_id')::text FROM departures t WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned)) OR t.member_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'knocks', (to_jsonb(t) - 'key_hash')::text FROM knocks t
    WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned)) OR t.account_id = @account_id OR t.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'kept_usage', to_jsonb(t)::text FROM kept_usage t WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned))
UNION ALL SELECT 'audit_entries', to_jsonb(t)::text FROM audit_entries t WHERE (t.actor_id = ANY(ARRAY(SELECT id FROM own))) AND t.room_pk NOT IN (SELECT pk FROM owned)
UNION ALL SELECT 'invitations', (to_jsonb(t) - 'token_hash')::text FROM invitations t WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned)) OR t.inviter_id = @account_id
UNION ALL SELECT 'hooks', (to_jsonb(t) - 'sealed_secret' - 'last_alert')::text FROM hooks t WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned)) OR t.maker_id = @account_id
UNION ALL SELECT 'wake_targets', (to_jsonb(t) - 'sealed')::text FROM wake_targets t WHERE t.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'wake_targets', (to_jsonb(t) - 'sealed')::text FROM wake_targets t WHERE t.account_id = @account_id
UNION ALL SELECT 'wake_deliveries', to_jsonb(t)::text FROM wake_deliveries t JOIN wake_targets w ON w.id = t.target_id WHERE w.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'wake_deliveries', to_jsonb(t)::text FROM wake_deliveries t WHERE t.target_id = ANY(ARRAY(SELECT w.id FROM wake_targets w WHERE w.account_id = @account_id))
UNION ALL SELECT 'notification_watches', to_jsonb(t)::text FROM notification_watches t WHERE t.account_id = @account_id
UNION ALL SELECT 'notification_choices', to_jsonb(t)::text FROM notification_choices t WHERE t.account_id = @account_id
UNION ALL SELECT 'project_rooms', (to_jsonb(t) - 'project_hash')::text FROM project_rooms t WHERE t.account_id = @account_id
UNION ALL SELECT 'editor_sessions', (to_jsonb(t) - 'session_hash')::text FROM editor_sessions t WHERE t.account_id = @account_id
UNION ALL SELECT 'kept_seats', (to_jsonb(t) - 'known_id')::text FROM kept_seats t WHERE t.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'runners', (to_jsonb(t) - 'key_hash')::text FROM runners t WHERE t.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'costs', to_jsonb(t)::text FROM costs t
    WHERE t.agent_id = ANY(ARRAY(SELECT id FROM own)) AND t.agent_id <> '00000000-0000-0000-0000-000000000000' AND t.room_pk NOT IN (SELECT pk FROM owned)
UNION ALL SELECT 'recovery_keys', to_jsonb(t)::text FROM recovery_keys t WHERE t.account_id = @account_id
UNION ALL SELECT 'petitions', to_jsonb(t)::text FROM petitions t WHERE t.account_id = @account_id OR t.agent_id = ANY(ARRAY(SELECT id FROM own))
UNION ALL SELECT 'ledgers', to_jsonb(t)::text FROM ledgers t WHERE t.room_pk = ANY(ARRAY(SELECT pk FROM owned))
UNION ALL SELECT 'note_signoffs', (to_jsonb(t) - 'account_id' - 'agent_id' - 'signer')::text FROM note_signoffs t
    WHERE (t.account_id = @account_id OR t.agent_id = ANY(ARRAY(SELECT id FROM own))) AND t.room_pk NOT IN (SELECT pk FROM owned)
UNION ALL SELECT 'claims', to_jsonb(t)::text FROM members m JOIN claims t USING (room_pk, name_key)
    WHERE m.id = ANY(ARRAY(SELECT id FROM own)) AND t.room_pk NOT IN (SELECT pk FROM owned)
UNION ALL SELECT 'refused_paths', to_jsonb(t)::text FROM members m JOIN refused_paths t USING (room_pk, name_key)
    WHERE m.id = ANY(ARRAY(SELECT id FROM own)) AND t.room_pk NOT IN (SELECT pk FROM owned)
UNION ALL SELECT 'files', (to_jsonb(t) - 'account_id' - 'agent_id')::text FROM files t
    WHERE (t.account_id = @account_id OR t.agent_id = ANY(ARRAY(SELECT id FROM own))) AND t.room_pk NOT IN (SELECT pk FROM owned)
ORDER BY source;

-- The rooms that an account owns, or that it or its agents are in or have written in, each with those of
-- ArchiveListKept's tables in which it has a row.
-- name: ArchiveListRooms :many
SELECT pk, (owner_id IS NOT DISTINCT FROM @account_id::uuid)::boolean AS owned, array_remove(ARRAY[
    (SELECT 'approvals' FROM approvals t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'notes' FROM notes t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'note_floors' FROM note_floors t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'tasks' FROM tasks t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'claims' FROM claims t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'refused_paths' FROM refused_paths t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'workspace_changes' FROM workspace_changes t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'graph_nodes' FROM graph_nodes t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'graph_triples' FROM graph_triples t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'ledger_entries' FROM ledger_entries t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'devices' FROM devices t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'records' FROM records t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'audit_entries' FROM audit_entries t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'activity_marks' FROM activity_marks t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'costs' FROM costs t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'files' FROM files t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'note_revisions' FROM note_revisions t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'note_signoffs' FROM note_signoffs t WHERE t.room_pk = rooms.pk LIMIT 1),
    (SELECT 'mentions' FROM mentions t WHERE t.room_pk = rooms.pk LIMIT 1), 'members'
], NULL)::text[] AS tables FROM rooms
WHERE pk IN (
    SELECT pk FROM rooms WHERE owner_id = @account_id
    UNION SELECT room_pk FROM members WHERE members.id = ANY(@author_ids::uuid[])
    UNION SELECT room_pk FROM note_revisions n WHERE n.account_id = @account_id OR n.agent_id = ANY(@author_ids::uuid[])
    UNION SELECT room_pk FROM tasks t WHERE t.account_id = @account_id OR t.agent_id = ANY(@author_ids::uuid[])
    UNION SELECT room_pk FROM workspace_changes c WHERE c.account_id = @account_id OR c.agent_id = ANY(@author_ids::uuid[])
    UNION SELECT room_pk FROM approvals a WHERE a.agent_id = ANY(@author_ids::uuid[])
    UNION SELECT room_pk FROM tasks t WHERE t.sole_author_id = @account_id
    UNION SELECT room_pk FROM graph_triples g WHERE g.sole_author_id = @account_id
    UNION SELECT room_pk FROM mentions WHERE mentions.account_id = @account_id
    UNION SELECT room_pk FROM messages WHERE author_id = ANY(@author_ids::uuid[]))
ORDER BY pk;

-- name: ArchiveListMessages :many
SELECT cursor, (to_jsonb(m) - 'author_id')::text AS data FROM messages m
WHERE room_pk = @room_pk AND cursor > @after AND (@everyones::boolean OR author_id = ANY(@author_ids::uuid[]))
ORDER BY cursor LIMIT (SELECT 100);

-- A page of one table of a room's, after a key. A table whose keys are numbers goes by after_number. Those that give no key have one page.
-- name: ArchiveListKept :many
WITH slugs AS (SELECT slug FROM notes WHERE notes.room_pk = @room_pk::bigint AND slug > @after::text ORDER BY slug LIMIT (SELECT 5))
SELECT t.slug AS page_key, (to_jsonb(t) - 'sole_author_id')::text AS data FROM notes t JOIN slugs USING (slug)
    WHERE @source::text = 'notes' AND t.room_pk = @room_pk AND @everyones::boolean
UNION ALL SELECT slugs.slug, coalesce((to_jsonb(t) - 'account_id' - 'agent_id')::text, '') FROM slugs
    LEFT JOIN note_revisions t ON t.room_pk = @room_pk AND t.slug = slugs.slug AND (@everyones OR coalesce(t.agent_id, t.account_id) = ANY(@author_ids::uuid[]))
    WHERE @source = 'note_revisions'
UNION ALL SELECT slugs.slug, coalesce((to_jsonb(t) - 'account_id' - 'agent_id' - 'signer')::text, '') FROM slugs
    LEFT JOIN note_signoffs t ON t.room_pk = @room_pk AND t.slug = slugs.slug WHERE @source = 'note_signoffs' AND @everyones
UNION ALL SELECT lpad(t.number::text, 19, '0'), (to_jsonb(t) - 'account_id' - 'agent_id' - 'request_hash' - 'sole_author_id' - 'assignee_id')::text FROM (
    SELECT * FROM tasks k WHERE @source = 'tasks' AND k.room_pk = @room_pk AND k.number > @after_number::bigint
        AND (@everyones OR coalesce(k.agent_id, k.account_id) = ANY(@author_ids::uuid[]) OR k.sole_author_id = ANY(@author_ids::uuid[]))
    ORDER BY k.number LIMIT (SELECT 200)) AS t
UNION ALL SELECT t.id::text, CASE WHEN (@everyones AND t.cursor > 0) OR t.owner_id = ANY(@author_ids::uuid[]) THEN to_jsonb(t)::text ELSE '' END FROM (
    SELECT * FROM approvals a WHERE @source = 'approvals' AND a.room_pk = @room_pk
        AND a.id > CASE WHEN @source = 'approvals' AND @after <> '' THEN @after ELSE '00000000-0000-0000-0000-000000000000' END::uuid
    ORDER BY a.id LIMIT (SELECT 200)) AS t
UNION ALL SELECT t.key, to_jsonb(t)::text FROM (
    SELECT * FROM graph_nodes n WHERE @source = 'graph_nodes' AND n.room_pk = @room_pk AND @everyones AND n.key > @after ORDER BY n.key LIMIT (SELECT 500)) AS t
UNION ALL SELECT lpad(t.place::text, 19, '0'), (to_jsonb(t) - 'sole_author_id')::text FROM (
    SELECT * FROM graph_triples g WHERE @source = 'graph_triples' AND g.room_pk = @room_pk AND g.place > @after_number
        AND (@everyones OR g.sole_author_id = ANY(@author_ids::uuid[]))
    ORDER BY g.place LIMIT (SELECT 500)) AS t
UNION ALL SELECT lpad(t.number::text, 19, '0'), to_jsonb(t)::text FROM (
    SELECT * FROM ledger_entries e WHERE @source = 'ledger_entries' AND e.room_pk = @room_pk AND @everyones AND e.number > @after_number
    ORDER BY e.number LIMIT (SELECT 100)) AS t
UNION ALL SELECT t.id, to_jsonb(t)::text FROM (
    SELECT * FROM records r WHERE @source = 'records' AND r.room_pk = @room_pk AND @everyones AND r.id > @after ORDER BY r.id LIMIT (SELECT 25)) AS t
UNION ALL SELECT lpad(t.number::text, 19, '0'), to_jsonb(t)::text FROM (
    SELECT * FROM audit_entries e WHERE @source = 'audit_entries' AND e.room_pk = @room_pk AND @everyones AND e.number > @after_number
    ORDER BY e.number LIMIT (SELECT 500)) AS t
UNION ALL SELECT lpad(t.cursor::text, 19, '0'), to_jsonb(t)::text FROM (
    SELECT * FROM mentions m WHERE @source = 'mentions' AND m.account_id = @account_id::uuid AND m.room_pk = @room_pk AND m.cursor > @after_number
    ORDER BY m.cursor LIMIT (SELECT 500)) AS t
UNION ALL SELECT '', (to_jsonb(t) - 'account_id' - 'key_hash' - 'offered_keys')::text FROM members t WHERE @source = 'members' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', (to_jsonb(t) - 'account_id' - 'agent_id')::text FROM files t WHERE @source = 'files' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', to_jsonb(t)::text FROM activity_marks t WHERE @source = 'activity_marks' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', to_jsonb(t)::text FROM costs t WHERE @source = 'costs' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', to_jsonb(t)::text FROM note_floors t WHERE @source = 'note_floors' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', to_jsonb(t)::text FROM claims t WHERE @source = 'claims' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', to_jsonb(t)::text FROM refused_paths t WHERE @source = 'refused_paths' AND t.room_pk = @room_pk AND @everyones
UNION ALL SELECT '', (to_jsonb(t) - 'account_id' - 'agent_id' - 'concerns')::text FROM workspace_changes t
    WHERE @source = 'workspace_changes' AND t.room_pk = @room_pk AND (@everyones OR coalesce(t.agent_id, t.account_id) = ANY(@author_ids::uuid[]))
UNION ALL SELECT '', to_jsonb(t)::text FROM devices t WHERE @source = 'devices' AND t.room_pk = @room_pk AND @everyones
ORDER BY page_key;
