"""Numbered formulas over primitives, and the least automaton of each.

The negation of formula n is ~n, which is -1 - n. A node is a tuple: "and" or "iff" with two formulas, "exists" with its
track and its body, or "primitive" with the function that builds its automaton and that function's arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from .automata import (
    REJECT,
    Automaton,
    Track,
    Tracks,
    after_leading_zeros,
    both,
    opposite,
    side_by_side,
    trivial,
    without_last_track,
)
from .limits import BUDGET
from .primitives import Numeration

NEVER, ALWAYS = 0, ~0
Node = tuple[Any, ...]


class Formulas:
    def __init__(self, numeration: Numeration) -> None:
        self.numeration = numeration
        self.nodes: list[Node] = [("false",)]
        self.numbers: dict[Node, int] = {}
        self.definitions: dict[Track, int] = {}  # Each reads only the tracks before its own.
        self.signed: dict[int, Automaton] = {NEVER: trivial(False)}
        self.automata: dict[int, Automaton] = {NEVER: trivial(False)}
        self.numerals: dict[tuple[Tracks, bool], Automaton] = {}

    def make(self, *made: Any) -> int:
        BUDGET.spend(10)
        if made not in self.numbers:
            BUDGET.keep(300)
            self.numbers[made] = len(self.nodes)
            self.nodes.append(made)
        return self.numbers[made]

    def primitive(self, build: Callable[..., Automaton], *arguments: Hashable) -> int:
        return self.make("primitive", build, *arguments)

    def conjoin(self, a: int, b: int) -> int:
        if NEVER in (a, b) or a == ~b:
            return NEVER
        return a if b in (ALWAYS, a) else b if a == ALWAYS else self.make("and", a, b)

    def conjoin_all(self, parts: Sequence[int]) -> int:
        if len(parts) <= 1:
            return parts[0] if parts else ALWAYS
        return self.conjoin(self.conjoin_all(parts[: len(parts) // 2]), self.conjoin_all(parts[len(parts) // 2 :]))

    def choose(self, test: int, then: int, otherwise: int) -> int:
        first, second = self.conjoin(test, then), self.conjoin(~test, otherwise)
        return then if then == otherwise else ~self.conjoin(~first, ~second)

    def define(self, track: Track, definition: Callable[[], int]) -> None:
        """The nodes that a definition makes are not found again."""
        earlier = len(self.nodes)
        formula = definition()
        if self.numeration.base is None:
            formula = self.conjoin(formula, self.primitive(Numeration.numerals, (track,), True))
        self.definitions[track] = formula
        for made in self.nodes[earlier:]:
            self.numbers.pop(made, None)

    def node_of(self, formula: int) -> Node:
        return self.nodes[formula] if formula >= 0 else ("not", ~formula)

    def opened(self, formula: int) -> int:
        """Has no more quantifiers in front, and can be true just if the formula can."""
        kind, *parts = self.node_of(formula)
        if kind == "exists":
            return self.opened(parts[1])
        return self.conjoin(parts[0], self.opened(parts[1])) if kind == "and" else formula

    def on_numerals(self, automaton: Automaton, tracks: Tracks, signed: bool = False) -> Automaton:
        """Rejects the words that are no numerals on these tracks."""
        for track in tracks if signed or self.numeration.base is None else ():
            if ((track,), signed) not in self.numerals:
                self.numerals[(track,), signed] = self.numeration.numerals((track,), signed)
            automaton = both(automaton, self.numerals[(track,), signed])
        return automaton

    def automaton(self, formula: int) -> Automaton:
        """It reads variables only, with no signs. On numerals it accepts just where the formula is true."""
        if formula not in self.automata:
            built = opposite(self.automaton(~formula)) if formula < 0 else self.build(formula)
            BUDGET.keep((70 + 8 * self.numeration.radix) * sum(map(len, built.layers)))
            self.automata[formula] = built
        return self.automata[formula]

    def build(self, formula: int) -> Automaton:
        kind, *parts = self.nodes[formula]
        if kind == "primitive":
            return self.without_terms(self.with_signs(formula))
        if kind == "exists":
            track, body = parts[0], self.automaton(parts[1])
            if track not in body.tracks:
                return body
            projected = without_last_track(self.on_numerals(body, body.tracks))
            return after_leading_zeros(projected, projected.start)
        joined = side_by_side(self.automaton(parts[0]), self.automaton(parts[1]), needs_both=kind == "and")
        return self.on_numerals(joined, joined.tracks)

    def with_signs(self, formula: int) -> Automaton:
        """For a primitive or a definition, with the tracks of its terms."""
        if formula < 0:
            return opposite(self.with_signs(~formula))
        if formula not in self.signed:
            kind, *parts = self.nodes[formula]
            is_and = kind == "and"
            self.signed[formula] = (
                both(*map(self.with_signs, parts)) if is_and else parts[0](self.numeration, *parts[1:])
            )
        return self.signed[formula]

    def without_terms(self, automaton: Automaton) -> Automaton:
        """Each term has one value that meets its definition, and after enough leading zeros that value fits."""
        while automaton.tracks and automaton.tracks[-1] in self.definitions:
            automaton = both(automaton, self.with_signs(self.definitions[automaton.tracks[-1]]))
            restricted = automaton.tracks if self.numeration.base is None else automaton.tracks[-1:]
            automaton = without_last_track(self.on_numerals(automaton, restricted, signed=True))
        if self.numeration.base is None:
            automaton = self.on_numerals(automaton, automaton.tracks, signed=True)
        return after_leading_zeros(automaton, automaton.after_zeros(automaton.start))

    def is_never(self, automaton: Automaton) -> bool:
        """Whether a least automaton accepts no numerals."""
        return self.on_numerals(automaton, automaton.tracks).start == REJECT
