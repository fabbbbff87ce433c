#!/usr/bin/env python3
"""Times mexcert beside its peers and prints the tables of docs/benchmarks.md.

Needs cargo, cc, GNU time and mona (Debian: time, mona), ogsolve 0.0.7 (cargo install ogsolve --version 0.0.7) and Z3
(pip install z3-solver).
The table `web` needs Chromium, and what web/build does.
"""

import argparse
import functools
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "target" / "release"
GAMES = ROOT / "tests" / "games"
LONG_PERIODS = ROOT / "certificates" / "octal-long"
Command = Sequence[object]

# Each side runs until it has had this many seconds, or this many runs.
SECONDS = 4.0
RUNS = 41
# How many copies of one large certificate are verified, and how many instances a sweep has.
COPIES = (10, 1000)
INSTANCES = (2000, 20_000)

# Each is the name of a row, a game and the flags of `prove`.
GROWTH = [
    (f"`mirror`, k = 4, up to {n}", "chocolate-bar-even", f"--set k=4 --up-to {n} --method table") for n in (278, 600)
] + [
    (f"`{claim}`, k = {k}", "chocolate-bar-solved", f"--claim {claim} --set k={k} --method automata")
    for claim, k in [("nim_sum", 403), ("nim_sum", 4031), ("repaired", 401), ("repaired", 4013)]
]
THEOREMS = [
    (f"`{claim}` of `{game}`", game, f"--claim {claim}")
    for game, claims in {
        "chocolate-bar": ["published_family", "false_for_every_k", "diagonal"],
        "chocolate-bar-solved": ["nim_sum", "repaired"],
        "halving-bar": ["one_padded"],
        "step-bar": ["even"],
        "take-up-to-k": ["values"],
        "wythoff": ["golden"],
        "octal-165": ["period"],
    }.items()
    for claim in claims
]
SWEEP = ("chocolate-bar", "--claim published_family --set k=5..4001")


def run(command: Command, code: int = 0) -> tuple[float, str]:
    """The wall time of the whole process, and what it printed."""
    words = [str(word) for word in command]
    start = time.perf_counter()
    result = subprocess.run(words, capture_output=True, text=True, check=False)
    elapsed = time.perf_counter() - start
    if result.returncode != code:
        sys.exit(f"{' '.join(words)} exited with {result.returncode}:\n{result.stdout}{result.stderr}")
    return elapsed, result.stdout + result.stderr


def medians(*sides: Callable[[], float]) -> list[float]:
    """The sides take turns, so that both meet the same state of the machine."""
    times: list[list[float]] = [[] for _ in sides]
    while waiting := [i for i, taken in enumerate(times) if sum(taken) < SECONDS and len(taken) < RUNS]:
        for i in waiting:
            times[i].append(sides[i]())
    return [statistics.median(taken) for taken in times]


def timed(command: Command, says: str = "", code: int = 0) -> Callable[[], float]:
    def once() -> float:
        elapsed, printed = run(command, code)
        if says not in printed:
            sys.exit(f"{command[0]} did not print {says!r}:\n{printed}")
        return elapsed

    return once


def seconds(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 0.1 else f"{value:.2f} s"


def size(count: int) -> str:
    return f"{count / 1e3:.1f} kB" if count < 1e6 else f"{count / 1e6:.1f} MB"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


@dataclass
class Proof:
    """One `mexcert prove`, always into an empty folder."""

    game: Path
    flags: str
    out: Path
    programs: Path = BIN
    code: int = 0

    def command(self) -> Command:
        shutil.rmtree(self.out, ignore_errors=True)
        return [self.programs / "mexcert", "prove", self.game, *self.flags.split(), "--out", self.out]

    def once(self) -> float:
        return run(self.command(), self.code)[0]

    def costs(self) -> list[str]:
        """The certificate's size, the time to check it, and the peak memory of `prove`."""
        peak = int(run(["time", "--format=%M", *self.command()], self.code)[1].split()[-1])
        (certificate,) = self.out.iterdir()
        (check,) = medians(timed([BIN / "mexcheck", certificate]))
        return [size(certificate.stat().st_size), seconds(check), f"{peak / 1024:.0f} MiB"]


def nim(heaps: int, scratch: Path) -> Path:
    names = [f"h{i}" for i in range(heaps)]
    lines = ["game nim", f"position ({', '.join(names)})"]
    for name in names:
        lines.append(f"move ({', '.join('u' if other == name else other for other in names)}) for 0 <= u < {name}")
    path = scratch / f"nim-{heaps}.game"
    path.write_text("\n".join([*lines, f"claim bouton: P iff {' xor '.join(names)} = 0"]))
    return path


def compare(work: str, proof: Proof, peer: str, rival: Callable[[], float], target: object) -> None:
    ours, theirs = medians(proof.once, rival)
    row(work, seconds(ours), f"{peer}, {seconds(theirs)}", f"{ours / theirs:.3f}", target, *proof.costs())


def peers(scratch: Path) -> None:
    def mona(game: str, number: int) -> Callable[[], float]:
        path = scratch / "input.mona"
        path.write_text(run([sys.executable, ROOT / "bench/peers/mona.py", game, number])[1])
        return timed(["mona", "-q", path], "Formula is valid")

    table("work", "`prove`", "peer", "ratio", "target", "certificate", "`mexcheck`", "peak memory")
    out = scratch / "out"
    for k, target in [(3, 1.0), (127, 1.0), (511, 1.0), (4095, 0.1)]:
        proof = Proof(GAMES / "chocolate-bar-solved.game", f"--claim nim_sum --set k={k}", out)
        compare(f"`nim_sum`, k = {k}", proof, "MONA", mona("bar", k), target)
    compare("Nim, 8 heaps", Proof(GAMES / "nim-8.game", "", out), "MONA", mona("nim", 8), 1.0)
    compare("Nim, 16 heaps", Proof(nim(16, scratch), "", out), "MONA", mona("nim", 16), 0.8)
    run(["cc", "-O2", ROOT / "bench/peers/plain.c", "-o", scratch / "plain"])
    proof = Proof(GAMES / "chocolate-bar-even.game", "--set k=4 --up-to 600", out)
    plain = functools.cache(timed([scratch / "plain", 4, 600]))
    compare("`mirror`, k = 4, up to 600", proof, "`plain.c`", plain, 0.03)
    proof = replace(proof, flags=f"{proof.flags} --method table")
    compare("the same with `--method table`", proof, "`plain.c`", plain, "none")


def wide(scratch: Path) -> None:
    table("work", "`prove`", "peer", "ratio", "target", "certificate", "`mexcheck`", "peak memory")
    out = scratch / "out"
    for heaps, reach, target in [(7, 4, 0.5), (8, 6, "none")]:
        proof = Proof(GAMES / f"circular-{heaps}-{reach}.game", "", out)
        z3 = timed([sys.executable, ROOT / "bench/peers/circular.py", heaps, reach])
        compare(f"circular Nim, {reach} of {heaps} heaps", proof, "Z3", z3, target)

    table("work", "`prove`", "target", "certificate", "`mexcheck`", "peak memory")
    for work, game, limit in [
        ("circular Nim, 4 of 6 heaps, by automata", "circular-6-4", "2 s"),
        ("slow Moore's Nim, 3 of 6 heaps, from sorted heaps", "slow-moore-6-3", "none"),
        ("slow exact Nim, 3 of 4 heaps, with a fitted formula", "slow-exact-m-rule", "none"),
    ]:
        proof = Proof(GAMES / f"{game}.game", "", out)
        row(work, seconds(*medians(proof.once)), limit, *proof.costs())


def octal(scratch: Path) -> None:
    ogsolve = timed(["ogsolve", "0.16", "-n", 1_000_000, "-m", "rc"], "nimber of 1000000: 2")
    table("work", "mexcert", "ogsolve 0.0.7", "ratio", "target")
    ours, theirs = medians(timed([BIN / "examples" / "octal_values", "0.16", 1_000_001], "2"), ogsolve)
    row("10^6 values of 0.16", seconds(ours), seconds(theirs), f"{ours / theirs:.2f}", 1.0)

    out = scratch / "out"
    table("work", "`prove`", "peer", "ratio", "target", "certificate", "`mexcheck`", "peak memory")
    compare("the period of 0.16", Proof(GAMES / "octal-16.game", "", out), "ogsolve for 10^6 values", ogsolve, 10)

    table("work", "`prove`", "certificate", "`mexcheck`", "peak memory")
    for code in (56, 376):
        proof = Proof(LONG_PERIODS / f"octal-{code}.game", "", out)
        row(f"the period of 0.{code}", seconds(*medians(proof.once)), *proof.costs())


def delays(scratch: Path) -> None:
    """Claims on which the check or another method could take far longer than the search that settles them."""
    out = scratch / "out"
    table("work", "`prove`", "target", "certificate", "`mexcheck`", "peak memory")
    proof = Proof(GAMES / "unequal-split.game", "", out)
    row("Grundy's game up to 17,000, with 72 million splits", seconds(*medians(proof.once)), "5 s", *proof.costs())

    table("work", "`prove`", "peer", "ratio", "target", "certificate", "`mexcheck`", "peak memory")
    proof = Proof(ROOT / "tests/inputs/faults/slow-refutation.game", "", out, code=1)
    by_table = replace(proof, flags="--method table")
    compare("a small counterexample, where automata blow up", proof, "`--method table`", by_table.once, 1.5)


def cores(scratch: Path) -> None:
    table("`mexcheck` on", "one thread", "two threads", "ratio", "least ratio", "peak memory on two")
    values = scratch / "values.game"
    values.write_text(nim(3, scratch).read_text().replace("P iff h0 xor h1 xor h2 = 0", "grundy = h0 xor h1 xor h2"))
    mirror_by_table = "--set k=4 --up-to 600 --method table"
    for work, game, flags in [
        ("the large table of `mirror` up to 600", GAMES / "chocolate-bar-even.game", mirror_by_table),
        ("the Grundy table of Nim, 3 heaps up to 127", values, "--up-to 127 --method table"),
        ("the period of 0.16", GAMES / "octal-16.game", ""),
        ("the period of 0.376", LONG_PERIODS / "octal-376.game", ""),
    ]:
        proof = Proof(game, flags, scratch / "out")
        proof.once()
        (certificate,) = proof.out.iterdir()
        on_one, on_two = ([BIN / "mexcheck", "--threads", threads, certificate] for threads in (1, 2))
        one, two = medians(timed(on_one), timed(on_two))
        row(work, seconds(one), seconds(two), f"{one / two:.2f}", 1.6, f"{peak(on_two, 'valid')[1]} MiB")


def alone(works: list[tuple[str, str, str]], scratch: Path) -> None:
    table("work", "`prove`", "certificate", "`mexcheck`", "peak memory")
    for work, game, flags in works:
        proof = Proof(GAMES / f"{game}.game", flags, scratch / "out")
        row(work, seconds(*medians(proof.once)), *proof.costs())


def growth(scratch: Path) -> None:
    alone(GROWTH, scratch)


def theorems(scratch: Path) -> None:
    alone(THEOREMS, scratch)


def lists(scratch: Path) -> None:
    table("work", "on a list", "written out", "ratio", "target")
    out = scratch / "out"
    for work, heaps, flags in [
        ("Nim, 8 heaps of any size", 8, ""),
        ("Nim, 4 heaps up to 9, by a table", 4, "--up-to 9 --method table"),
        ("Nim, 3 heaps up to 150, by a large table", 3, "--up-to 150 --method table"),
    ]:
        on_list = Proof(GAMES / "nim-n.game", f"--claim bouton --set n={heaps} {flags}", out)
        ours, theirs = medians(on_list.once, Proof(nim(heaps, scratch), flags, out).once)
        row(work, seconds(ours), seconds(theirs), f"{ours / theirs:.2f}", 2)


def every_length(scratch: Path) -> None:
    table("work", "`prove`", "target", "certificate", "`mexcheck`", "target")
    for work, game, claim in [
        ("Bouton's theorem", "nim-n", "bouton"),
        ("its misere form", "misere-nim-n", "bouton"),
        ("the Grundy value of Nim", "nim-n", "values"),
    ]:
        proof = Proof(GAMES / f"{game}.game", f"--claim {claim}", scratch / "out")
        row(work, seconds(*medians(proof.once)), "5 s", *proof.costs()[:2], "0.2 s")


def beside(programs: Path, scratch: Path) -> None:
    """The proofs and sweeps of the other tables, by this build and by the one in that folder."""
    table("work", "this build", "the other", "ratio")
    out = scratch / "out"
    works = [(f"`nim_sum`, k = {k}", "chocolate-bar-solved", f"--claim nim_sum --set k={k}") for k in (3, 127, 511)]
    works += [("Nim, 8 heaps", "nim-8", ""), *GROWTH, *THEOREMS, ("1,000 move arguments", *SWEEP)]
    proofs = [(work, Proof(GAMES / f"{game}.game", flags, out)) for work, game, flags in works]
    for work, proof in [("Nim, 16 heaps", Proof(nim(16, scratch), "", out)), *proofs]:
        ours, theirs = medians(proof.once, replace(proof, programs=programs).once)
        row(work, seconds(ours), seconds(theirs), f"{ours / theirs:.2f}")
    against = ["--against", GAMES / f"{SWEEP[0]}.game", *SWEEP[1].split()]
    for work, more in [("`verify` on them", []), ("`verify --against` on them", against)]:
        ours, theirs = medians(*(timed([folder / "mexcert", "verify", out, *more]) for folder in (BIN, programs)))
        row(work, seconds(ours), seconds(theirs), f"{ours / theirs:.2f}")


def sweeps(scratch: Path) -> None:
    table("work", "time")
    proof = Proof(GAMES / f"{SWEEP[0]}.game", SWEEP[1], scratch / "out")
    row("`prove` of 1,000 move arguments", seconds(*medians(proof.once)))
    verify = [BIN / "mexcert", "verify", proof.out, "--against", proof.game, *proof.flags.split()]
    row("`verify` on them", seconds(*medians(timed(verify[:3], "1000 of 1000 certificates"))))
    row("`verify --against` on them", seconds(*medians(timed(verify, "1000 of 1000 claims"))))
    huge = Proof(GAMES / "chocolate-bar-even.game", "--set k=4 --up-to 100000 --method table", scratch / "out")
    row("refusing a table up to 100,000", seconds(*medians(timed(huge.command(), code=3))))


def peak(command: Command, says: str, code: int = 0) -> tuple[float, int]:
    """The wall time of one run, and its peak memory in MiB."""
    elapsed, printed = run(["time", "--format=%M", *command], code)
    if says not in printed:
        sys.exit(f"{' '.join(map(str, command))} did not print {says!r}:\n{printed}")
    return elapsed, int(printed.split()[-1]) // 1024


def bounds(scratch: Path) -> None:
    def measure(work: str, target: str, command: Command, says: str, code: int = 0) -> None:
        elapsed, memory = peak(command, says, code)
        row(work, seconds(elapsed), f"{memory} MiB", target)

    table("work", "time", "peak memory", "target")
    mexcert = BIN / "mexcert"
    capped = ["sh", "-c", 'ulimit -v 400000 && exec "$@"', "sh", mexcert]
    take = scratch / "take.game"
    take.write_text("game take position (n) move (n - s) for s in {1, 2, 3}")
    measure("`solve`, take 1, 2 or 3 from 2,000,000", "400 MB", [*capped, "solve", take, "--at", 2_000_000], "is P")
    measure("the same from 10^30", "400 MB", [*capped, "solve", take, "--at", 10**30], "found and proved")
    squares = [*capped, "solve", GAMES / "subtract-a-square.game", "--at", 10**30, "--timeout", 5]
    measure("`solve --timeout 5`, subtract a square from 10^30", "5 s, 400 MB", squares, "is unknown", code=3)

    six = scratch / "six.game"
    params = [f"param k{i} where k{i} >= 1" for i in range(6)]
    six.write_text("\n".join(["game six", *params, "position (n)", *(f"move (n - k{i})" for i in range(6))]))
    measure("`discover --timeout 5`, six parameters", "7 s", [mexcert, "discover", six, "--timeout", 5], "#")

    doubling = scratch / "doubling.game"
    lets = [f"let f0(a) = a + {2**126}", *(f"let f{i + 1}(a) = f{i}(a) + f{i}(a)" for i in range(15))]
    source = ["game doubling", *lets, "position (n)", *["move (f15(n))"] * 5, "claim c: 0 = 0"]
    doubling.write_text("\n".join(source))
    certificate = {
        "version": 1,
        "statement": {"source": source},
        "verdict": "proved",
        "example": {"params": [], "position": []},
        "cases": [{"params": [], "evidence": {"table": []}}],
    }
    copies = scratch / "copies"
    copies.mkdir()
    for count in COPIES:
        for number in range(count):
            (copies / f"{number}.cert.json").write_text(json.dumps(certificate))
        work = f"`verify`, {count:,} statements of 10 MB when written out"
        verify, target = [mexcert, "verify", copies], "the same memory for any number"
        measure(work, target, verify, f"{count} of {count} certificates")
        measure("the same with `--against`", target, [*verify, "--against", doubling], "1 of 1 claims")


def against(scratch: Path) -> None:
    def sweep(claim: str, count: int, step: int, is_true: bool) -> Callable[[], float]:
        """Times `--against` on so many instances, of which one in `step` has a certificate."""
        out = scratch / f"{claim}-{count}-{step}"
        values = ",".join(map(str, range(1, count + 1, step))) if step > 1 else f"1..{count}"
        prove = [BIN / "mexcert", "prove", game, "--claim", claim, "--set", f"k={values}", "--out", out, "--json"]
        run(prove, code=0 if is_true else 1)
        proved = count // step if is_true else 0
        verify = [BIN / "mexcert", "verify", out, "--against", game, "--claim", claim, "--set", f"k=1..{count}"]
        return timed(verify, f"; {proved} of {count} claims", code=0 if proved == count else 1)

    table("`verify --against`", *(f"{count:,} instances" for count in INSTANCES), "ratio", "target")
    game = scratch / "sweep.game"
    game.write_text("game g param k where k >= 1 position (n) move (n - k) claim right: P(0) claim wrong: N(0)")
    for work, claim, step in [("all proved", "right", 1), ("half missing", "right", 2), ("all refuted", "wrong", 1)]:
        few, many = medians(*(sweep(claim, count, step, is_true=claim == "right") for count in INSTANCES))
        row(work, seconds(few), seconds(many), f"{many / few:.1f}", 13)


def web(_: Path) -> None:
    print(flush=True)
    subprocess.run([ROOT / "web/build"], stdout=sys.stderr, check=True)
    benchmark = ["env", f"MEXCERT={BIN / 'mexcert'}", "npm", "--prefix", ROOT / "web", "run", "benchmark"]
    print("\n".join(line for line in run(benchmark)[1].splitlines() if line.startswith("|")))


def main() -> None:
    tables = (peers, wide, octal, delays, cores, growth, theorems, lists, every_length, sweeps, bounds, against, web)
    parts = {part.__name__: part for part in tables}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", action="append", choices=parts, help="one table; may be repeated")
    parser.add_argument("--beside", type=Path, help="only compare with the programs of another build, in this folder")
    args = parser.parse_args()
    subprocess.run(["cargo", "build", "--release", "--locked", "--bins", "--examples"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        if args.beside:
            beside(args.beside, Path(scratch))
            return
        for name in args.only or parts:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
