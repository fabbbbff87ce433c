"""The formulas that `move` and `invariant` evidence owe."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from .arithmetic import LEAST
from .game import Move
from .limits import BUDGET, MAX_LIST, Point, require
from .statement import Problem, Reader
from .trees import (
    ALL,
    AND,
    COLLECTORS,
    FALSE,
    NOT,
    OR,
    QUANTIFIERS,
    TRUE,
    Collected,
    Terms,
    Tree,
    const,
    contains,
    fold,
    fresh,
    implies,
    node,
    put,
    quantify,
    rewrite,
    var,
    within,
)

Named = tuple[str, Tree]
Known = Callable[[Tree], Tree]  # Gives the condition under which P(t), grundy(t) or a recursive call is defined.


class Obligation(NamedTuple):
    name: str
    formula: Tree
    variables: tuple[str, ...]  # Those that a derivation sees, beside the parameters.


class Case(NamedTuple):
    params: Point | None  # None in the general case.
    fixed: Sequence[Point]  # The parameter values of all the fixed cases.


class Domain(NamedTuple):
    """Where P, grundy or a recursive function is known to be defined."""

    subject: str
    variables: tuple[str, ...]
    condition: Tree


def nat(terms: Iterable[Tree]) -> Tree:
    return AND(*[node("<=", const(0), term) for term in terms])


def same(these: Iterable[Tree], those: Iterable[Tree]) -> Tree:
    return AND(*[node("=", a, b) for a, b in zip(these, those)])


def is_lower(new: Sequence[Tree], old: Sequence[Tree]) -> Tree:
    """That a lexicographic measure drops, and not below zero."""
    return OR(*[AND(same(new[:i], old), nat([new[i]]), NOT(node("<=", old[i], new[i]))) for i in range(len(old))])


def nothing_known(_: Tree) -> Tree:
    return FALSE


def own_arguments(call: Tree, number: int) -> Terms:
    """Those of a call that are not the parameters before its function."""
    return call.args[len(call.args) - number :]


def known_in(domains: Sequence[Domain]) -> Known:
    def known(tree: Tree) -> Tree:
        own = [domain for domain in domains if domain.subject == (tree.name or tree.op)]
        return OR(*[put(each.condition, each.variables, own_arguments(tree, len(each.variables))) for each in own])

    return known


def defs(terms: Iterable[Tree], known: Known) -> Tree:
    return AND(*[defined(term, known) for term in terms])


def defined(tree: Tree, known: Known) -> Tree:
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
    if op in ("P", "grundy", "call"):
        return AND(defs(args, known), known(tree))
    if op == "provided":
        return AND(defined(args[0], known), args[0], defined(args[1], known))
    if op in QUANTIFIERS:
        over, body = args
        inner = defined(body, known)
        if op != "least":
            return throughout([over], inner, known)
        if contains(body, "call"):
            inner = OR(NOT(node("<=", var(over.name), tree)), inner)
        return AND(throughout([over], inner, known), node("exists", over, body))
    if op in COLLECTORS:
        ranges, condition, members = Collected.of(tree)
        inner = AND(defined(condition, known), OR(fold(NOT(condition)), defs(members, known)))
        has_member = quantify("exists", ranges, condition) if op in ("min over", "max over") else TRUE
        return AND(throughout(ranges, inner, known), has_member)
    bounds = [fold(node("<=", const(least), arg)) for least, arg in zip(LEAST.get(op, ()), args) if least is not None]
    return AND(*[defined(arg, known) for arg in args], *bounds)


def throughout(ranges: Sequence[Tree], condition: Tree, known: Known) -> Tree:
    """That the ranges are defined, and the condition holds at all their values."""
    for over in reversed(ranges):
        condition = AND(defs(over.args, known), fold(NOT(fold(node("exists", over, fold(NOT(condition)))))))
    return condition


class Obligations:
    """The building blocks of obligations, and what `move` evidence and the goal of a case owe."""

    def __init__(self, problem: Problem, known: Known = nothing_known) -> None:
        self.problem, self.known = problem, known
        self.x = tuple(map(var, problem.coordinates))

    def defs(self, *trees: Tree) -> Tree:
        return defs(trees, self.known)

    def at(self, tree: Tree, terms: Terms) -> Tree:
        return put(tree, self.problem.coordinates, terms)

    def pos(self, t: Terms) -> Tree:
        return AND(nat(t), self.at(self.problem.where, t))

    def covered(self, t: Terms) -> Tree:
        covers = self.problem.covers
        return AND(self.defs(*t), nat(t), self.at(AND(self.defs(covers), covers), t))

    def legal(self, m: Move) -> Tree:
        return AND(m.where, AND(*map(self.pos, m.parts)))

    def movedef(self, m: Move) -> Tree:
        where = self.defs(self.problem.where)
        parts = [tree for p in m.parts for tree in (self.defs(*p), implies(nat(p), self.at(where, p)))]
        return AND(self.defs(m.where), implies(m.where, AND(*parts)))

    def needs(self) -> Tree:
        def through_p(tree: Tree) -> Tree:
            if tree.op != "=" or tree.args[0].op != "grundy":
                return tree
            return node("if", node("=", tree.args[1], const(0)), node("P", *tree.args[0].args), tree)

        b = rewrite(self.problem.body, through_p)
        formula = AND(defined(b, lambda t: same(t.args, self.x) if t.op == "P" else FALSE), NOT(b))
        return rewrite(formula, lambda t: FALSE if t.op == "P" else const(0) if t.op == "grundy" else t)

    def of_move(self, m: Move, evidence: dict[str, Any], reader: Reader) -> Iterator[Named]:
        start, end = (reader.terms(evidence[key], len(self.x)) for key in ("from", "to"))
        choices = reader.terms(evidence["choices"], len(m.ranges))
        if self.problem.by_move:
            s, e = self.problem.by_move
            yield "move-stated", AND(self.defs(*s), self.defs(*e), same(s, start), same(e, end))
        yield "start-covered", self.covered(start)
        yield "end-covered", self.covered(end)
        ranges = [tree for over in m.ranges for tree in (self.defs(*over.args), within(over, var(over.name)))]
        legal = AND(self.defs(*choices), *ranges, self.movedef(m), self.legal(m), same(m.parts[0], end))
        yield "move-legal", self.at(put(legal, [over.name for over in m.ranges], choices), start)
        needs = self.needs()
        yield "start-needs-p", self.at(needs, start)
        yield "end-needs-p", self.at(needs, end)

    def of_goal(self, B: Tree, D: Tree, counterexample: Terms | None) -> Iterator[Named]:
        """B is the body, and D the condition that it is defined."""
        covers = self.problem.covers
        if counterexample is None:
            naturals = nat(map(var, self.problem.free))
            yield "consults", implies(naturals, AND(self.defs(covers), implies(covers, D)))
            yield "follows", implies(AND(naturals, covers), B)
        else:
            yield "consults", AND(self.covered(counterexample), self.at(D, counterexample))
            yield "follows", NOT(self.at(B, counterexample))


def in_case(problem: Problem, case: Case, formula: Tree) -> Tree:
    """Puts in the parameter values of a fixed case, or the premise of the general one, and folds."""
    if case.params is not None:
        return rewrite(put(formula, problem.params, map(const, case.params)), fold)
    k = tuple(map(var, problem.params))
    given = AND(nat(k), problem.admits, AND(*[NOT(same(k, map(const, other))) for other in case.fixed]))
    return rewrite(implies(given, formula), fold)


def obligations_of(problem: Problem, case: Case, owed: Iterable[Obligation]) -> list[Obligation]:
    obligations = [each._replace(formula=in_case(problem, case, each.formula)) for each in owed]
    if case.params is None:
        formula = defined(problem.admits, nothing_known)
        for length in problem.lengths:
            formula = AND(formula, implies(problem.admits, AND(defined(length, nothing_known), nat([length]))))
        formula = rewrite(implies(nat(map(var, problem.params)), formula), fold)
        obligations.insert(0, Obligation("params-defined", formula, problem.coordinates))
    return [each for each in obligations if each.formula is not TRUE]


def about(variables: tuple[str, ...], owed: Iterable[Named]) -> list[Obligation]:
    return [Obligation(name, formula, variables) for name, formula in owed]


def read_measure(texts: Sequence[str], reader: Reader) -> list[Tree]:
    require(len(texts) <= MAX_LIST, "size-limit", "a measure has more than {} terms", MAX_LIST)
    return [reader.term(text) for text in texts]


class Invariant(Obligations):
    """Derives what a formula F for P or grundy owes, on a region R and with a measure M."""

    def __init__(self, problem: Problem, known: Known, R: Tree, F: Tree, M: list[Tree]) -> None:
        super().__init__(problem, known)
        self.R, self.F, self.M = R, F, M
        self.gives_p = F.is_condition
        self.inside = AND(self.pos(self.x), R)
        self.has_sums = any(len(m.parts) > 1 for m in problem.moves)
        self.below: int | None = None  # F gives only the Grundy values below this.

    @staticmethod
    def read(problem: Problem, known: Known, evidence: dict[str, Any], reader: Reader) -> Invariant:
        reader, (kind, text) = reader.seeing(problem.coordinates), evidence["formula"]
        region = reader.condition(evidence["region"])
        formula = reader.condition(text) if kind == "p" else reader.term(text)
        invariant = Invariant(problem, known, region, formula, read_measure(evidence["measure"], reader))
        require(kind != "p" or not invariant.has_sums, "invariant", "sums need Grundy values")
        require(kind == "p" or not problem.is_misere, "invariant", "Grundy values are for normal play only")
        return invariant

    def descends(self, m: Move) -> Tree:
        conditions = []
        for p in m.parts:
            conditions += [self.at(self.R, p), is_lower([self.at(term, p) for term in self.M], self.M)]
        return AND(*conditions)

    def after(self, m: Move) -> Tree:
        return reduce(lambda a, b: node("xor", a, b), [self.at(self.F, p) for p in m.parts])

    def some(self, c: Callable[[Move], Tree]) -> Tree:
        return OR(*[quantify("exists", m.ranges, AND(self.legal(m), c(m))) for m in self.problem.moves])

    def every(self, m: Move, c: Tree) -> Tree:
        return ALL(m.ranges, implies(self.legal(m), AND(self.descends(m), c)))

    def reaches(self) -> Tree:
        smaller = node("between", const(0), node("-", self.F, const(1)), name=fresh("s"))
        return ALL([smaller], self.some(lambda m: node("=", self.after(m), var(smaller.name))))

    def in_region(self, owed: Iterable[Named]) -> Iterator[Named]:
        """That everything is defined, and then these formulas, each for the positions of the region."""
        where = self.problem.where
        yield "region-defined", implies(nat(self.x), AND(self.defs(where), implies(where, self.defs(self.R))))
        for name, formula in itertools.chain(self.definedness(), owed):
            yield name, implies(self.inside, formula)

    def for_values(self) -> Iterator[Named]:
        return self.in_region(self.for_p() if self.gives_p else self.for_grundy())

    def definedness(self) -> Iterator[Named]:
        yield "formula-defined", AND(self.defs(self.F), self.defs(*self.M))
        for number, m in enumerate(self.problem.moves, 1):
            formula = self.movedef(m)
            for over in reversed(m.ranges):
                formula = AND(self.defs(*over.args), ALL([over], formula))
            yield f"move-defined {number}", formula

    def for_p(self) -> Iterator[Named]:
        for number, m in enumerate(self.problem.moves, 1):
            yield f"stable {number}", implies(self.F, self.every(m, NOT(self.after(m))))
        wins = self.some(lambda m: AND(self.descends(m), self.after(m)))
        if self.problem.is_misere:
            can_move = self.some(lambda _: TRUE)
            yield "not-terminal", implies(self.F, can_move)
            wins = implies(can_move, wins)
        yield "reply", OR(self.F, wins)

    def for_grundy(self) -> Iterator[Named]:
        yield "natural", nat([self.F])
        is_cut_off = FALSE if self.below is None else node("<=", const(self.below), self.F)
        for number, m in enumerate(self.problem.moves, 1):
            yield f"changes {number}", self.every(m, OR(is_cut_off, NOT(node("=", self.after(m), self.F))))
        yield "reaches", self.reaches()

    def value_at(self, tree: Tree) -> Tree:
        """What the formula gives for a node P(t) or grundy(t). Any other node stays."""
        if tree.op == "P":
            value = self.at(self.F, tree.args)
            return value if self.gives_p else node("=", value, const(0))
        if tree.op == "grundy":
            return const(0) if self.gives_p else self.at(self.F, tree.args)
        return tree

    def for_claim(self, counterexample: Terms | None) -> Iterator[Named]:
        def known(tree: Tree) -> Tree:
            is_given = tree.op == "P" or (tree.op == "grundy" and not self.gives_p)
            return self.at(self.inside, tree.args) if is_given else FALSE

        body = self.problem.body
        return self.of_goal(rewrite(body, self.value_at), rewrite(defined(body, known), self.value_at), counterexample)
