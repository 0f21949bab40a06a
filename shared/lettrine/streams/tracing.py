"""One id for all that a request causes, in every service."""

import secrets
from contextvars import ContextVar
from itertools import count

trace: ContextVar[str] = ContextVar("trace", default="")

_PREFIX = secrets.token_hex(4)
_NUMBERS = count()


def begin_trace() -> str:
    """Give the current task a new id, and return it."""
    new = f"{_PREFIX}-{next(_NUMBERS):x}"
    trace.set(new)
    return new
