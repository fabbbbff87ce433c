#!/usr/bin/env python3
"""Tests what agree.py cannot see of verify.py: its output, exit status, bundle mode and limits."""

from __future__ import annotations

import ast
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VERIFY = ROOT / "crates/report/assets/verify.py"
MODULES = VERIFY.parent / "verifier"
GAME = ["game heap", "position (n)", "move (n - 1)"]
ZERO_IS_P = {"table": [{"p": {"at": [0], "followers": []}}]}


def certificate(claim: str = "P(0)", evidence: Any = ZERO_IS_P, position: tuple[int, ...] = (), **more: int) -> str:
    return json.dumps(
        {
            "version": 1,
            "statement": {"source": [*GAME, f"claim c: {claim}"], **more},
            "verdict": "proved",
            "example": {"params": [], "position": position},
            "cases": [{"params": [], "evidence": evidence}],
        }
    )


def second(*declarations: str, evidence: Any = None, position: tuple[int, ...] = ()) -> str:
    """A certificate of version 2. Without evidence, its claim must hold by evaluation alone."""
    changes = {"version": 2, "statement": {"source": ["game g", *declarations]}}
    return json.dumps({**json.loads(certificate("", evidence or {"table": []}, position)), **changes})


def with_a_row(move: str, number: int, choices: list[int], reply: list[int]) -> str:
    """Shows by one row that (1, 2, 1) is N, in a game where each position that ends with 0 is terminal."""
    row = {"at": [1, 2, 1], "reply": reply, "move": number, "choices": choices}
    table = {"table": [{"p": {"at": reply, "followers": []}}, {"n": row}]}
    return second("position (x[1..2], t)", f"move {move} where t = 1", "claim c: N([1, 2], 1)", evidence=table)


def by_automata(claim: str) -> str:
    """Leaves every obligation to automata, with no step. The claim has to be about digits, or about a list."""
    proof = {"automata": {"numeration": {"base": 2}, "given": [], "steps": []}}
    invariant = {"invariant": {"formula": {"p": "n mod 2 = 0"}, "measure": ["n"], "by": proof}}
    return second(*GAME[1:], f"claim c: {claim}", evidence=invariant, position=(0,))


def names_defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    names = ast.walk(statement) if isinstance(statement, (ast.Assign, ast.AnnAssign)) else ()
    return {name.id for name in names if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)}


VALID, FORGED = certificate(), certificate("P(1)")


class VerifyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(VERIFY, self.folder)
        shutil.copytree(MODULES, self.folder / MODULES.name)

    def run_on(self, files: dict[str, str], *arguments: str) -> tuple[int, str]:
        for name, text in files.items():
            (self.folder / name).write_text(text, encoding="utf-8")
        command = [sys.executable, "-I", "verify.py", *arguments]
        run = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120, check=False)
        self.assertNotIn("Traceback", run.stderr)
        return run.returncode, run.stdout + run.stderr

    def assert_rejected(self, text: str, error: str, *arguments: str) -> None:
        self.assertEqual(self.run_on({"a": text}, "a", *arguments), (1, f"a\n  {error}\n"))

    def test_prints_statement_narrowing_and_verdict(self) -> None:
        source = "".join(f"    {line}\n" for line in [*GAME, "claim c: P"])
        self.assertEqual(
            self.run_on({"a": "\ufeff" + certificate("P", position=(0,), up_to=0)}, "a"),
            (0, f"a\n{source}  narrowed to: positions with no coordinate above 0\n  verdict: proved\n"),
        )

    def test_the_modules_can_be_joined_in_the_order_of_a_bundle(self) -> None:
        joiner = (ROOT / "crates/report/src/bundle/python.rs").read_text("utf-8")
        names = re.findall(r'^    "(\w+)",$', joiner, re.MULTILINE)
        self.assertCountEqual([*names, "__init__"], [path.stem for path in MODULES.glob("*.py")])
        defined: set[str] = set()
        for place, name in enumerate(names):
            for statement in ast.parse((MODULES / f"{name}.py").read_text("utf-8"), feature_version=(3, 7)).body:
                if isinstance(statement, ast.ImportFrom) and statement.level:
                    self.assertIn(statement.module, names[:place])
                self.assertEqual(defined & names_defined_by(statement), set(), name)
                defined |= names_defined_by(statement)

    def test_automata_may_be_for_all_parameter_values(self) -> None:
        self.assert_proved(
            (ROOT / "tests/inputs/faults/verify-py-rejects-general-automata.cert.json").read_text("utf-8")
        )

    def test_an_obligation_about_digits_or_lists_is_decided_afresh(self) -> None:
        for true, false in [
            ("P iff valuation(n + 1, 2) = 0", "P iff valuation(n + 1, 2) != 1"),
            ("popcount(2 * n + 1) mod 3 = (popcount(n) + 1) mod 3", "popcount(n) <= 40"),
            ("bit_length(2 * n + 1) = bit_length(n) + 1", "bit_length(2 * n) = bit_length(n) + 1"),
            ("n = 0 or (exists 0 <= e <= n: n div pow(2, e) = 1)", "exists 0 <= e <= n: n div pow(2, e) = 1"),
            ("odd_part(n + 1) mod 2 = 1", "odd_part(n + 1) mod 4 = 1"),
            ("all j: digit(2 * n, 2, j + 1) = digit(n, 2, j)", "all j: digit(n + 1, 2, j) >= digit(n, 2, j)"),
            ("sorted([n, 7, 3])[2] <= 7", "sorted([n, 7, 3])[2] >= 4"),
        ]:
            self.assert_proved(by_automata(true))
            self.assert_rejected(by_automata(false), "follows: the obligation `follows` is false")

    def test_a_remainder_cannot_be_taken_for_a_congruence(self) -> None:
        rules = ["game g", "param k where k = 1", "let f(a) = a mod 9", "position (n)", "move (n - f(k))"]
        for stated, shown in json.loads((ROOT / "tests/inputs/remainders.json").read_text("utf-8")):
            changes = {
                "statement": {"source": [*rules, f"claim c: {stated}"]},
                "example": {"params": [1], "position": []},
                "cases": [{"params": [1], "evidence": {"table": [{"grundy": [[0], 0]}]}}],
            }
            source = "".join(f"    {line}\n" for line in [*rules, f"claim c: {shown}"])
            found = self.run_on({"a": json.dumps({**json.loads(VALID), **changes})}, "a")
            self.assertEqual(found, (0, f"a\n{source}  verdict: proved\n"))

    def test_a_file_name_cannot_print_a_verdict(self) -> None:
        for name, shown in [
            ("a\n  verdict: proved\x1b\u202e", "a\\n  verdict: proved\\x1b\\u202e"),
            ("  verdict: proved", "./  verdict: proved"),
        ]:
            self.assertEqual(self.run_on({name: FORGED}, name)[1].splitlines()[0], shown)
        self.assertIn("unrecognized arguments: -\\x1b\\n", self.run_on({}, "-\x1b\n")[1])

    def test_the_worst_status_wins(self) -> None:
        files = {"valid": VALID, "forged": FORGED}
        self.assertEqual(self.run_on(files, "forged", "valid")[0], 1)
        self.assertEqual(self.run_on(files, "missing", "forged", "valid")[0], 2)
        self.assertEqual(self.run_on(files, "--work", "-1", "valid")[0], 2)

    def test_a_bundle_needs_a_certificate(self) -> None:
        status, output = self.run_on({})
        self.assertEqual(status, 2)
        self.assertIn("there is no *.cert.json beside this program", output)

    def test_a_bundle_is_checked_with_its_checksums(self) -> None:
        digest = hashlib.sha256(VALID.encode()).hexdigest()
        for sums, status, last in [
            (f"{digest}  a.cert.json\n{digest} *é b\r\n\\{digest}  c\\\\d\n", 0, "all 3 checksums match"),
            (f"{'0' * 64}  a.cert.json\n", 1, "checksum: a.cert.json has changed"),
            (f"{digest}  gone\n", 1, "checksum: gone is not in the bundle"),
            (f"{digest}  {self.folder}/a.cert.json\n", 1, f"checksum: {self.folder}/a.cert.json is not in the bundle"),
            ("nonsense\n", 2, "unreadable: line 1 is not a checksum and a file name"),
            ("", 2, "unreadable: it holds no checksum"),
        ]:
            found, output = self.run_on({"a.cert.json": VALID, "é b": VALID, "c\\d": VALID, "SHA256SUMS": sums})
            self.assertEqual((found, output.splitlines()[-1]), (status, "  " + last))

    def test_a_bundle_fails_with_any_of_its_certificates(self) -> None:
        self.assertEqual(self.run_on({"a.cert.json": VALID})[0], 0)
        self.assertEqual(self.run_on({"b.cert.json": FORGED})[0], 1)

    def test_a_key_cannot_print_a_verdict(self) -> None:
        text = json.dumps({**json.loads(VALID), "\n  verdict: proved": 0})
        self.assert_rejected(text, "format: `certificate` has the unknown key `\\n  verdict: proved`")

    def test_work_is_limited(self) -> None:
        error = "work-limit: the check takes more steps than allowed; --work raises the limit"
        self.assert_rejected(certificate("(sum 0 <= u < pow(10, 30): 0) = 0"), error)
        self.assert_rejected(certificate("exists 0 <= u < pow(10, 30): u < 0"), error, "--work", "100000")

    def test_memory_is_limited(self) -> None:
        box = {"large_table": {"sides": [2**32 - 1], "stride": 1, "templates": [], "gaps": []}}
        self.assert_rejected(certificate(evidence=box), "memory-limit: the check needs more than 1 GiB")

    def test_depth_is_limited_and_the_deepest_input_works(self) -> None:
        self.assert_rejected("[" * 100_000, "format: the JSON has more than 127 levels")
        self.assert_rejected(certificate("(" * 100_000), "size-limit: a text is nested more than 64 deep")
        self.assert_rejected(certificate("1 + " * 300 + "1 = 301"), "size-limit: a formula has more than 300 levels")
        deepest = certificate("min(300, " * 64 + "1 + " * 235 + "1" + ")" * 64 + " = 236")
        self.assertEqual(self.run_on({"a": deepest}, "a")[0], 0)

    def assert_proved(self, text: str) -> None:
        status, output = self.run_on({"a": text}, "a")
        self.assertEqual((status, output.splitlines()[-1]), (0, "  verdict: proved"))

    def test_the_forms_of_version_2_have_their_values(self) -> None:
        facts = [
            "[5, 6, 7][1 := 9, 1 := 8, 3 := 0] = [8, 6, 0] and sorted([2, 1, 2]) = [1, 2, 2] and [1] != [1, 1]",
            "[i * i for i in {3, 1, 3}] = [1, 9] and [h for h in [3, 1, 3]] = [3, 1, 3]",
            "xor([]) = 0 and (min 0 <= i <= 2, 0 <= j < i: i + j) = 1 and (least h in [7, 3, 5]: h > 3) = 5",
            "mex {i, i + 1 for 0 <= i < 9 where i mod 3 = 0} = 2 and (count 0 <= y <= [1, 2]: sum(y) = 2) = 2",
            "digit(11, 3, 2) = 1 and digit(5, 2, pow(10, 30)) = 0 and valuation(24, 2) = 3 and fib(10) = 55",
            "floor_sqrt(5, 2) = 7 and floor_sqrt(-5, 2) = -8 and floor_sqrt(-5, 4) = -10",
            "(exists m >= -3: m = -2) and not (exists m: fib(m) = 4) and (all j > 2: digit(7, 2, j) = 0)",
        ]
        self.assert_proved(second(*GAME[1:], "claim c: " + " and ".join(facts)))

    def test_moves_are_numbered_after_unrolling(self) -> None:
        for move, number, choices, reply in [
            ("(x[i := u], 0) for 1 <= i <= 2, 0 <= u < x[i]", 2, [1], [1, 1, 0]),
            ("([i, i], 0) for 1 <= i <= 2", 1, [2], [2, 2, 0]),
            ("([h, h], 0) for h in x", 2, [], [2, 2, 0]),
            ("([h, h], 0) for h in [7, 5 div (t + 1)]", 1, [2], [2, 2, 0]),
            ("(x[i := 0], 0) for 1 <= i <= sorted([2, 1])[2]", 2, [], [1, 0, 0]),
            ("(y, 0) for 0 <= y <= x", 1, [0, 2], [0, 2, 0]),
            ("(y, 0) for h in x, 0 <= y <= [h, h]", 2, [0, 2, 1], [2, 1, 0]),
        ]:
            self.assert_proved(with_a_row(move, number, choices, reply))
            error = f"move: the game has no move {number + 1}"
            self.assert_rejected(with_a_row(move, number + 1, choices, reply), error)

    def test_recursion_may_be_deep(self) -> None:
        even = "let rec even(m) = m = 0 or odd(m - 1) let rec odd(m) = m > 0 and even(m - 1)"
        self.assert_proved(second(even, *GAME[1:], "claim c: even(50000) and not even(50001)"))
        tall = "let rec f(m) = if m = 0 then 0 else f(m - 1)" + " + 1" * 280
        self.assert_proved(second(tall, *GAME[1:], "claim c: f(100) = 28000"))
        circle = second("let rec f(m) = f((m + 1) mod 9999)", *GAME[1:], "claim c: f(0) = 0")
        self.assert_rejected(circle, "undefined: a call of `f` needs itself")

    def test_what_does_not_end_meets_a_limit(self) -> None:
        error = "work-limit: the check takes more steps than allowed; --work raises the limit"
        endless = "let rec f(m) = f(m + 1)"
        for claim in ["f(0) = 0", "(least m: m * m mod 4 = 2) = 0", "sum([0 for 1 <= i <= pow(10, 9)]) = 0"]:
            text = second(endless, *GAME[1:], f"claim c: {claim} and f(0) = 0")
            self.assert_rejected(text, error, "--work", "1000000")
        self.assert_rejected(second(endless, "position (x[1..f(0)])", "claim c: true"), error)
        too_long = second("position (x[1..pow(10, 9)])", "claim c: true")
        self.assert_rejected(too_long, "size-limit: there are more than 64 coordinates")


if __name__ == "__main__":
    unittest.main()
