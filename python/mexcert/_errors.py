"""The exceptions."""

from __future__ import annotations


class Error(Exception):
    """The base of the other exceptions of this package."""


class GameError(Error, ValueError):
    """Something is wrong in the game. `line` and `column` count from 1, and are `None` if it has no one place."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None, source: str = "") -> None:
        # With all of them in `args`, it can be pickled and so cross between processes.
        super().__init__(message, line, column, source)
        self.message = message
        self.line = line
        self.column = column
        self._source = source

    def __str__(self) -> str:
        if self.line is None or self.column is None:
            return self.message
        shown = "".join(character if character.isprintable() else " " for character in self._source)
        return f"{self.line}:{self.column}: {self.message}\n    {shown}\n    {'^':>{self.column}}"


class RequestError(Error, ValueError):
    """The other arguments do not fit the game, as when it has no claim of that name."""


class CertificateError(Error, ValueError):
    """The checker has found a fault in the certificate."""


class LimitError(Error):
    """The time, the memory or the checker's work ran out before there was an answer."""
