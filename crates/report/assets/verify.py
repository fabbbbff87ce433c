#!/usr/bin/env python3
"""Checks mexcert certificates. It needs Python 3.9 or later and nothing else.

With no argument it checks the bundle that it lies in: every *.cert.json beside it, and SHA256SUMS if there is one.

Exit status: 0 if all are valid, 1 if one is rejected, 2 if a file is unreadable or the usage is wrong, and 3 if none is
rejected but one was not checked, since its evidence is automata or a period.
"""

# This is the second of two checkers. It was written from the reference (docs/language.md and docs/format in mexcert's
# repository) without sight of the first, and it uses the reference's names for rules and formulas. Its parts, in order:
#
#   1. rejections and limits      4. the language     7. obligations
#   2. JSON                       5. listing          8. proofs by induction
#   3. trees and their values     6. tables           9. verdict and cases, and the command line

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
MAX_OPERATIONS = 200_000
MAX_LEVELS = 300
MAX_TEXT_OPERATIONS = 2_000_000
MAX_MONOMIALS = 256
MAX_DEGREE = 8
MAX_MEMORY = 1 << 30
TREE_SIZE = 300  # The bytes of one node, less its arguments.
DEFAULT_WORK = 500_000_000
WIDE = 1 << 127  # Values lie in [-WIDE, WIDE).


class Rejected(Exception):
    """The certificate breaks a rule."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(f"{rule}: {message}")
        self.rule, self.message = rule, message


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
EVIDENCE = OneOf(
    table=[ENTRY],
    large_table={"sides": [POSITIVE], "stride": POSITIVE, "templates": [TEMPLATE], "gaps": [NUMBER]},
    period=UNREAD,
    move={"from": TEXT, "to": TEXT, "move": COUNT, "choices": TEXT, "by": PROOF},
    invariant={"region?": TEXT, "formula": OneOf(p=TEXT, grundy=TEXT), "measure": [TEXT], "by": PROOF},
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
        require(version == 1, "version", "this checker reads version 1, not version {}", version)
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
    """

    __slots__ = ("args", "is_condition", "levels", "name", "op", "size", "value")

    def __init__(self, op: str, args: tuple[Tree, ...], name: str, value: int) -> None:
        self.op, self.args, self.name, self.value = op, args, name, value
        self.size: int = 1 + sum(arg.size for arg in args)
        self.levels: int = max((arg.levels + (op not in RANGES) for arg in args), default=0)
        self.is_condition: bool = args[1].is_condition if op == "if" else op in CONDITIONS


CONDITIONS = {"true", "false", "not", "and", "or", "iff", "=", "<=", "exists", "P"}
CONSTANTS = {"const", "true", "false"}
QUANTIFIERS = {"exists", "sum"}
RANGES = {"between", "among", "integers"}
TRUE, FALSE = Tree("true", (), "", 1), Tree("false", (), "", 0)
TREES: dict[tuple[str, tuple[Tree, ...], str, int], Tree] = {}
Terms = tuple[Tree, ...]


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


def quantify(op: str, ranges: Sequence[Tree], body: Tree) -> Tree:
    for over in reversed(ranges):
        body = node(op, over, body)
    return body


def ALL(ranges: Sequence[Tree], body: Tree) -> Tree:
    return NOT(quantify("exists", ranges, NOT(body)))


def rewrite(tree: Tree, change: Callable[[Tree], Tree]) -> Tree:
    """Applies `change` to every node, from the leaves up."""
    done: dict[Tree, Tree] = {}

    def visit(old: Tree) -> Tree:
        if old not in done:
            done[old] = change(node(old.op, *[visit(arg) for arg in old.args], name=old.name) if old.args else old)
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


def contains(tree: Tree, op: str) -> bool:
    return tree.op == op or any(contains(arg, op) for arg in tree.args)


def power(a: int, b: int) -> int:
    if abs(a) <= 1:
        return int(a ** min(b, 2 + b % 2))
    return int(a**b) if (abs(a).bit_length() - 1) * b <= 127 else WIDE  # The caller refuses WIDE as too large.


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
    "=": operator.eq,
    "<=": operator.le,
    "iff": operator.eq,
    "not": operator.not_,
}
# A partial operation is defined if its last argument is at least this.
LEAST = {"div": 1, "mod": 1, "pow": 0, "odd_part": 1, "isqrt": 0, "popcount": 0, "bit_length": 0, "floor_phi": 0}


def apply(op: str, *values: int) -> int:
    if op in LEAST and values[-1] < LEAST[op]:
        raise Rejected("undefined", f"{op} is not defined at {show(values)}")
    result = OPERATIONS[op](*values)
    on_the_way = 5 * values[0] ** 2 if op == "floor_phi" else -min(values) if op == "gcd" else 0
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


Env = dict[str, int]  # The values of variables.
Code = Callable[[Env], int]  # A condition gives 0 or 1.


class Evaluator:
    """Evaluates trees, with the values of P and grundy that a table has established so far.

    Each tree is turned once into a Python function, which is several times faster than walking it.
    """

    def __init__(self) -> None:
        self.established: dict[str, Callable[[Point], int | None]] = {}  # For "P" and "grundy".
        self.codes: dict[Tree, Code] = {}

    def value(self, tree: Tree, env: Env) -> int:
        BUDGET.spend(tree.size + 3)
        return (self.codes.get(tree) or self.code(tree))(env)

    def values(self, terms: Terms, env: Env) -> Point:
        return tuple([self.value(term, env) for term in terms])

    def members(self, over: Tree, env: Env, in_full: bool = True) -> Sequence[int]:
        """The values of a range, from the least. One that is used in full is paid for at once, to refuse it early."""
        values = self.values(over.args, env)
        if over.op == "among":
            return sorted(set(values))
        BUDGET.spend(max(values[1] + 1 - values[0], 0) if in_full else 0)
        return range(values[0], values[1] + 1)

    def consult(self, op: str, at: Point) -> int:
        value = self.established[op](at)
        if value is None:
            raise Rejected("consult", f"the table does not establish {op}{show(at)}")
        return value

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
        args = [self.code(arg) for arg in tree.args]
        if op == "and":
            return lambda env: all(arg(env) for arg in args)
        if op == "or":
            return lambda env: any(arg(env) for arg in args)
        if op == "if":
            return lambda env: args[1](env) if args[0](env) else args[2](env)
        if op in ("P", "grundy"):
            return lambda env: self.consult(op, tuple([arg(env) for arg in args]))
        if len(args) == 1:
            return lambda env: apply(op, args[0](env))
        a, b = args
        if op in ("=", "<=", "iff", "min", "max", "xor", "&", "|"):  # These are total and cannot overflow.
            operation = OPERATIONS[op]
            return lambda env: operation(a(env), b(env))
        return lambda env: apply(op, a(env), b(env))

    def quantifier(self, tree: Tree, env: Env) -> int:
        over, body = tree.args
        inner, total = dict(env), 0
        for value in self.members(over, env, tree.op == "sum"):
            inner[over.name] = value
            total = apply("+", total, self.value(body, inner))
            if total and tree.op == "exists":
                break
        return total


# ======================================================================================================================
# 4. The language
# ======================================================================================================================

TOKEN = re.compile(r"[0-9]+\.[0-9]*|[0-9]+|[A-Za-z_][A-Za-z0-9_]*|->|<=|>=|!=|[^ \n]")
WORD = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
FUNCTIONS = {"abs": 1, "gcd": 2, "pow": 2, "isqrt": 1, "popcount": 1, "bit_length": 1, "odd_part": 1, "floor_phi": 1}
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
        self.tokens = [*TOKEN.findall(text), ""]
        require(max(map(len, self.tokens)) <= 255, "syntax", "a name or numeral has more than 255 characters")
        self.at = 0
        self.nesting = 0
        self.in_expression = False
        self.scope = scope  # Declarations go into it.
        self.mentioned: set[str] = set()
        self.current: Terms | None = None  # The coordinates, while P, N and grundy may appear.

    def check(self, condition: object, message: str) -> None:
        if not condition:
            near = " ".join(self.tokens[max(self.at - 6, 0) : self.at + 2])
            raise Rejected("syntax", f"{message}, near `{near.strip()[-80:]}`")

    def peek(self) -> str:
        return self.tokens[self.at]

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
        self.check(not tree.is_condition, "expected a term, found a condition")
        return tree

    def as_condition(self, tree: Tree) -> Tree:
        self.check(tree.is_condition, "expected a condition, found a term")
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
        if self.tokens[self.at + 1 : self.at + 2] == ["in"]:
            name = self.new_name()
            self.expect("in")
            return node("among", *self.set_of_terms(), name=self.bind(name))
        low, first, name = self.as_term(self.bitwise()), self.take(), self.new_name()
        second, high = self.take(), self.as_term(self.bitwise())
        self.check({first, second} <= {"<", "<="}, "a range is written with `<` and `<=`")
        low = node("+", low, const(1)) if first == "<" else low
        high = node("-", high, const(1)) if second == "<" else high
        return node("between", low, high, name=self.bind(name))

    def opens(self) -> bool:
        return self.peek() in ("if", "exists", "all", "count", "sum")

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
        body = self.term() if word == "sum" else self.condition()
        self.unbind(over.name for over in ranges)
        if word == "count":
            return quantify("sum", ranges, node("if", body, const(1), const(0)))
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
        token = self.take()
        if token == "-":
            return self.binary("-", const(0), self.nested(self.unary))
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
            self.check(len(terms) >= 2, f"`{token}` takes at least two terms")
            return reduce(lambda a, b: node(token, a, b), terms)
        if token in FUNCTIONS:
            terms = self.arguments(FUNCTIONS[token])
            return node("max", terms[0], node("-", const(0), terms[0])) if token == "abs" else node(token, *terms)
        self.check(token in self.scope, "expected a term or a known name")
        self.mentioned.add(token)
        body, arguments = self.scope[token]
        tree = put(body, arguments, self.arguments(len(arguments))) if arguments else body
        return tree if body.op == "var" and not arguments else BUDGET.write_out(tree)

    def arguments(self, number: int) -> Terms:
        terms = self.terms()
        self.check(len(terms) == number, f"expected a tuple of length {number}")
        return terms

    def outcome(self, word: str) -> Tree:
        self.check(self.current, "P, N and grundy appear only in the body of a claim")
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


@dataclass
class Game:
    params: list[str] = field(default_factory=list)
    param_conditions: list[Tree] = field(default_factory=list)
    lets: list[str] = field(default_factory=list)
    coordinates: tuple[str, ...] = ()
    where: Tree = TRUE
    moves: list[Move] = field(default_factory=list)
    play: str = ""
    claims: list[Claim] = field(default_factory=list)


class GameParser(Parser):
    """Reads the declarations of a game file."""

    def __init__(self, text: str) -> None:
        super().__init__(text, {})
        self.game = game = Game()
        self.expect("game")
        self.word()
        while self.peek():
            word = self.take()
            self.check(word in ("param", "let", "position", "octal", "move", "play", "claim"), "expected a declaration")
            getattr(self, "declare_" + word)()
        self.check(game.coordinates, "there is no `position`")
        uses_grundy = any(contains(claim.body, "grundy") for claim in game.claims)
        normal_only = uses_grundy or any(len(move.parts) > 1 for move in game.moves)
        self.check(not (game.play == "misere" and normal_only), "sums and grundy are for normal play only")

    def optional(self, keyword: str) -> Tree:
        return self.condition() if self.accept(keyword) else TRUE

    def at_a_position(self, part: Callable[[], T]) -> T:
        """Reads something that sees the coordinates."""
        self.check(self.game.coordinates, "`position` comes before moves and claims")
        self.scope.update(variables(self.game.coordinates))
        result = part()
        self.unbind(self.game.coordinates)
        return result

    def declare_param(self) -> None:
        name = self.new_name()
        self.check(name not in self.game.coordinates, "this name is taken")
        require(len(self.game.params) < MAX_LIST, "size-limit", "there are more than {} parameters", MAX_LIST)
        self.scope.update(variables([name]))
        self.game.params.append(name)
        self.game.param_conditions.append(self.optional("where"))
        self.mentioned.discard(name)  # Only a later declaration counts.

    def declare_let(self) -> None:
        name = self.abbreviation()
        self.check(name not in self.game.coordinates, "this name is taken")
        self.game.lets.append(name)
        self.mentioned.discard(name)

    def declare_position(self) -> None:
        self.check(not self.game.coordinates, "`position` comes once")
        self.expect("(")
        self.game.coordinates = names = self.few(self.new_name)
        self.check(len(set(names)) == len(names), "two coordinates have one name")
        self.expect(")")
        self.game.where = self.at_a_position(lambda: self.optional("where"))

    def declare_octal(self) -> None:
        code = self.take()
        self.check(re.fullmatch(r"[04]\.[0-7]*", code), "expected an octal code such as 0.77")
        require(len(code) - 2 <= MAX_LIST, "size-limit", "an octal code has more than {} digits", MAX_LIST)
        self.check(not self.game.coordinates and "n" not in self.scope, "`octal` declares `position (n)`")
        self.game.coordinates = ("n",)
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
        parts = self.few(lambda: self.arguments(len(self.game.coordinates)), "+")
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
        self.current = tuple(map(var, self.game.coordinates))
        body = self.at_a_position(self.condition)
        self.current = None
        where = self.at_a_position(lambda: self.optional("where"))
        by_move = None
        if self.accept("by"):
            self.check(fails, "`by move` needs `fails`")
            self.expect("move")
            start = self.arguments(len(self.game.coordinates))
            self.expect("->")
            by_move = (start, self.arguments(len(self.game.coordinates)))
        self.game.claims.append(Claim(given, fails, body, where, by_move))


class Statement:
    """A game, its one claim, and what the reference derives from them: admits, the free variables, and covers."""

    def __init__(self, stated: dict[str, Any]) -> None:
        parser = GameParser("\n".join(stated["source"]))
        self.game = game = parser.game
        self.scope = parser.scope
        require(len(game.claims) == 1, "statement", "the source has {} claims instead of one", len(game.claims))
        self.claim = claim = game.claims[0]
        for name in game.params + game.lets:
            require(name in parser.mentioned, "statement", "no later declaration mentions `{}`", name)
        for name, _value in stated["set"]:
            require(name in game.params, "statement", "`set` names `{}`, which is no parameter", name[:60])
        require(len(dict(stated["set"])) == len(stated["set"]), "statement", "`set` names a parameter twice")
        up_to = stated["up_to"]
        require(up_to is None or not claim.fails, "statement", "a `fails` claim has no `up_to`")

        settings = [node("=", var(name), const(value)) for name, value in stated["set"]]
        self.admits = node("and", *settings, *game.param_conditions, claim.given)
        occurring = free_variables(claim.body) | free_variables(claim.where)
        self.free = game.coordinates if claim.by_move or occurring & set(game.coordinates) else ()
        bounds = [node("<=", var(name), const(up_to)) for name in self.free if up_to is not None]
        self.covers = node("and", *bounds, game.where if self.free else TRUE, claim.where)
        self.evaluator = Evaluator()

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
        require(1 <= number <= len(self.game.moves), "move", "the game has no move {}", number)
        return self.game.moves[number - 1]


# ======================================================================================================================
# 5. Listing
# ======================================================================================================================

Interval = tuple[Any, Any]  # Each end is an exact integer, or infinite where it is unknown. False is 0 and true is 1.
Box = dict[str, Interval]
INF = math.inf
ANY_INTEGER = (-INF, INF)


class MaybeUndefined(Exception):
    """A term that is reached might be undefined somewhere in the box."""


def hull(intervals: Sequence[Interval]) -> Interval:
    return min(low for low, _ in intervals), max(high for _, high in intervals)


def bounds(tree: Tree, box: Box) -> Interval:
    """An interval that holds the tree's value everywhere in the box."""
    BUDGET.spend(8)
    op, args = tree.op, tree.args
    if op in CONSTANTS:
        return tree.value, tree.value
    if op == "var":
        return box[tree.name]
    if op in ("and", "or"):
        decisive = int(op == "or")
        result: Interval = (1 - decisive, 1 - decisive)
        for arg in args:
            truth = bounds(arg, box)
            if truth == (decisive, decisive):
                return truth
            result = hull([result, truth])
        return result
    if op == "if":
        test = bounds(args[0], box)
        return hull([bounds(branch, box) for branch, truth in zip(args[1:], (1, 0)) if truth in test])
    if op in QUANTIFIERS:
        return quantifier_bounds(tree, box)
    intervals = [bounds(arg, box) for arg in args]
    if op in LEAST and intervals[-1][0] < LEAST[op]:
        raise MaybeUndefined
    low, high = operation_bounds(op, *intervals[0], *intervals[-1])
    # An end past 128 bits is weakened, so that numbers stay small and can be mixed with infinity.
    return (-INF if low < -WIDE else min(low, WIDE - 1)), (INF if high >= WIDE else max(high, -WIDE))


def quantifier_bounds(tree: Tree, box: Box) -> Interval:
    over, body = tree.args
    ends = [bounds(arg, box) for arg in over.args]
    low, high = (ends[0][0], ends[1][1]) if over.op == "between" else hull(ends)
    if all(box[name][0] == box[name][1] for name in free_variables(tree)):
        try:
            value = Evaluator().value(tree, {name: side[0] for name, side in box.items()})
        except Rejected:
            raise MaybeUndefined from None
        return value, value
    if low > high or bounds(body, {**box, over.name: (low, high)}) == (0, 0):
        return 0, 0
    return (0, 1) if tree.op == "exists" else ANY_INTEGER


def operation_bounds(op: str, a: Any, b: Any, c: Any, d: Any) -> Interval:
    """Bounds an operation whose first argument is in [a, b] and whose last is in [c, d], where it is defined."""
    operation = OPERATIONS[op]
    if a == b and c == d:
        value = int(operation(a) if op == "not" or FUNCTIONS.get(op) == 1 else operation(a, c))
        return ANY_INTEGER if op == "pow" and value == WIDE else (value, value)
    if op in ("+", "min", "max"):
        return operation(a, c), operation(b, d)
    if op == "-":
        return a - d, b - c
    if op == "<=":
        return int(b <= c), int(a <= d)
    if op in ("=", "iff", "not"):
        return 0, int(a <= d and c <= b)
    if op in ("isqrt", "bit_length", "floor_phi"):
        return operation(a), INF if b == INF else operation(b)
    if op == "*" and a >= 0 and c >= 0:
        return a * c, 0 if 0 in (b, d) else b * d
    if op == "div" and a >= 0:
        return 0 if d == INF else a // d, INF if b == INF else b // c
    if op == "pow" and a >= 1:
        return power(a, c), INF if INF in (b, d) else power(b, d)
    return (0, INF) if op in ("mod", "gcd", "popcount", "odd_part") else ANY_INTEGER


def listing(statement: Statement, names: Sequence[str], condition: Tree, env: Env) -> Iterator[Point]:
    """Every tuple of natural numbers that satisfies the condition. None is listed before all sides are bounded."""
    fixed = {name: (value, value) for name, value in env.items()}

    def is_dropped(sides: list[Interval]) -> bool:
        BUDGET.spend(30 + len(fixed) + 5 * len(sides))
        try:
            return bounds(condition, {**fixed, **dict(zip(names, sides))}) == (0, 0)
        except MaybeUndefined:
            return False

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
# 6. Tables and large tables
# ======================================================================================================================

Follower = tuple[Point, ...]  # A position, or the parts of a sum.


class Instance:
    """The game at fixed parameter values."""

    def __init__(self, statement: Statement, params: Point) -> None:
        self.statement, self.game = statement, statement.game
        self.params = statement.env(params)
        self.evaluator = statement.evaluator

    def env(self, at: Point) -> Env:
        return {**self.params, **dict(zip(self.game.coordinates, at))}

    def is_position(self, at: Point) -> bool:
        return self.statement.satisfies(at, self.game.coordinates, self.game.where, self.params)

    def result(self, move: Move, env: Env) -> Follower | None:
        """Where the move leads with the choices in `env`, if anywhere."""
        if not self.evaluator.value(move.where, env):
            return None
        parts = tuple([self.evaluator.values(part, env) for part in move.parts])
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
# 7. Obligations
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
    if op in QUANTIFIERS:
        over, body = args
        return AND(defs(over.args, known), fold(NOT(fold(node("exists", over, fold(NOT(defined(body, known))))))))
    restriction = fold(node("<=", const(LEAST[op]), args[-1])) if op in LEAST else TRUE
    return AND(*[defined(arg, known) for arg in args], restriction)


class Obligations:
    """Derives the formulas that `move` and `invariant` evidence owe."""

    def __init__(self, statement: Statement) -> None:
        self.statement, self.game = statement, statement.game
        self.x = tuple(map(var, self.game.coordinates))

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
        formula = AND(defined(b, lambda t: same(t.args, self.x) if t.op == "P" else FALSE), NOT(b))
        return rewrite(formula, lambda t: FALSE if t.op == "P" else const(0) if t.op == "grundy" else t)

    def of_move(self, evidence: dict[str, Any]) -> Iterator[Named]:
        statement = self.statement
        m = statement.move(evidence["move"])
        require(len(m.parts) == 1, "move", "move {} leads to a sum", evidence["move"])
        require(statement.free, "move", "the claim has no free variables")
        start, end = (tuple_of_terms(evidence[key], statement.scope, len(self.x)) for key in ("from", "to"))
        choices = tuple_of_terms(evidence["choices"], statement.scope, len(m.ranges))
        if statement.claim.by_move:
            s, e = statement.claim.by_move
            yield "move-stated", AND(defs(s), defs(e), same(s, start), same(e, end))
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
# 8. Proofs by induction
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
# 9. Verdict and cases, and the command line
# ======================================================================================================================

UNCHECKED_KINDS = {"automata", "period"}
SIDE_ENDS = {*COMPARISONS, ",", ":", "->", *KEYWORDS} - {"xor", "div", "mod", "grundy", "min", "max", *FUNCTIONS}


def method(case: dict[str, Any]) -> str:
    """The kind of a case's proof if it has one, and otherwise the kind of its evidence."""
    kind, evidence = case["evidence"]
    return str(evidence["by"][0] if kind in ("move", "invariant") else kind)


def check_case(statement: Statement, case: dict[str, Any], must_hold: bool, fixed: Sequence[Point]) -> None:
    params, text, (kind, evidence) = case["params"], case["counterexample"], case["evidence"]
    witnesses = (text is not None) + (kind == "move")
    if must_hold:
        require(witnesses == 0, "goal", "the body must hold, so there is no counterexample and no `move` evidence")
    else:
        require(witnesses == 1, "goal", "the body must fail, so there is either a counterexample or `move` evidence")
    require(kind == "move" or not statement.claim.by_move, "goal", "a claim with `by move` takes only `move` evidence")
    may_be_general = method(case) in ("induction", "automata")
    require(params is not None or may_be_general, "fixed-params", "this evidence needs fixed parameters")
    if method(case) in UNCHECKED_KINDS:
        return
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


def check_certificate(certificate: dict[str, Any]) -> None:
    """Checks every rule, but for the evidence of cases of the kinds in UNCHECKED_KINDS."""
    statement = Statement(certificate["statement"])
    params, position = certificate["example"]["params"], certificate["example"]["position"]
    require(statement.is_admitted(params), "example", "the parameter values {} are not admitted", params)
    covered = statement.satisfies(position, statement.free, statement.covers, statement.env(params))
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
    text, memory = BUDGET.text, BUDGET.memory
    for case in cases:
        BUDGET.text, BUDGET.memory = text, memory
        check_case(statement, case, proved != statement.claim.fails, fixed)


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
    found = list(TOKEN.finditer(text))
    tokens, shown = [match[0] for match in found], list(text)
    for at, sign in enumerate(tokens):
        if sign not in ("=", "!="):
            continue
        left_length, left = side((tokens[index] for index in reversed(range(at))), ")}", "({")
        right_length, right = side((tokens[index] for index in range(at + 1, len(tokens))), "({", ")}")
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
    except MemoryError:
        return REJECTED, ["memory-limit: this machine has too little memory for the check"]
    finally:
        TREES.clear()
    unchecked = sorted(UNCHECKED_KINDS.intersection(map(method, certificate["cases"])))
    if unchecked:
        return NOT_CHECKED, [f"not checked: this program does not check evidence of the kind `{unchecked[0]}`"]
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
