"""Reads the JSON of a certificate, and checks rule `format`."""

from __future__ import annotations

import itertools
import json
import re
from typing import Any, NamedTuple

from .limits import BUDGET, MAX_FILE, MAX_JSON_LEVELS, WIDE, Rejected, require


class OneOf(dict[str, Any]):
    """A choice between kinds. A kind that holds nothing has the shape None."""


class OrNull(NamedTuple):
    shape: Any


# A shape is a name, [shape] for an array, (shape, ...) for an array of fixed length, a dict for an object, or a OneOf.
# A range is the shape of the JSON numbers in it.
INTEGER, TEXT, BOOLEAN = "an integer", "a string", "true or false"
COUNT, FACTOR, POSITIVE = range(1 << 64), range(1 << 32), range(1, 1 << 32)
NUMBER, LITERAL = range(-(1 << 63), 1 << 63), range(-(1 << 31), 1 << 31)
TUPLE = [INTEGER]
ROW = {"at": TUPLE, "reply": TUPLE, "move": COUNT, "choices": TUPLE}
ENTRY = OneOf(n=ROW, p={"at": TUPLE, "followers": [ROW]}, terminal=TUPLE, grundy=(TUPLE, COUNT))
TEMPLATE = {"ranges": [(TEXT, TEXT, TEXT)], "stride": POSITIVE, "from": TEXT, "move": COUNT, "choices": TEXT}
STEP = OneOf(
    define=(TEXT, TEXT),
    use=(TEXT, TEXT),
    induct=TEXT,
    congruence=(TEXT, TEXT),
    obtain=(COUNT, [TEXT]),
    witness=(COUNT, [[TEXT]]),
    linear=[(FACTOR, LITERAL)],
    resolve=([LITERAL], [COUNT]),
    unfold=TEXT,
    cases=(COUNT, COUNT, TEXT),
)
LEMMA = {"name": TEXT, "all": [TEXT], "exists?": [TEXT], "statement": TEXT, "measure?": TEXT, "steps": [STEP]}
INDUCTION = {"lets": [TEXT], "lemmas": [LEMMA], "obligations": [(TEXT, [STEP])]}
SUPPLIED = {"greatest": [range(64)], "accepts": [BOOLEAN], "back_to": COUNT}
NUMERATION = OneOf(base=COUNT, fibonacci=None, supplied=SUPPLIED)
AUTOMATON = {"start": FACTOR, "accepts": [BOOLEAN], "layers": [[FACTOR]]}
TRACK = OneOf(free=COUNT, bound=COUNT, term=COUNT)
AUTOMATON_STEP = {"formula": NUMBER, "tracks": [TRACK], "automaton": AUTOMATON, "shadows?": [[FACTOR]]}
AUTOMATA = {"numeration": NUMERATION, "given": [(TEXT, AUTOMATON)], "steps": [AUTOMATON_STEP]}
PROOF = OneOf(evaluation=None, induction=INDUCTION, automata=AUTOMATA)
PAIRS = [(COUNT, COUNT)]
RENAMING = {"from": TEXT, "to": TEXT, "variables": PAIRS}
ABBREVIATION = {"within": TEXT, "condition": TEXT, "images": [OrNull(PAIRS)]}
FORMULA = OneOf(p=TEXT, grundy=TEXT)
PACKED = {"bits": FACTOR, "lines": [TEXT]}
VALUES = [range(1 << 16)]
EVIDENCE = OneOf(
    table=[ENTRY],
    large_table={"sides": [POSITIVE], "stride": POSITIVE, "templates": [TEMPLATE], "gaps": [NUMBER]},
    grundy_table={"sides": [POSITIVE], "stride": POSITIVE, "weights": [NUMBER], "packed": PACKED},
    period={
        "start": FACTOR,
        "period": FACTOR,
        "stride": FACTOR,
        "values?": VALUES,
        "packed?": PACKED,
        "rare?": {"mask": range(1 << 16), "alternating": BOOLEAN},
    },
    move={"from": TEXT, "to": TEXT, "move": COUNT, "choices": TEXT, "by": PROOF},
    invariant={
        "region?": TEXT,
        "formula": FORMULA,
        "measure": [TEXT],
        "renamings?": [RENAMING],
        "abbreviation?": ABBREVIATION,
        "by": PROOF,
    },
)
FUNCTION_ENTRY = {"name": TEXT, "arguments": [TEXT], "domain?": TEXT, "measure": [TEXT]}
LISTED_LEMMA = OneOf(
    values={"region?": TEXT, "formula": FORMULA, "below?": INTEGER, "measure": [TEXT]},
    functions=[{**FUNCTION_ENTRY, "formula": TEXT}],
    root={"of": COUNT, "argument": TEXT, "formula": TEXT},
    ends={"name": TEXT, "region?": TEXT, "measure": [TEXT]},
    recursion=[{**FUNCTION_ENTRY, "ensures?": TEXT}],
    fact={"name": TEXT, "all": [TEXT], "statement": TEXT},
    claim={"name": TEXT, "body": TEXT, "where?": TEXT},
)
EVIDENCE["lemmas"] = {
    "numeration?": NUMERATION,
    "given?": [(TEXT, AUTOMATON)],
    "recursive?": [[TEXT]],
    "list": [{"lemma": LISTED_LEMMA, "by?": PROOF, "evidence?": EVIDENCE}],
    "by": PROOF,
}
CERTIFICATE = {
    "version": COUNT,
    "statement": {"source": [TEXT], "set?": [(TEXT, INTEGER)], "up_to?": INTEGER},
    "verdict": OneOf(proved=None, refuted=None),
    "example": {"params": TUPLE, "position": TUPLE},
    "cases": [{"params?": TUPLE, "counterexample?": TEXT, "evidence": EVIDENCE}],
}


def read(value: Any, shape: Any, place: str) -> Any:
    """Returns a JSON value of this shape, with arrays as tuples, kinds as pairs, and None for keys left out."""
    if type(shape) is OrNull:
        return None if value is None else read(value, shape.shape, place)
    if (shape is None and value is None) or (shape is BOOLEAN and type(value) is bool):
        return value
    if shape is TEXT and type(value) is str and not re.search(r"[\ud800-\udfff]", value):
        return value
    if type(shape) is range and type(value) is int and value in shape:
        return value
    if shape is INTEGER and type(value) is int and value in NUMBER:
        return value
    if shape is INTEGER and type(value) is str and re.fullmatch("[+-]?[0-9]+", value):
        number = numeral(value.lstrip("+-")) * (-1 if value[0] == "-" else 1)
        if -WIDE <= number < WIDE:
            return number
    if type(shape) is list and type(value) is list:
        if type(shape[0]) is range and all(type(item) is int and item in shape[0] for item in value):
            return tuple(value)
        return tuple([read(item, shape[0], place) for item in value])
    if type(shape) is tuple and type(value) is list and len(value) == len(shape):
        return tuple([read(item, part, place) for item, part in zip(value, shape)])
    if type(shape) is OneOf and type(value) is str and value in shape and shape[value] is None:
        return value, None
    if type(shape) is OneOf and type(value) is dict and len(value) == 1 and value.keys() <= shape.keys():
        [(kind, content)] = value.items()
        return kind, read(content, shape[kind], kind)
    if type(shape) is dict and type(value) is dict:
        return read_object(value, shape, place)
    raise Rejected("format", f"in `{place}`: expected {describe(shape)}, found {json.dumps(value)[:60]}")


def describe(shape: Any) -> str:
    if isinstance(shape, range):
        return f"a number from {shape.start} to {shape.stop - 1}"
    if isinstance(shape, dict):
        return ("one of " if isinstance(shape, OneOf) else "an object with the keys ") + ", ".join(shape)
    if isinstance(shape, tuple):
        return f"an array of length {len(shape)}"
    return "an array" if isinstance(shape, list) else shape or "null"


def read_object(value: dict[str, Any], shape: dict[str, Any], place: str) -> dict[str, Any]:
    result = {}
    for marked, part in shape.items():
        key = marked.rstrip("?")
        # An array that may be left out is then empty, and cannot be null; but a tuple can, and so can values.
        if key != marked and type(part) is list and part is not TUPLE and part is not VALUES:
            result[key] = read(value.get(key, []), part, key)
        elif key != marked and value.get(key) is None:
            result[key] = None
        else:
            require(key in value, "format", "`{}` has no key `{}`", place, key)
            result[key] = read(value[key], part, key)
    for key in value:
        require(key in result, "format", "`{}` has the unknown key `{}`", place, key[:60])
    return result


def numeral(digits: str) -> int:
    """Forty digits are past every limit, so the rest, which would be slow to convert, is left off."""
    return int(digits.lstrip("0")[:40] or "0")


def load(data: bytes) -> dict[str, Any]:
    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        result = dict(pairs)
        require(len(result) == len(pairs), "format", "an object has a key twice")
        return result

    def integer(text: str) -> float:
        return float(text) if text == "-0" or len(text) > 21 else int(text)  # No shape takes a float.

    require(len(data) <= MAX_FILE, "size-limit", "the certificate is larger than 64 MiB")
    outside_strings = b"".join(data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    brackets = outside_strings.translate(None, bytes(set(range(256)) - set(b"[]{}")))
    levels = max(itertools.accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
    require(levels <= MAX_JSON_LEVELS, "format", "the JSON has more than {} levels", MAX_JSON_LEVELS)
    try:
        value = json.loads(data.decode("utf-8-sig"), object_pairs_hook=unique, parse_int=integer)
    except ValueError as error:
        raise Rejected("format", f"not JSON in UTF-8: {error}") from None
    if type(value) is dict and "version" in value:
        version = read(value["version"], COUNT, "version")
        require(version in (1, 2), "version", "this checker reads versions 1 and 2, not version {}", version)
    certificate: dict[str, Any] = read(value, CERTIFICATE, "certificate")
    return certificate


BASE_64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def unpack(packed: dict[str, Any], number: int) -> list[int]:
    """Reads so many packed numbers."""
    bits, text = packed["bits"], "".join(packed["lines"])
    require(1 <= bits <= 16, "packed", "a number has from 1 to 16 bits, not {}", bits)
    require(set(text) <= set(BASE_64), "packed", "a line has a character that is no digit")
    digits = (number * bits + 5) // 6
    require(len(text) == digits, "packed", "{} numbers take {} digits, not {}", number, digits, len(text))
    BUDGET.spend(number)
    BUDGET.keep((16 + bits) * number)
    binary = text.translate({ord(character): f"{value:06b}" for value, character in enumerate(BASE_64)})
    return [int(binary[start : start + bits], 2) for start in range(0, number * bits, bits)]
