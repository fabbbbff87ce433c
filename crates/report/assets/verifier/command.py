"""The command line: what is printed, the checksums of a bundle, and the exit status."""

from __future__ import annotations

import argparse
import hashlib
import re
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn

from .cases import check_certificate
from .limits import BUDGET, DEFAULT_WORK, MAX_FILE, Rejected
from .parser import COMPARISONS, FUNCTIONS, KEYWORDS, SECOND_TOKEN
from .schema import load
from .trees import TREES

SIDE_ENDS = {*COMPARISONS, ",", ":", ":=", "->", *KEYWORDS} - {"xor", "div", "mod", "grundy", "min", "max", *FUNCTIONS}


def side(tokens: Iterable[str], inward: str, outward: str) -> tuple[int, list[str]]:
    """Reads one side of a comparison, away from the sign: the number of its tokens, and those outside all brackets."""
    length, depth = 0, 0
    outer = []
    for token in tokens:
        if depth == 0 and (token in outward or token in SIDE_ENDS):
            break
        if token in inward:
            depth += 1
        elif token in outward:
            depth -= 1
        elif depth == 0:
            outer.append(token)
        length += 1
    return length, outer


def set_off_remainders(text: str) -> str:
    """`k = 1 mod 4` says that k is 1. It is shown as `k = (1 mod 4)`, so that nobody takes it for a congruence."""
    found = list(SECOND_TOKEN.finditer(text))
    tokens, shown = [match[0] for match in found], list(text)
    for at, sign in enumerate(tokens):
        if sign not in ("=", "!="):
            continue
        left_length, left = side((tokens[i] for i in reversed(range(at))), ")]}", "([{")
        right_length, right = side((tokens[i] for i in range(at + 1, len(tokens))), "([{", ")]}")
        if "mod" not in right or "mod" in left or left == ["grundy"] or tokens[at - left_length - 1] == "let":
            continue
        if left_length == 1 and left[0].isdigit() and not re.match("(- )?[0-9]+ mod", " ".join(right)):
            continue
        first, last = found[at + 1].start(), found[at + right_length].end() - 1
        shown[first] = "(" + shown[first]
        shown[last] += ")"
    return "".join(shown)


VALID, REJECTED, UNREADABLE = 0, 1, 2


def judge(data: bytes, work: int = DEFAULT_WORK) -> tuple[int, list[str]]:
    """The exit status for one certificate, and the lines to print."""
    sys.setrecursionlimit(5000)  # Enough for MAX_NESTING and MAX_LEVELS.
    BUDGET.reset(work)
    try:
        certificate = load(data)
        check_certificate(certificate)
    except Rejected as rejection:
        return REJECTED, [str(rejection)]
    except MemoryError:
        return REJECTED, ["memory-limit: this machine has too little memory for the check"]
    except RecursionError:
        return REJECTED, ["size-limit: a formula is nested too deep"]
    finally:
        TREES.clear()
    stated = certificate["statement"]
    narrowing = [f"{name} = {value}" for name, value in stated["set"]]
    narrowing += [] if stated["up_to"] is None else [f"positions with no coordinate above {stated['up_to']}"]
    lines = ["  " + line for line in set_off_remainders("\n".join(stated["source"])).split("\n")]
    lines += [f"narrowed to: {', '.join(narrowing)}"] if narrowing else []
    return VALID, [*lines, f"verdict: {certificate['verdict'][0]}"]


def visible(text: str) -> str:
    """File names and keys come from strangers, so control characters are shown, not obeyed."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)


class ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def report(path: Path, lines: Iterable[str]) -> None:
    """Prints a finding. Only the lines below the name start with a space, so a name cannot pass for one of them."""
    print(re.sub("^ ", "./ ", visible(str(path))), flush=True)
    for line in lines:
        print("  " + visible(line), flush=True)


def contents(path: Path) -> bytes:
    """Reads just enough of a file to see that it is too large."""
    with path.open("rb") as file:
        return file.read(MAX_FILE + 1)


def checksums_of(data: bytes) -> list[str]:
    """Of the bytes as they are, and with either kind of line end, since git and file transfers change those."""
    with_lf = data.replace(b"\r\n", b"\n")
    return [hashlib.sha256(version).hexdigest() for version in (data, with_lf, with_lf.replace(b"\n", b"\r\n"))]


def judge_checksums(path: Path) -> tuple[int, list[str]]:
    """Checks a list in the format of sha256sum. It may name only files in its own folder."""
    lines, faults = contents(path).splitlines(), []
    if not lines:
        return UNREADABLE, ["unreadable: it holds no checksum"]
    for number, line in enumerate(lines, 1):
        match = re.fullmatch(rb"(\\?)([0-9a-fA-F]{64}) [ *]([^\0]+)", line)
        if not match:
            return UNREADABLE, [f"unreadable: line {number} is not a checksum and a file name"]
        name = match[3].decode("utf-8", "surrogateescape")
        if match[1]:
            name = re.sub(r"\\(.)", lambda escape: {"n": "\n", "r": "\r"}.get(escape[1], escape[1]), name)
        file = path.parent / name
        if Path(name).is_absolute() or ".." in Path(name).parts or not file.is_file():
            faults.append(f"checksum: {name} is not in the bundle")
        elif match[2].decode().lower() not in checksums_of(contents(file)):
            faults.append(f"checksum: {name} has changed")
    return (REJECTED, faults) if faults else (VALID, [f"all {len(lines)} checksums match"])


def check_files(description: str | None, folder: Path) -> int:
    """The folder is that of the program, which may be a bundle."""
    parser = ArgumentParser("verify.py", description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("certificates", nargs="*", type=Path, metavar="CERT", help="a certificate file")
    parser.add_argument(
        "--work",
        type=int,
        default=DEFAULT_WORK,
        metavar="STEPS",
        help="the most steps to spend on one certificate (default: %(default)s, about two minutes)",
    )
    options = parser.parse_args()
    if options.work < 0:
        parser.error("--work takes a natural number")
    paths, checksums = options.certificates, None
    if not paths:
        # macOS keeps a file's attributes in a second file, whose name starts with `._`.
        paths = sorted(path for path in folder.glob("*.cert.json") if not path.name.startswith("._"))
        checksums = folder / "SHA256SUMS"
        if not paths:
            parser.error("no certificate was named, and there is no *.cert.json beside this program")
        paths += [checksums] if checksums.exists() else []
    statuses = set()
    for path in paths:
        try:
            status, lines = judge_checksums(path) if path == checksums else judge(contents(path), options.work)
        except OSError as error:
            status, lines = UNREADABLE, [f"unreadable: {error.strerror}"]
        report(path, lines)
        statuses.add(status)
    return next(status for status in (UNREADABLE, REJECTED, VALID) if status in statuses)


def main(description: str | None, folder: Path) -> NoReturn:
    # An interrupt or a closed pipe ends the program as it ends any other, without a traceback.
    for ending in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, ending):
            signal.signal(getattr(signal, ending), signal.SIG_DFL)
    sys.exit(check_files(description, folder))
