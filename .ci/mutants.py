#!/usr/bin/env python3
"""Usage: mutants.py FOLDER [ARGUMENT...]

Runs cargo-mutants, with the arguments, on the two trusted crates in a copy of the project in FOLDER. The results are
in FOLDER/mutants.out.

cargo-mutants changes conditions and empties functions, but it drops neither a call nor a part of a conjunction, and a
check can be lost in both ways. So the copy puts each behind `true || false`, on the same line. Where cargo-mutants
makes that `true && false`, the call or the part is gone.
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
FOLDER_OF_PACKAGE = {"mexcheck": "crates/check", "mexcheck-language": "crates/language"}
MEMORY = 4 << 30

SWITCH = "if true || false"
# A line that may begin a statement, and begins with the name of a function or with the receiver of a method.
CALL_START = re.compile(r"(?:[;{}]|//.*)\n+ +(?=(?!pub\b)\w[\w.:]*[(\n])")
CONJUNCTION = re.compile(r"(?<![\w.:])(?P<function>(?:\w+::)*and)\(\[")
# Comments, strings and characters are matched whole, so that what is in them does not count.
PUNCTUATION = re.compile(r"""//.*|"(?:\\.|[^"\\])*"|'\\?.'|[][(){},;=]""")


def list_items(text: str, start: int) -> tuple[list[str], int]:
    """The items of the list that starts here, and the place of the bracket that ends it."""
    found = []
    depth = 0
    for token in PUNCTUATION.finditer(text, start):
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
        if depth < 0 or (depth == 0 and token[0] == ","):
            found.append(text[start : token.start()])
            start = token.end()
        if depth < 0:
            return found, token.start()
    raise SystemExit(f"a list does not end: {text[start : start + 40]}")


def expose_conjuncts(text: str) -> str:
    """A part that is switched off becomes the empty conjunction, which is true."""
    for match in reversed(list(CONJUNCTION.finditer(text))):
        parts, end = list_items(text, match.end())
        empty = f"{match['function']}([])"
        switched = [f"{SWITCH} {{ {part} }} else {{ {empty} }}" if part.strip() else part for part in parts]
        text = text[: match.end()] + ",".join(switched) + text[end:]
    return text


def end_of_call(text: str, start: int) -> int | None:
    """The place of the semicolon, if a statement starts here that only makes calls."""
    depth = 0
    for token in PUNCTUATION.finditer(text, start):
        if depth == 0 and token[0] == ";":
            return token.start()
        if depth == 0 and token[0] in ("=", ",", "{", "}", ")", "]"):
            return None
        if token[0] in ("(", "[", "{"):
            depth += 1
        elif token[0] in (")", "]", "}"):
            depth -= 1
    return None


def expose_calls(text: str) -> str:
    for match in reversed(list(CALL_START.finditer(text))):
        start = match.end()
        if end := end_of_call(text, start):
            text = f"{text[:start]}{SWITCH} {{ {text[start:end]}; }}{text[end:]}"
    return text


def make_copy(copy: Path) -> None:
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "target", "fuzz"))
    for crate in FOLDER_OF_PACKAGE.values():
        for path in (copy / crate / "src").rglob("*.rs"):
            path.write_text(expose_conjuncts(expose_calls(path.read_text())))


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        print(__doc__, file=sys.stderr)
        return 2
    folder = Path(sys.argv[1]).resolve()
    copy = folder / "project"
    make_copy(copy)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    command = ["cargo", "mutants", "--dir", str(copy), "--output", str(folder)]
    # Much of the language is tested through certificates, so every mutant meets the tests of both crates.
    for package in FOLDER_OF_PACKAGE:
        command += [f"--package={package}", f"--test-package={package}"]
    command += ["--cargo-arg=--tests", "--cap-lints=true", "--timeout=30", *sys.argv[2:]]
    # Stopping at the first failure halves the time, and the test harness offers it only as an unstable option.
    command += ["--", "--", "--test-threads=1", "-Zunstable-options", "--fail-fast"]
    settings = {"CARGO_PROFILE_DEV_OPT_LEVEL": "0", "RUSTC_BOOTSTRAP": "1"}
    return subprocess.run(command, env={**os.environ, **settings}, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
