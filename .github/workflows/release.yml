# Packs a library for every platform into one zip. A tag such as v0.1.0 also drafts a release.
# docs/shipping.md says what has been run.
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

jobs:
  # The only library that cannot be built on Linux.
  ios:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
      - uses: mamba-org/setup-micromamba@v3
      - run: cargo xtask build --platform ios-arm64
      - uses: actions/upload-artifact@v7
        with:
          name: libraries
          path: addons/wagtongue/bin
          if-no-files-found: error

  package:
    needs: ios
    # This image has the Android NDK, and sets ANDROID_NDK_HOME.
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/download-artifact@v8
        with:
          name: libraries
          path: libraries
      # Named, so that a missing NDK fails the run. `package` would only leave Android out.
      - run: cargo xtask test --platforms android-arm64 macos web-threads
      - run: cargo xtask package --all-platforms --libraries libraries
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: dist/*.zip
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        # This fails if the tag is not the version in Cargo.toml.
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes "dist/wagtongue-${GITHUB_REF_NAME#v}.zip"
