-- name: AppListByToken :many
SELECT t.access_hash, sqlc.embed(a), c.id AS connection_id, c.key_hash AS connection_key_hash
FROM app_tokens t JOIN app_connections c ON c.id = t.connection_id JOIN agents a ON a.id = c.agent_id
WHERE t.access_hash = ANY(@access_hashes::bytea[]) AND t.expires_at > now() AND c.resource = @resource AND a.key_hash IS NOT NULL;

-- Registrations that have been approved last longer than a new one. Each kind has a cap of its own, so neither crowds the other out.
-- name: AppRegister :one
WITH evicted AS (
    DELETE FROM app_registrations WHERE id IN (
        (SELECT r.id FROM app_registrations r WHERE r.expires_at <= @expires_at ORDER BY r.expires_at DESC OFFSET sqlc.arg(keep)::bigint)
        UNION ALL (SELECT r.id FROM app_registrations r WHERE r.expires_at > @expires_at ORDER BY r.expires_at DESC OFFSET sqlc.arg(keep)::bigint))
)
INSERT INTO app_registrations (name, redirect_uris, expires_at) VALUES (@name, @redirect_uris, @expires_at) RETURNING id;

-- name: AppGetRegistration :one
SELECT * FROM app_registrations WHERE id = @id;

-- name: AppDeleteExpiredRegistrations :exec
DELETE FROM app_registrations WHERE expires_at <= now();

-- name: AppListEditorAgents :many
SELECT agent_id FROM editor_sessions WHERE account_id = @account_id;

-- name: AppConnect :exec
INSERT INTO app_connections (agent_id, key_hash, client_id, name, redirect_uri, challenge, resource, expires_at)
VALUES (@agent_id, @key_hash, @client_id, @name, @redirect_uri, @challenge, @resource, @expires_at);

-- An account's connections, with those whose code has not been exchanged yet.
-- name: AppList :many
SELECT sqlc.embed(c), a.name AS agent_name FROM agents a JOIN app_connections c ON c.agent_id = a.id
WHERE a.account_id = @account_id AND c.expires_at > now() ORDER BY c.created_at;

-- name: AppLockByCode :one
SELECT * FROM app_connections WHERE key_hash = @key_hash AND expires_at > now() FOR UPDATE;

-- name: AppLockByFamily :one
SELECT * FROM app_connections WHERE family_hash = @family_hash AND expires_at > now() FOR UPDATE;

-- name: AppSpendToken :execrows
UPDATE app_tokens SET spent_at = coalesce(spent_at, now())
WHERE connection_id = @connection_id AND refresh_hash = @refresh_hash AND (spent_at IS NULL OR spent_at > @spent_after::timestamptz);

-- Stores a pair of tokens, drops those that are dead or too many, and renews the connection and its registration.
-- name: AppIssueTokens :exec
WITH renewed AS (
    UPDATE app_connections c SET family_hash = @family_hash, expires_at = @idle_at::timestamptz WHERE c.id = @connection_id
), registered AS (
    UPDATE app_registrations r SET expires_at = @idle_at WHERE r.id = @registration_id
), dropped AS (
    DELETE FROM app_tokens t WHERE t.connection_id = @connection_id AND t.access_hash NOT IN (
        SELECT k.access_hash FROM app_tokens k
        WHERE k.connection_id = @connection_id AND (k.expires_at > now() OR k.spent_at IS NULL OR k.spent_at > @spent_after::timestamptz)
        ORDER BY k.expires_at DESC LIMIT sqlc.arg(keep)::bigint)
)
INSERT INTO app_tokens (access_hash, connection_id, refresh_hash, expires_at) VALUES (@access_hash, @connection_id, @refresh_hash, @expires_at);

-- name: AppFindByToken :many
SELECT t.connection_id FROM app_tokens t WHERE t.access_hash = @access_hash
UNION ALL SELECT c.id FROM app_connections c WHERE c.family_hash = @family_hash;

-- name: AppGetAgent :one
SELECT a.id, a.account_id FROM app_connections c JOIN agents a ON a.id = c.agent_id WHERE c.id = @id;

-- name: AppDisconnect :exec
DELETE FROM app_connections WHERE id = @id;

-- name: AppDeleteExpired :exec
DELETE FROM app_connections WHERE expires_at <= now();
