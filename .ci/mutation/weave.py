"""Source that holds many mutants, each behind a switch. `switch.rs` says which one is on."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from .choose import Change, Kind

SWITCH = "::mexcheck_language::switch::on"

# What goes before a switch and after the original, and how a mutant's text is set. An iterator must keep one type.
BEFORE = {"expression": "(", "iterator": "let mut items = Vec::new(); let original = "}
BRANCH = {
    "expression": ("{ ", " } else "),
    "statement": ("{", "} else "),
    "body": ("{ return ", "; } "),
    "iterator": ("{ items.extend(", "); None } else "),
}
AROUND_ORIGINAL = {
    "expression": ("{ ", " })"),
    "statement": ("{ ", " }"),
    "body": ("", ""),
    "iterator": ("{ Some({", "}) }; original.into_iter().flatten().chain(items)"),
}


@dataclass
class Woven:
    text: bytearray = field(default_factory=bytearray)
    # For each mutant's number, the bytes that hold its own text.
    branches: dict[int, range] = field(default_factory=dict)

    def write(self, text: str) -> None:
        self.text += text.encode()

    def begin(self, kind: Kind, texts: dict[int, str]) -> str:
        """Writes what goes before the original text of a site, and returns what goes after it."""
        if kind == "arm":
            (number,) = texts
            return f" if !{SWITCH}({number})"
        self.write(BEFORE.get(kind, ""))
        for number, text in texts.items():
            start = len(self.text)
            self.write(f"if {SWITCH}({number}) {text.join(BRANCH[kind])}")
            self.branches[number] = range(start, len(self.text))
        before, after = AROUND_ORIGINAL[kind]
        self.write(before)
        return after


def weave(source: bytes, changes: dict[int, Change]) -> Woven:
    """Only one mutant is on at a time, so a mutant's own text needs no switches, and nesting costs little."""
    sites: dict[tuple[int, int, Kind], dict[int, str]] = defaultdict(dict)
    for number, change in changes.items():
        sites[change.start, change.end, change.kind][number] = change.text
    woven = Woven()
    copied = 0
    unfinished: list[tuple[int, str]] = []

    def copy_up_to(place: int) -> None:
        nonlocal copied
        while unfinished and unfinished[-1][0] <= place:
            end, after = unfinished.pop()
            woven.text += source[copied:end] + after.encode()
            copied = end
        woven.text += source[copied:place]
        copied = place

    for start, end, kind in sorted(sites, key=lambda site: (site[0], -site[1])):
        copy_up_to(start)
        unfinished.append((end, woven.begin(kind, sites[start, end, kind])))
    copy_up_to(len(source))
    return woven


def edit(source: bytes, change: Change) -> bytes:
    """The source with this one change and no switch."""
    return source[: change.start] + change.text.encode() + source[change.end :]
