version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        # Nothing is lost when these fail: they end a read, or follow a commit.
        - (*database/sql.Rows).Close
        - (*database/sql.Tx).Rollback
        - (io.ReadCloser).Close
        - (*github.com/gorilla/websocket.Conn).Close
        # A terminal that cannot be written cannot be told so.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    revive:
      enable-default-rules: true
      rules:
        - name: context-as-argument
          arguments: [{ allow-types-before: "*Bot,*Scheduler" }] # A handler is a method expression.
    # Imports point inward. Each list is all of this module that a layer may use.
    depguard:
      rules:
        sql:
          files: ["!**/store/*.go", "!**/store/internal/{sqldb,sqlite,postgres,schema}/*.go", "!**/internal/testing/storetest/*.go"]
          deny:
            - { pkg: database/sql, desc: only the store speaks SQL }
        discordgo:
          files: ["!**/internal/app/discord/*.go", "!**/internal/interaction/*.go", "!**/internal/testing/loadtest/*.go"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only the transport speaks to Discord }
        foundations:
          files: ["**/solver/*.go", "**/internal/safe/*.go", "**/internal/owner/*.go", "**/render/locales/*.go", "!$test"]
          deny: &inward
            - { pkg: clocksbot, desc: imports point inward }
        input:
          files: ["**/internal/input/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/internal/game, clocksbot/render/locales]
          deny: *inward
        game:
          files: ["**/internal/game/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver]
          deny: *inward
        live:
          files: ["**/internal/live/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/internal/game]
          deny: *inward
        news:
          files: ["**/internal/news/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/game]
          deny: *inward
        draw:
          files: ["**/internal/draw/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/game]
          deny: *inward
        interaction:
          files: ["**/internal/interaction/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/safe, clocksbot/internal/game, clocksbot/internal/live]
          deny: *inward
        store:
          files: ["**/store/*.go", "**/store/internal/{postgres,schema,sqldb,sqlite}/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/store/internal, clocksbot/internal/owner, clocksbot/internal/safe, clocksbot/internal/game, clocksbot/internal/live, clocksbot/internal/news]
          deny: *inward
        views-and-transport:
          files: ["**/render/*.go", "**/internal/app/discord/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/safe, clocksbot/internal/game, clocksbot/internal/live, clocksbot/internal/news, clocksbot/internal/interaction, clocksbot/internal/draw, clocksbot/render/locales]
          deny: *inward
        handlers:
          files: ["**/commands/*.go", "**/internal/app/schedule/*.go", "!$test"]
          list-mode: lax
          allow:
            - clocksbot/solver
            - clocksbot/store
            - clocksbot/render
            - clocksbot/internal/safe
            - clocksbot/internal/input
            - clocksbot/internal/game
            - clocksbot/internal/live
            - clocksbot/internal/news
            - clocksbot/internal/draw
            - clocksbot/internal/interaction
          deny: *inward
        try:
          files: ["**/internal/app/try/*.go"]
          deny:
            - { pkg: clocksbot/internal/app/discord, desc: bot try stands in for Discord }
        judge:
          files: ["**/internal/app/judge/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver]
          deny: *inward
        backups:
          files: ["**/internal/app/backups/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/store, clocksbot/internal/owner, clocksbot/internal/safe]
          deny: *inward
        metrics:
          files: ["**/internal/app/metrics/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/store, clocksbot/internal/safe, clocksbot/internal/app/config, clocksbot/internal/app/discord]
          deny: *inward
        test-kits:
          files: ["!**/internal/testing/**", "!$test"]
          deny:
            - { pkg: clocksbot/internal/testing, desc: these packages are for tests alone }
        fake:
          files: ["**/internal/testing/discordtest/*.go"]
          deny:
            - { pkg: clocksbot, desc: the fake shares nothing with the bot that it judges }

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes: [clocksbot]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
