# Fails a change that moves a figure out of the band that a scenario expects.
name: Balance

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      # Point this at wherever your team keeps Balance Lab. Results are the same for one version.
      - run: go install github.com/balancelab/balancelab/cmd/balance@vVERSION
      - run: balance check duel.toml
