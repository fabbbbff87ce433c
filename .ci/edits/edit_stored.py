#!/usr/bin/env python3
"""Edits the stored certificates at random, and fails if mexcheck accepts one that is false.

Each edit that mexcheck accepts goes to a naive solver. A sample of all edits goes to verify.py, which must agree. With
--lean, Lean has to prove the theorems of a sample of the accepted ones.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "crates/report/assets"))

import oracle
from editor import Editor
from oracle import Finding
from verifier import command

FOLDERS = ["certificates", "tests/accepted", "tests/trees", "tests/version-1", "tests/version-2"]
CHECK_WORK = 30_000_000
ORACLE_WORK = 600_000
VERIFY_WORK = 3_000_000
SMALL = 8000  # Only a certificate with fewer bytes lends its evidence, or goes to Lean.
BATCH = 100
VALID = "valid"
# A rejection under one of these says nothing of the certificate. Each checker has interval arithmetic of its own.
LIMITS = ("work-limit", "memory-limit", "finite")
# In version 2, verify.py may leave the steps of automata unread, and finds the new names of bound variables itself.
UNREAD_IN_VERSION_2 = ("step", "equivalence", "projection", "zero-loop", "symmetry")
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}

# The solver has to find each statement on the left true, and with the replacement false.
KNOWN = [
    ("position (n)\nmove (n - s) for s in {1, 2}\nclaim c: P iff n mod 3 = 0", "= 0", "= 0 and n != 30"),
    ("position (n)\nmove (n - 1)\nplay misere\nclaim c: P iff n mod 2 = 1", "misere", "normal"),
    ("octal 0.77\nclaim c: grundy(11) = 6", "0.77", "0.37"),
    ("position (n)\nmove (n - 1)\nclaim c: P or N", "move (n - 1)", "move (n - 1)\nmove (n) where n = 4"),
    ("position (n)\nmove (n - 1) where 6 div abs(n + 4) >= 0\nclaim c: P or N", "n + 4", "n - 4"),
    ("position (n)\nmove (a) + (n - a) for 1 <= a < n\nclaim c: grundy(6) = 1", "(6)", "(7)"),
    ("position (n)\nmove (n - 1)\nclaim c: P or 6 div n >= 0", "P or", "N or"),
    ("position (n)\nmove (n - 1)\nclaim c: fails P(1)", "P(1)", "P(2)"),
    (
        "param n\nposition (x[1..n])\nmove (x[i := u]) for 1 <= i <= n, 0 <= u < x[i]\nclaim c: P iff xor(x) = 0",
        "xor(x)",
        "sum(x) mod 2",
    ),
]


class Edit(NamedTuple):
    origin: Path
    kinds: list[str]
    text: str
    says: str  # The statement, the verdict, and where the body is said to fail.
    has_new_claim: bool


def said(certificate: dict[str, object]) -> str:
    return json.dumps([certificate["statement"], certificate["verdict"]], sort_keys=True)


def oracle_can_fail() -> None:
    for source, old, new in KNOWN:
        for text, wanted in [(source, Finding.TRUE), (source.replace(old, new), Finding.FALSE)]:
            certificate = {
                "version": 2,
                "statement": {"source": ["game known", *text.split("\n")]},
                "verdict": "proved",
                "example": {"params": [0] * text.count("param"), "position": []},
                "cases": [],
            }
            judgement = oracle.judge(json.dumps(certificate).encode(), ORACLE_WORK // 10)
            assert judgement[0] is wanted, (text, judgement)


def rules_broken(mexcheck: str, texts: list[str]) -> list[str]:
    """For each certificate, the rule under which mexcheck rejects it, or VALID."""
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number}.json" for number in range(len(texts))]
        for name, text in zip(names, texts):
            (Path(folder) / name).write_text(text)
        arguments = [str(Path(mexcheck).resolve()), "--threads", "1", "--work", str(CHECK_WORK), *names]
        run = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=900, check=False)
    # A missing step of automata comes under the name of its obligation, and counts here as a wrong step.
    output = re.sub(r"rejected: [^:\n]+(?=:.*no step shows the obligation)", "rejected: step", run.stdout + run.stderr)
    answers = dict(re.findall(r"^(\d+\.json): (?:rejected: )?(valid$|[^:\n]+)", output, re.MULTILINE))
    if run.returncode not in (0, 1) or len(answers) != len(names):
        raise SystemExit(f"mexcheck gave no answer (exit {run.returncode}):\n{run.stderr[-2000:]}")
    return [answers[name] for name in names]


class Trial:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.rng = Random(options.seed)
        self.tally: Counter[str] = Counter()
        self.faults = 0
        self.judged: dict[str, oracle.Judgement] = {}
        self.for_lean: dict[Path, str] = {}
        paths = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.cert.json"))
        self.stored = {path: path.read_text() for path in paths if path.stat().st_size <= options.bytes}
        self.small = [text for text in self.stored.values() if len(text) < SMALL]

    def keep_the_quick(self) -> None:
        """An edit of any other would be refused for its work, whatever else is wrong with it."""
        rules = rules_broken(self.options.mexcheck, list(self.stored.values()))
        assert set(rules) <= {VALID, "work-limit"}, rules
        self.stored = {path: text for (path, text), rule in zip(self.stored.items(), rules) if rule == VALID}
        self.tally["stored certificates"] = len(self.stored)

    def new_edit(self) -> Edit:
        while True:
            origin = self.rng.choice(list(self.stored))
            editor = Editor(self.rng, self.stored[origin], self.small)
            old_text, old_claim = json.dumps(editor.certificate), said(editor.certificate)
            kinds = editor.edit()
            certificate = editor.certificate
            if (text := json.dumps(certificate)) != old_text:
                places = [
                    (case.get("params"), case.get("counterexample"), case["evidence"].get("move"))
                    for case in certificate["cases"]
                ]
                claim = said(certificate)
                return Edit(origin, kinds, text, claim + json.dumps(places), claim != old_claim)

    def fault(self, edit: Edit, message: str) -> None:
        self.faults += 1
        kept = self.options.out / f"{self.options.seed}-{self.faults}.cert.json"
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(edit.text)
        print(f"{kept}, an edit of {edit.origin.relative_to(ROOT)}: {message}", flush=True)

    def judge(self, edit: Edit) -> oracle.Judgement:
        if edit.says not in self.judged:
            self.judged[edit.says] = oracle.judge(edit.text.encode(), ORACLE_WORK)
        return self.judged[edit.says]

    def examine(self, edit: Edit, rule: str) -> None:
        self.tally.update(["edits", *(f"edits of the {kind}" for kind in edit.kinds)])
        what = "another claim" if edit.has_new_claim else "the same claim"
        if rule == VALID:
            finding, reason = self.judge(edit)
            self.tally.update(["accepted", f"accepted, with {what}: {finding.value}"])
            if finding is Finding.FALSE:
                self.fault(edit, f"mexcheck accepts it, but {reason}")
            if edit.has_new_claim and len(edit.text) < SMALL:
                self.for_lean[edit.origin] = edit.text
        else:
            self.tally[f"rejected: {rule}"] += 1
            # This shows how often the solver would notice a checker that accepted too much.
            if edit.has_new_claim and rule not in ("syntax", "format") and self.is_sampled(self.options.sample / 2):
                self.tally[f"rejected, with another claim (a sample): {self.judge(edit)[0].value}"] += 1
        # Python is slow on large ones, and what is accepted matters most.
        if self.is_sampled(
            self.options.sample * (3 if rule == VALID else 1) / (1 if len(edit.text) < 5 * SMALL else 8)
        ):
            self.tally[f"verify.py: {self.compare(edit, rule)}"] += 1

    def is_sampled(self, percent: float) -> bool:
        return 100 * self.rng.random() < percent

    def compare(self, edit: Edit, rule: str) -> str:
        status, lines = command.judge(edit.text.encode(), VERIFY_WORK)
        other = VALID if status == command.VALID else lines[0].partition(":")[0]
        if rule in LIMITS or other in LIMITS:
            return "at a limit of either checker"
        if (rule == VALID) == (other == VALID):
            return "also accepts" if rule == VALID else "also rejects"
        is_second = json.loads(edit.text)["version"] == 2
        if is_second and rule in UNREAD_IN_VERSION_2 and self.judge(edit)[0] is not Finding.FALSE:
            return "accepts, without reading the faulty step"
        self.fault(edit, f"mexcheck: {rule}; verify.py: {lines[0] if other != VALID else VALID}")
        return "disagrees"

    def ask_lean(self, mexcert: str, package: Path) -> None:
        """It gets edits of different certificates, each with another claim than the stored one."""
        texts = self.rng.sample(list(self.for_lean.values()), min(self.options.theorems, len(self.for_lean)))
        with tempfile.TemporaryDirectory() as folder:
            for number, text in enumerate(texts):
                (Path(folder) / f"{number}.cert.json").write_text(text)
            arguments = [mexcert, "lean", folder, "--out", str(package)]
            written = subprocess.run(arguments, capture_output=True, text=True, check=False)
        # The exit code is 2 if some are not covered, and the others still get their theorems.
        theorems = re.findall(r"^Claims/(\w+)\.lean: theorem (\S+)", written.stdout, re.MULTILINE)
        assert written.returncode in (0, 2) and theorems, written
        built = subprocess.run(["lake", "build"], cwd=package, capture_output=True, text=True, check=False)
        axioms = dict(re.findall(r"'(\S+)' depends on axioms: \[(.*?)\]", built.stdout, re.DOTALL))
        used = {name.strip() for names in axioms.values() for name in names.split(",")}
        if built.returncode != 0 or any(name not in axioms for _, name in theorems) or not used <= STANDARD_AXIOMS:
            self.faults += 1
            print(f"Lean does not prove all of {package}:\n{built.stdout}{built.stderr}")
            return
        self.tally["Lean: proves"] = proved = len({module for module, _ in theorems})
        self.tally["Lean: not covered"] = len(texts) - proved


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("mexcheck", help="the program")
    parser.add_argument("--edits", type=int, default=400, help="how many to make")
    parser.add_argument("--seed", type=int, default=1, help="another seed gives other edits")
    parser.add_argument("--bytes", type=int, default=30_000, help="the largest certificate to edit")
    parser.add_argument("--sample", type=float, default=15, metavar="PERCENT", help="how many go to verify.py")
    parser.add_argument("--lean", nargs=2, metavar=("MEXCERT", "FOLDER"), help="write a package there, and build it")
    parser.add_argument("--theorems", type=int, default=20, help="how many certificates go to Lean")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "target/edits", help="where an edit that shows a fault is kept"
    )
    options = parser.parse_args()
    sys.setrecursionlimit(5000)  # As verify.py does, for its deepest formulas.

    oracle_can_fail()
    trial = Trial(options)
    trial.keep_the_quick()
    for start in range(0, options.edits, BATCH):
        edits = [trial.new_edit() for _ in range(min(BATCH, options.edits - start))]
        for edit, rule in zip(edits, rules_broken(options.mexcheck, [edit.text for edit in edits])):
            trial.examine(edit, rule)
    if options.lean:
        trial.ask_lean(options.lean[0], Path(options.lean[1]))
    for what, count in sorted(trial.tally.items()):
        print(f"{count:9}  {what}")
    needed = [
        "accepted, with another claim: true",
        "rejected, with another claim (a sample): false",
        "verify.py: also accepts",
        "verify.py: also rejects",
    ]
    missing = [what for what in needed if not trial.tally[what]]
    if missing:
        print(f"too few edits: none came to `{missing[0]}`")
    return 1 if trial.faults or missing else 0


if __name__ == "__main__":
    sys.exit(main())
