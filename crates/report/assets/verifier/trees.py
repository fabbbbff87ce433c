"""Terms and conditions as trees, with substitution and folding."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Union

from .arithmetic import OPERATIONS, folded_value
from .limits import BUDGET, MAX_LEVELS, MAX_OPERATIONS, require


class Tree:
    """A term or a condition. Only `node` makes trees, and it makes each once, so equal trees are the same object.

    `op` is "const", "true", "false", "var", an operation, "exists" or "sum". The last two have as arguments a range and
    a body. A range has the `name` of its variable, and is "between" its two arguments, "among" its arguments, or the
    "integers".

    Version 2 adds the ranges "from" and "entries", the quantifier "least", the "call" of a recursive function, and lists.
    A list stays a list, and its value is a Python tuple. Its tree is a "list" of terms, "replace", "sorted", or the
    quantifier "join", which joins the lists that its body gives. A term takes an "index" or the "length" of a list, or
    is one of the FOLDS of it. Where two forms of text share an `op`, `value` has one of the marks below.

    Writing out leaves no list. It brings in "provided", the "entry" of a code, and the COLLECTORS, whose arguments are
    their ranges, a condition and their members. Evidence may also call a "given" predicate.
    """

    __slots__ = ("args", "free", "is_condition", "levels", "name", "op", "size", "value")

    def __init__(self, op: str, args: tuple[Tree, ...], name: str, value: int) -> None:
        self.op, self.args, self.name, self.value = op, args, name, value
        self.size: int = 1 + sum(arg.size for arg in args)
        self.levels: int = max((arg.levels + (op not in RANGES) for arg in args), default=0)
        self.free: frozenset[str] = frozenset([name]) if op == "var" else free_in(args)
        self.is_condition: bool = (
            args[1].is_condition if op == "if" else op in CONDITIONS or (op, value) == ("call", GIVES_CONDITION)
        )


CONDITIONS = {"true", "false", "not", "and", "or", "iff", "=", "<=", "exists", "P", "given", "index condition"}
CONSTANTS = {"const", "true", "false"}
QUANTIFIERS = {"exists", "sum", "least", "join"}
RANGES = {"between", "among", "integers", "from", "entries"}
LISTS = {"list", "replace", "sorted", "join", "coded"}
COLLECTORS = {"xor over", "min over", "max over", "mex over", "code over"}
FOLDS = {"sum of", "xor of", "min of", "max of", "mex of"}
GIVES_CONDITION = 1  # A "call" of a function whose body is a condition.
STRICT = 2  # A range "between" that is written with a `<`.
COUNTS = 3  # A "sum" that is written `count`.
OVER_RANGES = 4  # A fold that is written over ranges, and each "join" that gathers its values.
INDICATES = 5  # A "call" that gives a condition, once it is written out as the term in `call = 1`.


def free_in(args: tuple[Tree, ...]) -> frozenset[str]:
    """The free variables of the arguments of one node. A range binds its variable in those that follow it."""
    free: frozenset[str] = frozenset()
    for arg in reversed(args):
        if arg.op in RANGES:
            free -= {arg.name}
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
    return free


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
        self.predicates: dict[str, Any] = {}  # The given ones, each a Predicate.


CONTEXT = Context()


def node(op: str, *args: Tree, name: str = "", value: int = 0) -> Tree:
    BUDGET.spend(10 + len(args))
    key = (op, args, name, value)
    tree = TREES.get(key)
    if tree is None:
        BUDGET.trees += 1
        BUDGET.keep(16 * len(args))
        tree = TREES[key] = Tree(*key)
        require(tree.size <= MAX_OPERATIONS, "size-limit", "a formula has more than {} operations", MAX_OPERATIONS)
        require(tree.levels <= MAX_LEVELS, "size-limit", "a formula has more than {} levels", MAX_LEVELS)
    return tree


def with_args(tree: Tree, args: Sequence[Tree]) -> Tree:
    return tree if tuple(args) == tree.args else node(tree.op, *args, name=tree.name, value=tree.value)


SERIAL = itertools.count()


def fresh(name: str) -> str:
    """A name for a variable that no other has, and that no text can spell."""
    return f"{name}#{next(SERIAL)}"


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
            done[old] = change(with_args(old, args))
        return done[old]

    return visit(tree)


def put(tree: Tree, names: Iterable[str], terms: Iterable[Tree]) -> Tree:
    """Puts terms in place of free variables. A range that would capture a variable of theirs gets a new one."""
    replacement = dict(zip(names, terms))
    done: dict[Tree, Tree] = {}

    def visit(old: Tree) -> Tree:
        if old.free.isdisjoint(replacement):
            return old
        if old.op == "var":
            return replacement[old.name]
        if old not in done:
            is_binder = old.args[0].op in RANGES
            done[old] = with_args(old, put_in_order(old.args, replacement) if is_binder else list(map(visit, old.args)))
        return done[old]

    return visit(tree)


def put_in_order(args: Terms, replacement: dict[str, Tree]) -> list[Tree]:
    inner, result = dict(replacement), []
    for arg in args:
        new = put(arg, inner, inner.values())
        if arg.op in RANGES:
            inner.pop(arg.name, None)
            if any(arg.name in term.free for term in inner.values()):
                new = node(new.op, *new.args, name=fresh("u"), value=new.value)
                inner[arg.name] = var(new.name)
        result.append(new)
    return result


def subtrees(tree: Tree) -> Iterator[Tree]:
    """Each distinct tree within this one, itself included."""
    seen, waiting = {tree}, [tree]
    while waiting:
        BUDGET.spend(3)
        part = waiting.pop()
        yield part
        new = [arg for arg in dict.fromkeys(part.args) if arg not in seen]
        seen.update(new)
        waiting += new


def mentions(tree: Tree, names: Collection[str]) -> bool:
    """Whether one of the variables occurs in the tree, free or not."""
    if not tree.free.isdisjoint(names):
        return True
    return bool(names) and any(part.op == "var" and part.name in names for part in subtrees(tree))


def contains(tree: Tree, *ops: str) -> bool:
    return any(part.op in ops for part in subtrees(tree))


def within(over: Tree, term: Tree) -> Tree:
    """That the term is in the range: `in` in the reference."""
    if over.op == "integers":
        return TRUE
    if over.op == "from":
        return node("<=", over.args[0], term)
    if over.op == "between":
        return node("and", node("<=", over.args[0], term), node("<=", term, over.args[1]))
    return node("or", *[node("=", term, member) for member in over.args])


def provided(condition: Tree, tree: Tree) -> Tree:
    """The term or condition where the first is true, and undefined elsewhere."""
    if tree.is_condition:
        return node("and", node("=", node("provided", condition, const(0)), const(0)), tree)
    return node("provided", condition, tree)


def indicator(condition: Tree) -> Tree:
    return node("if", condition, const(1), const(0))


class Collected(NamedTuple):
    """The arguments of one of the COLLECTORS."""

    ranges: Terms
    condition: Tree
    members: Terms

    @staticmethod
    def of(tree: Tree) -> Collected:
        number = sum(arg.op in RANGES for arg in tree.args)
        return Collected(tree.args[:number], tree.args[number], tree.args[number + 1 :])

    def has(self, test: Callable[[Tree], Tree]) -> Tree:
        """That some member passes the test."""
        return quantify("exists", self.ranges, AND(self.condition, OR(*map(test, self.members))))


def fold(tree: Tree) -> Tree:
    """Simplifies one node."""
    op, args = tree.op, tree.args
    if op in ("and", "or"):
        return AND(*args) if op == "and" else OR(*args)
    if op == "if" and args[0].op in CONSTANTS:
        return args[1] if args[0] is TRUE else args[2]
    if op in ("=", "<=", "iff") and args[0] is args[1]:
        return TRUE
    if op == "provided":
        return args[1]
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
