"""The `sous` command. Each subcommand imports its own needs, so that `--help` answers at once."""

import argparse
import os
import sys
from collections.abc import Sequence

from assistant.cli.arguments import parse

__all__ = ["main"]

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if arguments is None else arguments)
    from assistant.recipe.model import RecipeError

    try:
        return _run(options)
    except RecipeError as error:
        print(f"sous: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as with `sous list | head`. Stop Python complaining as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(options: argparse.Namespace) -> int:
    from assistant.cli.script import script

    return script()
