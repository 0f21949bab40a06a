"""One id for all that a request causes, in every service."""

import os
import secrets
from contextvars import ContextVar
from functools import cache
from itertools import count

trace: ContextVar[str] = ContextVar("trace", default="")

_NUMBERS = count()


@cache
def _prefix() -> str:
    return secrets.token_hex(4)


# `lettrine run` forks its services, and each needs its own.
os.register_at_fork(after_in_child=_prefix.cache_clear)


def begin_trace() -> str:
    """Give the current task a new id, and return it."""
    new = f"{_prefix()}-{next(_NUMBERS):x}"
    trace.set(new)
    return new
