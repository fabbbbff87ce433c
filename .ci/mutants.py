#!/usr/bin/env python3
"""Changes the trusted crates in one place at a time, and lists the changes that no test notices.

It exits with 0 if those are just the ones that tests/mutants lists as harmless, with 1 if not, and with 3 if it ran out
of time. Run again, it goes on from where it stopped. docs/testing.md says more.
"""

from __future__ import annotations

import argparse
import fcntl
import math
import sys
import time
from pathlib import Path

from mutation.campaign import Campaign, Options
from mutation.report import is_selected, read_lists, report
from mutation.store import load

OUTCOMES = ["killed", "timed out", "unreached", "survived"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="holds the builds and the results")
    add("patterns", nargs="*", help="take only mutants with one of these texts in their path or name")
    add("--jobs", type=int, default=1, help="how many mutants to try at once")
    add("--seconds", type=float, default=math.inf, help="start on no more mutants after this time")
    add("--again", action="append", default=[], choices=OUTCOMES, help="forget the results with this outcome")
    add("--patience", type=float, default=1, help="multiply the time limits by this")
    add("--alone", action="store_true", help="forget the results, and build each mutant by itself with no switch")
    add("--report", action="store_true", help="only print the results so far")
    add("--verbose", action="store_true", help="print every mutant, with the test that killed it")
    return parser.parse_intermixed_args()


def run(arguments: argparse.Namespace, folder: Path) -> int:
    store = load(folder)
    campaign = Campaign(folder, store, Options(arguments.jobs, time.time() + arguments.seconds, arguments.patience))
    for pattern in arguments.patterns:
        if not any(is_selected(mutant.name, [pattern]) for mutant in store.mutants):
            raise SystemExit(f"no mutant has `{pattern}` in its path or name")
    mutants = [mutant for mutant in store.mutants if is_selected(mutant.name, arguments.patterns)]
    is_finished = all(map(store.result, mutants))
    try:
        if not arguments.report:
            programs = campaign.build()
            campaign.record(programs)
            for mutant in mutants:
                if (result := store.result(mutant)) and (arguments.alone or result.outcome in arguments.again):
                    del store.results[mutant.name]
            if not arguments.alone:
                campaign.try_woven(programs, [mutant for mutant in mutants if campaign.has_switch(mutant)])
            campaign.try_alone([mutant for mutant in mutants if arguments.alone or not campaign.has_switch(mutant)])
            is_finished = not any(campaign.tasks(mutants))
    finally:
        store.save(folder)
    is_clean = report(store, mutants, arguments.patterns, arguments.verbose)
    if not is_finished:
        print("some mutants have yet to meet their tests: run this again")
        return 3
    return 0 if is_clean else 1


def main() -> int:
    arguments = parse_arguments()
    read_lists()  # A mistake in them should not wait for the end of a long run.
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise SystemExit(f"another run is using {folder}") from None
        return run(arguments, folder)


if __name__ == "__main__":
    sys.exit(main())
