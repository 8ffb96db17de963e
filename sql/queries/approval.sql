-- A conflict is a request that was repeated with its idempotency key.
-- name: ApprovalCreate :exec
INSERT INTO approvals (room_pk, id, cursor, sender, name_key, agent_id, owner_id, action, options, expires_at, past_allowance)
VALUES (@room_pk, @id, @cursor, @sender, @name_key, @agent_id, @owner_id, @action, @options, @expires_at, @past_allowance)
ON CONFLICT DO NOTHING;

-- name: ApprovalGet :one
SELECT * FROM approvals WHERE room_pk = @room_pk AND id = @id;

-- The open cards, then the latest of the others.
-- name: ApprovalList :many
SELECT approvals.* FROM unnest(ARRAY(
    SELECT o.id FROM approvals o WHERE o.room_pk = @room_pk AND o.status = 'open' AND o.expires_at > now()
    UNION (SELECT l.id FROM approvals l WHERE l.room_pk = @room_pk AND (l.cursor > 0 OR l.owner_id = @viewer_id::uuid) ORDER BY l.created_at DESC LIMIT (SELECT 300))
)) AS listed (id) CROSS JOIN LATERAL (SELECT * FROM approvals a WHERE a.room_pk = @room_pk AND a.id = listed.id LIMIT 1) AS approvals
WHERE approvals.cursor > 0 OR approvals.owner_id = @viewer_id::uuid
ORDER BY approvals.status = 'open' AND approvals.expires_at > now() DESC, approvals.created_at DESC LIMIT 300;

-- name: ApprovalCountOpen :one
SELECT count(*) FILTER (WHERE cursor > 0) AS public, count(*) FILTER (WHERE coalesce(owner_id = @owner_id::uuid, name_key = @name_key)) AS own
FROM approvals WHERE room_pk = @room_pk AND status = 'open' AND expires_at > now();

-- The open cards that a person can decide: their agents' in some rooms, and all but others' private ones in those that they manage.
-- name: ApprovalListDecidable :many
SELECT * FROM approvals WHERE room_pk = ANY(@room_pks::bigint[]) AND status = 'open' AND expires_at > now()
    AND (owner_id = @account_id::uuid OR (cursor > 0 AND room_pk = ANY(@managed_pks::bigint[])))
ORDER BY created_at LIMIT 1000;

-- The time is taken under the room's lock, so it is later than all that the card's agent has been told.
-- name: ApprovalClose :one
UPDATE approvals SET status = @status, decision = @decision, comment = @comment, decider = @decider, decider_id = @decider_id,
    decision_cursor = @decision_cursor, decision_after = @decision_after, closed_at = clock_timestamp()
WHERE room_pk = @room_pk AND id = @id
RETURNING *;

-- It spares each room's latest decisions.
-- name: ApprovalDeleteOld :exec
WITH surplus AS (
    SELECT ranked.id FROM (
        SELECT d.id, row_number() OVER (PARTITION BY d.room_pk ORDER BY d.closed_at DESC) AS place FROM approvals d WHERE d.status = 'decided' AND d.cursor > 0
    ) AS ranked WHERE ranked.place > @keep::bigint
)
DELETE FROM approvals WHERE coalesce(closed_at, expires_at) < now() - interval '30 days'
    AND (status <> 'decided' OR cursor = 0 OR id IN (SELECT id FROM surplus));
