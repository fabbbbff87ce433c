"""The tests, and how to run some of them under limits.

Each stored certificate is a test of its own, which `driver.rs` runs. It must get the answer that the project's tests
ask for: `forged.rs` and `valid.rs` of the checker, `.ci/agree.py` for `tests/trees`, and the tests of `mexcert verify`
for `certificates`.
"""

from __future__ import annotations

import fcntl
import json
import math
import os
import resource
import signal
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .build import DRIVER, Programs
from .source import ROOT, digest, field, parse, words

MEMORY = 3 << 30
# The certificates of these modules' tests are run one by one instead.
REPLACED = ("checker forged::", "checker valid::")
# Of the stored results, only those within these bounds are quick enough.
QUICK_BYTES, QUICK_LIMITS = 100_000, (3_000_000, 1 << 30)


@dataclass(frozen=True)
class Test:
    name: str
    digest: str
    program: str
    # A line for the driver, or the name of a Rust test.
    job: str


@dataclass(frozen=True)
class Run:
    passed: int
    ran_away: bool
    seconds: float
    output: str


def certificate_test(path: Path, **expected: object) -> Test:
    name = str(path.relative_to(ROOT))
    job = json.dumps({"path": name, **expected})
    return Test(name, digest(job.encode(), path.read_bytes()), DRIVER, job)


def certificate_tests() -> Iterator[Test]:
    for path in sorted(ROOT.glob("tests/forged/*/*.cert.json")):
        error = path.with_suffix("").with_suffix(".error").read_text().rstrip()
        yield certificate_test(path, error=error, limits=None if "-limit: " in error else (100_000_000, 128 << 20))
    lines = (ROOT / "crates/check/tests/checker/allowances.txt").read_text().splitlines()[1:]
    allowances = {f"{name}.cert.json": rest for name, *rest in map(str.split, lines)}
    for folder in ("accepted", "version-1", "version-2"):
        for path in sorted(ROOT.glob(f"tests/{folder}/*.cert.json")):
            if path.name not in allowances:
                raise SystemExit(f"allowances.txt has no line for {path.name}")
            work, memory, rules = allowances[path.name]
            yield certificate_test(path, limits=(int(work), int(memory)), rules=rules.split(","))
    for path in sorted(ROOT.glob("tests/trees/*.cert.json")) + sorted(ROOT.glob("certificates/*/*.cert.json")):
        if path.stat().st_size <= QUICK_BYTES:
            yield certificate_test(path)


def quick_form(test: Test) -> Test | None:
    """For a stored result, the test that it is valid and takes little work."""
    if not test.name.startswith("certificates/"):
        return None
    return certificate_test(ROOT / test.name, limits=QUICK_LIMITS)


def rust_digest(root: Path, test: str) -> str:
    """Covers the test's module but for its other tests, so that one more test does not make the rest look new."""
    *modules, function = test.split("::")
    module = root.parent.joinpath(*modules)
    path = next(path for path in (module.with_suffix(".rs"), module / "mod.rs", root) if path.exists())
    kept = []
    is_test = False
    for item in parse(path.read_bytes()).children:
        if item.type == "attribute_item":
            is_test |= words(item) == "#[test]"
        elif not item.is_extra:
            if not is_test or words(field(item, "name")) == function:
                kept.append(item.text or b"")
            is_test = False
    return digest(test.encode(), *kept)


def rust_tests(programs: Programs) -> Iterator[Test]:
    for program in sorted(programs.paths.keys() - {DRIVER}):
        listed = subprocess.check_output([programs.paths[program], "--list", "--format=terse"], text=True)
        for test in (line.removesuffix(": test") for line in listed.splitlines()):
            if not (name := f"{program} {test}").startswith(REPLACED):
                yield Test(name, rust_digest(programs.roots[program], test), program, test)


def cpu_of_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def execute(command: list[str], folder: Path, text: str, settings: dict[str, str], seconds: float) -> tuple[int, str]:
    """The limit is on processor time, so that a busy machine kills no mutant. The clock only ends a deadlock."""

    def set_limits() -> None:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        # The timer does not pass to the programs that a test starts, but this does.
        resource.setrlimit(resource.RLIMIT_CPU, (math.ceil(seconds) + 1,) * 2)
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with subprocess.Popen(
        command,
        cwd=folder,
        env={"PATH": os.environ["PATH"], **settings},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=set_limits,  # noqa: PLW1509 (the tool starts no threads in the processes that get here)
    ) as process:
        try:
            output, _ = process.communicate(text.encode(), timeout=30 + 20 * seconds)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            return -signal.SIGPROF, ""
    return process.returncode, output.decode(errors="replace")


def run(programs: Programs, tests: list[Test], settings: dict[str, str], seconds: float) -> Run:
    """Runs one Rust test, or some certificates up to the first that fails."""
    before = cpu_of_children()
    first = tests[0]
    path = programs.paths[first.program]
    if first.program == DRIVER:
        code, output = execute([str(path)], ROOT, "".join(f"{test.job}\n" for test in tests), settings, seconds)
        passed = output.splitlines().count("passed")
    else:
        # Some tests write files, so no test may run twice at once.
        with (path.parent / f"{first.digest}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            command = [str(path), "--exact", first.job, "--test-threads=1"]
            code, output = execute(command, programs.roots[first.program].parent, "", settings, seconds)
        passed = int(code == 0)
    ran_away = code in (-signal.SIGPROF, -signal.SIGKILL) or "memory allocation of" in output
    return Run(passed, ran_away, cpu_of_children() - before, output)
