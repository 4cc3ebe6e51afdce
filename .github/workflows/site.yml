# Publishes the web site on GitHub Pages. docs/reference/site.md says how to turn it on.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      course:
        description: A folder of lessons in this repository, in place of ours
      files:
        description: A folder of more files to publish

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[site]"
      - run: python -m ft_widget site site ${COURSE:+--course "$COURSE"} ${FILES:+--files "$FILES"}
        env:
          COURSE: ${{ inputs.course }}
          FILES: ${{ inputs.files }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
