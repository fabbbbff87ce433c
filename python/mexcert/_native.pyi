from typing import TypedDict, type_check_only

__all__ = ["VERSION", "run_mexcert", "run_mexcheck", "serve"]

VERSION: str

@type_check_only
class _Output(TypedDict):
    events: list[str]
    files: dict[str, bytes]

def serve(request: str, input: bytes, threads: int) -> _Output: ...
def run_mexcert(arguments: list[str]) -> int: ...
def run_mexcheck(arguments: list[str]) -> int: ...
