# Tests every change. On a tag such as v1.2.3, it then builds the release for each platform, and publishes nothing.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-latest
    # scripts/install fetches browsers by the names of Debian's packages.
    container:
      image: rust:1.95-bookworm
      options: --init
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup component add clippy rustfmt
      - run: scripts/test
      # scripts/tool installs the checkers with it.
      - if: github.ref_type == 'tag'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - if: github.ref_type == 'tag'
        run: scripts/test-release

  release:
    if: github.ref_type == 'tag'
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - name: The tag names the crate's version
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal --target wasm32-unknown-unknown
      - run: scripts/release
      - uses: actions/upload-artifact@v4
        with:
          name: armspan-${{ github.ref_name }}-${{ runner.os }}
          path: dist/release
          if-no-files-found: error
