name: Test

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task use-jsr
      - name: Install outside checkers
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y qpdf poppler-utils mupdf-tools zbar-tools dmtx-utils
          npm install --global @anthropic-ai/mcpb@2.1.2
      # Ubuntu 24.04 otherwise denies the runner's Chromium its sandbox, and the tests that drive it cannot start.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        if: runner.os == 'Linux'
      - run: deno task check
      - run: deno task test
