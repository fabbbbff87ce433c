#!/usr/bin/env python3
"""Usage: agree.py MEXCHECK

Runs mexcheck and verify.py on every certificate in the project, and fails unless they agree: both give the same
verdict, or both reject it under the same rule. The two may differ on which limit a certificate exceeds, since they
count work and memory differently. A certificate that verify.py does not check is only counted, but each folder must
have one that it does check.
"""

from __future__ import annotations

import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VERIFY = [sys.executable, str(ROOT / "crates/report/assets/verify.py")]
FOLDERS = ["certificates", "tests/accepted", "tests/forged", "tests/version-1", "tests/version-2"]
OTHER_KIND = "of another kind"


def answer(checker: list[str], certificate: Path, verdict: str, rejection: str) -> str:
    """Runs a checker, and finds its verdict or the broken rule with one of the two patterns."""
    run = subprocess.run([*checker, certificate], capture_output=True, encoding="utf-8", timeout=600, check=False)
    output = (run.stdout + run.stderr).replace(str(certificate), "")
    if run.returncode == 0 and (match := re.search(verdict, output, re.MULTILINE)):
        return match[1]
    if run.returncode == 1 and (match := re.match(rejection, output)):
        return "rejected at a limit" if match[1] in ("work-limit", "memory-limit") else f"rejected by {match[1]}"
    if run.returncode == 3 and "not checked" in output:
        return OTHER_KIND
    raise SystemExit(f"{checker[-1]} gave no answer on {certificate} (exit {run.returncode}):\n{output}")


def compare(mexcheck: str, certificate: Path) -> str:
    second = answer(VERIFY, certificate, r"^  verdict: (proved|refuted)$", r"\n  ([^:\n]+): ")
    if second == OTHER_KIND:
        return OTHER_KIND
    first = answer([mexcheck], certificate, r"^\w+: (proved|refuted)\b", r": rejected: ([^:\n]+): ")
    if first != second:
        print(f"{certificate.relative_to(ROOT)}: mexcheck: {first}; verify.py: {second}")
        return "disagree"
    return first.split()[0]


def main() -> int:
    if len(sys.argv) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    certificates = sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.cert.json"))
    with ThreadPoolExecutor(cpu_count()) as pool:
        results = list(pool.map(lambda certificate: compare(sys.argv[1], certificate), certificates))
    tally = Counter(results)
    print(
        f"{len(certificates) - tally[OTHER_KIND]} compared: {tally['proved']} proved, {tally['refuted']} refuted, "
        f"{tally['rejected']} rejected, {tally['disagree']} in dispute; {tally[OTHER_KIND]} of other kinds"
    )
    if not all(tally[kind] for kind in ("proved", "refuted", "rejected")):
        print("the comparison needs proofs, refutations and forged certificates")
        return 1
    compared = [certificate for certificate, result in zip(certificates, results) if result != OTHER_KIND]
    for folder in [*FOLDERS, "tests/forged/version-2"]:
        if not any(certificate.is_relative_to(ROOT / folder) for certificate in compared):
            print(f"nothing in {folder} was compared")
            return 1
    return 1 if tally["disagree"] else 0


if __name__ == "__main__":
    sys.exit(main())
