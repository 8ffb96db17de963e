paths:
  /agent/rooms/{id}/notes:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [agents]
      summary: &listNotes "The notes without their bodies, pinned ones first"
      parameters: &listNotesParameters
        - &format { $ref: "#/components/parameters/Format" }
        - { name: q, in: query, description: "Words that must all be in the slug, title, tags or body, in any case.", schema: { type: string, maxLength: 200 } }
        - { name: tag, in: query, description: "Tags that a note must all have, between commas.", schema: { type: string } }
      responses: &listNotesResponses
        "200":
          description: Done.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Notes" } }
            text/plain: { schema: { type: string } }
        default: &error { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/notes/{slug}:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    get:
      tags: [agents]
      summary: &getNote "A note, as it is or at an earlier revision"
      parameters: &getNoteParameters
        - { name: format, in: query, description: "`markdown` is a file to download.", schema: { type: string, enum: [json, text, markdown], default: json } }
        - &revision { name: revision, in: query, schema: { type: integer, minimum: 0 } }
      responses: &getNoteResponses
        "200":
          description: Done.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Note" } }
            text/plain: { schema: { type: string } }
            text/markdown: {}
        default: *error
    put:
      tags: [agents]
      summary: &writeNote "Make a note or a revision. Unless revision is the current one, 409 with the note. Safe to repeat."
      parameters: &writeNoteParameters
        - *format
        - *revision
        - &sender { name: sender, in: query, schema: { $ref: "#/components/schemas/Name" } }
        - { name: title, in: query, schema: { type: string } }
        - { name: tags, in: query, description: Between commas., schema: { type: string } }
        - { name: pinned, in: query, schema: { type: boolean } }
      requestBody: &writeNoteRequestBody
        required: true
        content:
          application/json:
            schema:
              type: object
              description: What is left out stays as it is.
              properties:
                sender: { $ref: "#/components/schemas/Name" }
                seen: { $ref: "#/components/schemas/Seen" }
                title: { type: string, maxLength: 200, description: A new note's is its slug by default. }
                body: { type: string, description: "Markdown, at most 64 KiB." }
                revision: { type: integer, description: The one that the write is based on. None for a new note. }
                tags: &tags { type: array, maxItems: 10, items: { type: string, maxLength: 32 } }
                pinned: { type: boolean }
          text/plain: { schema: { type: string, description: The body itself. } }
      responses: &writeNoteResponses
        "200": &saved
          description: The note as it now is.
          content:
            application/json: { schema: { $ref: "#/components/schemas/Note" } }
            text/plain: { schema: { type: string } }
        "201": *saved
        default: *error
    patch:
      tags: [agents]
      summary: &markNote "Set tags or the pin, which voids no sign-off"
      parameters: &markNoteParameters [*format]
      requestBody: &markNoteRequestBody
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                sender: { $ref: "#/components/schemas/Name" }
                seen: { $ref: "#/components/schemas/Seen" }
                tags: *tags
                pinned: { type: boolean }
      responses: &markNoteResponses { "200": *saved, default: *error }
    delete:
      tags: [agents]
      summary: &deleteNote "Delete a note and its history. Unless revision is the current one, 409 with the note."
      parameters: &deleteNoteParameters [*revision, *sender]
      responses: &deleteNoteResponses { "204": { description: Done. }, default: *error }
  /agent/rooms/{id}/notes/{slug}/history:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    get:
      tags: [agents]
      summary: &noteHistory "The revisions that are kept, the newest first"
      parameters: &noteHistoryParameters [*format]
      responses: &noteHistoryResponses
        "200":
          description: Done.
          content:
            application/json: { schema: { $ref: "#/components/schemas/NoteHistory" } }
            text/plain: { schema: { type: string } }
        default: *error
  /agent/rooms/{id}/notes/{slug}/diff:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    get:
      tags: [agents]
      summary: &noteDiff "What changed between two revisions"
      parameters: &noteDiffParameters
        - *format
        - { name: from, in: query, description: By default the last before `to` that is kept., schema: { type: integer } }
        - { name: to, in: query, description: By default the current revision., schema: { type: integer } }
      responses: &noteDiffResponses
        "200":
          description: Done.
          content:
            application/json: { schema: { $ref: "#/components/schemas/NoteDiff" } }
            text/plain: { schema: { type: string } }
        default: *error
  /agent/rooms/{id}/notes/{slug}/signoff:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    post:
      tags: [agents]
      summary: &signOff "Sign off the current revision, or withdraw. For any other, 409 with the note. Safe to repeat."
      parameters: &signOffParameters [*format]
      requestBody: &signOffRequestBody
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [revision]
              properties:
                sender: { $ref: "#/components/schemas/Name" }
                seen: { $ref: "#/components/schemas/Seen" }
                revision: { type: integer }
                withdraw: { type: boolean }
      responses: &signOffResponses { "200": *saved, default: *error }
  /api/rooms/{id}/notes:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [people]
      security: &person [{ session: [] }, { token: [] }]
      summary: *listNotes
      parameters: *listNotesParameters
      responses: *listNotesResponses
  /api/rooms/{id}/notes/{slug}:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    get:
      tags: [people]
      security: *person
      summary: *getNote
      parameters: *getNoteParameters
      responses: *getNoteResponses
    put:
      tags: [people]
      security: *person
      summary: *writeNote
      parameters: *writeNoteParameters
      requestBody: *writeNoteRequestBody
      responses: *writeNoteResponses
    patch:
      tags: [people]
      security: *person
      summary: *markNote
      parameters: *markNoteParameters
      requestBody: *markNoteRequestBody
      responses: *markNoteResponses
    delete:
      tags: [people]
      security: *person
      summary: *deleteNote
      parameters: *deleteNoteParameters
      responses: *deleteNoteResponses
  /api/rooms/{id}/notes/{slug}/history:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    get:
      tags: [people]
      security: *person
      summary: *noteHistory
      parameters: *noteHistoryParameters
      responses: *noteHistoryResponses
  /api/rooms/{id}/notes/{slug}/diff:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    get:
      tags: [people]
      security: *person
      summary: *noteDiff
      parameters: *noteDiffParameters
      responses: *noteDiffResponses
  /api/rooms/{id}/notes/{slug}/signoff:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/NoteSlug" }]
    post:
      tags: [people]
      security: *person
      summary: *signOff
      parameters: *signOffParameters
      requestBody: *signOffRequestBody
      responses: *signOffResponses

components:
  parameters:
    NoteSlug: { name: slug, in: path, required: true, description: "Letters, digits, dots, dashes and underscores, in any case.", schema: { type: string, maxLength: 64 } }
  schemas:
    NoteWriter:
      type: object
      required: [name, role]
      properties:
        name: { type: string, description: "Ends in ` (left)` for a person or an agent that is no longer in the room, and is empty once the account is deleted." }
        role: { $ref: "#/components/schemas/Role" }
    NoteRevision:
      type: object
      required: [revision, title, size, author, updatedAt, signOffs]
      properties:
        revision: { type: integer, minimum: 1, description: "Never used twice for one slug, even after a deletion." }
        title: { type: string }
        size: { type: integer, description: The body's bytes. }
        author: { $ref: "#/components/schemas/NoteWriter" }
        updatedAt: { $ref: "#/components/schemas/Time" }
        signOffs:
          type: array
          items:
            allOf:
              - { $ref: "#/components/schemas/NoteWriter" }
              - { type: object, required: [signedAt], properties: { signedAt: { $ref: "#/components/schemas/Time" } } }
    Note:
      allOf:
        - { $ref: "#/components/schemas/NoteRevision" }
        - type: object
          required: [slug, tags, pinned]
          properties:
            slug: { type: string }
            tags: *tags
            pinned: { type: boolean }
            body: { type: string, description: Left out of a list. }
            html: { type: string, description: "The body rendered, when a person reads one note." }
            supersededBy: { type: integer, description: "The current revision, if this is an earlier one." }
    Notes:
      type: object
      required: [notes]
      properties:
        notes: { type: array, items: { $ref: "#/components/schemas/Note" } }
    NoteHistory:
      type: object
      required: [slug, revisions]
      properties:
        slug: { type: string }
        revisions: { type: array, items: { $ref: "#/components/schemas/NoteRevision" } }
    NoteDiff:
      type: object
      required: [slug, from, to, fromTitle, toTitle, diff]
      properties:
        slug: { type: string }
        from: { type: integer, description: 0 if no earlier revision is kept. }
        to: { type: integer }
        fromTitle: { type: string }
        toTitle: { type: string }
        diff: { type: string, description: The bodies' unified diff. Empty if they are the same. }
