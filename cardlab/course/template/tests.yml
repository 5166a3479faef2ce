# Runs every cell of every notebook, and compares its outputs with the stored ones.
name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "PYTHON_VERSION"
          cache: pip
      - run: pip install -r requirements.txt
      - run: pytest
