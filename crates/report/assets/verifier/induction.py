"""Proofs by induction: lemmas, and derivations of the obligations."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from .limits import BUDGET, Rejected, require
from .normal_forms import (
    Atom,
    Bindings,
    Formula,
    Inequality,
    Junction,
    NormalForms,
    Polynomial,
    Quantifier,
    complement,
    constant,
    eq,
    ge,
    junction,
    lt,
    minus,
    ne,
    polynomial,
    value_of,
)
from .obligations import Case, Obligation
from .parser import Parser, Scope, bring_in
from .statement import Reader
from .symbols import VALUE, hole, meaning_of
from .trees import CONTEXT, Tree, node, quantify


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
SECOND_AXIOMS = {
    "digit-step": (
        "abc",
        "a >= 0 and b >= 2 and c >= 0 implies digit(a, b, c) = (if c = 0 then a mod b else digit(a div b, b, c - 1))",
    ),
    "valuation-step": (
        "ab",
        "a >= 1 and b >= 2 implies valuation(a, b) = (if a mod b = 0 then valuation(a div b, b) + 1 else 0)",
    ),
    "fib-step": ("a", "a >= 0 implies fib(a) = (if a <= 1 then a else fib(a - 1) + fib(a - 2))"),
    "gcd-step": ("ab", "a >= 0 and b >= 0 implies gcd(a, b) = (if b = 0 then a else gcd(b, a mod b))"),
    "floor_sqrt-root": ("ab", "a >= 0 and b >= 0 implies floor_sqrt(a, b) = isqrt(a * a * b)"),
    "floor_phi-root": ("a", "a >= 0 implies floor_phi(a) = (a + isqrt(5 * a * a)) div 2"),
}


def axioms() -> dict[str, Lemma]:
    lemmas = {}
    for name, (letters, text) in {**AXIOMS, **(SECOND_AXIOMS if CONTEXT.version == 2 else {})}.items():
        scope: Scope = {}
        names = tuple(bring_in(letter, scope) for letter in letters)
        lemmas[name] = Lemma(names, Parser(text, scope).whole(Parser.condition))
    return lemmas


class Induction:
    """Checks the lemmas of a proof in order and adds them to those known. Then it checks the derivations."""

    def __init__(self, params: Sequence[str], case: Case, reader: Reader, lemmas: dict[str, Lemma]) -> None:
        self.params, self.case, self.reader, self.lemmas = params, case, reader.inner(), lemmas

    def check(self, proof: dict[str, Any], obligations: Iterable[Obligation]) -> None:
        for text in proof["lets"]:
            Parser(text, self.reader.scope).whole(Parser.abbreviation)
        for lemma in proof["lemmas"]:
            self.check_lemma(lemma)
        derivations = dict(proof["obligations"])
        require(len(derivations) == len(proof["obligations"]), "derivation", "two derivations have the same name")
        for name, formula, names in obligations:
            require(name in derivations, "derivation", "the obligation `{}` has no derivation", name)
            self.derive(f"obligation `{name}`", Lemma(names, formula), self.reader.seeing(names), derivations[name])

    def check_lemma(self, given: dict[str, Any]) -> None:
        name, reader = given["name"], self.reader.inner()
        require(re.fullmatch("[A-Za-z0-9_]+", name), "lemma", "a lemma's name is made of letters, digits and `_`")
        require(name not in self.lemmas, "lemma", "there is already an axiom or lemma `{}`", name)
        names = tuple(map(reader.bring_in, given["all"]))
        inner = reader.inner()
        ranges = [node("integers", name=inner.bring_in(text)) for text in given["exists"]]
        formula = quantify("exists", ranges, inner.condition(given["statement"]))
        lemma = Lemma(names, formula, None if given["measure"] is None else reader.term(given["measure"]))
        self.derive(f"lemma `{name}`", lemma, reader, given["steps"])
        self.lemmas[name] = lemma

    def derive(self, title: str, goal: Lemma, reader: Reader, steps: Sequence[tuple[str, Any]]) -> None:
        memory, number = BUDGET.memory, 0
        try:
            derivation = Derivation(self, goal, reader)
            for number, (kind, content) in enumerate(steps, 1):
                derivation.facts.append(getattr(derivation, kind)(content))
            require(derivation.facts[-1] == Junction(False, ()), "derivation", "the last fact is not absurd")
        except Rejected as fault:
            raise Rejected(fault.rule, f"{title}: step {number}: {fault.message}") from None
        BUDGET.memory = memory  # The facts are dropped.


class Derivation:
    """The facts that follow if the goal is false. Each kind of step has a method of its name, which gives its fact."""

    def __init__(self, proof: Induction, goal: Lemma, reader: Reader) -> None:
        self.lemmas, self.goal, self.reader = proof.lemmas, goal, reader
        self.forms = forms = NormalForms()
        names, values = proof.params, proof.case.params
        self.params = forms.variables(names) if values is None else dict(zip(names, map(constant, values)))
        self.bindings = {**self.params, **forms.variables(goal.variables)}
        self.literals: dict[int, tuple[Polynomial, Formula]] = {}
        self.facts = [forms.formula(goal.formula, dict(self.bindings), False)]

    def term(self, text: str) -> Polynomial:
        return self.forms.term(self.reader.term(text), self.bindings)

    def terms(self, text: str, length: int) -> list[Polynomial]:
        return self.forms.terms(self.reader.terms(text, length), self.bindings)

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
        self.bindings[self.reader.bring_in(step[0])] = p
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

    def single_atom(self, text: str, rule: str) -> tuple[Polynomial, Atom]:
        p = self.term(text)
        single = len(p) == 1 and all(len(monomial) == 1 and coefficient == 1 for monomial, coefficient in p)
        require(single, rule, "the term is not one atom")
        [((number,), _)] = p
        return p, self.forms.atoms[number]

    def unfold(self, text: str) -> Formula:
        require(CONTEXT.version == 2, "unfold", "this step needs version 2")
        p, (shape, arguments) = self.single_atom(text, "unfold")
        if shape == "entry":
            return ge(p)
        if isinstance(shape, str):
            raise Rejected("unfold", "the term has no meaning to unfold")
        bindings = {hole(number): argument for number, argument in enumerate(arguments)}
        return self.forms.formula(meaning_of(shape), {**bindings, VALUE: p})

    def cases(self, step: tuple[int, int, str]) -> Formula:
        require(CONTEXT.version == 2, "derivation", "the step `cases` needs version 2")
        fact, new = self.fact(step[0]), self.forms.variables([self.reader.bring_in(step[2])])
        self.bindings.update(new)
        [c], numbers = new.values(), itertools.count()

        def at_least(value: int) -> Formula:
            return ge(minus(c, constant(value)))

        def at_most(value: int) -> Formula:
            return ge(minus(constant(value), c))

        def visit(f: Formula) -> Formula:
            BUDGET.spend(10)
            if not isinstance(f, Junction):
                return f
            if f.is_and or next(numbers) != step[1]:
                return junction(f.is_and, *map(visit, f.parts))
            named = [junction(False, at_most(i - 1), at_least(i + 1), part) for i, part in enumerate(f.parts, 1)]
            return junction(True, at_least(1), at_most(len(f.parts)), *named)

        return visit(fact)

    def congruence(self, step: tuple[str, str]) -> Formula:
        p, (op, these) = self.single_atom(step[0], "congruence")
        require(these or isinstance(op, Tree), "congruence", "the term is a variable")
        those = self.terms(step[1], len(these))
        if isinstance(op, Tree):
            other = self.forms.atom(op, *those)
        elif op == "if":
            test = value_of(those[0])
            other = self.forms.atom(op, *those) if test is None else those[1] if test >= 0 else those[2]
        else:
            other = self.forms.operation(op, *those)
        return junction(False, *map(ne, these, those), eq(p, other))

    def obtain(self, step: tuple[int, Sequence[str]]) -> Formula:
        fact, new = self.fact(step[0]), self.forms.variables(map(self.reader.bring_in, step[1]))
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
