from assistant.runtime.clock import Clock, Stamp


class StillClock(Clock):
    """Moves only when it is told to."""

    def __init__(self):
        self.wall = 1_800_000_000.0
        self._steady = 5000.0
        self._boot = "first"

    def now(self):
        return self._steady

    def stamp(self):
        return Stamp(self.wall, self._steady, self._boot)

    def advance(self, seconds):
        self.wall += seconds
        self._steady += seconds

    def reboot(self):
        self._steady, self._boot = 20.0, f"after {self._boot}"
