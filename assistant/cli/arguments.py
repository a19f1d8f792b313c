"""The command line's grammar."""

import argparse
from collections.abc import Sequence


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="sous")
    parser.add_subparsers(dest="command", required=True).add_parser("script")
    return parser.parse_args(arguments)
