"""The steps of a run: choose, build, record and try. Each does only what the store does not have yet."""

from __future__ import annotations

import multiprocessing
import shutil
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, as_completed
from dataclasses import dataclass, replace
from itertools import repeat
from pathlib import Path

from .build import Programs, build_alone, build_woven
from .choose import Mutant, choose
from .source import digest, read_sources
from .store import SURVIVING, Result, Store
from .suite import certificate_tests, rust_tests
from .trial import Recorded, likeliest_first, record, try_mutant

# With this error, the fault may lie with the switch and not with the mutant.
BRANCHES_DIFFER = "`if` and `else` have incompatible types"


@dataclass(frozen=True)
class Options:
    jobs: int
    deadline: float
    patience: float


@dataclass(frozen=True)
class Task:
    mutant: Mutant
    number: int
    # The tests that it has passed already, as a set of bits.
    passed: int


def bits(tests: list[Recorded]) -> int:
    return sum(1 << one.number for one in tests)


def try_function(
    programs: Programs, tasks: list[Task], tests: list[Recorded], killers: set[str], options: Options
) -> dict[str, Result]:
    """The mutants of a function are tried in turn, since what kills one often kills the next."""
    results = {}
    for task in tasks:
        if time.time() > options.deadline:
            break
        reaching = [one for one in tests if one.reached >> task.number & 1]
        new = likeliest_first([one for one in reaching if not task.passed >> one.number & 1], killers)
        result = try_mutant(programs, task.mutant, task.number, new, options.patience)
        if result.outcome == "survived":
            result = replace(result, outcome="survived" if reaching else "unreached", passed=task.passed | bits(tests))
        killers.add(result.cause)
        results[task.mutant.name] = result
    return results


class Campaign:
    def __init__(self, folder: Path, store: Store, options: Options) -> None:
        self.folder, self.store, self.options = folder, store, options
        self.sources = read_sources()
        self.tests: list[Recorded] = []
        sources_digest = digest(*(name.encode() + text for name, text in self.sources.items()))
        if store.sources_digest != sources_digest:
            store.mutants, store.sources_digest = choose(self.sources), sources_digest
        for mutant in store.mutants:
            store.mutant_numbers.setdefault(mutant.name, len(store.mutant_numbers))

    def workers(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.options.jobs, multiprocessing.get_context("fork"))

    def has_switch(self, mutant: Mutant) -> bool:
        return mutant.change.kind != "alone" and (mutant.name, mutant.function_digest) not in self.store.errors

    def build(self) -> Programs:
        """The compiler stops at the first stage that has errors, so it takes a few rounds to find them all."""
        store = self.store
        while True:
            mutants = {store.mutant_numbers[mutant.name]: mutant for mutant in store.mutants if self.has_switch(mutant)}
            programs, faulty = build_woven(self.folder / "woven", self.sources, mutants)
            if not faulty:
                return programs
            print(f"{len(faulty)} mutants do not compile; building again without them", flush=True)
            for number, error in faulty.items():
                mutant = mutants[number]
                store.errors[mutant.name, mutant.function_digest] = error
                if error != BRANCHES_DIFFER:
                    store.results[mutant.name] = Result("unviable", mutant.function_digest, error)

    def record(self, programs: Programs) -> None:
        store = self.store
        if store.woven_digest != programs.digest:
            store.woven_digest, store.recordings = programs.digest, {}
        tests = [*certificate_tests(), *rust_tests(programs)]
        if new := [test for test in tests if test.digest not in store.recordings]:
            print(f"recording {len(new)} tests", flush=True)
            with self.workers() as workers:
                for test, recording in zip(new, workers.map(record, repeat(programs), new)):
                    store.recordings[test.digest] = recording
        for test in tests:
            if recording := store.recordings[test.digest]:
                number = store.test_numbers.setdefault(test.digest, len(store.test_numbers))
                self.tests.append(Recorded(test, number, recording.seconds, recording.reached))
        store.save(self.folder)

    def tasks(self, mutants: list[Mutant]) -> Iterator[Task]:
        """The mutants with no result, those whose killer has changed or gone, and survivors that have new tests."""
        digests = {one.test.digest for one in self.tests}
        everything = bits(self.tests)
        for mutant in mutants:
            result = self.store.result(mutant)
            if result is None:
                is_open = True
            elif result.outcome in SURVIVING:
                is_open = everything & ~result.passed != 0
            else:
                is_open = result.outcome != "unviable" and result.test_digest not in digests
            if is_open:
                yield Task(mutant, self.store.mutant_numbers[mutant.name], result.passed if result else 0)

    def try_woven(self, programs: Programs, mutants: list[Mutant]) -> None:
        killers = defaultdict(set)
        for mutant in self.store.mutants:
            if result := self.store.results.get(mutant.name):
                killers[mutant.function].add(result.cause)
        functions = defaultdict(list)
        for task in self.tasks(mutants):
            functions[task.mutant.function].append(task)
        with self.workers() as workers:
            futures = [
                workers.submit(try_function, programs, tasks, self.tests, killers[function], self.options)
                for function, tasks in functions.items()
            ]
            try:
                for future in as_completed(futures):
                    self.store.results.update(future.result())
                    if time.time() > self.options.deadline:
                        break
            finally:
                workers.shutdown(cancel_futures=True)
                for future in futures:
                    if not future.cancelled() and not future.exception():
                        self.store.results.update(future.result())

    def try_alone(self, mutants: list[Mutant]) -> None:
        """Without a switch nothing says which tests reach a mutant. Those that reach its file go first."""
        copy = self.folder / "alone"
        for task in self.tasks(mutants):
            if time.time() > self.options.deadline:
                return
            mutant = task.mutant
            print(f"building alone: {mutant.name}", flush=True)
            if not copy.exists():
                shutil.copytree(self.folder / "woven/target", copy / "target")
            if programs := build_alone(copy, self.sources, mutant):
                numbers = self.store.mutant_numbers
                file = sum(1 << numbers[other.name] for other in self.store.mutants if other.file == mutant.file)
                new = [one for one in self.tests if not task.passed >> one.number & 1]
                new = sorted(likeliest_first(new, set()), key=lambda one: not one.reached & file)
                result = try_mutant(programs, mutant, task.number, new, self.options.patience)
                if result.outcome == "survived":
                    result = replace(result, passed=task.passed | bits(self.tests))
            else:
                result = Result("unviable", mutant.function_digest)
            self.store.results[mutant.name] = result
