"""The trusted source files, and their syntax trees."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

ROOT = Path(__file__).resolve().parent.parent.parent
FOLDER_OF_PACKAGE = {"mexcheck": "crates/check", "mexcheck-language": "crates/language"}
PARSER = Parser(Language(tree_sitter_rust.language()))


def read_sources() -> dict[str, bytes]:
    """The text of each trusted file, by its path in the project."""
    paths = sorted(path for crate in FOLDER_OF_PACKAGE.values() for path in (ROOT / crate / "src").rglob("*.rs"))
    return {str(path.relative_to(ROOT)): path.read_bytes() for path in paths}


def digest(*texts: bytes) -> str:
    return hashlib.sha256(b"\0".join(texts)).hexdigest()[:16]


def parse(text: bytes) -> Node:
    # What is in a macro has no tree, so `vec![…]` is read as an array in the same place.
    return PARSER.parse(text.replace(b"vec![", b"    [")).root_node


def descendants(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from descendants(child)


def ancestors(node: Node | None) -> Iterator[Node]:
    """The node itself, and then those around it."""
    while node:
        yield node
        node = node.parent


def enclosing(node: Node, *kinds: str) -> Node:
    return next(outer for outer in ancestors(node) if outer.type in kinds)


def field(node: Node, name: str) -> Node:
    found = node.child_by_field_name(name)
    if found is None:
        raise SystemExit(f"this {node.type} has no {name}: {words(node)}")
    return found


def words(node: Node) -> str:
    return " ".join((node.text or b"").decode().split())


def parts(node: Node) -> list[Node]:
    """The children, less punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra]
