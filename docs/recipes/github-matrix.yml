# Plays one scenario on four runners, then merges and judges the result.
# Save it in .github/workflows, and set the two values under env. For more runners, lengthen matrix.shard.
name: Balance sweep

on: [pull_request, workflow_dispatch]

permissions:
  contents: read

env:
  SCENARIO: sweep.toml
  # Point this at wherever your team keeps Balance Lab.
  BALANCE: github.com/balancelab/balancelab/cmd/balance@latest

jobs:
  # Built once, as all shards must come from one version.
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - run: GOBIN="$PWD" go install "$BALANCE"
      - uses: actions/upload-artifact@v7
        with:
          name: program
          path: balance

  play:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    env:
      INDEX: ${{ matrix.shard }}
      COUNT: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: program
          path: ${{ runner.temp }}
      - run: |
          chmod +x "$RUNNER_TEMP/balance"
          "$RUNNER_TEMP/balance" run "$SCENARIO" --shard "$INDEX/$COUNT" --out "shard-$INDEX.json"
      - uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  judge:
    needs: play
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          chmod +x balance
          ./balance merge shard-*.json --out result.json
      - uses: actions/upload-artifact@v7
        with:
          name: result
          path: result.json
          overwrite: true
      - run: ./balance check result.json --format github
