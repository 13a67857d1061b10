# The tests download JDT LS and Java. Those that need an editor, Debian's jars or PyTorch skip
# themselves here; .ci/run covers them.
name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1" # The tests read their own files as UTF-8.
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: pyproject.toml
      - run: python -m pip install --editable ".[dev]"
      - run: python -m pytest -rs --numprocesses=auto --dist=loadfile

  lowest-versions:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pipx install uv
      - run: uv pip install --system --resolution lowest-direct --editable ".[dev]"
      - run: python -m pytest -rs --numprocesses=auto --dist=loadfile
