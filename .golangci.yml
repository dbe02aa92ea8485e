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
    # Imports point inward. Each list is all of this module that a layer may use.
    depguard:
      rules:
        sql:
          files: ["!**/store/*.go", "!**/internal/storetest/*.go"]
          deny:
            - { pkg: database/sql, desc: only the store speaks SQL }
        discordgo:
          files: ["!**/internal/discord/*.go", "!**/internal/loadtest/*.go"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only the transport speaks to Discord }
        solver:
          files: ["**/solver/*.go", "!$test"]
          deny: &inward
            - { pkg: clocksbot, desc: imports point inward }
        game:
          files: ["**/internal/game/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/zone]
          deny: *inward
        interaction:
          files: ["**/internal/interaction/*.go", "**/store/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/zone, clocksbot/internal/game]
          deny: *inward
        views-and-transport:
          files: ["**/render/*.go", "**/internal/discord/*.go", "!$test"]
          list-mode: lax
          allow: [clocksbot/solver, clocksbot/internal/zone, clocksbot/internal/game, clocksbot/internal/interaction]
          deny: *inward
        handlers:
          files: ["**/commands/*.go", "**/internal/schedule/*.go", "**/internal/console/*.go", "!$test"]
          list-mode: lax
          allow:
            - clocksbot/solver
            - clocksbot/store
            - clocksbot/render
            - clocksbot/internal/zone
            - clocksbot/internal/game
            - clocksbot/internal/interaction
          deny: *inward
        fake:
          files: ["**/internal/discordtest/*.go"]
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
