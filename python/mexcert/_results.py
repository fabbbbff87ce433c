"""What the functions return. In a notebook or at the prompt, each shows itself much as the command line would."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Position = tuple[int, ...]
Outcome = Literal["P", "N"]


@dataclass(frozen=True)
class Counterexample:
    """Where a claim is false. A move argument cannot say at which end, and gives `move` in place of `position`."""

    params: dict[str, int]
    position: Position | None
    move: tuple[Position, Position] | None


@dataclass(frozen=True, repr=False)
class Result:
    """The answer of `prove`. It is true only if the claim is proved, so `assert prove(...)` means what it says."""

    claim: str
    verdict: Literal["proved", "refuted", "unknown"]
    certificate: bytes | None
    """The bytes that the checker accepted. There are none if the verdict is unknown."""
    narrowing: str | None
    """Such as `k = 5, coordinates up to 30`. `None` means the whole claim."""
    counterexample: Counterexample | None
    reason: str | None
    """Why the verdict is unknown."""
    warnings: tuple[str, ...]
    """Signs that the claim says less than was meant."""
    _details: tuple[str, ...]

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        only = f" [only {self.narrowing}]" if self.narrowing else ""
        warnings = [f"warning: {warning}" for warning in self.warnings]
        return "\n  ".join([f"{self.claim}: {self.verdict}{only}", *self._details, *warnings])


@dataclass(frozen=True, repr=False)
class Checked:
    """A valid certificate. It shows as the statement that was checked, with its verdict."""

    claim: str
    verdict: Literal["proved", "refuted"]
    narrowing: str | None
    """Such as `k = 5, coordinates up to 30`. `None` means the whole claim."""
    _text: str

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Follower:
    """What is undefined, or was not found in time, is `None`."""

    parts: tuple[Position, ...]
    """One position, or the parts of a sum."""
    outcome: Outcome | None
    grundy: int | None


@dataclass(frozen=True)
class Solution:
    """The answer of `solve`. What is undefined, or was not found in time, is `None`."""

    position: Position
    outcome: Outcome | None
    grundy: int | None
    followers: tuple[Follower, ...] | None = field(repr=False)
    by: str | None
    """The proved claim that gave the values, unless they were played out."""
    reason: str | None
    """Why the outcome is unknown."""


@dataclass(frozen=True, repr=False)
class Picture:
    """A notebook shows it."""

    svg: str

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return "<mexcert.Picture>"


@dataclass(frozen=True, repr=False)
class Finding:
    """One thing that `discover` has found, or has not. It shows as lines that can be pasted into the game."""

    verdict: Literal["proved", "seen", "none"]
    claim: str | None
    """The name of a claim, if the finding is a formula or a period."""
    text: str | None
    """The line of that claim."""
    params: dict[str, int]
    certificate: bytes | None
    drawing: Picture | None
    """Of an automaton that is small enough to draw."""
    files: dict[str, bytes]
    """By their names: the certificate, and an automaton's drawing and files for Walnut."""
    _lines: str

    def __repr__(self) -> str:
        return self._lines
