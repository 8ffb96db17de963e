-- +goose NO TRANSACTION
-- +goose Up

-- An account's download and its deletion find its rows by these, and not by reading every tenant's.
-- Each is dropped first, because a build that was interrupted leaves an index that is of no use.
DROP INDEX CONCURRENTLY IF EXISTS signin_links_account;
CREATE INDEX CONCURRENTLY signin_links_account ON signin_links (account_id);
DROP INDEX CONCURRENTLY IF EXISTS mentions_room;
CREATE INDEX CONCURRENTLY mentions_room ON mentions (room_pk);
DROP INDEX CONCURRENTLY IF EXISTS audit_entries_actor;
CREATE INDEX CONCURRENTLY audit_entries_actor ON audit_entries (actor_id);
DROP INDEX CONCURRENTLY IF EXISTS audit_entries_subject;
CREATE INDEX CONCURRENTLY audit_entries_subject ON audit_entries (subject_id) WHERE subject_id IS NOT NULL;
DROP INDEX CONCURRENTLY IF EXISTS approvals_decider;
CREATE INDEX CONCURRENTLY approvals_decider ON approvals (decider_id) WHERE decider_id IS NOT NULL;
DROP INDEX CONCURRENTLY IF EXISTS idempotency_keys_author;
CREATE INDEX CONCURRENTLY idempotency_keys_author ON idempotency_keys (author_id) WHERE author_id IS NOT NULL;
