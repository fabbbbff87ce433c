"""Evidence `table`, `large_table` and `grundy_table`."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from .arithmetic import mex
from .evaluation import Env, flat
from .game import Move
from .limits import BUDGET, MAX_LIST, Point, Rejected, require, show
from .listing import listing
from .schema import unpack
from .statement import Statement
from .trees import CONTEXT, Terms, Tree, const, node, put, var, within

Follower = tuple[Point, ...]  # A position, or the parts of a sum.


class Instance:
    """The game at fixed parameter values."""

    def __init__(self, statement: Statement, params: Point) -> None:
        self.statement, self.game = statement, statement.game
        self.params = statement.env(params)
        self.evaluator = statement.evaluator
        self.has_lists = any(length is not None for length in self.game.shape)

    def env(self, at: Point) -> Env:
        return {**self.params, **dict(zip(self.game.coordinates, at))}

    def is_position(self, at: Point) -> bool:
        return self.statement.satisfies(at, self.game.coordinates, self.game.where, self.params)

    def result(self, move: Move, env: Env) -> Follower | None:
        """Where the move leads with the choices in `env`, if anywhere."""
        if not self.evaluator.value(move.where, env):
            return None
        parts = tuple([self.evaluator.values(part, env) for part in move.parts])
        if self.has_lists:
            parts = tuple([at for at in [flat(part, self.game.shape) for part in parts] if at is not None])
            if len(parts) < len(move.parts):
                return None
        tests = [self.is_position(part) for part in parts]  # Each is tested, since one may be undefined.
        return parts if all(tests) else None

    def choices(self, ranges: Sequence[Tree], env: Env) -> Iterator[Env]:
        """Sets the choices in `env` in every way, one after the other."""
        if not ranges:
            yield env
            return
        for value in self.evaluator.members(ranges[0], env):
            env[ranges[0].name] = value
            yield from self.choices(ranges[1:], env)

    def followers(self, at: Point) -> Iterator[Follower]:
        for move in self.game.moves:
            for env in self.choices(move.ranges, self.env(at)):
                follower = self.result(move, env)
                if follower:
                    yield follower

    def covered(self) -> Iterator[Point]:
        return listing(self.statement, self.statement.free, self.statement.covers, self.params)

    def reach_goal(self, counterexample: Terms | None) -> None:
        statement = self.statement
        free, covers, body = statement.free, statement.covers, statement.claim.body
        if counterexample is None:
            for at in self.covered():
                require(statement.satisfies(at, free, body, self.params), "claim", "the body is false at {}", at)
        else:
            at = self.evaluator.values(counterexample, self.params)
            require(statement.satisfies(at, free, covers, self.params), "counterexample", "{} is not covered", at)
            require(not statement.satisfies(at, free, body, self.params), "counterexample", "the body holds at {}", at)


class Table(Instance):
    """Checks `table` evidence. Each kind of entry has a method of its name."""

    def __init__(self, statement: Statement, params: Point, entries: Iterable[tuple[str, Any]]) -> None:
        super().__init__(statement, params)
        self.is_p: dict[Point, bool] = {}
        self.grundy: dict[Point, int] = {}
        self.evaluator.established = {"P": self.is_p.get, "grundy": self.grundy.get}
        for kind, entry in entries:
            getattr(self, "check_" + kind)(entry)

    def require_position(self, at: Point) -> None:
        require(self.is_position(at), "position", "{} is not a position", at)

    def value(self, follower: Follower) -> int | None:
        values = [self.grundy[part] for part in follower if part in self.grundy]
        return reduce(operator.xor, values) if len(values) == len(follower) else None

    def check_n(self, row: dict[str, Any]) -> None:
        at, reply, choices = row["at"], row["reply"], row["choices"]
        self.require_position(at)
        move, env = self.statement.move(row["move"]), self.env(at)
        require(len(choices) == len(move.ranges), "reply", "the row for {} needs one choice for each range", at)
        for over, choice in zip(move.ranges, choices):
            env[over.name] = choice
            in_range = self.evaluator.value(within(over, var(over.name)), env)
            require(in_range, "reply", "in the row for {}, the choice {} is out of its range", at, choice)
        require(self.result(move, env) == (reply,), "reply", "the move does not lead from {} to {}", at, reply)
        require(self.is_p.get(reply), "reply", "the reply {} is not yet known to be P", reply)
        self.is_p[at] = False

    def check_p(self, entry: dict[str, Any]) -> None:
        at = entry["at"]
        self.require_position(at)
        for row in entry["followers"]:
            self.check_n(row)
        unseen, terminal = {(row["at"],) for row in entry["followers"]}, True
        for follower in self.followers(at):
            is_n = self.is_p.get(follower[0]) is False if len(follower) == 1 else self.value(follower)
            if not is_n:
                parts = " + ".join(map(show, follower))
                raise Rejected("followers", f"the follower {parts} of {show(at)} is not known to be N")
            unseen.discard(follower)
            terminal = False
        require(not unseen, "followers", "{} is not a follower of {}", min(unseen, default=[()])[0], at)
        require(not (terminal and self.game.play == "misere"), "followers", "{} is terminal, so N in misere play", at)
        self.is_p[at] = True

    def check_terminal(self, at: Point) -> None:
        self.require_position(at)
        require(self.game.play == "misere", "terminal", "a terminal position is N only in misere play")
        require(not any(self.followers(at)), "terminal", "{} has a follower", at)
        self.is_p[at] = False

    def check_grundy(self, entry: tuple[Point, int]) -> None:
        at, stated = entry
        self.require_position(at)
        require(self.game.play != "misere", "mex", "Grundy values are for normal play only")
        values = {self.value(follower) for follower in self.followers(at)}
        require(None not in values, "mex", "a follower of {} has no earlier Grundy value", at)
        require(stated == mex(values), "mex", "the Grundy value of {} is {}, not {}", at, mex(values), stated)
        self.grundy[at], self.is_p[at] = stated, stated == 0


class Template(NamedTuple):
    ranges: list[Tree]
    start: Terms
    move: Move
    choices: Terms
    in_range: list[Tree]  # That each choice lies in its range.


class BoxTable(Instance):
    """A table with a cell for each tuple in a box."""

    def __init__(self, statement: Statement, params: Point, sides: Point) -> None:
        super().__init__(statement, params)
        require(len(sides) == len(self.game.coordinates), "box", "there is not one side for each coordinate")
        self.sides, self.cells = sides, math.prod(sides)

    def cell(self, at: Point) -> int | None:
        cell = 0
        for coordinate, side in zip(at, self.sides):
            if not 0 <= coordinate < side:
                return None
            cell = cell * side + coordinate
        return cell

    def tuple_of(self, cell: int) -> Point:
        backwards = []
        for side in reversed(self.sides):
            cell, coordinate = divmod(cell, side)
            backwards.append(coordinate)
        return tuple(reversed(backwards))

    def covered(self) -> Iterator[Point]:
        statement = self.statement
        free, covers = statement.free, statement.covers
        if not free:
            return super().covered()
        for name, side in zip(free, self.sides):
            outside = put(covers, [name], [node("+", var(name), const(side))])
            beyond = any(listing(statement, free, outside, self.params))
            require(not beyond, "box", "the claim covers a tuple with {} >= {}, outside the box", name, side)
        box = map(self.tuple_of, range(self.cells))
        return (at for at in box if statement.satisfies(at, free, covers, self.params))


class LargeTable(BoxTable):
    """Checks `large_table` evidence, one tuple at a time."""

    UNMARKED, N, P = range(3)

    def __init__(self, statement: Statement, params: Point, evidence: dict[str, Any]) -> None:
        require(all(len(move.parts) == 1 for move in statement.game.moves), "large-table", "a move leads to a sum")
        super().__init__(statement, params, evidence["sides"])
        BUDGET.keep(self.cells)
        self.marks = bytearray(self.cells)
        self.evaluator.established = {"P": self.is_p, "grundy": lambda _: None}
        self.templates = [self.read_template(template) for template in evidence["templates"]]
        for cell in itertools.accumulate(evidence["gaps"]):
            self.check_entry(cell)

    def read_template(self, given: dict[str, Any]) -> Template:
        require(len(given["ranges"]) <= MAX_LIST, "size-limit", "a template has more than {} ranges", MAX_LIST)
        reader, ranges = self.statement.reader().seeing(self.game.coordinates), []
        for name, *texts in given["ranges"]:
            ends = [reader.term(text) for text in texts]
            ranges.append(node("between", *ends, name=reader.bring_in(name)))
        move = self.statement.move(given["move"])
        start = reader.terms(given["from"], len(self.sides))
        choices = reader.terms(given["choices"], len(move.ranges))
        return Template(ranges, start, move, choices, [within(over, var(over.name)) for over in move.ranges])

    def is_p(self, at: Point) -> bool | None:
        cell = self.cell(at)
        return None if cell is None or self.marks[cell] == self.UNMARKED else self.marks[cell] == self.P

    def check_entry(self, cell: int) -> None:
        require(0 <= cell < len(self.marks), "entry", "the cell {} is not one of the box", cell)
        at, terminal = self.tuple_of(cell), True
        require(self.is_position(at), "entry", "{} is not a position", at)
        for (follower,) in self.followers(at):
            require(self.is_p(follower) is False, "all-n", "the follower {} of {} is not marked N", follower, at)
            terminal = False
        if terminal and self.game.play == "misere":
            self.marks[cell] = self.N
            return
        self.marks[cell] = self.P
        for template in self.templates:
            for env in self.choices(template.ranges, self.env(at)):
                start = self.evaluator.values(template.start, env)
                marked = self.cell(start) if self.leads(template, env, start, at) else None
                if marked is not None:
                    self.marks[marked] = self.N

    def leads(self, template: Template, env: Env, start: Point, entry: Point) -> bool:
        """Whether the template's move, with the choices that it gives in `env`, leads from the start to the entry."""
        if not self.is_position(start):
            return False
        move, value, there = template.move, self.evaluator.value, self.env(start)
        for over, choice, in_range in zip(move.ranges, template.choices, template.in_range):
            there[over.name] = value(choice, env)
            if not value(in_range, there):
                return False
        return bool(value(move.where, there)) and all(value(t, there) == c for t, c in zip(move.parts[0], entry))


class GrundyTable(BoxTable):
    """Checks `grundy_table` evidence."""

    def __init__(self, statement: Statement, params: Point, evidence: dict[str, Any]) -> None:
        require(CONTEXT.version == 2, "format", "a Grundy table needs version 2")
        super().__init__(statement, params, evidence["sides"])
        self.weights: Point = evidence["weights"]
        require(len(self.weights) == len(self.sides), "rank", "there is not one weight for each coordinate")
        require(self.game.play != "misere", "mex", "Grundy values are for normal play only")
        self.numbers = unpack(evidence["packed"], self.cells)
        self.evaluator.established = {"P": self.is_p, "grundy": self.grundy}
        for cell, number in enumerate(self.numbers):
            if number:
                self.check_value(self.tuple_of(cell), number - 1)

    def grundy(self, at: Point) -> int | None:
        cell = self.cell(at)
        return None if cell is None or self.numbers[cell] == 0 else self.numbers[cell] - 1

    def is_p(self, at: Point) -> bool | None:
        value = self.grundy(at)
        return None if value is None else value == 0

    def rank(self, at: Point) -> int:
        return sum(map(operator.mul, at, self.weights))

    def check_value(self, at: Point, stated: int) -> None:
        require(self.is_position(at), "entry", "{} is not a position", at)
        rank, values = self.rank(at), set()
        for follower in self.followers(at):
            value = 0
            for part in follower:
                cell = self.cell(part)
                if cell is not None and self.rank(part) >= rank:
                    raise Rejected("rank", f"a move from {show(at)} leaves {show(part)}, whose rank is not lower")
                if cell is None or self.numbers[cell] == 0:
                    raise Rejected("mex", f"a move from {show(at)} leaves {show(part)}, which has no value")
                value ^= self.numbers[cell] - 1
            values.add(value)
        require(stated == mex(values), "mex", "the Grundy value of {} is {}, not {}", at, mex(values), stated)
