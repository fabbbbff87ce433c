"""The verdict and its cases."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .lemmas import LemmaList
from .limits import BUDGET, Point, Rejected, require
from .listing import listing
from .obligations import Case
from .periods import Period
from .proofs import check_invariant, check_move
from .statement import Statement
from .tables import GrundyTable, Instance, LargeTable, Table
from .trees import CONTEXT

TABLES: dict[str, Callable[[Statement, Point, Any], Instance]] = {
    "table": Table,
    "large_table": LargeTable,
    "grundy_table": GrundyTable,
    "period": Period,
}


def check_evidence(statement: Statement, case: Case, evidence: tuple[str, Any], text: str | None = None) -> None:
    """The text is that of the counterexample, if there is one."""
    kind, content = evidence
    counterexample = None if text is None else statement.reader().terms(text, len(statement.free))
    if kind == "move":
        check_move(statement, case, content)
    elif kind == "invariant":
        check_invariant(statement, case, content, counterexample)
    elif kind == "lemmas":
        LemmaList(statement, case, content, check_evidence).check(counterexample)
    elif case.params is None:
        raise Rejected("fixed-params", "this evidence needs fixed parameters")
    else:
        TABLES[kind](statement, case.params, content).reach_goal(counterexample)


def check_case(statement: Statement, case: dict[str, Any], must_hold: bool, fixed: Sequence[Point]) -> None:
    params, text, (kind, _) = case["params"], case["counterexample"], case["evidence"]
    statement = statement.at_lengths(dict(statement.stated["set"]) if params is None else statement.env(params))
    witnesses = (text is not None) + (kind == "move")
    if must_hold:
        require(witnesses == 0, "goal", "the body must hold, so there is no counterexample and no `move` evidence")
    else:
        require(witnesses == 1, "goal", "the body must fail, so there is either a counterexample or `move` evidence")
    require(kind == "move" or not statement.claim.by_move, "goal", "a claim with `by move` takes only `move` evidence")
    check_evidence(statement, Case(params, fixed), case["evidence"], text)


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
    text, memory = BUDGET.text, BUDGET.memory
    for case in cases:
        BUDGET.text, BUDGET.memory = text, memory
        check_case(statement, case, proved != statement.claim.fails, fixed)
