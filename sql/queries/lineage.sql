-- name: LineageSkipLostHistory :one
SELECT skip_lost_history()::boolean;

-- The later this is, the less a restore or a failover has to skip.
-- name: LineageMarkAlive :exec
UPDATE lineage SET alive_at = now() WHERE identity = database_identity();

-- For a restored backup, which may be from before the table.
-- name: LineageDisown :exec
INSERT INTO lineage (identity, alive_at) SELECT '', coalesce(max(last_active_at), now()) FROM rooms
ON CONFLICT (single) DO UPDATE SET identity = '';
