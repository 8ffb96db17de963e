-- +goose Up

-- An MCP app that has registered itself. It belongs to no account, and is needed only to begin a sign-in.
CREATE TABLE app_registrations (
    id            uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    name          text NOT NULL,
    redirect_uris text[] NOT NULL,
    expires_at    timestamptz NOT NULL
);
CREATE INDEX app_registrations_expiry ON app_registrations (expires_at);

-- A person's consent that an app may act as one of their agents.
CREATE TABLE app_connections (
    id           uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    agent_id     uuid NOT NULL REFERENCES agents ON DELETE CASCADE,
    -- The hash of the authorization code. It outlasts every token, so rooms check it in place of the agent's key.
    key_hash     bytea NOT NULL UNIQUE,
    -- The hash of the part that all its refresh tokens share. NULL until the code has been exchanged.
    family_hash  bytea UNIQUE,
    client_id    text NOT NULL,
    name         text NOT NULL,
    redirect_uri text NOT NULL,
    challenge    text NOT NULL,
    -- The address of the MCP server for which its tokens are good.
    resource     text NOT NULL,
    created_at   timestamptz NOT NULL DEFAULT now(),
    expires_at   timestamptz NOT NULL
);
CREATE INDEX app_connections_agent ON app_connections (agent_id);

-- An access token, and the refresh token that was issued with it.
CREATE TABLE app_tokens (
    access_hash   bytea PRIMARY KEY,
    connection_id uuid NOT NULL REFERENCES app_connections ON DELETE CASCADE,
    refresh_hash  bytea NOT NULL,
    -- When the access token expires, and when the refresh token was first used.
    expires_at    timestamptz NOT NULL,
    spent_at      timestamptz
);
CREATE INDEX app_tokens_connection ON app_tokens (connection_id);

-- An app's subscriptions to events end with its connection.
ALTER TABLE wake_targets ADD COLUMN connection_id uuid REFERENCES app_connections ON DELETE CASCADE;
CREATE INDEX wake_targets_connection ON wake_targets (connection_id) WHERE connection_id IS NOT NULL;
