#!/usr/bin/env python3
"""Checks mexcert certificates. It needs Python 3.9 or later and nothing else.

With no argument it checks the bundle that it lies in: every *.cert.json beside it, and SHA256SUMS if there is one.

Exit status: 0 if all are valid, 1 if one is rejected, 2 if a file is unreadable or the usage is wrong, and 3 if none is
rejected but one was not checked. That is so if its evidence is automata, lemmas, a Grundy table or a period, or if it
is of version 2 and depends on exact trees that the reference does not fix, as every proof by induction there does.
"""

# This is the second of two checkers. It was written from the reference (docs/language.md and docs/format in mexcert's
# repository) without sight of the first, and it uses the reference's names for rules and formulas. Its parts, in order:
#
#   1. rejections and limits      5. lists, and how moves are numbered    9. proofs by induction
#   2. JSON                       6. listing                             10. verdict and cases, and the command line
#   3. trees and their values     7. tables
#   4. the language               8. obligations

from __future__ import annotations

import argparse
import hashlib
import itertools
import json
import math
import operator
import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar, Union

# Everything in this file must still parse in Python 3.7, so that an old Python gets as far as this message.
if sys.hexversion < 0x03090000:
    print("verify.py needs Python 3.9 or later", file=sys.stderr)
    sys.exit(2)

T = TypeVar("T")
Point = tuple[int, ...]

# ======================================================================================================================
# 1. Rejections and limits
# ======================================================================================================================

MAX_FILE = 64 << 20
MAX_JSON_LEVELS = 128
MAX_TEXT = 1 << 20
MAX_NESTING = 64
MAX_LIST = 64
MAX_RANGES = 128
MAX_LENGTH_WORK = 1_000_000
MAX_OPERATIONS = 200_000
MAX_LEVELS = 300
MAX_TEXT_OPERATIONS = 2_000_000
MAX_MONOMIALS = 256
MAX_DEGREE = 8
MAX_MEMORY = 1 << 30
TREE_SIZE = 300  # The bytes of one node, less its arguments.
ENTRY_SIZE = 100  # The bytes of one entry, while a list is built.
CALL_SIZE = 400  # The bytes of one remembered call, less its arguments.
DEFAULT_WORK = 500_000_000
WIDE = 1 << 127  # Values lie in [-WIDE, WIDE).


class Rejected(Exception):
    """The certificate breaks a rule."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(f"{rule}: {message}")
        self.rule, self.message = rule, message


class NotChecked(Exception):
    """This program cannot tell whether the certificate is valid."""


def require(condition: object, rule: str, message: str, *details: object) -> None:
    if not condition:
        raise Rejected(rule, message.format(*map(show, details)))


def show(detail: object) -> str:
    return f"({', '.join(map(show, detail))})" if isinstance(detail, tuple) else str(detail)


class Budget:
    """What is left for the certificate at hand: steps of work, bytes of memory (estimated), and operations of text."""

    def reset(self, work: int) -> None:
        self.work, self.memory, self.text = work, MAX_MEMORY, MAX_TEXT_OPERATIONS

    def spend(self, steps: int) -> None:
        self.work -= steps
        if self.work < 0:
            raise Rejected("work-limit", "the check takes more steps than allowed; --work raises the limit")

    def keep(self, size: int) -> None:
        self.memory -= size
        require(self.memory >= TREE_SIZE * len(TREES), "memory-limit", "the check needs more than 1 GiB")

    def write_out(self, tree: Tree) -> Tree:
        self.text -= tree.size
        require(self.text >= 0, "size-limit", "the text has more than {} operations in all", MAX_TEXT_OPERATIONS)
        return tree


BUDGET = Budget()

# ======================================================================================================================
# 2. JSON
# ======================================================================================================================


class OneOf(dict[str, Any]):
    """A choice between kinds. A kind that holds nothing has the shape None."""


# A shape is a name, [shape] for an array, (shape, ...) for an array of fixed length, a dict for an object, or a OneOf.
# A range is the shape of the JSON numbers in it.
INTEGER, TEXT, UNREAD = "an integer", "a string", "anything"
COUNT, FACTOR, POSITIVE = range(1 << 64), range(1 << 32), range(1, 1 << 32)
NUMBER, LITERAL = range(-(1 << 63), 1 << 63), range(-(1 << 31), 1 << 31)
TUPLE = [INTEGER]
ROW = {"at": TUPLE, "reply": TUPLE, "move": COUNT, "choices": TUPLE}
ENTRY = OneOf(n=ROW, p={"at": TUPLE, "followers": [ROW]}, terminal=TUPLE, grundy=(TUPLE, COUNT))
TEMPLATE = {"ranges": [(TEXT, TEXT, TEXT)], "stride": POSITIVE, "from": TEXT, "move": COUNT, "choices": TEXT}
STEP = OneOf(
    define=(TEXT, TEXT),
    use=(TEXT, TEXT),
    induct=TEXT,
    congruence=(TEXT, TEXT),
    obtain=(COUNT, [TEXT]),
    witness=(COUNT, [[TEXT]]),
    linear=[(FACTOR, LITERAL)],
    resolve=([LITERAL], [COUNT]),
)
LEMMA = {"name": TEXT, "all": [TEXT], "exists?": [TEXT], "statement": TEXT, "measure?": TEXT, "steps": [STEP]}
INDUCTION = {"lets": [TEXT], "lemmas": [LEMMA], "obligations": [(TEXT, [STEP])]}
PROOF = OneOf(evaluation=None, induction=INDUCTION, automata=UNREAD)
RENAMING = {"from": TEXT, "to": TEXT, "variables": [(COUNT, COUNT)]}
EVIDENCE = OneOf(
    table=[ENTRY],
    large_table={"sides": [POSITIVE], "stride": POSITIVE, "templates": [TEMPLATE], "gaps": [NUMBER]},
    grundy_table=UNREAD,
    period=UNREAD,
    lemmas=UNREAD,
    move={"from": TEXT, "to": TEXT, "move": COUNT, "choices": TEXT, "by": PROOF},
    invariant={
        "region?": TEXT,
        "formula": OneOf(p=TEXT, grundy=TEXT),
        "measure": [TEXT],
        "renamings?": [RENAMING],
        "abbreviation?": UNREAD,
        "by": PROOF,
    },
)
CERTIFICATE = {
    "version": COUNT,
    "statement": {"source": [TEXT], "set?": [(TEXT, INTEGER)], "up_to?": INTEGER},
    "verdict": OneOf(proved=None, refuted=None),
    "example": {"params": TUPLE, "position": TUPLE},
    "cases": [{"params?": TUPLE, "counterexample?": TEXT, "evidence": EVIDENCE}],
}


def read(value: Any, shape: Any, place: str) -> Any:
    """Returns a JSON value of this shape, with arrays as tuples, kinds as pairs, and None for keys left out."""
    if shape is UNREAD or (shape is None and value is None):
        return value
    if shape is TEXT and type(value) is str and not re.search(r"[\ud800-\udfff]", value):
        return value
    if type(shape) is range and type(value) is int and value in shape:
        return value
    if shape is INTEGER and type(value) is int and value in NUMBER:
        return value
    if shape is INTEGER and type(value) is str and re.fullmatch("[+-]?[0-9]+", value):
        number = numeral(value.lstrip("+-")) * (-1 if value[0] == "-" else 1)
        if -WIDE <= number < WIDE:
            return number
    if type(shape) is list and type(value) is list:
        return tuple([read(item, shape[0], place) for item in value])
    if type(shape) is tuple and type(value) is list and len(value) == len(shape):
        return tuple([read(item, part, place) for item, part in zip(value, shape)])
    if type(shape) is OneOf and type(value) is str and shape.get(value, UNREAD) is None:
        return value, None
    if type(shape) is OneOf and type(value) is dict and len(value) == 1 and value.keys() <= shape.keys():
        [(kind, content)] = value.items()
        return kind, read(content, shape[kind], kind)
    if type(shape) is dict and type(value) is dict:
        return read_object(value, shape, place)
    raise Rejected("format", f"in `{place}`: expected {describe(shape)}, found {json.dumps(value)[:60]}")


def describe(shape: Any) -> str:
    if isinstance(shape, range):
        return f"a number from {shape.start} to {shape.stop - 1}"
    if isinstance(shape, dict):
        return ("one of " if isinstance(shape, OneOf) else "an object with the keys ") + ", ".join(shape)
    if isinstance(shape, tuple):
        return f"an array of length {len(shape)}"
    return "an array" if isinstance(shape, list) else shape or "null"


def read_object(value: dict[str, Any], shape: dict[str, Any], place: str) -> dict[str, Any]:
    result = {}
    for marked, part in shape.items():
        key = marked.rstrip("?")
        # An array that may be left out is then empty, and cannot be null; but a tuple can.
        if key != marked and type(part) is list and part is not TUPLE:
            result[key] = read(value.get(key, []), part, key)
        elif key != marked and value.get(key) is None:
            result[key] = None
        else:
            require(key in value, "format", "`{}` has no key `{}`", place, key)
            result[key] = read(value[key], part, key)
    for key in value:
        require(key in result, "format", "`{}` has the unknown key `{}`", place, key[:60])
    return result


def numeral(digits: str) -> int:
    """Forty digits are past every limit, so the rest, which would be slow to convert, is left off."""
    return int(digits.lstrip("0")[:40] or "0")


def load(data: bytes) -> dict[str, Any]:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        require(len(result) == len(pairs), "format", "an object has a key twice")
        return result

    def integer(text: str) -> float:
        return float(text) if text == "-0" or len(text) > 21 else int(text)  # No shape takes a float.

    require(len(data) <= MAX_FILE, "size-limit", "the certificate is larger than 64 MiB")
    outside_strings = b"".join(data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    brackets = outside_strings.translate(None, bytes(set(range(256)) - set(b"[]{}")))
    levels = max(itertools.accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
    require(levels <= MAX_JSON_LEVELS, "format", "the JSON has more than {} levels", MAX_JSON_LEVELS)
    try:
        value = json.loads(data.decode("utf-8-sig"), object_pairs_hook=unique, parse_int=integer)
    except ValueError as error:
        raise Rejected("format", f"not JSON in UTF-8: {error}") from None
    if type(value) is dict and "version" in value:
        version = read(value["version"], COUNT, "version")
        require(version in (1, 2), "version", "this checker reads versions 1 and 2, not version {}", version)
    certificate: dict[str, Any] = read(value, CERTIFICATE, "certificate")
    return certificate


# ======================================================================================================================
# 3. Trees and their values
# ======================================================================================================================


class Tree:
    """A term or a condition. Only `node` makes trees, and it makes each once, so equal trees are the same object.

    `op` is "const", "true", "false", "var", an operation, "exists" or "sum". The last two have as arguments a range and
    a body. A range has the `name` of its variable, and is "between" its two arguments, "among" its arguments, or the
    "integers".

    Version 2 adds the ranges "from" and "entries", the quantifier "least", the "call" of a recursive function, and lists.
    A list stays a list, and its value is a Python tuple. Its tree is a "list" of terms, "replace", "sorted", or the
    quantifier "join", which joins the lists that its body gives. A term takes an "index" or the "length" of a list, or
    is one of the FOLDS of it. Where two forms of text share an `op`, `value` has one of the marks below.
    """

    __slots__ = ("args", "is_condition", "levels", "name", "op", "size", "value")

    def __init__(self, op: str, args: tuple[Tree, ...], name: str, value: int) -> None:
        self.op, self.args, self.name, self.value = op, args, name, value
        self.size: int = 1 + sum(arg.size for arg in args)
        self.levels: int = max((arg.levels + (op not in RANGES) for arg in args), default=0)
        self.is_condition: bool = (
            args[1].is_condition if op == "if" else op in CONDITIONS or (op, value) == ("call", GIVES_CONDITION)
        )


CONDITIONS = {"true", "false", "not", "and", "or", "iff", "=", "<=", "exists", "P"}
CONSTANTS = {"const", "true", "false"}
QUANTIFIERS = {"exists", "sum", "least", "join"}
RANGES = {"between", "among", "integers", "from", "entries"}
LISTS = {"list", "replace", "sorted", "join"}
FOLDS = {"sum of", "xor of", "min of", "max of", "mex of"}
GIVES_CONDITION = 1  # A "call" of a function whose body is a condition.
STRICT = 2  # A range "between" that is written with a `<`.
COUNTS = 3  # A "sum" that is written `count`.
OVER_RANGES = 4  # A fold that is written over ranges, and each "join" that gathers its values.
TRUE, FALSE = Tree("true", (), "", 1), Tree("false", (), "", 0)
TREES: dict[tuple[str, tuple[Tree, ...], str, int], Tree] = {}
Terms = tuple[Tree, ...]
Shape = tuple[Union[int, None], ...]  # For each name in `position`, the length of its list, or None for a number.


class Function(NamedTuple):
    """A recursive function. Its first arguments are the parameters that were declared before it."""

    arguments: tuple[str, ...]
    body: Tree


class Context:
    """What all the text of the certificate at hand shares."""

    def reset(self, version: int) -> None:
        self.version = version
        self.functions: dict[str, Function] = {}


CONTEXT = Context()


def node(op: str, *args: Tree, name: str = "", value: int = 0) -> Tree:
    BUDGET.spend(10 + len(args))
    key = (op, args, name, value)
    tree = TREES.get(key)
    if tree is None:
        BUDGET.keep(16 * len(args))
        tree = TREES[key] = Tree(*key)
        require(tree.size <= MAX_OPERATIONS, "size-limit", "a formula has more than {} operations", MAX_OPERATIONS)
        require(tree.levels <= MAX_LEVELS, "size-limit", "a formula has more than {} levels", MAX_LEVELS)
    return tree


def const(value: int) -> Tree:
    return node("const", value=value)


def var(name: str) -> Tree:
    return node("var", name=name)


def NOT(a: Tree) -> Tree:
    return node("not", a)


def implies(a: Tree, b: Tree) -> Tree:
    return node("or", NOT(a), b)


def quantify(op: str, ranges: Sequence[Tree], body: Tree, mark: int = 0) -> Tree:
    for over in reversed(ranges):
        body = node(op, over, body, value=mark)
    return body


def ALL(ranges: Sequence[Tree], body: Tree) -> Tree:
    return NOT(quantify("exists", ranges, NOT(body)))


def rewrite(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    """Applies `change` to every node, from the leaves up."""
    done: dict[Tree, Tree] = {}

    def visit(old: Tree) -> Tree:
        if old not in done:
            args = [visit(arg) for arg in old.args]
            done[old] = change(node(old.op, *args, name=old.name, value=old.value) if args else old)
        return done[old]

    return visit(tree)


def put(tree: Tree, names: Iterable[str], terms: Iterable[Tree]) -> Tree:
    """Puts terms in place of variables. Each range has a variable of its own, so none is captured."""
    replacement = dict(zip(names, terms))
    return rewrite(tree, lambda t: replacement.get(t.name, t) if t.op == "var" else t)


def free_variables(tree: Tree) -> set[str]:
    BUDGET.spend(5)
    if tree.op in QUANTIFIERS:
        over, body = tree.args
        return free_variables(over) | (free_variables(body) - {over.name})
    return {tree.name} if tree.op == "var" else set().union(*[free_variables(arg) for arg in tree.args])


def contains(tree: Tree, *ops: str) -> bool:
    BUDGET.spend(2)
    return tree.op in ops or any(contains(arg, *ops) for arg in tree.args)


def power(a: int, b: int) -> int:
    if abs(a) <= 1:
        return int(a ** min(b, 2 + b % 2))
    return int(a**b) if (abs(a).bit_length() - 1) * b <= 127 else WIDE  # The caller refuses WIDE as too large.


def digit(a: int, base: int, place: int) -> int:
    return 0 if place >= a.bit_length() else int(a // base**place % base)


def valuation(a: int, base: int) -> int:
    exponent = 0
    while a % base == 0:
        a, exponent = a // base, exponent + 1
    return exponent


FIBONACCI = [0, 1]
while FIBONACCI[-1] < WIDE:
    FIBONACCI.append(FIBONACCI[-2] + FIBONACCI[-1])


def floor_sqrt(a: int, d: int) -> int:
    root = math.isqrt(a * a * d)
    return root if a >= 0 else -root - (root * root < a * a * d)


OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "xor": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "pow": power,
    "isqrt": math.isqrt,
    "popcount": lambda a: bin(a).count("1"),
    "bit_length": int.bit_length,
    "odd_part": lambda a: a // (a & -a),
    "floor_phi": lambda a: (a + math.isqrt(5 * a * a)) // 2,
    "digit": digit,
    "valuation": valuation,
    "fib": lambda i: FIBONACCI[i] if i < len(FIBONACCI) - 1 else WIDE,
    "floor_sqrt": floor_sqrt,
    "=": operator.eq,
    "<=": operator.le,
    "iff": operator.eq,
    "not": operator.not_,
}
# A partial operation is defined if each argument is at least this.
LEAST: dict[str, tuple[int | None, ...]] = {
    "div": (None, 1),
    "mod": (None, 1),
    "pow": (None, 0),
    "odd_part": (1,),
    "isqrt": (0,),
    "popcount": (0,),
    "bit_length": (0,),
    "floor_phi": (0,),
    "digit": (0, 2, 0),
    "valuation": (1, 2),
    "fib": (0,),
    "floor_sqrt": (None, 0),
}


def is_defined_at(op: str, values: Sequence[int]) -> bool:
    return all(least is None or least <= value for least, value in zip(LEAST.get(op, ()), values))


def apply(op: str, *values: int) -> int:
    if op in LEAST and not is_defined_at(op, values):
        raise Rejected("undefined", f"{op} is not defined at {show(values)}")
    result = OPERATIONS[op](*values)
    on_the_way = 5 * values[0] ** 2 if op == "floor_phi" else -min(values) if op == "gcd" else 0
    if op == "floor_sqrt":
        on_the_way = values[0] ** 2 * values[1]
    if not -WIDE <= result < WIDE or on_the_way >= WIDE:
        raise Rejected("overflow", f"{op} at {show(values)} does not fit in 128 bits")
    return result


def folded_value(op: str, values: Sequence[int]) -> int | None:
    try:
        return apply(op, *values)
    except Rejected:
        return None


def fold(tree: Tree) -> Tree:
    """Simplifies one node."""
    op, args = tree.op, tree.args
    if op in ("and", "or"):
        return AND(*args) if op == "and" else OR(*args)
    if op == "if" and args[0].op in CONSTANTS:
        return args[1] if args[0] is TRUE else args[2]
    if op in ("=", "<=", "iff") and args[0] is args[1]:
        return TRUE
    if op == "exists" and args[1] is FALSE:
        return FALSE
    if op in OPERATIONS and all(arg.op in CONSTANTS for arg in args):
        value = folded_value(op, [arg.value for arg in args])
        if value is not None:
            return (TRUE if value else FALSE) if tree.is_condition else const(value)
    return tree


def connective(op: str, neutral: Tree, decisive: Tree, args: Terms) -> Tree:
    if decisive in args:
        return decisive
    rest = [arg for arg in args if arg is not neutral]
    return node(op, *rest) if len(rest) > 1 else rest[0] if rest else neutral


def AND(*args: Tree) -> Tree:
    return connective("and", TRUE, FALSE, args)


def OR(*args: Tree) -> Tree:
    return connective("or", FALSE, TRUE, args)


def index(entries: Sequence[T], place: int) -> T:
    if not 1 <= place <= len(entries):
        raise Rejected("undefined", f"a list of length {len(entries)} has no entry {place}")
    return entries[place - 1]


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


# ======================================================================================================================
# 4. The language
# ======================================================================================================================

TOKEN = re.compile(r"[0-9]+\.[0-9]*|[0-9]+|[A-Za-z_][A-Za-z0-9_]*|->|<=|>=|!=|[^ \n]")
SECOND_TOKEN = re.compile(r"[0-9]+(?=\.\.)|:=|\.\.|" + TOKEN.pattern)
WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
FUNCTIONS = {"abs": 1, "gcd": 2, "pow": 2, "isqrt": 1, "popcount": 1, "bit_length": 1, "odd_part": 1, "floor_phi": 1}
SECOND_FUNCTIONS = {"sorted": 1, "digit": 3, "valuation": 2, "fib": 1, "floor_sqrt": 2}  # A declared name hides these.
DECLARATIONS = ("param", "let", "position", "octal", "move", "play", "claim")
BRACKETS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
KEYWORDS = {
    *("game", "param", "let", "position", "move", "octal", "play", "claim"),
    *("for", "where", "fails", "by", "if", "then", "else", "exists", "all", "count", "sum", "in"),
    *("iff", "implies", "or", "and", "not", "xor", "div", "mod", "min", "max", "P", "N", "grundy", *FUNCTIONS),
}
COMPARISONS: dict[str, Callable[[Tree, Tree], Tree]] = {
    "=": lambda a, b: node("=", a, b),
    "!=": lambda a, b: NOT(node("=", a, b)),
    "<=": lambda a, b: node("<=", a, b),
    ">=": lambda a, b: node("<=", b, a),
    "<": lambda a, b: NOT(node("<=", b, a)),
    ">": lambda a, b: NOT(node("<=", a, b)),
}
SERIAL = itertools.count()


def fresh(name: str) -> str:
    """A name for a variable that no other has, and that no text can spell."""
    return f"{name}#{next(SERIAL)}"


class Meaning(NamedTuple):
    """What a name stands for: a variable, or the body of a `let`, which may have arguments."""

    tree: Tree
    arguments: tuple[str, ...] = ()


Scope = dict[str, Meaning]


def variables(names: Iterable[str]) -> Scope:
    return {name: Meaning(var(name)) for name in names}


class Parser:
    """Reads terms and conditions, with a method for each level of the grammar, and writes out `let`s."""

    def __init__(self, text: str, scope: Scope) -> None:
        require(len(text) <= MAX_TEXT, "size-limit", "a text is longer than 1 MiB")
        require(not re.search(r"[^ -~\n]", text), "syntax", "a text is not in printable ASCII")
        BUDGET.spend(50 + 15 * len(text))
        self.second = CONTEXT.version == 2  # Whether the text is in the second grammar.
        found = list((SECOND_TOKEN if self.second else TOKEN).finditer(text))
        self.tokens = [*[match[0] for match in found], ""]
        self.before_space = [text[match.end() : match.end() + 1].isspace() for match in found]
        require(max(map(len, self.tokens)) <= 255, "syntax", "a name or numeral has more than 255 characters")
        self.at = 0
        self.nesting = 0
        self.in_expression = False
        self.scope = scope  # Declarations go into it.
        self.mentioned: set[str] = set()
        self.current: Terms | None = None  # The coordinates, while P, N and grundy may stand bare.
        self.has_bare_outcome = False
        self.unused: list[Tree] = []  # Arguments that their `let` drops.
        self.tells_conditions = True  # False while it is not known which recursive functions give conditions.

    def check(self, condition: object, message: str) -> None:
        if not condition:
            near = " ".join(self.tokens[max(self.at - 6, 0) : self.at + 2])
            raise Rejected("syntax", f"{message}, near `{near.strip()[-80:]}`")

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self) -> str:
        self.check(self.peek(), "the text ends too soon")
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, token: str) -> None:
        self.check(self.accept(token), f"expected `{token}`")

    def whole(self, part: Callable[[Parser], T]) -> T:
        result = part(self)
        self.check(not self.peek(), "expected the end of the text")
        if self.second:
            Kinds().numbers(*(result if isinstance(result, tuple) else [result]))
        return result

    def separated(self, part: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = [part()]
        while self.accept(separator):
            items.append(part())
        return tuple(items)

    def few(self, part: Callable[[], T], separator: str = ",") -> tuple[T, ...]:
        items = self.separated(part, separator)
        require(len(items) <= MAX_LIST, "size-limit", "a list has more than {} members", MAX_LIST)
        return items

    def nested(self, part: Callable[[], T]) -> T:
        self.nesting += 1
        require(self.nesting <= MAX_NESTING, "size-limit", "a text is nested more than {} deep", MAX_NESTING)
        result = part()
        self.nesting -= 1
        return result

    def word(self) -> str:
        self.check(WORD.fullmatch(self.peek()), "expected a name")
        return self.take()

    def new_name(self) -> str:
        name = self.word()
        self.check(name not in KEYWORDS and name not in self.scope, "this name is taken")
        return name

    def bind(self, name: str) -> str:
        self.scope[name] = Meaning(var(fresh(name)))
        return self.scope[name].tree.name

    def unbind(self, names: Iterable[str]) -> None:
        for name in names:
            del self.scope[name.partition("#")[0]]

    def as_term(self, tree: Tree) -> Tree:
        self.check(not tree.is_condition or not self.tells_conditions, "expected a term, found a condition")
        return tree

    def as_condition(self, tree: Tree) -> Tree:
        self.check(tree.is_condition or not self.tells_conditions, "expected a condition, found a term")
        return tree

    def term(self) -> Tree:
        return self.as_term(self.expression())

    def condition(self) -> Tree:
        return self.as_condition(self.expression())

    def terms(self) -> Terms:
        self.expect("(")
        terms = () if self.peek() == ")" else self.nested(lambda: self.separated(self.term))
        self.expect(")")
        return terms

    def set_of_terms(self) -> Terms:
        self.expect("{")
        terms = self.separated(self.term)
        self.expect("}")
        return terms

    def range(self) -> Tree:
        """Reads a range and brings its variable into scope."""
        if self.peek(1) == "in":
            name = self.new_name()
            self.expect("in")
            if self.second and self.peek() != "{":
                return node("entries", self.as_term(self.indexed()), name=self.bind(name))
            return node("among", *self.set_of_terms(), name=self.bind(name))
        if self.second and self.peek(1) in (",", ":", ">=", ">"):
            name, low = self.new_name(), const(0)
            if self.accept(">="):
                low = self.as_term(self.bitwise())
            elif self.accept(">"):
                low = self.binary("+", self.bitwise(), const(1))
            return node("from", low, name=self.bind(name))
        low, first, name = self.as_term(self.bitwise()), self.take(), self.new_name()
        second, high = self.take(), self.as_term(self.bitwise())
        self.check({first, second} <= {"<", "<="}, "a range is written with `<` and `<=`")
        low = node("+", low, const(1)) if first == "<" else low
        high = node("-", high, const(1)) if second == "<" else high
        return node("between", low, high, name=self.bind(name), value=STRICT if "<" in (first, second) else 0)

    def opens(self) -> bool:
        """Whether a form of the loosest level starts here."""
        word, following = self.peek(), self.peek(1)
        if self.second and word in ("sum", "xor", "min", "max"):
            return following != "(" or self.before_space[self.at]
        if self.second and word == "least":
            if following in ("(", "["):
                return self.before_space[self.at]
            starts_term = following in ("sum", "min", "max", "P", "N", "grundy", *FUNCTIONS)
            return starts_term or following.isdigit() or (bool(WORD.fullmatch(following)) and following not in KEYWORDS)
        return word in ("if", "exists", "all", "count", "sum")

    def expression(self) -> Tree:
        outermost, self.in_expression = not self.in_expression, True
        tree = self.equivalence()
        self.in_expression = not outermost
        return BUDGET.write_out(tree) if outermost else tree

    def equivalence(self) -> Tree:
        if self.opens():
            return self.nested(self.conditional if self.peek() == "if" else self.quantifier)
        left = self.implication()
        if not self.accept("iff"):
            return left
        right = self.expression() if self.opens() else self.implication()
        self.check(self.peek() != "iff", "`iff` does not chain")
        return node("iff", self.as_condition(left), self.as_condition(right))

    def conditional(self) -> Tree:
        self.expect("if")
        test = self.condition()
        self.expect("then")
        then = self.expression()
        self.expect("else")
        return node("if", test, then, self.condition() if then.is_condition else self.term())

    def quantifier(self) -> Tree:
        word, ranges = self.take(), self.few(self.range)
        self.expect(":")
        body = self.term() if word in ("sum", "xor", "min", "max") else self.condition()
        self.unbind(over.name for over in ranges)
        self.check(word != "least" or len(ranges) == 1, "`least` takes one range")
        if word in ("xor", "min", "max"):
            return node(word + " of", quantify("join", ranges, node("list", body), OVER_RANGES), value=OVER_RANGES)
        if word == "count":
            return quantify("sum", ranges, node("if", body, const(1), const(0)), COUNTS)
        return ALL(ranges, body) if word == "all" else quantify(word, ranges, body)

    def implication(self) -> Tree:
        left = self.joined("or", lambda: self.joined("and", self.negation))
        if not self.accept("implies"):
            return left
        right = self.nested(self.expression if self.opens() else self.implication)
        return implies(self.as_condition(left), self.as_condition(right))

    def joined(self, op: str, part: Callable[[], Tree]) -> Tree:
        parts = self.separated(part, op)
        return parts[0] if len(parts) == 1 else node(op, *map(self.as_condition, parts))

    def negation(self) -> Tree:
        return NOT(self.as_condition(self.nested(self.negation))) if self.accept("not") else self.comparison()

    def comparison(self) -> Tree:
        left = self.bitwise()
        if self.accept("in"):
            return node("or", *[node("=", self.as_term(left), member) for member in self.nested(self.set_of_terms)])
        signs: set[str] = set()
        links = []
        while self.peek() in COMPARISONS:
            sign, right = self.take(), self.as_term(self.bitwise())
            links.append(COMPARISONS[sign](self.as_term(left), right))
            signs, left = signs | set(sign), right
        if len(links) <= 1:
            return links[0] if links else left
        self.check("!" not in signs and not ("<" in signs and ">" in signs), "a chain has no `!=` and runs one way")
        return node("and", *links)

    def binary(self, op: str, left: Tree, right: Tree) -> Tree:
        return node(op, self.as_term(left), self.as_term(right))

    def bitwise(self) -> Tree:
        tree = self.unary()
        op = self.peek()
        if op not in ("xor", "&", "|"):
            tree = self.addition(tree)
        else:
            while self.accept(op):
                tree = self.binary(op, tree, self.unary())
        mixed = self.peek() in ("xor", "&", "|", "+", "-", "*", "div", "mod")
        self.check(not mixed, "a bitwise operator beside another operator needs parentheses")
        return tree

    def addition(self, first: Tree) -> Tree:
        tree, is_mod = self.product(first)
        while self.peek() in ("+", "-"):
            op, (right, right_is_mod) = self.take(), self.product(self.unary())
            self.check(not is_mod and not right_is_mod, "a `mod` beside `+` or `-` needs parentheses")
            tree = self.binary(op, tree, right)
        return tree

    def product(self, tree: Tree) -> tuple[Tree, bool]:
        """Also tells whether the product ends with a `mod`."""
        op = "*"
        while self.peek() in ("*", "div", "mod"):
            self.check(op == "*", "what follows a `div` or `mod` needs parentheses")
            op = self.take()
            tree = self.binary(op, tree, self.unary())
        return tree, op == "mod"

    def unary(self) -> Tree:
        return self.binary("-", const(0), self.nested(self.unary)) if self.accept("-") else self.indexed()

    def indexed(self) -> Tree:
        tree = self.primary()
        while self.second and self.accept("["):
            self.as_term(tree)
            changes = [self.nested(self.term)]
            while self.accept(":=" if len(changes) % 2 else ","):
                changes.append(self.nested(self.term))
            self.check(len(changes) == 1 or len(changes) % 2 == 0, "expected `:=`")
            self.expect("]")
            tree = node("index" if len(changes) == 1 else "replace", tree, *changes)
        return tree

    def gathered(self, closing: str) -> Tree:
        """Reads the inside of `[...]` or `mex {...}` as a list. Terms before a `for` use its ranges, so are read last."""
        start, depth = self.at, 0
        while depth or self.peek() not in ("for", closing):
            BUDGET.spend(2)
            depth += BRACKETS.get(self.take(), 0)
        if self.take() == closing:
            self.at = start
            terms = () if closing == "]" == self.peek() else self.separated(self.term)
            self.expect(closing)
            return node("list", *terms)
        ranges = self.few(self.range) if closing == "}" else (self.range(),)
        where = self.condition() if closing == "}" and self.accept("where") else TRUE
        self.expect(closing)
        end, self.at = self.at, start
        terms = self.separated(self.term) if closing == "}" else (self.term(),)
        self.expect("for")
        self.at = end
        self.unbind(over.name for over in ranges)
        if closing == "]":
            return quantify("join", ranges, node("list", *terms))
        return quantify("join", ranges, node("if", where, node("list", *terms), node("list")), OVER_RANGES)

    def second_primary(self) -> Tree | None:
        """Reads a form of the tightest level that only the second grammar has, if one starts here."""
        self.check(not self.opens(), "this form needs parentheses")
        word = self.peek()
        if self.accept("["):
            return self.nested(lambda: self.gathered("]"))
        if word == "mex" and self.peek(1) == "{":
            self.at += 2
            return node("mex of", self.nested(lambda: self.gathered("}")))
        if word in ("sum", "xor"):
            return node(self.take() + " of", *self.arguments(1))
        if word in self.scope:
            return None
        if self.peek(1) == "[" and self.peek(2).isdigit() and self.peek(3) == "]":
            coordinate = f"{word}[{numeral(self.peek(2))}]"
            if coordinate in self.scope:
                self.at += 4
                return self.scope[coordinate].tree
        if word in SECOND_FUNCTIONS:
            return node(self.take(), *self.arguments(SECOND_FUNCTIONS[word]))
        return TRUE if self.accept("true") else FALSE if self.accept("false") else None

    def primary(self) -> Tree:
        new = self.second_primary() if self.second else None
        if new is not None:
            return new
        token = self.take()
        if token == "(":
            tree = self.nested(self.expression)
            self.expect(")")
            return tree
        if token.isdigit():
            self.check(numeral(token) < WIDE, "a numeral is below 2^127")
            return const(numeral(token))
        if token in ("P", "N", "grundy"):
            return self.outcome(token)
        if token in ("min", "max"):
            terms = self.terms()
            if self.second and len(terms) == 1:
                return node(token + " of", *terms)
            self.check(len(terms) >= 2, f"`{token}` takes at least two terms")
            return reduce(lambda a, b: node(token, a, b), terms)
        if token in FUNCTIONS:
            terms = self.arguments(FUNCTIONS[token])
            return node("max", terms[0], node("-", const(0), terms[0])) if token == "abs" else node(token, *terms)
        self.check(token in self.scope, "expected a term or a known name")
        self.mentioned.add(token)
        body, arguments = self.scope[token]
        given = self.arguments(len(arguments)) if arguments else ()
        if self.second and given:
            used = free_variables(body)
            self.unused += [term for name, term in zip(arguments, given) if name not in used]
        tree = put(body, arguments, given) if arguments else body
        return tree if body.op == "var" and not arguments else BUDGET.write_out(tree)

    def arguments(self, number: int) -> Terms:
        terms = self.terms()
        self.check(len(terms) == number, f"expected a tuple of length {number}")
        return terms

    def outcome(self, word: str) -> Tree:
        if self.second and self.peek() == "(":
            at = self.terms()  # It may be in a `let`, so Kinds tests its place and its arguments.
        else:
            self.check(self.current, "P, N and grundy appear only in the body of a claim")
            self.has_bare_outcome |= self.peek() != "("
            current = self.current or ()
            at = self.arguments(len(current)) if self.peek() == "(" else current
        return NOT(node("P", *at)) if word == "N" else node(word, *at)

    def abbreviation(self) -> str:
        """Reads a `let` after its keyword, and declares it."""
        name, arguments = self.new_name(), tuple[str, ...]()
        if self.accept("("):
            arguments = self.few(lambda: self.bind(self.new_name()))
            self.expect(")")
        self.expect("=")
        body = self.expression()
        self.unbind(arguments)
        self.scope[name] = Meaning(body, arguments)
        return name


def bring_in(text: str, scope: Scope) -> str:
    """Declares a new name in the scope, and returns its variable."""
    require(WORD.fullmatch(text), "syntax", "`{}` is not a name", text[:60])
    parser = Parser(text, scope)
    return parser.bind(parser.new_name())


def tuple_of_terms(text: str, scope: Scope, length: int) -> Terms:
    return Parser(text, scope).whole(lambda parser: parser.arguments(length))


class Move(NamedTuple):
    parts: tuple[Terms, ...]
    ranges: tuple[Tree, ...]
    where: Tree


class Claim(NamedTuple):
    given: Tree  # its `for`
    fails: bool
    body: Tree
    where: Tree
    by_move: tuple[Terms, Terms] | None
    names_position: bool  # whether its text has a coordinate, or a bare P, N or grundy


@dataclass
class Game:
    params: list[str] = field(default_factory=list)
    param_conditions: list[Tree] = field(default_factory=list)
    lets: list[str] = field(default_factory=list)
    groups: list[list[str]] = field(default_factory=list)  # of recursive functions
    length_params: set[str] = field(default_factory=set)
    components: dict[str, Tree] = field(default_factory=dict)  # each name in `position`: a coordinate or a list of them
    shape: Shape = ()
    coordinates: tuple[str, ...] = ()
    where: Tree = TRUE
    moves: list[Move] = field(default_factory=list)
    play: str = ""
    claims: list[Claim] = field(default_factory=list)


class GameParser(Parser):
    """Reads the declarations of a game file, at these values of its length parameters.

    Without values, every list of coordinates is taken to be empty. That is enough to learn which values are admitted.
    """

    def __init__(self, text: str, values: Env | None = None) -> None:
        super().__init__(text, {})
        self.values = values
        self.game = game = Game()
        self.expect("game")
        self.word()
        while self.peek():
            word = self.take()
            self.check(word in DECLARATIONS, "expected a declaration")
            getattr(self, "declare_" + word)()
        self.check(game.components, "there is no `position`")
        uses_grundy = any(contains(claim.body, "grundy") for claim in game.claims)
        normal_only = uses_grundy or any(len(move.parts) > 1 for move in game.moves)
        self.check(not (game.play == "misere" and normal_only), "sums and grundy are for normal play only")

    def optional(self, keyword: str) -> Tree:
        return self.condition() if self.accept(keyword) else TRUE

    def at_a_position(self, part: Callable[[], T]) -> T:
        """Reads something that sees the coordinates."""
        self.check(self.game.components, "`position` comes before moves and claims")
        self.scope.update({name: Meaning(tree) for name, tree in self.game.components.items()})
        result = part()
        self.unbind(self.game.components)
        return result

    def declare_param(self) -> None:
        name = self.new_name()
        self.check(name not in self.game.components, "this name is taken")
        require(len(self.game.params) < MAX_LIST, "size-limit", "there are more than {} parameters", MAX_LIST)
        self.scope[name] = Meaning(const(self.values[name]) if self.values and name in self.values else var(name))
        self.game.params.append(name)
        self.game.param_conditions.append(self.optional("where"))
        self.mentioned.discard(name)  # Only a later declaration counts.

    def declare_let(self) -> None:
        if self.second and self.peek() == "rec" and WORD.fullmatch(self.peek(1)):
            self.at -= 1
            self.declare_group()
            return
        name = self.abbreviation()
        self.check(name not in self.game.components, "this name is taken")
        self.game.lets.append(name)
        self.mentioned.discard(name)

    def declare_group(self) -> None:
        """Reads adjacent `let rec`s: first their heads, then their bodies to learn their kinds, then the bodies again."""
        arities: dict[str, int] = {}
        starts = []
        while (self.peek(), self.peek(1)) == ("let", "rec") and WORD.fullmatch(self.peek(2)):
            self.at += 2
            name = self.new_name()
            self.check(name not in arities and name not in self.game.components, "this name is taken")
            starts.append(self.at)
            self.expect("(")
            arities[name] = len(self.few(self.word))
            while self.peek() not in ("", *DECLARATIONS):
                self.take()
        require(len(arities) <= MAX_LIST, "size-limit", "a group has more than {} functions", MAX_LIST)
        unique = {name: fresh(name) for name in arities}
        params = [self.scope[name].tree for name in self.game.params]
        conditions: set[str] = set()
        for self.tells_conditions in (False, True):
            for name, arity in arities.items():
                arguments = tuple(fresh("a") for _ in range(arity))
                mark = GIVES_CONDITION if unique[name] in conditions else 0
                call = node("call", *params, *map(var, arguments), name=unique[name], value=mark)
                self.scope[name] = Meaning(call, arguments)
            for name, self.at in zip(arities, starts):
                CONTEXT.functions[unique[name]] = self.function()
            for _ in arities:
                conditions |= {f for f in unique.values() if gives_condition(CONTEXT.functions[f].body, conditions)}
        for function in unique.values():
            Kinds(needs_lengths=self.values is not None).numbers(CONTEXT.functions[function].body)
        self.game.groups.append(list(arities))
        self.mentioned -= set(arities)

    def function(self) -> Function:
        self.expect("(")
        arguments = self.few(lambda: self.bind(self.new_name()))
        self.expect(")")
        self.expect("=")
        body = self.expression()
        self.check(self.peek() in ("", *DECLARATIONS), "expected a declaration")
        self.unbind(arguments)
        return Function((*self.game.params, *arguments), body)

    def component(self) -> None:
        name, game = self.new_name(), self.game
        self.check(name not in game.components, "two coordinates have one name")
        length = self.length() if self.second and self.accept("[") else None
        number = len(game.coordinates) + (1 if length is None else length)
        require(number <= MAX_LIST, "size-limit", "there are more than {} coordinates", MAX_LIST)
        names = [name] if length is None else [f"{name}[{place + 1}]" for place in range(length)]
        game.components[name] = var(name) if length is None else node("list", *map(var, names))
        game.coordinates += tuple(names)
        game.shape += (length,)

    def length(self) -> int:
        self.check(self.peek().isdigit() and numeral(self.take()) == 1, "a list of coordinates starts at 1")
        self.expect("..")
        term = self.term()
        self.expect("]")
        Kinds(needs_lengths=self.values is not None).numbers(term)
        self.game.length_params |= free_variables(term)
        if self.values is None:
            return 0
        kept = max(BUDGET.work - MAX_LENGTH_WORK, 0)
        BUDGET.work -= kept
        length: int = Evaluator().value(term, {})
        BUDGET.work += kept
        require(length >= 0, "statement", "a list of coordinates has the length {}", length)
        return length

    def declare_position(self) -> None:
        self.check(not self.game.components, "`position` comes once")
        self.expect("(")
        self.few(self.component)
        self.expect(")")
        self.game.where = self.at_a_position(lambda: self.optional("where"))

    def declare_octal(self) -> None:
        code = self.take()
        self.check(re.fullmatch(r"[04]\.[0-7]*", code), "expected an octal code such as 0.77")
        require(len(code) - 2 <= MAX_LIST, "size-limit", "an octal code has more than {} digits", MAX_LIST)
        self.check(not self.game.components and "n" not in self.scope, "`octal` declares `position (n)`")
        self.game.components, self.game.coordinates, self.game.shape = {"n": var("n")}, ("n",), (None,)
        moves = {
            1: "(0) where n = {0}",
            2: "(n - {0}) where n > {0}",
            4: "(a) + (n - {0} - a) for 1 <= a <= (n - {0}) div 2",
        }
        for place, digit in enumerate(code.replace(".", "")):
            for bit, text in moves.items():
                if int(digit) & bit:
                    self.game.moves += GameParser(f"game octal position (n) move {text.format(place)}").game.moves

    def declare_play(self) -> None:
        self.check(not self.game.play, "`play` comes once")
        self.game.play = self.take()
        self.check(self.game.play in ("normal", "misere"), "expected `normal` or `misere`")

    def declare_move(self) -> None:
        self.game.moves.append(self.at_a_position(self.move))

    def move(self) -> Move:
        # The result uses the choices, which are declared after it. So it is skipped at first, and read last.
        start = self.at
        self.few(self.skip_group, "+")
        ranges = self.few(self.range) if self.accept("for") else ()
        where = self.optional("where")
        end, self.at = self.at, start
        parts = self.few(lambda: self.arguments(len(self.game.components)), "+")
        self.at = end
        self.unbind(over.name for over in ranges)
        return Move(parts, ranges, where)

    def skip_group(self) -> None:
        self.expect("(")
        unclosed = 1
        while unclosed:
            unclosed += {"(": 1, ")": -1}.get(self.take(), 0)

    def declare_claim(self) -> None:
        self.word()
        given = self.optional("for")
        self.expect(":")
        fails = self.accept("fails")
        self.current = tuple(self.game.components.values())
        self.mentioned -= set(self.game.components)
        body = self.at_a_position(self.condition)
        self.current = None
        where = self.at_a_position(lambda: self.optional("where"))
        names_position = self.has_bare_outcome or not self.mentioned.isdisjoint(self.game.components)
        by_move = None
        if self.accept("by"):
            self.check(fails, "`by move` needs `fails`")
            self.expect("move")
            start = self.arguments(len(self.game.components))
            self.expect("->")
            by_move = (start, self.arguments(len(self.game.components)))
        self.game.claims.append(Claim(given, fails, body, where, by_move, names_position))


def gives_condition(body: Tree, conditions: set[str]) -> bool:
    """Whether the body of a recursive function is a condition, if calls of these functions are."""
    BUDGET.spend(5)
    if body.op == "if":
        return any(gives_condition(branch, conditions) for branch in body.args[1:])
    return body.is_condition or (body.op == "call" and body.name in conditions)


class Statement:
    """A game, its one claim, and what the reference derives from them: admits, the free variables, and covers."""

    def __init__(self, stated: dict[str, Any], lengths: Env | None = None) -> None:
        parser = GameParser("\n".join(stated["source"]), lengths)
        self.stated = stated
        self.is_second = parser.second
        self.game = game = parser.game
        self.scope = parser.scope
        require(len(game.claims) == 1, "statement", "the source has {} claims instead of one", len(game.claims))
        self.claim = claim = game.claims[0]
        for name in game.params + game.lets:
            require(name in parser.mentioned, "statement", "no later declaration mentions `{}`", name)
        for group in game.groups:
            require(parser.mentioned.intersection(group), "statement", "no later declaration mentions `{}`", group[0])
        for name, _value in stated["set"]:
            require(name in game.params, "statement", "`set` names `{}`, which is no parameter", name[:60])
        require(len(dict(stated["set"])) == len(stated["set"]), "statement", "`set` names a parameter twice")
        up_to = stated["up_to"]
        require(up_to is None or not claim.fails, "statement", "a `fails` claim has no `up_to`")

        settings = [node("=", var(name), const(value)) for name, value in stated["set"]]
        self.admits = node("and", *settings, *game.param_conditions, claim.given)
        occurring = free_variables(claim.body) | free_variables(claim.where)
        names_position = claim.names_position if parser.second else occurring & set(game.coordinates)
        self.has_position = bool(claim.by_move or names_position)
        self.free = game.coordinates if self.has_position else ()
        bounds = [node("<=", var(name), const(up_to)) for name in self.free if up_to is not None]
        self.covers = node("and", *bounds, game.where if self.has_position else TRUE, claim.where)
        self.evaluator = Evaluator(game.shape)
        self.numbered = [] if parser.second else game.moves  # The moves as evidence counts them.
        self.doubt: NotChecked | None = None  # Why the rest of the moves have no numbers.
        if parser.second:
            Kinds(game.shape, needs_lengths=lengths is not None).check_game(game, parser.unused)
        if parser.second and lengths is not None:
            try:
                for move in game.moves:
                    for numbered in unrolled(with_ranges_of_numbers(move)):
                        self.numbered.append(numbered)
            except NotChecked as doubt:
                self.doubt = doubt

    def at_lengths(self, values: Env) -> Statement:
        """The statement with its lengths fixed by these values of parameters."""
        if not self.is_second:
            return self
        if any(name not in values for name in self.game.length_params):
            raise NotChecked("this program does not check a case for every length of a list")
        BUDGET.text = MAX_TEXT_OPERATIONS
        return Statement(self.stated, {name: values[name] for name in self.game.length_params})

    def satisfies(self, at: Point, names: Sequence[str], condition: Tree, env: Env) -> bool:
        """Whether the tuple has a natural number for each name, and makes the condition true."""
        if len(at) != len(names) or min(at, default=0) < 0:
            return False
        BUDGET.spend(10 + len(env) + len(at))
        inner = dict(env)
        inner.update(zip(names, at))
        return bool(self.evaluator.value(condition, inner))

    def is_admitted(self, params: Point) -> bool:
        return self.satisfies(params, self.game.params, self.admits, {})

    def env(self, params: Point) -> Env:
        return dict(zip(self.game.params, params))

    def scope_with_coordinates(self) -> Scope:
        BUDGET.spend(len(self.scope))
        return {**self.scope, **variables(self.game.coordinates)}

    def move(self, number: int) -> Move:
        if self.doubt and number > len(self.numbered):
            raise self.doubt
        require(1 <= number <= len(self.numbered), "move", "the game has no move {}", number)
        return self.numbered[number - 1]


# ======================================================================================================================
# 5. Lists, and how moves are numbered
# ======================================================================================================================

# Followers and claims are evaluated as the source has them. Evidence, though, cites a move by its number after unrolling,
# and gives a choice for each range that is kept. This part works those out, and raises NotChecked where it cannot.

PLAIN = {*CONSTANTS, "var", "if", "and", "or", *OPERATIONS}


class Kinds:
    """Checks that lists, P and ranges with no bound stand only where they may, once `let`s are written out."""

    def __init__(self, shape: Shape = (), needs_lengths: bool = True) -> None:
        self.shape, self.needs_lengths = shape, needs_lengths
        self.in_body = False
        self.lengths: dict[str, Tree | None] = {}  # Of the variables of ranges.

    def check_game(self, game: Game, unused: Iterable[Tree]) -> None:
        claim = game.claims[0]
        self.numbers(*game.param_conditions, game.where, claim.given, claim.where)
        for move in game.moves:
            for over in move.ranges:
                self.bind(over, "move")
            self.numbers(move.where)
            for part in move.parts:
                self.position(part)
        for end in claim.by_move or ():
            self.position(end)
        self.in_body = True
        self.numbers(claim.body)
        for tree in unused:  # These have no bearing on the meaning, so one is passed over if its kind is not known.
            if free_variables(tree) <= {*self.lengths, *game.params, *game.coordinates}:
                self.length(tree)

    def numbers(self, *trees: Any) -> None:
        for tree in trees:
            require(self.length(tree) is None, "syntax", "a list stands where a number is wanted")

    def of_list(self, tree: Tree) -> Tree:
        length = self.length(tree)
        if length is None:
            raise Rejected("syntax", "a number stands where a list is wanted")
        return length

    def position(self, terms: Terms) -> None:
        require(len(terms) == len(self.shape), "syntax", "expected a tuple of length {}", len(self.shape))
        for term, length in zip(terms, self.shape):
            (self.numbers if length is None else self.of_list)(term)

    def bind(self, over: Tree, form: str) -> Tree:
        """Checks a range of this form. Returns a term for the number of its values, if those are numbers."""
        self.lengths[over.name] = None
        if over.op == "entries":
            self.of_list(over.args[0])
            return node("length", *over.args)
        if over.op == "from":
            allowed = form == "least" or (form == "exists" and self.in_body)
            require(
                allowed, "syntax", "a range with no bound stands only in `least`, or in `exists` or `all` in a claim"
            )
        if over.op != "between":
            self.numbers(*over.args)
            return size_of(over)
        lengths = [length for length in map(self.length, over.args) if length is not None]
        if lengths:
            require(over.value != STRICT, "syntax", "a range between lists is written with `<=`")
            require(form in ("move", "exists", "count"), "syntax", "a range between lists cannot stand here")
            self.lengths[over.name] = lengths[0]
            if self.needs_lengths:
                self.lengths[over.name] = const(common_length(lengths))
        return size_of(over)

    def length(self, tree: Tree) -> Tree | None:
        """Checks a tree. Returns a term for its length if it is a list."""
        BUDGET.spend(10)
        op, args = tree.op, tree.args
        if op == "var":
            return self.lengths.get(tree.name)
        if op in QUANTIFIERS:
            number = self.bind(args[0], "count" if tree.value == COUNTS else op)
            (self.of_list if op == "join" else self.numbers)(args[1])
            return number if op == "join" else None
        if op in ("if", "="):
            self.numbers(*args[:-2])
            a, b = map(self.length, args[-2:])
            require((a is None) == (b is None), "syntax", "a list stands beside a number")
            return chosen_length(args[0], a, b) if op == "if" and a and b else None
        if op in ("P", "grundy"):
            require(self.in_body, "syntax", "P, N and grundy appear only in the body of a claim")
            self.position(args)
            return None
        if op in FOLDS or op in ("index", "replace", "sorted", "length"):
            length = self.of_list(args[0])
            self.numbers(*args[1:])
            return length if op in LISTS else None
        self.numbers(*args)
        return const(len(args)) if op == "list" else None


def is_total(tree: Tree) -> bool:
    BUDGET.spend(3)
    op, args = tree.op, tree.args
    if op in ("div", "mod", "pow"):
        allowed = args[1].op == "const" and is_defined_at(op, (0, args[1].value))
    else:
        allowed = op == "list" or (op in PLAIN and op not in LEAST)
    return allowed and all(map(is_total, args))


def worked_out(tree: Tree) -> Tree:
    """Works out what is constant, and the simplest uses of lists. The value stays, and so does where it is defined."""
    return rewrite(tree, work_out)


def work_out(tree: Tree) -> Tree:
    op, args = tree.op, tree.args
    if op == "if":
        return args[1] if args[1] is args[2] and is_total(args[0]) else fold(tree)
    if op in ("and", "or"):
        neutral, decisive = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
        rest = [arg for arg in args if arg is not neutral]
        rest = rest[: rest.index(decisive) + 1] if decisive in rest else rest
        return node(op, *rest) if len(rest) > 1 else rest[0] if rest else neutral
    if op in OPERATIONS:
        return fold(tree) if all(map(is_total, args)) else tree
    if op in QUANTIFIERS:
        return work_out_quantifier(tree)
    if op == "length":
        inner = args[0].args[0] if args[0].op == "sorted" else args[0]
        length = length_of(inner)
        return worked_out(length) if length and is_total(inner) else tree
    if not args or args[0].op != "list" or not is_total(args[0]):
        return tree
    entries = args[0].args
    if op in ("index", "replace") and all(i.op == "const" and 1 <= i.value <= len(entries) for i in args[1::2]):
        if op == "index":
            return index(entries, args[1].value)
        changes = [arg if place % 2 else arg.value for place, arg in enumerate(args[1:])]
        return node("list", *replaced(entries, *changes)) if all(map(is_total, args[1:])) else tree
    if op in FOLDS and op != "mex of" and (entries or op in ("sum of", "xor of")):
        operation = "+" if op == "sum of" else op[:3]
        return reduce(lambda a, b: fold(node(operation, a, b)), entries or [const(0)])
    return tree


def work_out_quantifier(tree: Tree) -> Tree:
    op, (over, body) = tree.op, tree.args
    if op == "least" or tree.value == OVER_RANGES:
        return tree
    if over.op == "entries" and over.args[0].op == "list" and is_total(over.args[0]):
        values, unrolls = over.args[0].args, over.name in free_variables(body)
    elif over.op == "between" and all(end.op == "const" for end in over.args):
        numbers = range(over.args[0].value, over.args[1].value + 1)
        if numbers[MAX_LIST:]:
            return tree
        values, unrolls = tuple(map(const, numbers)), over.name in sure_index_variables(body)
    else:
        return tree
    if not unrolls and not (op == "join" and is_total(body)):
        return tree
    bodies = [worked_out(put(body, [over.name], [value])) for value in values]
    if op == "join":
        return node("list", *[each.args[0] for each in bodies])
    return work_out(node("or", *bodies) if op == "exists" else node("sum of", node("list", *bodies)))


def is_written_out(tree: Tree) -> bool:
    """Whether `worked_out` has surely left a tree as far from a numeral, and from total, as writing out does."""
    BUDGET.spend(3)
    if tree.op in ("call", "least", "mex of"):
        return True
    if tree.op == "length" and tree.args[0].op == "list":  # It is left only if an entry needs a condition.
        return all(map(is_written_out, tree.args[0].args))
    return tree.op in PLAIN and all(map(is_written_out, tree.args))


def samples(tree: Tree) -> set[Any]:
    """Some values that a tree takes, with None for undefined."""
    names, values = sorted(free_variables(tree)), set()
    if not contains(tree, "call", "from", "P", "grundy"):
        for start, step in itertools.product((0, 1, 2, 5), (0, 1, -1)):
            try:
                values.add(Evaluator().value(tree, dict(zip(names, itertools.count(start, step)))))
            except (Rejected, TypeError) as fault:  # A variable of an outer range may stand for a list.
                if isinstance(fault, Rejected) and fault.rule == "undefined":
                    values.add(None)
    return values


def is_surely_kept(tree: Tree) -> bool:
    """Whether it is certain that a tree, already worked out, does not become a constant."""
    if is_written_out(tree):
        return tree.op not in CONSTANTS
    values = samples(tree)
    return len(values) > 1 or None in values


def as_numeral(tree: Tree) -> int | None:
    """The numeral that a term becomes when it is written out, if any."""
    tree = worked_out(tree)
    if tree.op == "const":
        return tree.value
    if is_surely_kept(tree):
        return None
    raise NotChecked("the reference does not fix whether an end of a range, or a length, becomes a numeral")


def needs_condition(tree: Tree) -> bool:
    """Whether a number or a list needs a condition that writing out does not make `true`."""
    tree = worked_out(tree)
    if tree.op == "sorted":
        return needs_condition(tree.args[0])
    if tree.op == "list":
        return any(map(needs_condition, tree.args))
    if is_total(tree):
        return False
    if is_written_out(tree) or None in samples(tree):
        return True
    raise NotChecked("the reference does not fix whether a range between lists starts with a condition")


def common_length(lengths: Sequence[Tree]) -> int:
    """The length of a range between lists, given the lengths of its ends."""
    for length in map(as_numeral, lengths):
        if length is not None:
            require(length <= MAX_LIST, "size-limit", "a range is between lists of more than {} entries", MAX_LIST)
            return length
    raise Rejected("syntax", "a range between lists needs an end of fixed length")


def length_variables(tree: Tree) -> set[str]:
    """The variables in the length of a list. A number has none."""
    if tree.op in ("replace", "sorted", "entries", "length"):
        return length_variables(tree.args[0])
    if tree.op == "join" and tree.value != OVER_RANGES:
        over = tree.args[0]
        return length_variables(over) if over.op == "entries" else free_variables(over)
    if tree.op == "if" and is_list(tree):
        return free_variables(tree.args[0]) | length_variables(tree.args[1]) | length_variables(tree.args[2])
    return set()


def is_list(tree: Tree) -> bool:
    return any(map(is_list, tree.args[1:])) if tree.op == "if" else tree.op in LISTS


def index_variables(tree: Tree) -> set[str]:
    """The variables that may occur in an index condition."""
    BUDGET.spend(10)
    op, args = tree.op, tree.args
    found = length_variables(tree).union(*map(index_variables, args))
    if op in ("index", "replace"):
        found = found.union(*map(free_variables, args[1::2]))
    if op in QUANTIFIERS and args[0].op == "entries" and args[0].name in found:
        found |= free_variables(args[0])
    return found


def sure_index_variables(tree: Tree) -> set[str]:
    """The variables that occur in an index condition however the tree, already worked out, is written out."""
    BUDGET.spend(10)
    op, args = tree.op, tree.args
    if op in QUANTIFIERS and any(is_list(end) or not free_variables(end) for end in args[0].args[-1:]):
        args = args[:1]  # The range may be unrolled, and leave nothing of the body.
    found: set[str] = set()
    for arg in args:
        found |= sure_index_variables(arg)
        if op in ("and", "or", "if") and arg.is_condition and not is_surely_kept(arg):
            break
    if op in ("index", "replace"):
        found = found.union(*[free_variables(place) for place in args[1::2] if is_written_out(place)])
    return found


def by_index(over: Tree) -> tuple[Tree, Tree]:
    """For the range `h in L`: the range of the indices, and the term that h stands for."""
    [entries], name = over.args, fresh("i")
    return node("between", const(1), node("length", entries), name=name), node("index", entries, var(name))


def unrolled_values(over: Tree, form: Tree) -> range | None:
    """The values of a range of numbers if it is unrolled, given the rest of the form that it belongs to."""
    if over.op != "between" or over.name not in index_variables(form):
        return None
    form = worked_out(form)
    if over.name not in index_variables(form):
        return None
    first = as_numeral(over.args[0])
    last = None if first is None else as_numeral(over.args[1])
    if first is None or last is None or last - first >= MAX_LIST:
        return None
    if over.name not in sure_index_variables(form):
        raise NotChecked("the reference does not fix whether the variable of a range stays in an index condition")
    return range(first, last + 1)


def length_of(tree: Tree) -> Tree | None:
    """A term for the length of a list that has been checked, or None for a number."""
    if tree.op in ("replace", "sorted"):
        return length_of(tree.args[0])
    if tree.op == "if" and is_list(tree):
        return chosen_length(tree.args[0], *[length_of(branch) or var("#") for branch in tree.args[1:]])
    if tree.op == "join":
        over = tree.args[0]
        return node("length", *over.args) if over.op == "entries" else size_of(over)
    return const(len(tree.args)) if tree.op == "list" else None


def chosen_length(test: Tree, a: Tree, b: Tree) -> Tree:
    """The length of an `if` between lists of these lengths."""
    return a if worked_out(a) is worked_out(b) else node("if", test, a, b)


def size_of(over: Tree) -> Tree:
    """A term for the number of values in a range. That of a set is never a numeral, and nothing else is asked of it."""
    if over.op != "between":
        return var(over.name)
    return node("max", const(0), node("+", node("-", over.args[1], over.args[0]), const(1)))


def put_in_move(move: Move, name: str, term: Tree) -> Move:
    def change(tree: Tree) -> Tree:
        return put(tree, [name], [term])

    return Move(tuple(tuple(map(change, p)) for p in move.parts), tuple(map(change, move.ranges)), change(move.where))


def has_length(tree: Tree, length: int) -> Tree:
    return node("=", node("length", tree), const(length))


def entry_ranges(over: Tree, lengths: Sequence[Tree | None]) -> tuple[list[Tree], Tree]:
    """The ranges that stand for one between lists whose ends have these lengths, and the list of their variables."""
    n = common_length([length for length in lengths if length])
    ends = list(zip(over.args, lengths))
    ranges = []
    if any((length and as_numeral(length) != n) or needs_condition(end) for end, length in ends):
        needs = node("and", *[has_length(end, n) if length else node("=", end, end) for end, length in ends])
        ranges.append(node("among", node("if", needs, const(0), node("div", const(0), const(0))), name=fresh("c")))
    names = [fresh("y") for _ in range(n)]
    for place, name in enumerate(names, 1):
        ranges.append(
            node("between", *[node("index", e, const(place)) if length else e for e, length in ends], name=name)
        )
    return ranges, node("list", *map(var, names))


def with_ranges_of_numbers(move: Move) -> Move:
    """Turns `h in L` into a range of indices, and a range between lists into one for each entry."""
    kept: list[Tree] = []
    while move.ranges:
        over, move = move.ranges[0], move._replace(ranges=move.ranges[1:])
        lengths = [length_of(end) for end in over.args]
        if over.op == "between" and any(lengths):
            ranges, entries = entry_ranges(over, lengths)
            move = put_in_move(move, over.name, entries)
            kept += ranges
        elif over.op == "entries":
            indices, entry = by_index(over)
            move = put_in_move(move, over.name, entry)
            kept.append(indices)
        else:
            kept.append(over)
        require(len(kept) <= MAX_RANGES, "size-limit", "a move has more than {} ranges", MAX_RANGES)
    return move._replace(ranges=tuple(kept))


def unrolled(move: Move, kept: Terms = ()) -> Iterator[Move]:
    """The moves that evidence counts for this one."""
    if not move.ranges:
        BUDGET.write_out(as_one_tree(move))
        yield move._replace(ranges=kept)
        return
    over, rest = move.ranges[0], move._replace(ranges=move.ranges[1:])
    values = unrolled_values(over, as_one_tree(rest))
    if values is None or (kept and not values):
        yield from unrolled(rest, (*kept, over))
    else:
        for value in values:
            yield from unrolled(put_in_move(rest, over.name, const(value)), kept)


def as_one_tree(move: Move) -> Tree:
    """All the trees of a move under one node, which has no value."""
    return node("move", *move.ranges, move.where, *itertools.chain(*move.parts))


def with_flat_result(move: Move, shape: Shape) -> Move:
    """The same move, with a term for each coordinate of its result."""
    conditions, parts = [move.where], []
    for part in move.parts:
        terms: list[Tree] = []
        for term, length in zip(part, shape):
            if length is None:
                terms.append(term)
            else:
                conditions.append(has_length(term, length))
                terms += [node("index", term, const(place + 1)) for place in range(length)]
        parts.append(tuple(terms))
    return Move(tuple(parts), move.ranges, AND(*conditions))


# ======================================================================================================================
# 6. Listing
# ======================================================================================================================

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
        env = {name: only_value(box[name]) for name in free_variables(tree)}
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
        value = int(operation(a) if op in ("not", "fib") or FUNCTIONS.get(op) == 1 else operation(a, c))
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


# ======================================================================================================================
# 7. Tables and large tables
# ======================================================================================================================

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
        mex = next(n for n in itertools.count() if n not in values)
        require(stated == mex, "mex", "the Grundy value of {} is {}, not {}", at, mex, stated)
        self.grundy[at], self.is_p[at] = mex, mex == 0


class Template(NamedTuple):
    ranges: list[Tree]
    start: Terms
    move: Move
    choices: Terms
    in_range: list[Tree]  # That each choice lies in its range.


class LargeTable(Instance):
    """Checks `large_table` evidence, one tuple at a time."""

    UNMARKED, N, P = range(3)

    def __init__(self, statement: Statement, params: Point, evidence: dict[str, Any]) -> None:
        super().__init__(statement, params)
        self.sides: Point = evidence["sides"]
        require(all(len(move.parts) == 1 for move in self.game.moves), "large-table", "a move leads to a sum")
        require(len(self.sides) == len(self.game.coordinates), "box", "there is not one side for each coordinate")
        BUDGET.keep(math.prod(self.sides))
        self.marks = bytearray(math.prod(self.sides))
        self.evaluator.established = {"P": self.is_p, "grundy": lambda _: None}
        self.templates = [self.read_template(template) for template in evidence["templates"]]
        for cell in itertools.accumulate(evidence["gaps"]):
            self.check_entry(cell)

    def read_template(self, given: dict[str, Any]) -> Template:
        require(len(given["ranges"]) <= MAX_LIST, "size-limit", "a template has more than {} ranges", MAX_LIST)
        scope, ranges = self.statement.scope_with_coordinates(), []
        for name, *texts in given["ranges"]:
            ends = [Parser(text, scope).whole(Parser.term) for text in texts]
            ranges.append(node("between", *ends, name=bring_in(name, scope)))
        move = self.statement.move(given["move"])
        start = tuple_of_terms(given["from"], scope, len(self.sides))
        choices = tuple_of_terms(given["choices"], scope, len(move.ranges))
        return Template(ranges, start, move, choices, [within(over, var(over.name)) for over in move.ranges])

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
        entry = self.evaluator.values(tuple(self.game.components.values()), self.env(at))
        for template in self.templates:
            for env in self.choices(template.ranges, self.env(at)):
                start = self.evaluator.values(template.start, env)
                marked = self.cell(start) if self.leads(template, env, start, entry) else None
                if marked is not None:
                    self.marks[marked] = self.N

    def leads(self, template: Template, env: Env, start: Point, entry: Sequence[Any]) -> bool:
        """Whether the template's move, with the choices that it gives in `env`, leads from the start to the entry."""
        if not self.is_position(start):
            return False
        move, value, there = template.move, self.evaluator.value, self.env(start)
        for over, choice, in_range in zip(move.ranges, template.choices, template.in_range):
            there[over.name] = value(choice, env)
            if not value(in_range, there):
                return False
        return bool(value(move.where, there)) and all(value(t, there) == c for t, c in zip(move.parts[0], entry))

    def covered(self) -> Iterator[Point]:
        statement = self.statement
        free, covers = statement.free, statement.covers
        if not free:
            return super().covered()
        for name, side in zip(free, self.sides):
            outside = put(covers, [name], [node("+", var(name), const(side))])
            beyond = any(listing(statement, free, outside, self.params))
            require(not beyond, "box", "the claim covers a tuple with {} >= {}, outside the box", name, side)
        box = map(self.tuple_of, range(len(self.marks)))
        return (at for at in box if statement.satisfies(at, free, covers, self.params))


# ======================================================================================================================
# 8. Obligations
# ======================================================================================================================

Named = tuple[str, Tree]
Known = Callable[[Tree], Tree]  # Gives the condition under which a node P(t) or grundy(t) may be consulted.


def nat(terms: Iterable[Tree]) -> Tree:
    return AND(*[node("<=", const(0), term) for term in terms])


def same(these: Iterable[Tree], those: Iterable[Tree]) -> Tree:
    return AND(*[node("=", a, b) for a, b in zip(these, those)])


def within(over: Tree, term: Tree) -> Tree:
    if over.op == "integers":
        return TRUE
    if over.op == "between":
        return node("and", node("<=", over.args[0], term), node("<=", term, over.args[1]))
    return node("or", *[node("=", term, member) for member in over.args])


def defs(terms: Iterable[Tree], known: Known = lambda _: FALSE) -> Tree:
    return AND(*[defined(term, known) for term in terms])


def defined(tree: Tree, known: Known = lambda _: FALSE) -> Tree:
    """A condition under which evaluating the tree meets no undefined term: `def` in the reference."""
    BUDGET.spend(10)
    op, args = tree.op, tree.args
    if op in ("and", "or"):
        rest = TRUE
        for arg in reversed(args):
            rest = AND(defined(arg, known), OR(fold(NOT(arg)) if op == "and" else arg, rest))
        return rest
    if op == "if":
        test, then, otherwise = (defined(arg, known) for arg in args)
        return AND(test, OR(NOT(args[0]), then), OR(args[0], otherwise))
    if op in ("P", "grundy"):
        return AND(defs(args, known), known(tree))
    is_sorted_set = op == "join" and args[0].op == "among" and tree.value != OVER_RANGES
    if is_sorted_set or (op == "sorted" and not has_few_entries(args[0])):
        raise NotChecked("the reference does not fix what a move owes for a list that is sorted or made from a set")
    if op in ("call", "least", "mex of") or (op in FOLDS and op != "sum of" and not is_unrolled_fold(tree)):
        return FALSE
    if op in QUANTIFIERS:
        over, body = args
        undefined = fold(NOT(defined(body, known)))
        if op == "exists" and CONTEXT.version == 2 and undefined is not FALSE and is_unrolled(over, body):
            # It has become an `or`, so only the first value that is true or undefined matters.
            decisive = node("list", node("if", undefined, const(0), const(1)))
            found = node(
                "join", over, node("if", node("or", undefined, body), decisive, node("list")), value=OVER_RANGES
            )
            return AND(
                defs(over.args, known), OR(has_length(found, 0), node("=", node("index", found, const(1)), const(1)))
            )
        lengths = [node("length", end) for end in over.args if over.op == "between" and is_list(end)]
        agree = same(lengths, lengths[1:])
        return AND(defs(over.args, known), agree, fold(NOT(fold(node("exists", over, undefined)))))
    conditions = [
        fold(node("<=", const(least), arg)) for least, arg in zip(LEAST.get(op, ()), args) if least is not None
    ]
    if op in ("index", "replace"):
        conditions = [within(node("between", const(1), node("length", args[0])), place) for place in args[1::2]]
    if op in ("min of", "max of"):
        conditions = [NOT(has_length(args[0], 0))]
    return AND(*[defined(arg, known) for arg in args], *conditions)


def is_unrolled(over: Tree, form: Tree) -> bool:
    if over.op == "entries":
        name, (over, entry) = over.name, by_index(over)
        form = put(form, [name], [entry])
    if any(map(is_list, over.args)):
        return False
    if unrolled_values(over, form) is not None:
        return True
    if over.op == "between" and over.name in index_variables(form):
        # Unlike a move, a quantifier may be unrolled for an index in a part of its body that is then dropped.
        is_nested = any("#" in name for name in free_variables(over))
        if is_nested or over.name not in index_variables(worked_out(form)):
            raise NotChecked("the reference does not fix whether a range in what the move owes is unrolled")
    return False


def has_few_entries(entries: Tree) -> bool:
    """Whether a range over the indices of the list is unrolled."""
    place = var(fresh("i"))
    indices = node("between", const(1), length_of(entries) or place, name=place.name)
    return is_unrolled(indices, node("index", node("list"), place))


def is_unrolled_fold(tree: Tree) -> bool:
    [entries] = tree.args
    if tree.value != OVER_RANGES:
        return has_few_entries(entries)
    while entries.op == "join":
        if not is_unrolled(*entries.args):
            return False
        entries = entries.args[1]
    return True


class Obligations:
    """Derives the formulas that `move` and `invariant` evidence owe."""

    def __init__(self, statement: Statement) -> None:
        self.statement, self.game = statement, statement.game
        self.x = tuple(map(var, self.game.coordinates))
        self.components = tuple(self.game.components.values())

    def at(self, tree: Tree, terms: Terms) -> Tree:
        return put(tree, self.game.coordinates, terms)

    def pos(self, t: Terms) -> Tree:
        return AND(nat(t), self.at(self.game.where, t))

    def covered(self, t: Terms) -> Tree:
        covers = self.statement.covers
        return AND(defs(t), nat(t), self.at(AND(defined(covers), covers), t))

    def legal(self, m: Move) -> Tree:
        return AND(m.where, AND(*map(self.pos, m.parts)))

    def movedef(self, m: Move) -> Tree:
        where = defined(self.game.where)
        parts = [tree for p in m.parts for tree in (defs(p), implies(nat(p), self.at(where, p)))]
        return AND(defined(m.where), implies(m.where, AND(*parts)))

    def needs(self) -> Tree:
        def through_p(tree: Tree) -> Tree:
            if tree.op != "=" or tree.args[0].op != "grundy":
                return tree
            return node("if", node("=", tree.args[1], const(0)), node("P", *tree.args[0].args), tree)

        b = rewrite(self.statement.claim.body, through_p)
        formula = AND(defined(b, lambda t: same(t.args, self.components) if t.op == "P" else FALSE), NOT(b))
        return rewrite(formula, lambda t: FALSE if t.op == "P" else const(0) if t.op == "grundy" else t)

    def of_move(self, evidence: dict[str, Any]) -> Iterator[Named]:
        statement = self.statement
        m = with_flat_result(statement.move(evidence["move"]), self.game.shape)
        require(len(m.parts) == 1, "move", "move {} leads to a sum", evidence["move"])
        require(statement.has_position, "move", "the claim has no free variables")
        start, end = (tuple_of_terms(evidence[key], statement.scope, len(self.x)) for key in ("from", "to"))
        choices = tuple_of_terms(evidence["choices"], statement.scope, len(m.ranges))
        if statement.claim.by_move:
            s, e = statement.claim.by_move
            first, last = ([self.at(tree, t) for tree in self.components] for t in (start, end))
            yield "move-stated", AND(defs(s), defs(e), same(s, first), same(e, last))
        yield "start-covered", self.covered(start)
        yield "end-covered", self.covered(end)
        ranges = [tree for over in m.ranges for tree in (defs(over.args), within(over, var(over.name)))]
        legal = AND(defs(choices), *ranges, self.movedef(m), self.legal(m), same(m.parts[0], end))
        yield "move-legal", self.at(put(legal, [over.name for over in m.ranges], choices), start)
        needs = self.needs()
        yield "start-needs-p", self.at(needs, start)
        yield "end-needs-p", self.at(needs, end)

    def of_case(self, owed: Iterable[Named], params: Point | None, others: Sequence[Point]) -> list[Named]:
        """Turns owed formulas into the obligations of a fixed case, or of the general one beside the `others`."""
        names, admits = self.game.params, self.statement.admits
        if params is None:
            k = tuple(map(var, names))
            given = AND(nat(k), admits, AND(*[NOT(same(k, map(const, other))) for other in others]))
            trees = [("params-defined", implies(nat(k), defined(admits)))]
            trees += [(name, implies(given, formula)) for name, formula in owed]
        else:
            trees = [(name, put(formula, names, map(const, params))) for name, formula in owed]
        folded = [(name, rewrite(tree, fold)) for name, tree in trees]
        return [(name, tree) for name, tree in folded if tree is not TRUE]


class Invariant(Obligations):
    """Derives what a formula F for P or grundy owes, on a region R and with a measure M."""

    def __init__(self, statement: Statement, evidence: dict[str, Any]) -> None:
        super().__init__(statement)
        scope = statement.scope_with_coordinates()
        kind, formula = evidence["formula"]
        self.gives_p = kind == "p"
        self.R = TRUE if evidence["region"] is None else Parser(evidence["region"], scope).whole(Parser.condition)
        self.F = Parser(formula, scope).whole(Parser.condition if self.gives_p else Parser.term)
        require(len(evidence["measure"]) <= MAX_LIST, "size-limit", "a measure has more than {} terms", MAX_LIST)
        self.M = [Parser(text, scope).whole(Parser.term) for text in evidence["measure"]]
        self.inside = AND(self.pos(self.x), self.R)
        if self.gives_p:
            require(all(len(m.parts) == 1 for m in self.game.moves), "invariant", "sums need Grundy values")
        else:
            require(self.game.play != "misere", "invariant", "Grundy values are for normal play only")

    def drops(self, p: Terms) -> Tree:
        old, new = self.M, [self.at(term, p) for term in self.M]
        return OR(*[AND(same(new[:i], old), nat([new[i]]), NOT(node("<=", old[i], new[i]))) for i in range(len(old))])

    def descends(self, m: Move) -> Tree:
        return AND(*[tree for p in m.parts for tree in (self.at(self.R, p), self.drops(p))])

    def after(self, m: Move) -> Tree:
        return reduce(lambda a, b: node("xor", a, b), [self.at(self.F, p) for p in m.parts])

    def some(self, c: Callable[[Move], Tree]) -> Tree:
        return OR(*[quantify("exists", m.ranges, AND(self.legal(m), c(m))) for m in self.game.moves])

    def every(self, m: Move, c: Tree) -> Tree:
        return ALL(m.ranges, implies(self.legal(m), AND(self.descends(m), c)))

    def owed(self, counterexample: Terms | None) -> Iterator[Named]:
        where = self.game.where
        yield "region-defined", implies(nat(self.x), AND(defined(where), implies(where, defined(self.R))))
        for name, formula in itertools.chain(self.definedness(), self.for_p() if self.gives_p else self.for_grundy()):
            yield name, implies(self.inside, formula)
        yield from self.for_claim(counterexample)

    def definedness(self) -> Iterator[Named]:
        yield "formula-defined", AND(defined(self.F), defs(self.M))
        for number, m in enumerate(self.game.moves, 1):
            formula = self.movedef(m)
            for over in reversed(m.ranges):
                formula = AND(defs(over.args), ALL([over], formula))
            yield f"move-defined {number}", formula

    def for_p(self) -> Iterator[Named]:
        for number, m in enumerate(self.game.moves, 1):
            yield f"stable {number}", implies(self.F, self.every(m, NOT(self.after(m))))
        wins = self.some(lambda m: AND(self.descends(m), self.after(m)))
        if self.game.play == "misere":
            can_move = self.some(lambda _: TRUE)
            yield "not-terminal", implies(self.F, can_move)
            wins = implies(can_move, wins)
        yield "reply", OR(self.F, wins)

    def for_grundy(self) -> Iterator[Named]:
        yield "natural", nat([self.F])
        for number, m in enumerate(self.game.moves, 1):
            yield f"changes {number}", self.every(m, NOT(node("=", self.after(m), self.F)))
        smaller = node("between", const(0), node("-", self.F, const(1)), name=fresh("s"))
        yield "reaches", ALL([smaller], self.some(lambda m: node("=", self.after(m), var(smaller.name))))

    def for_claim(self, t: Terms | None) -> Iterator[Named]:
        def known(tree: Tree) -> Tree:
            return FALSE if self.gives_p and tree.op == "grundy" else self.at(self.inside, tree.args)

        def by_formula(tree: Tree) -> Tree:
            if tree.op == "P":
                value = self.at(self.F, tree.args)
                return value if self.gives_p else node("=", value, const(0))
            if tree.op == "grundy":
                return const(0) if self.gives_p else self.at(self.F, tree.args)
            return tree

        body, covers = self.statement.claim.body, self.statement.covers
        B, D = rewrite(body, by_formula), rewrite(defined(body, known), by_formula)
        if t is None:
            naturals = nat(map(var, self.statement.free))
            yield "consults", implies(naturals, AND(defined(covers), implies(covers, D)))
            yield "follows", implies(AND(naturals, covers), B)
        else:
            yield "consults", AND(self.covered(t), self.at(D, t))
            yield "follows", NOT(self.at(B, t))


def check_by_evaluation(obligations: Iterable[Named]) -> None:
    for name, tree in obligations:
        require(not free_variables(tree), "evaluation", "a coordinate occurs in the obligation `{}`", name)
        require(Evaluator().value(tree, {}), name, "this obligation is false")


# ======================================================================================================================
# 9. Proofs by induction
# ======================================================================================================================

Monomial = tuple[int, ...]  # The numbers of its atoms, in order.
Polynomial = frozenset[tuple[Monomial, int]]  # Monomials with their coefficients.
Bindings = dict[str, Polynomial]  # What the variables of a tree stand for.


class Inequality(NamedTuple):
    """form >= bound"""

    form: Polynomial
    bound: int
    opposite: Polynomial  # -form


class Junction(NamedTuple):
    is_and: bool
    parts: tuple[Formula, ...]


class Quantifier(NamedTuple):
    """SOME, which says the `exists` of its tree, or ALL, which denies it."""

    is_some: bool
    tree: Tree
    bindings: Bindings


Formula = Union[Inequality, Junction, Quantifier]


def junction(is_and: bool, *parts: Formula) -> Junction:
    BUDGET.keep(100 + 8 * len(parts))
    return Junction(is_and, parts)


def polynomial(terms: Sequence[tuple[Monomial, int]]) -> Polynomial:
    """Collects like terms."""
    BUDGET.spend(20 + 5 * len(terms))
    sums: dict[Monomial, int] = {}
    for monomial, coefficient in terms:
        sums[monomial] = sums.get(monomial, 0) + coefficient
    result = frozenset([term for term in sums.items() if term[1]])
    require(len(result) <= MAX_MONOMIALS, "size-limit", "a polynomial has more than {} monomials", MAX_MONOMIALS)
    require(max(map(len, sums), default=0) <= MAX_DEGREE, "size-limit", "a monomial has more than {} atoms", MAX_DEGREE)
    require(max(map(abs, sums.values()), default=0) < 1 << 126, "overflow", "a coefficient is not below 2^126")
    return result


def constant(value: int) -> Polynomial:
    return polynomial([((), value)])


def value_of(p: Polynomial) -> int | None:
    """The value of a constant."""
    return None if any(monomial for monomial, _ in p) else sum(coefficient for _, coefficient in p)


def minus(p: Polynomial, q: Polynomial) -> Polynomial:
    return polynomial([*p, *[(monomial, -coefficient) for monomial, coefficient in q]])


def times(p: Polynomial, q: Polynomial) -> Polynomial:
    return polynomial([(tuple(sorted(m + n)), a * b) for m, a in p for n, b in q])


def complement(p: Polynomial) -> Polynomial:
    """-1 - p, which is at least 0 just when p is not."""
    return minus(frozenset([((), -1)]), p)


def ge(p: Polynomial) -> Formula:
    """p >= 0"""
    c = sum(coefficient for monomial, coefficient in p if not monomial)
    rest = [term for term in p if term[0]]
    if not rest:
        return junction(c >= 0)
    BUDGET.spend(20 + 5 * len(rest))
    BUDGET.keep(500 + 200 * len(rest))
    g = math.gcd(*[coefficient for _, coefficient in rest])
    form, opposite = (frozenset([(monomial, sign * a // g) for monomial, a in rest]) for sign in (1, -1))
    return Inequality(form, -(c // g), opposite)


def lt(p: Polynomial) -> Formula:
    return ge(complement(p))


def eq(a: Polynomial, b: Polynomial) -> Formula:
    return junction(True, ge(minus(b, a)), ge(minus(a, b)))


def ne(a: Polynomial, b: Polynomial) -> Formula:
    return junction(False, lt(minus(b, a)), lt(minus(a, b)))


class NormalForms:
    """Turns trees into polynomials and formulas. Atoms are numbered as they are met, so that equal ones are equal."""

    def __init__(self) -> None:
        self.atoms: list[tuple[str, tuple[Polynomial, ...]]] = []  # A variable is a name with no arguments.
        self.known: dict[tuple[str, tuple[Polynomial, ...]], Polynomial] = {}

    def atom(self, op: str, *args: Polynomial) -> Polynomial:
        BUDGET.spend(10 + sum(map(len, args)))
        if (op, args) not in self.known:
            BUDGET.keep(500 + sum(200 + 100 * len(arg) for arg in args))
            self.known[op, args] = polynomial([((len(self.atoms),), 1)])
            self.atoms.append((op, args))
        return self.known[op, args]

    def variables(self, names: Iterable[str]) -> Bindings:
        return {name: self.atom("variable " + name) for name in names}

    def term(self, tree: Tree, bindings: Bindings) -> Polynomial:
        op, args = tree.op, tree.args
        if op == "const":
            return constant(tree.value)
        if op == "var":
            return bindings[tree.name]
        if op == "if":
            return self.choose(self.formula(args[0], bindings), *self.terms(args[1:], bindings))
        require(op != "sum", "normal-form", "a `sum` or `count` has no normal form")
        return self.operation(op, *self.terms(args, bindings))

    def terms(self, trees: Terms, bindings: Bindings) -> list[Polynomial]:
        return [self.term(tree, bindings) for tree in trees]

    def operation(self, op: str, *args: Polynomial) -> Polynomial:
        values = [value for value in map(value_of, args) if value is not None]
        value = folded_value(op, values) if len(values) == len(args) else None
        if value is not None:
            return constant(value)
        a, b = args[0], args[-1]
        if op == "+":
            return polynomial([*a, *b])
        if op == "-":
            return minus(a, b)
        if op == "*":
            return times(a, b)
        if op == "mod":
            return minus(a, times(b, self.operation("div", a, b)))
        if op in ("min", "max"):
            return self.choose(ge(minus(b, a)), *((a, b) if op == "min" else (b, a)))
        return self.atom(op, *args)

    def choose(self, test: Formula, a: Polynomial, b: Polynomial) -> Polynomial:
        if isinstance(test, Quantifier):
            raise Rejected("normal-form", "a quantifier inside a term has no normal form")
        if isinstance(test, Inequality):
            return self.atom("if", minus(test.form, constant(test.bound)), a, b)
        result = a if test.is_and else b
        for part in reversed(test.parts):
            result = self.choose(part, result, b) if test.is_and else self.choose(part, a, result)
        return result

    def formula(self, tree: Tree, bindings: Bindings, positive: bool = True) -> Formula:
        """The formula of a condition or, if not `positive`, of its negation."""
        BUDGET.spend(15)
        op, args = tree.op, tree.args
        if op in CONSTANTS:
            return junction((tree is TRUE) == positive)
        if op == "not":
            return self.formula(args[0], bindings, not positive)
        if op in ("and", "or"):
            return junction((op == "and") == positive, *[self.formula(arg, bindings, positive) for arg in args])
        if op == "exists":
            return Quantifier(positive, tree, bindings)
        if op in ("iff", "if"):
            test, then = args[:2]
            otherwise = NOT(then) if op == "iff" else args[2]
            first = junction(False, self.formula(test, bindings, False), self.formula(then, bindings, positive))
            second = junction(False, self.formula(test, bindings), self.formula(otherwise, bindings, positive))
            return junction(True, first, second)
        a, b = self.terms(args, bindings)
        if op == "<=":
            return ge(minus(b, a)) if positive else lt(minus(b, a))
        return eq(a, b) if positive else ne(a, b)

    def instance(self, quantifier: Quantifier, t: Polynomial) -> Formula:
        over, body = quantifier.tree.args
        BUDGET.keep(200 + 40 * len(quantifier.bindings))
        tree = node("and", within(over, var(over.name)), body)
        return self.formula(tree, {**quantifier.bindings, over.name: t}, quantifier.is_some)


class Lemma(NamedTuple):
    """A formula that holds for all integer values of its variables. An obligation is one too, about the coordinates."""

    variables: tuple[str, ...]
    formula: Tree
    measure: Tree | None = None


AXIOMS = {
    "product": ("ab", "a >= 0 and b >= 0 implies a * b >= 0"),
    "if": ("abc", "(a < 0 or (if a >= 0 then b else c) = b) and (a >= 0 or (if a >= 0 then b else c) = c)"),
    "div": ("ab", "b >= 1 implies 0 <= a mod b < b"),
    "xor": ("ab", "a xor b = 2 * ((a div 2) xor (b div 2)) + ((a + b) mod 2)"),
    "and": ("ab", "2 * (a & b) = a + b - (a xor b)"),
    "or": ("ab", "2 * (a | b) = a + b + (a xor b)"),
    "odd_part": ("a", "a >= 1 implies odd_part(a) = (if a mod 2 = 0 then odd_part(a div 2) else a)"),
    "popcount": ("a", "a >= 1 implies popcount(a) = popcount(a div 2) + (a mod 2)"),
    "bit_length": ("a", "a >= 1 implies bit_length(a) = bit_length(a div 2) + 1"),
    "isqrt": ("a", "a >= 0 implies 0 <= a - isqrt(a) * isqrt(a) <= 2 * isqrt(a)"),
    "pow": ("ab", "b >= 0 implies pow(a, b) = (if b = 0 then 1 else a * pow(a, b - 1))"),
}


class Induction:
    """Checks the lemmas of a proof in order, and then its derivations of the obligations."""

    def __init__(self, statement: Statement, params: Point | None) -> None:
        self.game, self.scope, self.params = statement.game, dict(statement.scope), params
        self.lemmas: dict[str, Lemma] = {}
        for name, (letters, text) in AXIOMS.items():
            scope: Scope = {}
            names = tuple(bring_in(letter, scope) for letter in letters)
            self.lemmas[name] = Lemma(names, Parser(text, scope).whole(Parser.condition))

    def check(self, proof: dict[str, Any], obligations: Iterable[Named]) -> None:
        for text in proof["lets"]:
            Parser(text, self.scope).whole(Parser.abbreviation)
        for lemma in proof["lemmas"]:
            self.check_lemma(lemma)
        derivations = dict(proof["obligations"])
        require(len(derivations) == len(proof["obligations"]), "derivation", "two derivations have the same name")
        for name, tree in obligations:
            require(name in derivations, "derivation", "the obligation `{}` has no derivation", name)
            clashes = [coordinate for coordinate in self.game.coordinates if coordinate in self.scope]
            require(not clashes, "syntax", "a `let` of the proof is named like a coordinate")
            scope = {**self.scope, **variables(self.game.coordinates)}
            self.derive(f"obligation `{name}`", Lemma(self.game.coordinates, tree), scope, derivations[name])

    def check_lemma(self, given: dict[str, Any]) -> None:
        name, scope = given["name"], dict(self.scope)
        require(re.fullmatch("[A-Za-z0-9_]+", name), "lemma", "a lemma's name is made of letters, digits and `_`")
        require(name not in self.lemmas, "lemma", "there is already an axiom or lemma `{}`", name)
        names = tuple(bring_in(text, scope) for text in given["all"])
        inner = dict(scope)
        ranges = [node("integers", name=bring_in(text, inner)) for text in given["exists"]]
        formula = quantify("exists", ranges, Parser(given["statement"], inner).whole(Parser.condition))
        measure = None if given["measure"] is None else Parser(given["measure"], scope).whole(Parser.term)
        lemma = Lemma(names, formula, measure)
        self.derive(f"lemma `{name}`", lemma, scope, given["steps"])
        self.lemmas[name] = lemma

    def derive(self, title: str, goal: Lemma, scope: Scope, steps: Sequence[tuple[str, Any]]) -> None:
        BUDGET.spend(len(scope))
        memory, number = BUDGET.memory, 0
        try:
            derivation = Derivation(self, goal, scope)
            for number, (kind, content) in enumerate(steps, 1):
                derivation.facts.append(getattr(derivation, kind)(content))
            require(derivation.facts[-1] == Junction(False, ()), "derivation", "the last fact is not absurd")
        except Rejected as fault:
            raise Rejected(fault.rule, f"{title}: step {number}: {fault.message}") from None
        BUDGET.memory = memory  # The facts are dropped.


class Derivation:
    """The facts that follow if the goal is false. Each kind of step has a method of its name, which gives its fact."""

    def __init__(self, proof: Induction, goal: Lemma, scope: Scope) -> None:
        self.lemmas, self.goal, self.scope = proof.lemmas, goal, scope
        self.forms = forms = NormalForms()
        names = proof.game.params
        self.params = forms.variables(names) if proof.params is None else dict(zip(names, map(constant, proof.params)))
        self.bindings = {**self.params, **forms.variables(goal.variables)}
        self.literals: dict[int, tuple[Polynomial, Formula]] = {}
        self.facts = [forms.formula(goal.formula, dict(self.bindings), False)]

    def term(self, text: str) -> Polynomial:
        return self.forms.term(Parser(text, self.scope).whole(Parser.term), self.bindings)

    def terms(self, text: str, length: int) -> list[Polynomial]:
        return self.forms.terms(tuple_of_terms(text, self.scope, length), self.bindings)

    def at(self, lemma: Lemma, text: str) -> Bindings:
        return {**self.params, **dict(zip(lemma.variables, self.terms(text, len(lemma.variables))))}

    def fact(self, number: int) -> Formula:
        require(number < len(self.facts), "derivation", "fact {} is not an earlier one", number)
        return self.facts[number]

    def literal(self, number: int) -> tuple[Polynomial, Formula]:
        require(number in self.literals, "derivation", "the literal {} is not from an earlier `define`", number)
        return self.literals[number]

    def not_all(self, literals: Iterable[int]) -> Formula:
        return junction(False, *[self.literal(-number)[1] for number in literals])

    def define(self, step: tuple[str, str]) -> Formula:
        p, number = self.term(step[1]), len(self.facts)
        BUDGET.keep(500 + 200 * len(p))
        self.bindings[bring_in(step[0], self.scope)] = p
        self.literals[number], self.literals[-number] = (p, ge(p)), (complement(p), lt(p))
        return junction(True)

    def use(self, step: tuple[str, str]) -> Formula:
        name, text = step
        require(name in self.lemmas, "use", "there is no axiom or earlier lemma `{}`", name[:60])
        return self.forms.formula(self.lemmas[name].formula, self.at(self.lemmas[name], text))

    def induct(self, text: str) -> Formula:
        if self.goal.measure is None:
            raise Rejected("induct", "the goal is not a lemma with a measure")
        there = self.at(self.goal, text)
        old, new = (self.forms.term(self.goal.measure, bindings) for bindings in (self.bindings, there))
        return junction(False, lt(new), ge(minus(new, old)), self.forms.formula(self.goal.formula, there))

    def congruence(self, step: tuple[str, str]) -> Formula:
        p = self.term(step[0])
        single = len(p) == 1 and all(len(monomial) == 1 and coefficient == 1 for monomial, coefficient in p)
        require(single, "congruence", "the term is not one atom")
        [((number,), _)] = p
        op, these = self.forms.atoms[number]
        require(these, "congruence", "the term is a variable")
        those = self.terms(step[1], len(these))
        if op == "if":
            test = value_of(those[0])
            other = self.forms.atom(op, *those) if test is None else those[1] if test >= 0 else those[2]
        else:
            other = self.forms.operation(op, *those)
        return junction(False, *map(ne, these, those), eq(p, other))

    def obtain(self, step: tuple[int, Sequence[str]]) -> Formula:
        fact, new = self.fact(step[0]), self.forms.variables([bring_in(text, self.scope) for text in step[1]])
        self.bindings.update(new)
        return self.instantiate(fact, True, ([variable] for variable in new.values()))

    def witness(self, step: tuple[int, Sequence[Sequence[str]]]) -> Formula:
        fact, arrays = self.fact(step[0]), [[self.term(text) for text in texts] for texts in step[1]]
        return self.instantiate(fact, False, iter(arrays))

    def instantiate(self, fact: Formula, is_some: bool, arrays: Iterator[list[Polynomial]]) -> Formula:
        """Replaces each quantifier of one kind, from left to right, by its instances at the next array's terms."""
        BUDGET.spend(10)
        if isinstance(fact, Junction):
            return junction(fact.is_and, *[self.instantiate(part, is_some, arrays) for part in fact.parts])
        if isinstance(fact, Quantifier) and fact.is_some == is_some:
            return junction(True, *[self.forms.instance(fact, t) for t in next(arrays, [])])
        return fact

    def linear(self, pairs: Sequence[tuple[int, int]]) -> Formula:
        total = constant(0)
        for factor, number in pairs:
            total = polynomial([*total, *[(monomial, factor * a) for monomial, a in self.literal(number)[0]]])
        require((value_of(total) or 0) < 0, "linear", "the sum is not a negative constant")
        return self.not_all(number for _, number in pairs)

    def resolve(self, step: tuple[Sequence[int], Sequence[int]]) -> Formula:
        literals, facts = step
        upper: dict[Polynomial, int] = {}

        def is_refuted(f: Formula) -> bool:
            BUDGET.spend(5)
            if isinstance(f, Junction):
                return any(map(is_refuted, f.parts)) if f.is_and else all(map(is_refuted, f.parts))
            return isinstance(f, Inequality) and upper.get(f.form, f.bound) < f.bound

        def is_absurd(f: Formula) -> bool:
            """Assumes the formula."""
            BUDGET.spend(5)
            if isinstance(f, Inequality):
                upper[f.opposite] = min(upper.get(f.opposite, -f.bound), -f.bound)
                return is_refuted(f)
            if isinstance(f, Quantifier):
                return False
            if f.is_and:
                return any(map(is_absurd, f.parts))
            left = [part for part in f.parts if not is_refuted(part)]
            return not left or (len(left) == 1 and is_absurd(left[0]))

        assumed = [*(self.literal(number)[1] for number in literals), *map(self.fact, facts)]
        require(any(map(is_absurd, assumed)), "resolve", "the literals and facts are not absurd")
        return self.not_all(literals)


# ======================================================================================================================
# 10. Verdict and cases, and the command line
# ======================================================================================================================

UNCHECKED_KINDS = {"automata", "grundy_table", "lemmas", "period"}
SIDE_ENDS = {*COMPARISONS, ",", ":", ":=", "->", *KEYWORDS} - {"xor", "div", "mod", "grundy", "min", "max", *FUNCTIONS}


def method(case: dict[str, Any]) -> str:
    """The kind of a case's proof if it has one, and otherwise the kind of its evidence."""
    kind, evidence = case["evidence"]
    return str(evidence["by"][0] if kind in ("move", "invariant") else kind)


def check_case(statement: Statement, case: dict[str, Any], must_hold: bool, fixed: Sequence[Point]) -> None:
    params, text, (kind, evidence) = case["params"], case["counterexample"], case["evidence"]
    statement = statement.at_lengths(dict(statement.stated["set"]) if params is None else statement.env(params))
    witnesses = (text is not None) + (kind == "move")
    if must_hold:
        require(witnesses == 0, "goal", "the body must hold, so there is no counterexample and no `move` evidence")
    else:
        require(witnesses == 1, "goal", "the body must fail, so there is either a counterexample or `move` evidence")
    require(kind == "move" or not statement.claim.by_move, "goal", "a claim with `by move` takes only `move` evidence")
    may_be_general = method(case) in ("induction", "automata", "lemmas")
    require(params is not None or may_be_general, "fixed-params", "this evidence needs fixed parameters")
    if method(case) in UNCHECKED_KINDS:
        raise NotChecked(f"this program does not check evidence of the kind `{method(case)}`")
    if CONTEXT.version == 2 and (kind == "invariant" or method(case) == "induction"):
        what = "an invariant" if kind == "invariant" else "a proof by induction"
        raise NotChecked(f"in version 2, {what} depends on exact trees that the reference does not fix")
    if kind == "invariant":
        is_plain = evidence["renamings"] is None and evidence["abbreviation"] is None
        require(is_plain, "symmetry", "renamings need version 2")
    counterexample = None if text is None else tuple_of_terms(text, statement.scope, len(statement.free))
    if kind in ("table", "large_table"):
        (Table if kind == "table" else LargeTable)(statement, params, evidence).reach_goal(counterexample)
        return
    derive = Obligations(statement)
    owed = derive.of_move(evidence) if kind == "move" else Invariant(statement, evidence).owed(counterexample)
    obligations = derive.of_case(owed, params, fixed)
    if method(case) == "induction":
        Induction(statement, params).check(evidence["by"][1], obligations)
    else:
        check_by_evaluation(obligations)


def read_statement(stated: dict[str, Any], version: int) -> Statement:
    """A statement that can be read in the first grammar is read in it, whatever the version of its evidence."""
    CONTEXT.reset(1)
    allowed = BUDGET.text, BUDGET.memory
    try:
        statement = Statement(stated)
    except Rejected:
        if version == 1:
            raise
        CONTEXT.reset(version)
        BUDGET.text, BUDGET.memory = allowed
        return Statement(stated)
    CONTEXT.reset(version)
    return statement


def check_certificate(certificate: dict[str, Any]) -> None:
    """Checks every rule that it can. A case that is not checked does not hide a broken rule in another."""
    statement = read_statement(certificate["statement"], certificate["version"])
    params, position = certificate["example"]["params"], certificate["example"]["position"]
    require(statement.is_admitted(params), "example", "the parameter values {} are not admitted", params)
    example = statement.at_lengths(statement.env(params))
    covered = example.satisfies(position, example.free, example.covers, statement.env(params))
    require(covered, "example", "{} is not covered", position)

    cases, proved = certificate["cases"], certificate["verdict"][0] == "proved"
    fixed = [case["params"] for case in cases if case["params"] is not None]
    for params in fixed:
        require(statement.is_admitted(params), "cases", "the parameter values {} are not admitted", params)
    distinct = set(fixed)
    require(len(distinct) == len(fixed), "cases", "two cases have the same parameter values")
    require(len(cases) <= len(fixed) + 1, "cases", "more than one case is general")
    if not proved:
        require(len(cases) == len(fixed) == 1, "cases", "a refutation has exactly one case, a fixed one")
    elif len(cases) == len(fixed):
        for params in listing(statement, statement.game.params, statement.admits, {}):
            require(params in distinct, "cases", "no case is for the parameter values {}", params)
    text, memory, doubts = BUDGET.text, BUDGET.memory, []
    for case in cases:
        BUDGET.text, BUDGET.memory = text, memory
        try:
            check_case(statement, case, proved != statement.claim.fails, fixed)
        except NotChecked as doubt:
            doubts.append(str(doubt))
    if doubts:
        raise NotChecked(min(doubts))


def side(tokens: Iterable[str], inward: str, outward: str) -> tuple[int, list[str]]:
    """Reads one side of a comparison, away from the sign: the number of its tokens, and those outside all brackets."""
    length, depth = 0, 0
    outer = []
    for token in tokens:
        if depth == 0 and (token in outward or token in SIDE_ENDS):
            break
        if token in inward:
            depth += 1
        elif token in outward:
            depth -= 1
        elif depth == 0:
            outer.append(token)
        length += 1
    return length, outer


def set_off_remainders(text: str) -> str:
    """`k = 1 mod 4` says that k is 1. It is shown as `k = (1 mod 4)`, so that nobody takes it for a congruence."""
    found = list(SECOND_TOKEN.finditer(text))
    tokens, shown = [match[0] for match in found], list(text)
    for at, sign in enumerate(tokens):
        if sign not in ("=", "!="):
            continue
        left_length, left = side((tokens[i] for i in reversed(range(at))), ")]}", "([{")
        right_length, right = side((tokens[i] for i in range(at + 1, len(tokens))), "([{", ")]}")
        if "mod" not in right or "mod" in left or left == ["grundy"] or tokens[at - left_length - 1] == "let":
            continue
        if left_length == 1 and left[0].isdigit() and not re.match("(- )?[0-9]+ mod", " ".join(right)):
            continue
        first, last = found[at + 1].start(), found[at + right_length].end() - 1
        shown[first] = "(" + shown[first]
        shown[last] += ")"
    return "".join(shown)


VALID, REJECTED, UNREADABLE, NOT_CHECKED = 0, 1, 2, 3


def judge(data: bytes, work: int = DEFAULT_WORK) -> tuple[int, list[str]]:
    """The exit status for one certificate, and the lines to print."""
    sys.setrecursionlimit(5000)  # Enough for MAX_NESTING and MAX_LEVELS.
    BUDGET.reset(work)
    try:
        certificate = load(data)
        check_certificate(certificate)
    except Rejected as rejection:
        return REJECTED, [str(rejection)]
    except NotChecked as doubt:
        return NOT_CHECKED, [f"not checked: {doubt}"]
    except MemoryError:
        return REJECTED, ["memory-limit: this machine has too little memory for the check"]
    finally:
        TREES.clear()
    stated = certificate["statement"]
    narrowing = [f"{name} = {value}" for name, value in stated["set"]]
    narrowing += [] if stated["up_to"] is None else [f"positions with no coordinate above {stated['up_to']}"]
    lines = ["  " + line for line in set_off_remainders("\n".join(stated["source"])).split("\n")]
    lines += [f"narrowed to: {', '.join(narrowing)}"] if narrowing else []
    return VALID, [*lines, f"verdict: {certificate['verdict'][0]}"]


def visible(text: str) -> str:
    """File names and keys come from strangers, so control characters are shown, not obeyed."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)


class ArgumentParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))


def report(path: Path, lines: Iterable[str]) -> None:
    """Prints a finding. Only the lines below the name start with a space, so a name cannot pass for one of them."""
    print(re.sub("^ ", "./ ", visible(str(path))), flush=True)
    for line in lines:
        print("  " + visible(line), flush=True)


def contents(path: Path) -> bytes:
    """Reads just enough of a file to see that it is too large."""
    with path.open("rb") as file:
        return file.read(MAX_FILE + 1)


def checksums_of(data: bytes) -> list[str]:
    """Of the bytes as they are, and with either kind of line end, since git and file transfers change those."""
    with_lf = data.replace(b"\r\n", b"\n")
    return [hashlib.sha256(version).hexdigest() for version in (data, with_lf, with_lf.replace(b"\n", b"\r\n"))]


def judge_checksums(path: Path) -> tuple[int, list[str]]:
    """Checks a list in the format of sha256sum. It may name only files in its own folder."""
    lines, faults = contents(path).splitlines(), []
    if not lines:
        return UNREADABLE, ["unreadable: it holds no checksum"]
    for number, line in enumerate(lines, 1):
        match = re.fullmatch(rb"(\\?)([0-9a-fA-F]{64}) [ *]([^\0]+)", line)
        if not match:
            return UNREADABLE, [f"unreadable: line {number} is not a checksum and a file name"]
        name = match[3].decode("utf-8", "surrogateescape")
        if match[1]:
            name = re.sub(r"\\(.)", lambda escape: {"n": "\n", "r": "\r"}.get(escape[1], escape[1]), name)
        file = path.parent / name
        if Path(name).is_absolute() or ".." in Path(name).parts or not file.is_file():
            faults.append(f"checksum: {name} is not in the bundle")
        elif match[2].decode().lower() not in checksums_of(contents(file)):
            faults.append(f"checksum: {name} has changed")
    return (REJECTED, faults) if faults else (VALID, [f"all {len(lines)} checksums match"])


def main() -> int:
    parser = ArgumentParser("verify.py", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("certificates", nargs="*", type=Path, metavar="CERT", help="a certificate file")
    parser.add_argument(
        "--work",
        type=int,
        default=DEFAULT_WORK,
        metavar="STEPS",
        help="the most steps to spend on one certificate (default: %(default)s, about two minutes)",
    )
    options = parser.parse_args()
    if options.work < 0:
        parser.error("--work takes a natural number")
    paths, checksums = options.certificates, None
    if not paths:
        folder = Path(__file__).parent
        # macOS keeps a file's attributes in a second file, whose name starts with `._`.
        paths = sorted(path for path in folder.glob("*.cert.json") if not path.name.startswith("._"))
        checksums = folder / "SHA256SUMS"
        if not paths:
            parser.error("no certificate was named, and there is no *.cert.json beside this program")
        paths += [checksums] if checksums.exists() else []
    statuses = set()
    for path in paths:
        try:
            status, lines = judge_checksums(path) if path == checksums else judge(contents(path), options.work)
        except OSError as error:
            status, lines = UNREADABLE, [f"unreadable: {error.strerror}"]
        report(path, lines)
        statuses.add(status)
    return next(status for status in (UNREADABLE, REJECTED, NOT_CHECKED, VALID) if status in statuses)


if __name__ == "__main__":
    # An interrupt or a closed pipe ends the program as it ends any other, without a traceback.
    for ending in ("SIGINT", "SIGPIPE"):
        if hasattr(signal, ending):
            signal.signal(getattr(signal, ending), signal.SIG_DFL)
    sys.exit(main())
