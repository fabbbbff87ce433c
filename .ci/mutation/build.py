"""A copy of the trusted crates, and its programs."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .choose import Mutant
from .source import FOLDER_OF_PACKAGE, ROOT, digest
from .weave import Woven, edit, weave

HERE = Path(__file__).parent
LANGUAGE_ROOT = "crates/language/src/lib.rs"
DRIVER = "driver"


@dataclass(frozen=True)
class Programs:
    """The driver and each program of Rust tests, by name, and a digest of the source of the crates."""

    paths: dict[str, Path]
    roots: dict[str, Path]
    digest: str


def files_beside_sources() -> dict[str, bytes]:
    members = f"members = {json.dumps(list(FOLDER_OF_PACKAGE.values()))}"
    files = {
        "Cargo.toml": re.sub(r"members = \[[^]]*]", members, (ROOT / "Cargo.toml").read_text()).encode(),
        f"crates/check/examples/{DRIVER}.rs": (HERE / "driver.rs").read_bytes(),
    }
    for crate in FOLDER_OF_PACKAGE.values():
        for path in [ROOT / crate / "Cargo.toml", *(ROOT / crate / "tests").rglob("*")]:
            if path.is_file():
                files[str(path.relative_to(ROOT))] = path.read_bytes()
    return files


def write_copy(copy: Path, sources: dict[str, bytes]) -> None:
    """Leaves unchanged files alone, since Cargo goes by their times."""
    files = {copy / name: text for name, text in {**files_beside_sources(), **sources}.items()}
    # Test programs hold the paths of the copy that they were built in, so a copy of a copy needs its own.
    home = copy / "home"
    has_moved = not home.exists() or home.read_text() != str(copy)
    for path, text in {**files, home: str(copy).encode()}.items():
        if not path.exists() or path.read_bytes() != text or (has_moved and "tests" in path.relative_to(copy).parts):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text)
    for path in list((copy / "crates").rglob("*")):
        if path.is_file() and path not in files:
            path.unlink()
    shutil.copy(ROOT / "Cargo.lock", copy)
    (copy / "tests").unlink(missing_ok=True)
    (copy / "tests").symlink_to(ROOT / "tests")


def compile_copy(copy: Path, sources: dict[str, bytes]) -> tuple[Programs, list[Any]]:
    """The programs, and the compiler's errors."""
    write_copy(copy, sources)
    command = ["cargo", "build", "--offline", "--workspace", "--test=*", "--examples", "--message-format=json"]
    settings = {"RUSTFLAGS": "--cap-lints=allow", "CARGO_TARGET_DIR": str(copy / "target")}
    cargo = subprocess.run(command, cwd=copy, env={**os.environ, **settings}, capture_output=True, check=False)
    programs = Programs({}, {}, digest(*sources.values()))
    errors = []
    for line in map(json.loads, cargo.stdout.splitlines()):
        if line["reason"] == "compiler-message" and line["message"]["level"] == "error" and line["message"]["spans"]:
            errors.append(line["message"])
        elif line.get("executable") and line["target"]["kind"] != ["bin"]:
            programs.paths[line["target"]["name"]] = Path(line["executable"])
            programs.roots[line["target"]["name"]] = Path(line["target"]["src_path"])
    if cargo.returncode != 0 and not errors:
        raise SystemExit(cargo.stderr.decode())
    return programs, errors


def blamed(error: Any, woven: dict[str, Woven]) -> int | None:
    """The number of the mutant in whose own text the error is."""
    for span in sorted(error["spans"], key=lambda span: not span["is_primary"]):
        while span["expansion"] and span["file_name"] not in woven:
            span = span["expansion"]["span"]
        for number, branch in woven.get(span["file_name"], Woven()).branches.items():
            if span["byte_start"] in branch:
                return number
    return None


def build_woven(copy: Path, sources: dict[str, bytes], mutants: dict[int, Mutant]) -> tuple[Programs, dict[int, str]]:
    """Builds the mutants into one copy. The programs are of use only if no mutant comes back with an error."""
    woven = {
        file: weave(text, {number: mutant.change for number, mutant in mutants.items() if mutant.file == file})
        for file, text in sources.items()
    }
    texts = {file: bytes(one.text) for file, one in woven.items()}
    texts[LANGUAGE_ROOT] += b"extern crate self as mexcheck_language;\npub mod switch;\n"
    texts["crates/language/src/switch.rs"] = (HERE / "switch.rs").read_bytes()
    programs, errors = compile_copy(copy, texts)
    faulty = {number: error["message"] for error in errors if (number := blamed(error, woven)) is not None}
    if errors and not faulty:
        raise SystemExit("".join(error["rendered"] for error in errors) + f"no mutant in {copy} is to blame")
    return programs, faulty


def build_alone(copy: Path, sources: dict[str, bytes], mutant: Mutant) -> Programs | None:
    """Really edits the source. Returns nothing if the result does not compile."""
    programs, errors = compile_copy(copy, {**sources, mutant.file: edit(sources[mutant.file], mutant.change)})
    return None if errors else programs
