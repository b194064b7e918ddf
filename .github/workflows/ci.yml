# Runs .ci/run on every change. For a tag such as v1.2.3, it then drafts a release of the files that .ci/release builds.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # .ci/run installs its tools from Debian, as root.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: .ci/run

  build:
    if: github.ref_type == 'tag'
    needs: check
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, file: x86_64-unknown-linux-musl }
          - { os: ubuntu-latest, file: x86_64-pc-windows-gnu }
          - { os: macos-latest, file: aarch64-apple-darwin }
          - { os: macos-latest, file: x86_64-apple-darwin }
          - { os: ubuntu-latest, file: site }
          # A wheel needs a C library as new as the one that it was built with.
          - { os: ubuntu-22.04, file: wheel }
          - { os: macos-latest, file: wheel }
          - { os: windows-latest, file: wheel }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup toolchain install stable --profile minimal --no-self-update && rustup default stable
      - if: matrix.file == 'x86_64-unknown-linux-musl'
        run: sudo apt-get update && sudo apt-get install -y musl
      - if: matrix.file == 'x86_64-pc-windows-gnu'
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - if: matrix.file == 'wheel'
        run: pipx install maturin wheel
      - run: .ci/release ${{ matrix.file }}
        env:
          RELEASE_TAG: ${{ github.ref_name }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.file }}-${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --title "$GITHUB_REF_NAME" --notes "" ./*
        env:
          GH_TOKEN: ${{ github.token }}
