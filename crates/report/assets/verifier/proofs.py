"""Turns what evidence owes into obligations, and hands them to the proof in its `by`."""

from __future__ import annotations

from typing import Any

from .evaluation import Evaluator
from .induction import Induction, axioms
from .limits import require
from .obligations import Case, Invariant, Obligation, Obligations, about, nothing_known, obligations_of
from .primitives import Numeration, declare_predicates
from .statement import Reader, Statement
from .steps import check_by_automata
from .symmetry import by_symmetry
from .trees import Terms


class Prover:
    """Checks the proofs of one case. Facts and lemmas stay known from one proof to the next."""

    def __init__(self, statement: Statement, case: Case, reader: Reader) -> None:
        self.statement, self.case, self.reader = statement, case, reader
        self.lemmas = axioms()

    def check(self, proof: tuple[str, Any], obligations: list[Obligation]) -> None:
        kind, content = proof
        if kind == "induction":
            Induction(self.statement.game.params, self.case, self.reader, self.lemmas).check(content, obligations)
        elif kind == "automata":
            check_by_automata(self.statement, content, obligations)
        else:
            is_fixed = self.case.params is not None
            require(is_fixed or not obligations, "fixed-params", "an evaluation needs fixed parameters")
            for name, formula, _ in obligations:
                require(not formula.free, "evaluation", "a coordinate occurs in the obligation `{}`", name)
                require(Evaluator().value(formula, {}), name.split()[0], "the obligation `{}` is false", name)


def check_move(statement: Statement, case: Case, evidence: dict[str, Any]) -> None:
    problem, reader, move = statement.problem, statement.reader(), statement.move(evidence["move"])
    require(len(move.parts) == 1, "move", "move {} leads to a sum", evidence["move"])
    require(statement.has_position, "move", "the claim has no free variables")
    owed = about(problem.coordinates, Obligations(problem).of_move(move, evidence, reader))
    declare_given(evidence["by"], statement.reader())  # They are checked, though this text cannot call them.
    Prover(statement, case, reader).check(evidence["by"], obligations_of(problem, case, owed))


def check_invariant(statement: Statement, case: Case, evidence: dict[str, Any], counterexample: Terms | None) -> None:
    problem, reader = statement.problem, statement.reader()
    declare_given(evidence["by"], reader)
    invariant = Invariant.read(problem, nothing_known, evidence, reader)
    owed = about(problem.coordinates, [*invariant.for_values(), *invariant.for_claim(counterexample)])
    obligations = by_symmetry(statement, obligations_of(problem, case, owed), evidence, reader)
    Prover(statement, case, reader).check(evidence["by"], obligations)


def declare_given(proof: tuple[str, Any], reader: Reader) -> None:
    kind, content = proof
    if kind == "automata":
        declare_predicates(content["given"], Numeration.read(content["numeration"]), reader)
