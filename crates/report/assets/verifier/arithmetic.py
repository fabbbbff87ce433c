"""The operations on integers, and where each is defined."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Collection, Sequence

from .limits import WIDE, Rejected, show


def power(a: int, b: int) -> int:
    if abs(a) <= 1:
        return int(a ** min(b, 2 + b % 2))
    return int(a**b) if (abs(a).bit_length() - 1) * b <= 127 else WIDE  # The caller refuses WIDE as too large.


def digit(a: int, base: int, place: int) -> int:
    return 0 if place >= a.bit_length() else int(a // base**place % base)


def valuation(a: int, base: int) -> int:
    exponent = 0
    while a % base == 0:
        a, exponent = a // base, exponent + 1
    return exponent


FIBONACCI = [0, 1]
while FIBONACCI[-1] < WIDE:
    FIBONACCI.append(FIBONACCI[-2] + FIBONACCI[-1])


def floor_sqrt(a: int, d: int) -> int:
    root = math.isqrt(a * a * d)
    return root if a >= 0 else -root - (root * root < a * a * d)


def mex(values: Collection[object], start: int = 0) -> int:
    """The least number from `start` on that is none of the values."""
    while start in values:
        start += 1
    return start


def code_entry(code: int, place: int) -> int:
    """From its lowest binary digit up, a code has each entry as that many ones, followed by a zero."""
    runs = bin(code)[:1:-1].split("0")
    return len(runs[place - 1]) if code >= 0 and 1 <= place <= len(runs) else 0


OPERATIONS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "xor": operator.xor,
    "&": operator.and_,
    "|": operator.or_,
    "min": min,
    "max": max,
    "gcd": math.gcd,
    "pow": power,
    "isqrt": math.isqrt,
    "popcount": lambda a: bin(a).count("1"),
    "bit_length": int.bit_length,
    "odd_part": lambda a: a // (a & -a),
    "floor_phi": lambda a: (a + math.isqrt(5 * a * a)) // 2,
    "digit": digit,
    "valuation": valuation,
    "fib": lambda i: FIBONACCI[i] if i < len(FIBONACCI) - 1 else WIDE,
    "floor_sqrt": floor_sqrt,
    "entry": code_entry,
    "=": operator.eq,
    "<=": operator.le,
    "iff": operator.eq,
    "not": operator.not_,
}
UNARY = {"not", "fib", "isqrt", "popcount", "bit_length", "odd_part", "floor_phi"}
# A partial operation is defined if each argument is at least this.
LEAST: dict[str, tuple[int | None, ...]] = {
    "div": (None, 1),
    "mod": (None, 1),
    "pow": (None, 0),
    "odd_part": (1,),
    "isqrt": (0,),
    "popcount": (0,),
    "bit_length": (0,),
    "floor_phi": (0,),
    "digit": (0, 2, 0),
    "valuation": (1, 2),
    "fib": (0,),
    "floor_sqrt": (None, 0),
}


def is_defined_at(op: str, values: Sequence[int]) -> bool:
    return all(least is None or least <= value for least, value in zip(LEAST.get(op, ()), values))


def apply(op: str, *values: int) -> int:
    if op in LEAST and not is_defined_at(op, values):
        raise Rejected("undefined", f"{op} is not defined at {show(values)}")
    result = OPERATIONS[op](*values)
    on_the_way = 5 * values[0] ** 2 if op == "floor_phi" else -min(values) if op == "gcd" else 0
    if op == "floor_sqrt":
        on_the_way = values[0] ** 2 * values[1]
    if not -WIDE <= result < WIDE or on_the_way >= WIDE:
        raise Rejected("overflow", f"{op} at {show(values)} does not fit in 128 bits")
    return result


def folded_value(op: str, values: Sequence[int]) -> int | None:
    try:
        return apply(op, *values)
    except Rejected:
        return None
