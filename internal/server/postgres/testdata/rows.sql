-- One statement for each table, parents first. Each makes a row for every row of seed, which has:
--   n     the row's number within its tenant
--   id    a UUID, key a text and hash some bytes, which all tables share for one tenant and n
--   home  the tenant's ordinary room, and pk the room of this n: the others are direct messages
--   payer the tenant's own account, which sponsors the others
-- fill(key, most) is the key, or in the largest rows as many bytes as the column can have.

INSERT INTO accounts (id, email, signin_name, name, plan, sponsor_id, issuer, subject)
SELECT id, CASE WHEN n = 1 THEN key ELSE '' END, CASE WHEN n > 1 THEN key END, fill(key, 256), 'free', nullif(payer, id), key, key FROM seed;

INSERT INTO team_members SELECT payer, id, 'member' FROM seed;

INSERT INTO team_removals SELECT payer, id FROM seed;

INSERT INTO team_invitations SELECT id, payer, id, hash, fill(key, 400), 'member', now(), now() + (3 - n) * interval '1 day' FROM seed;

INSERT INTO team_audit_entries (team_id, actor_id, via, action, subject_id, subject)
SELECT payer, id, fill(key, 400), 'removed', id, fill(key, 420) FROM seed;

INSERT INTO sessions (token_hash, id, account_id, data, user_agent, expires_at)
SELECT key, id, id, fill(key, 1500)::bytea, fill(key, 1200), now() + '1 day' FROM seed;

INSERT INTO signin_links SELECT hash, id, now() + '1 day' FROM seed;

INSERT INTO passwords SELECT id, fill(key, 100) FROM seed;

INSERT INTO recovery_keys SELECT id, to_jsonb(fill(key, 300)) FROM seed;

INSERT INTO personal_tokens (id, account_id, token_hash, name, scope) SELECT id, id, hash, fill(key, 400), 'agents' FROM seed;

INSERT INTO password_attempts SELECT hash, key, now() + '1 day' FROM seed;

INSERT INTO logins SELECT id, hash, key, key, 'agents', 0, key, now() + '1 day' FROM seed;

INSERT INTO customers (account_id, stripe_id, sync_due_at) SELECT id, key, now() + '1 day' FROM seed;

INSERT INTO stripe_events SELECT key, 'invoice.paid', id FROM seed;

INSERT INTO departed_customers SELECT key, 0, now() + '1 day' FROM seed;

INSERT INTO agents (id, account_id, key_hash, name, role, expertise, status, login_id, login_name)
SELECT id, payer, CASE WHEN n % 4 <> 3 THEN hash END, fill(key, 256), fill(key, 400), fill(key, 1200), fill(key, 800), id, fill(key, 400) FROM seed;

INSERT INTO app_registrations SELECT id, key, ARRAY[key], now() + '1 day' FROM seed;

INSERT INTO app_connections SELECT id, id, hash, hash, fill(key, 500), fill(key, 256), fill(key, 500), fill(key, 43), key, now(), now() + '1 day' FROM seed;

INSERT INTO app_tokens SELECT hash, id, hash, now() + '1 day', now() FROM seed;

INSERT INTO rooms (pk, id, owner_id, size_limit, pair, last_cursor) OVERRIDING SYSTEM VALUE
SELECT pk, id, payer, 512 * 1024, CASE WHEN n > 1 THEN payer || ' ' || id || ' sealed' END, 2 FROM seed;

INSERT INTO room_texts SELECT pk, fill(key, 400), fill(key, 2000), fill(key, 32000) FROM seed;

INSERT INTO room_ids SELECT id, pk FROM seed;

INSERT INTO kept_usage SELECT pk, 0 FROM seed;

INSERT INTO search_marks SELECT pk, 0, key FROM seed;

INSERT INTO project_rooms SELECT id, hash, pk FROM seed;

INSERT INTO editor_sessions (account_id, session_hash, agent_id, room_pk, renewed_at) SELECT payer, hash, id, home, now() + '1 day' FROM seed;

INSERT INTO runners (agent_id, installation, key_hash, provider, models, default_model, writes, online_until, room_pk, progress)
SELECT id, id, hash, fill(key, 800), ARRAY[fill(key, 8000)], fill(key, 800), false, now(), home, fill(key, 800) FROM seed;

INSERT INTO wake_targets (id, agent_id, account_id, session_id, kind, sealed, host)
SELECT id, CASE WHEN n % 2 = 1 THEN id END, CASE WHEN n % 2 = 0 THEN id END, CASE WHEN n % 2 = 0 THEN id END,
    CASE WHEN n % 2 = 1 THEN 'link' ELSE 'push' END, fill(key, 6500)::bytea, fill(key, 250) FROM seed;

INSERT INTO notification_watches (account_id, memory, due_at, page_id) SELECT id, to_jsonb(fill(key, 30000)), now(), id FROM seed;

INSERT INTO notification_choices SELECT id, '{approval,knock,held,mention}', ARRAY[pk], '22:00', '07:00', fill(key, 32) FROM seed;

INSERT INTO push_keys SELECT id, hash FROM seed;

INSERT INTO wake_deliveries (id, target_id, reason, status, attempts, outcome) SELECT id, id, 'direct_message', 'delivered', 1, fill(key, 300) FROM seed;

INSERT INTO members (room_pk, name_key, name, role, rank, account_id, agent_id, key_hash, paused, muted)
SELECT home, key, fill(key, 256), (ARRAY['guest', 'person', 'agent'])[n % 3 + 1], '', CASE WHEN n % 3 = 1 THEN id END,
    CASE WHEN n % 3 = 2 THEN id END, hash, n = 2, ARRAY[fill(key, 5000)] FROM seed;

INSERT INTO hooks SELECT id, home, key, payer, fill(key, 1100)::bytea, ARRAY[id], ARRAY[fill(key, 1500)], 'failures' FROM seed;

INSERT INTO replicas SELECT id FROM seed;

INSERT INTO presence SELECT home, key, id, true FROM seed;

INSERT INTO departures (room_pk, member_id, name, known_id) SELECT home, id, fill(key, 256), id FROM seed;

INSERT INTO kept_seats SELECT id, home, id, 0, 0, false FROM seed;

INSERT INTO knocks (id, room_pk, name, account_id, agent_id, key_hash, denied)
SELECT id, home, fill(key, 256), CASE WHEN n = 1 THEN id END, CASE WHEN n = 2 THEN id END, hash, n > 2 FROM seed;

INSERT INTO invitations (id, room_pk, inviter_id, token_hash, label, rank, expires_at)
SELECT id, home, payer, hash, fill(key, 400), 'member', now() + (3 - n) * interval '1 day' FROM seed;

INSERT INTO messages (room_pk, cursor, sent_at, id, author_id, size, sender, role, rank, content, details, reactions)
SELECT home, n, now(), id, CASE WHEN n < 3 THEN id ELSE payer END, 64, fill(key, 256), 'person', 'member', fill(key, 2100),
    CASE WHEN fill('', 1) <> '' THEN jsonb_build_object('mentions', fill(key, 3000)) END,
    CASE WHEN n % 10 = 1 THEN (SELECT jsonb_agg(jsonb_build_object('by', md5(key || i), 'name', key || i)) FROM generate_series(1, 3) i) END FROM seed;

INSERT INTO idempotency_keys SELECT home, hash, hash, id, n, now() + '1 day', fill(key, 256), 'member', CASE WHEN n < 3 THEN id ELSE payer END, to_jsonb(fill(key, 3000)) FROM seed;

INSERT INTO mentions SELECT payer, home, n FROM seed;

INSERT INTO activity_marks SELECT home, now() + n * interval '15 minutes', n FROM seed;

INSERT INTO costs (room_pk, day, agent_id, guest, report) SELECT home, current_date, id, fill(key, 256), id FROM seed;

INSERT INTO audit_entries (room_pk, actor_id, actor, via, action, subject_id, subject, detail)
SELECT home, id, fill(key, 256), fill(key, 400), 'paused', id, fill(key, 256), fill(key, 1200) FROM seed;

INSERT INTO approvals (room_pk, id, cursor, sender, name_key, agent_id, owner_id, action, options, status, comment, decider_id, expires_at, closed_at)
SELECT home, id, n - 1, fill(key, 256), key, id, payer, fill(key, 16000), '{}', CASE WHEN n = 2 THEN 'open' ELSE 'decided' END, fill(key, 8000),
    id, now() + '1 day', CASE WHEN n <> 2 THEN now() END FROM seed;

INSERT INTO notes (room_pk, slug, title, body, revision, tags, sole_author_id) SELECT home, key, fill(key, 800), fill(key, 2100), 1, ARRAY[fill(key, 1280)], id FROM seed;

INSERT INTO note_revisions SELECT home, key, 1, 0, fill(key, 800), fill(key, 2100), 'guest', id, id, fill(key, 256) FROM seed;

INSERT INTO note_signoffs SELECT home, key, 1, fill(key, 256), 'guest', id, id, fill(key, 256) FROM seed;

INSERT INTO note_floors SELECT home, n, 1 FROM seed;

INSERT INTO tasks (room_pk, number, title, detail, status, note, account_id, agent_id, guest, request_hash, sole_author_id, assignee_key, needs_person, waits_for)
SELECT home, n, fill(key, 800), fill(key, 2100), 'open', fill(key, 2100), id, id, fill(key, 256), hash, id, fill(key, 256), true,
    ARRAY(SELECT generate_series(1, 20)) FROM seed;

INSERT INTO claims (room_pk, name_key, path_key, path, note, expires_at, repository)
SELECT home, key, fill(key, 1424), fill(key, 1024), fill(key, 800), now() + '1 day', fill(key, 400) FROM seed;

INSERT INTO refused_paths SELECT home, key, fill(key, 400), ARRAY[fill(key, 5120)] FROM seed;

INSERT INTO workspace_changes (room_pk, cursor, account_id, agent_id, guest, kind, action, subject, revision, concerns)
SELECT home, n, id, id, fill(key, 256), 'note', 'revised', fill(key, 1200), 1, ARRAY[id] FROM seed;

INSERT INTO graph_nodes SELECT home, fill(key, 800), fill(key, 800), fill(key, 200), fill(key, 800) FROM seed;

INSERT INTO graph_triples (room_pk, source_key, predicate_key, target_key, predicate, label, properties, sole_author_id)
SELECT home, fill(key, 800), fill(key, 400), fill(key, 800), fill(key, 400), fill(key, 800), fill(key, 1000), id FROM seed;

INSERT INTO files (id, room_pk, account_id, agent_id, sender, sender_key, name, type, size, sha256)
SELECT id, home, id, id, fill(key, 256), fill(key, 256), fill(key, 200), 'application/octet-stream', 1, md5(key) || md5(key) FROM seed;

INSERT INTO file_chunks SELECT id, 0, fill(key, 20000)::bytea FROM seed;

INSERT INTO ledgers SELECT pk, 1, to_jsonb(fill(key, 20000)) FROM seed;

INSERT INTO ledger_entries SELECT home, n, fill(key, 20000) FROM seed;

INSERT INTO devices SELECT home, key, id FROM seed;

INSERT INTO petitions (room_pk, account_id, agent_id, request, endorsement) SELECT home, id, id, fill(key, 1900), hash FROM seed;

INSERT INTO records SELECT home, key, 1, n, fill(key, 2100) FROM seed;

INSERT INTO search_segments SELECT home, false, n - 1, n, key, 1, hash, '{1, 2}', fill(key, 20000)::bytea FROM seed;
