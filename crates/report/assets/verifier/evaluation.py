"""The values of trees: at a point, and by interval arithmetic on a box."""

from __future__ import annotations

import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, NoReturn

from .arithmetic import OPERATIONS, UNARY, apply, digit, is_defined_at, power
from .limits import BUDGET, CALL_SIZE, ENTRY_SIZE, MAX_LEVELS, MAX_LIST, WIDE, Point, Rejected, T, require, show
from .trees import COLLECTORS, CONSTANTS, CONTEXT, FOLDS, LISTS, QUANTIFIERS, Collected, Shape, Terms, Tree, contains


def index(entries: Sequence[T], place: int) -> T:
    if not 1 <= place <= len(entries):
        raise Rejected("undefined", f"a list of length {len(entries)} has no entry {place}")
    return entries[place - 1]


def unmet_condition() -> NoReturn:
    raise Rejected("undefined", "a list or a formula is used where it is not defined")


def replaced(entries: Sequence[T], *changes: Any) -> tuple[T, ...]:
    """The changes are a place, its new entry, the next place, and so on."""
    BUDGET.spend(len(entries))
    result = list(entries)
    for place, entry in zip(changes[::2], changes[1::2]):
        index(entries, place)
        result[place - 1] = entry
    return tuple(result)


def of_list(op: str, entries: Point) -> int | Point:
    BUDGET.spend(3 * len(entries))
    if op == "length":
        return len(entries)
    if op == "sorted":
        return tuple(sorted(entries))
    if op == "mex of":
        return min(set(range(len(entries) + 1)).difference(entries))
    if op == "sum of":
        return reduce(lambda a, b: apply("+", a, b), entries, 0)
    if op == "xor of":
        return reduce(operator.xor, entries, 0)
    require(entries, "undefined", "the {} nothing is not defined", op)
    return min(entries) if op == "min of" else max(entries)


def flat(values: Sequence[Any], shape: Shape) -> Point | None:
    """The coordinates of a position that is given as numbers and lists, unless a list has the wrong length."""
    if tuple not in map(type, values):
        return tuple(values)
    coordinates: list[int] = []
    for value, length in zip(values, shape):
        if length is not None and len(value) != length:
            return None
        coordinates += [value] if length is None else value
    return tuple(coordinates)


def lists_between(low: int | Point, high: int | Point, in_full: bool) -> Iterator[Point]:
    """In the lexicographic order. A number stands for a list of copies."""
    lengths = {len(end) for end in (low, high) if isinstance(end, tuple)}
    require(len(lengths) == 1, "undefined", "the ends of a range are lists of two lengths")
    lows, highs = (end if isinstance(end, tuple) else (end,) * max(lengths) for end in (low, high))
    number = math.prod(max(b + 1 - a, 0) for a, b in zip(lows, highs))
    BUDGET.spend(number if in_full else 0)
    entries = list(lows)
    for _ in range(number):
        BUDGET.spend(len(entries))
        yield tuple(entries)
        for place in reversed(range(len(entries))):
            if entries[place] < highs[place]:
                entries[place] += 1
                break
            entries[place] = lows[place]


Env = dict[str, Any]  # The values of variables: integers, and tuples of them for lists.
Code = Callable[[Env], Any]  # A condition gives 0 or 1.
Call = tuple[str, Point]  # A recursive function and its arguments.


class TooDeep(Exception):
    """The calls in progress have used up their share of Python's stack."""


class Evaluator:
    """Evaluates trees, with the values of P and grundy that a table has established so far.

    Each tree is turned once into a Python function, which is several times faster than walking it.
    """

    def __init__(self, shape: Shape = ()) -> None:
        self.shape = shape
        self.established: dict[str, Callable[[Point], int | None]] = {"P": lambda _: None, "grundy": lambda _: None}
        self.codes: dict[Tree, Code] = {}
        self.finished: dict[Call, int] = {}
        self.unfinished: dict[Call, None] = {}  # Each needs the next.
        self.levels = 0  # Of the bodies that are on Python's stack.

    def value(self, tree: Tree, env: Env) -> Any:
        BUDGET.spend(tree.size + 3)
        return (self.codes.get(tree) or self.code(tree))(env)

    def values(self, terms: Terms, env: Env) -> tuple[Any, ...]:
        return tuple([self.value(term, env) for term in terms])

    def members(self, over: Tree, env: Env, in_full: bool = True) -> Iterable[Any]:
        """The values of a range, in order. One that is used in full is paid for at once, to refuse it early."""
        values = self.values(over.args, env)
        if over.op == "among":
            return sorted(set(values))
        if over.op == "entries":
            return tuple(values[0])
        if tuple in map(type, values):
            return lists_between(values[0], values[1], in_full)
        BUDGET.spend(max(values[1] + 1 - values[0], 0) if in_full else 0)
        return range(values[0], values[1] + 1)

    def unbounded(self, over: Tree, body: Tree, env: Env) -> Iterator[int]:
        """The values of a range with no bound, until the body is seen to be false at all that are left."""
        start = self.value(over.args[0], env)
        box = {name: exactly(value) for name, value in env.items()}
        for tried in itertools.count(1):
            yield apply("+", start, tried - 1)
            if tried & (tried - 1) == 0 and Intervals(self).is_false(body, {**box, over.name: (start + tried, INF)}):
                return

    def consult(self, op: str, values: Sequence[Any]) -> int:
        at = flat(values, self.shape)
        if at is None:
            raise Rejected("undefined", f"{op} is not defined at a list of the wrong length")
        value = self.established[op](at)
        if value is None:
            raise Rejected("consult", f"the table does not establish {op}{show(at)}")
        return value

    def call(self, call: Call) -> int:
        """Deep recursion leaves Python's stack, and starts again from the last unfinished call."""
        if call in self.finished:
            return self.finished[call]
        require(call not in self.unfinished, "undefined", "a call of `{}` needs itself", call[0].partition("#")[0])
        BUDGET.spend(30)
        BUDGET.keep(CALL_SIZE + 40 * len(call[1]))
        self.unfinished[call] = None
        if self.levels > MAX_LEVELS:
            raise TooDeep
        if self.levels:
            self.finish(call)
            return self.finished[call]
        try:
            while self.unfinished:
                last, _ = self.unfinished.popitem()  # Unlike `reversed`, this does not pass over deleted keys again.
                self.unfinished[last] = None
                with suppress(TooDeep):
                    self.finish(last)
        finally:
            self.unfinished.clear()
        return self.finished[call]

    def finish(self, call: Call) -> None:
        arguments, body = CONTEXT.functions[call[0]]
        self.levels += body.levels + 2
        try:
            self.finished[call] = self.value(body, dict(zip(arguments, call[1])))
        finally:
            self.levels -= body.levels + 2
        self.unfinished.popitem()

    def code(self, tree: Tree) -> Code:
        if tree not in self.codes:
            BUDGET.spend(20)
            self.codes[tree] = self.translate(tree)
        return self.codes[tree]

    def translate(self, tree: Tree) -> Code:
        op = tree.op
        if op in CONSTANTS:
            return lambda env: tree.value
        if op == "var":
            return operator.itemgetter(tree.name)
        if op in QUANTIFIERS:
            return lambda env: self.quantifier(tree, env)
        if op in COLLECTORS:
            return lambda env: of_list(op[:3] + " of", tuple(self.collect(Collected.of(tree), env)))
        if op == "list" and len(tree.args) > 1 and all(arg.op == "var" for arg in tree.args):
            return operator.itemgetter(*[arg.name for arg in tree.args])
        args = [self.code(arg) for arg in tree.args]
        if op == "and":
            return lambda env: all(arg(env) for arg in args)
        if op == "or":
            return lambda env: any(arg(env) for arg in args)
        if op == "if":
            return lambda env: args[1](env) if args[0](env) else args[2](env)
        if op in ("P", "grundy"):
            return lambda env: self.consult(op, tuple([arg(env) for arg in args]))
        if op == "call":
            return lambda env: self.call((tree.name, tuple([arg(env) for arg in args])))
        if op == "given":
            return lambda env: CONTEXT.predicates[tree.name].holds([arg(env) for arg in args])
        if op == "provided":
            return lambda env: args[1](env) if args[0](env) else unmet_condition()
        if op == "list":
            return lambda env: tuple([arg(env) for arg in args])
        if op == "replace":
            return lambda env: replaced(*[arg(env) for arg in args])
        if op in FOLDS or op in ("sorted", "length"):
            return lambda env: of_list(op, args[0](env))
        if len(args) != 2:
            return lambda env: apply(op, *[arg(env) for arg in args])
        a, b = args
        if op == "index":
            return lambda env: index(a(env), b(env))
        if op in ("=", "<=", "iff", "min", "max", "xor", "&", "|"):  # These are total and cannot overflow.
            operation = OPERATIONS[op]
            return lambda env: operation(a(env), b(env))
        return lambda env: apply(op, a(env), b(env))

    def collect(self, parts: Collected, env: Env) -> Iterator[int]:
        if parts.ranges:
            over, rest = parts.ranges[0], parts._replace(ranges=parts.ranges[1:])
            for value in self.members(over, env):
                yield from self.collect(rest, {**env, over.name: value})
        elif self.value(parts.condition, env):
            yield from self.values(parts.members, env)

    def quantifier(self, tree: Tree, env: Env) -> int | Point:
        over, body = tree.args
        inner = dict(env)

        def body_at(value: int | Point) -> Any:
            inner[over.name] = value
            return self.value(body, inner)

        in_full = tree.op in ("sum", "join")
        members = self.unbounded(over, body, env) if over.op == "from" else self.members(over, env, in_full)
        if tree.op == "exists":
            return any(map(body_at, members))
        if tree.op == "sum":
            return reduce(lambda a, b: apply("+", a, b), map(body_at, members), 0)
        if tree.op == "join":
            entries: list[int] = []
            for value in members:
                entries += body_at(value)
                require(ENTRY_SIZE * len(entries) < BUDGET.memory, "memory-limit", "a list needs more than 1 GiB")
            return tuple(entries)
        found = filter(body_at, members)
        least: int | None = min(found, default=None) if over.op == "entries" else next(found, None)
        if least is None:
            raise Rejected("undefined", "`least` finds no value")
        return least


Interval = tuple[Any, Any]  # Each end is an exact integer, or infinite where it is unknown. False is 0 and true is 1.
Box = dict[str, Any]  # An interval for each number, and a Python list of intervals for each list.
INF = math.inf
ANY_INTEGER = (-INF, INF)


class MaybeUndefined(Exception):
    """A term that is reached might be undefined somewhere in the box."""


def hull(intervals: Sequence[Interval]) -> Interval:
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def exactly(value: int | Point) -> Any:
    return [(entry, entry) for entry in value] if isinstance(value, tuple) else (value, value)


def only_value(bounds: Any) -> Any:
    """The one number or list within the bounds, or None."""
    if isinstance(bounds, list):
        entries = tuple(map(only_value, bounds))
        return None if None in entries else entries
    return bounds[0] if bounds[0] == bounds[1] else None


def weakened(interval: Interval) -> Interval:
    """An end past 128 bits is weakened, so that numbers stay small and can be mixed with infinity."""
    low, high = interval
    return (-INF if low < -WIDE else min(low, WIDE - 1)), (INF if high >= WIDE else max(high, -WIDE))


class Intervals:
    """Interval arithmetic. It follows a list only where its length is the same on the whole box."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator

    def is_false(self, condition: Tree, box: Box) -> bool:
        try:
            return bool(self.bounds(condition, box) == (0, 0))
        except MaybeUndefined:
            return False

    def bounds(self, tree: Tree, box: Box) -> Any:
        """An interval that holds the tree's value everywhere in the box, or one for each entry of a list."""
        BUDGET.spend(8)
        op, args = tree.op, tree.args
        if op in CONSTANTS:
            return tree.value, tree.value
        if op == "var":
            return box[tree.name]
        if op in ("and", "or"):
            return self.connective(int(op == "or"), (self.bounds(arg, box) for arg in args))
        if op == "if":
            test = self.bounds(args[0], box)
            branches = [self.bounds(branch, box) for branch, truth in zip(args[1:], (1, 0)) if truth in test]
            if not isinstance(branches[0], list):
                return hull(branches)
            if len(branches[0]) != len(branches[-1]):
                raise MaybeUndefined
            return [hull(pair) for pair in zip(*branches)]
        if op in QUANTIFIERS:
            return self.quantifier(tree, box)
        if op in COLLECTORS or op == "given":
            raise MaybeUndefined
        if op == "provided":
            if self.bounds(args[0], box) != (1, 1):
                raise MaybeUndefined
            return self.bounds(args[1], box)
        intervals = [self.bounds(arg, box) for arg in args]
        if op == "call":
            raise MaybeUndefined
        if op in ("P", "grundy"):
            values = [only_value(interval) for interval in intervals]
            if None in values:
                raise MaybeUndefined
            return self.exact(lambda: self.evaluator.consult(op, values))
        if op == "list":
            return intervals
        if isinstance(intervals[0], list):
            return list_bounds(op, *intervals)
        if not is_defined_at(op, [low for low, _ in intervals]):
            raise MaybeUndefined
        if op == "digit":
            return digit_bounds(*intervals)
        return weakened(operation_bounds(op, *intervals[0], *intervals[-1]))

    def exact(self, evaluate: Callable[[], Any]) -> Any:
        try:
            return exactly(evaluate())
        except Rejected:
            raise MaybeUndefined from None

    def connective(self, decisive: int, truths: Iterable[Interval]) -> Interval:
        result: Interval = (1 - decisive, 1 - decisive)
        for truth in truths:
            if truth == (decisive, decisive):
                return truth
            result = hull([result, truth])
        return result

    def quantifier(self, tree: Tree, box: Box) -> Any:
        op, (over, body) = tree.op, tree.args
        ends = [self.bounds(arg, box) for arg in over.args]
        env = {name: only_value(box[name]) for name in tree.free}
        if None not in env.values() and not contains(tree, "call", "from"):  # Those might never end.
            return self.exact(lambda: self.evaluator.value(tree, env))
        if op == "least":
            raise MaybeUndefined
        members = self.few_members(tree, ends)
        if members is not None:
            bodies = (self.bounds(body, {**box, over.name: member}) for member in members)
            if op == "exists":
                return self.connective(1, bodies)
            return list_bounds("sum of", list(bodies)) if op == "sum" else list(itertools.chain(*bodies))
        if op == "join":
            raise MaybeUndefined
        lengths = {len(end) for end in ends if isinstance(end, list)}
        if len(lengths) > 1:
            raise MaybeUndefined
        if lengths:
            lows, highs = (end if isinstance(end, list) else [end] * max(lengths) for end in ends)
            sides = [(low, high) for (low, _), (_, high) in zip(lows, highs)]
        elif over.op == "among":
            sides = [hull(ends)]
        else:
            sides = [(ends[0][0], INF if over.op == "from" else ends[1][1])]
        if any(low > high for low, high in sides):
            return 0, 0
        if self.bounds(body, {**box, over.name: sides if lengths else sides[0]}) == (0, 0):
            return 0, 0
        return (0, 1) if op == "exists" else ANY_INTEGER

    def few_members(self, tree: Tree, ends: list[Any]) -> list[Interval] | None:
        """The members of a range that goes through a list. They are followed one by one."""
        over, values = tree.args[0], [only_value(end) for end in ends]
        if over.op == "entries":
            return list(ends[0])
        if over.op == "from" or not all(isinstance(value, int) for value in values):
            return None
        members = range(values[0], values[1] + 1) if over.op == "between" else sorted(set(values))
        if members[MAX_LIST:] or not contains(tree, *LISTS, "index"):
            return None
        return [(member, member) for member in members]


def list_bounds(op: str, entries: list[Interval], *others: Any) -> Any:
    """Bounds an operation whose first argument is a list."""
    BUDGET.spend(5 * len(entries))
    if op == "length":
        return exactly(len(entries))
    if op == "sorted":
        return list(zip(sorted(low for low, _ in entries), sorted(high for _, high in entries)))
    if op == "=":
        truths = [operation_bounds(op, *a, *b) for a, b in zip(entries, others[0])]
        return min([exactly(int(len(entries) == len(others[0]))), *truths])
    if op in ("index", "replace"):
        if any(low < 1 or high > len(entries) for low, high in others[::2]):
            raise MaybeUndefined
        if op == "index":
            return hull(entries[others[0][0] - 1 : others[0][1]])
        entries = list(entries)
        for (low, high), new in zip(others[::2], others[1::2]):
            entries[low - 1 : high] = [new if low == high else hull([old, new]) for old in entries[low - 1 : high]]
        return entries
    if op == "mex of":
        return 0, len(entries)
    if not entries and op in ("min of", "max of"):
        raise MaybeUndefined
    operation = "+" if op == "sum of" else op[:3]
    return reduce(lambda a, b: weakened(operation_bounds(operation, *a, *b)), entries or [(0, 0)])


def digit_bounds(a: Interval, base: Interval, place: Interval) -> Interval:
    if a[1] != INF and place[0] >= a[1].bit_length():
        return 0, 0
    if all(low == high for low, high in (a, base, place)):
        return (digit(a[0], base[0], place[0]),) * 2
    return 0, INF


def operation_bounds(op: str, a: Any, b: Any, c: Any, d: Any) -> Interval:
    """Bounds an operation whose first argument is in [a, b] and whose last is in [c, d], where it is defined."""
    operation = OPERATIONS[op]
    if a == b and c == d:
        value = int(operation(a) if op in UNARY else operation(a, c))
        return ANY_INTEGER if op in ("pow", "fib") and value == WIDE else (value, value)
    if op in ("+", "min", "max"):
        return operation(a, c), operation(b, d)
    if op == "-":
        return a - d, b - c
    if op == "<=":
        return int(b <= c), int(a <= d)
    if op in ("=", "iff", "not"):
        return 0, int(a <= d and c <= b)
    if op in ("isqrt", "bit_length", "floor_phi", "fib"):
        return operation(a), INF if b == INF else operation(b)
    if op in ("*", "floor_sqrt") and a >= 0 and c >= 0:
        return operation(a, c), 0 if 0 in (b, d) else INF if INF in (b, d) else operation(b, d)
    if op == "div" and a >= 0:
        return 0 if d == INF else a // d, INF if b == INF else b // c
    if op == "pow" and a >= 1:
        return power(a, c), INF if INF in (b, d) else power(b, d)
    return (0, INF) if op in ("mod", "gcd", "popcount", "odd_part", "valuation") else ANY_INTEGER
