# Not yet run: this workflow has only been checked with actionlint, and the tests have run only on Linux.
name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  # Every check, with no test skipped.
  linux:
    runs-on: ubuntu-24.04
    container: python:3.11-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

  # Tests that need desktop MicroPython, Chromium or OpenSCAD skip themselves here,
  # and so do the emulator's on the Intel Mac, which has no numba.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-26-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python start.py test -q

  # Where a package that only `build` needs has no wheel, the game must still install and play.
  play:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-11-arm, python: "3.13"}
          - {os: windows-latest, python: "3.15"}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          allow-prereleases: true
      - run: python start.py play --script docs/scripts/gearit-race.txt --screenshot race.png

  # The oldest versions that pyproject.toml allows, on the oldest Python, under the tests that use them.
  oldest:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: |
          uv venv --python 3.11
          uv pip install --resolution lowest-direct -e .
          uv pip install hypothesis pyfatfs==1.1.0 pytest
          uv pip install --no-deps -r host_tests/drivers.txt
      - run: >-
          .venv/bin/pytest -q host_tests/analysis host_tests/chip
          host_tests/simulator/test_{commands,scripts,server}.py

  # The pinned runtimes still come from their makers with the right checksums, and the game runs on both.
  # These commands have run only on a cache that was filled beforehand, so the runtimes' and ssd1306.py's
  # downloads are untried.
  emulator:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      GLOVEBOX_CACHE: ${{ github.workspace }}/runtimes
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install '.[emulator]'
      - name: Download the runtimes and their drivers
        shell: python
        run: |
          from glovebox_tools.chip import downloads

          for runtime in downloads.RUNTIME_URLS:
              downloads.firmware(runtime, "pico")
              downloads.drivers(runtime, None)
      - run: glovebox emulate first-power-on gearit --images "$GLOVEBOX_CACHE"
