# This workflow passes actionlint, but it has never been run.
name: CI

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
      - name: Install the libraries for sound and gamepads
        if: runner.os == 'Linux'
        run: .ci/packages libasound2 libudev1
      - run: cargo test

  packages:
    runs-on: ubuntu-24.04
    # Debian 12, so that the Linux packages need no later C library than it has.
    container: rust:1-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Let Git read a clone that another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/packages python3
      - run: rustup target add x86_64-pc-windows-gnu
      - run: .ci/package
      - uses: actions/upload-artifact@v6
        with:
          name: packages
          if-no-files-found: error
          path: |
            target/dist/*.crate
            target/dist/*.deb
            target/dist/*.tar.gz
            target/dist/*.zip
