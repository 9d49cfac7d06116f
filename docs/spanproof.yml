name: spanproof

on:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  # Deterministic checks. They need no keys, so they run on forks too.
  pr:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npx spanproof run golden/ --lane pr --save .spanproof/sessions --report-dir reports
      - run: npx spanproof selftest .spanproof/sessions
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with: { name: spanproof-pr, path: reports }

  # Adds the judge.
  nightly:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment: evaluation
    permissions: { contents: read, id-token: write }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - uses: aws-actions/configure-aws-credentials@v5
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: ${{ vars.AWS_REGION }}
      - run: npx spanproof run golden/ --lane nightly --repeat 3 --report-dir reports
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with: { name: spanproof-nightly, path: reports }

  # Scores with the deployed evaluators, and enforces the judge's calibration.
  release:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    environment: evaluation
    permissions: { contents: read, id-token: write }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - uses: aws-actions/configure-aws-credentials@v5
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: ${{ vars.AWS_REGION }}
      - run: npx spanproof run golden/ --lane release --remote --report-dir reports
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with: { name: spanproof-release, path: reports }
