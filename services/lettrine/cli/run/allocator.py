"""Having the C library give freed memory back, which matters most on the small machines that `run` is for."""

import ctypes
from contextlib import suppress

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
"""From glibc's malloc.h."""

_MEGABYTE = 1 << 20


def keep_heap_small() -> None:
    """It holds for this process and its forks. Only glibc has these settings.

    By default, one large block that is freed raises both thresholds for good, and each thread has a heap
    of its own. A service that has read a word list then keeps several times its size.
    """
    with suppress(OSError, AttributeError):
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, _MEGABYTE)
        mallopt(_M_TRIM_THRESHOLD, 2 * _MEGABYTE)
        mallopt(_M_ARENA_MAX, 1)
