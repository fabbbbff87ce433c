"""Random edits of a certificate. Most leave the evidence as it is, and change what it is said to show."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from random import Random
from typing import Any

Certificate = dict[str, Any]

TOKEN = re.compile(r"[0-9]+|[A-Za-z_][A-Za-z0-9_]*|->|<=|>=|!=|:=|\.\.|\S")
# Words that can stand in for each other.
ALIKE = [
    ["+", "-", "*"],
    ["div", "mod"],
    ["xor", "&", "|"],
    ["=", "!=", "<", "<=", ">", ">="],
    ["and", "or", "iff", "implies"],
    ["exists", "all"],
    ["min", "max", "sum"],
    ["P", "N"],
    ["true", "false"],
    ["isqrt", "popcount", "bit_length", "odd_part", "floor_phi", "fib", "abs"],
    ["gcd", "pow", "valuation", "floor_sqrt"],
]


def changed_token(rng: Random, text: str) -> tuple[int, int, str]:
    """The start and end of one token, and something else that fits there."""
    tokens = list(TOKEN.finditer(text))
    names = sorted({token[0] for token in tokens if re.fullmatch("[a-z][0-9]?", token[0])})
    for token in rng.sample(tokens, len(tokens)):
        word = token[0]
        if word.isdigit():
            others = [str(abs(int(word) + step)) for step in (-1, -1, 1, 1, 2)]
        elif word in names:
            hole = f"({word} + 0 * (1 div abs({word} - {rng.randint(0, 6)})))"  # The same, wherever it is defined.
            others = [rng.choice(names), f"({word} + 1)", f"min({word}, {rng.randint(2, 9)})", hole]
        elif word in ("<", "<=") and rng.random() < 0.7:
            others = ["<", "<="]  # A range takes no other.
        else:
            others = next((words for words in ALIKE if word in words), [])
        if others := [other for other in others if other != word]:
            return token.start(), token.end(), rng.choice(others)
    return 0, 0, ""


def changed_text(rng: Random, text: str) -> str:
    start, end, new = changed_token(rng, text)
    return text[:start] + new + text[end:]


class Editor:
    def __init__(self, rng: Random, text: str, others: list[str]) -> None:
        """The others are certificates to borrow evidence from."""
        self.rng, self.others = rng, others
        self.certificate: Certificate = json.loads(text)

    def edit(self) -> list[str]:
        """Makes one edit, or a few. Returns their kinds."""
        edits: list[tuple[str, int, Callable[[], None]]] = [
            ("statement", 20, self.one_token),
            ("statement", 6, self.drop_clause),
            ("statement", 8, self.other_moves),
            ("statement", 8, self.exception),
            ("statement", 2, self.other_play),
            ("statement and evidence alike", 14, self.everywhere),
            ("coverage", 8, self.narrowing),
            ("coverage", 6, self.other_cases),
            ("verdict", 8, self.other_verdict),
            ("evidence", 22, self.deep_in_evidence),
            ("evidence", 2, self.borrow),
        ]
        chosen = self.rng.choices(edits, [weight for _, weight, _ in edits], k=self.rng.choice([1, 1, 1, 2, 2, 3]))
        for _, _, edit in chosen:
            edit()
        if self.rng.random() < 0.05:
            self.certificate["version"] = 2
        return sorted({kind for kind, _, _ in chosen})

    @property
    def source(self) -> list[str]:
        lines: list[str] = self.certificate["statement"]["source"]
        return lines

    def some_line(self, pattern: str) -> int | None:
        """The claim is picked more often than a rule."""
        places = [place for place, line in enumerate(self.source) if re.search(pattern, line)]
        return self.rng.choice(places + places[-1:]) if places else None

    def rewrite(self, pattern: str, change: Callable[[str], str]) -> None:
        if (place := self.some_line(pattern)) is not None:
            self.source[place] = change(self.source[place])

    def one_token(self) -> None:
        def other_digit(line: str) -> str:
            if self.rng.random() < 0.3:
                return line + self.rng.choice("01234")
            return line[:-1] + self.rng.choice("01234567")

        self.rewrite(
            "^(?!game |play )",
            lambda line: other_digit(line) if re.fullmatch(r"octal .\..+", line) else changed_text(self.rng, line),
        )

    def drop_clause(self) -> None:
        """A `where`, a claim's `for`, or one side of an `and`."""
        pattern = r" where .*?(?= by move |$)| for [^:]*(?=: )| and [^()]*?(?= and | where |:|$)"

        def without_one(line: str) -> str:
            clause = self.rng.choice(list(re.finditer(pattern, line)))
            return line[: clause.start()] + line[clause.end() :]

        self.rewrite(pattern, without_one)

    def other_moves(self) -> None:
        place = self.some_line("^move ")
        if place is None:
            self.source.insert(-1, f"move (n - {self.rng.randint(1, 9)}) where n = {self.rng.randint(1, 90)}")
        elif self.rng.random() < 0.3:
            del self.source[place]
        else:
            # After the last move, the numbers of the others stay as they are.
            last = max(place for place, line in enumerate(self.source) if line.startswith("move "))
            self.source.insert(self.rng.choice([last + 1, place]), changed_text(self.rng, self.source[place]))

    def exception(self) -> None:
        """The positions, a move or the body change at one value of a coordinate or a parameter."""
        text = "\n".join(self.source)
        declared = re.search(r"position \((.*?)\)", text)
        coordinates = [re.sub(r"\[.*", "[1]", name) for name in declared[1].split(", ")] if declared else ["n"]
        name = self.rng.choice(coordinates + re.findall(r"param (\w+)", text))
        usual = f"{name} != {self.rng.randint(0, 9)}"
        if self.rng.random() < 0.5:
            self.rewrite(
                "^(position|move|claim) ", lambda line: f"{line} {'and' if ' where ' in line else 'where'} {usual}"
            )
            return
        template = self.rng.choice([rf"\1(\2) and {usual}", rf"\1(\2) iff {usual}", rf"\1{usual} and (\2)"])
        body = r"^(claim [^:]*: (?:fails )?)(.*?)(?= where | by move |$)"
        self.rewrite(body, lambda line: re.sub(body, template, line))

    def other_play(self) -> None:
        if "play misere" in self.source:
            self.source.remove("play misere")
        else:
            self.source.insert(1, "play misere")

    def everywhere(self) -> None:
        """A forger would change the formulas of the evidence along with the statement."""
        line = self.source[self.some_line("^(?!game |play )") or 0]
        start, end, new = changed_token(self.rng, line)
        before = re.search(r"\w+\W*$|$", line[:start])
        after = re.match(r"\W*\w+|", line[end:])
        assert before and after
        left, right = self.rng.choice([(before[0], ""), ("", after[0]), (before[0], after[0])])
        old = re.compile(rf"(?<!\w){re.escape(left + line[start:end] + right)}(?!\w)")

        def replaced(string: re.Match[str]) -> str:
            return old.sub(lambda _: left + new + right, string[0])

        # In the strings that are no keys.
        self.certificate = json.loads(
            re.sub(
                r'"(?:[^"\\]|\\.)*"(:?)',
                lambda string: string[0] if string[1] else replaced(string),
                json.dumps(self.certificate),
            )
        )

    def narrowing(self) -> None:
        statement, step = self.certificate["statement"], self.rng.choice([-1, 1, 1, 2, 4])
        settings, kind = statement.get("set", []), self.rng.randrange(4)
        if statement.get("up_to") is not None and kind < 2:
            statement["up_to"] = int(statement["up_to"]) + step if kind else None
        elif settings and kind < 2:
            del settings[self.rng.randrange(len(settings))]
        elif kind == 0:
            statement["up_to"] = self.rng.randint(0, 12)
        else:
            self.shift_parameter(step)

    def shift_parameter(self, step: int) -> None:
        """In the claim, the example and the cases alike, so that only the evidence is left to object."""
        names = re.findall(r"param (\w+)", "\n".join(self.source))
        if not names:
            self.rewrite("^claim .* where ", lambda line: re.sub(r"\d+$", lambda n: str(abs(int(n[0]) + step)), line))
            return
        place = self.rng.randrange(len(names))
        for holder in [self.certificate["example"], *self.certificate["cases"]]:
            if len(holder.get("params") or []) > place:
                holder["params"][place] = int(holder["params"][place]) + step
        for setting in self.certificate["statement"].get("set", []):
            if setting[0] == names[place]:
                setting[1] = int(setting[1]) + step
        stated = rf"\b{names[place]} = (\d+)"
        self.rewrite(stated, lambda line: re.sub(stated, lambda n: f"{names[place]} = {int(n[1]) + step}", line))

    def other_cases(self) -> None:
        cases = self.certificate["cases"]
        case, kind = self.rng.choice(cases), self.rng.randrange(4)
        if kind == 0 and len(cases) > 1:
            cases.remove(case)
        elif kind == 1:
            values = self.certificate["example"]["params"]
            cases.append({**case, "params": [int(value) + self.rng.randint(0, 4) for value in values]})
        elif case.get("params") is None:
            case["params"] = self.certificate["example"]["params"][:]
        else:
            del case["params"]
            self.certificate["statement"].pop("set", None)
            self.rewrite("^claim ", lambda line: re.sub(r"^(claim \w+) for [^:]*", r"\1", line))

    def other_verdict(self) -> None:
        """The verdict or the `fails` changes, or both do, and the cases take the shape that is then asked for."""
        certificate, kind = self.certificate, self.rng.choice(["verdict", "fails", "both"])
        if kind != "verdict":
            toggle = r"^(claim [^:]*: )(fails )?"
            self.rewrite(
                toggle, lambda line: re.sub(toggle, lambda head: head[1] + ("" if head[2] else "fails "), line)
            )
        if kind != "fails":
            certificate["verdict"] = "refuted" if certificate["verdict"] == "proved" else "proved"
        if certificate["verdict"] == "refuted":
            certificate["cases"] = [
                {"params": certificate["example"]["params"][:], **self.rng.choice(certificate["cases"])}
            ]
        for case in certificate["cases"] if kind != "both" else []:
            if case.pop("counterexample", None) is None:
                at = [str(int(value) + self.rng.randint(0, 3)) for value in certificate["example"]["position"]]
                case["counterexample"] = f"({', '.join(at)})"

    def borrow(self) -> None:
        lender = self.rng.choice(json.loads(self.rng.choice(self.others))["cases"])
        self.rng.choice(self.certificate["cases"])["evidence"] = lender["evidence"]

    def deep_in_evidence(self) -> None:
        case = self.rng.choice(self.certificate["cases"])
        key = "counterexample" if "counterexample" in case and self.rng.random() < 0.3 else "evidence"
        case[key] = self.changed(case[key])

    def changed(self, value: Any) -> Any:
        """One edit, at a random depth."""
        rng = self.rng
        if isinstance(value, bool):
            return not value
        if isinstance(value, int):
            return rng.choice([value + 1, value + 1, value - 1, value - 1, 0, -value, 2 * value])
        if isinstance(value, str) and re.fullmatch("[A-Za-z0-9+/]{24,}", value):  # Packed numbers have no tokens.
            place = rng.randrange(len(value))
            return value[:place] + rng.choice("ABCD") + value[place + 1 :]
        if isinstance(value, str):
            return changed_text(rng, value)
        if isinstance(value, list) and value:
            place, other, kind = rng.randrange(len(value)), rng.randrange(len(value)), rng.randrange(20)
            if kind < 2:
                del value[place]
            elif kind == 2:
                value[place], value[other] = value[other], value[place]
            elif kind == 3:
                value.insert(other, json.loads(json.dumps(value[place])))
            else:
                value[place] = self.changed(value[place])
        elif isinstance(value, dict) and value:
            key = rng.choice([key for key in value if value[key] != []] or list(value))
            if key in ("region", "below", "domain", "ensures", "measure", "where", "rare") and rng.random() < 0.3:
                del value[key]
            elif key == "by" and rng.random() < 0.1:
                value[key] = rng.choice(["evaluation", {"induction": {"lets": [], "lemmas": [], "obligations": []}}])
            else:
                value[key] = self.changed(value[key])
        return value
