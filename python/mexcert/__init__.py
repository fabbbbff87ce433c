"""Proves or refutes claims about impartial games, and gives certificates that a small checker has accepted.

>>> import mexcert
>>> game = "game heap  position (n)  move (n - s) for s in {1, 2}  claim thirds: P iff n mod 3 = 0"
>>> result = mexcert.prove(game, "thirds")
>>> result.verdict
'proved'
>>> mexcert.check(result.certificate).verdict
'proved'
"""

from ._commands import check, claims, discover, explain, plot, prove, solve, table
from ._errors import CertificateError, Error, GameError, LimitError, RequestError
from ._native import VERSION as _VERSION
from ._results import Checked, Counterexample, Finding, Follower, Picture, Result, Solution

__version__ = _VERSION
__all__ = [
    "CertificateError",
    "Checked",
    "Counterexample",
    "Error",
    "Finding",
    "Follower",
    "GameError",
    "LimitError",
    "Picture",
    "RequestError",
    "Result",
    "Solution",
    "check",
    "claims",
    "discover",
    "explain",
    "plot",
    "prove",
    "solve",
    "table",
]
