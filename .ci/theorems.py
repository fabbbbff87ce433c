#!/usr/bin/env python3
"""Has Lean check what `mexcert lean` writes: theorems.py MEXCERT FOLDER.

All packages go into the one folder in turn, so that Lake builds the library once.
"""

from __future__ import annotations

import csv
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
RANDOM_GAMES = 9

SAMPLES = [
    "certificates/chocolate-bar/chocolate-bar.smallest_p.cert.json",
    "certificates/chocolate-bar/chocolate-bar.false_for_every_k.cert.json",
    "certificates/halving-bar/halving-bar.one_padded.cert.json",
    "certificates/take-up-to-k/take-up-to-k.values.cert.json",
    "certificates/maliquant/maliquant.odd_index.cert.json",
    "tests/version-2/a-result-at-every-length.cert.json",
    "certificates/st-wythoff/st-wythoff.covering.cert.json",
    "certificates/take-away-sequence/take-away-sequence.fibonacci.cert.json",
    "tests/version-2/facts-misere-empty-heap.cert.json",
    "lean/tests/refutation-by-lemmas.cert.json",
    "certificates/octal/kayles.period.cert.json",
    "certificates/octal/kayles.preperiod.cert.json",
    "tests/accepted/refutation-at-a-draw.cert.json",
    "tests/accepted/move-with-a-guarded-value.cert.json",
    "tests/version-1/every-construct.terms.cert.json",
    "tests/version-1/misere.odd.cert.json",
    "tests/accepted/large-table-in-misere-play.cert.json",
]
LARGE_SAMPLES = [
    "certificates/octal/octal-644.period.cert.json",
    "certificates/octal-long/octal-56.period.cert.json",
]

# Each edit makes a statement of the samples false.
FALSIFICATIONS = [
    ("ChocolateBarSmallestP", ".P (4, 1, 3)", ".P (4, 1, 4)"),
    ("ChocolateBarSmallestP", "misere := false", "misere := true"),
    ("TakeUpToKValues", "= n % (k + 1)", "= n % (k + 2)"),
    ("KaylesPeriod", "→ 71 ≤ n", "→ 70 ≤ n"),
    ("MaliquantOddIndex", "(oddPart n + 1) / 2", "(oddPart n + 3) / 2"),
    ("SortedPairMain", "↔ b ≤ k", "↔ b < k"),
    ("StepsRepeats", "P (n + 2 * k)", "P (n + k)"),
    ("SymbolsExtremes", "+ greatest", "+ least"),
    ("ListsParity", "h % 2 = 0", "h % 2 = 1"),
    ("GC", "↔ nth x 1 = 0", "↔ nth x 2 = 0"),
    ("RecursiveFormsTotal", "if m = 0 then (0 : Int)", "if m = 0 then (1 : Int)"),
    ("RecursiveFormsOutcome", "even call' n = 1", "even call' n = 0"),
    ("ByLemmasWins", "misere := false", "misere := true"),
    ("EndLater", "≤ 2 + by_", "≤ 1 + by_"),
]
LARGE_FALSIFICATIONS = [("Octal56Period", "↔ 326640 ≤ n", "↔ 326639 ≤ n")]


class Package:
    def __init__(self, mexcert: str, folder: Path) -> None:
        self.mexcert = mexcert
        self.folder = folder

    def run(self, *arguments: str | Path) -> str:
        """What mexcert prints. A refuted claim is no failure here."""
        done = subprocess.run([self.mexcert, *arguments], check=False, capture_output=True, text=True)
        assert done.returncode == 0 or (done.returncode, arguments[0]) == (1, "prove"), done
        return done.stdout

    def lake(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(["lake", *arguments], cwd=self.folder, check=False, capture_output=True, text=True)

    def axioms(self, *arguments: str | Path) -> set[str]:
        """Writes and builds the package. Returns the axioms that its theorems rest on."""
        theorems = re.findall(r"theorem (\S+)", self.run("lean", *arguments, "--out", self.folder))
        built = self.lake("build")
        assert built.returncode == 0 and "warning" not in built.stdout, built.stdout + built.stderr
        printed = dict(re.findall(r"'(\S+)' depends on axioms: \[(.*?)\]", built.stdout, re.DOTALL))
        assert theorems and set(theorems) <= set(printed), built.stdout
        return {name.strip() for names in printed.values() for name in names.split(",")}


def false_statements_do_not_build(package: Package, scratch: Path, edits: list[tuple[str, str, str]]) -> None:
    for module, true, false in edits:
        text = (package.folder / "Claims" / f"{module}.lean").read_text()
        assert text.count(true) == 1, (module, true)
        edited = scratch / "Edited.lean"
        edited.write_text(text.replace(true, false))
        checked = package.lake("env", "lean", edited)
        assert checked.returncode != 0 and "(kernel)" in checked.stdout, (module, false, checked)


def a_wrong_value_does_not_build(package: Package, scratch: Path) -> None:
    """The compiled loops find it among those of a long period."""
    lines = (package.folder / "Evidence/Octal56Period.lean").read_text().split("\n")
    late = max(place for place, line in enumerate(lines) if re.fullmatch("[0-O]+", line))
    lines[late] = lines[late][:-1] + ("2" if lines[late].endswith("1") else "1")
    edited = scratch / "Edited.lean"
    edited.write_text("\n".join(lines))
    checked = package.lake("lean", edited)
    assert checked.returncode != 0 and re.search(r"checkByRare.*\s+is false", checked.stdout), checked


def random_move(rng: random.Random, may_split: bool) -> str:
    """Each part of the result has a smaller x + y, so play ends."""
    a, b = rng.randint(0, 2), rng.randint(1, 3)
    moves = [
        f"(x - {b}, y + {min(a, b - 1)})",
        f"(x - s, y - {a}) for s in {{1, {b}, {a + b}}}",
        "(u, min(y, u + 1)) for 0 <= u < x",
        f"(x div 2, v) for 0 <= v < y, 0 <= w <= {a}",
        "(y - 1, x)",
        "(if x > y then x - y - 1 else x - 1, x & y)",
    ]
    sums = ["(u, y) + (x - u - 1, 0) for 0 <= u < x", f"(x, 0) + (0, y - {b}) + (x div 2, y - {b})"]
    conditions = ["", "", f" where (x xor y) mod 3 != {a}", f" where x + {a} >= y or gcd(x, y) = 1"]
    return "move " + rng.choice(sums if may_split else moves) + rng.choice(conditions)


def random_rules(number: int) -> str:
    """The games are in turn in normal play, in misere play, and with sums."""
    rng = random.Random(number)
    lines = [f"game random_{number}", "position (x, y)" + rng.choice(["", " where y <= 2 * x + 1", " where x != 2"])]
    lines += [random_move(rng, False) for _ in range(2)]
    lines += [[], ["play misere"], [random_move(rng, True)]][number % 3]
    return "\n".join(lines) + "\n"


def lean_agrees_with_tables(package: Package, scratch: Path) -> None:
    """Each table that mexcert prints becomes a claim, which Lean has to prove from its own definitions."""
    for number in range(RANDOM_GAMES):
        game = scratch / f"random_{number}.game"
        rules = random_rules(number)
        game.write_text(rules)
        facts = []
        for row in csv.DictReader(package.run("table", game, "--up-to", "3").splitlines()):
            at = f"({row['x']}, {row['y']})"
            facts.append(row["outcome"] + at)
            if row.get("grundy"):
                facts.append(f"grundy{at} = {row['grundy']}")
        game.write_text(f"{rules}claim values: {' and '.join(facts)}\n")
        assert "values: proved" in package.run("prove", game, "--method", "table", "--out", scratch / "random")
    assert package.axioms(scratch / "random") <= STANDARD_AXIOMS


def main(mexcert: str, folder: str) -> None:
    package = Package(mexcert, Path(folder))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        package.run("prove", ROOT / "lean/tests/forms.game", "--out", scratch / "forms")
        for game in ["ends", "lemmas", "lists", "renamings", "symbols"]:
            proved = package.run(
                "prove", ROOT / f"lean/tests/{game}.game", "--method", "induction", "--out", scratch / "forms"
            )
            assert "refuted" not in proved, proved
        assert package.axioms(scratch / "forms", *(ROOT / sample for sample in SAMPLES)) <= STANDARD_AXIOMS
        false_statements_do_not_build(package, scratch, FALSIFICATIONS)
        lean_agrees_with_tables(package, scratch)
        added = package.axioms(*(ROOT / sample for sample in LARGE_SAMPLES), "--native") - STANDARD_AXIOMS
        assert added and all("native_decide" in name for name in added), added
        false_statements_do_not_build(package, scratch, LARGE_FALSIFICATIONS)
        a_wrong_value_does_not_build(package, scratch)
    print("Lean has checked the theorems")


if __name__ == "__main__":
    main(*sys.argv[1:])
