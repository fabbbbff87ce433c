"""Evidence `period`: the Grundy values of every heap of an octal game, by the theorem of Guy and Smith."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .arithmetic import OPERATIONS, apply, mex
from .evaluation import unmet_condition
from .limits import BUDGET, Point, require
from .schema import unpack
from .statement import Statement
from .tables import Instance
from .trees import CONTEXT, Terms, Tree

SPLITS_PER_STEP = 4


class Period(Instance):
    def __init__(self, statement: Statement, params: Point, evidence: dict[str, Any]) -> None:
        super().__init__(statement, params)
        values, packed, rare = evidence["values"], evidence["packed"], evidence["rare"]
        require((values is None) != (packed is None), "format", "a period has either `values` or `packed`")
        require(CONTEXT.version == 2 or packed is rare is None, "format", "`rare` and `packed` need version 2")
        self.digits = self.game.octal
        require(self.digits, "octal", "one `octal` line must give all the moves")
        require(self.game.play != "misere", "octal", "Grundy values are for normal play only")
        self.start: int = evidence["start"]
        self.period: int = evidence["period"]
        self.stride: int = evidence["stride"]
        require(min(self.start, self.period, self.stride) >= 1, "window", "the start, period or stride is 0")
        self.values = self.window(values, packed)
        self.check_values(rare or {"mask": 0, "alternating": False})
        self.evaluator.established = {"P": self.is_p, "grundy": self.grundy}

    def window(self, values: Sequence[int] | None, packed: dict[str, Any]) -> list[int]:
        first = self.start + self.period
        number = 2 * first + max([place for place, digit in enumerate(self.digits) if digit], default=0)
        if values is None:
            listed = unpack(packed, first)
            for heap in range(first, number):
                listed.append(listed[heap - self.period])
            return listed
        require(len(values) == number, "window", "the theorem needs {} values, not {}", number, len(values))
        require(values[first:] == values[self.start : -self.period], "window", "the values do not repeat")
        return list(values)

    def places(self, bit: int) -> list[int]:
        return [place for place, digit in enumerate(self.digits) if digit & bit]

    def check_values(self, rare: dict[str, Any]) -> None:
        """Rule `mex`. Under the mask 0 every value is rare, so each split is tried."""
        values, whole, left, splitting = self.values, self.places(1), self.places(2), self.places(4)
        mask, alternating = rare["mask"], rare["alternating"]
        require(not alternating or len({place % 2 for place in splitting}) <= 1, "rare", "the splits differ in parity")
        first_split = splitting[0] if splitting else 0

        def is_common(value: int, heap: int) -> bool:
            return (bin(value & mask).count("1") + (heap + first_split if alternating else 0)) % 2 == 1

        rare_heaps: list[int] = []
        for heap, stated in enumerate(values):
            BUDGET.spend(20 + len(left) + len(splitting) * (1 + len(rare_heaps) if mask else 1))
            noted = {values[heap - place] for place in left if heap > place} | ({0} if heap in whole else set())
            totals = [heap - place for place in splitting]
            for total in totals:
                noted.update([values[part] ^ values[total - part] for part in rare_heaps if part < total])
            least, done = mex(noted), 0
            while not (mask and is_common(least, heap)) and done < heap // 2:
                further = 4 * done + 128 if mask else heap
                for total in totals:
                    noted.update(self.splits(total, done, further))
                least, done = mex(noted, least), further
            require(stated == least, "mex", "the Grundy value of ({}) is {}, not {}", heap, least, stated)
            if mask and heap > 0 and not is_common(stated, heap):
                rare_heaps.append(heap)

    def splits(self, total: int, after: int, up_to: int) -> Iterable[int]:
        """The values of the splits of so many tokens, for a smaller part between these sizes."""
        up_to = min(up_to, total // 2)
        if up_to <= after:
            return ()
        BUDGET.spend(5 + (up_to - after) // SPLITS_PER_STEP)
        smaller, larger = self.values[after + 1 : up_to + 1], self.values[total - up_to : total - after]
        return map(operator.xor, smaller, reversed(larger))

    def grundy(self, at: Point) -> int | None:
        [heap] = at
        if heap < 0:
            return None
        return self.values[heap if heap < self.start else self.start + (heap - self.start) % self.period]

    def is_p(self, at: Point) -> bool | None:
        return None if at[0] < 0 else self.grundy(at) == 0

    def reach_goal(self, counterexample: Terms | None) -> None:
        problem = self.statement.problem
        if counterexample is not None or not problem.free:
            super().reach_goal(counterexample)
            return
        for remainder in range(self.stride):
            heap: int | None = remainder
            while heap is not None:
                run = Run(self, heap)
                require(
                    not run.holds(problem.covers) or run.holds(problem.body), "claim", "the body is false at ({})", heap
                )
                heap = None if run.length is None else heap + run.length * self.stride


class Progression(NamedTuple):
    """The values first + step * i, at the i-th heap of a run."""

    first: int
    step: int = 0

    def minus(self, other: Progression) -> Progression:
        return Progression(self.first - other.first, self.step - other.step)

    def times(self, factor: int) -> Progression:
        return Progression(self.first * factor, self.step * factor)


class Run:
    """Heaps in steps of the stride. It is cut short until each term met is a progression, and each condition constant."""

    def __init__(self, period: Period, heap: int) -> None:
        self.period, self.heap = period, Progression(apply("+", heap, 0), period.stride)
        self.length: int | None = None  # None stands for no end.

    def end_after(self, length: int) -> None:
        self.length = length if self.length is None else min(self.length, length)

    def at_first_heap(self, tree: Tree) -> int:
        if self.period.game.coordinates[0] in tree.free:
            self.end_after(1)
        return int(self.period.evaluator.value(tree, self.period.env((self.heap.first,))))

    def is_natural(self, values: Progression) -> bool:
        first, step = values
        if first >= 0 > step:
            self.end_after(first // -step + 1)
        elif first < 0 < step:
            self.end_after((-first - 1) // step + 1)
        return first >= 0

    def holds(self, tree: Tree) -> bool:
        BUDGET.spend(5)
        op, args = tree.op, tree.args
        if op in ("and", "or"):
            return (all if op == "and" else any)(map(self.holds, args))
        if op == "not":
            return not self.holds(args[0])
        if op == "iff":
            return self.holds(args[0]) == self.holds(args[1])
        if op == "if":
            return self.holds(args[1] if self.holds(args[0]) else args[2])
        if op in ("<=", "="):
            return self.is_at_most(*args) and (op == "<=" or self.is_at_most(*reversed(args)))
        if op == "P":
            return self.grundy(args[0]) == 0
        return bool(self.at_first_heap(tree))

    def is_at_most(self, left: Tree, right: Tree) -> bool:
        a = self.term(left)
        if right.op == "div":
            dividend, divisor = map(self.term, right.args)
            if divisor.step == 0 and divisor.first >= 1:
                return self.is_natural(dividend.minus(a.times(divisor.first)))
        return self.is_natural(self.term(right).minus(a))

    def grundy(self, heap: Tree) -> int:
        first, step = self.term(heap)
        if step != 0 and (first < self.period.start or step < 0 or step % self.period.period != 0):
            self.end_after(1)
        return self.period.evaluator.consult("grundy", [first])

    def term(self, tree: Tree) -> Progression:
        BUDGET.spend(10)
        op, args = tree.op, tree.args
        if op == "var" and tree.name in self.period.game.coordinates:
            return self.heap
        if op == "if":
            return self.term(args[1] if self.holds(args[0]) else args[2])
        if op == "provided":
            return self.term(args[1]) if self.holds(args[0]) else unmet_condition()
        if op == "grundy":
            return Progression(self.grundy(args[0]))
        if op not in OPERATIONS:
            return Progression(self.at_first_heap(tree))
        operands = [self.term(arg) for arg in args]
        return Progression(apply(op, *[each.first for each in operands]), self.step(op, operands))

    def step(self, op: str, operands: list[Progression]) -> int:
        a, b = operands[0], operands[-1]
        if not any(each.step for each in operands):
            return 0
        if op in ("+", "-"):
            return a.step + b.step if op == "+" else a.step - b.step
        if op == "*" and 0 in (a.step, b.step):
            return a.step * b.first + a.first * b.step
        if op in ("min", "max"):
            return a.step if self.is_natural(b.minus(a)) == (op == "min") else b.step
        if op in ("div", "mod") and b.step == 0 and a.step % b.first == 0:
            return a.step // b.first if op == "div" else 0
        self.end_after(1)
        return 0
