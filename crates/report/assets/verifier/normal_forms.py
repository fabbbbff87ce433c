"""The polynomials and formulas on which the steps of a derivation work."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Union

from .arithmetic import OPERATIONS, folded_value
from .limits import BUDGET, MAX_DEGREE, MAX_MONOMIALS, Rejected, require
from .symbols import Symbol, is_predicate
from .trees import CONSTANTS, CONTEXT, NOT, TRUE, Terms, Tree, const, node, var, within

Monomial = tuple[int, ...]  # The numbers of its atoms, in order.
Polynomial = frozenset[tuple[Monomial, int]]  # Monomials with their coefficients.
# An operation or the shape of a symbol, with its arguments. A variable is a name with no arguments.
Atom = tuple[Union[str, Tree], tuple[Polynomial, ...]]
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


def has_quantifier(formula: Formula) -> bool:
    BUDGET.spend(3)
    return any(map(has_quantifier, formula.parts)) if isinstance(formula, Junction) else isinstance(formula, Quantifier)


class NormalForms:
    """Turns trees into polynomials and formulas. Atoms are numbered as they are met, so that equal ones are equal."""

    def __init__(self) -> None:
        self.atoms: list[Atom] = []
        self.known: dict[Atom, Polynomial] = {}
        self.symbols: dict[Tree, Symbol] = {}

    def atom(self, op: str | Tree, *args: Polynomial) -> Polynomial:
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
        if op == "provided":
            return self.term(args[1], bindings)
        if op == "if":
            test = self.formula(args[0], bindings)
            if is_predicate(args[0]) or has_quantifier(test):
                if args[1:] == (const(1), const(0)):
                    return self.symbol(args[0], bindings)
                test = ge(minus(self.symbol(args[0], bindings), constant(1)))
            return self.choose(test, *self.terms(args[1:], bindings))
        return self.operation(op, *self.terms(args, bindings)) if op in OPERATIONS else self.symbol(tree, bindings)

    def symbol(self, tree: Tree, bindings: Bindings) -> Polynomial:
        """The atom of a term, or the indicator of a condition."""
        require(CONTEXT.version == 2, "normal-form", "a `sum`, or a quantifier inside a term, has no normal form")
        if tree not in self.symbols:
            self.symbols[tree] = Symbol(tree)
        symbol = self.symbols[tree]
        return self.atom(symbol.shape, *self.terms(tuple(symbol.arguments), bindings))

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
        if is_predicate(tree):
            p = minus(self.symbol(tree, bindings), constant(1))
            return ge(p) if positive else lt(p)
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
