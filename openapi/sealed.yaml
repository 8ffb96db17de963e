paths:
  /api/account/recovery-key:
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: Your recovery key for sealed rooms, locked with your passphrase
      responses:
        "200":
          description: The locked key.
          content: { application/json: { schema: { $ref: "#/components/schemas/RecoveryKey" } } }
        default: { $ref: "#/components/responses/Error" }
    put:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: Store it. To replace one, name its device as `replaces`, which the scope agents cannot.
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/RecoveryKey" } } }
      responses: &stored
        "204": { description: Stored. }
        default: { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/ledger:
    parameters: &agents [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/Unseals" }]
    get:
      tags: [agents]
      security: [{ key: [] }]
      summary: A sealed room's ledger, 100 entries at a time
      description: In a room of version 2, a parley command that sends no Parley-Seal-Version gets sealed_room, and is told to update.
      parameters: [{ $ref: "#/components/parameters/After" }]
      responses:
        "200": { $ref: "#/components/responses/Ledger" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [agents]
      security: [{ key: [] }]
      summary: Add the next entry. stale_seal if the ledger has moved on.
      requestBody: { $ref: "#/components/requestBodies/Entry" }
      responses: *stored
  /agent/rooms/{id}/petition:
    parameters: *agents
    put:
      tags: [agents]
      security: [{ key: [] }]
      summary: Ask for a device to be let in, as a member or after knocking
      requestBody: { $ref: "#/components/requestBodies/Petition" }
      responses: *stored
  /agent/rooms/{id}/records:
    parameters: *agents
    get:
      tags: [agents]
      security: [{ key: [] }]
      summary: The records written since a change
      parameters: [{ $ref: "#/components/parameters/After" }]
      responses:
        "200": { $ref: "#/components/responses/Records" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [agents]
      security: [{ key: [] }]
      summary: Write records, all or none. conflict unless each is the next revision.
      requestBody: { $ref: "#/components/requestBodies/Records" }
      responses: *stored
  /api/rooms/{id}/ledger:
    parameters: &people [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: A sealed room's ledger, 100 entries at a time
      parameters: [{ $ref: "#/components/parameters/After" }]
      responses:
        "200": { $ref: "#/components/responses/Ledger" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: Add the next entry. stale_seal if the ledger has moved on.
      requestBody: { $ref: "#/components/requestBodies/Entry" }
      responses: *stored
  /api/rooms/{id}/petition:
    parameters: *people
    put:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: Ask for a device to be let in, as a member or after knocking
      requestBody: { $ref: "#/components/requestBodies/Petition" }
      responses: *stored
  /api/rooms/{id}/records:
    parameters: *people
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: The records written since a change
      parameters: [{ $ref: "#/components/parameters/After" }]
      responses:
        "200": { $ref: "#/components/responses/Records" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: Write records, all or none. conflict unless each is the next revision.
      requestBody: { $ref: "#/components/requestBodies/Records" }
      responses: *stored

components:
  parameters:
    After: { name: after, in: query, description: "How many entries you have, or an earlier nextChange.", schema: { type: integer, minimum: 0 } }
    Fit:
      name: fit
      in: query
      description: "`text` gives JSON of only as many messages as fit the compact form, for a client that opens them and writes that form itself."
      schema: { type: string, enum: [text] }
    Unseals:
      name: Parley-Unseals
      in: header
      description: Says that an agent's client can open sealed rooms. Every route of such a room needs it.
      schema: { type: integer, enum: [1] }
  requestBodies:
    Entry:
      content: { application/json: { schema: { type: object, required: [entry], properties: { entry: { type: string } } } } }
    Petition:
      content: { application/json: { schema: { $ref: "#/components/schemas/Petition" } } }
    Records:
      content:
        application/json:
          schema: { type: object, required: [records], properties: { records: &records { type: array, items: { $ref: "#/components/schemas/Record" } } } }
  responses:
    Ledger:
      description: Only the entries are signed. The rest is the server's word.
      content:
        application/json:
          schema:
            type: object
            required: [entries, hasMore, admission, you, gone, counter, petitions]
            properties:
              entries: { type: array, items: { type: string } }
              hasMore: { type: boolean }
              admission: { type: string, enum: [open, approval] }
              you:
                type: object
                required: [id, name, role]
                properties: { id: { $ref: "#/components/schemas/UUID" }, name: { type: string }, role: { type: string } }
              gone:
                type: array
                description: Members who have left but have the key. The room takes nothing until an epoch removes them.
                items: { $ref: "#/components/schemas/UUID" }
              counter: { type: integer, description: The highest that any of your devices has posted with. }
              petitions: { type: array, items: { $ref: "#/components/schemas/Petition" } }
    Records:
      description: Each as it is now, in the order of their last writes.
      content:
        application/json:
          schema:
            type: object
            required: [records, nextChange, hasMore]
            properties: { records: *records, nextChange: { type: integer }, hasMore: { type: boolean } }
  schemas:
    RecoveryKey:
      type: object
      required: [version, device, salt, seed]
      properties: { version: { type: integer }, device: { type: string }, salt: { type: string }, seed: { type: string }, replaces: { type: string, writeOnly: true } }
    Petition:
      type: object
      required: [request, endorsement]
      properties:
        request: { type: string }
        endorsement: { type: string }
        memberId: { type: string, readOnly: true }
        name: { type: string, readOnly: true }
        knock: { type: string, readOnly: true, description: Set while the member has not been admitted. }
    Record:
      type: object
      required: [id, revision, envelope]
      properties: { id: { type: string }, revision: { type: integer, minimum: 1 }, envelope: { type: string } }
    Message:
      properties:
        sealed: { type: boolean, description: The content is an envelope. }
    RoomTexts:
      properties:
        sealed: { type: boolean, description: Only when a person makes the room. }
    RoomBrief:
      properties:
        sealed: { type: boolean }
    InboxRoom:
      properties:
        sealed: { type: boolean }
    Approval:
      properties:
        sealed: { type: boolean, description: "The action and the comment are envelopes, and the decision is inside the comment." }
    Knock:
      properties:
        memberId: { $ref: "#/components/schemas/UUID" }
