# Runs the tests on each operating system. For a tag, also uploads the packages as artifacts.
# It publishes nothing to a registry.
name: CI

on: [push, pull_request]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.100"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, packages: cli rust c python js web }
          - { os: macos-latest, packages: cli c python }
          - { os: windows-latest, packages: cli python }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.100 --profile minimal --target wasm32-unknown-unknown --no-self-update
      - run: cargo test --locked

      - if: github.ref_type == 'tag'
        uses: actions/setup-python@v7
        with: { python-version: "3.14" }
      - if: github.ref_type == 'tag'
        uses: actions/setup-node@v7
        with: { node-version: 26 }
      - if: github.ref_type == 'tag'
        run: cargo xtask package ${{ matrix.packages }}
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.os }}
          path: target/dist
          if-no-files-found: error
