name: CI

on:
  push:
    branches: [main]
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13", "3.14"]
    # Debian 12 has the LLVM and MLIR packages that the tests use.
    container: python:${{ matrix.python }}-bookworm
    steps:
      - uses: actions/checkout@v7
      - name: Get Go, which builds actionlint
        uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Take over the workspace, as git refuses another user's repository
        run: chown -R root .
      - run: .ci/run

  action:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        container: ["", "buildpack-deps:noble-scm", "python:3.11-bookworm"]
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v7
      - name: Change an example, as regenerating a golden file would
        run: cp examples/after.mlir examples/before.mlir
      - id: irgitdiff
        uses: ./
        with:
          base: HEAD
          paths: examples
          junit: irgitdiff.xml
          html: irgitdiff-${{ strategy.job-index }}.html
          fail-on: never
      - name: Check that the action saw the change
        env:
          VERDICT: ${{ steps.irgitdiff.outputs.verdict }}
        run: |
          test "$VERDICT" = different
          grep --quiet '<failure' irgitdiff.xml
          grep --quiet 'op-added' irgitdiff-*.html
