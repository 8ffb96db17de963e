-- name: AccountGet :one
SELECT * FROM accounts WHERE id = @id;

-- Held while an account's rooms are counted or settled. Take it before any room's lock.
-- name: AccountLock :one
SELECT * FROM accounts WHERE id = @id FOR NO KEY UPDATE;

-- AccountLock, of several accounts and of the team that owns a room, if one does. People come before teams.
-- name: AccountLockAll :exec
SELECT FROM accounts
WHERE id = ANY(sqlc.arg(ids)::uuid[] || (SELECT t.id FROM rooms r JOIN accounts t ON t.id = r.owner_id AND t.team WHERE r.pk = @room_pk))
ORDER BY team, id FOR NO KEY UPDATE;

-- name: AccountSetDomain :exec
UPDATE accounts SET domain = @domain WHERE id = @id AND domain <> @domain;

-- Held while an address is looked up and its account made or linked.
-- name: AccountLockEmail :exec
SELECT pg_advisory_xact_lock(hashtextextended('account ' || @email::text, 0));

-- name: AccountGetByIdentity :one
SELECT * FROM accounts WHERE issuer = @issuer::text AND subject = @subject::text;

-- name: AccountListByEmail :many
SELECT * FROM accounts WHERE email = @email ORDER BY created_at;

-- name: AccountCreate :one
INSERT INTO accounts (email, name, issuer, subject, granted_plan, plan)
VALUES (@email, @name, @issuer, @subject, @granted_plan, @plan)
RETURNING *;

-- name: AccountSetIdentity :one
UPDATE accounts SET issuer = @issuer::text, subject = @subject::text, email = @email, name = @name, signin_name = NULL
WHERE id = @id
RETURNING *;

-- name: AccountSetGrant :exec
UPDATE accounts SET granted_plan = @granted_plan WHERE id = @id;

-- name: AccountSetPaidPlan :exec
UPDATE accounts SET paid_plan = @paid_plan WHERE id = @id;

-- name: AccountUpdate :one
UPDATE accounts SET name = coalesce(sqlc.narg(name), name), time_zone = coalesce(sqlc.narg(time_zone), time_zone)
WHERE id = @id
RETURNING *;

-- name: AccountDelete :exec
DELETE FROM accounts WHERE id = @id;

-- name: AccountSetPlan :exec
UPDATE accounts SET plan = @plan WHERE id = @id;

-- name: AccountListOffDefault :many
SELECT * FROM accounts WHERE granted_plan IS NULL AND plan <> @default_plan;

-- name: SigninLinkCreate :exec
INSERT INTO signin_links (token_hash, account_id, expires_at) VALUES (@token_hash, @account_id, @expires_at);

-- name: SigninLinkGet :one
SELECT account_id FROM signin_links WHERE token_hash = @token_hash AND expires_at > now();

-- name: SigninLinkTake :one
DELETE FROM signin_links WHERE token_hash = @token_hash AND expires_at > now() RETURNING account_id;

-- name: SigninLinkDeleteExpired :exec
DELETE FROM signin_links WHERE expires_at <= now();

-- name: SessionListByHash :many
SELECT s.token_hash, s.id, s.data, sqlc.embed(a) FROM sessions s JOIN accounts a ON a.id = s.account_id
WHERE s.token_hash = ANY(@token_hashes::text[]) AND s.expires_at > now();

-- An account keeps 48 KiB of sessions, which is some sixty. The oldest beyond that end.
-- name: SessionCreate :exec
WITH ended AS (
    DELETE FROM sessions old WHERE old.account_id = @account_id AND old.id IN (
        SELECT held.id FROM (
            SELECT s.id, sum(200 + pg_column_size(s)) OVER (ORDER BY s.created_at DESC, s.id) AS bytes FROM sessions s WHERE s.account_id = @account_id
        ) AS held WHERE held.bytes > 48 * 1024)
)
INSERT INTO sessions (token_hash, id, account_id, user_agent, data, expires_at)
VALUES (@token_hash, @id, @account_id, @user_agent, @data, @expires_at);

-- name: SessionList :many
SELECT id, user_agent, created_at, expires_at FROM sessions WHERE account_id = @account_id AND expires_at > now() ORDER BY created_at DESC;

-- One session of an account's, or all of them.
-- name: SessionDeleteOwn :execrows
DELETE FROM sessions WHERE account_id = @account_id AND id = coalesce(sqlc.narg(id), id);

-- name: SessionDelete :one
DELETE FROM sessions WHERE token_hash = @token_hash RETURNING account_id;

-- name: SessionDeleteExpired :exec
DELETE FROM sessions WHERE expires_at <= now();

-- name: TokenCreate :one
WITH expired AS (DELETE FROM personal_tokens old WHERE old.account_id = @account_id AND old.expires_at <= now())
INSERT INTO personal_tokens (account_id, token_hash, name, scope, expires_at) VALUES (@account_id, @token_hash, @name, @scope, @expires_at) RETURNING *;

-- name: TokenListByHash :many
SELECT sqlc.embed(t), sqlc.embed(a) FROM personal_tokens t JOIN accounts a ON a.id = t.account_id
WHERE t.token_hash = ANY(@token_hashes::bytea[]) AND coalesce(t.expires_at, 'infinity') > now();

-- name: TokenRecordUse :exec
UPDATE personal_tokens SET last_used_at = now() WHERE id = @id;

-- name: TokenList :many
SELECT * FROM personal_tokens WHERE account_id = @account_id AND coalesce(expires_at, 'infinity') > now() ORDER BY created_at DESC;

-- name: TokenDelete :execrows
DELETE FROM personal_tokens WHERE account_id = @account_id AND id = @id;

-- name: TokenDeleteByHash :one
DELETE FROM personal_tokens WHERE token_hash = @token_hash RETURNING account_id;

-- name: TokenDeleteExpired :exec
DELETE FROM personal_tokens WHERE expires_at <= now();

-- name: AccountGetBySigninName :one
SELECT * FROM accounts WHERE signin_name = @signin_name::text;

-- No row: the name is taken.
-- name: AccountCreateInvited :one
INSERT INTO accounts (email, signin_name, name, plan) VALUES ('', @signin_name::text, @name, @plan)
ON CONFLICT (signin_name) DO NOTHING
RETURNING *;

-- name: SessionDeleteOthers :exec
DELETE FROM sessions WHERE account_id = @account_id AND id <> @kept_id;

-- name: SigninLinkDeleteOwn :exec
DELETE FROM signin_links WHERE account_id = @account_id;

-- name: PasswordGet :one
SELECT hash FROM passwords WHERE account_id = @account_id;

-- name: PasswordGetByHandle :one
SELECT p.* FROM passwords p JOIN accounts a ON a.id = p.account_id
WHERE a.signin_name = @handle::text OR (a.email = @handle AND a.email <> '' AND a.subject IS NULL);

-- name: PasswordSet :exec
INSERT INTO passwords (account_id, hash) VALUES (@account_id, @hash)
ON CONFLICT (account_id) DO UPDATE SET hash = excluded.hash, set_at = now();

-- name: PasswordDelete :exec
DELETE FROM passwords WHERE account_id = @account_id;

-- No row: the allowance is spent.
-- name: PasswordAttemptTake :execrows
INSERT INTO password_attempts AS a (handle_hash, source, clear_at)
VALUES (@handle_hash, @source, now() + interval '1 second' * sqlc.arg(step_seconds)::float8)
ON CONFLICT (handle_hash, source) DO UPDATE SET clear_at = greatest(a.clear_at, now()) + interval '1 second' * sqlc.arg(step_seconds)
WHERE a.clear_at <= clock_timestamp() + interval '1 second' * sqlc.arg(step_seconds) * (sqlc.arg(burst)::integer - 1);

-- name: PasswordAttemptRefund :exec
UPDATE password_attempts SET clear_at = clear_at - interval '1 second' * sqlc.arg(step_seconds)::float8
WHERE handle_hash = @handle_hash AND source = @source;

-- name: PasswordAttemptDelete :exec
DELETE FROM password_attempts WHERE handle_hash = @handle_hash;

-- name: PasswordAttemptDeleteExpired :exec
DELETE FROM password_attempts WHERE clear_at <= now();
