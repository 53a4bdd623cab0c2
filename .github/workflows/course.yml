name: course

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    # On the weekly run the pins are dropped, to learn early of a release that changes a lesson.
    name: Python ${{ matrix.python }}, ${{ github.event_name == 'schedule' && 'newest' || 'tested' }} dependencies
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    env:
      PIP_CONSTRAINT: ${{ github.event_name != 'schedule' && 'constraints.txt' || '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: pip install -e '.[test,lint,site]'
      - run: ruff check . && mypy && mlcourse build --check
      - run: pytest
        env:
          MLCOURSE_FULL: "1"

  site:
    if: github.event_name != 'schedule'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -c constraints.txt -e '.[site]'
      - run: mlcourse site site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    # To publish, set Pages' source to GitHub Actions and the repository variable PUBLISH_SITE to true.
    if: vars.PUBLISH_SITE == 'true' && github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    needs: [test, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
