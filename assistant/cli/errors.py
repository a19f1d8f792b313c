"""How a command fails: one line, and an exit code."""

import sys

INTERRUPTED = 130


class CommandError(Exception):
    """The message is one line that names the cause."""


def report(error: Exception) -> int:
    line = "".join(character if character.isprintable() else " " for character in str(error))
    print(f"sous: {line}", file=sys.stderr)
    return 1
