version: "2"
sql:
  - engine: postgresql
    schema: sql/schema
    queries: sql/queries
    gen:
      go:
        package: db
        out: internal/server/postgres/db
        sql_package: pgx/v5
        emit_pointers_for_null_types: true
        omit_unused_structs: true
        query_parameter_limit: 2
        initialisms: [id, pk, uri, url]
        rename: { redirect_uris: RedirectURIs, room_pks: RoomPKs, muted_room_pks: MutedRoomPKs, over_count_pks: OverCountPKs, managed_pks: ManagedPKs, closed_pks: ClosedPKs, other_ids: OtherIDs, wake_ids: WakeIDs, ids: IDs, author_ids: AuthorIDs, message_ids: MessageIDs, agent_ids: AgentIDs, account_ids: AccountIDs }
        overrides:
          - db_type: uuid
            go_type: github.com/google/uuid.UUID
          - db_type: uuid
            nullable: true
            go_type: { import: github.com/google/uuid, type: UUID, pointer: true }
          - db_type: timestamptz
            go_type: time.Time
          - db_type: timestamptz
            nullable: true
            go_type: { import: time, type: Time, pointer: true }
