-- A team and its people change only under the lock of the team's account.

-- name: TeamCreate :one
INSERT INTO accounts (team, email, name, plan) VALUES (true, '', @name, @plan) RETURNING *;

-- name: TeamUpdate :exec
UPDATE accounts SET name = @name, domain = @domain WHERE id = @id AND team;

-- name: TeamGetForMember :one
SELECT sqlc.embed(t), m.rank FROM team_members m JOIN accounts t ON t.id = m.team_id
WHERE m.team_id = @team_id AND m.account_id = @account_id;

-- name: TeamListForMember :many
SELECT sqlc.embed(t), m.rank FROM team_members m JOIN accounts t ON t.id = m.team_id
WHERE m.account_id = @account_id ORDER BY m.joined_at;

-- The teams that a person's domain opens to them.
-- name: TeamListJoinable :many
SELECT t.* FROM accounts t
WHERE t.team AND t.domain = (SELECT nullif(p.domain, '') FROM accounts p WHERE p.id = @account_id::uuid)
  AND NOT EXISTS (SELECT FROM team_members m WHERE m.team_id = t.id AND m.account_id = @account_id)
  AND NOT EXISTS (SELECT FROM team_removals r WHERE r.team_id = t.id AND r.account_id = @account_id)
ORDER BY t.created_at;

-- name: TeamMemberList :many
SELECT a.id, a.name, a.email, a.signin_name, m.rank, m.joined_at FROM team_members m JOIN accounts a ON a.id = m.account_id
WHERE m.team_id = @team_id ORDER BY m.joined_at, a.id;

-- Adds a person, or changes their rank.
-- name: TeamMemberSave :exec
WITH forgiven AS (DELETE FROM team_removals r WHERE r.team_id = @team_id AND r.account_id = @account_id)
INSERT INTO team_members (team_id, account_id, rank) VALUES (@team_id, @account_id, @rank)
ON CONFLICT (team_id, account_id) DO UPDATE SET rank = excluded.rank;

-- An invited account stops drawing on the team's allowances. Whoever leaves may have left the company too, and their
-- session outlasts that, so their domain opens no team until they have signed in with it again.
-- name: TeamMemberDelete :exec
WITH barred AS (INSERT INTO team_removals (team_id, account_id) SELECT @team_id, @account_id WHERE @removed::boolean ON CONFLICT DO NOTHING),
     parted AS (UPDATE accounts SET sponsor_id = nullif(sponsor_id, @team_id), domain = '' WHERE accounts.id = @account_id)
DELETE FROM team_members m WHERE m.team_id = @team_id AND m.account_id = @account_id;

-- name: TeamInvitationCreate :one
INSERT INTO team_invitations (team_id, inviter_id, token_hash, label, rank, expires_at)
VALUES (@team_id, @inviter_id, @token_hash, @label, @rank, @expires_at)
RETURNING *;

-- name: TeamInvitationList :many
SELECT sqlc.embed(i), a.name AS inviter FROM team_invitations i JOIN accounts a ON a.id = i.inviter_id
WHERE i.team_id = @team_id ORDER BY i.created_at DESC;

-- name: TeamInvitationGetByToken :one
SELECT sqlc.embed(i), a.name AS inviter, t.name AS team_name
FROM team_invitations i JOIN accounts a ON a.id = i.inviter_id JOIN accounts t ON t.id = i.team_id
WHERE i.token_hash = @token_hash AND i.expires_at > now();

-- name: TeamInvitationDelete :one
DELETE FROM team_invitations WHERE team_id = @team_id AND id = @id RETURNING *;

-- name: TeamInvitationDeleteByInviter :exec
DELETE FROM team_invitations WHERE team_id = @team_id AND inviter_id = @inviter_id;

-- A team keeps its last thousand entries.
-- name: TeamAuditRecord :exec
WITH old AS (
    DELETE FROM team_audit_entries e WHERE e.team_id = @team_id AND e.number <= (
        SELECT k.number FROM team_audit_entries k WHERE k.team_id = @team_id ORDER BY k.number DESC OFFSET 999 LIMIT 1)
)
INSERT INTO team_audit_entries (team_id, actor_id, via, action, subject_id, subject)
VALUES (@team_id, @actor_id::uuid, @via, @action, @subject_id, @subject);

-- name: TeamAuditList :many
SELECT e.at, e.via, e.action, coalesce((SELECT a.name FROM accounts a WHERE a.id = e.actor_id), '')::text AS actor,
    coalesce((SELECT a.name FROM accounts a WHERE a.id = e.subject_id), e.subject)::text AS subject
FROM team_audit_entries e WHERE e.team_id = @team_id ORDER BY e.number DESC;
