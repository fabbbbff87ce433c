#!/usr/bin/env python3
"""Tests what agree.py cannot see of verify.py: its output, exit status, bundle mode and limits."""

from __future__ import annotations

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
VERIFY = ROOT / "crates/report/assets/verify.py"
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


VALID, FORGED, PERIOD = certificate(), certificate("P(1)"), certificate(evidence={"period": {}})


class VerifyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(VERIFY, self.folder)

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

    def test_other_evidence_gets_no_verdict(self) -> None:
        message = "a\n  not checked: this program does not check evidence of the kind `period`\n"
        self.assertEqual(self.run_on({"a": PERIOD}, "a"), (3, message))

    def test_automata_for_all_parameter_values_get_no_verdict(self) -> None:
        text = (ROOT / "tests/inputs/faults/verify-py-rejects-general-automata.cert.json").read_text("utf-8")
        message = "a\n  not checked: this program does not check evidence of the kind `automata`\n"
        self.assertEqual(self.run_on({"a": text}, "a"), (3, message))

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
            self.assertEqual(self.run_on({name: PERIOD}, name)[1].splitlines()[0], shown)
        self.assertIn("unrecognized arguments: -\\x1b\\n", self.run_on({}, "-\x1b\n")[1])

    def test_the_worst_status_wins(self) -> None:
        files = {"valid": VALID, "forged": FORGED, "period": PERIOD}
        self.assertEqual(self.run_on(files, "period", "valid")[0], 3)
        self.assertEqual(self.run_on(files, "forged", "period", "valid")[0], 1)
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
        self.assert_rejected("[" * 100_000, "format: the JSON has more than 128 levels")
        self.assert_rejected(certificate("(" * 100_000), "size-limit: a text is nested more than 64 deep")
        self.assert_rejected(certificate("1 + " * 300 + "1 = 301"), "size-limit: a formula has more than 300 levels")
        deepest = certificate("min(300, " * 64 + "1 + " * 235 + "1" + ")" * 64 + " = 236")
        self.assertEqual(self.run_on({"a": deepest}, "a")[0], 0)


if __name__ == "__main__":
    unittest.main()
