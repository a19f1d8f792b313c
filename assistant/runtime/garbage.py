"""Keeps Python's full garbage collections out of the sound.

One stops every thread for longer than the speaker's buffer lasts. The voice then clicks, and the echo comes back
at another delay, so that for some seconds the cook cannot interrupt.
"""

import gc

_NEVER = 2**30
_SECONDS_BETWEEN_COLLECTIONS = 600


def put_off_full_collections() -> None:
    """For a process in which a `Collector` makes up for them."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)


class Collector:
    def __init__(self, now: float) -> None:
        self._due = now + _SECONDS_BETWEEN_COLLECTIONS

    def tick(self, now: float, sound_in_use: bool) -> None:
        if now >= self._due and not sound_in_use:
            self._due = now + _SECONDS_BETWEEN_COLLECTIONS
            gc.collect()
