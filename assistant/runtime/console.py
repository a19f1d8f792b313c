"""The conversation as plain lines, for a pipe, a log or a screen reader."""

import os
import re
import sys
import threading
from contextlib import suppress
from typing import TextIO

from assistant.runtime.events import Events

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_LONGEST_LINE_BYTES = 4096


class Console:
    """While a live view has the terminal it prints nothing, and the view shows `warnings`."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.live = False

    def turn(self, speaker: str, text: str) -> None:
        if not self.live:
            _write(sys.stdout, f"{speaker}: {printable(text)}\n")

    def note(self, text: str) -> None:
        if not self.live:
            _write(sys.stderr, f"sous: {printable(text)}\n")

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)
            self.note(text)

    def bell(self) -> None:
        _write(sys.stdout if sys.stdout.isatty() else sys.stderr, "\a")


class TypedLines:
    """Puts each line of standard input on the queue."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._has_input = False
        self._known = threading.Event()
        threading.Thread(target=self._read, name="typing", daemon=True).start()

    def has_input(self, patience: float) -> bool:
        self._known.wait(patience)
        return self._has_input

    def _read(self) -> None:
        rest = b""
        # Not sys.stdin: a thread left waiting there holds a lock that Python needs in order to exit.
        with suppress(OSError):
            while chunk := os.read(0, 65536):
                self._has_input = True
                self._known.set()
                *lines, rest = re.split(rb"[\r\n]", rest + chunk)
                rest = rest[:_LONGEST_LINE_BYTES]
                for line in lines:
                    self._enter(line)
        self._enter(rest)
        self._known.set()
        self._events.end_typing()

    def _enter(self, line: bytes) -> None:
        if text := line[:_LONGEST_LINE_BYTES].decode("utf-8-sig", errors="replace").strip():
            self._events.type(text)


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub(" ", text)


def _write(stream: TextIO, text: str) -> None:
    with suppress(OSError):  # with nobody left reading, the voice and the timers carry on
        stream.write(text)
        stream.flush()
