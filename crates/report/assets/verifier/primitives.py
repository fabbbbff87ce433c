"""Numerations, and the automata from which all others are built.

These automata first read a round of signs. A sign of 1 takes the worth of its own place away from the numeral after it.
What they say of a word that is no signed numeral does not matter.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from .arithmetic import OPERATIONS
from .automata import ACCEPT, REJECT, TERM, Automaton, Track, Tracks, explore, read_automaton, trivial
from .limits import BUDGET, MAX_LIST, require
from .parser import Meaning
from .statement import Reader
from .trees import CONTEXT, fresh, node, var

MAX_TURNS = 32
SIGNS = "signs"  # Marks a state in the round of signs.
Vector = tuple[int, ...]  # Stands for the sum of its entries, each times the number of words from that state.


class Numeration(NamedTuple):
    """In the form of a supplied one, which also describes a base and Fibonacci numeration."""

    greatest: tuple[int, ...]
    accepts: tuple[bool, ...]
    back_to: int
    kind: str

    @staticmethod
    def read(given: tuple[str, Any]) -> Numeration:
        kind, content = given
        if kind == "base":
            require(2 <= content <= 16, "numeration", "the base is from 2 to 16")
            return Numeration((content - 1,), (True,), 0, kind)
        if kind == "fibonacci":
            return Numeration((1, 0), (True, True), 0, kind)
        greatest, accepts, back_to = content["greatest"], content["accepts"], content["back_to"]
        is_complete = back_to < len(greatest) == len(accepts) <= 8
        require(is_complete, "format", "a numeration has up to 8 states, says which accept, and goes back to one")
        require(accepts[0] and greatest[0], "format", "state 0 of a numeration accepts, and has a digit above 0")
        require(any(greatest[back_to:]), "format", "the states that a numeration repeats have no digit above 0")
        require(CONTEXT.version == 2, "numeration", "a supplied numeration needs version 2")
        return Numeration(greatest, accepts, back_to, kind)

    @property
    def radix(self) -> int:
        return max(self.greatest) + 1

    @property
    def base(self) -> int | None:
        return self.radix if self.kind == "base" else None

    def following(self, state: int) -> int:
        return state + 1 if state + 1 < len(self.greatest) else self.back_to

    def one_round_fewer(self, v: Sequence[int]) -> Vector:
        result = [0] * len(v)
        for state, entry in enumerate(v):
            result[0] += entry * self.greatest[state]
            result[self.following(state)] += entry
        return tuple(result)

    def final_value(self, v: Sequence[int]) -> int:
        return sum(itertools.compress(v, self.accepts))

    def digits(self, number: int, length: int = 0) -> list[int]:
        """The numeral of a natural number, with leading zeros up to this length."""
        places: list[int] = []
        v = (1,) + (0,) * (len(self.greatest) - 1)
        while self.final_value(v) <= number or len(places) < length:
            places.append(self.final_value(v))
            v = self.one_round_fewer(v)
        digits, state = [], 0
        for place in reversed(places):
            digits.append(min(number // place, self.greatest[state]))
            number -= digits[-1] * place
            state = self.following(state) if digits[-1] == self.greatest[state] else 0
        return digits

    def stays_above(self, v: Vector, spread: int, bound: int) -> bool:
        """Whether a sum so far is sure to end above the bound, if its negative coefficients add up to `spread`."""
        for state in range(len(v)):
            w = tuple(entry + spread * (place == state) for place, entry in enumerate(v))
            for _ in range(MAX_TURNS):
                BUDGET.spend(10 * len(v))
                if self.final_value(w) - spread <= bound:
                    return False
                earlier, w = w, self.one_round_fewer(w)
                if all(map(operator.le, earlier, w)):
                    break
            else:
                return False
        return True

    def numerals(self, tracks: Tracks, signed: bool) -> Automaton:
        """Accepts if each track holds a numeral. Only that of a term may have the sign 1."""

        def successors(place: int, states: tuple[Any, ...]) -> Iterator[Hashable]:
            state = states[place]
            for digit in range(self.radix):
                greatest = int(tracks[place].kind == TERM) if state == SIGNS else self.greatest[state]
                following = self.following(state) if state != SIGNS and digit == greatest else 0
                yield (*states[:place], following, *states[place + 1 :]) if digit <= greatest else REJECT

        def accepts(states: tuple[Any, ...]) -> bool:
            return all(state != SIGNS and self.accepts[state] for state in states)

        return explore(tracks, self.radix, (SIGNS if signed else 0,) * len(tracks), successors, accepts)


class Predicate(NamedTuple):
    """One that a certificate gives by its automaton."""

    numeration: Numeration
    automaton: Automaton

    def holds(self, values: Sequence[int]) -> bool:
        if min(values, default=0) < 0:
            return False
        state, length = self.automaton.start, len(self.numeration.digits(max(values, default=0)))
        BUDGET.spend(50 * length * len(values))
        for digits in zip(*[self.numeration.digits(value, length) for value in values]):
            state = self.automaton.after_round(state, digits)
        return self.automaton.accepts[state]


def declare_predicates(given: Iterable[tuple[str, Any]], numeration: Numeration, reader: Reader) -> None:
    for text, table in given:
        name, automaton = reader.bring_in(text), read_automaton(table, numeration.radix)
        require(len(automaton.layers) <= MAX_LIST, "size-limit", "a predicate has more than {} arguments", MAX_LIST)
        CONTEXT.predicates[name] = Predicate(numeration, automaton)
        arguments = tuple(fresh("a") for _ in automaton.layers)
        reader.scope[text] = Meaning(node("given", *map(var, arguments), name=name), arguments)


def given_on(numeration: Numeration, name: str, tracks: Tracks) -> Automaton:
    automaton, radix = CONTEXT.predicates[name].automaton, numeration.radix
    if not tracks:
        return trivial(automaton.start == ACCEPT)

    def successors(place: int, state: tuple[Any]) -> Iterable[Hashable]:
        if state[0] != SIGNS:
            return [(successor,) for successor in automaton.layers[place][state[0]]]
        return [state if place + 1 < len(tracks) else (automaton.start,)] + [REJECT] * (radix - 1)

    return explore(tracks, radix, (SIGNS,), successors, lambda state: state[0] != SIGNS and automaton.accepts[state[0]])


def at_most(numeration: Numeration, terms: tuple[tuple[Track, int], ...], constant: int) -> Automaton:
    """The constant plus the tracks, each times its coefficient, is at most 0. The state is the sum so far."""
    tracks, coefficients = zip(*terms)
    negative, positive = sum(min(a, 0) for a in coefficients), sum(max(a, 0) for a in coefficients)
    settled: dict[Vector, Hashable] = {}

    def after_round(v: Vector) -> Hashable:
        if v not in settled:
            require(max(map(abs, v)) < 1 << 64, "overflow", "a sum outgrows the places of the numeration")
            is_false = numeration.stays_above(v, negative, -constant)
            is_true = not is_false and numeration.stays_above(tuple(-entry for entry in v), -positive, constant - 1)
            settled[v] = REJECT if is_false else ACCEPT if is_true else (1, v)
        return settled[v]

    def successors(place: int, state: tuple[int, Vector]) -> Iterator[Hashable]:
        sign, v = state  # The sign is -1 in the round of signs.
        first, *rest = numeration.one_round_fewer(v) if place == 0 else v
        for digit in range(numeration.radix):
            v = (first + sign * digit * coefficients[place], *rest)
            if sign < 0 and digit > (tracks[place].kind == TERM):
                yield REJECT
            else:
                yield (sign, v) if place + 1 < len(tracks) else after_round(v)

    start = (-1, (0,) * len(numeration.greatest))
    return explore(tracks, numeration.radix, start, successors, lambda s: numeration.final_value(s[1]) + constant <= 0)


def bitwise(numeration: Numeration, op: str, operands: Tracks, result: Track) -> Automaton:
    """In a base above 2, `&` takes the least digit at each place. The state is the operation on the round so far."""
    tracks = (*sorted(set(operands)), result)
    combine = OPERATIONS[{"xor": "xor", "&": "min", "|": "max"}[op]]
    start = (numeration.radix - 1 if op == "&" else 0,)

    def successors(place: int, state: tuple[int]) -> Iterator[Hashable]:
        for digit in range(numeration.radix):
            if tracks[place] == result:
                yield start if digit == state[0] else REJECT
            else:
                yield (reduce(combine, [digit] * operands.count(tracks[place]), state[0]),)

    return explore(tracks, numeration.radix, start, successors, lambda _: True)


def by_rounds(
    numeration: Numeration, read: Tracks, after_round: Callable[..., Hashable | None], accepts: Callable[[Any], bool]
) -> Automaton:
    """For a few tracks in any order. `after_round` gets the state, at first SIGNS, and their digits; None rejects."""
    tracks = tuple(sorted(set(read)))
    places = [tracks.index(track) for track in read]

    def successors(place: int, state: tuple[Any, tuple[int, ...]]) -> Iterator[Hashable]:
        for digit in range(numeration.radix):
            digits = (*state[1], digit)
            if place + 1 < len(tracks):
                yield state[0], digits
            else:
                following = after_round(state[0], *[digits[each] for each in places])
                yield REJECT if following is None else (following, ())

    return explore(tracks, numeration.radix, (SIGNS, ()), successors, lambda s: s[0] != SIGNS and accepts(s[0]))


def holds_constant(numeration: Numeration, value: int, track: Track) -> Automaton:
    """The state is the number of the value's digits that have been read."""
    digits = numeration.digits(value)

    def after_round(done: Any, digit: int) -> int | None:
        if done in (SIGNS, 0) and digit == 0:
            return 0
        return done + 1 if done != SIGNS and digits[done : done + 1] == [digit] else None

    return by_rounds(numeration, (track,), after_round, lambda done: done == len(digits))


def shift(numeration: Numeration, number: Track, shifted: Track) -> Automaton:
    """The state is the last digit of the shifted number, which has to be the next of the other."""

    def after_round(expected: Any, digit: int, following: int) -> int | None:
        return following if (digit == following == 0 if expected == SIGNS else digit == expected) else None

    return by_rounds(numeration, (number, shifted), after_round, lambda last: last == 0)


def lowest_place(numeration: Numeration, number: Track, power: Track) -> Automaton:
    """The greatest power of the base that divides a positive number. The state is whether the power's 1 has come."""

    def after_round(has_come: Any, digit: int, of_power: int) -> bool | None:
        if has_come is True:
            return True if digit == of_power == 0 else None
        return False if of_power == 0 else True if of_power == 1 and digit != 0 and has_come != SIGNS else None

    return by_rounds(numeration, (number, power), after_round, lambda has_come: has_come)


class Count(NamedTuple):
    """The "log" of the power, the "sum" of the digits of the number, or the "quotient" of the two.

    Only the quotient has two different tracks. It is read up to the first digit of the power that is not 0.
    """

    kind: str
    number: Track
    power: Track


def counted(numeration: Numeration, count: Count, is_remainder: bool, k: int, result: Track) -> Automaton:
    """The result is the count's remainder by k, or the nearest number to it from -k to k."""
    base = numeration.radix

    def reduced(value: int) -> int:
        return value % k if is_remainder else max(-k, min(value, k))

    def after_round(state: Any, digit: int, of_power: int, of_result: int) -> Hashable | None:
        if state == SIGNS:
            value = reduced(-digit) if count.kind == "quotient" else 0
            return value, count.kind == "sum" and digit != 0, -of_result
        value, is_past, stated = state  # Past the first digit of the power or, for a sum, past a negative sign.
        if count.kind == "log":
            value += is_past
        elif not is_past:
            value = value + digit if count.kind == "sum" else value * base + digit
        stated = stated * base + of_result
        return (
            (reduced(value), is_past or (count.kind != "sum" and of_power != 0), stated) if abs(stated) <= k else None
        )

    return by_rounds(numeration, (count.number, count.power, result), after_round, lambda state: state[0] == state[2])
