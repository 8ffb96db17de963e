-- Held while Stripe is asked or told about an account. It is not the row's lock, so webhooks need not wait.
-- name: CustomerLock :exec
SELECT pg_advisory_xact_lock(hashtextextended('customer ' || (@account_id::uuid)::text, 0));

-- name: CustomerGet :one
SELECT * FROM customers WHERE account_id = @account_id;

-- name: CustomerGetWithPaidPlan :one
SELECT sqlc.embed(c), a.paid_plan FROM customers c JOIN accounts a ON a.id = c.account_id WHERE c.account_id = @account_id;

-- name: CustomerSave :exec
INSERT INTO customers (account_id, stripe_id) VALUES (@account_id, @stripe_id)
ON CONFLICT (account_id) DO UPDATE SET stripe_id = excluded.stripe_id;

-- name: CustomerRecordVisit :exec
UPDATE customers SET visited_at = now(), sync_due_at = least(sync_due_at, now() + interval '1 minute') WHERE account_id = @account_id;

-- A webhook that came during the sync leaves another one due.
-- name: CustomerRecordSync :exec
UPDATE customers
SET status = @status, plan = @plan, renews_at = @renews_at, ends_at = @ends_at, past_due_since = @past_due_since,
    reported_invoice = @reported_invoice, sync_failures = 0,
    sync_due_at = CASE WHEN hints > @answered_hints THEN now() ELSE @next_sync::timestamptz END, hints = hints - @answered_hints
WHERE account_id = @account_id;

-- Takes the next customer that is due, and books the retry at once in case this attempt fails or dies.
-- name: CustomerTakeDue :one
UPDATE customers
SET sync_due_at = now() + power(2, least(sync_failures + 1, 14)) * interval '1 second', sync_failures = sync_failures + 1
WHERE account_id = (
    SELECT account_id FROM customers WHERE sync_due_at <= now() ORDER BY hints > 0 DESC, sync_due_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED)
RETURNING *;

-- Those who have a subscription, or may have bought one since the last sync.
-- name: CustomerMakeLiveOnesDue :exec
UPDATE customers SET sync_due_at = now() WHERE sync_due_at > now() AND (status <> '' OR visited_at > now() - interval '2 days');

-- name: CustomerMakeDueSoon :exec
UPDATE customers SET sync_due_at = least(sync_due_at, now() + interval '10 seconds') WHERE account_id = @account_id;

-- name: DepartedCustomerAdd :exec
INSERT INTO departed_customers (stripe_id) VALUES (@stripe_id) ON CONFLICT DO NOTHING;

-- As CustomerTakeDue.
-- name: DepartedCustomerTakeDue :one
UPDATE departed_customers SET due_at = now() + power(2, least(failures + 1, 14)) * interval '1 second', failures = failures + 1
WHERE stripe_id = (SELECT stripe_id FROM departed_customers WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)
RETURNING stripe_id;

-- name: DepartedCustomerDelete :exec
DELETE FROM departed_customers WHERE stripe_id = @stripe_id;

-- Locks the account before its customer, as a deletion does. No row: the event has come before.
-- name: StripeEventRecord :execrows
WITH owner AS (
    SELECT a.id FROM accounts a JOIN customers c ON c.account_id = a.id WHERE c.stripe_id = @stripe_id FOR KEY SHARE OF a
), hinted AS (
    UPDATE customers SET hints = hints + 1, sync_due_at = now() WHERE account_id = (SELECT owner.id FROM owner) RETURNING account_id
), departed AS (
    UPDATE departed_customers SET due_at = now() WHERE departed_customers.stripe_id = @stripe_id
)
INSERT INTO stripe_events (id, type, account_id) VALUES (@id, @type, (SELECT account_id FROM hinted))
ON CONFLICT DO NOTHING;

-- name: StripeEventDeleteOld :exec
DELETE FROM stripe_events WHERE received_at < now() - interval '30 days';
