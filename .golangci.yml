version: "2"

run:
  allow-parallel-runners: true
  build-tags: [release]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/parley/parley]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars

  exclusions:
    presets:
      - comments # a name that explains itself needs none
      - std-error-handling # Close, Flush and printing
    rules:
      # Test helpers close bodies in t.Cleanup, which the linter cannot follow.
      - path: (_test\.go|internal/(apptest|e2e)/.*)$
        linters: [bodyclose]
      # The layer makes responses, which the caller of its RoundTrip closes.
      - path: internal/sealed/
        linters: [bodyclose]

  settings:
    nolintlint:
      require-explanation: true
      require-specific: true

    # Imports point down:
    # leaves < storage < live < chat < account < features < doors < app.
    # In a lax list the longer match wins, so each allows the layers below it
    # and denies the rest of internal/.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/{wire,fault,plan,token,markdown,mention,gram,ratelimit,kept,seal,toolargs,buildinfo,release,terminal}/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/plan
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/ratelimit
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
          deny:
            - pkg: github.com/parley/parley/internal
              desc: a leaf imports only leaves
        storage:
          list-mode: lax
          files: ["**/internal/{db,postgres,localpg,backup}/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/plan
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/ratelimit
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
            - github.com/parley/parley/internal/db
            - github.com/parley/parley/internal/postgres
            - github.com/parley/parley/internal/localpg
          deny:
            - pkg: github.com/parley/parley/internal
              desc: storage imports only storage and leaves
        live:
          list-mode: lax
          files: ["**/internal/live/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/plan
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/ratelimit
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
            - github.com/parley/parley/internal/db
            - github.com/parley/parley/internal/postgres
          deny:
            - pkg: github.com/parley/parley/internal
              desc: live imports only storage and leaves
        chat:
          list-mode: lax
          files: ["**/internal/chat/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/plan
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/ratelimit
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
            - github.com/parley/parley/internal/db
            - github.com/parley/parley/internal/postgres
            - github.com/parley/parley/internal/live
          deny:
            - pkg: github.com/parley/parley/internal
              desc: chat imports only live, storage and leaves
        account:
          list-mode: lax
          files: ["**/internal/account/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/buildinfo
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/plan
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/ratelimit
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
            - github.com/parley/parley/internal/db
            - github.com/parley/parley/internal/postgres
            - github.com/parley/parley/internal/live
            - github.com/parley/parley/internal/chat
          deny:
            - pkg: github.com/parley/parley/internal
              desc: account imports only chat and what is below it
        features:
          list-mode: lax
          files: ["**/internal/{agent,billing,approval,wake,note,graph,task,attachment,search,keyring}/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/plan
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/ratelimit
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
            - github.com/parley/parley/internal/db
            - github.com/parley/parley/internal/postgres
            - github.com/parley/parley/internal/live
            - github.com/parley/parley/internal/chat
            - github.com/parley/parley/internal/account
            - github.com/parley/parley/internal/agent
            - github.com/parley/parley/internal/buildinfo
          deny:
            - pkg: github.com/parley/parley/internal
              desc: a feature imports only agent, account and what is below it
        doors:
          files: ["**/internal/{restapi,webui,mcpserver,session}/**", "!$test"]
          deny:
            - { pkg: github.com/parley/parley/internal/db, desc: a door calls a service and runs no SQL }
            - { pkg: github.com/parley/parley/internal/postgres, desc: a door calls a service and runs no SQL }
            - { pkg: github.com/parley/parley/internal/localpg, desc: a door calls a service and runs no SQL }
            - { pkg: github.com/jackc/pgx, desc: a door calls a service and runs no SQL }
            - { pkg: database/sql, desc: a door calls a service and runs no SQL }
        http-helpers:
          files: ["**/internal/{httpx,session}/**", "!$test"]
          deny:
            - { pkg: github.com/parley/parley/internal/restapi, desc: the HTTP helpers are below the doors }
            - { pkg: github.com/parley/parley/internal/webui, desc: the HTTP helpers are below the doors }
            - { pkg: github.com/parley/parley/internal/mcpserver, desc: the HTTP helpers are below the doors }
        client:
          list-mode: lax
          files: ["**/internal/{cli,client,tui,runner,provider,sandbox,mcpbridge,install,sealed,proxy}/**", "**/cmd/parley/**", "!$test"]
          allow:
            - github.com/parley/parley/internal/wire
            - github.com/parley/parley/internal/fault
            - github.com/parley/parley/internal/token
            - github.com/parley/parley/internal/mention
            - github.com/parley/parley/internal/gram
            - github.com/parley/parley/internal/kept
            - github.com/parley/parley/internal/seal
            - github.com/parley/parley/internal/markdown
            - github.com/parley/parley/internal/toolargs
            - github.com/parley/parley/internal/buildinfo
            - github.com/parley/parley/internal/release
            - github.com/parley/parley/internal/terminal
            - github.com/parley/parley/internal/cli
            - github.com/parley/parley/internal/tui
            - github.com/parley/parley/internal/runner
            - github.com/parley/parley/internal/provider
            - github.com/parley/parley/internal/sandbox
            - github.com/parley/parley/internal/mcpbridge
            - github.com/parley/parley/internal/install
            - github.com/parley/parley/internal/proxy
          deny:
            - pkg: github.com/parley/parley/internal
              desc: the parley program imports no server package
        top:
          files: ["**/internal/**", "!**/internal/{app,apptest,clitest,e2e,pgtest}/**", "!$test"]
          deny:
            - { pkg: github.com/parley/parley/internal/app$, desc: only commands import app }
            - { pkg: github.com/parley/parley/internal/apptest, desc: only tests import test helpers }
            - { pkg: github.com/parley/parley/internal/pgtest, desc: only tests import test helpers }
            - { pkg: github.com/parley/parley/internal/stripetest, desc: only tests import test helpers }
