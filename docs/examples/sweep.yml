# Spreads a sweep of the tutorial's bar.game over jobs, then confirms the whole range.
# Save it as .github/workflows/sweep.yml.
name: sweep
on: workflow_dispatch
permissions:
  contents: read
env:
  # The one placeholder: the address from which git clones mexcert. Write it here, or set this repository variable.
  MEXCERT_REPOSITORY: ${{ vars.MEXCERT_REPOSITORY }}
jobs:
  prove:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        values: ["1..10", "11..20"]
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$MEXCERT_REPOSITORY" mexcert
      - run: mexcert prove bar.game --claim refutation --set k=${{ matrix.values }} --out sweep
      - uses: actions/upload-artifact@v4
        with:
          name: sweep-${{ matrix.values }}
          path: sweep
  verify:
    needs: prove
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo install --locked --git "$MEXCERT_REPOSITORY" mexcert
      - uses: actions/download-artifact@v4
        with:
          path: sweep
          merge-multiple: true
      - run: mexcert verify sweep --against bar.game --claim refutation --set k=1..20
