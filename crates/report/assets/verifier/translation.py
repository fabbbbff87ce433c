"""Translates the conditions of a proof by automata into numbered formulas."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .automata import BOUND, Track
from .formulas import ALWAYS, NEVER, Formulas
from .limits import BUDGET, Rejected, require
from .primitives import Numeration, given_on
from .terms import Forms, Linear, TermTracks, in_fragment, log_of
from .trees import (
    COLLECTORS,
    CONSTANTS,
    CONTEXT,
    NOT,
    QUANTIFIERS,
    RANGES,
    TRUE,
    Collected,
    Terms,
    Tree,
    const,
    fresh,
    node,
    put,
    subtrees,
    var,
    with_args,
)

MAX_CASES = 200
MAX_EXPONENTS = 16
BRANCHING = ("if", "min", "max")
SEARCHES = ("least", "mex over")


class Place(NamedTuple):
    """Where a condition stands."""

    forms: Forms
    depth: int = 0  # The number of `exists` around it.
    cases: int = 0
    premises: tuple[int, ...] = ()  # Where one of these is false, the condition makes no difference.

    def assuming(self, premise: int) -> Place:
        return self._replace(premises=(*self.premises, premise))

    def deeper(self) -> Place:
        return self._replace(depth=self.depth + 1)

    def binding(self, name: str, form: Linear) -> Place:
        return self._replace(forms={**self.forms, name: form})


def first_of(ops: Collection[str], terms: Iterable[Tree]) -> Tree | None:
    """The first term with one of these operations: outermost, then leftmost, and within no range."""
    for term in terms:
        BUDGET.spend(2)
        found = term if term.op in ops else None if is_binder(term) else first_of(ops, term.args)
        if found:
            return found
    return None


def is_binder(tree: Tree) -> bool:
    return tree.op in QUANTIFIERS or tree.op in COLLECTORS


def with_term(condition: Tree, old: Tree, new: Tree) -> Tree:
    """Puts one term for another in the arguments of a condition, but not within a further quantifier."""

    def visit(tree: Tree) -> Tree:
        BUDGET.spend(2)
        if tree is old:
            return new
        return tree if is_binder(tree) or tree.size <= old.size else with_args(tree, list(map(visit, tree.args)))

    if condition.op == "exists" and condition.args[0].name in old.free:
        return with_args(condition, [visit(condition.args[0]), condition.args[1]])
    return with_args(condition, list(map(visit, condition.args)))


def summands(term: Tree) -> Iterator[Tree]:
    """The terms that are added up in some case of a term. A `least` counts as its variable, and a `mex` as its members."""
    if term.op in ("+", "-", "*", *BRANCHING):
        for arg in term.args[-2:]:
            yield from summands(arg)
    elif term.op == "mex over":
        for member in Collected.of(term).members:
            yield from summands(member)
    else:
        yield var(term.args[0].name) if term.op == "least" else term


def exponents_in(tree: Tree, forms: Forms) -> set[str]:
    """The variables of ranges that are to stand for logarithms. Any choice gives the same meaning, if it gives one."""
    exponents = {name for name, form in forms.items() if form.counts}
    links: list[tuple[list[Tree], list[Tree]]] = []  # If one of the first terms is an exponent, so are the second.
    for part in subtrees(tree):
        if part.op in ("pow", "digit"):
            exponents.update(term.name for term in summands(part.args[-1]) if term.op == "var")
        elif part.op in ("=", "<=", *RANGES):
            terms = [term for arg in part.args for term in summands(arg)]
            links.append((terms, [var(part.name)] if part.op in RANGES else terms))
    bound = {part.name for part in subtrees(tree) if part.op in RANGES}
    number = -1
    while number < len(exponents):
        number = len(exponents)
        BUDGET.spend(10 * len(links))
        for sources, targets in links:
            if any(term.op in ("valuation", "bit_length") or term.name in exponents for term in sources):
                exponents.update(term.name for term in targets if term.op == "var" and term.name in bound)
    return exponents


def offset_of(term: Tree) -> tuple[Tree, int]:
    """A term as another plus a constant."""
    if term.op in ("+", "-") and term.args[1].op == "const":
        inner, offset = offset_of(term.args[0])
        return inner, offset + (term.args[1].value if term.op == "+" else -term.args[1].value)
    return offset_of(node("+", *reversed(term.args))) if term.op == "+" and term.args[0].op == "const" else (term, 0)


class Translation:
    def __init__(self, numeration: Numeration) -> None:
        self.formulas = Formulas(numeration)
        self.terms = TermTracks(self.formulas)
        self.differences: list[int] = []  # Where a wide quantifier over exponents differs from the narrow one.

    def failure(self, obligation: Tree, tracks: Mapping[str, Track]) -> int:
        forms = {name: Linear.of(track) for name, track in tracks.items()}
        return self.formulas.opened(~self.condition(obligation, Place(forms)))

    def condition(self, tree: Tree, place: Place) -> int:
        BUDGET.spend(20)
        op, args = tree.op, tree.args
        if op in CONSTANTS:
            return ALWAYS if tree is TRUE else NEVER
        if op == "not":
            return ~self.condition(args[0], place)
        if op == "and":
            return self.conjunction(args, place)
        if op == "or":
            return ~self.conjunction(tuple(map(NOT, args)), place)
        if op == "deeper":
            return self.condition(args[0], place.deeper())
        if op == "iff":
            return self.formulas.make(op, self.condition(args[0], place), self.condition(args[1], place))
        if op == "if":
            return self.cases(*args, place=place)
        in_fragment(op in ("=", "<=", "given", "exists"), f"`{op}`")
        terms = args if op != "exists" else args[0].args if args[0].op == "among" else args[0].args[:1]
        branching = first_of(BRANCHING, terms)
        if branching:
            return self.split(tree, branching, place)
        search = first_of(SEARCHES, terms) if CONTEXT.version == 2 else None
        if search:
            return self.by_search(tree, search, place)
        if op == "exists":
            return self.exists(tree, place)
        if op == "given":
            return self.given(tree, place)
        a, b = (self.terms.form(arg, place.forms) for arg in args)
        return self.terms.equal(a, b) if op == "=" else self.terms.at_most(a, b)

    def conjunction(self, parts: Terms, place: Place) -> int:
        made = []
        for part in parts:
            made.append(self.condition(part, place))
            place = place.assuming(made[-1])
        return self.formulas.conjoin_all(made)

    def cases(self, *parts: Tree, place: Place) -> int:
        test = self.condition(parts[0], place)
        then = self.condition(parts[1], place.assuming(test))
        return self.formulas.choose(test, then, self.condition(parts[2], place.assuming(~test)))

    def split(self, tree: Tree, term: Tree, place: Place) -> int:
        require(place.cases < MAX_CASES, "size-limit", "cases are nested more than {} deep", MAX_CASES)
        a, b = term.args[-2:]
        test = term.args[0] if term.op == "if" else node("<=", a, b)
        branches = [with_term(tree, term, branch) for branch in ((b, a) if term.op == "max" else (a, b))]
        return self.cases(test, *branches, place=place._replace(cases=place.cases + 1))

    def by_search(self, tree: Tree, term: Tree, place: Place) -> int:
        """A condition on a `least` or a `mex` says that some value is that term's, and meets the condition."""
        if term.op == "least":
            over, test = term.args
        else:
            over = node("from", const(0), name=fresh("v"))
            test = NOT(Collected.of(term).has(lambda member: node("=", member, var(over.name))))
        values, others = (node(over.op, *over.args, name=fresh("v")) for _ in range(2))
        value, other = var(values.name), var(others.name)
        is_below = node("and", NOT(node("<=", value, other)), put(test, [over.name], [other]))
        # Both tests are made at one depth, which the operation "deeper" brings about.
        passes = node("deeper", put(test, [over.name], [value]))
        body = node("and", passes, NOT(node("exists", others, is_below)), with_term(tree, term, value))
        return self.condition(node("exists", values, body), place)

    def given(self, tree: Tree, place: Place) -> int:
        conditions: list[int] = []
        tracks: list[Track] = []
        for arg in tree.args:
            form = self.terms.form(arg, place.forms)
            conditions.append(self.terms.at_most(Linear(0), form))
            tracks.append(self.terms.track_for(form, after=tracks[-1] if tracks else None))
        are_natural = self.formulas.conjoin_all(conditions)
        return self.formulas.conjoin(are_natural, self.formulas.primitive(given_on, tree.name, tuple(tracks)))

    def one_of(self, name: str, values: Sequence[Tree], body: Tree, place: Place) -> int:
        inner = place.deeper()
        cases = [self.condition(body, inner.binding(name, self.terms.form(value, place.forms))) for value in values]
        return ~self.formulas.conjoin_all([~case for case in cases])

    def exists(self, tree: Tree, place: Place) -> int:
        over, body = tree.args
        if over.op == "among":
            return self.one_of(over.name, over.args, body, place)
        low, witness = self.terms.form(over.args[0], place.forms), Track(BOUND, place.depth)
        outer = {name: form for name, form in place.forms.items() if name != over.name}
        if CONTEXT.version == 2 and over.name in exponents_in(tree, outer):
            return self.exists_exponent(over, low, body, place)
        if over.name in over.free:  # The variable hides an outer one that its ends still mean.
            return self.exists(with_new_variable(tree), place)
        inner = place.deeper().binding(over.name, low.plus(Linear.of(witness)))
        bounds = [node("<=", var(over.name), high) for high in over.args[1:]]
        return self.formulas.make("exists", witness, self.conjunction((*bounds, body), inner))

    def exists_exponent(self, over: Tree, low: Linear, body: Tree, place: Place) -> int:
        self.terms.reads_digits = True
        if over.name in over.free:
            return self.exists(with_new_variable(node("exists", over, body)), place)
        if over.op == "between" and low.value() is not None and over.args[1].op == "const":
            values = range(low.constant, over.args[1].value + 1)
            if not values[MAX_EXPONENTS:]:
                return self.one_of(over.name, list(map(const, values)), body, place)
        in_fragment(self.terms.digit_base and low.is_sum_of_logs(), "this quantifier over exponents")
        formulas, witness, e = self.formulas, Track(BOUND, place.depth), var(over.name)
        exponent = log_of(witness).plus(Linear(low.constant))
        is_witness = formulas.conjoin(self.terms.is_power(witness), self.terms.at_most(low, exponent))
        inner = place.deeper().binding(over.name, exponent).assuming(is_witness)

        def quantifier(*conditions: Tree) -> int:
            return formulas.make("exists", witness, formulas.conjoin(is_witness, self.conjunction(conditions, inner)))

        if over.op == "from":
            return quantifier(body)
        if self.can_compare(node("<=", e, over.args[1]), inner):
            return quantifier(node("<=", e, over.args[1]), body)
        narrow, wide = quantifier(self.narrow_end(e, low.constant, over.args[1]), body), quantifier(body)
        self.differences.append(formulas.conjoin_all([*place.premises, wide, ~narrow]))
        return narrow

    def can_compare(self, comparison: Tree, place: Place) -> bool:
        try:
            self.condition(comparison, place)
        except Rejected as fault:
            if fault.rule != "fragment":
                raise
            return False
        return True

    def narrow_end(self, e: Tree, c: int, high: Tree) -> Tree:
        """A condition on an exponent, whose least value is c, which implies that it is at most `high`."""
        base, (term, d) = const(self.formulas.numeration.radix), offset_of(high)
        if term.op == "bit_length":
            return node("<=", node("pow", base, node("-", e, const(d + 1))), term.args[0])
        return node("<=", node("pow", base, node("-", e, const(c))), node("-", high, const(c - 1)))


def with_new_variable(quantifier: Tree) -> Tree:
    over, body = quantifier.args
    name = fresh("u")
    return node(quantifier.op, node(over.op, *over.args, name=name), put(body, [over.name], [var(name)]))
