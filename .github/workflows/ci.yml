name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Lint, tests and sanitizers
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make lint test sanitize package
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: build/package/*.tar.gz

  site:
    name: The static site and the wasm32 wheel
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: make test-site
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-wasm32
          path: dist/*.whl

  wheels:
    name: Core tests and wheels on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: cmake -S . -B build/core
      - run: cmake --build build/core --config Release --parallel 4
      - run: ctest --test-dir build/core --build-config Release --output-on-failure
      - run: python -m pip install "cibuildwheel>=4.4,<5"
      # pyproject.toml says which Pythons, and runs pytest on each wheel.
      - run: python -m cibuildwheel --output-dir dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl
