# Checks the bar.game and evidence/ of the tutorial. Save it as .github/workflows/check.yml.
name: certificates
on: [push, pull_request]
permissions:
  contents: read
env:
  # The one placeholder: the address from which git clones mexcert. Write it here, or set this repository variable.
  MEXCERT_REPOSITORY: ${{ vars.MEXCERT_REPOSITORY }}
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install mexcert
        run: cargo install --locked --git "$MEXCERT_REPOSITORY" mexcert
      - name: Every claim has its proof
        run: mexcert verify evidence --against bar.game
