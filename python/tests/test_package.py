"""Tests the installed package. `.ci/python` runs this in a fresh environment, from outside the checkout.

MEXCERT is a program that Cargo built, to compare with.
"""

import doctest
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import time
import xml.etree.ElementTree as xml
from pathlib import Path

import mexcert
import numpy
import pytest
from IPython.core.formatters import DisplayFormatter

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "web/examples"
BAR = EXAMPLES / "chocolate_bar.game"
SCRIPTS = Path(sysconfig.get_path("scripts"))
TAKE = "game take param k where k >= 1 position (n) move (n - s) for 1 <= s <= k claim c: P iff n mod (k + 1) = 0"
# True, and beyond every method.
SQUARES = "game squares position (n) move (n - s * s) for 1 <= s <= n claim c: P implies grundy(n + 1) <= n + 1"


class Integer:
    """It is no `int`, and prints as none."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def run(*words, cwd=None):
    return subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False, cwd=cwd)


def test_the_package_is_the_installed_one():
    assert Path(sysconfig.get_path("platlib")) in Path(mexcert.__file__).parents


def test_the_certificates_are_those_of_the_command_line(tmp_path):
    assert run(os.environ["MEXCERT"], "prove", BAR, "--out", tmp_path).returncode == 1
    assert mexcert.claims(BAR) == ["conjecture_2", "repaired"]
    for claim, verdict in [("conjecture_2", "refuted"), ("repaired", "proved")]:
        result = mexcert.prove(BAR.read_text(), claim)
        assert result.verdict == verdict
        assert result.certificate == (tmp_path / f"chocolate_bar.{claim}.cert.json").read_bytes()
        assert mexcert.check(result.certificate).verdict == verdict


def test_the_commands_are_installed(tmp_path):
    proved = run(SCRIPTS / "mexcert", "prove", BAR, "--claim", "conjecture_2", "--out", tmp_path / "é")
    assert (proved.returncode, proved.stdout.splitlines()[0]) == (1, "conjecture_2: refuted")
    (certificate,) = (tmp_path / "é").iterdir()
    checked = run(SCRIPTS / "mexcheck", certificate)
    assert (checked.returncode, checked.stdout) == (0, f"{certificate}: valid\n{mexcert.check(certificate)!r}\n")
    certificate.write_text(certificate.read_text().replace("refuted", "proved"))
    assert run(SCRIPTS / "mexcheck", certificate).returncode == 1
    assert run(SCRIPTS / "mexcert", "prove").returncode == 2
    assert run(sys.executable, "-m", "mexcert", "--version").stdout == f"mexcert {mexcert.__version__}\n"


def test_the_documentation_runs():
    manual = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, optionflags=doctest.ELLIPSIS)
    for results in [manual, doctest.testmod(mexcert)]:
        assert results.attempted > 0 and results.failed == 0


def test_only_a_proved_claim_is_true():
    assert mexcert.prove(TAKE, "c")
    assert not mexcert.prove(BAR, "conjecture_2")
    unknown = mexcert.prove(SQUARES, "c", timeout=0.2)
    assert not unknown
    assert (unknown.verdict, unknown.certificate) == ("unknown", None)
    assert unknown.reason.startswith("not settled in 0.2 s")
    with pytest.raises(mexcert.RequestError, match="^there is no certificate"):
        mexcert.check(unknown.certificate)


def test_narrowing_shows_in_the_result_and_in_the_check():
    result = mexcert.prove(TAKE, "c", set={"k": 3}, up_to=20, method="table", threads=1)
    assert result.narrowing == mexcert.check(result.certificate).narrowing == "k = 3, coordinates up to 20"
    assert repr(result).startswith("c: proved [only k = 3, coordinates up to 20]\n")
    assert mexcert.explain(result.certificate, "markdown").startswith("# `c`: proved, only for k = 3")


def test_a_move_argument_gives_both_ends():
    game = ROOT / "certificates/chocolate-bar/chocolate-bar.game"
    found = mexcert.prove(game, "published_family", set={"k": 5}).counterexample
    assert found == mexcert.Counterexample({"k": 5}, None, ((4, 2, 6), (4, 1, 3)))


def test_a_forged_certificate_gets_its_error():
    forged = ROOT / "tests/forged/table/choice-left-out.cert.json"
    with pytest.raises(mexcert.CertificateError) as raised:
        mexcert.check(forged)
    assert str(raised.value) == forged.with_name("choice-left-out.error").read_text().strip()


def test_a_limit_is_no_fault_of_the_certificate():
    with pytest.raises(mexcert.LimitError):
        mexcert.check(ROOT / "certificates/nim/nim.bouton.cert.json", work=10)
    with pytest.raises(mexcert.LimitError, match="^not solved in the time allowed"):
        mexcert.table(SQUARES, 4_000_000, timeout=0)


@pytest.mark.parametrize("encode", [str, str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")])
def test_an_error_has_its_place(encode):
    with pytest.raises(mexcert.GameError) as raised:
        mexcert.prove(encode("game g\nposition (n)\nmove (n − 1)\nclaim c: n ∈ 𝒫 iff m = 0"), "c")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.line, error.column) == (4, 20)
    assert error.message.startswith("unknown name `m`")
    assert str(error).splitlines()[1:] == ["    claim c: n ∈ 𝒫 iff m = 0", "                       ^"]


def test_an_error_that_the_search_meets_has_its_place_too():
    with pytest.raises(mexcert.GameError, match="`6 div n` needs at least 1 but gets 0") as raised:
        mexcert.prove("game g\nposition (n)\nmove (n - 1)\nclaim c: P iff 6 div n = 0", "c")
    assert raised.value.line == 4


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mexcert.prove(TAKE, "d"), "take.game has no claim `d`; it has c"),
        (lambda: mexcert.prove(TAKE, "c", set={"j": 1}), "--set: take.game has no parameter `j`"),
        (lambda: mexcert.prove(TAKE, "c", set={"k": -1}), "--set: `-1` is not a natural number below 2^127"),
        (lambda: mexcert.prove(TAKE, "c", timeout=-1), "--timeout: `-1.0` is not a number of seconds"),
        (lambda: mexcert.prove(TAKE, "c", threads=0), "threads must be from 1 to 1024"),
        (
            lambda: mexcert.prove(TAKE, "c", method="luck"),
            "--method: `luck` is none of table, period, automata, induction",
        ),
        (lambda: mexcert.solve(TAKE, 4), "this command needs one value for each parameter: --set k=VALUE"),
        (lambda: mexcert.solve(TAKE, (4, 1), set={"k": 1}), "--at gives (4, 1), and a position is (n)"),
        (
            lambda: mexcert.claims("bar.game"),
            "a string is taken as the text itself; for the file, pass pathlib.Path('bar.game')",
        ),
    ],
)
def test_a_bad_request_names_its_cause(call, message):
    with pytest.raises(mexcert.RequestError) as raised:
        call()
    assert str(raised.value) == message


@pytest.mark.parametrize("number", [Integer, numpy.int64])
def test_an_integer_may_be_of_any_type(number):
    k = {"k": number(2)}
    assert mexcert.prove(TAKE, "c", set=k, up_to=number(9), timeout=number(60), threads=number(1))
    assert mexcert.solve(TAKE, number(7), set=k).grundy == 1
    assert mexcert.solve(TAKE, [number(6)], set=k).outcome == "P"
    assert mexcert.table(TAKE, number(0), set=k, slice={"n": [number(5)]}) == [{"n": 5, "outcome": "N", "grundy": 2}]


def test_an_array_is_a_position_and_a_float_is_no_integer():
    assert mexcert.solve(EXAMPLES / "nim.game", numpy.array([1, 2, 3])).outcome == "P"
    with pytest.raises(TypeError):
        mexcert.solve(TAKE, 4, set={"k": 2.0})


def test_solve_gives_sums_and_large_numbers():
    assert mexcert.Follower(((1,), (1,)), "P", 0) in mexcert.solve(EXAMPLES / "kayles.game", 3).followers
    far = mexcert.solve(TAKE, 10**30 + 1, set={"k": 3})
    assert (far.position, far.grundy, far.followers[0].parts) == ((10**30 + 1,), 1, ((10**30,),))


def test_a_notebook_shows_a_picture(tmp_path):
    with pytest.warns(UserWarning, match="showing the first 9 of the slices"):
        picture = mexcert.plot(EXAMPLES / "nim.game", 15)
    shown, _ = DisplayFormatter().format(picture)
    assert xml.fromstring(shown["image/svg+xml"]).tag == "{http://www.w3.org/2000/svg}svg"
    picture.save(tmp_path / "ours.svg")
    run(os.environ["MEXCERT"], "plot", EXAMPLES / "nim.game", "--up-to", 15, "--out", tmp_path / "theirs.svg")
    assert (tmp_path / "ours.svg").read_bytes() == (tmp_path / "theirs.svg").read_bytes()


def test_discover_gives_an_automaton_with_its_files():
    found = mexcert.discover(EXAMPLES / "mark.game")[0]
    assert found.verdict == mexcert.check(found.certificate).verdict == "proved"
    assert found.drawing.svg.encode() == found.files["mark.p_automaton.svg"]
    assert found.files["mark.p_automaton.txt"].startswith(b"msd_3")


def test_a_doubt_about_the_text_is_not_lost():
    game = "game g position (n) move (n - 1)\nclaim c: P implies n < 0 implies N"
    assert any("premise" in warning for warning in mexcert.prove(game, "c", up_to=5).warnings)
    with pytest.warns(UserWarning, match="^warning: line 2: "):
        mexcert.solve("game g position (n)\nmove (n - 1) where n > 0 -- 1", 1)


def prove_at(k):
    return mexcert.prove(TAKE, "c", set={"k": k})


def test_it_works_in_a_forked_process():
    here = [prove_at(k) for k in (1, 2)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(prove_at, [1, 2]).get(timeout=300) == here


INTERRUPTED = """
import os, sys, time
import mexcert
try:
    mexcert.prove(sys.argv[1], "c", timeout=100000)
except KeyboardInterrupt:
    while len(os.listdir("/proc/self/task")) > 1:
        time.sleep(0.05)
    print(mexcert.prove(sys.argv[1], "c", up_to=5).verdict)
"""


def interrupt(*words):
    """Sends Ctrl-C once the search has started its threads. The timeout only keeps a fault from hanging the tests."""
    # A shell ignores the signal in its background jobs, and so would their children.
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, earlier)
    try:
        while process.poll() is None and len(os.listdir(f"/proc/{process.pid}/task")) == 1:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        return process.communicate(timeout=300)[0], process.returncode
    finally:
        process.kill()


def test_ctrl_c_ends_the_search_and_the_session_goes_on():
    assert interrupt(sys.executable, "-c", INTERRUPTED, SQUARES) == ("proved\n", 0)


def test_ctrl_c_ends_the_command(tmp_path):
    game = tmp_path / "squares.game"
    game.write_text(SQUARES)
    assert interrupt(SCRIPTS / "mexcert", "prove", game, "--timeout", "100000", "--threads", "2") == (
        "",
        -signal.SIGINT,
    )
