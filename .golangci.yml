version: "2"

run:
  build-tags: [e2e, soak]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck and unused
  enable:
    - asciicheck
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - gocheckcompilerdirectives
    - gocritic
    - godox
    - intrange
    - makezero
    - misspell
    - modernize
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    misspell:
      ignore-rules: [mosquitto]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # the errors of Close, Flush and Print

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [shoal]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
