paths:
  /agent/rooms/{id}/graph:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [agents]
      summary: "The triples that match, oldest first, or a node's neighbourhood, nearest first"
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/GraphPattern" }
        - { $ref: "#/components/parameters/GraphText" }
        - { $ref: "#/components/parameters/GraphDepth" }
        - { $ref: "#/components/parameters/GraphLimit" }
        - { $ref: "#/components/parameters/GraphOffset" }
      responses:
        "200": { $ref: "#/components/responses/Triples" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [agents]
      summary: "Assert triples, all or none. Safe to repeat."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Assertion" } } } }
      responses:
        "200": { $ref: "#/components/responses/GraphChange" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /agent/rooms/{id}/graph/retract:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    post:
      tags: [agents]
      summary: "Retract the triples that match. An empty pattern is refused."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/TriplePattern" } } } }
      responses:
        "200": { $ref: "#/components/responses/GraphChange" }
        "202": { $ref: "#/components/responses/Pending" }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/graph:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    get:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "The triples that match, oldest first, or a node's neighbourhood, nearest first"
      parameters:
        - { $ref: "#/components/parameters/Format" }
        - { $ref: "#/components/parameters/GraphPattern" }
        - { $ref: "#/components/parameters/GraphText" }
        - { $ref: "#/components/parameters/GraphDepth" }
        - { $ref: "#/components/parameters/GraphLimit" }
        - { $ref: "#/components/parameters/GraphOffset" }
      responses:
        "200": { $ref: "#/components/responses/Triples" }
        default: { $ref: "#/components/responses/Error" }
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Assert triples, all or none. Safe to repeat."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/Assertion" } } } }
      responses:
        "200": { $ref: "#/components/responses/GraphChange" }
        default: { $ref: "#/components/responses/Error" }
  /api/rooms/{id}/graph/retract:
    parameters: [{ $ref: "#/components/parameters/RoomID" }]
    post:
      tags: [people]
      security: [{ session: [] }, { token: [] }]
      summary: "Retract the triples that match. An empty pattern is refused."
      parameters:
        - { $ref: "#/components/parameters/Format" }
      requestBody: { content: { application/json: { schema: { $ref: "#/components/schemas/TriplePattern" } } } }
      responses:
        "200": { $ref: "#/components/responses/GraphChange" }
        default: { $ref: "#/components/responses/Error" }

components:
  responses:
    Triples:
      description: A page of triples.
      content:
        application/json: { schema: { $ref: "#/components/schemas/Triples" } }
        text/plain: { schema: { type: string } }
    GraphChange:
      description: What changed.
      content:
        application/json: { schema: { $ref: "#/components/schemas/GraphChange" } }
        text/plain: { schema: { type: string } }
  parameters:
    GraphPattern: { name: pattern, in: query, style: form, explode: true, schema: { $ref: "#/components/schemas/TriplePattern" } }
    GraphText: { name: q, in: query, description: Text anywhere in a triple., schema: { type: string } }
    GraphDepth: { name: depth, in: query, description: Steps from node., schema: { type: integer, minimum: 1, maximum: 5, default: 1 } }
    GraphLimit: { name: limit, in: query, schema: { type: integer, minimum: 1, maximum: 1000, default: 100 } }
    GraphOffset: { name: offset, in: query, schema: { type: integer, minimum: 0 } }
  schemas:
    Triple:
      type: object
      required: [source, predicate, target]
      properties:
        source: { type: string, maxLength: 200 }
        predicate: { type: string, maxLength: 200 }
        target: { type: string, maxLength: 200 }
        sourceType: { type: string, maxLength: 200 }
        targetType: { type: string, maxLength: 200 }
        sourceLabel: { type: string, maxLength: 200 }
        targetLabel: { type: string, maxLength: 200 }
        label: { type: string, maxLength: 200 }
        properties: { type: object, additionalProperties: true, description: "At most 1,000 characters of JSON." }
    Assertion:
      type: object
      description: The fields of one triple may stand in place of the list.
      properties:
        sender: { $ref: "#/components/schemas/Name" }
        seen: { $ref: "#/components/schemas/Seen" }
        triples: { type: array, maxItems: 500, items: { $ref: "#/components/schemas/Triple" } }
    TriplePattern:
      type: object
      properties:
        sender: { $ref: "#/components/schemas/Name" }
        seen: { $ref: "#/components/schemas/Seen" }
        source: { type: string }
        predicate: { type: string }
        target: { type: string }
        sourceType: { type: string }
        targetType: { type: string }
        node: { type: string, description: Either end. }
    Triples:
      type: object
      required: [triples, total]
      properties:
        triples: { type: array, items: { $ref: "#/components/schemas/Triple" } }
        total: { type: integer, description: On all pages. }
        nextOffset: { type: integer, description: Only if the answer was cut short. }
        deeper: { type: boolean, description: The neighbourhood goes on beyond this depth. }
    GraphChange:
      type: object
      required: [added, retracted, total]
      properties:
        added: { type: integer }
        retracted: { type: integer }
        total: { type: integer }
