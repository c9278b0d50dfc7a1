# A tag such as v0.1.0 makes a release with the program and the wheel for each system, and publishes the static site.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo xtask compat` reads release 1 from the history.
          fetch-depth: 0
      - name: The tag is the version
        run: test "v$(cargo pkgid sprouts | sed 's/.*[#@]//')" = "$GITHUB_REF_NAME"
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      - run: .ci/run

  build:
    needs: check
    strategy:
      matrix:
        include:
          # The oldest Linux on offer, as a binary needs the C library that it was built with.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --package sprouts --target "$TARGET"
      - name: Play a game
        if: matrix.target != 'x86_64-apple-darwin'
        run: '"target/$TARGET/release/sprouts" selfplay --spots 4 --seats perfect,easy --json'
      - name: Pack
        run: |
          name="sprouts-$GITHUB_REF_NAME-$TARGET"
          mkdir "$name" dist
          cp -r README.md LICENSE docs web/page/fonts/OFL.txt "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/release/sprouts.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/release/sprouts" "$name"
            tar czf "dist/$name.tar.gz" "$name"
          fi
      - name: Build the wheel
        run: |
          pip install "$(grep ^maturin python/requirements.txt | tr -d '\r')"
          maturin build --release --locked --target "$TARGET" --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.target }}
          path: dist

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          merge-multiple: true
      - run: sha256sum sprouts-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes sprouts-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: check
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo xtask site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - id: deploy
        uses: actions/deploy-pages@v4
