"""Keys as they are pressed, on whatever this platform offers."""

import codecs
import contextlib
import os
import select
import sys
import time
from collections.abc import Callable, Iterator

from assistant.display.line_editor import DELETE, DOWN, END, HOME, LEFT, RIGHT, UP

# Gives the characters typed since the last call: "" after a short wait with none, None at the end of input.
Read = Callable[[], str | None]

_WAIT_SECONDS = 0.2


@contextlib.contextmanager
def keyboard() -> Iterator[Read]:
    if sys.stdin is None or not sys.stdin.isatty():
        yield _whole_lines
    elif sys.platform == "win32":
        yield _windows_keys
    else:
        with _single_keys() as read:
            yield read


def _whole_lines() -> str | None:
    # Not sys.stdin.readline: a thread left waiting there holds a lock that Python needs in order to exit.
    try:
        return os.read(0, 65536).decode(errors="replace") or None
    except OSError:
        return None


if sys.platform == "win32":
    import msvcrt

    _WINDOWS_KEYS = {"H": UP, "P": DOWN, "M": RIGHT, "K": LEFT, "G": HOME, "O": END, "S": DELETE}

    def _windows_keys() -> str | None:
        if not msvcrt.kbhit():
            time.sleep(0.02)
            return ""
        key = msvcrt.getwch()
        return _WINDOWS_KEYS.get(msvcrt.getwch(), "") if key in "\x00\xe0" else key

else:

    @contextlib.contextmanager
    def _single_keys() -> Iterator[Read]:
        try:
            import termios
        except ImportError:
            yield _whole_lines
            return
        before, mode = termios.tcgetattr(0), termios.tcgetattr(0)
        mode[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        # Ctrl-C still interrupts. Ctrl-Z, Ctrl-S and Ctrl-\ would silence the timers, so they do nothing.
        for key in (termios.VSUSP, termios.VSTOP, termios.VQUIT):
            mode[6][key] = os.fpathconf(0, "PC_VDISABLE")
        termios.tcsetattr(0, termios.TCSANOW, mode)
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="ignore")
        try:
            yield lambda: _waiting_keys(decoder)
        finally:
            with contextlib.suppress(termios.error):  # the terminal has been closed
                termios.tcsetattr(0, termios.TCSAFLUSH, before)

    def _waiting_keys(decoder: codecs.IncrementalDecoder) -> str | None:
        try:
            if not select.select([0], [], [], _WAIT_SECONDS)[0]:
                return ""
            typed = os.read(0, 65536)
        except OSError:
            return None
        return decoder.decode(typed) if typed else None
