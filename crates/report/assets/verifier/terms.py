"""Turns the terms and comparisons of a proof by automata into linear forms over tracks, and into primitives."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from .arithmetic import apply
from .automata import BOUND, CONSTANT, FREE, TERM, Automaton, Track
from .formulas import ALWAYS, NEVER, Formulas
from .limits import BUDGET, WIDE, require
from .primitives import Count, at_most, bitwise, counted, holds_constant, lowest_place, shift
from .symmetry import operands
from .trees import CONTEXT, Tree, node

MAX_COUNT = 255


class Linear(NamedTuple):
    """A constant, plus multiples of tracks and of counts."""

    constant: int
    tracks: tuple[tuple[Track, int], ...] = ()
    counts: tuple[tuple[Count, int], ...] = ()

    @staticmethod
    def of(part: Track | Count) -> Linear:
        return Linear(0, ((part, 1),)) if isinstance(part, Track) else Linear(0, (), ((part, 1),))

    def plus(self, other: Linear, factor: int = 1) -> Linear:
        BUDGET.spend(20 + 3 * len(self.tracks))
        result = Linear(
            self.constant + factor * other.constant,
            added(self.tracks, other.tracks, factor),
            added(self.counts, other.counts, factor),
        )
        numbers = [result.constant, *[a for _, a in result.tracks + result.counts]]
        require(all(-WIDE <= a < WIDE for a in numbers), "overflow", "a linear form exceeds 128 bits")
        return result

    def times(self, factor: int) -> Linear:
        return Linear(0).plus(self, factor)

    def value(self) -> int | None:
        return None if self.tracks or self.counts else self.constant

    def is_sum_of_logs(self) -> bool:
        """Whether it is a constant plus positive multiples of logarithms."""
        return not self.tracks and all(count.kind == "log" and a > 0 for count, a in self.counts)


def added(these: Iterable[tuple[Any, int]], those: Iterable[tuple[Any, int]], factor: int) -> tuple[Any, ...]:
    sums = dict(these)
    for part, coefficient in those:
        sums[part] = sums.get(part, 0) + factor * coefficient
    return tuple(sorted(pair for pair in sums.items() if pair[1]))


def log_of(power: Track) -> Linear:
    return Linear.of(Count("log", power, power))


Forms = dict[str, Linear]  # What the variables stand for.


def in_fragment(condition: object, what: str) -> None:
    require(condition, "fragment", "automata in this numeration cannot express {}", what)


class TermTracks:
    """Gives a track to each term that is not linear. The terms have no `if`, `min`, `max`, `least` or `mex` left."""

    def __init__(self, formulas: Formulas) -> None:
        self.formulas = formulas
        self.tracks: dict[Hashable, Track] = {}
        self.number_of_tracks = 0
        self.digit_base = formulas.numeration.base if CONTEXT.version == 2 else None
        self.reads_digits = False

    def track(self, key: Hashable, definition: Callable[[Track], int], kind: int = TERM) -> Track:
        if key not in self.tracks:
            self.tracks[key] = track = Track(kind, self.number_of_tracks)
            self.number_of_tracks += 1
            self.formulas.define(track, lambda: definition(track))
        return self.tracks[key]

    def by_primitive(self, build: Callable[..., Automaton], *arguments: Hashable, kind: int = TERM) -> Track:
        return self.track((build, *arguments), lambda t: self.formulas.primitive(build, *arguments, t), kind)

    def track_for(self, form: Linear, after: Track | None = None) -> Track:
        in_fragment(not form.counts, "an operation on a count of digits")
        for track, _ in form.tracks[:1]:
            if form == Linear.of(track) and (after is None or after < track):
                return track
        return self.track((form, after), lambda t: self.equal(Linear.of(t), form))

    def equal(self, a: Linear, b: Linear) -> int:
        return self.formulas.conjoin(self.at_most(a, b), self.at_most(b, a))

    def at_most(self, a: Linear, b: Linear) -> int:
        form = a.plus(b, -1)
        if form.counts:
            return self.compare_counts(form)
        constant, coefficients = form.constant, [coefficient for _, coefficient in form.tracks]
        if all(track.kind in (FREE, BOUND) for track, _ in form.tracks):
            if constant > 0 and all(coefficient > 0 for coefficient in coefficients):
                return NEVER
            if constant <= 0 and all(coefficient < 0 for coefficient in coefficients):
                return ALWAYS
        size = sum(map(abs, coefficients))
        require(size < 1 << 40, "overflow", "a linear form is too large for an automaton")
        if abs(constant) > 8 * size:
            held = self.by_primitive(holds_constant, abs(constant), kind=CONSTANT)
            form = form._replace(constant=0).plus(Linear.of(held), 1 if constant > 0 else -1)
        return self.formulas.primitive(at_most, form.tracks, form.constant)

    def form(self, tree: Tree, forms: Forms) -> Linear:
        BUDGET.spend(5)
        op, args = tree.op, tree.args
        if op == "const":
            return Linear(tree.value)
        if op == "var":
            return forms[tree.name]
        if op in ("+", "-"):
            return self.form(args[0], forms).plus(self.form(args[1], forms), 1 if op == "+" else -1)
        if op == "*":
            a, b = self.form(args[0], forms), self.form(args[1], forms)
            in_fragment(a.value() is not None or b.value() is not None, "a product of variables")
            return a.times(b.constant) if a.value() is None else b.times(a.constant)
        if op in ("div", "mod"):
            return self.division(op, self.form(args[0], forms), args[1], forms)
        if op in ("xor", "&", "|"):
            in_fragment(self.formulas.numeration.base == 2, f"`{op}`")
            chain = tuple([self.track_for(self.form(operand, forms)) for operand in operands(tree, op)])
            return Linear.of(self.by_primitive(bitwise, op, tuple(sorted(chain))))
        if op == "floor_phi":
            in_fragment(self.formulas.numeration.kind == "fibonacci", "`floor_phi`")
            return self.floor_phi(self.form(args[0], forms))
        in_fragment(CONTEXT.version == 2, f"`{op}`")
        return self.about_digits(tree, forms)

    def quotient(self, a: Linear, k: int) -> Linear:
        in_fragment(k >= 1 and not a.counts, "this quotient")
        whole = abs(a.constant) // k * (1 if a.constant >= 0 else -1)
        a = a.plus(Linear(whole), -k)

        def definition(t: Track) -> int:
            remainder = a.plus(Linear.of(t), -k)
            return self.formulas.conjoin(self.at_most(Linear(0), remainder), ~self.at_most(Linear(k), remainder))

        return Linear.of(self.track(("div", a, k), definition)).plus(Linear(whole))

    def division(self, op: str, a: Linear, divisor: Tree, forms: Forms) -> Linear:
        if op == "div" and divisor.op == "odd_part" and self.digit_base == 2 and a == self.form(divisor.args[0], forms):
            return Linear.of(self.lowest_place(a))
        b = self.form(divisor, forms)
        k = b.value()
        if k is None:
            in_fragment(divisor.op == "pow", "a division by a variable")
            number, power = self.track_for(a), self.track_for(b)
            if op == "div":
                return Linear.of(Count("quotient", number, power))
            return Linear.of(self.by_primitive(bitwise, "&", (number, self.track_for(b.plus(Linear(-1))))))
        if op == "div":
            return self.quotient(a, k)
        in_fragment(k >= 1, "this remainder")
        plain = a._replace(counts=())
        for count, coefficient in a.counts:
            plain = plain.plus(self.reduced(count, True, k), coefficient)
        return plain.plus(self.quotient(plain, k), -k)

    def floor_phi(self, n: Linear) -> Linear:
        v = self.track_for(n.plus(Linear(-1)))

        def definition(t: Track) -> int:
            is_natural = self.at_most(Linear(0), Linear.of(v))
            is_minus_one = self.equal(Linear.of(t).plus(Linear(1)), Linear(0))
            return self.formulas.choose(is_natural, self.formulas.primitive(shift, v, t), is_minus_one)

        return Linear.of(self.track(("floor_phi", v), definition)).plus(Linear(1))

    def about_digits(self, tree: Tree, forms: Forms) -> Linear:
        op, args = tree.op, tree.args
        self.reads_digits = True
        if op == "digit":
            return self.form(node("mod", node("div", args[0], node("pow", args[1], args[2])), args[1]), forms)
        in_fragment(op in ("pow", "valuation", "bit_length", "popcount", "odd_part"), f"`{op}`")
        a, b = self.form(args[0], forms), self.form(args[-1], forms)
        if op == "pow":
            return self.power(a, b)
        in_fragment(self.digit_base and self.digit_base == (b.value() if op == "valuation" else 2), f"this `{op}`")
        if op == "valuation":
            return log_of(self.lowest_place(a))
        if op == "bit_length":
            return log_of(self.track((op, a), lambda power: self.is_next_power(Linear.of(power), a)))
        number = self.track_for(a)
        return Linear.of(
            Count("sum", number, number) if op == "popcount" else Count("quotient", number, self.lowest_place(a))
        )

    def power(self, base: Linear, exponent: Linear) -> Linear:
        in_fragment(base.value() is not None, "a power of a variable")
        c = exponent.constant
        if exponent.value() is not None:
            return Linear(apply("pow", base.constant, c) if c >= 0 else 0)
        is_log = exponent.is_sum_of_logs() and [a for _, a in exponent.counts] == [1]
        in_fragment(is_log and base.constant == self.digit_base, "this power")
        power, factor = Linear.of(exponent.counts[0][0].power), apply("pow", base.constant, abs(c))
        return power.times(factor) if c >= 0 else self.quotient(power, factor)

    def lowest_place(self, a: Linear) -> Track:
        """It is 1 for a number that is not positive."""
        number = self.track_for(a)

        def definition(power: Track) -> int:
            is_positive, is_one = self.at_most(Linear(1), Linear.of(number)), self.equal(Linear.of(power), Linear(1))
            return self.formulas.choose(is_positive, self.formulas.primitive(lowest_place, number, power), is_one)

        return self.track(("lowest place", number), definition)

    def is_power(self, track: Track) -> int:
        return self.formulas.primitive(lowest_place, track, track)

    def is_next_power(self, power: Linear, a: Linear) -> int:
        in_fragment(not a.counts, "an operation on a count of digits")
        is_too_large = self.formulas.conjoin(~self.at_most(power, Linear(1)), ~self.at_most(power, a.times(2)))
        return self.formulas.conjoin_all([self.is_power(power.tracks[0][0]), ~self.at_most(power, a), ~is_too_large])

    def reduced(self, count: Count, is_remainder: bool, k: int) -> Linear:
        require(k <= MAX_COUNT, "overflow", "an automaton cannot count digits or places beyond {}", MAX_COUNT)
        return Linear.of(self.by_primitive(counted, count, is_remainder, k))

    def compare_counts(self, form: Linear) -> int:
        """That a form with counts is at most 0."""
        in_fragment(not form.tracks, "a comparison of a count of digits with a variable")
        c, (count, m) = form.constant, max(form.counts, key=lambda pair: pair[1])
        if c <= 0 and form.times(-1).is_sum_of_logs():
            return ALWAYS
        if len(form.counts) == 1:
            return self.at_most(Linear(c).plus(self.reduced(count, False, abs(c) + 1), m), Linear(0))
        other = min(form.counts, key=lambda pair: pair[1])[0]
        is_difference = form == Linear(c).plus(log_of(count.power), m).plus(log_of(other.power), -m)
        in_fragment(is_difference, "this comparison of counts of digits")
        p, q, gap = Linear.of(count.power), Linear.of(other.power), -c // m
        factor = apply("pow", self.formulas.numeration.radix, abs(gap))
        return self.at_most(p, q.times(factor)) if gap >= 0 else self.at_most(p.times(factor), q)
