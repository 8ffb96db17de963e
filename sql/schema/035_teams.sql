-- +goose Up

-- A team is an account that nobody signs in to, so that it has a plan, a customer and rooms as a person does.
ALTER TABLE accounts
    ADD COLUMN team boolean NOT NULL DEFAULT false,
    -- A person's Google Workspace domain at their last sign-in, or the domain whose people may join a team.
    ADD COLUMN domain text NOT NULL DEFAULT '',
    DROP CONSTRAINT accounts_name_or_address,
    ADD CONSTRAINT accounts_name_or_address CHECK (team OR (signin_name IS NOT NULL) = (email = ''));
CREATE INDEX accounts_team_domain ON accounts (domain) WHERE team;

-- A team's room that is not private has every one of the team's people in members.
ALTER TABLE rooms ADD COLUMN private boolean NOT NULL DEFAULT false;

CREATE TABLE team_members (
    team_id    uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    rank       text NOT NULL,
    joined_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (team_id, account_id)
);
CREATE INDEX team_members_account ON team_members (account_id);

-- Those who were removed, and so cannot come back by the team's domain.
CREATE TABLE team_removals (
    team_id    uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (team_id, account_id)
);
CREATE INDEX team_removals_account ON team_removals (account_id);

CREATE TABLE team_invitations (
    id         uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    team_id    uuid NOT NULL,
    inviter_id uuid NOT NULL,
    token_hash bytea NOT NULL UNIQUE,
    label      text NOT NULL,
    rank       text NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    -- An invitation ends when its inviter leaves the team.
    FOREIGN KEY (team_id, inviter_id) REFERENCES team_members ON DELETE CASCADE
);
CREATE INDEX team_invitations_team ON team_invitations (team_id, inviter_id);

-- People are named by reference, so that a deleted account leaves no name behind.
CREATE TABLE team_audit_entries (
    team_id    uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number     bigint GENERATED ALWAYS AS IDENTITY,
    at         timestamptz NOT NULL DEFAULT now(),
    actor_id   uuid REFERENCES accounts ON DELETE SET NULL,
    via        text NOT NULL,
    action     text NOT NULL,
    subject_id uuid REFERENCES accounts ON DELETE SET NULL,
    subject    text NOT NULL,
    PRIMARY KEY (team_id, number)
);
CREATE INDEX team_audit_entries_actor ON team_audit_entries (actor_id);
CREATE INDEX team_audit_entries_subject ON team_audit_entries (subject_id) WHERE subject_id IS NOT NULL;

-- The person who answers for a room. In a team's room, those who have the rank owner because they own the team come last.
CREATE FUNCTION room_owner(room bigint) RETURNS uuid LANGUAGE sql STABLE AS $$
    SELECT coalesce(
        (SELECT a.id FROM rooms r JOIN accounts a ON a.id = r.owner_id WHERE r.pk = room AND NOT a.team),
        (SELECT m.account_id FROM rooms r JOIN team_members t ON t.team_id = r.owner_id JOIN members m ON m.room_pk = r.pk AND m.id = t.account_id
         WHERE r.pk = room AND m.rank = 'owner' ORDER BY t.rank = 'owner', m.joined_at, t.joined_at LIMIT 1))
$$;

-- The guests who have lately been in a room and would lose it with its ID.
CREATE FUNCTION guests_by_room_id(room bigint) RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(SELECT g.name FROM members g WHERE g.room_pk = room AND g.role = 'guest' AND (g.key_hash IS NULL OR g.key_from_join)
        AND (g.active_at > now() - interval '1 day' OR EXISTS (SELECT FROM presence p WHERE p.room_pk = g.room_pk AND p.name_key = g.name_key))
        ORDER BY g.name LIMIT 200)
$$;
