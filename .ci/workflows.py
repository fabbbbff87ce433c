#!/usr/bin/env python3
"""Runs the commands of the workflows in docs/examples on the files of the tutorial.

The placeholder is this repository, so its last commit is what they install. Folders stand in for GitHub's checkout and
artifacts. MEXCERT is the built program, which makes the evidence that the tutorial commits.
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

ROOT = Path(__file__).resolve().parent.parent
# An optimised build would take minutes. This one has a folder of its own, so that it replaces no release binary.
QUICK_BUILD = {
    "CARGO_TARGET_DIR": str(ROOT / "target/ci-install"),
    "CARGO_PROFILE_RELEASE_OPT_LEVEL": "0",
    "CARGO_PROFILE_RELEASE_LTO": "off",
    "CARGO_PROFILE_RELEASE_CODEGEN_UNITS": "16",
}


def follow_tutorial(paper: Path) -> None:
    games = re.findall(r"```game bar.game\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL)
    paper.mkdir()
    (paper / "bar.game").write_text(games[-1], "utf-8")
    subprocess.run([os.environ["MEXCERT"], "prove", "bar.game", "--out", "evidence"], cwd=paper, check=True)


def expand(text: str, values: dict[str, str]) -> str:
    """An expression that has no value here would be a second placeholder, and is an error."""
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda expression: values[expression[1]], text)


def run_job(workflow: dict[str, Any], job: dict[str, Any], values: dict[str, str], scratch: Path) -> None:
    folder, artifacts = Path(tempfile.mkdtemp(dir=scratch)), scratch / "artifacts" / workflow["name"]
    env = {**os.environ, **QUICK_BUILD, "CARGO_INSTALL_ROOT": str(scratch)}
    env["PATH"] = f"{scratch / 'bin'}{os.pathsep}{env['PATH']}"
    env.update({name: expand(value, values) for name, value in workflow["env"].items()})
    for step in job["steps"]:
        action = step.get("uses", "").partition("@")[0]
        if action == "actions/checkout":
            shutil.copytree(scratch / "paper", folder, dirs_exist_ok=True)
        elif action == "actions/upload-artifact":
            shutil.copytree(folder / step["with"]["path"], artifacts / expand(step["with"]["name"], values))
        elif action == "actions/download-artifact" and step["with"]["merge-multiple"]:
            for artifact in artifacts.iterdir():
                shutil.copytree(artifact, folder / step["with"]["path"], dirs_exist_ok=True)
        else:
            subprocess.run(["bash", "-e", "-c", expand(step["run"], values)], cwd=folder, env=env, check=True)


def run_workflow(path: Path, scratch: Path) -> None:
    workflow = yaml.safe_load(path.read_text("utf-8"))
    for job in workflow["jobs"].values():
        instances = [{"vars.MEXCERT_REPOSITORY": ROOT.as_uri()}]
        for name, choices in job.get("strategy", {}).get("matrix", {}).items():
            instances = [{**values, f"matrix.{name}": choice} for values in instances for choice in choices]
        for values in instances:
            run_job(workflow, job, values, scratch)
    print(f"workflows: {path.name} runs")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        follow_tutorial(Path(scratch) / "paper")
        for path in sorted((ROOT / "docs/examples").glob("*.yml")):
            run_workflow(path, Path(scratch))


if __name__ == "__main__":
    main()
