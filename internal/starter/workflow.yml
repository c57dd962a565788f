# Fails a change that moves a figure out of the band that any scenario of the project expects.
name: Balance

on: [push, pull_request]

permissions:
  contents: read

env:
  # The project's folder, from the top of the repository.
  PROJECT: <<quote .Folder>>
  # Point this at wherever your team keeps Balance Lab. A tag or commit after the @ holds its results still.
  BALANCE: github.com/balancelab/balancelab/cmd/balance@<<.Version>>

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - run: go install "$BALANCE"
      - run: balance check "./$PROJECT" --format github
