#!/usr/bin/env python3
"""Usage: agree.py MEXCHECK

Runs mexcheck and verify.py on every certificate in the project, and fails unless they agree: both give the same
verdict, or both reject it under the same rule. They may differ in three ways:

- They count work and memory differently, so either of those limits matches the other.
- Where mexcheck finds a wrong step in a proof by automata, verify.py may find that the obligation itself is false.
- A valid certificate on which verify.py spends WORK steps, about a minute, is too large. It is named, and skipped.
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = 200_000_000
VERIFY = [sys.executable, str(ROOT / "crates/report/assets/verify.py"), "--work", str(WORK)]
FOLDERS = ["certificates", "tests/accepted", "tests/forged", "tests/trees", "tests/version-1", "tests/version-2"]
VERDICTS = ("proved", "refuted")
LIMITS = ("work-limit", "memory-limit")
STEP_RULES = ("step", "equivalence", "projection")
# What verify.py says where it has decided for itself what the steps were to show.
DECIDED_FALSE = "the obligation `.*` is false$|the upper end of a range of exponents makes a difference$"
TOO_LARGE, DISPUTED = "too large", "in dispute"


class Answer(NamedTuple):
    word: str  # The verdict, or the rule that is broken.
    message: str


def answer(checker: list[str], certificate: Path, verdict: str, rejection: str) -> Answer:
    """Runs a checker, and finds its verdict or the broken rule with one of the two patterns."""
    run = subprocess.run([*checker, certificate], capture_output=True, encoding="utf-8", timeout=600, check=False)
    output = (run.stdout + run.stderr).replace(str(certificate), "")
    if run.returncode == 0 and (match := re.search(verdict, output, re.MULTILINE)):
        return Answer(match[1], "")
    if run.returncode == 1 and (match := re.match(rejection + r"([^:\n]+): (.*)", output)):
        return Answer(match[1], match[2])
    raise SystemExit(f"{checker} gave no answer on {certificate} (exit {run.returncode}):\n{output}")


def compare(mexcheck: str, certificate: Path) -> str:
    first = answer([mexcheck], certificate, r"^\w+: (proved|refuted)\b", ": rejected: ")
    second = answer(VERIFY, certificate, r"^  verdict: (proved|refuted)$", r"\n  ")
    if first.word == second.word:
        return first.word if first.word in VERDICTS else "rejected"
    if first.word in LIMITS and second.word in LIMITS:
        return "rejected"
    if first.word in STEP_RULES and re.search(DECIDED_FALSE, second.message):
        return "rejected"
    result = TOO_LARGE if first.word in VERDICTS and second.word == "work-limit" else DISPUTED
    print(f"{certificate.relative_to(ROOT)}: {result}: mexcheck: {first.word}; verify.py: {second.word}", flush=True)
    return result


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    certificates = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.cert.json"))
    with ThreadPoolExecutor(cpu_count()) as pool:
        results = list(pool.map(lambda certificate: compare(sys.argv[1], certificate), certificates))
    tally = Counter(results)
    kinds = (*VERDICTS, "rejected", DISPUTED, TOO_LARGE)
    print(f"{len(certificates)} certificates: " + ", ".join(f"{tally[kind]} {kind}" for kind in kinds))
    if not all(tally[kind] for kind in (*VERDICTS, "rejected")):
        print("the comparison needs proofs, refutations and forged certificates")
        return 1
    for certificate, result in zip(certificates, results):
        if result == "rejected" and not certificate.is_relative_to(ROOT / "tests/forged"):
            print(f"{certificate.relative_to(ROOT)} is rejected, though it is not forged")
            return 1
        if result == TOO_LARGE and not certificate.is_relative_to(ROOT / "certificates"):
            print("only a stored result may be too large, not a certificate that tests a rule")
            return 1
    return 1 if tally[DISPUTED] else 0


if __name__ == "__main__":
    sys.exit(main())
