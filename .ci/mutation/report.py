"""The counts, and the survivors set against the lists of harmless ones."""

from __future__ import annotations

from collections import Counter

from .choose import Mutant
from .source import ROOT
from .store import SURVIVING, Store


def read_lists() -> dict[str, str]:
    """The place of each name in `tests/mutants`. One or more names are followed by an indented reason."""
    places: dict[str, str] = {}
    for path in sorted(ROOT.glob("tests/mutants/*.txt")):
        lacks_reason = None
        for number, line in enumerate([*path.read_text().splitlines(), ""], 1):
            place = f"{path.relative_to(ROOT)}:{number}"
            if not line.strip() or line.startswith("#"):
                if lacks_reason:
                    raise SystemExit(f"{lacks_reason}: no reason follows this mutant")
            elif line[0].isspace():
                lacks_reason = None
            elif (name := line.rstrip()) in places:
                raise SystemExit(f"{place}: this mutant is also listed at {places[name]}")
            else:
                places[name] = lacks_reason = place
    return places


def is_selected(name: str, patterns: list[str]) -> bool:
    return not patterns or any(pattern in f"crates/{name}" for pattern in patterns)


def report(store: Store, mutants: list[Mutant], patterns: list[str], is_verbose: bool) -> bool:
    """Returns whether the survivors are just those that are listed."""
    listed = {name: place for name, place in read_lists().items() if is_selected(name, patterns)}
    counts: Counter[str] = Counter()
    for mutant in mutants:
        result = store.result(mutant)
        outcome: str = result.outcome if result else "untried"
        place = listed.pop(mutant.name, None)
        if place and outcome in SURVIVING:
            outcome = "harmless"
        elif place and result:
            print(f"{place}: listed, but {outcome} ({result.cause}): {mutant.name}")
            counts["wrongly listed"] += 1
        counts[outcome] += 1
        if outcome in SURVIVING or is_verbose:
            cause = f" ({result.cause})" if result and result.cause else ""
            print(f"{mutant.file}:{mutant.line}: {outcome}{cause}: {mutant.name}")
    for name, place in listed.items():
        print(f"{place}: listed, but gone: {name}")
        counts["wrongly listed"] += 1
    print(f"{len(mutants)} mutants: " + ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    return not any(counts[outcome] for outcome in (*SURVIVING, "wrongly listed"))
