# Checks your workbooks each time that you push. It fails until every function passes.
# Copy this file to .github/workflows/check.yml in your own repository.
# Also copy requirements.txt and the folder vendor from the course to the top of it.
name: Check

on: [push]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        # Keep only the workbooks that you were asked to do.
        workbook: [workbook_twenty_one.ipynb, workbook_old_maid.ipynb]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "PYTHON_VERSION"
          cache: pip
      - run: pip install -r requirements.txt
      - run: cardlab check "${{ matrix.workbook }}"
