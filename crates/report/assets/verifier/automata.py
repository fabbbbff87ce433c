"""Automata that read in rounds, one digit from each track in turn, and the operations on them."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from .limits import BUDGET, require

REJECT, ACCEPT = 0, 1  # The two states of every layer that no digit leaves.
FREE, BOUND, CONSTANT, TERM = range(4)  # The kinds of track, in their order.
STATE_SIZE = 250  # The bytes of one state, less its row, while an automaton is built.


class Track(NamedTuple):
    kind: int
    number: int


Tracks = tuple[Track, ...]
Row = tuple[int, ...]  # The successor of a state for each digit.


class Automaton(NamedTuple):
    """`accepts` and each layer have an entry for every state, REJECT and ACCEPT included."""

    tracks: Tracks
    start: int
    accepts: list[bool]
    layers: list[list[Row]]

    def after_round(self, state: int, digits: Iterable[int]) -> int:
        for layer, digit in zip(self.layers, digits):
            state = layer[state][digit]
        return state

    def after_zeros(self, state: int) -> int:
        return self.after_round(state, itertools.repeat(0))


def trivial(truth: bool) -> Automaton:
    return Automaton((), int(truth), [False, True], [])


def explore(
    tracks: Tracks,
    radix: int,
    start: Hashable,
    successors: Callable[[int, Any], Iterable[Hashable]],
    accepts: Callable[[Any], bool],
) -> Automaton:
    """The least automaton for these states, given the successors of each in its layer.

    The numbers REJECT and ACCEPT stand for themselves, so no other state may be a bare number.
    """
    numbers: list[dict[Hashable, int]] = [{REJECT: REJECT, ACCEPT: ACCEPT} for _ in tracks]
    states: list[list[Hashable]] = [[REJECT, ACCEPT] for _ in tracks]
    layers: list[list[Row]] = [[(REJECT,) * radix, (ACCEPT,) * radix] for _ in tracks]
    if start not in numbers[0]:
        numbers[0][start] = len(states[0])
        states[0].append(start)
    memory = BUDGET.memory
    while len(layers[0]) < len(states[0]):
        for place, rows in enumerate(layers):
            number_of, found = numbers[(place + 1) % len(tracks)], states[(place + 1) % len(tracks)]
            waiting = states[place][len(rows) :]
            BUDGET.spend(5 + 6 * radix * len(waiting))
            BUDGET.keep((STATE_SIZE + 8 * radix) * len(waiting))
            for state in waiting:
                row = []
                for successor in successors(place, state):
                    number = number_of.get(successor)
                    if number is None:
                        number = number_of[successor] = len(found)
                        found.append(successor)
                    row.append(number)
                rows.append(tuple(row))
    result = minimised(Automaton(tracks, numbers[0][start], [False, True, *map(accepts, states[0][2:])], layers))
    BUDGET.memory = memory
    return result


def minimised(automaton: Automaton) -> Automaton:
    """Moore's refinement, from the last layer back to the first, until no class of the first one splits."""
    tracks, start, accepts, layers = automaton
    columns = [list(zip(*rows)) for rows in layers]
    classes, number = list(map(int, accepts)), 0
    while True:
        BUDGET.spend(sum(map(len, layers)) * (1 + len(columns[0])) // 2)
        merged = []
        for place in reversed(range(len(layers))):
            successors = [map(classes.__getitem__, column) for column in columns[place]]
            keys: dict[Row, int] = {}
            rows = zip(*successors) if place > 0 else zip(*successors, accepts)
            classes = [keys.setdefault(row, len(keys)) for row in rows]
            merged.append(list(keys))
        first = merged[-1]
        if len(first) == number:  # Classes are numbered as they first occur, so the last layer has the right numbers.
            merged[-1] = [row[:-1] for row in first]
            return Automaton(tracks, classes[start], [bool(row[-1]) for row in first], merged[::-1])
        number = len(first)


def opposite(automaton: Automaton) -> Automaton:
    """Accepts the other words, numerals or not."""

    def swapped(state: int) -> int:
        return state if state > ACCEPT else 1 - state

    BUDGET.spend(4 * sum(map(len, automaton.layers)))
    layers = [rows[:2] + [tuple(map(swapped, row)) for row in rows[2:]] for rows in automaton.layers]
    accepts = [False, True, *map(operator.not_, automaton.accepts[2:])]
    return Automaton(automaton.tracks, swapped(automaton.start), accepts, layers)


def side_by_side(a: Automaton, b: Automaton, needs_both: bool) -> Automaton:
    """Accepts where both accept or, without `needs_both`, where they agree."""
    tracks = tuple(sorted({*a.tracks, *b.tracks}))
    if not tracks:
        return trivial(a.start == b.start and (a.start == ACCEPT or not needs_both))
    radix = len((a.layers or b.layers)[0][0])
    rows_a, rows_b = ([dict(zip(each.tracks, each.layers)).get(track) for track in tracks] for each in (a, b))

    def successors(place: int, pair: tuple[int, int]) -> Iterable[Hashable]:
        of_a, of_b, (p, q) = rows_a[place], rows_b[place], pair
        pairs = zip(of_a[p] if of_a else (p,) * radix, of_b[q] if of_b else (q,) * radix)
        return [REJECT if REJECT in each else each for each in pairs] if needs_both else pairs

    def accepts(pair: tuple[int, int]) -> bool:
        return a.accepts[pair[0]] == b.accepts[pair[1]] and (a.accepts[pair[0]] or not needs_both)

    return explore(tracks, radix, (a.start, b.start), successors, accepts)


def both(a: Automaton, b: Automaton) -> Automaton:
    return side_by_side(a, b, needs_both=True)


def without_last_track(automaton: Automaton) -> Automaton:
    """Accepts a word if some word of the same length on the last track completes it. The automaton has been minimised."""
    tracks, start, accepts, layers = automaton
    if len(tracks) == 1:
        return trivial(start != REJECT)
    radix = len(layers[0][0])

    def as_state(states: Iterable[int]) -> Hashable:
        subset = frozenset(states) - {REJECT}
        return ACCEPT if ACCEPT in subset else subset or REJECT

    def successors(place: int, subset: frozenset[int]) -> Iterable[Hashable]:
        BUDGET.spend(radix * (4 + len(subset)))
        BUDGET.keep(200 + 40 * len(subset))
        columns = zip(*map(layers[place].__getitem__, subset))
        if place < len(tracks) - 2:
            return map(as_state, columns)
        return [as_state(itertools.chain(*map(layers[-1].__getitem__, column))) for column in columns]

    return explore(tracks[:-1], radix, as_state([start]), successors, lambda subset: any(accepts[s] for s in subset))


def after_leading_zeros(automaton: Automaton, state: int) -> Automaton:
    """Starts where enough zeros lead from the state. The automaton is the least, and more zeros only make it accept more."""
    while automaton.after_zeros(state) != state:
        BUDGET.spend(len(automaton.layers))
        state = automaton.after_zeros(state)
    return automaton._replace(start=state)


def read_automaton(given: dict[str, Any], radix: int) -> Automaton:
    """Reads one from a certificate, with no tracks. Its states are renumbered only where they have no entry at all."""
    tables, accepts = given["layers"], [False, True, *given["accepts"]]
    sizes = [2 + -(-len(table) // radix) for table in tables] or [2]
    sizes[0] = max(sizes[0], len(accepts))
    BUDGET.spend(10 + radix * sum(sizes))
    layers = []
    for place, table in enumerate(tables):
        # The one state past the size of a layer stands for all those that have no entry.
        last = sizes[(place + 1) % len(tables)]
        entries = [min(state, last) for state in table] + [REJECT] * (radix * (sizes[place] - 1) - len(table))
        rows = [tuple(entries[start : start + radix]) for start in range(0, len(entries), radix)]
        layers.append([(REJECT,) * radix, (ACCEPT,) * radix, *rows])
    accepts += [False] * (sizes[0] + 1 - len(accepts))
    automaton = Automaton((), min(given["start"], sizes[0]), accepts, layers)
    loops = automaton.after_zeros(automaton.start) == automaton.start and (layers or automaton.start <= ACCEPT)
    require(loops, "zero-loop", "the start state of an automaton does not loop on zeros")
    return automaton
