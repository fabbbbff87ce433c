"""The mutants and their names.

cargo-mutants changes operators and empties functions. A check can be lost in three more ways, which are added here:
a statement that only makes a call is dropped, or a `return Err(…)` under an `if`, or a part of a conjunction.
"""

from __future__ import annotations

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, Literal

from tree_sitter import Node

from .source import FOLDER_OF_PACKAGE, ROOT, ancestors, descendants, digest, enclosing, field, parse, parts, words

# What a switch stands in for. A mutant that can have none, such as one of a constant, is built alone.
Kind = Literal["expression", "statement", "arm", "body", "iterator", "alone"]
LONGEST_QUOTE = 70


@dataclass(frozen=True)
class Change:
    """The bytes of a file from `start` to `end` become `text`."""

    kind: Kind
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Mutant:
    name: str
    file: str
    line: int
    function: str
    function_digest: str
    change: Change


@dataclass(frozen=True)
class Found:
    place: Node
    description: str
    change: Change


def quote(text: bytes) -> str:
    line = " ".join(text.decode().split())
    return f"`{line}`" if len(line) <= LONGEST_QUOTE else f"`{line[:LONGEST_QUOTE].rstrip()}…`"


def text_of(node: Node, text: bytes) -> bytes:
    return text[node.start_byte : node.end_byte]


def replaced(kind: Kind, node: Node, text: str) -> Change:
    return Change(kind, node.start_byte, node.end_byte, text)


def ask_cargo_mutants() -> list[Any]:
    command = ["cargo", "mutants", "--list", "--json", *(f"--package={name}" for name in FOLDER_OF_PACKAGE)]
    listed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if listed.returncode != 0:
        raise SystemExit("cargo-mutants gave no list; `cargo install cargo-mutants` installs it")
    return list(json.loads(listed.stdout))


def byte_range(span: Any, text: bytes) -> tuple[int, int]:
    """cargo-mutants counts lines and characters from 1."""
    lines = text.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, lines))]
    start, end = (
        starts[place["line"] - 1] + len(lines[place["line"] - 1].decode()[: place["column"] - 1].encode())
        for place in (span["start"], span["end"])
    )
    return start, end


def convert(listed: Any, root: Node, text: bytes) -> Found | None:
    """Widens a mutant of cargo-mutants to a piece of syntax that can be switched as a whole."""
    start, end = byte_range(listed["span"], text)
    genre, new = listed["genre"], listed["replacement"]
    node = root.descendant_for_byte_range(start, end) or root

    def within(outer: Node) -> Change:
        edited = text[outer.start_byte : start] + f" {new} ".encode() + text[end : outer.end_byte]
        return replaced("expression", outer, edited.decode())

    if genre == "FnValue":
        function = next(
            outer for outer in ancestors(node) if outer.type == "function_item" and outer.start_byte < start
        )
        body = field(function, "body")
        change = Change("body", body.start_byte + 1, body.end_byte - 1, new)
        if iterator := re.fullmatch(r"-> impl Iterator<Item =(.*)>", listed["function"]["return_type"]):
            # With the type of the items named, a wrong one is an error in the mutant's own text.
            change = replace(change, kind="iterator", text=f"Vec::<{iterator[1]}>::from_iter({new}).into_iter()")
        return Found(body, f"return {new}", change)
    if genre == "MatchArm":
        arm = enclosing(node, "match_arm")
        pattern = field(arm, "pattern")
        # With a guard on each of its arms, only a bare wildcard is sure to keep a match exhaustive.
        has_wildcard = any(words(other).startswith("_ =>") for other in parts(enclosing(arm, "match_block")))
        change = replaced("arm" if has_wildcard else "alone", pattern, f"{text_of(pattern, text).decode()} if false")
        return Found(arm, f"delete the arm {quote(text_of(pattern, text))}", change)
    if genre == "MatchArmGuard":
        return Found(node, f"make the guard {quote(text[start:end])} {new}", replaced("expression", node, new))
    if genre == "StructField":
        whole = enclosing(node.parent or node, "struct_expression")
        rest = text[end : whole.end_byte].lstrip().removeprefix(b",")
        change = replaced("expression", whole, (text[whole.start_byte : start] + rest).decode())
        return Found(node, f"delete the field {quote(text[start:end])}", change)
    if genre not in ("BinaryOperator", "UnaryOperator"):
        raise SystemExit(f"a new kind of mutant: {listed['name']}")
    operation = node.parent or root
    if operation.type == "let_chain":
        return None  # Only `&&` may stand beside a `let`.
    # A new operator may bind more or less tightly, so the whole run of operators is written again.
    whole = operation
    while whole.parent and whole.parent.type == "binary_expression":
        whole = whole.parent
    old = text[start:end].decode()
    action = f"replace {old} with {new}" if new else f"delete {old}"
    return Found(node, f"{action} in {quote(text_of(operation, text))}", within(whole))


def is_refusal(statement: Node) -> bool:
    """Whether this is all of the block in `if … { return Err(…); }`."""
    block = statement.parent
    if not (words(statement).startswith("return Err(") and block and len(parts(block)) == 1):
        return False
    return bool(block.parent and block.parent.type == "if_expression")


def lost_checks(root: Node, text: bytes) -> Iterator[Found]:
    for node in descendants(root):
        if node.type == "expression_statement" and parts(node)[0].type in ("call_expression", "try_expression"):
            yield Found(node, f"drop {quote(text_of(node, text))}", replaced("statement", node, ""))
        elif node.type == "expression_statement" and is_refusal(node):
            condition = text_of(field(enclosing(node, "if_expression"), "condition"), text)
            yield Found(node, f"do not refuse if {quote(condition)}", replaced("statement", node, ""))
        elif node.type == "call_expression" and (function := words(field(node, "function"))).split("::")[-1] == "and":
            arguments = parts(field(node, "arguments"))
            if [argument.type for argument in arguments] == ["array_expression"]:
                for part in parts(arguments[0]):
                    # The empty conjunction is true.
                    change = replaced("expression", part, f"{function}([])")
                    yield Found(part, f"drop the conjunct {quote(text_of(part, text))}", change)


def item_name(item: Node) -> str:
    names = []
    for outer in ancestors(item):
        if outer.type == "impl_item":
            names.append(words(field(outer, "type")).split("<")[0])
        elif outer.type.endswith("_item"):
            names.append(words(field(outer, "name")))
    return "::".join(reversed(names))


def is_constant(item: Node) -> bool:
    modifiers = [words(child) for child in item.children if child.type == "function_modifiers"]
    return item.type != "function_item" or "const" in modifiers


def mutants_of_file(file: str, text: bytes, listed: list[Any]) -> Iterator[Mutant]:
    root = parse(text)
    converted = [convert(one, root, text) for one in listed]
    found = [one for one in converted if one] + list(lost_checks(root, text))
    seen: Counter[str] = Counter()
    for one in sorted(found, key=lambda one: one.place.start_byte):
        item = next(outer for outer in ancestors(one.place) if outer.type.endswith("_item"))
        function = f"{file.removeprefix('crates/')}: {item_name(item)}"
        name = f"{function}: {one.description}"
        seen[name] += 1
        if seen[name] > 1:
            name += f" #{seen[name]}"
        change = one.change
        if is_constant(item):
            change = replace(change, kind="alone")
        line = text.count(b"\n", 0, one.place.start_byte) + 1
        yield Mutant(name, file, line, function, digest(text_of(item, text)), change)


def choose(sources: dict[str, bytes]) -> list[Mutant]:
    listed = ask_cargo_mutants()
    return [
        mutant
        for file, text in sources.items()
        for mutant in mutants_of_file(file, text, [one for one in listed if one["file"] == file])
    ]
