name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # Each binary is built on its own platform, so that the very file that ships is the one tested.
  build:
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, suffix: .exe }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task use-jsr
      - run: deno task compile ${{ matrix.target }}
      # Ubuntu 24.04 otherwise denies the runner's Chromium its sandbox, and the tests that drive it cannot start.
      - run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
        if: runner.os == 'Linux'
      - run: deno test -A --no-check --parallel tests/e2e
        env:
          NEXTPDF_TEST_BINARY: ${{ github.workspace }}/dist/nextpdf-mcp${{ matrix.suffix }}
      - run: npm install --global @anthropic-ai/mcpb@2.1.2
      - run: deno run -A config/release/package.ts ${{ matrix.target }} --tag "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist/release/
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Gather and check the checksums
        run: |
          cat ./*.sha256 > SHA256SUMS
          rm ./*.sha256
          sha256sum --check SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
