-- +goose Up

-- The one account whose person and agents wrote all of the row's text, and which may take it along when it is deleted.
-- NULL if a guest or a second account wrote any of it, or if that is not known.
ALTER TABLE tasks ADD COLUMN sole_author_id uuid REFERENCES accounts ON DELETE SET NULL;
CREATE INDEX tasks_sole_author ON tasks (sole_author_id) WHERE sole_author_id IS NOT NULL;
UPDATE tasks SET sole_author_id = coalesce(account_id, (SELECT account_id FROM agents WHERE agents.id = tasks.agent_id))
WHERE updated_at = created_at;

ALTER TABLE notes ADD COLUMN sole_author_id uuid REFERENCES accounts ON DELETE SET NULL;
CREATE INDEX notes_sole_author ON notes (sole_author_id) WHERE sole_author_id IS NOT NULL;
UPDATE notes SET sole_author_id = history.author_id
FROM (
    SELECT r.room_pk, r.slug, (array_agg(w.id))[1] AS author_id
    FROM note_revisions r
    LEFT JOIN agents ON agents.id = r.agent_id
    LEFT JOIN accounts w ON w.id = coalesce(agents.account_id, r.account_id)
    GROUP BY r.room_pk, r.slug
    -- One account wrote every revision, and none has been dropped from the history.
    HAVING count(w.id) = count(*) AND count(DISTINCT w.id) = 1 AND min(r.base) = 0 AND max(r.revision) - min(r.revision) + 1 = count(*)
) AS history
WHERE history.room_pk = notes.room_pk AND history.slug = notes.slug;

ALTER TABLE graph_triples ADD COLUMN sole_author_id uuid REFERENCES accounts ON DELETE SET NULL;
CREATE INDEX graph_triples_sole_author ON graph_triples (sole_author_id) WHERE sole_author_id IS NOT NULL;

-- The last invoice of which the operator was told that it was not paid.
ALTER TABLE customers ADD COLUMN reported_invoice text NOT NULL DEFAULT '';

-- Customers whose account was deleted while Stripe did not answer. A row lasts until nothing can charge them.
CREATE TABLE departed_customers (
    stripe_id text PRIMARY KEY,
    failures  integer NOT NULL DEFAULT 0,
    due_at    timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX departed_customers_due ON departed_customers (due_at);
