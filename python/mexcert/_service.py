"""Turns Python's values into a request for the compiled part, and its events into answers and exceptions."""

from __future__ import annotations

import json
import operator
import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, SupportsFloat, SupportsIndex, Union

from . import _native
from ._errors import CertificateError, Error, GameError, LimitError, RequestError

# The contents of a file, or its path.
Source = Union[str, bytes, "os.PathLike[str]"]
Values = Union[SupportsIndex, Iterable[SupportsIndex]]

_ERRORS = {"request": RequestError, "rejected": CertificateError, "limit": LimitError, "unsolved": LimitError}
# As many as the command line takes.
_MOST_THREADS = 1024


@dataclass(frozen=True)
class Reply:
    answers: list[Any]
    files: dict[str, bytes]

    def file(self, name: str | None) -> bytes | None:
        return None if name is None else self.files[name]


def call(command: str, source: Source, threads: SupportsIndex | None = None, **fields: object) -> Reply:
    """Notes become warnings, which point at the line that called the public function."""
    if isinstance(source, os.PathLike):
        fields["path"] = os.fsencode(source).decode(errors="replace")
    content = read(source)
    output = _native.serve(json.dumps({"command": command, **fields}), content, _thread_count(threads))
    answers = []
    for event in map(json.loads, output["events"]):
        if "error" in event:
            raise _exception(event["error"], content)
        if "note" in event:
            warnings.warn(event["note"], stacklevel=3)
        if "answer" in event:
            answers.append(event["answer"])
    return Reply(answers, output["files"])


def read(source: Source) -> bytes:
    if isinstance(source, os.PathLike):
        return Path(source).read_bytes()
    if isinstance(source, str):
        if "\n" not in source and source.endswith((".game", ".json")):
            raise RequestError(f"a string is taken as the text itself; for the file, pass pathlib.Path({source!r})")
        return source.encode()
    if isinstance(source, (bytes, bytearray, memoryview)):
        return bytes(source)
    raise TypeError(f"expected text, bytes or a path, and not {type(source).__name__}")


def integer(value: SupportsIndex) -> str:
    return str(int(operator.index(value)))


def optional_integer(value: SupportsIndex | None) -> str | None:
    return None if value is None else integer(value)


def integers(values: Values) -> str:
    """NumPy's arrays have `__index__` too, so whatever can be iterated over is."""
    each = values if isinstance(values, Iterable) else [values]
    return ",".join(map(integer, each))


def seconds(timeout: SupportsFloat | SupportsIndex) -> str:
    return repr(float(timeout))


def one_each(values: Mapping[str, SupportsIndex] | None) -> list[str]:
    return [f"{name}={integer(value)}" for name, value in (values or {}).items()]


def several_each(values: Mapping[str, Values] | None) -> list[str]:
    return [f"{name}={integers(value)}" for name, value in (values or {}).items()]


def _thread_count(threads: SupportsIndex | None) -> int:
    """Zero stands for one thread on each core."""
    if threads is None:
        return 0
    count = operator.index(threads)
    if not 1 <= count <= _MOST_THREADS:
        raise RequestError(f"threads must be from 1 to {_MOST_THREADS}")
    return count


def _exception(error: dict[str, Any], content: bytes) -> Error:
    if error["kind"] != "game":
        return _ERRORS[error["kind"]](error["message"])
    if error["place"] is None:
        return GameError(error["message"])
    start = error["place"]["start"]
    lines = call("decode", content).answers[0].split("\n")
    return GameError(error["message"], start["line"], start["column"], lines[start["line"] - 1])
