version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  exclusions:
    presets:
      - std-error-handling
