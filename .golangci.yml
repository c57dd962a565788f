version: "2"
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
