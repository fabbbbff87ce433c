"""Proofs by automata.

The verdict does not rest on the steps of the proof: each obligation is decided afresh, by building the automaton of its
failure. Wherever the reference fixes the numbers of the formulas, each step is also held to its rules.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .automata import ACCEPT, BOUND, FREE, REJECT, TERM, Automaton, Track, both, opposite, read_automaton, side_by_side
from .formulas import Formulas
from .limits import BUDGET, Rejected, require
from .obligations import Obligation
from .primitives import Numeration
from .statement import Statement
from .translation import Translation
from .trees import CONTEXT


def check_by_automata(statement: Statement, proof: dict[str, Any], obligations: Sequence[Obligation]) -> None:
    translation, memory = Translation(Numeration.read(proof["numeration"])), BUDGET.memory
    formulas, tracks = translation.formulas, free_tracks(statement, obligations)
    failures = [translation.failure(each.formula, tracks) for each in obligations]
    steps = Steps(formulas, proof["steps"])
    has_fixed_numbers = CONTEXT.version == 1 or (
        not translation.terms.reads_digits
        and not statement.writer.has_met_lists
        and steps.renumber({tracks[name] for each in obligations for name in each.formula.free})
    )
    if has_fixed_numbers:
        steps.check()
    for difference in translation.differences:
        is_never = formulas.is_never(formulas.automaton(difference))
        require(is_never, "fragment", "the upper end of a range of exponents makes a difference")
    for (name, _, _), failure in zip(obligations, failures):
        rule = name.split()[0]
        require(not has_fixed_numbers or steps.shows_never(failure), rule, "no step shows the obligation `{}`", name)
        require(formulas.is_never(formulas.automaton(failure)), rule, "the obligation `{}` is false", name)
    BUDGET.memory = memory


def free_tracks(statement: Statement, obligations: Sequence[Obligation]) -> dict[str, Track]:
    """The variables of lemmas come after those of the statement."""
    names = dict.fromkeys([*statement.declared, *[name for each in obligations for name in each.variables]])
    return {name: Track(FREE, number) for number, name in enumerate(names)}


class Step(NamedTuple):
    formula: int
    automaton: Automaton
    shadows: Sequence[Sequence[int]]


class Steps:
    def __init__(self, formulas: Formulas, given: Iterable[dict[str, Any]]) -> None:
        self.formulas = formulas
        self.steps = [self.read(step) for step in given]
        self.last: dict[int, Automaton] = {}  # For each formula and its negation.

    def read(self, step: dict[str, Any]) -> Step:
        kinds = {"free": FREE, "bound": BOUND, "term": TERM}
        tracks = tuple(Track(kinds[kind], number) for kind, number in step["tracks"])
        is_in_order = list(tracks) == sorted(set(tracks)) and all(track.kind != TERM for track in tracks)
        has_layers = len(tracks) == len(step["automaton"]["layers"])
        require(is_in_order and has_layers, "step", "a step lists a variable for each layer, in order")
        automaton = read_automaton(step["automaton"], self.formulas.numeration.radix)
        return Step(step["formula"], automaton._replace(tracks=tracks), step["shadows"])

    def renumber(self, variables: set[Track]) -> bool:
        """Version 2 fixes only the order of the free variables. That identifies them if the steps read them all."""
        read = {track for step in self.steps for track in step.automaton.tracks if track.kind == FREE}
        if len(read) != len(variables):
            return not read
        own = dict(zip(sorted(read), sorted(variables)))
        for place, step in enumerate(self.steps):
            tracks = tuple(own.get(track, track) for track in step.automaton.tracks)
            self.steps[place] = step._replace(automaton=step.automaton._replace(tracks=tracks))
        return True

    def check(self) -> None:
        for number, step in enumerate(self.steps, 1):
            is_made = max(step.formula, ~step.formula) < len(self.formulas.nodes)
            require(is_made, "step", "step {} is for a formula that does not exist", number)
            if step.shadows and step.automaton.tracks:
                self.check_projection(number, step)
            else:
                self.check_equivalence(number, step)
            self.last[step.formula], self.last[~step.formula] = step.automaton, opposite(step.automaton)

    def shows_never(self, formula: int) -> bool:
        return formula in self.last and self.last[formula].start == REJECT

    def check_equivalence(self, number: int, step: Step) -> None:
        formulas, given = self.formulas, step.automaton
        seen, waiting = set(), [step.formula]
        while waiting:
            formula = waiting.pop()
            if formula not in self.last and formula not in seen:
                seen.add(formula)
                kind, *parts = formulas.nodes[max(formula, ~formula)]
                require(kind != "exists", "step", "step {} meets an `exists` that has no automaton yet", number)
                waiting += parts if kind in ("and", "iff") else []
        on_numerals = formulas.on_numerals(given, given.tracks)
        accepts_more = on_numerals is not given and both(given, opposite(on_numerals)).start != REJECT
        differs = opposite(side_by_side(given, formulas.automaton(step.formula), needs_both=False))
        is_right = not accepts_more and formulas.is_never(differs)
        require(is_right, "equivalence", "the automaton of step {} differs from its formula", number)

    def check_projection(self, number: int, step: Step) -> None:
        kind, *parts = self.formulas.node_of(step.formula)
        a, b = step.automaton, self.last.get(parts[1]) if kind == "exists" else None
        if b is None or b.tracks != (*a.tracks, parts[0]):
            raise Rejected(
                "projection", f"step {number} is not for an `exists` whose body has a step with one track more"
            )
        witness = len(a.layers)

        def holds(condition: bool, fault: str) -> None:
            require(condition, "projection", "in step {}, {}", number, fault)

        def shadow(place: int, state: int) -> int:
            if state <= ACCEPT:
                return state
            holds(place < len(step.shadows) and state - 2 < len(step.shadows[place]), "a shadow is left out")
            return min(step.shadows[place][state - 2], len(a.layers[place % witness]) - 1)

        start = shadow(0, b.start)
        for _ in a.accepts[3:]:
            start = a.after_zeros(start)
        holds(start == a.start, "the start is not where leading zeros lead")
        unions = set()
        for place, shadows in enumerate(step.shadows[: witness + 1]):
            for state in range(2, 2 + len(shadows)):
                BUDGET.spend(20)
                own, row = shadow(place, state), b.layers[place][min(state, len(b.layers[place]) - 1)]
                successors = tuple(shadow((place + 1) % (witness + 1), successor) for successor in row)
                accepts = b.accepts[min(state, len(b.accepts) - 1)]
                holds(place > 0 or a.accepts[own] == accepts, "a state and its shadow differ on accepting")
                if place < witness:
                    holds(a.layers[place][own] == successors, "a digit parts a state from its shadow")
                else:
                    unions.add((own, frozenset(successors)))
        holds(are_unions(a, unions), "a union is wrong")


def are_unions(automaton: Automaton, unions: set[tuple[int, frozenset[int]]]) -> bool:
    """Whether, in each pair, the state of the first layer accepts just the words that one of the others does."""
    seen = {(0, state, others) for state, others in unions}
    waiting = list(seen)
    while waiting:
        place, state, others = waiting.pop()
        if place == 0 and automaton.accepts[state] != any(automaton.accepts[other] for other in others):
            return False
        rows = automaton.layers[place]
        BUDGET.spend(5 * len(rows[0]) * len(others))
        for successor, *column in zip(rows[state], *[rows[other] for other in others]):
            following = ((place + 1) % len(automaton.layers), successor, frozenset(column))
            if following not in seen:
                seen.add(following)
                waiting.append(following)
    return True
