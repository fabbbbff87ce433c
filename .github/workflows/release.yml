# Builds the programs, the wheels and the site. For a tag, it then makes a draft release and publishes the site.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  programs:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: mexcert-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          cargo install --locked --path crates/mexcert --root installed
          cargo install --locked --path crates/check --root installed
      - name: Try the programs
        run: |
          installed/bin/mexcert prove web/examples/nim.game --out tried
          installed/bin/mexcheck tried/*.cert.json
      - name: Pack
        run: |
          mv installed/bin "$NAME"
          cp LICENSE "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: ${{ env.NAME }}.tar.gz

  wheels:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15-intel, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out wheels
          manylinux: auto
      - name: Try the wheel
        run: |
          python -m pip install --no-index --find-links wheels mexcert
          python -c 'import mexcert, pathlib; assert mexcert.prove(pathlib.Path("web/examples/nim.game"), "bouton")'
      - uses: actions/upload-artifact@v4
        with:
          name: release-wheel-${{ matrix.os }}
          path: wheels

  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - run: tar -czf mexcert-site.tar.gz -C web/dist .
      - uses: actions/upload-artifact@v4
        with:
          name: release-site
          path: mexcert-site.tar.gz
      - uses: actions/upload-pages-artifact@v3
        with:
          path: web/dist

  draft:
    if: github.ref_type == 'tag'
    needs: [programs, wheels, site]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          path: files
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          (cd files && sha256sum -- *) > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes files/* SHA256SUMS

  pages:
    if: github.ref_type == 'tag'
    needs: draft
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
