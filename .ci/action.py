#!/usr/bin/env python3
"""Runs the commands of action.yml as GitHub would, with this checkout as the action and the tutorial as the paper.

Folders stand in for the runner's temporary folder and for the cache.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import yaml
from workflows import QUICK_BUILD, ROOT, expand, follow_tutorial

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))


class Runner:
    """One run of the action, on a machine that has only the cache in common with the earlier ones."""

    def __init__(self, scratch: Path, inputs: dict[str, str]) -> None:
        self.scratch = scratch
        self.temp = Path(tempfile.mkdtemp(dir=scratch))
        self.values = {"runner.temp": str(self.temp), "runner.os": "Linux", "runner.arch": "X64"}
        for name, declared in ACTION["inputs"].items():
            self.values[f"inputs.{name}"] = inputs[name] if name in inputs else declared["default"]
        self.printed = ""

    def run(self) -> int:
        for step in ACTION["runs"]["steps"]:
            if not self.is_due(step):
                continue
            if "uses" in step:
                self.use_cache(step)
            elif code := self.run_script(step):
                return code
        return 0

    def is_due(self, step: dict[str, Any]) -> bool:
        if "if" not in step:
            return True
        name, value = re.findall(r"^(\S+) != '(.*)'$", step["if"])[0]
        return bool(self.values[name] != value)

    def use_cache(self, step: dict[str, Any]) -> None:
        path = expand(step["with"]["path"], self.values)
        cached = self.scratch / expand(step["with"]["key"], self.values)
        if step["uses"].startswith("actions/cache/save@"):
            shutil.copytree(path, cached)
            return
        self.values[f"steps.{step['id']}.outputs.cache-hit"] = "true" if cached.exists() else ""
        if cached.exists():
            shutil.copytree(cached, path)

    def run_script(self, step: dict[str, Any]) -> int:
        outputs = self.temp / "outputs"
        outputs.write_text("")
        env = {**os.environ, **QUICK_BUILD, "GITHUB_ACTION_PATH": str(ROOT), "RUNNER_TEMP": str(self.temp)}
        env.update(GITHUB_OUTPUT=str(outputs), GITHUB_PATH=str(self.temp / "path"))
        env.update({name: expand(value, self.values) for name, value in step.get("env", {}).items()})
        command = ["bash", "-e", "-o", "pipefail", "-c", step["run"]]
        result = subprocess.run(
            command, cwd=self.scratch / "paper", env=env, stdout=subprocess.PIPE, text=True, check=False
        )
        self.printed += result.stdout
        for line in outputs.read_text().splitlines():
            name, _, value = line.partition("=")
            self.values[f"steps.{step['id']}.outputs.{name}"] = value
        return result.returncode


def expect(scratch: Path, code: int, says: str, **inputs: str) -> None:
    runner = Runner(scratch, inputs)
    found = runner.run()
    if found != code or says not in runner.printed:
        raise SystemExit(f"action: {inputs} should exit with {code} and say {says!r}; got {found}:\n{runner.printed}")


def documented_inputs() -> dict[str, str]:
    (text,) = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text("utf-8"), re.DOTALL)
    (job,) = yaml.safe_load(text)["jobs"].values()
    return dict(job["steps"][-1]["with"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        follow_tutorial(scratch / "paper")
        expect(scratch, 0, "2 of 2 claims of bar.game proved", **documented_inputs())
        expect(scratch, 0, "repaired: proved", game="bar.game")

        edited = "-my $(paper); 'draft'.game"
        text = (scratch / "paper/bar.game").read_text("utf-8")
        (scratch / "paper" / edited).write_text(text.replace("for k = 5", "for k = 3"), "utf-8")
        expect(scratch, 1, "UNPROVED  repaired", game=edited, certificates="evidence")
        expect(scratch, 1, "repaired: refuted", game=edited)
        expect(scratch, 0, "proved [only k = 5]", game=edited, flags="--claim refutation\n--set k=5\n")
    print("action: action.yml runs")


if __name__ == "__main__":
    main()
