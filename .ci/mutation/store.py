"""What is kept from one run to the next."""

from __future__ import annotations

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from .choose import Mutant

Outcome = Literal["unviable", "killed", "timed out", "unreached", "survived"]
SURVIVING = ("unreached", "survived")


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    function_digest: str
    # The compiler's error, or the name and the digest of the test that ended the mutant.
    cause: str = ""
    test_digest: str = ""
    # A survivor has passed the tests with these numbers, as a set of bits.
    passed: int = 0
    seconds: float = 0


@dataclass(frozen=True)
class Recording:
    seconds: float
    # The numbers of the mutants that the test reaches, as a set of bits.
    reached: int


@dataclass
class Store:
    sources_digest: str = ""
    mutants: list[Mutant] = field(default_factory=list)
    # By a mutant's name and by a test's digest. A number never changes, so a small edit makes a small rebuild.
    mutant_numbers: dict[str, int] = field(default_factory=dict)
    test_numbers: dict[str, int] = field(default_factory=dict)
    # Why a mutant cannot be woven in, by its name and the digest of its function.
    errors: dict[tuple[str, str], str] = field(default_factory=dict)
    woven_digest: str = ""
    # By a test's digest. A test that is too slow to be used has none.
    recordings: dict[str, Recording | None] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)

    def result(self, mutant: Mutant) -> Result | None:
        """A result lasts as long as the text of its function."""
        result = self.results.get(mutant.name)
        return result if result and result.function_digest == mutant.function_digest else None

    def save(self, folder: Path) -> None:
        (folder / "store.new").write_bytes(pickle.dumps(self))
        (folder / "store.new").replace(folder / "store")


def load(folder: Path) -> Store:
    store: Store = pickle.loads((folder / "store").read_bytes()) if (folder / "store").exists() else Store()
    return store
