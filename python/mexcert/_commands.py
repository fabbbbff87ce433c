"""The functions. Each does what the command of its name does, and its keywords mean what the flags do.

A game or a certificate is given as text, as bytes, or as the `pathlib.Path` of a file.
"""

from __future__ import annotations

import csv
from collections.abc import Iterable, Mapping
from typing import Any, Literal, SupportsFloat, SupportsIndex

from ._errors import RequestError
from ._results import Checked, Counterexample, Finding, Follower, Picture, Result, Solution
from ._service import Reply, Source, Values, call, integer, integers, one_each, optional_integer, seconds, several_each


def claims(game: Source) -> list[str]:
    """The names of the game's claims, in order."""
    (outline,) = call("outline", game).answers
    return [claim["name"] for claim in outline["claims"]]


def prove(
    game: Source,
    claim: str,
    *,
    set: Mapping[str, SupportsIndex] | None = None,
    up_to: SupportsIndex | None = None,
    method: Literal["table", "period", "automata", "induction"] | None = None,
    timeout: SupportsFloat | SupportsIndex = 60,
    work: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
) -> Result:
    """Proves or refutes the claim of this name. The checker has accepted any certificate that it returns.

    `set` narrows the claim to one value of some parameters, as in `{"k": 5}`, and `up_to` to the positions whose
    coordinates are all at most that. After `timeout` seconds the verdict is unknown.
    """
    reply = call(
        "prove",
        game,
        threads,
        claims=[claim],
        set=one_each(set),
        up_to=optional_integer(up_to),
        methods=[] if method is None else [method],
        timeout=seconds(timeout),
        work=optional_integer(work),
    )
    (answer,) = reply.answers
    return Result(
        claim=answer["claim"],
        verdict=answer["verdict"],
        certificate=reply.file(answer.get("certificate")),
        narrowing=answer["narrowing"],
        counterexample=_counterexample(answer["counterexample"]) if "counterexample" in answer else None,
        reason=answer.get("reason"),
        warnings=tuple(answer["warnings"]),
        _details=_details(answer),
    )


def check(certificate: Source | None, *, work: SupportsIndex | None = None) -> Checked:
    """Runs the trusted checker alone. It raises `CertificateError` unless the certificate is valid."""
    (answer,) = call("check", _present(certificate), work=optional_integer(work)).answers
    return Checked(answer["claim"], answer["verdict"], answer["narrowing"], answer["text"])


def explain(
    certificate: Source | None,
    format: Literal["text", "markdown", "latex"] = "text",
    *,
    work: SupportsIndex | None = None,
) -> str:
    """Checks the certificate, and writes it out as an argument that a person can follow."""
    (answer,) = call("explain", _present(certificate), format=format, work=optional_integer(work)).answers
    return str(answer["explanation"])


def solve(
    game: Source,
    at: Values,
    *,
    set: Mapping[str, SupportsIndex] | None = None,
    timeout: SupportsFloat | SupportsIndex = 60,
) -> Solution:
    """The outcome and the Grundy value of one position and of its followers.

    The position is flat: the entries of a list stand in its place. One with a single coordinate may be an integer.
    """
    (answer,) = call("solve", game, at=[f"({integers(at)})"], set=one_each(set), timeout=seconds(timeout)).answers
    followers = answer["followers"]
    return Solution(
        position=tuple(answer["position"]),
        outcome=answer["outcome"],
        grundy=answer["grundy"],
        followers=None if followers is None else tuple(map(_follower, followers)),
        by=answer.get("by"),
        reason=answer.get("reason"),
    )


def table(
    game: Source,
    up_to: SupportsIndex,
    *,
    set: Mapping[str, SupportsIndex] | None = None,
    slice: Mapping[str, Values] | None = None,
    outcomes: bool = False,
    timeout: SupportsFloat | SupportsIndex = 60,
) -> list[dict[str, int | str]]:
    """A row for each position whose coordinates are all at most `up_to`. `pandas.DataFrame` takes them as they are.

    A row has the coordinates, `outcome` and, in normal play and unless `outcomes` is true, `grundy`. `slice` gives
    some coordinates values of their own, as in `{"y": range(4)}`.
    """
    (text,) = call(
        "table",
        game,
        up_to=integer(up_to),
        set=one_each(set),
        slice=several_each(slice),
        show="outcomes" if outcomes else None,
        timeout=seconds(timeout),
    ).answers
    rows = csv.DictReader(text.splitlines())
    return [{name: int(value) if value.isdigit() else value for name, value in row.items()} for row in rows]


def plot(
    game: Source,
    up_to: SupportsIndex,
    *,
    set: Mapping[str, SupportsIndex] | None = None,
    slice: Mapping[str, Values] | None = None,
    show: Literal["outcomes", "grundy"] | None = None,
    claim: str | None = None,
    timeout: SupportsFloat | SupportsIndex = 60,
) -> Picture:
    """The values of `table` as a picture. With `claim`, the positions at which that is false have a ring."""
    (svg,) = call(
        "plot",
        game,
        up_to=integer(up_to),
        set=one_each(set),
        slice=several_each(slice),
        show=show,
        claims=[] if claim is None else [claim],
        timeout=seconds(timeout),
    ).answers
    return Picture(svg)


def discover(
    game: Source,
    *,
    set: Mapping[str, Values] | None = None,
    timeout: SupportsFloat | SupportsIndex = 60,
    work: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
) -> list[Finding]:
    """Looks for descriptions of the P-positions and the Grundy values, from the rules alone, and tries to prove them."""
    reply = call(
        "discover", game, threads, set=several_each(set), timeout=seconds(timeout), work=optional_integer(work)
    )
    return [_finding(answer, reply) for answer in reply.answers]


def _present(certificate: Source | None) -> Source:
    if certificate is None:
        raise RequestError("there is no certificate; a claim whose verdict is unknown has none")
    return certificate


def _counterexample(found: dict[str, Any]) -> Counterexample:
    position = tuple(found["position"]) if "position" in found else None
    move = (tuple(found["move"][0]), tuple(found["move"][1])) if "move" in found else None
    return Counterexample(found["params"], position, move)


def _details(answer: dict[str, Any]) -> tuple[str, ...]:
    lines: list[str] = answer.get("reason", "").splitlines()
    if answer["covers"]:
        lines.append(f"covers: {answer['covers']}")
    if answer["where_false"]:
        lines.append(answer["where_false"])
    if answer["record"]:
        lines.append(f"to record it: {answer['record']}")
    if answer["nearby"]:
        lines.append(f"nearby: {answer['nearby']['text']}  # {answer['nearby']['standing']}")
    return tuple(lines)


def _follower(entry: dict[str, Any]) -> Follower:
    parts: Iterable[list[int]] = entry["sum"] if "sum" in entry else [entry["position"]]
    return Follower(tuple(map(tuple, parts)), entry["outcome"], entry["grundy"])


def _finding(answer: dict[str, Any], reply: Reply) -> Finding:
    automaton = answer.get("automaton", {})
    drawing = reply.file(automaton.get("drawing"))
    names = [answer.get("certificate"), automaton.get("drawing"), automaton.get("walnut")]
    names += automaton.get("custom_base", [])
    return Finding(
        verdict=answer["verdict"],
        claim=answer.get("claim"),
        text=answer.get("text"),
        params=answer["params"],
        certificate=reply.file(answer.get("certificate")),
        drawing=None if drawing is None else Picture(drawing.decode()),
        files={name: reply.files[name] for name in names if name is not None},
        _lines=answer["lines"],
    )
