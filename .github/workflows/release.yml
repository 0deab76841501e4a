# A tag such as v0.1.0 builds each system's installers and attaches them to a draft release.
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

jobs:
  version:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Check that the tag is the version in pom.xml
        run: test "v$(mvn -q help:evaluate -Dexpression=project.version -DforceStdout)" = "$GITHUB_REF_NAME"

  build:
    uses: ./.github/workflows/build.yml
    with:
      # A run by hand, on any branch, gets no keys.
      sign: ${{ github.ref_type == 'tag' }}
    secrets: inherit

  draft:
    if: github.ref_type == 'tag'
    needs: [version, build]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum wakeline* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes wakeline* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
