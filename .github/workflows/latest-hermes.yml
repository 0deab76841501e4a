# Runs the integration tests on the makers' newest release, so that a change in Hermes shows early.
name: Latest Hermes

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  integration:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      - name: Fetch the newest release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tag=$(gh release view --repo NousResearch/hermes-agent --json tagName --jq .tagName)
          echo "Tested against Hermes $tag." >>"$GITHUB_STEP_SUMMARY"
          git clone --depth 1 --branch "$tag" https://github.com/NousResearch/hermes-agent "$RUNNER_TEMP/hermes"
      - name: Install it, on the Python that it asks for
        run: |
          pipx install uv
          uv sync --project "$RUNNER_TEMP/hermes" --extra web
      - name: Run the integration tests
        run: >
          sudo env "JAVA_HOME=$JAVA_HOME" "PATH=$PATH" .ci/run
          -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false
          "-Dhermes.executable=$RUNNER_TEMP/hermes/.venv/bin/hermes"
