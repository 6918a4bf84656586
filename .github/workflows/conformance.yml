name: Conformance

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Both jobs run every fixture, on the older versions too.
  conformance:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: pinned versions
            flags: ""
          # A failure here alone often means that the provider has fixed a trap, and that a rule needs a version limit.
          - name: newest provider
            flags: --newest-provider
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm ci --ignore-scripts
      - run: npm run conformance -- ${{ matrix.flags }}
