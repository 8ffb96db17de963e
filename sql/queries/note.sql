-- Notes without their bodies, pinned ones first. An empty slug gives them all.
-- name: NoteList :many
SELECT n.slug, n.title, n.revision, n.tags, n.pinned, n.updated_at, octet_length(n.body)::bigint AS size,
       r.base, r.role, note_author(r.room_pk, r.account_id, r.agent_id, r.guest) AS author,
       EXISTS (SELECT FROM members m WHERE m.room_pk = r.room_pk AND m.id = coalesce(r.agent_id, r.account_id)) AS is_member
FROM notes n JOIN note_revisions r USING (room_pk, slug, revision)
WHERE n.room_pk = @room_pk AND (@slug::text = '' OR n.slug = @slug)
ORDER BY n.pinned DESC, n.slug;

-- name: NoteListBodies :many
SELECT slug, body FROM notes WHERE room_pk = @room_pk AND (@slug::text = '' OR slug = @slug);

-- name: NoteListPinned :many
SELECT slug FROM notes WHERE room_pk = @room_pk AND pinned ORDER BY slug;

-- name: NoteCount :one
SELECT count(*) AS notes, count(*) FILTER (WHERE pinned) AS pinned FROM notes WHERE room_pk = @room_pk;

-- name: NotePut :exec
WITH stored AS (
    INSERT INTO notes (room_pk, slug, title, body, revision, sole_author_id)
    VALUES (@room_pk, @slug, @title, @body, @revision, coalesce(@account_id, (SELECT a.account_id FROM agents a WHERE a.id = @agent_id)))
    ON CONFLICT (room_pk, slug) DO UPDATE SET title = excluded.title, body = excluded.body, revision = excluded.revision, serial = excluded.serial, updated_at = now(),
        sole_author_id = CASE WHEN notes.sole_author_id = excluded.sole_author_id THEN notes.sole_author_id END
), unindexed AS (
    DELETE FROM search_segments s USING notes old
    WHERE old.room_pk = @room_pk AND old.slug = @slug AND s.room_pk = old.room_pk AND s.of_notes AND s.after < old.serial AND s.through >= old.serial
)
INSERT INTO note_revisions (room_pk, slug, revision, base, title, body, role, account_id, agent_id, guest)
VALUES (@room_pk, @slug, @revision, @base, @title, @body, @role, @account_id, @agent_id, @guest);

-- name: NoteMark :exec
UPDATE notes SET tags = @tags, pinned = @pinned WHERE room_pk = @room_pk AND slug = @slug;

-- name: NoteDelete :exec
WITH gone AS (DELETE FROM notes WHERE notes.room_pk = @room_pk AND slug = @slug RETURNING room_pk, revision, serial),
     unindexed AS (
         DELETE FROM search_segments s USING gone WHERE s.room_pk = gone.room_pk AND s.of_notes AND s.after < gone.serial AND s.through >= gone.serial
     )
INSERT INTO note_floors (room_pk, bucket, revision) SELECT room_pk, @bucket, revision FROM gone
ON CONFLICT (room_pk, bucket) DO UPDATE SET revision = greatest(note_floors.revision, excluded.revision);

-- name: NoteGetFloor :one
SELECT coalesce(max(revision), 0)::bigint FROM note_floors WHERE room_pk = @room_pk AND bucket = @bucket;

-- name: NoteListRevisions :many
SELECT revision, title, written_at, octet_length(body)::bigint AS size, role, note_author(room_pk, account_id, agent_id, guest) AS author,
       EXISTS (SELECT FROM members m WHERE m.room_pk = r.room_pk AND m.id = coalesce(r.agent_id, r.account_id)) AS is_member
FROM note_revisions r WHERE r.room_pk = @room_pk AND slug = @slug ORDER BY revision DESC;

-- name: NoteGetRevisionBody :one
SELECT body FROM note_revisions WHERE room_pk = @room_pk AND slug = @slug AND revision = @revision;

-- name: NoteDeleteRevisions :exec
DELETE FROM note_revisions WHERE room_pk = @room_pk AND slug = @slug AND revision = ANY(@revisions::bigint[]);

-- The sign-offs of every revision of one note or, with an empty slug, of the current revision of every note.
-- name: NoteListSignOffs :many
SELECT s.slug, s.revision, s.signer, s.role, s.signed_at, note_author(s.room_pk, s.account_id, s.agent_id, s.guest) AS name,
       EXISTS (SELECT FROM members m WHERE m.room_pk = s.room_pk AND m.id = coalesce(s.agent_id, s.account_id)) AS is_member
FROM note_signoffs s JOIN notes n USING (room_pk, slug)
WHERE s.room_pk = @room_pk AND (s.slug = @slug OR (@slug::text = '' AND s.revision = n.revision))
ORDER BY s.signed_at;

-- name: NoteSignOff :exec
INSERT INTO note_signoffs (room_pk, slug, revision, signer, role, account_id, agent_id, guest)
VALUES (@room_pk, @slug, @revision, @signer, @role, @account_id, @agent_id, @guest);

-- name: NoteWithdrawSignOff :exec
DELETE FROM note_signoffs WHERE room_pk = @room_pk AND slug = @slug AND revision = @revision AND signer = @signer;
