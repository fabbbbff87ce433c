"""Evidence `lemmas`: formulas that are put into the statement, and facts that later derivations may use."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from .game import GroupParser
from .induction import Lemma
from .limits import MAX_LIST, Rejected, require
from .obligations import (
    Case,
    Domain,
    Invariant,
    Obligation,
    Obligations,
    about,
    defined,
    defs,
    in_case,
    is_lower,
    known_in,
    nat,
    obligations_of,
    own_arguments,
    read_measure,
)
from .parser import Scope
from .primitives import Numeration, declare_predicates
from .proofs import Prover
from .statement import Reader, Statement
from .trees import (
    ALL,
    AND,
    CONTEXT,
    NOT,
    TRUE,
    Terms,
    Tree,
    const,
    fold,
    fresh,
    implies,
    indicator,
    node,
    provided,
    put,
    rewrite,
    var,
    with_args,
    within,
)

CheckEvidence = Callable[[Statement, Case, tuple[str, Any]], None]


class FunctionEntry(NamedTuple):
    """What an entry of `functions` or of `recursion` says of its function."""

    name: str
    call: Tree  # at its arguments
    arguments: tuple[str, ...]
    body: Tree  # at its arguments
    domain: Tree
    measure: list[Tree]
    property: Tree  # its formula, or what it ensures

    def inside(self) -> Tree:
        return AND(nat(map(var, self.arguments)), self.domain)

    def at(self, tree: Tree, terms: Terms) -> Tree:
        return put(tree, self.arguments, terms)

    def is_below(self, terms: Terms, other: FunctionEntry) -> Tree:
        """That the measure at the terms is lower than that of the other entry at its own arguments."""
        return is_lower([self.at(term, terms) for term in self.measure], other.measure)


class LemmaList:
    """Each kind of lemma has a method of its name, which is given the lemma and its proof."""

    def __init__(self, statement: Statement, case: Case, evidence: dict[str, Any], check: CheckEvidence) -> None:
        require(CONTEXT.version == 2, "lemmas", "a list of lemmas needs version 2")
        self.statement, self.case, self.evidence, self.check_evidence = statement, case, evidence, check
        self.problem, self.groups = statement.problem, list(statement.game.groups)
        self.domains: list[Domain] = []
        self.known = known_in(self.domains)
        with_lets = Reader(statement.scope, statement.writer, may_consult=True)
        for texts in evidence["recursive"]:
            self.declare_group(texts, with_lets.scope)
        if evidence["given"]:
            require(evidence["numeration"], "lemmas", "given predicates need a numeration")
            declare_predicates(evidence["given"], Numeration.read(evidence["numeration"]), with_lets)
        self.prover = Prover(statement, case, with_lets)
        self.reader = with_lets.inner()
        for name in statement.game.lets:
            del self.reader.scope[name]
        self.formula_reader = Reader(self.reader.scope, statement.writer)  # A formula consults no position.

    def declare_group(self, texts: Sequence[str], scope: Scope) -> None:
        parser = GroupParser(" ".join("let rec " + text for text in texts), scope)
        names = parser.group(self.problem.params, self.statement.game.components)
        parser.check(not parser.peek() and len(names) == len(texts), "expected one function in each text")
        self.groups.append(names)
        functions = {**self.problem.functions, **self.statement.written_functions(scope, names)}
        self.problem = replace(self.problem, functions=functions)

    def check(self, counterexample: Terms | None) -> None:
        for number, item in enumerate(self.evidence["list"], 1):
            kind, lemma = item["lemma"]
            wanted, other = ("evidence", "by") if kind == "claim" else ("by", "evidence")
            try:
                require(item[wanted] and not item[other], "lemmas", "this lemma has `{}` and no `{}`", wanted, other)
                getattr(self, kind)(lemma, item[wanted])
            except Rejected as fault:
                raise Rejected(fault.rule, f"lemma {number}: {fault.message}") from None
        goal, body = Obligations(self.problem, self.known), self.problem.body
        owed = goal.of_goal(body, goal.defs(body), counterexample)
        self.prove(self.evidence["by"], about(self.problem.coordinates, owed))

    def prove(self, proof: tuple[str, Any], owed: Iterable[Obligation]) -> None:
        kind, content = proof
        if kind == "automata":
            fits = not self.evidence["given"] or content["numeration"] == self.evidence["numeration"]
            message = "a proof by automata here has the list's numeration, and no predicates of its own"
            require(fits and not content["given"], "lemmas", message)
        self.prover.check(proof, obligations_of(self.problem, self.case, owed))

    def put_in(self, change: Callable[[Tree], Tree]) -> None:
        self.problem = self.problem.changed(lambda tree: rewrite(tree, change))

    def add_fact(self, name: str, variables: tuple[str, ...], formula: Tree) -> None:
        require(name not in self.prover.lemmas, "lemmas", "there is already an axiom, fact or lemma `{}`", name[:60])
        self.prover.lemmas[name] = Lemma(variables, in_case(self.problem, self.case, formula))

    def values(self, lemma: dict[str, Any], proof: tuple[str, Any]) -> None:
        invariant, below = Invariant.read(self.problem, self.known, lemma, self.formula_reader), lemma["below"]
        if below is not None:
            require(below >= 1 and not invariant.gives_p, "lemmas", "`below` is at least 1, and is for `grundy`")
            require(not invariant.has_sums, "lemmas", "the value of a sum needs the whole values of its parts")
            invariant.below = below
        self.prove(proof, about(self.problem.coordinates, invariant.for_values()))

        def by_formula(tree: Tree) -> Tree:
            if tree.op != "P" and (tree.op != "grundy" or invariant.gives_p):
                return tree
            inside, value = invariant.at(invariant.inside, tree.args), invariant.value_at(tree)
            if below is not None and tree.op == "grundy":
                inside = AND(inside, node("<=", value, const(below - 1)))
            return provided(inside, value)

        def by_cut_off_formula(tree: Tree) -> Tree:
            sides = [side for side, arg in enumerate(tree.args) if arg.op == "grundy"]
            if tree.op not in ("=", "<=") or not sides:
                return tree
            args, side = list(tree.args), sides[0]
            greatest = below if (tree.op, side) == ("<=", 1) else below - 1
            guard = AND(invariant.at(invariant.inside, args[side].args), node("<=", args[1 - side], const(greatest)))
            args[side] = invariant.value_at(args[side])
            return provided(guard, with_args(tree, args))

        if below is not None:
            self.put_in(by_cut_off_formula)
        self.put_in(by_formula)

    def entries(self, given: Sequence[dict[str, Any]], key: str) -> list[FunctionEntry]:
        names, fault = [entry["name"] for entry in given], "the lemma must give the functions of one group, in order"
        require(names and names in self.groups, "lemmas", fault)
        for entry in given:
            has_arity = len(entry["arguments"]) == len(self.reader.scope[entry["name"]].arguments)
            require(has_arity, "lemmas", "`{}` has another number of arguments", entry["name"])
            has_length = len(entry["measure"]) == len(given[0]["measure"]) <= MAX_LIST
            require(has_length, "lemmas", "the measures of a group have one length, of at most {} terms", MAX_LIST)
        return [self.entry(entry, key) for entry in given]

    def entry(self, given: dict[str, Any], key: str) -> FunctionEntry:
        reader = (self.formula_reader if key == "formula" else self.reader).inner()
        call, own = reader.scope[given["name"]]
        arguments = tuple(map(reader.bring_in, given["arguments"]))
        a = tuple(map(var, arguments))
        function = self.problem.functions[call.name]
        domain = reader.condition(given["domain"])
        if key == "ensures":
            stated = reader.condition(given[key])
        else:
            stated = indicator(reader.condition(given[key])) if call.is_condition else reader.term(given[key])
        written = reader.written(put(call, own, a))
        return FunctionEntry(
            name=given["name"],
            call=written.args[0] if call.is_condition else written,
            arguments=arguments,
            body=put(function.body, function.arguments, a),
            domain=domain,
            measure=read_measure(given["measure"], reader),
            property=stated,
        )

    def functions(self, lemma: Sequence[dict[str, Any]], proof: tuple[str, Any]) -> None:
        entries = self.entries(lemma, "formula")
        by_name = {entry.call.name: entry for entry in entries}

        def by_formula(caller: FunctionEntry | None, tree: Tree) -> Tree:
            if tree.op != "call" or tree.name not in by_name:
                return tree
            g = by_name[tree.name]
            t = own_arguments(tree, len(g.arguments))
            lower = g.is_below(t, caller) if caller else TRUE
            return provided(AND(nat(t), g.at(g.domain, t), lower), g.at(g.property, t))

        owed = []
        for number, entry in enumerate(entries, 1):
            D, F, B = entry.domain, entry.property, rewrite(entry.body, partial(by_formula, entry))
            is_defined = AND(defined(F, self.known), defs(entry.measure, self.known), defined(B, self.known))
            descends = implies(nat(map(var, entry.arguments)), AND(defined(D, self.known), implies(D, is_defined)))
            owed.append(Obligation(f"calls-descend {number}", descends, entry.arguments))
            owed.append(Obligation(f"equation {number}", implies(entry.inside(), node("=", F, B)), entry.arguments))
        self.prove(proof, owed)
        self.put_in(partial(by_formula, None))

    def root(self, lemma: dict[str, Any], proof: tuple[str, Any]) -> None:
        d, reader = lemma["of"], self.formula_reader.inner()
        require(d < 1 << 32 and math.isqrt(d) ** 2 != d, "lemmas", "{} is a square, or is not below 2^32", d)
        n = var(reader.bring_in(lemma["argument"]))
        formula, m = reader.term(lemma["formula"]), var(fresh(lemma["argument"] + "_"))

        def f(term: Tree) -> Tree:
            return put(formula, [n.name], [term])

        def is_up_to(term: Tree, greatest: int) -> Tree:
            return within(node("between", const(0), const(greatest)), term)

        excess = node("-", node("-", f(node("+", n, m)), f(n)), f(m))
        shortfall = node("-", node("*", const(d), n), f(f(n)))
        owed = [
            ("root-defined", implies(nat([n]), AND(defined(formula, self.known), nat([formula])))),
            ("root-adds", implies(nat([n, m]), is_up_to(excess, 1))),
            ("root-squares", implies(nat([n]), is_up_to(shortfall, math.isqrt(d) + 1))),
        ]
        self.prove(proof, about((n.name, m.name), owed))

        def by_formula(tree: Tree) -> Tree:
            if tree.op != "floor_sqrt" or (tree.args[1].op == "const" and tree.args[1].value != d):
                return tree
            t, e = tree.args
            value = node("if", nat([t]), f(t), node("-", const(-1), f(node("-", const(0), t))))
            return provided(node("=", e, const(d)), value)

        self.put_in(by_formula)

    def ends(self, lemma: dict[str, Any], proof: tuple[str, Any]) -> None:
        problem = self.problem
        reader, x = self.reader.seeing(problem.coordinates), tuple(map(var, problem.coordinates))
        region, measure = reader.condition(lemma["region"]), read_measure(lemma["measure"], reader)
        plain = Invariant(problem, self.known, region, TRUE, measure)
        descends = [(f"descends {number}", plain.every(m, TRUE)) for number, m in enumerate(problem.moves, 1)]
        self.prove(proof, about(problem.coordinates, plain.in_region(descends)))

        is_p, value, facts = node("P", *x), node("grundy", *x), {}
        if not plain.has_sums:
            loses = NOT(plain.some(lambda m: node("P", *m.parts[0])))
            facts["outcome"] = node("iff", is_p, AND(plain.some(lambda _: TRUE), loses) if problem.is_misere else loses)
        if not problem.is_misere:
            valued = Invariant(problem, self.known, region, value, measure)
            is_kept = valued.some(lambda m: node("=", valued.after(m), value))
            facts["value"] = AND(nat([value]), NOT(is_kept), valued.reaches())
            facts["zero"] = node("iff", is_p, node("=", value, const(0)))
            self.domains.append(Domain("grundy", problem.coordinates, plain.inside))
        self.domains.append(Domain("P", problem.coordinates, plain.inside))
        for ending, fact in facts.items():
            self.add_fact(f"{lemma['name']}-{ending}", problem.coordinates, implies(plain.inside, fact))

    def recursion(self, lemma: Sequence[dict[str, Any]], proof: tuple[str, Any]) -> None:
        entries, owed = self.entries(lemma, "ensures"), []
        has_promise = any(entry["ensures"] is not None for entry in lemma)
        fault = "automata cannot prove a lemma `recursion` that has `ensures`"
        require(not has_promise or proof[0] != "automata", "lemmas", fault)
        for number, entry in enumerate(entries, 1):
            domains, hypotheses = list(self.domains), []
            for g in entries:
                ranges = [node("from", const(0), name=fresh("u")) for _ in g.arguments]
                u = tuple(var(over.name) for over in ranges)
                lower = AND(g.at(g.inside(), u), g.is_below(u, entry))
                domains.append(Domain(g.call.name, tuple(over.name for over in ranges), lower))
                hypotheses.append(rewrite(ALL(ranges, implies(lower, g.at(g.property, u))), fold))
            D, H = entry.domain, AND(*hypotheses)
            is_defined = AND(defs(entry.measure, self.known), implies(H, defined(entry.body, known_in(domains))))
            descends = implies(nat(map(var, entry.arguments)), AND(defined(D, self.known), implies(D, is_defined)))
            ensures = implies(entry.inside(), implies(H, implies(node("=", entry.call, entry.body), entry.property)))
            owed.append(Obligation(f"calls-descend {number}", descends, entry.arguments))
            owed.append(Obligation(f"ensures {number}", ensures, entry.arguments))
        self.prove(proof, owed)
        for entry in entries:
            self.domains.append(Domain(entry.call.name, entry.arguments, entry.inside()))
            fact = implies(entry.inside(), AND(node("=", entry.call, entry.body), entry.property))
            self.add_fact(entry.name + "-equation", entry.arguments, fact)

    def fact(self, lemma: dict[str, Any], proof: tuple[str, Any]) -> None:
        reader = self.reader.inner()
        names = tuple(map(reader.bring_in, lemma["all"]))
        naturals, S = nat(map(var, names)), reader.condition(lemma["statement"])
        owed = [("fact-defined", implies(naturals, defined(S, self.known))), ("fact", implies(naturals, S))]
        self.prove(proof, about(names, owed))
        self.add_fact(lemma["name"], names, implies(naturals, S))

    def claim(self, lemma: dict[str, Any], evidence: tuple[str, Any]) -> None:
        coordinates = self.problem.coordinates
        reader = self.statement.reader().seeing(coordinates)
        where = reader.condition(lemma["where"])
        reader.may_consult = True
        body = reader.condition(lemma["body"])
        require(evidence[0] != "move", "goal", "the body must hold, so there is no `move` evidence")
        other = self.statement.with_claim(body, where)
        self.check_evidence(other, self.case, evidence)
        covered = Obligations(other.problem).covered(tuple(map(var, coordinates)))
        self.add_fact(lemma["name"], coordinates, implies(covered, body))
