name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

defaults:
  run:
    shell: bash

env:
  GH_TOKEN: ${{ github.token }}
  GH_REPO: ${{ github.repository }}

jobs:
  draft:
    runs-on: ubuntu-24.04
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md."

  build:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: ubuntu-22.04-arm, name: linux-aarch64 }
          - { os: macos-15, name: macos-aarch64 }
          - { os: windows-2025, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      ARCHIVE: codeclash-${{ matrix.name }}.tar.gz
      BINARY: codeclash${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.100 --profile minimal --target wasm32-unknown-unknown
      - run: cargo +1.100 build --release --locked
      - run: cp "target/release/$BINARY" public/rubik-license.txt . && tar -czf "$ARCHIVE" "$BINARY" README.md LICENSE rubik-license.txt
      - run: gh release upload "$GITHUB_REF_NAME" "$ARCHIVE"
