name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # The API is compared with an earlier commit's.
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26" # This takes the latest patch. go.mod would give 1.26.0, without security fixes.
          check-latest: true
      - run: .ci/run
