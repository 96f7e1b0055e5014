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
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Change an example, as regenerating a golden file would
        run: cp examples/after.mlir examples/before.mlir
      - id: irgitdiff
        uses: ./
        with:
          base: HEAD
          paths: examples
          junit: irgitdiff.xml
          fail-on: never
      - name: Check that the action saw the change
        env:
          VERDICT: ${{ steps.irgitdiff.outputs.verdict }}
        run: |
          test "$VERDICT" = different
          grep --quiet '<failure' irgitdiff.xml
