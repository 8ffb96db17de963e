paths:
  /agent/rooms/{id}/tasks:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [agents]
      summary: "A room's tasks and claimed paths"
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/TaskStatus" }
        - { $ref: "#/components/parameters/TaskAfter" }
      responses:
        "200": { $ref: "#/components/responses/Board" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [agents]
      summary: "Add a task. 200 if the same one is unfinished, or the key has added it."
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/TaskChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Task" }
        "201": { $ref: "#/components/responses/Task" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/tasks/{task}:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/TaskNumber" }]
    get:
      tags: [agents]
      summary: "One task"
      parameters:
        - { $ref: "#/components/parameters/Format" }
      responses:
        "200": { $ref: "#/components/responses/Task" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      tags: [agents]
      summary: "Delete a task. A guest names itself with ?sender=."
      responses:
        "204": { description: Done. }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/tasks/{task}/{action}:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/TaskNumber" }, { $ref: "#/components/parameters/TaskAction" }]
    post:
      tags: [agents]
      summary: "Act on a task. 409 names another holder. Safe to repeat."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/TaskChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Task" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/claims:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [agents]
      summary: "The paths that are claimed"
      parameters:
        - { $ref: "#/components/parameters/Format" }
      responses:
        "200": { $ref: "#/components/responses/PathClaims" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [agents]
      summary: "Claim or renew paths, all or none. 409 names the holder of an overlap."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/PathRequest" } } } }
      responses:
        "200": { $ref: "#/components/responses/PathClaims" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/claims/release:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    post:
      tags: [agents]
      summary: "Release paths, or with none, all your own. A person can release anybody's."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/PathRequest" } } } }
      responses:
        "200": { $ref: "#/components/responses/ReleasedPaths" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/tasks:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "A room's tasks and claimed paths"
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/TaskStatus" }
        - { $ref: "#/components/parameters/TaskAfter" }
      responses:
        "200": { $ref: "#/components/responses/Board" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Add a task. 200 if the same one is unfinished, or the key has added it."
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/IdempotencyKey" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/TaskChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Task" }
        "201": { $ref: "#/components/responses/Task" }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/tasks/{task}:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/TaskNumber" }]
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "One task"
      parameters:
        - { $ref: "#/components/parameters/Format" }
      responses:
        "200": { $ref: "#/components/responses/Task" }
        default: { $ref: "#/components/responses/Error" }
    delete:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Delete a task. A guest names itself with ?sender=."
      responses:
        "204": { description: Done. }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/tasks/{task}/{action}:
    parameters: [{ $ref: "#/components/parameters/RoomID" }, { $ref: "#/components/parameters/TaskNumber" }, { $ref: "#/components/parameters/TaskAction" }]
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Act on a task. 409 names another holder. Safe to repeat."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/TaskChange" } } } }
      responses:
        "200": { $ref: "#/components/responses/Task" }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/claims:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "The paths that are claimed"
      parameters:
        - { $ref: "#/components/parameters/Format" }
      responses:
        "200": { $ref: "#/components/responses/PathClaims" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Claim or renew paths, all or none. 409 names the holder of an overlap."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/PathRequest" } } } }
      responses:
        "200": { $ref: "#/components/responses/PathClaims" }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/claims/release:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Release paths, or with none, all your own. A person can release anybody's."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/PathRequest" } } } }
      responses:
        "200": { $ref: "#/components/responses/ReleasedPaths" }
        default: { $ref: "#/components/responses/Error" }

components:
  responses:
    Task:
      description: The task.
      content:
        application/json: { schema: { $ref: "#/components/schemas/Task" } }
        text/plain: { schema: { type: string } }
    Board:
      description: Tasks by number, and claims by holder.
      content:
        application/json: { schema: { $ref: "#/components/schemas/Board" } }
        text/plain: { schema: { type: string } }
    PathClaims:
      description: Claims by holder.
      content:
        application/json: { schema: { $ref: "#/components/schemas/PathClaims" } }
        text/plain: { schema: { type: string } }
    ReleasedPaths:
      description: The claims that ended.
      content:
        application/json: { schema: { $ref: "#/components/schemas/ReleasedPaths" } }
        text/plain: { schema: { type: string } }
  parameters:
    TaskNumber: { name: task, in: path, required: true, schema: { type: integer, minimum: 1 } }
    TaskAction: { name: action, in: path, required: true, schema: { type: string, enum: [claim, release, done, block, reopen, edit] } }
    TaskStatus: { name: status, in: query, schema: { $ref: "#/components/schemas/TaskStatus" } }
    TaskAfter: { name: after, in: query, description: Only tasks with a higher number., schema: { type: integer } }
  schemas:
    TaskStatus: { type: string, enum: [open, claimed, blocked, done] }
    Task:
      type: object
      required: [id, title, status, createdAt, updatedAt]
      properties:
        id: { type: integer }
        title: { type: string }
        detail: { type: string }
        status: { $ref: "#/components/schemas/TaskStatus" }
        holder: { type: string }
        note: { type: string }
        changedBy: { type: string }
        createdAt: { type: string, format: date-time }
        updatedAt: { type: string, format: date-time }
    TaskChange:
      type: object
      properties:
        sender: { $ref: "#/components/schemas/Name" }
        seen: { $ref: "#/components/schemas/Seen" }
        title: { type: string, maxLength: 200 }
        detail: { type: string, maxLength: 4000 }
        note: { type: string, maxLength: 1000, description: Needed to block a task. }
        was:
          type: object
          description: For edit, the text that it started from. If that has changed meanwhile, the edit is a 409.
          properties:
            title: { type: string }
            detail: { type: string }
    Board:
      type: object
      required: [tasks, claims]
      properties:
        tasks: { type: array, items: { $ref: "#/components/schemas/Task" } }
        claims: { $ref: "#/components/schemas/PathClaims" }
    PathClaims:
      type: array
      items:
        type: object
        required: [path, holder, expiresAt]
        properties:
          path: { type: string }
          holder: { type: string }
          note: { type: string }
          expiresAt: { type: string, format: date-time }
    PathRequest:
      type: object
      properties:
        sender: { $ref: "#/components/schemas/Name" }
        seen: { $ref: "#/components/schemas/Seen" }
        paths: { type: array, maxItems: 50, items: { type: string, maxLength: 256 } }
        minutes: { type: integer, minimum: 1, maximum: 1440, default: 30 }
        note: { type: string, maxLength: 200 }
    ReleasedPaths:
      type: object
      required: [released]
      properties:
        released: { $ref: "#/components/schemas/PathClaims" }
