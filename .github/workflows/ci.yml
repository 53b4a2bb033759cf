name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  dev:
    name: ./dev ${{ matrix.command }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        command: [lint, test, compare, sanitize, release]
    env:
      SUNBAKE_WERROR: "ON"
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - if: matrix.command == 'lint'
        uses: mamba-org/setup-micromamba@v2
      - run: ./dev ${{ matrix.command }}
      - if: matrix.command == 'release'
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.command }}
          if-no-files-found: error
          path: |
            build-windows/sunbake-*.zip
            build/packages/sunbake*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: dev
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
      - name: Attach the packages to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          find packages -type f -exec gh release upload --clobber "$GITHUB_REF_NAME" {} +
