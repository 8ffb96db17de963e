-- name: WakeTargetPut :exec
INSERT INTO wake_targets (id, agent_id, kind, sealed, host, expires_at, connection_id)
VALUES (@id, @agent_id::uuid, @kind, @sealed, @host, @expires_at, @connection_id)
ON CONFLICT (id) DO UPDATE SET sealed = excluded.sealed, host = excluded.host, expires_at = excluded.expires_at,
    connection_id = excluded.connection_id, created_at = now(), failures = 0;

-- name: WakeTargetList :many
SELECT sqlc.embed(t), coalesce(t.expires_at <= now(), false)::boolean AS ended
FROM wake_targets t WHERE t.agent_id = @agent_id::uuid ORDER BY t.created_at;

-- A target that has been set anew since the call is not the one that asked to end.
-- name: WakeTargetEnd :exec
UPDATE wake_targets SET expires_at = now() WHERE id = @id AND sealed = @sealed;

-- name: WakeTargetDelete :exec
DELETE FROM wake_targets WHERE id = @id;

-- name: WakeTargetDeleteAll :exec
DELETE FROM wake_targets WHERE agent_id = @agent_id::uuid;

-- name: WakeTargetDeleteSubscriptions :exec
DELETE FROM wake_targets WHERE agent_id = @agent_id::uuid AND kind = 'event';

-- name: WakeTargetDeleteEndedSubscriptions :exec
DELETE FROM wake_targets WHERE agent_id = @agent_id::uuid AND kind = 'event' AND expires_at <= now();

-- An ended link stays, so that its owner sees what became of it.
-- name: WakeTargetDeleteOld :exec
DELETE FROM wake_targets WHERE kind = 'event' AND expires_at < now() - interval '7 days';

-- Leases the deliveries that are due. An untried one waits while its target has another under way. It cannot slip
-- past: it is inserted only once the taking of the other has committed. A call in progress has no outcome.
-- An agent that has since been paused in all its rooms is called only for the sake of a test.
-- name: WakeDeliveryTakeDue :many
WITH due AS MATERIALIZED (
    SELECT d.id, coalesce(t.account_id, a.account_id) AS account_id
    FROM wake_deliveries d JOIN wake_targets t ON t.id = d.target_id LEFT JOIN agents a ON a.id = t.agent_id
    WHERE d.status = 'pending' AND d.due_at <= now() AND coalesce(t.account_id, a.account_id) <> ALL(@busy_accounts::uuid[])
        AND (d.attempts > 0 OR NOT EXISTS (
            SELECT FROM wake_deliveries o WHERE o.target_id = d.target_id AND o.status = 'pending' AND o.attempts > 0))
        AND (a.id IS NULL OR NOT agent_paused_throughout(a.id) OR EXISTS (
            SELECT FROM wake_deliveries o WHERE o.target_id = d.target_id AND o.status = 'pending' AND o.reason = 'test'))
    ORDER BY d.due_at LIMIT @most FOR NO KEY UPDATE OF d SKIP LOCKED
)
UPDATE wake_deliveries d
SET attempts = d.attempts + 1, outcome = '', due_at = now() + make_interval(secs => @lease_seconds::float8)
FROM due, wake_targets t
WHERE d.id = due.id AND t.id = d.target_id
RETURNING d.id, d.reason, d.count, d.attempts, d.created_at, d.target_id, due.account_id::uuid AS account_id, t.agent_id, t.kind, t.sealed,
    d.needs, d.receipt, d.withdrawn, t.host, t.include_text, coalesce(t.expires_at <= now(), false)::boolean AS ended;

-- A replica that has outlived its lease records nothing. A target keeps only its latest deliveries.
-- name: WakeDeliveryRecord :exec
WITH forgotten AS (
    DELETE FROM wake_deliveries old WHERE old.id = ANY(ARRAY(
        SELECT o.id FROM wake_deliveries o
        WHERE o.target_id = (SELECT d.target_id FROM wake_deliveries d WHERE d.id = @id) AND o.status <> 'pending' AND o.id <> @id
        ORDER BY o.created_at DESC OFFSET @keep::bigint FOR UPDATE SKIP LOCKED))
)
UPDATE wake_deliveries SET status = @status, outcome = @outcome, receipt = @receipt, due_at = now() + make_interval(secs => @wait_seconds::float8)
WHERE wake_deliveries.id = @id AND wake_deliveries.attempts = @attempts;

-- Counts a call, and reports whether that changes how its agent is shown.
-- name: WakeTargetCount :one
UPDATE wake_targets t SET failures = CASE WHEN @delivered::boolean THEN 0 ELSE t.failures + 1 END FROM wake_targets before
WHERE t.id = @id AND before.id = t.id AND (t.failures > 0 OR NOT @delivered::boolean)
RETURNING ((t.failures >= @failing_after::integer) <> (before.failures >= @failing_after::integer))::boolean AS changed;

-- name: WakeDeliveryRetryNow :exec
UPDATE wake_deliveries SET due_at = now()
WHERE status = 'pending' AND outcome <> '' AND target_id = ANY(ARRAY(SELECT t.id FROM wake_targets t WHERE t.agent_id = @agent_id::uuid));

-- name: WakeDeliveryListLatest :many
SELECT sqlc.embed(d), t.kind, t.host FROM wake_deliveries d JOIN wake_targets t ON t.id = d.target_id
WHERE t.agent_id = @agent_id::uuid ORDER BY d.created_at DESC LIMIT @most;

-- name: WakeDeliveryDeleteOld :exec
DELETE FROM wake_deliveries WHERE id IN (
    SELECT ranked.id FROM (
        SELECT d.id, d.due_at, row_number() OVER (PARTITION BY d.target_id ORDER BY d.created_at DESC) AS place
        FROM wake_deliveries d WHERE d.status <> 'pending'
    ) AS ranked WHERE ranked.place > @keep::bigint OR ranked.due_at < now() - interval '7 days');
