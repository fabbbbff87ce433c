"""Which tests reach a mutant, and whether one of them kills it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from .build import DRIVER, Programs
from .choose import Mutant
from .store import Outcome, Recording, Result
from .suite import Test, quick_form, run

# A run of tests may take this many seconds, and so many times what it took with no mutant.
GRACE, SLOWDOWN = 1.0, 5
LONGEST_RECORDING = 120
# Certificates share a process until they add up to this many seconds.
BATCH = 0.1


@dataclass(frozen=True)
class Recorded:
    test: Test
    number: int
    seconds: float
    reached: int


def record(programs: Programs, test: Test) -> Recording | None:
    """Runs a test with no mutant on. Returns nothing for a stored result that is too slow."""
    quick = quick_form(test)
    with tempfile.NamedTemporaryFile() as file:
        done = run(programs, [quick or test], {"REACHED": file.name}, LONGEST_RECORDING)
        numbers = set(map(int, Path(file.name).read_bytes().split()))
    if done.passed:
        return Recording(done.seconds, sum(1 << number for number in numbers))
    if quick and "work-limit" in done.output:
        return None
    raise SystemExit(f"{done.output}\n{test.name} fails with no mutant")


def batches(tests: list[Recorded]) -> Iterator[list[Recorded]]:
    batch: list[Recorded] = []
    seconds = 0.0
    for one in tests:
        if batch and not (batch[0].test.program == one.test.program == DRIVER and seconds + one.seconds < BATCH):
            yield batch
            batch, seconds = [], 0
        batch.append(one)
        seconds += one.seconds
    if batch:
        yield batch


def likeliest_first(tests: list[Recorded], killers: set[str]) -> list[Recorded]:
    """A test that has killed a mutant of the same function is worth trying well before its turn."""

    def cost(one: Recorded) -> tuple[float, str]:
        seconds = one.seconds / 30 if one.test.name in killers else one.seconds
        # Rough costs keep the certificates together, and so the processes few.
        return 2.0 ** int(seconds * 4000).bit_length(), one.test.program

    return sorted(tests, key=cost)


def try_mutant(programs: Programs, mutant: Mutant, number: int, tests: list[Recorded], patience: float) -> Result:
    """Runs the tests in order, up to the first that fails."""
    seconds = 0.0
    for batch in batches(tests):
        limit = patience * (GRACE + SLOWDOWN * sum(one.seconds for one in batch))
        done = run(programs, [one.test for one in batch], {"MUTANT": str(number)}, limit)
        seconds += done.seconds
        if done.passed < len(batch):
            failed = batch[done.passed].test
            outcome: Outcome = "timed out" if done.ran_away else "killed"
            return Result(outcome, mutant.function_digest, failed.name, failed.digest, seconds=seconds)
    return Result("survived", mutant.function_digest, seconds=seconds)
