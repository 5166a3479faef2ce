name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    # The image has Chromium, its fonts and npm.
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: The README's test command
        env:
          CARDLAB_REQUIRE_BROWSER: "1"
        run: python3 -m venv .venv && .venv/bin/pip install -e ".[test]" && .venv/bin/pytest -n auto
      - name: The slow tests
        env:
          CARDLAB_REQUIRE_BROWSER: "1"
        run: .venv/bin/pytest -m slow -n auto
      - name: ruff, mypy and the order of imports
        if: matrix.python == '3.11'
        run: |
          .venv/bin/pip install -e ".[dev]"
          .venv/bin/ruff check .
          .venv/bin/ruff format --check .
          .venv/bin/mypy
          .venv/bin/lint-imports --no-cache
      - name: The lowest versions that pyproject.toml allows
        if: matrix.python == '3.11'
        run: PATH="$PWD/.venv/bin:$PATH" bash .ci/lowest "$RUNNER_TEMP/lowest"
