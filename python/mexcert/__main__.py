"""`python -m mexcert`, for when the folder of pip's commands is not on the path."""

import sys

from ._programs import mexcert

sys.exit(mexcert())
