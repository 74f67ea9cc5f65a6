# Publishes the app on GitHub Pages. Once, under Settings > Pages, set the source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - id: pages
        uses: actions/configure-pages@v5
      - run: npm ci --ignore-scripts
      - run: npm run build
        env:
          # So that links made in the single file point at the hosted copy.
          VOLRACE_PUBLIC_URL: ${{ steps.pages.outputs.base_url }}/
      - run: cp dist/volrace.html dist/page/
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/page
      - id: deployment
        uses: actions/deploy-pages@v4
