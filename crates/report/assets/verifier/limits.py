"""Rejections, and the limits on what one certificate may cost."""

from __future__ import annotations

from typing import TypeVar

T = TypeVar("T")
Point = tuple[int, ...]


MAX_FILE = 64 << 20
MAX_JSON_LEVELS = 127
MAX_TEXT = 1 << 20
MAX_NESTING = 64
MAX_LIST = 64
MAX_RANGES = 128
MAX_LENGTH_WORK = 1_000_000
MAX_OPERATIONS = 200_000
MAX_LEVELS = 300
MAX_TEXT_OPERATIONS = 2_000_000
MAX_MONOMIALS = 256
MAX_DEGREE = 8
MAX_MEMORY = 1 << 30
TREE_SIZE = 300  # The bytes of one node, less its arguments.
ENTRY_SIZE = 100  # The bytes of one entry, while a list is built.
CALL_SIZE = 400  # The bytes of one remembered call, less its arguments.
DEFAULT_WORK = 500_000_000
WIDE = 1 << 127  # Values lie in [-WIDE, WIDE).


class Rejected(Exception):
    """The certificate breaks a rule."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(f"{rule}: {message}")
        self.rule, self.message = rule, message


def require(condition: object, rule: str, message: str, *details: object) -> None:
    if not condition:
        raise Rejected(rule, message.format(*map(show, details)))


def show(detail: object) -> str:
    return f"({', '.join(map(show, detail))})" if isinstance(detail, tuple) else str(detail)


class Budget:
    """What is left for the certificate at hand: steps of work, bytes of memory (estimated), and operations of text."""

    def reset(self, work: int) -> None:
        self.work, self.memory, self.text = work, MAX_MEMORY, MAX_TEXT_OPERATIONS
        self.trees = 0  # These stay until the end, so they are counted apart from the memory that is given back.

    def spend(self, steps: int) -> None:
        self.work -= steps
        if self.work < 0:
            raise Rejected("work-limit", "the check takes more steps than allowed; --work raises the limit")

    def keep(self, size: int) -> None:
        self.memory -= size
        require(self.memory >= TREE_SIZE * self.trees, "memory-limit", "the check needs more than 1 GiB")

    def write_out(self, operations: int) -> None:
        self.text -= operations
        require(self.text >= 0, "size-limit", "the text has more than {} operations in all", MAX_TEXT_OPERATIONS)


BUDGET = Budget()
