"""Says whether the verdict of a certificate is true, by solving small positions from the definitions.

It reads and evaluates the statement with the modules of verify.py, which share no code with mexcheck. It takes nothing from
the evidence but where to look: the parameter values of the cases, and the positions at which the body is said to fail.
"""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator
from enum import Enum
from functools import cache, reduce
from typing import Any

from verifier.cases import read_statement
from verifier.game import Move
from verifier.limits import BUDGET, Point, Rejected
from verifier.schema import load
from verifier.statement import Statement
from verifier.tables import Follower, Instance
from verifier.trees import TREES

READING_WORK = 20_000_000
PARAMETER_VALUES = 6  # So many are tried, of those that the claim ranges over.
TUPLES = 1500  # So many of the least tuples are looked through, for parameter values and for positions.
OCTAL_HEAPS = 1200
REACH = 60  # Play is not followed to a position with a sum so much greater than that of the one asked about.


class Finding(Enum):
    TRUE = "true"  # as far as the solver sees
    FALSE = "false"
    UNSEEN = "not judgeable"


class Body(Enum):
    TRUE = "true"
    FALSE = "false"
    NO_OUTCOME = "consults a position with no outcome"
    UNDEFINED = "undefined"
    NOT_COVERED = "not covered"


class OutOfReach(Exception):
    """There may be a value, but the solver cannot tell."""


class NoOutcome(Exception):
    """The definitions give the position no outcome, or no Grundy value."""


def rising(length: int) -> Iterator[Point]:
    """The least tuples of natural numbers, by their sums."""

    def with_sum(length: int, total: int) -> Iterator[Point]:
        if length == 1:
            yield (total,)
            return
        for first in range(total + 1):
            yield from ((first, *rest) for rest in with_sum(length - 1, total - first))

    if length == 0:
        return iter([()])
    return itertools.islice((at for total in itertools.count() for at in with_sum(length, total)), TUPLES)


def unless_undefined(rejection: Rejected) -> None:
    """Raises a rejection again if it is at a limit, and so says nothing of the statement."""
    if rejection.rule != "undefined":
        raise rejection


@cache
def octal_values(digits: tuple[int, ...]) -> list[int]:
    """Straight from the code, since the values turn periodic too late for the general solver."""
    values: list[int] = []
    for heap in range(OCTAL_HEAPS):
        reached = set()
        for taken, digit in enumerate(digits):
            left = heap - taken
            reached |= {0} if digit & 1 and left == 0 else set()
            reached |= {values[left]} if digit & 2 and left > 0 else set()
            reached |= {values[a] ^ values[left - a] for a in range(1, left // 2 + 1)} if digit & 4 else set()
        values.append(next(value for value in itertools.count() if value not in reached))
    return values


class Solver(Instance):
    """Lists the positions that play can reach, and applies the definitions until nothing changes."""

    def __init__(self, statement: Statement, params: Point) -> None:
        super().__init__(statement.at_lengths(statement.env(params)), params)
        self.known: dict[Point, list[Follower]] = {}
        self.partial: set[Point] = set()  # These may have other followers too.
        self.is_cut_off = False
        self.is_p: dict[Point, bool] = {}
        self.grundy: dict[Point, int] = {}
        self.evaluator.established = {
            "P": lambda at: self.solved(at, self.is_p),
            "grundy": lambda at: self.solved(at, self.grundy),
        }

    def solved(self, at: Point, values: dict[Point, bool] | dict[Point, int]) -> int:
        if at not in self.known and not self.is_position(at):
            raise Rejected("undefined", f"{at} is no position")
        if self.game.octal and self.game.play != "misere":
            if at[0] >= OCTAL_HEAPS:
                raise OutOfReach
            value = octal_values(self.game.octal)[at[0]]
            return value if values is self.grundy else value == 0
        if at not in self.known:
            new = sorted(self.explore(at), key=sum)
            while [position for position in new if self.update(position)]:
                new = [position for position in new if position not in self.grundy]
        if at not in values:
            raise OutOfReach if self.is_cut_off else NoOutcome
        return values[at]

    def explore(self, start: Point) -> Iterator[Point]:
        waiting = [start]
        while waiting:
            at = waiting.pop()
            if at in self.known:
                continue
            self.known[at] = []
            yield at
            if sum(at) > 2 * sum(start) + REACH:
                self.is_cut_off = True
                self.partial.add(at)
                continue
            for move in self.game.moves:
                self.list_followers(at, move)
            waiting += [part for follower in self.known[at] for part in follower if part not in self.known]

    def list_followers(self, at: Point, move: Move) -> None:
        """An undefined choice keeps the position from being P, but another choice may still show it to be N."""
        try:
            for env in self.choices(move.ranges, self.env(at)):
                try:
                    follower = self.result(move, env)
                except Rejected as rejection:
                    unless_undefined(rejection)
                    self.partial.add(at)
                    continue
                self.known[at] += [follower] if follower else []
        except Rejected as rejection:
            # A range is undefined, and the choices after it are lost.
            unless_undefined(rejection)
            self.partial.add(at)
            self.is_cut_off = True

    def value(self, follower: Follower) -> int | None:
        if any(part not in self.grundy for part in follower):
            return None
        return reduce(operator.xor, [self.grundy[part] for part in follower])

    def update(self, at: Point) -> bool:
        """Applies the definitions at one position, and says whether that gave anything new."""
        before = (at in self.is_p, at in self.grundy)
        followers, is_whole = self.known[at], at not in self.partial
        BUDGET.spend(5 + 5 * len(followers))
        values = [self.value(follower) for follower in followers]
        outcomes = [
            self.is_p.get(follower[0]) if len(follower) == 1 else None if value is None else value == 0
            for follower, value in zip(followers, values)
        ]
        if True in outcomes:
            self.is_p[at] = False
        elif is_whole and None not in outcomes:
            self.is_p[at] = bool(followers) or self.game.play != "misere"
        if is_whole and None not in values:
            self.grundy[at] = min(set(range(len(values) + 1)).difference(values))
        return before != (at in self.is_p, at in self.grundy)

    def body(self, at: Point) -> Body:
        statement = self.statement
        try:
            if not statement.satisfies(at, statement.free, statement.covers, self.params):
                return Body.NOT_COVERED
            holds = statement.satisfies(at, statement.free, statement.claim.body, self.params)
        except NoOutcome:
            return Body.NO_OUTCOME
        except Rejected as rejection:
            unless_undefined(rejection)
            return Body.UNDEFINED
        return Body.TRUE if holds else Body.FALSE

    def scan(self) -> Iterator[tuple[Point, Body]]:
        """The body at the least covered tuples, until the work is spent."""
        for at in rising(len(self.statement.free)):
            try:
                body = self.body(at)
            except OutOfReach:
                continue
            except Rejected:
                return
            if body is not Body.NOT_COVERED:
                yield at, body


Judgement = tuple[Finding, str]


def holds_everywhere(solver: Solver) -> Judgement:
    finding = Finding.UNSEEN
    for at, body in solver.scan():
        if body is not Body.TRUE:
            return Finding.FALSE, f"the body at {at}: {body.value}"
        finding = Finding.TRUE
    return finding, ""


def witnesses(solver: Solver, case: dict[str, Any]) -> list[Point]:
    """The counterexample, or the ends of the move. There are none if they are given as codes."""
    kind, evidence = case["evidence"]
    texts = [evidence["from"], evidence["to"]] if kind == "move" else [case["counterexample"]]
    if None in texts or (case["params"] is None and solver.has_lists):
        return []
    reader, length = solver.statement.reader(), len(solver.statement.free)
    return [solver.evaluator.values(reader.terms(text, length), solver.params) for text in texts]


def fails_somewhere(solver: Solver, case: dict[str, Any] | None) -> Judgement:
    named = witnesses(solver, case) if case else []
    if named or not solver.statement.free:
        bodies = [solver.body(at) for at in named or [()]]
        fails = Body.FALSE in bodies or (len(named) == 2 and Body.NO_OUTCOME in bodies)
        if len(named) == 2 and (named[1],) not in solver.followers(named[0]):
            return Finding.FALSE, f"no move joins {named}"
        if Body.NOT_COVERED in bodies or not fails:
            return Finding.FALSE, f"the body at {named}: {[body.value for body in bodies]}"
        return Finding.TRUE, ""
    is_found = any(body is Body.FALSE for _, body in solver.scan())
    return Finding.TRUE if is_found else Finding.UNSEEN, ""


def values_to_try(statement: Statement, certificate: dict[str, Any]) -> list[Point]:
    """Half are values of fixed cases, if there are so many. The rest are the least that have no case, and those nearby."""
    fixed: list[Point] = [case["params"] for case in certificate["cases"] if case["params"] is not None]
    if certificate["verdict"][0] == "refuted":
        return fixed[:1]
    near = [tuple(value + step for value in values) for values in fixed for step in (-1, 1, 2, 4)]
    least = itertools.islice(rising(len(statement.game.params)), 100)
    candidates = dict.fromkeys([*least, certificate["example"]["params"], *near])
    others = [values for values in candidates if values not in fixed and statement.is_admitted(values)]
    first = fixed[: max(PARAMETER_VALUES // 2, PARAMETER_VALUES - len(others))]
    return [*others[: PARAMETER_VALUES - len(first)], *first]


def judge_at(statement: Statement, certificate: dict[str, Any], params: Point, work: int) -> Judgement:
    BUDGET.reset(READING_WORK)
    if not statement.is_admitted(params):
        return Finding.FALSE, "the claim does not range over them"
    solver = Solver(statement, params)
    BUDGET.work = work
    if (certificate["verdict"][0] == "proved") != statement.claim.fails:
        return holds_everywhere(solver)
    cases = {case["params"]: case for case in certificate["cases"]}
    return fails_somewhere(solver, cases.get(params, cases.get(None)))


def judge(data: bytes, work: int) -> Judgement:
    """The work is in the steps of verify.py, and is shared among the parameter values."""
    BUDGET.reset(READING_WORK)
    try:
        certificate = load(data)
        statement = read_statement(certificate["statement"], certificate["version"])
        values = values_to_try(statement, certificate)
    except Rejected as rejection:
        return Finding.UNSEEN, str(rejection)
    finding, reason = Finding.UNSEEN, "out of reach"
    for params in values:
        try:
            found, why = judge_at(statement, certificate, params, work // len(values))
        except (Rejected, OutOfReach):
            continue
        if found is Finding.FALSE:
            finding, reason = found, f"at the parameter values {params}, {why}"
            break
        if found is Finding.TRUE:
            finding, reason = found, ""
    TREES.clear()
    return finding, reason
