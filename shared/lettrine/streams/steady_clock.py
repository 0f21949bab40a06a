"""This machine's clock that no step of the date moves."""

import time

# Unlike `time.monotonic`, these go on while the machine sleeps: the first on Linux, the second on macOS.
_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


def steady_seconds() -> float:
    return time.clock_gettime(_CLOCK)
