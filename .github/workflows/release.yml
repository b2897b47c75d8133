# Builds the library for each system and packs them into one zip. A tag such as v0.1.0 also drafts
# a release. docs/shipping.md says what has been run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUST: "1.94"
  BUILD: cargo build --locked --release --package wagtongue-godot

jobs:
  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: docker://rhysd/actionlint:1.7.7

  linux:
    runs-on: ubuntu-24.04
    # A library runs on the glibc that it was linked with, or a later one. This has 2.28.
    container: almalinux:8
    steps:
      - run: dnf install --assumeyes gcc git
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
      - run: $BUILD
      - name: Check the glibc that it needs
        run: |
          newest=$(objdump -T target/release/libwagtongue_godot.so | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -1)
          test "$(printf '%s\n' "$newest" GLIBC_2.28 | sort -V | tail -1)" = GLIBC_2.28
      - uses: actions/upload-artifact@v4
        with:
          name: library-linux
          path: target/release/libwagtongue_godot.so
          if-no-files-found: error

  windows:
    runs-on: windows-2025
    env:
      # Players then need no Visual C++ runtime.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
      - run: $BUILD
      - uses: actions/upload-artifact@v4
        with:
          name: library-windows
          path: target/release/wagtongue_godot.dll
          if-no-files-found: error

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
          targets: aarch64-apple-darwin, x86_64-apple-darwin
      - run: $BUILD --target aarch64-apple-darwin --target x86_64-apple-darwin
      - name: Join both processors into one library
        run: |
          lipo -create target/*-apple-darwin/release/libwagtongue_godot.dylib -output libwagtongue_godot.dylib
          codesign --force --sign - libwagtongue_godot.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: library-macos
          path: libwagtongue_godot.dylib
          if-no-files-found: error

  package:
    needs: [lint, linux, windows, macos]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: libraries
      - run: cargo xtask package --libraries libraries
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        # This fails if the tag is not the version in Cargo.toml.
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes "dist/wagtongue-${GITHUB_REF_NAME#v}.zip"
