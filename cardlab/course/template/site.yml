# Publishes the course as a site. In Settings > Pages, set the source to GitHub Actions.
name: Site

# It runs when you start it from the Actions tab. To publish every push, add: push
on: [workflow_dispatch]

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  site:
    # The image has npm.
    runs-on: ubuntu-latest
    timeout-minutes: 20
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "PYTHON_VERSION"
          cache: pip
      - run: pip install -r requirements.txt
      - run: cardlab site --from . -o _site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _site
      - id: deployment
        uses: actions/deploy-pages@v4
