"""The symbols of a derivation in version 2: their shapes, and the meanings that the step `unfold` gives them."""

from __future__ import annotations

from .limits import BUDGET, require
from .trees import (
    ALL,
    COLLECTORS,
    INDICATES,
    NOT,
    RANGES,
    TRUE,
    Collected,
    Tree,
    const,
    implies,
    indicator,
    mentions,
    node,
    put,
    var,
    with_args,
    within,
)

VALUE = "#value"  # The variable that stands for the symbol's atom in its meaning.


def hole(number: int) -> str:
    """The variable for an argument of a shape."""
    return f"#hole {number}"


def is_indicated_call(tree: Tree) -> bool:
    return tree.op == "=" and tree.args[0].op == "call" and tree.args[0].value == INDICATES and tree.args[1] is const(1)


def is_predicate(tree: Tree) -> bool:
    return tree.op in ("P", "given") or is_indicated_call(tree)


class Symbol:
    """A tree, taken apart into its shape and its arguments. Bound variables are named in the order of their ranges."""

    def __init__(self, tree: Tree) -> None:
        self.arguments: list[Tree] = []
        self.ranges = 0
        if not tree.is_condition:
            self.shape = self.kept(tree, {})
        elif is_indicated_call(tree):
            self.shape = self.kept(tree.args[0], {})
        else:
            self.shape = indicator(self.part(tree, {}))

    def part(self, tree: Tree, bound: dict[str, Tree]) -> Tree:
        BUDGET.spend(10)
        while tree.op == "provided":
            tree = tree.args[1]
        if tree.is_condition or mentions(tree, bound):
            return self.kept(tree, bound)
        self.arguments.append(tree)
        return var(hole(len(self.arguments) - 1))

    def kept(self, tree: Tree, bound: dict[str, Tree]) -> Tree:
        if tree.op == "var":
            return bound[tree.name]
        if is_indicated_call(tree) and mentions(tree, bound):
            return node("=", self.kept(tree.args[0], bound), const(1))
        args = []
        for arg in tree.args:
            if arg.op in RANGES:
                ends = [self.part(end, bound) for end in arg.args]
                self.ranges += 1
                args.append(node(arg.op, *ends, name=f"#bound {self.ranges}"))
                bound = {**bound, arg.name: var(args[-1].name)}
            else:
                args.append(self.part(arg, bound))
        return node(tree.op, *args, name=tree.name, value=tree.value if tree.op == "call" else 0) if args else tree


def meaning_of(shape: Tree) -> Tree:
    op, args, v = shape.op, shape.args, var(VALUE)
    if op == "if":
        return node("if", args[0], node("=", v, const(1)), node("=", v, const(0)))
    if op in ("sum", "xor over"):
        return meaning_of_fold(shape)
    if op == "least":
        over, c = args
        found = implies(node("exists", over, c), node("and", within(over, v), put(c, [over.name], [v])))
        return node("and", found, ALL([over], implies(c, node("<=", v, var(over.name)))))
    require(op in COLLECTORS, "unfold", "the term has no meaning to unfold")
    parts = Collected.of(shape)
    if op == "mex over":
        smaller = node("between", const(0), node("-", v, const(1)), name="#smaller")
        is_reached = ALL([smaller], parts.has(lambda m: node("=", m, var(smaller.name))))
        return node("and", node("<=", const(0), v), NOT(parts.has(lambda m: node("=", m, v))), is_reached)
    if op == "code over":
        [over], [member] = parts.ranges, parts.members
        require(over.op == "between", "unfold", "the term has no meaning to unfold")
        entry = node("entry", v, node("+", node("-", var(over.name), over.args[0]), const(1)))
        has_negative = node("exists", over, NOT(node("<=", const(0), member)))
        return node("if", node("<=", const(0), v), ALL([over], node("=", entry, member)), has_negative)
    is_member = implies(parts.has(lambda _: TRUE), parts.has(lambda m: node("=", m, v)))
    is_passed = parts.has(lambda m: NOT(node("<=", v, m) if op == "min over" else node("<=", m, v)))
    return node("and", is_member, NOT(is_passed))


def meaning_of_fold(shape: Tree) -> Tree:
    """A `sum` or an `xor` is that over all but the last value of its first range, joined to its body at that value."""
    over, *rest = shape.args
    require(over.op in ("between", "among"), "unfold", "the term has no meaning to unfold")
    body = with_args(shape, rest) if rest[0].op in RANGES else rest[-1]
    *earlier, last = over.args

    def is_value(term: Tree) -> Tree:
        return node("=", var(VALUE), term)

    def with_last(term: Tree) -> Tree:
        return is_value(node("+" if shape.op == "sum" else "xor", term, put(body, [over.name], [last])))

    if over.op == "between":
        shorter = with_args(shape, [with_args(over, [*earlier, node("-", last, const(1))]), *rest])
        return node("if", node("<=", *over.args), with_last(shorter), is_value(const(0)))
    if not earlier:
        return with_last(const(0))
    others = with_args(over, earlier)
    shorter = with_args(shape, [others, *rest])
    return node("if", within(others, last), is_value(shorter), with_last(shorter))
