# Runs the tests on each system, and builds, installs and starts each installer.
name: Build

on:
  push:
    branches: ["**"]
  pull_request:
  workflow_call:
    inputs:
      sign:
        description: Sign and notarise the installers, as far as the secrets exist.
        type: boolean
        default: false
    secrets:
      MACOS_CERTIFICATE: { required: false }
      MACOS_CERTIFICATE_PASSWORD: { required: false }
      MACOS_NOTARY_KEY: { required: false }
      MACOS_NOTARY_KEY_ID: { required: false }
      MACOS_NOTARY_ISSUER: { required: false }
      WINDOWS_CERTIFICATE: { required: false }
      WINDOWS_CERTIFICATE_PASSWORD: { required: false }

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - if: runner.os == 'Linux'
        run: sudo env "JAVA_HOME=$JAVA_HOME" "PATH=$PATH" .ci/run
      - if: runner.os != 'Linux'
        run: mvn --batch-mode --no-transfer-progress verify

  installers:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, so that the launcher needs no newer a glibc than users have.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xvfb xauth libgtk-3-0 libxtst6 rpm

      - name: Unpack the macOS signing keys
        if: inputs.sign && runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          NOTARY_KEY: ${{ secrets.MACOS_NOTARY_KEY }}
        run: |
          [[ -n $CERTIFICATE ]] || { echo "::warning::The .dmg is not signed."; exit 0; }
          keychain=$RUNNER_TEMP/signing.keychain-db
          lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings -lut 3600 "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          rm "$RUNNER_TEMP/signing.p12"
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain
          echo "MACOS_SIGNING_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"
          [[ -n $NOTARY_KEY ]] || { echo "::warning::The .dmg is not notarised."; exit 0; }
          echo "$NOTARY_KEY" >"$RUNNER_TEMP/notary.p8"
          echo "MACOS_NOTARY_KEY_FILE=$RUNNER_TEMP/notary.p8" >>"$GITHUB_ENV"

      - name: Unpack the Windows signing key
        if: inputs.sign && runner.os == 'Windows'
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
        run: |
          [[ -n $CERTIFICATE ]] || { echo "::warning::The .msi is not signed."; exit 0; }
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.pfx"
          echo "WINDOWS_CERTIFICATE_FILE=$RUNNER_TEMP/signing.pfx" >>"$GITHUB_ENV"

      - name: Build the installers, which runs the packaged app against its demo
        env:
          MACOS_NOTARY_KEY_ID: ${{ inputs.sign && runner.os == 'macOS' && secrets.MACOS_NOTARY_KEY_ID || '' }}
          MACOS_NOTARY_ISSUER: ${{ inputs.sign && runner.os == 'macOS' && secrets.MACOS_NOTARY_ISSUER || '' }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ inputs.sign && runner.os == 'Windows' && secrets.WINDOWS_CERTIFICATE_PASSWORD || '' }}
        run: installer/build

      - name: Delete the signing keys
        if: always() && inputs.sign
        run: |
          if [[ -e $RUNNER_TEMP/signing.keychain-db ]]; then security delete-keychain "$RUNNER_TEMP/signing.keychain-db"; fi
          rm -f "$RUNNER_TEMP/notary.p8" "$RUNNER_TEMP/signing.pfx"

      - name: Install and start each
        run: |
          for file in target/dist/*; do
            if [[ $file == *.rpm ]]; then
              docker run --rm --volume "$PWD:/wakeline:ro" --workdir /wakeline fedora:latest \
                bash -c 'dnf install -y xorg-x11-server-Xvfb xorg-x11-xauth && installer/check "$0"' "$file"
            else
              installer/check "$file"
            fi
          done

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error
          retention-days: 7
