-- name: AppGetByToken :one
SELECT sqlc.embed(a), c.id AS connection_id, c.key_hash AS connection_key_hash
FROM app_tokens t JOIN app_connections c ON c.id = t.connection_id JOIN agents a ON a.id = c.agent_id
WHERE t.access_hash = @access_hash AND t.expires_at > now() AND c.resource = @resource AND a.key_hash IS NOT NULL;
