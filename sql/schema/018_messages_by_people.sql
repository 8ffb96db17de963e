-- +goose NO TRANSACTION
-- +goose Up

-- Built without stopping posts. An attempt that was cut short leaves an index that is of no use.
DROP INDEX IF EXISTS messages_by_people;
CREATE INDEX CONCURRENTLY messages_by_people ON messages (room_pk, cursor) WHERE role = 'person';
