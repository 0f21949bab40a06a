"""Giving a server's processes another date, and stepping it. The machine's own clock is never touched."""

import os
import struct
import time
from pathlib import Path

from tests.support.preloading import compiled


class ShiftedClock:
    """A process that is given `variables` runs `seconds` ahead. A container sees `folder` as `mounted_at`."""

    def __init__(self, folder, mounted_at=None):
        seen = Path(mounted_at or folder)
        self._file = Path(folder) / "shift"
        self._file.write_bytes(struct.pack("l", 0))
        library = compiled(Path(__file__).with_suffix(".c"), folder, SHIFT_FILE=seen / "shift")
        self.variables = {"LD_PRELOAD": str(seen / library.name)}
        self.seconds = 0

    def step(self, seconds):
        self.seconds += seconds
        # In place, since the processes have the file mapped.
        with self._file.open("r+b") as file:
            os.pwrite(file.fileno(), struct.pack("l", self.seconds), 0)


def variables_for_date(seconds, folder):
    """Return the environment in which a process's clock runs on from `seconds` since 1970."""
    clock = ShiftedClock(folder)
    clock.step(int(seconds - time.time()))
    return clock.variables
