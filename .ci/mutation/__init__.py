"""The parts of `.ci/mutants.py`, in the order in which it uses them.

| module | job |
|---|---|
| `source` | The trusted source files, and their syntax trees. |
| `choose` | The mutants and their names. |
| `weave` | Source that holds many mutants, each behind a switch. |
| `build` | A copy of the trusted crates, and its programs. |
| `suite` | The tests, and how to run some of them under limits. |
| `trial` | Which tests reach a mutant, and whether one of them kills it. |
| `store` | What is kept from one run to the next. |
| `campaign` | The steps of a run, each of which does only what the store lacks. |
| `report` | The counts, and the survivors set against the lists of harmless ones. |
"""
