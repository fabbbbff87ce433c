#!/usr/bin/env python3
"""Checks mexcert certificates. It needs Python 3.9 or later and nothing else.

With no argument it checks the bundle that it lies in: every *.cert.json beside it, and SHA256SUMS if there is one.

Exit status: 0 if all are valid, 1 if one is rejected, and 2 if a file is unreadable or the usage is wrong.
"""

# This is the second of two checkers. It was written from the reference (docs/language.md and docs/format in mexcert's
# repository) without sight of the first, and it uses the reference's names for rules and formulas. Each of its modules
# uses only those before it:
#
#   the basics        limits, schema, arithmetic, trees, evaluation
#   the statement     kinds, parser, game, writing, statement
#   evidence          listing, tables, periods, obligations, symmetry
#   derivations       symbols, normal_forms, induction
#   automata          automata, primitives, formulas, terms, translation, steps
#   the whole         proofs, lemmas, cases, command

from __future__ import annotations

import sys
from pathlib import Path

# All of the program must still parse in Python 3.7, so that an old Python gets as far as this message.
if sys.hexversion < 0x03090000:
    print("verify.py needs Python 3.9 or later", file=sys.stderr)
    sys.exit(2)

# The modules. In a bundle, their text stands in place of this paragraph.
sys.path.insert(0, str(Path(__file__).resolve().parent))
from verifier.command import main

if __name__ == "__main__":
    main(__doc__, Path(__file__).parent)
