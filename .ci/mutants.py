#!/usr/bin/env python3
"""Usage: mutants.py FOLDER [ARGUMENT...]

Runs cargo-mutants, with the arguments, on a copy of the project in FOLDER. The results are in FOLDER/mutants.out.

cargo-mutants does not look inside a macro, and deletes neither a statement nor an element of a list. Most of the
checker's conditions are one of those. So the copy says the same in a form that it does mutate, line for line: where
`true || false` becomes `true && false`, a check, a statement or a part of an obligation is gone.
"""

from __future__ import annotations

import os
import re
import resource
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SWITCH = "if true || false"
# A statement on one line, unless the code would not compile without it.
NEEDED = r"let |pub |use |type |const |return |continue|reject!|name = |left = |\(left|\(domain"
STATEMENT = re.compile(rf"(?<=[;{{}}.\n]\n)( {{4,}})(?!{NEEDED}|[] /.}})])(.*);$", re.MULTILINE)
MEMORY = 4 << 30


def items(text: str, start: int) -> tuple[list[str], int]:
    """The items of the list that starts here, and the place of the bracket that ends it."""
    found, depth = [], 0
    for token in re.compile(r'"(?:\\.|[^"\\])*"|[][(){},]').finditer(text, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth < 0 or (depth == 0 and token[0] == ","):
            found.append(text[start : token.start()])
            start = token.end()
        if depth < 0:
            return found, token.start()
    raise SystemExit(f"a list does not end: {text[start : start + 40]}")


def expose_checks(text: str) -> str:
    while (start := text.find("ensure!(")) >= 0:
        (condition, *error), end = items(text, start + len("ensure!("))
        check = f"if std::ops::Not::not({condition}) {{ reject!({','.join(error)}) }}"
        text = text[:start] + check + text[end + 1 :]
    return text


def expose_conjuncts(text: str) -> str:
    for match in reversed(list(re.finditer(r"\b(and|(conditions|legal|parts)\.extend)\(\[", text))):
        parts, end = items(text, match.end())
        switched = (f"{SWITCH} {{ {part} }} else {{ Expr::truth(true) }}" for part in parts)
        text = text[: match.end()] + ",".join(switched) + text[end:]
    return text


def expose_statements(text: str) -> str:
    return STATEMENT.sub(rf"\1{SWITCH} {{ \2; }}", text)


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    folder = Path(sys.argv[1]).resolve()
    copy = folder / "project"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "target", "fuzz"))
    for path in (copy / "crates/check/src").rglob("*.rs"):
        path.write_text(expose_conjuncts(expose_checks(expose_statements(path.read_text()))))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    command = ["cargo", "mutants", "--package", "mexcheck", "--dir", str(copy), "--output", str(folder)]
    command += ["--cargo-arg=--test=checker", "--cap-lints=true", "--timeout=12", *sys.argv[2:]]
    # Stopping at the first failure halves the time, and the test harness offers it only as an unstable option.
    command += ["--", "--", "--test-threads=1", "-Zunstable-options", "--fail-fast"]
    settings = {"CARGO_PROFILE_DEV_OPT_LEVEL": "0", "RUSTC_BOOTSTRAP": "1"}
    return subprocess.run(command, env={**os.environ, **settings}, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
