-- The plan that a room counts against, what all of its payer's rooms keep, and what this one does. A room that nobody owns counts alone.
-- Nothing is added up under the plan that has no limit.
-- name: KeptGetAllowance :one
SELECT a.id AS payer_id, a.plan,
    (SELECT coalesce(sum(u.bytes), 0) FROM kept_usage u
     WHERE a.plan IS DISTINCT FROM @limitless::text AND u.room_pk = ANY(r.pk || ARRAY(SELECT rooms_paid_by(a.id))))::bigint AS used,
    coalesce((SELECT u.bytes FROM kept_usage u WHERE u.room_pk = r.pk), 0)::bigint AS used_here
FROM rooms r LEFT JOIN accounts a ON a.id = payer_of(r.owner_id) WHERE r.pk = @room_pk;

-- name: KeptGetUsage :one
SELECT coalesce(sum(bytes), 0)::bigint FROM kept_usage WHERE room_pk = @room_pk;

-- name: AllowanceGetUsage :one
SELECT (SELECT coalesce(sum(bytes), 0) FROM kept_usage WHERE room_pk = ANY(ARRAY(SELECT rooms_paid_by(@payer_id::uuid))))::bigint AS kept_bytes,
    (SELECT coalesce(sum(size), 0) FROM files WHERE room_pk = ANY(ARRAY(SELECT rooms_paid_by(@payer_id))) AND arriving_until IS NULL)::bigint AS file_bytes;

-- name: AccountSponsor :exec
UPDATE accounts SET sponsor_id = @sponsor_id WHERE id = @id;

-- name: ApprovalCountPastAllowance :one
SELECT count(*) FROM approvals WHERE room_pk = @room_pk AND past_allowance AND status = 'open' AND expires_at > now();

-- name: ApprovalDeletePastAllowance :exec
DELETE FROM approvals WHERE approvals.room_pk = @room_pk AND past_allowance AND id IN (
    SELECT a.id FROM approvals a WHERE a.room_pk = @room_pk AND a.past_allowance AND (a.status <> 'open' OR a.expires_at <= now())
    ORDER BY coalesce(a.closed_at, a.expires_at) DESC OFFSET @keep::bigint);

-- The direct conversations that count against the same plan as an account's own.
-- name: DirectCountPaid :one
SELECT a.plan, (SELECT count(*) FROM rooms WHERE pk = ANY(ARRAY(SELECT rooms_paid_by(a.id))) AND pair IS NOT NULL) AS started
FROM accounts a WHERE a.id = payer_of(@account_id::uuid);
