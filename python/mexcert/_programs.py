"""The commands `mexcert` and `mexcheck`, which pip installs."""

import signal
import sys

from . import _native


def mexcert() -> int:
    _let_ctrl_c_end_the_process()
    return _native.run_mexcert(["mexcert", *sys.argv[1:]])


def mexcheck() -> int:
    _let_ctrl_c_end_the_process()
    return _native.run_mexcheck(sys.argv[1:])


def _let_ctrl_c_end_the_process() -> None:
    """Python's own handler would run only once the program had returned."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
