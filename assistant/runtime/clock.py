"""Time that keeps counting through suspend, and takes no notice of the system clock being set."""

import sys
import time
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    """A moment, in a form that means something to a later run."""

    wall: float
    steady: float
    boot: str  # empty where the system does not tell one boot from another

    def seconds_since(self, earlier: "Stamp") -> float:
        """The wall clock is believed only when there is nothing better."""
        same_boot = self.boot and self.boot == earlier.boot
        return max(0.0, self.steady - earlier.steady if same_boot else self.wall - earlier.wall)


class Clock:
    def now(self) -> float:
        # time.monotonic() stops during suspend, except on Windows.
        if sys.platform == "linux":
            return time.clock_gettime(time.CLOCK_BOOTTIME)
        if sys.platform == "win32":
            return time.monotonic()
        return time.clock_gettime(time.CLOCK_MONOTONIC)

    def stamp(self) -> Stamp:
        return Stamp(time.time(), self.now(), _boot())

    def time_of_day(self) -> float:
        """Seconds after local midnight."""
        local = datetime.fromtimestamp(self.stamp().wall)
        return local.hour * 3600 + local.minute * 60 + local.second + local.microsecond / 1e6


@cache
def _boot() -> str:
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    except OSError:
        return ""
