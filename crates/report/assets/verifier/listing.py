"""Lists the tuples that satisfy a condition."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .evaluation import INF, Env, Interval, Intervals
from .limits import BUDGET, Point, require
from .statement import Statement
from .trees import Tree


def listing(statement: Statement, names: Sequence[str], condition: Tree, env: Env) -> Iterator[Point]:
    """Every tuple of natural numbers that satisfies the condition. None is listed before all sides are bounded."""
    fixed = {name: (value, value) for name, value in env.items()}

    def is_dropped(sides: list[Interval]) -> bool:
        BUDGET.spend(30 + len(fixed) + 5 * len(sides))
        return Intervals(statement.evaluator).is_false(condition, {**fixed, **dict(zip(names, sides))})

    def split(sides: list[Interval], i: int, middle: int) -> list[list[Interval]]:
        return [[*sides[:i], half, *sides[i + 1 :]] for half in ((sides[i][0], middle), (middle + 1, sides[i][1]))]

    boxes: list[list[Interval]] = [[(0, INF)] * len(names)]
    bounded = []
    while boxes:
        sides = boxes.pop()
        unbounded = [(low, i) for i, (low, high) in enumerate(sides) if high == INF]
        if not unbounded:
            BUDGET.keep(200 + 8 * len(sides))
            bounded.append(sides)
        elif not is_dropped(sides):
            low, i = min(unbounded)
            require(low < 1 << 100, "finite", "the statement sets no bound on `{}`", names[i])
            boxes += split(sides, i, 2 * low)
    while bounded:
        sides = bounded.pop()
        lengths = [high - low for low, high in sides]
        if not any(lengths):
            at = tuple(low for low, _ in sides)
            if statement.satisfies(at, names, condition, env):
                yield at
        elif not is_dropped(sides):
            i = lengths.index(max(lengths))
            bounded += reversed(split(sides, i, sum(sides[i]) // 2))
