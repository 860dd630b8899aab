"""Standard input, for commands that answer it line by line."""

import sys
from collections.abc import Iterator

from trivet.errors import TooLarge
from trivet.text import decode

LARGEST_INPUT = 20_000_000


def read_lines() -> Iterator[str]:
    """Each line as it is typed at a terminal; a pipe or a file is read whole, in whatever encoding it has."""
    if sys.stdin.isatty():
        yield from (line.rstrip("\n") for line in sys.stdin)
        return
    data = sys.stdin.buffer.read(LARGEST_INPUT + 1)
    if len(data) > LARGEST_INPUT:
        raise TooLarge(f"The input is over {LARGEST_INPUT // 1_000_000} MB. Send it in parts.")
    if text := decode(data):
        yield from text.removesuffix("\n").split("\n")
